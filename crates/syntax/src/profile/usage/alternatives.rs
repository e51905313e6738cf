//! Whether a build may choose between a definition and its namesake in another file, so that uses of one are uses of both.

use snapdex_model::SymbolKind;

use super::conventions::{Definition, Texts};

/// Where imports name one file, whatever the platform.
pub(super) fn never(_: &Definition, _: &Definition, _: Texts) -> bool {
    false
}

/// A linker knows a name by itself, and takes whichever file it is given.
pub(super) fn linked_by_name(it: &Definition, other: &Definition, _: Texts) -> bool {
    it.is_open() && other.is_open() && it.container == other.container
}

/// One package in two source sets, such as `src/debug/java/shop` and `src/release/java/shop`.
pub(super) fn in_source_sets(it: &Definition, other: &Definition, _: Texts) -> bool {
    fn around_source_set(path: &str) -> Option<(&str, &str)> {
        let (module, below) = path.split_once("src/")?;
        Some((module, below.split_once('/')?.1.rsplit_once('/')?.0))
    }
    it.is_open()
        && it.container == other.container
        && around_source_set(it.path).is_some_and(|place| around_source_set(other.path) == Some(place))
}

/// Rust's modules, where the nearest one above both passes either on under some `cfg`.
pub(super) fn in_conditional_modules(it: &Definition, other: &Definition, text_of: Texts) -> bool {
    // One may be in a module that is written inline, and the other in a file of its own.
    let [owner, other_owner] = [it, other].map(|it| it.container.rsplit('.').next());
    if it.kind == SymbolKind::Method && owner != other_owner {
        return false;
    }
    let (own, other) = (module_path(it.path), module_path(other.path));
    let shared = own.iter().zip(&other).take_while(|(left, right)| left == right).count();
    let below = own.iter().skip(shared + 1).copied();
    let items: Vec<&str> = below.chain(it.container.split('.')).chain([it.name]).filter(|it| !it.is_empty()).collect();
    let mut texts = MODULE_FILES.iter().filter_map(|ending| text_of(&(own[..shared].join("/") + ending)));
    let branches = [own.get(shared), other.get(shared)];
    texts.any(|text| branches.iter().flatten().any(|branch| is_chosen(&text, branch, &items)))
}

const MODULE_FILES: [&str; 4] = ["/mod.rs", "/lib.rs", "/main.rs", ".rs"];

fn module_path(path: &str) -> Vec<&str> {
    MODULE_FILES.iter().find_map(|ending| path.strip_suffix(ending)).unwrap_or(path).split('/').collect()
}

/// A module that is only optional keeps its own name, so its items stand in for no others.
fn is_chosen(text: &str, module: &str, items: &[&str]) -> bool {
    let has = |statement: &str, word: &str| {
        statement.split(|it: char| !it.is_alphanumeric() && it != '_').any(|it| it == word)
    };
    let statements: Vec<&str> = text.split(';').filter(|statement| has(statement, module)).collect();
    let passes_on = |it: &&str| {
        has(it, "path")
            || has(it, "use") && (it.contains('*') || has(it, "as") || items.iter().any(|item| has(it, item)))
    };
    statements.iter().any(|it| it.replace("cfg(test)", "").contains("cfg")) && statements.iter().any(passes_on)
}
