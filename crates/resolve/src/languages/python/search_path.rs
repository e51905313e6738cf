//! Where an import's first name is found, in the project or outside.

use std::cmp::Reverse;

use snapdex_model::is_within;

use crate::engine::{Engine, FileId, Origin, Type};
use crate::paths;

/// Lists a file by its path without the extension, or a package's `__init__` by its folder.
const MODULE: &str = "module";
/// Lists a module by its last name, under which a folder on the search path would offer it.
const IMPORTABLE: &str = "importable";
/// Lists a file by each folder around it, any of which may be a namespace package.
const FOLDER: &str = "folder";
/// Lists a file by the last name of each of those.
const FOLDER_NAME: &str = "folder name";
/// The modules that the prelude describes.
const DESCRIBED: &[&str] = &[
    "asyncio",
    "builtins",
    "collections",
    "contextlib",
    "contextvars",
    "copy",
    "dataclasses",
    "queue",
    "typing",
    "typing_extensions",
    "weakref",
];

pub(super) fn list(path: &str, add: &mut dyn FnMut(&str, &str)) {
    let Some(module) = module_path(path) else { return };
    add(MODULE, module);
    add(IMPORTABLE, paths::file_name(module));
    for folder in paths::outwards(paths::folder(module)) {
        add(FOLDER, folder);
        add(FOLDER_NAME, paths::file_name(folder));
    }
}

/// A module that is not on the search path as far as that is known.
pub(super) fn outside<'a>(engine: &mut Engine<'a>, dotted: &'a str) -> Type {
    let (top, last) = (dotted.split('.').next().unwrap_or(dotted), dotted.rsplit('.').next().unwrap_or(dotted));
    // A distribution is often not named as its modules are, so a name that nothing in the project has counts as well.
    let is_in_project =
        |engine: &mut Engine, name: &str| engine.is_listed(IMPORTABLE, name) || engine.is_listed(FOLDER_NAME, name);
    let origin = match () {
        _ if DESCRIBED.contains(&top) => Origin::Described,
        _ if is_standard(top) => Origin::Known,
        _ if engine.is_dependency(top) => Origin::Dependency,
        _ if engine.is_provided(top) || is_in_project(engine, top) || is_in_project(engine, last) => Origin::Assumed,
        _ => Origin::Dependency,
    };
    engine.outside(top, origin)
}

pub(super) fn is_package(path: &str) -> bool {
    paths::file_name(path).starts_with("__init__.")
}

fn module_path(path: &str) -> Option<&str> {
    let (stem, _) = path.rsplit_once('.').filter(|(_, extension)| matches!(*extension, "py" | "pyi" | "pyw"))?;
    Some(if is_package(path) { paths::folder(path) } else { stem })
}

/// A package comes before a module of its name, and source before a stub.
pub(super) fn module_at(engine: &mut Engine, path: &str) -> Option<Type> {
    let files = engine.listed(MODULE, path, FileId::HOME);
    match files.into_iter().min_by_key(|&file| !is_package(engine.path(file))) {
        Some(file) => Some(engine.module_of(file)),
        None => engine.is_listed(FOLDER, path).then(|| engine.package(path)),
    }
}

/// The folder on the search path of `importer` that holds the top-level module or package `name`.
///
/// The real search path is only known at run time. It is taken to hold the folders around the importer that are
/// not packages themselves, their `src` folders and what their manifests name, and last any folder that holds a
/// whole package outside tests, or the top of another repository.
pub(super) fn search_root(engine: &mut Engine, importer: FileId, name: &str) -> Option<String> {
    let home = engine.path(importer);
    let mut best = None;
    for file in engine.listed(IMPORTABLE, name, importer) {
        let path = engine.path(file);
        let root = paths::folder(module_path(path)?);
        if engine.listed(MODULE, root, importer).iter().any(|&around| is_package(engine.path(around))) {
            continue;
        }
        let is_around = |folder: &str| is_within(paths::folder(home), folder);
        let is_installable = is_package(path) || engine.is_repository(root.strip_suffix("/src").unwrap_or(root));
        let rank = match () {
            _ if file == importer && !is_package(path) => continue,
            _ if is_around(root) => 2,
            _ if paths::file_name(root) == "src" && is_around(paths::folder(root)) => 2,
            _ if configured_roots(engine, home).iter().any(|configured| configured == root) => 1,
            _ if is_installable && !snapdex_syntax::source::is_test_path(path) && !is_standard(name) => 0,
            _ => continue,
        };
        best = best.max(Some((rank, paths::shared_depth(home, root), Reverse(root.len()), Reverse(root))));
    }
    best.map(|(.., Reverse(root))| root.to_owned()).or_else(|| namespace_root(engine, home, name))
}

/// Like [`search_root`], for a package that has no `__init__`.
fn namespace_root(engine: &mut Engine, home: &str, name: &str) -> Option<String> {
    if is_standard(name) {
        return None;
    }
    let around = paths::outwards(paths::folder(home)).map(str::to_owned);
    let mut roots = around.chain(["src".to_owned()]).chain(configured_roots(engine, home));
    roots.find(|root| {
        let is_bare = |engine: &mut Engine, folder: &str| !engine.is_listed(MODULE, folder);
        paths::join(root, name).is_some_and(|path| engine.is_listed(FOLDER, &path) && is_bare(engine, &path))
            && is_bare(engine, root)
    })
}

fn configured_roots(engine: &mut Engine, home: &str) -> Vec<String> {
    let Some(manifest) = engine.closest_file(paths::folder(home), "pyproject.toml") else { return Vec::new() };
    let folder = paths::folder(engine.path(manifest));
    engine.settings(manifest, "root").filter_map(|root| paths::join(folder, root)).collect()
}

fn is_standard(name: &str) -> bool {
    static NAMES: std::sync::LazyLock<rustc_hash::FxHashSet<&str>> =
        std::sync::LazyLock::new(|| include_str!("standard_modules.txt").split_whitespace().collect());
    NAMES.contains(name)
}
