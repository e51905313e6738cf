//! What speaks against a rename as a whole.

use snapdex_analysis::code::{family, is_special_name, profile_of, stem};
use snapdex_analysis::walk::{Following, Walker};
use snapdex_model::{Span, SymbolKind, Visibility};
use snapdex_snapshot::{FileId, StoredSymbol};

use super::report::{Report, Role, Verdict};
use crate::text::counted;
use crate::{Context, Result};

/// Methods of the interfaces in Go's standard library that types most often satisfy.
const GO_STANDARD_METHODS: &str = "Close Error Flush Format GoString Is Len Less MarshalJSON MarshalText Pop Push \
    Read ReadFrom RoundTrip Scan Seek ServeHTTP String Swap UnmarshalJSON UnmarshalText Unwrap Value Write WriteTo";
const MOST_TYPE_USES: usize = 20;

/// Why no patch to text can rename a symbol.
pub(super) fn obstacle(context: &Context, symbol: &StoredSymbol) -> Result<Option<&'static str>> {
    let end = Span { start: symbol.span.end.saturating_sub(1), end: symbol.span.end };
    let language = family(context.view.file(symbol.file)?.language);
    let is_entry = symbol.name == "main" && !matches!(language, "python" | "javascript");
    Ok(match symbol.kind {
        SymbolKind::Constructor => Some("the language names a constructor. Rename its type instead"),
        SymbolKind::Module if context.view.span_text(symbol.file, end)? == ";" => {
            Some("the module is named after its file, which would have to move")
        }
        _ if symbol.kind == SymbolKind::Section
            || !profile_of(&context.view, symbol.file)?.names.is_identifier(symbol.name) =>
        {
            Some("its name is not an identifier")
        }
        _ if is_special_name(symbol.name) || is_entry => Some("the language finds it by this name"),
        _ => None,
    })
}

/// Gives the reasons that do not come from one place, once the places are listed and these files are patched.
pub(super) fn judge(
    context: &Context,
    symbol: &StoredSymbol,
    new_name: &str,
    files: &[FileId],
    report: &mut Report,
) -> Result<()> {
    let view = &context.view;
    let home = view.file(symbol.file)?;
    if home.language == "go" {
        check_interfaces(context, symbol, report)?;
    }
    if report.count(Role::Collision) > 0 {
        report.add(Verdict::Blocked, format!("{new_name} is taken in a scope that the rename touches"));
    }
    for &file in files {
        let file = view.file(file)?;
        if file.traits.is_generated || file.traits.is_vendored {
            report.add(Verdict::Caution, "the patch edits generated or vendored files");
        }
    }
    if report.count(Role::Uncertain) > 0 {
        report.add(Verdict::Caution, format!("check {}", counted(report.count(Role::Uncertain), "uncertain line")));
    }
    if home.language == "java" && symbol.kind.is_type() && stem(home.path) == symbol.name {
        report.add(Verdict::Caution, format!("{} must be renamed too", home.path));
    }
    report.add_unseen_users(symbol, Walker::new(context).hidden_caller(symbol)?.filter(|_| symbol.kind.is_callable()));
    Ok(())
}

/// Nothing says that a Go method satisfies an interface outside the index, but a familiar name or a lack of callers
/// suggests it. The compiler would then object where the type is used.
fn check_interfaces(context: &Context, method: &StoredSymbol, report: &mut Report) -> Result<()> {
    let (view, walker) = (&context.view, Walker::new(context));
    if method.kind != SymbolKind::Method || method.visibility != Visibility::Public {
        return Ok(());
    }
    let is_familiar = GO_STANDARD_METHODS.split(' ').any(|name| name == method.name);
    if !is_familiar && !walker.uses(method, Following::Execution)?.is_empty() {
        return Ok(());
    }
    report.add(Verdict::Caution, "it may satisfy an interface outside the index");
    let Some(owner) = walker.owner(method)? else { return Ok(()) };
    let mut sites = Vec::new();
    for site in view.references_to(owner.id)? {
        let from = site.from.map(|from| view.symbol(from)).transpose()?;
        sites.extend(from.is_none_or(|from| from.container != method.container).then_some(site));
    }
    sites.iter().take(MOST_TYPE_USES).for_each(|site| report.list(Role::Uncertain, site, "uses its type"));
    Ok(())
}
