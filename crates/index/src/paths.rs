//! What a path alone tells.

use std::collections::BTreeSet;

/// The folders above a path, from the root, which is `""`.
pub(crate) fn folders_above(path: &str) -> impl Iterator<Item = &str> {
    [""].into_iter().chain(path.match_indices('/').map(|(end, _)| &path[..end]))
}

/// Every folder above any of these paths.
pub(crate) fn folders_of<'a>(paths: impl Iterator<Item = &'a str>) -> BTreeSet<&'a str> {
    paths.flat_map(folders_above).collect()
}

/// Whether it is that of a SCIP index, whose bytes can pass for text.
pub(crate) fn is_scip(path: &str) -> bool {
    path.ends_with(".scip")
}
