//! The files that decide what a walk lists, though they lie in no folder that it reads.

use std::path::{Path, PathBuf};

use snapdex_git::Repository;
use snapdex_index::walk::{RULE_FILES, SNAPDEXIGNORE};

/// Those that bear on the canonical `root` from above: git's own, and the rules in the folders up to the checkout's top.
pub(crate) fn above(root: &Path) -> Vec<PathBuf> {
    let Some(checkout) = Repository::discover(root) else { return Vec::new() };
    let folders = root.ancestors().skip(1).take_while(|folder| folder.starts_with(checkout.root()));
    folders.flat_map(|folder| RULE_FILES.map(|name| folder.join(name))).chain(checkout.rule_files()).collect()
}

/// Git's own for a folder that is a submodule or a nested clone.
pub(crate) fn of_nested(folder: &Path) -> Vec<PathBuf> {
    Repository::open(folder).map(|checkout| checkout.rule_files()).unwrap_or_default()
}

/// What the folder's `.snapdexignore` leads to, if it is a link.
pub(crate) fn linked_from(folder: &Path) -> Option<PathBuf> {
    let link = folder.join(SNAPDEXIGNORE);
    link.is_symlink().then(|| link.canonicalize().ok())?
}
