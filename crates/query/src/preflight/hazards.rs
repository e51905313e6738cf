//! What speaks against a rename as a whole.

use snapdex_analysis::code::{is_member, is_special_name, profile_of, stem};
use snapdex_analysis::rename::Plan;
use snapdex_analysis::usage::{Effort, Entry, Usages};
use snapdex_analysis::walk::{Following, Walker};
use snapdex_model::{Span, SymbolKind};
use snapdex_snapshot::StoredSymbol;
use snapdex_syntax::profile::Reach;

use super::report::{Report, Role, Verdict};
use crate::text::counted;
use crate::{Context, Result};

const MOST_TYPE_USES: usize = 20;

/// Why no patch to text can rename a symbol.
pub(super) fn obstacle(context: &Context, symbol: &StoredSymbol) -> Result<Option<&'static str>> {
    let end = Span { start: symbol.span.end.saturating_sub(1), end: symbol.span.end };
    let is_dictated = |entry: &Entry| matches!(entry, Entry::Written(Reach::Language));
    let is_start = symbol.name == "main" && Usages::new(context).own_entries(symbol)?.iter().any(is_dictated);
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
        _ if is_special_name(symbol.name) || is_start => Some("the language finds it by this name"),
        _ => None,
    })
}

/// Lists all that a plan leaves behind, and gives the reasons that do not come from one place.
pub(super) fn judge<'a>(context: &'a Context, plan: &Plan<'a>, new_name: &str, report: &mut Report) -> Result<()> {
    let (view, symbol) = (&context.view, &plan.kin[0]);
    let mut usage = Usages::new(context).of_symbol(&plan.kin, Following::Everything, Effort::Thorough)?;
    usage.retain(|site| !plan.covers(site.into()));
    report.add_doubts(&usage);
    list_namesakes(context, plan, report)?;
    for entry in usage.entries.iter().filter(|entry| entry.needs_the_name(symbol)) {
        report.add_entry(entry)?;
        if matches!(entry, Entry::Written(Reach::KnownInterface | Reach::AnyInterface)) {
            list_uses_of_type(context, symbol, report)?;
        }
    }
    if report.count(Role::Collision) > 0 {
        report.add(Verdict::Blocked, format!("{new_name} is taken in a scope that the rename touches"));
    }
    for replacements in &plan.files {
        let traits = view.traits(replacements[0].spot.file)?;
        if traits.is_generated || traits.is_vendored {
            report.add(Verdict::Caution, "the patch edits generated or vendored files");
        }
    }
    if report.count(Role::Uncertain) > 0 {
        report.add(Verdict::Caution, format!("check {}", counted(report.count(Role::Uncertain), "uncertain line")));
    }
    let home = view.file(symbol.file)?;
    if symbol.kind.is_type() && (profile_of(view, home.id)?.usage.names_file)(home.path, stem(home.path), symbol.name) {
        report.add(Verdict::Caution, format!("{} must be renamed too", home.path));
    }
    report.note_if_public(symbol);
    Ok(())
}

/// Where types match by their shape, another member of the name may have to match this one.
fn list_namesakes(context: &Context, plan: &Plan, report: &mut Report) -> Result<()> {
    let (view, symbol) = (&context.view, &plan.kin[0]);
    let profile = profile_of(view, symbol.file)?;
    if !(is_member(symbol) && (profile.scoping.is_duck_typed || symbol.kind == SymbolKind::Method)) {
        return Ok(());
    }
    for id in view.symbols_named(symbol.name)? {
        let other = view.symbol(id)?;
        if is_member(&other) && !plan.covers((&other).into()) && profile_of(view, other.file)?.group == profile.group {
            report.list(Role::Uncertain, &other, "namesake");
        }
    }
    Ok(())
}

/// If a method satisfies an interface outside the index, the compiler would object where its type is used.
fn list_uses_of_type<'a>(context: &'a Context, method: &StoredSymbol<'a>, report: &mut Report) -> Result<()> {
    let view = &context.view;
    let Some(owner) = Walker::new(context).owner(method)? else { return Ok(()) };
    let mut sites = Vec::new();
    for site in view.references_to(owner.id)? {
        let from = site.from.map(|from| view.symbol(from)).transpose()?;
        sites.extend(from.is_none_or(|from| from.container != method.container).then_some(site));
    }
    sites.iter().take(MOST_TYPE_USES).for_each(|site| report.list(Role::Uncertain, site, "uses its type"));
    let note = || format!("Only {MOST_TYPE_USES} of the {} uses of its type are listed.", sites.len());
    report.notes.extend((sites.len() > MOST_TYPE_USES).then(note));
    Ok(())
}
