//! The crates that a file can name, by its package's manifest.

use snapdex_model::Outline;

use crate::engine::{Engine, FileId, Type};
use crate::paths;

const MANIFEST: &str = "Cargo.toml";
/// Lists a manifest by its package's name.
const PACKAGE: &str = "package";

pub(super) fn list(outline: &Outline, add: &mut dyn FnMut(&str, &str)) {
    outline.settings_named("package").for_each(|package| add(PACKAGE, &package.replace('-', "_")));
}

pub(super) fn manifest_of(engine: &mut Engine, file: FileId) -> Option<FileId> {
    engine.closest_file(paths::folder(engine.path(file)), MANIFEST)
}

pub(super) fn is_first_edition(engine: &mut Engine, file: FileId) -> bool {
    manifest_of(engine, file).is_some_and(|manifest| engine.settings(manifest, "edition").next().is_some())
}

/// The crate that `file` knows by this name. One from outside counts as standard, since the prelude also serves
/// for the namesakes of standard types, such as the many `Result`s and `Mutex`es.
pub(super) fn named<'a>(engine: &mut Engine<'a>, file: FileId, name: &'a str) -> Option<Type> {
    if matches!(name, "std" | "core" | "alloc" | "proc_macro") {
        return Some(engine.standard(name));
    }
    let manifest = manifest_of(engine, file)?;
    let package = package_named(engine, manifest, name)?;
    Some(match package.and_then(|package| library(engine, package)) {
        Some(library) => engine.module_of(library),
        None if package.is_some() || engine.is_provided(name) => engine.assumed(name),
        None => engine.standard(name),
    })
}

/// Whether a package knows a crate by this name, and if so, that crate's manifest if the project has it.
pub(super) fn package_named(engine: &mut Engine, manifest: FileId, name: &str) -> Option<Option<FileId>> {
    if engine.settings(manifest, "crate").any(|own| own == name) {
        return Some(Some(manifest));
    }
    if !engine.settings(manifest, "inherited").any(|inherited| inherited == name) {
        return dependency(engine, manifest, name).or_else(|| renamed_library(engine, manifest, name).map(Some));
    }
    let mut around = paths::outwards(paths::folder(engine.path(manifest)));
    around.find_map(|folder| {
        let workspace = engine.file_at(&paths::join(folder, MANIFEST)?)?;
        dependency(engine, workspace, name)
    })
}

fn dependency(engine: &mut Engine, manifest: FileId, name: &str) -> Option<Option<FileId>> {
    let mut entry = |key| engine.settings(manifest, key).find_map(|entry| entry.strip_prefix(name)?.strip_prefix(' '));
    match (entry("local"), entry("dependency")) {
        (Some(folder), _) => Some(manifest_in(engine, manifest, folder)),
        (None, Some(package)) => {
            let namesakes = engine.listed(PACKAGE, &package.replace('-', "_"), manifest).into_iter();
            let others = namesakes.filter(|&other| other != manifest);
            Some(others.max_by_key(|&other| engine.nearness(manifest, other)))
        }
        (None, None) => None,
    }
}

/// The dependency whose library is named otherwise than its package.
fn renamed_library(engine: &mut Engine, manifest: FileId, name: &str) -> Option<FileId> {
    engine.settings(manifest, "local").find_map(|entry| {
        let other = manifest_in(engine, manifest, entry.split_once(' ')?.1)?;
        engine.settings(other, "crate").any(|library| library == name).then_some(other)
    })
}

fn manifest_in(engine: &mut Engine, from: FileId, folder: &str) -> Option<FileId> {
    engine.file_beside(from, &format!("{folder}/{MANIFEST}"))
}

fn library(engine: &mut Engine, manifest: FileId) -> Option<FileId> {
    let relative = engine.settings(manifest, "lib").next()?;
    engine.file_beside(manifest, relative)
}

/// Whether Cargo builds a crate from this file, by convention or because the manifest says so.
pub(super) fn is_root(engine: &mut Engine, file: FileId) -> bool {
    let path = engine.path(file);
    let is_conventional = matches!(paths::file_name(path), "lib.rs" | "main.rs" | "build.rs")
        || matches!(paths::file_name(paths::folder(path)), "bin" | "tests" | "examples" | "benches");
    is_conventional
        || manifest_of(engine, file).is_some_and(|manifest| {
            let base = paths::folder(engine.path(manifest));
            let mut roots = engine.settings(manifest, "root").chain(engine.settings(manifest, "lib"));
            roots.any(|root| paths::join(base, root).is_some_and(|root| root == path))
        })
}

/// Whether two files are of one package, or that of `user` depends on that of `definer`.
pub(super) fn can_see(engine: &mut Engine, user: FileId, definer: FileId) -> bool {
    match (manifest_of(engine, user), manifest_of(engine, definer)) {
        (Some(own), Some(other)) if own != other => {
            let name = engine.settings(other, "crate").next().unwrap_or_default();
            package_named(engine, own, name) == Some(Some(other))
        }
        (own, other) => own == other,
    }
}
