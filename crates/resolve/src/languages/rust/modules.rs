//! The files that `mod` items lead to, and back.
//!
//! A file's `mod` settings hold a specifier for each: `self/` or, with a `#[path]`, `path/`; then the inline
//! modules around the item; then its name or path.

use snapdex_model::Outline;
use snapdex_model::facts::{DefId, Flags};

use super::crates;
use crate::engine::{DefRef, Engine, FileId};
use crate::paths;

/// Lists a file by each path at which one of its `mod` items may find a file.
const DECLARES: &str = "declares";
/// `#[path]` can make a loop of modules.
const MAX_NESTING: usize = 32;

pub(super) fn list(path: &str, outline: &Outline, add: &mut dyn FnMut(&str, &str)) {
    for specifier in outline.settings_named("mod") {
        places(path, specifier).iter().for_each(|place| add(DECLARES, place));
    }
}

/// Where the file of a `mod` item in the file at `path` may be, the likeliest first. A crate's root and a file
/// with a `#[path]` have their modules beside them, as `mod.rs` does, but cannot be told by their names.
fn places(path: &str, specifier: &str) -> Vec<String> {
    let (beside, below) = (paths::folder(path), path.trim_end_matches(".rs"));
    let places = match specifier.split_once('/') {
        Some(("path", file)) => vec![(beside, file.to_owned()), (below, file.to_owned())],
        Some((_, module)) => {
            let owns_folder = matches!(paths::file_name(path), "mod.rs" | "lib.rs" | "main.rs");
            let folders = [below, beside].into_iter().skip(owns_folder.into());
            folders
                .flat_map(|folder| [(folder, format!("{module}.rs")), (folder, format!("{module}/mod.rs"))])
                .collect()
        }
        None => Vec::new(),
    };
    places.into_iter().filter_map(|(folder, file)| paths::join(folder, &file)).filter(|place| place != path).collect()
}

pub(super) fn declared_file(engine: &mut Engine, file: FileId, specifier: &str) -> Option<FileId> {
    places(engine.path(file), specifier).iter().find_map(|place| engine.file_at(place))
}

/// The module around this one.
pub(super) fn parent(engine: &mut Engine, module: DefRef) -> Option<DefRef> {
    if module.id != DefId::ROOT {
        return Some(engine.parent(module));
    }
    let path = engine.path(module.file);
    let mut declarers = engine.listed(DECLARES, path, module.file);
    declarers.sort_by_key(|&declarer| paths::file_name(engine.path(declarer)) != "lib.rs");
    let declared = declarers.into_iter().find_map(|declarer| declaring_module(engine, declarer, module.file));
    declared.or_else(|| parent_by_convention(engine, module.file).map(FileId::root))
}

fn declaring_module(engine: &mut Engine, declarer: FileId, file: FileId) -> Option<DefRef> {
    let (from, path) = (engine.path(declarer), engine.path(file));
    let stem = paths::file_name(path.trim_end_matches(".rs").trim_end_matches("/mod"));
    let specifier = engine.settings(declarer, "mod").find(|specifier| {
        (specifier.starts_with("path/") || specifier.ends_with(stem))
            && places(from, specifier).iter().any(|place| place == path)
    })?;
    declared_file(engine, declarer, specifier).filter(|&declared| declared == file)?;
    let mut module = declarer.root();
    for name in paths::folder(specifier).split('/').skip(1) {
        let mut namesakes = engine.members_named(module, name);
        module = namesakes.find(|&inner| engine.def(inner).flags.has(Flags::ISOLATED)).unwrap_or(module);
    }
    Some(module)
}

/// For a file that a macro declares, or nothing does.
fn parent_by_convention(engine: &mut Engine, file: FileId) -> Option<FileId> {
    if crates::is_root(engine, file) {
        return None;
    }
    let path = engine.path(file);
    let folder = paths::folder(path.strip_suffix("/mod.rs").unwrap_or(path));
    let inside = ["mod.rs", "lib.rs", "main.rs"].into_iter().filter_map(|name| paths::join(folder, name));
    inside.chain([format!("{folder}.rs")]).find_map(|place| engine.file_at(&place)).filter(|&parent| parent != file)
}

pub(super) fn is_inside(engine: &mut Engine, inner: DefRef, outer: DefRef) -> bool {
    let mut module = Some(inner);
    (0..MAX_NESTING).any(|_| {
        module = module.and_then(|module| parent(engine, module));
        module == Some(outer)
    })
}

pub(super) fn crate_root(engine: &mut Engine, mut file: FileId) -> FileId {
    for _ in 0..MAX_NESTING {
        let Some(outer) = parent(engine, file.root()) else { break };
        file = outer.file;
    }
    file
}
