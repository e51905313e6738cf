//! The packages of a workspace, and what their `package.json` exports.

use snapdex_model::Outline;
use snapdex_syntax::source::is_test_path;

use super::specifiers;
use super::tsconfig::Config;
use crate::engine::{Engine, FileId};
use crate::paths;

pub(super) const MANIFEST: &str = "package.json";
/// Lists a manifest by its package's name.
const PACKAGE: &str = "package";
/// Where compiled code is put by convention.
const BUILD_FOLDERS: &[&str] = &["build", "cjs", "dist", "es", "esm", "lib", "out", "types"];

pub(super) fn list(outline: &Outline, add: &mut dyn FnMut(&str, &str)) {
    outline.settings_named("package").for_each(|name| add(PACKAGE, name));
}

/// The file that a specifier other than a path means, if it is in the repository.
pub(super) fn imported(engine: &mut Engine, importer: FileId, specifier: &str) -> Option<FileId> {
    let own_manifest = |engine: &mut Engine| engine.closest_file(paths::folder(engine.path(importer)), MANIFEST);
    if specifier.starts_with('#') {
        let manifest = own_manifest(engine)?;
        let targets = specifiers::map(engine.settings(manifest, "imports"), specifier);
        return targets.iter().find_map(|target| source_of(engine, manifest, target));
    }
    // No package can have such a name; it is the alias that bundlers' templates set up.
    if let Some(path) = specifier.strip_prefix("@/").or(specifier.strip_prefix("~/")) {
        let manifest = own_manifest(engine)?;
        engine.note_inference();
        return by_convention(engine, manifest, path);
    }
    let (manifest, path) = named_by(engine, importer, specifier)?;
    entry(engine, manifest, path)
}

/// The manifest of the nearest package that a specifier starts with the name of, and the rest of the specifier.
pub(super) fn named_by<'s>(engine: &mut Engine, importer: FileId, specifier: &'s str) -> Option<(FileId, &'s str)> {
    let slash = specifier.match_indices('/').nth(specifier.starts_with('@').into());
    let (name, rest) = specifier.split_at(slash.map_or(specifier.len(), |(at, _)| at));
    let home = engine.path(importer);
    let mut manifests = engine.listed(PACKAGE, name, importer);
    // A fixture may take the name of a real package.
    manifests.retain(|manifest| !is_test_path(engine.path(*manifest)) || is_test_path(home));
    let nearness = |path: &str| (paths::shared_depth(home, path), std::cmp::Reverse(path.len()));
    let nearest = manifests.into_iter().max_by_key(|&manifest| nearness(engine.path(manifest)))?;
    Some((nearest, rest.trim_start_matches('/')))
}

/// What a package gives for a path inside it, which is empty for the package itself.
pub(super) fn entry(engine: &mut Engine, manifest: FileId, path: &str) -> Option<FileId> {
    let subpath = if path.is_empty() { ".".to_owned() } else { format!("./{path}") };
    let mut targets = specifiers::map(engine.settings(manifest, "exports"), &subpath);
    match path {
        "" => targets.extend(engine.settings(manifest, "main").map(str::to_owned)),
        _ => targets.push(subpath),
    }
    let sources: Vec<_> = targets.iter().filter_map(|target| source_of(engine, manifest, target)).collect();
    let is_built = |file: &FileId| {
        let inside = engine.path(*file).strip_prefix(paths::folder(engine.path(manifest))).unwrap_or_default();
        inside.contains(".d.") || inside.split('/').any(|folder| BUILD_FOLDERS.contains(&folder))
    };
    sources.into_iter().min_by_key(is_built).or_else(|| by_convention(engine, manifest, path))
}

fn by_convention(engine: &mut Engine, manifest: FileId, path: &str) -> Option<FileId> {
    let package = paths::folder(engine.path(manifest));
    ["src", ""].into_iter().find_map(|root| file_in(engine, &paths::join(package, root)?, path))
}

fn file_in(engine: &mut Engine, folder: &str, path: &str) -> Option<FileId> {
    let full = paths::join(folder, path)?;
    let file = if path.is_empty() { None } else { specifiers::source_file(engine, &full) };
    file.or_else(|| specifiers::index_file(engine, &full)).or_else(|| engine.file_at(&full))
}

/// The file that a manifest names. Where that is compiled, and as a rule not in the repository, its source.
fn source_of(engine: &mut Engine, manifest: FileId, target: &str) -> Option<FileId> {
    let (package, target) = (paths::folder(engine.path(manifest)), target.trim_start_matches("./"));
    let configured = Config::in_folder(engine, package).and_then(|config| {
        let (output, full) = (config.folder(engine, "outDir")?, paths::join(package, target)?);
        let root = config.folder(engine, "rootDir").or_else(|| paths::join(package, "src"))?;
        file_in(engine, &root, full.strip_prefix(&output)?.strip_prefix('/')?)
    });
    let conventional = |engine: &mut Engine| {
        let sources = paths::join(package, "src")?;
        let inside =
            |path| str::split_once(path, '/').filter(|(top, _)| BUILD_FOLDERS.contains(top)).map(|(_, rest)| rest);
        std::iter::successors(inside(target), |&path| inside(path)).find_map(|path| file_in(engine, &sources, path))
    };
    configured.or_else(|| conventional(engine)).or_else(|| file_in(engine, package, target))
}
