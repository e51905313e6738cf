//! The packages that the repository itself holds.

use snapdex_model::Outline;
use snapdex_syntax::source::is_test_path;

use crate::engine::{Engine, FileId};
use crate::paths;

/// Lists a manifest by its package's name.
const PACKAGE: &str = "package";

pub(super) fn list(outline: &Outline, add: &mut dyn FnMut(&str, &str)) {
    outline.settings_named("package").for_each(|name| add(PACKAGE, name));
}

/// The manifest of the nearest package that a specifier starts with the name of, and the rest of the specifier.
pub(super) fn named_by<'s>(engine: &mut Engine, importer: FileId, specifier: &'s str) -> Option<(FileId, &'s str)> {
    let (name, rest) = split(specifier);
    let home = engine.path(importer);
    let mut manifests = engine.listed(PACKAGE, name, importer);
    // A fixture may take the name of a real package.
    manifests.retain(|manifest| !is_test_path(engine.path(*manifest)) || is_test_path(home));
    let nearness = |path: &str| (paths::shared_depth(home, path), std::cmp::Reverse(path.len()));
    let nearest = manifests.into_iter().max_by_key(|&manifest| nearness(engine.path(manifest)))?;
    Some((nearest, rest.trim_start_matches('/')))
}

/// The name of the package that a specifier starts with, and the rest.
pub(super) fn split(specifier: &str) -> (&str, &str) {
    let slash = specifier.match_indices('/').nth(specifier.starts_with('@').into());
    specifier.split_at(slash.map_or(specifier.len(), |(at, _)| at))
}
