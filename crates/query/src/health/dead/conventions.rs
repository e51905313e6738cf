//! The ways in which a language, a framework or another project can use a symbol without naming it here.

use snapdex_analysis::code::family;
use snapdex_analysis::walk::HIERARCHY_DEPTH;
use snapdex_model::{Span, SymbolKind, Visibility};
use snapdex_snapshot::{StoredFile, StoredSymbol};

use super::Doubt;
use crate::Result;
use crate::health::finding::Likelihood;
use crate::health::survey::Survey;

/// Decorators that change how a function is called, and register it nowhere.
const PLAIN_DECORATORS: [&str; 8] =
    ["staticmethod", "classmethod", "property", "cached_property", "cache", "lru_cache", "contextmanager", "dataclass"];
const JAVA_HOOKS: [&str; 7] =
    ["readObject", "readObjectNoData", "readResolve", "writeObject", "writeReplace", "finalize", "serialVersionUID"];
/// Bases that call no method which their heirs add.
const PLAIN_BASES: [&str; 5] = ["object", "Object", "ABC", "Generic", "Exception"];
/// How much text before a function is read to tell whether it is an expression, in bytes.
const LEAD_SIZE: u32 = 200;

/// Whether a symbol is of a sort that would be dead if nothing named it.
pub(super) fn needs_a_user(symbol: &StoredSymbol, file: &StoredFile) -> bool {
    let (name, family) = (symbol.name, family(file.language));
    let is_of_a_kind = match symbol.kind {
        SymbolKind::Function | SymbolKind::Method => true,
        SymbolKind::Variable | SymbolKind::Constant => {
            matches!(symbol.visibility, Visibility::Private | Visibility::Internal)
        }
        SymbolKind::Macro => family == "rust",
        kind => kind.is_type(),
    };
    let is_implicit = match family {
        // A module's variable with two leading underscores is a marker for whatever inspects the module.
        "python" => {
            (name.starts_with('_') && name.ends_with('_')) || (name.starts_with("__") && symbol.kind.is_value())
        }
        "go" => name == "init",
        "rust" => name.starts_with('_'),
        "java" => JAVA_HOOKS.contains(&name),
        "javascript" => name == "default",
        _ => false,
    };
    let is_stub = file.path.ends_with(".pyi") || file.path.ends_with(".d.ts");
    let is_word = name.bytes().all(super::mentions::is_in_word) && !matches!(name, "" | "_" | "main" | "Main");
    is_of_a_kind && is_word && !(is_implicit || is_stub || symbol.is_declaration)
}

pub(super) fn doubts(survey: &Survey, symbol: &StoredSymbol, file: &StoredFile) -> Result<Vec<Doubt>> {
    if is_handed_over(survey, symbol, file)? {
        return Ok(vec![Doubt::Clears]);
    }
    let lowers = |level, reason: &str| Doubt::Lowers(level, reason.to_owned());
    let (family, is_open) =
        (family(file.language), matches!(symbol.visibility, Visibility::Public | Visibility::Protected));
    let is_method = symbol.kind == SymbolKind::Method;
    let mut doubts = Vec::new();
    let is_go_internal = family == "go" && file.path.split('/').any(|folder| folder == "internal");
    let is_in_header = family == "c" && file.path.rsplit_once('.').is_some_and(|(_, ending)| ending.starts_with('h'));
    if (is_open && !is_go_internal) || is_in_header {
        doubts.push(lowers(Likelihood::Medium, "it is public, so other projects may use it"));
    }
    if !matches!(family, "python" | "javascript" | "rust" | "go" | "java" | "c") {
        doubts.push(lowers(Likelihood::Medium, "its language's conventions are not known"));
    }
    if file.status.is_incomplete() {
        doubts.push(lowers(Likelihood::Medium, "its file was not parsed whole"));
    }
    let owner = survey.walker.owner(symbol)?;
    if is_method && family == "go" && is_open {
        doubts.push(lowers(Likelihood::Low, "it may satisfy an interface outside the index"));
    } else if is_method && family == "javascript" && owner.is_none() {
        doubts.push(Doubt::Clears);
    } else if let Some(owner) = owner.filter(|_| is_method && !matches!(family, "rust" | "go")) {
        let bases = survey.walker.supertypes(&[owner], HIERARCHY_DEPTH)?.links;
        let outside = bases.iter().find(|base| base.target.is_none() && !PLAIN_BASES.contains(&base.site.name));
        doubts.extend(outside.filter(|_| is_open || family != "java").map(|base| match is_open {
            true => Doubt::Clears,
            false => Doubt::Lowers(Likelihood::Low, format!("it may override a method of {}", base.site.name)),
        }));
    }
    if symbol.kind.is_type() && !matches!(family, "rust" | "go" | "c") {
        let is_heir = !survey.walker.supertypes(&[*symbol], 1)?.links.is_empty();
        if is_heir || (family == "python" && owner.is_some()) {
            doubts.push(lowers(Likelihood::Low, "a framework may find it by its base or its place"));
        }
    }
    Ok(doubts)
}

/// Whether the definition itself gives the symbol to something that will use it.
fn is_handed_over(survey: &Survey, symbol: &StoredSymbol, file: &StoredFile) -> Result<bool> {
    let text = |start, end| survey.view.span_text(symbol.file, Span { start, end });
    let head = text(symbol.span.start, symbol.name_offset)?;
    let has_word = |wanted: &[&str]| head.split_whitespace().any(|word| wanted.contains(&word));
    if symbol.is_decorated && !(family(file.language) == "python" && has_plain_decorators(&head)) {
        return Ok(true);
    }
    Ok(match family(file.language) {
        // What is public without saying so belongs to a trait, or is exported by an attribute.
        "rust" => symbol.visibility == Visibility::Public && !has_word(&["pub"]),
        "go" => ["//export ", "//go:linkname "].iter().any({
            let lead = text(symbol.span.start.saturating_sub(LEAD_SIZE), symbol.span.start)?;
            move |directive| lead.contains(directive)
        }),
        "javascript" if symbol.kind != SymbolKind::Method => {
            let lead = text(symbol.span.start.saturating_sub(LEAD_SIZE), symbol.span.start)?;
            let lead = lead.trim_end();
            let is_operand = lead.ends_with(['(', '[', ',', '=', ':', '?', '&', '|', '!'])
                || ["=>", "return", "default"].iter().any(|word| lead.ends_with(word));
            has_word(&["default", "declare"]) || (is_operand && has_word(&["function", "function*", "class"]))
        }
        _ => has_word(&["@Override", "override", "native"]),
    })
}

fn has_plain_decorators(head: &str) -> bool {
    let mut decorators =
        head.lines().filter_map(|line| line.trim().strip_prefix('@')?.split('(').next()?.rsplit('.').next());
    decorators.all(|name| PLAIN_DECORATORS.contains(&name))
}
