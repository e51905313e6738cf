//! What the `package.json` of a package in the repository exports.

use super::tsconfig::Config;
use super::{sources, workspace};
use crate::engine::{Engine, FileId};
use crate::paths;

const MANIFEST: &str = "package.json";
/// Where compiled code is put by convention.
const BUILD_FOLDERS: &[&str] = &["build", "cjs", "dist", "es", "esm", "lib", "out", "types"];

/// The path after an alias that bundlers' templates set up. No package can have such a name.
pub(super) fn usual_alias(specifier: &str) -> Option<&str> {
    specifier.strip_prefix("@/").or(specifier.strip_prefix("~/"))
}

/// The file that a specifier other than a path means, if it is in the repository.
pub(super) fn imported(engine: &mut Engine, importer: FileId, specifier: &str) -> Option<FileId> {
    let own_manifest = |engine: &mut Engine| engine.closest_file(paths::folder(engine.path(importer)), MANIFEST);
    if specifier.starts_with('#') {
        let manifest = own_manifest(engine)?;
        let targets = sources::map(engine.settings(manifest, "imports"), specifier);
        return targets.iter().find_map(|target| source_of(engine, manifest, target));
    }
    if let Some(path) = usual_alias(specifier) {
        let manifest = own_manifest(engine)?;
        return by_convention(engine, manifest, path);
    }
    let (manifest, path) = workspace::named_by(engine, importer, specifier)?;
    entry(engine, manifest, path)
}

/// What a package gives for a path inside it, which is empty for the package itself.
fn entry(engine: &mut Engine, manifest: FileId, path: &str) -> Option<FileId> {
    let subpath = if path.is_empty() { ".".to_owned() } else { format!("./{path}") };
    let mut targets = sources::map(engine.settings(manifest, "exports"), &subpath);
    match path {
        "" => targets.extend(engine.settings(manifest, "main").map(str::to_owned)),
        _ => targets.push(subpath),
    }
    let files: Vec<_> = targets.iter().filter_map(|target| source_of(engine, manifest, target)).collect();
    let is_built = |file: &FileId| {
        let inside = engine.path(*file).strip_prefix(paths::folder(engine.path(manifest))).unwrap_or_default();
        inside.contains(".d.") || inside.split('/').any(|folder| BUILD_FOLDERS.contains(&folder))
    };
    files.into_iter().min_by_key(is_built).or_else(|| by_convention(engine, manifest, path))
}

fn by_convention(engine: &mut Engine, manifest: FileId, path: &str) -> Option<FileId> {
    let package = paths::folder(engine.path(manifest));
    ["src", ""].into_iter().find_map(|root| file_in(engine, &paths::join(package, root)?, path))
}

fn file_in(engine: &mut Engine, folder: &str, path: &str) -> Option<FileId> {
    let full = paths::join(folder, path)?;
    let file = if path.is_empty() { None } else { sources::source_file(engine, &full) };
    file.or_else(|| sources::index_file(engine, &full)).or_else(|| engine.file_at(&full))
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

/// The file that a path means, which may lack its extension, have that of compiled code, or be a folder's.
pub(super) fn file_or_folder(engine: &mut Engine, path: &str) -> Option<FileId> {
    sources::source_file(engine, path).or_else(|| in_folder(engine, path)).or_else(|| engine.file_at(path))
}

pub(super) fn in_folder(engine: &mut Engine, folder: &str) -> Option<FileId> {
    sources::index_file(engine, folder).or_else(|| {
        let manifest = engine.file_at(&paths::join(folder, MANIFEST)?)?;
        entry(engine, manifest, "")
    })
}
