//! The folder that an import path leads to.

use std::cmp::Reverse;

use snapdex_model::Outline;

use crate::engine::{Engine, FileId, Origin, Trust};
use crate::paths;

/// Lists a `go.mod` by its module's path.
const MODULE: &str = "module";
/// Lists a source file by its folder.
const FOLDER: &str = "folder";
/// Lists a source file by its folder, a space and its package's name.
const PACKAGE: &str = "package";
/// What the paths of the standard library start with.
const STANDARD: &str = "C archive bufio bytes cmp compress container context crypto database debug embed encoding \
    errors expvar flag fmt go hash html image index io iter log maps math mime net os path plugin reflect regexp \
    runtime slices sort strconv strings structs sync syscall testing text time unicode unique unsafe weak";

pub(super) fn list(path: &str, outline: &Outline, add: &mut dyn FnMut(&str, &str)) {
    outline.settings_named("module").for_each(|module| add(MODULE, module));
    if let Some(package) = outline.setting("package") {
        add(FOLDER, paths::folder(path));
        add(PACKAGE, &format!("{} {package}", paths::folder(path)));
    }
}

/// Whether the prelude describes a package.
pub(super) fn is_described(specifier: &str) -> bool {
    let standard = specifier.strip_prefix("golang.org/x/exp/").unwrap_or(specifier);
    matches!(standard, "cmp" | "iter" | "maps" | "slices" | "sync" | "sync/atomic")
}

/// What accounts for a package that is not in the project. Of the modules that could hold it, the longest counts.
pub(super) fn origin_of(engine: &mut Engine, specifier: &str) -> Origin {
    for (module, _) in splits(specifier) {
        if engine.is_dependency(module) {
            return Origin::Dependency;
        }
        if engine.is_provided(module) {
            return Origin::Assumed;
        }
    }
    let top = specifier.split('/').next().unwrap_or(specifier);
    if STANDARD.split_whitespace().any(|standard| standard == top) { Origin::Known } else { Origin::Assumed }
}

/// Whether the package in `folder` has this name.
pub(super) fn is_named(engine: &mut Engine, folder: &str, name: &str) -> bool {
    engine.is_listed(PACKAGE, &format!("{folder} {name}"))
}

pub(super) fn folder_of(engine: &mut Engine, importer: FileId, specifier: &str) -> Option<(String, Trust)> {
    let home = paths::folder(engine.path(importer));
    let declared = declared_folder(engine, importer, home, specifier).map(|folder| (folder, Trust::DECLARED));
    declared.or_else(|| {
        let has_no_module = !specifier.starts_with('.') && engine.closest_file(home, "go.mod").is_none();
        Some((has_no_module.then(|| in_own_repository(engine, specifier))??, Trust::INFERRED))
    })
}

fn declared_folder(engine: &mut Engine, importer: FileId, home: &str, specifier: &str) -> Option<String> {
    if specifier.starts_with('.') {
        return package_at(engine, home, specifier);
    }
    let Some(manifest) = engine.closest_file(home, "go.mod") else {
        return in_some_module(engine, importer, specifier).or_else(|| in_gopath(engine, home, specifier));
    };
    let root = paths::folder(engine.path(manifest));
    // The standard library's own module is the one whose path is left out of imports.
    let is_standard_library = engine.settings(manifest, "module").any(|module| module == "std");
    (is_standard_library.then(|| package_at(engine, root, specifier)).flatten())
        .or_else(|| replaced(engine, manifest, specifier))
        .or_else(|| in_some_module(engine, importer, specifier))
        .or_else(|| package_at(engine, root, &format!("vendor/{specifier}")))
}

fn package_at(engine: &mut Engine, base: &str, relative: &str) -> Option<String> {
    paths::join(base, relative).filter(|folder| engine.is_listed(FOLDER, folder))
}

/// Each path that a module holding this package could have, longest first, with the package's folder in it.
fn splits(specifier: &str) -> impl Iterator<Item = (&str, &str)> {
    paths::outwards(specifier).filter(|module| !module.is_empty()).map(|module| (module, &specifier[module.len()..]))
}

fn replaced(engine: &mut Engine, manifest: FileId, specifier: &str) -> Option<String> {
    let workspace = engine.closest_file(paths::folder(engine.path(manifest)), "go.work");
    workspace.into_iter().chain([manifest]).find_map(|manifest| {
        let base = paths::folder(engine.path(manifest));
        let replacements: Vec<_> =
            engine.settings(manifest, "replace").filter_map(|pair| pair.split_once(' ')).collect();
        splits(specifier).find_map(|(module, rest)| {
            let (_, folder) = replacements.iter().find(|(replaced, _)| *replaced == module)?;
            package_at(engine, base, &format!("{folder}{rest}"))
        })
    })
}

/// Among modules of one path, the importer's own comes first, then those of its workspace, then the nearest.
fn in_some_module(engine: &mut Engine, importer: FileId, specifier: &str) -> Option<String> {
    let home = engine.path(importer);
    splits(specifier).find_map(|(module, rest)| {
        let manifests = engine.listed(MODULE, module, importer);
        let mut roots: Vec<_> = manifests.into_iter().map(|manifest| paths::folder(engine.path(manifest))).collect();
        if roots.len() > 1 {
            let used = workspace_folders(engine, home);
            roots.sort_by_key(|&root| {
                let distance = paths::outwards(home).position(|around| around == root).unwrap_or(usize::MAX);
                (distance, !used.iter().any(|used| used == root), Reverse(paths::shared_depth(home, root)))
            });
        }
        roots.into_iter().find_map(|root| package_at(engine, root, rest))
    })
}

fn workspace_folders(engine: &mut Engine, home: &str) -> Vec<String> {
    let Some(workspace) = engine.closest_file(paths::folder(home), "go.work") else { return Vec::new() };
    let base = paths::folder(engine.path(workspace));
    engine.settings(workspace, "use").filter_map(|folder| paths::join(base, folder)).collect()
}

fn is_hosted(specifier: &str) -> bool {
    specifier.split('/').next().is_some_and(|host| host.contains('.'))
}

/// Code from before modules lies in a `GOPATH`.
fn in_gopath(engine: &mut Engine, home: &str, specifier: &str) -> Option<String> {
    let vendored = format!("vendor/{specifier}");
    paths::outwards(home).find_map(|around| {
        let is_source_root = is_hosted(specifier) || paths::file_name(around) == "src";
        package_at(engine, around, &vendored)
            .or_else(|| package_at(engine, around, specifier).filter(|_| is_source_root))
    })
}

/// It may also be one repository of a `GOPATH`, whose path is then not written down.
fn in_own_repository(engine: &mut Engine, specifier: &str) -> Option<String> {
    let has_owners =
        ["github.com/", "gitlab.com/", "bitbucket.org/", "golang.org/"].iter().any(|host| specifier.starts_with(host));
    let length = if has_owners { 3 } else { 2 };
    let (repository, rest) =
        splits(specifier).find(|(prefix, _)| is_hosted(specifier) && prefix.split('/').count() == length)?;
    let name = paths::file_name(repository).trim_start_matches("go-").split(['.', '-']).next()?;
    let is_this_repository = is_named(engine, "", name) || (!rest.is_empty() && !engine.is_listed(FOLDER, ""));
    package_at(engine, "", rest).filter(|_| is_this_repository)
}
