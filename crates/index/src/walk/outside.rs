//! The files that decide what a walk lists, though they lie in no folder that it reads.

use std::path::{Path, PathBuf};

use snapdex_git::Repository;

use super::folder::{RULE_FILES, SNAPDEXIGNORE};

/// Those that come with a folder below the canonical `root`, or with the root itself if `folder` is empty.
pub fn outside_rules(root: &Path, folder: &str) -> Vec<PathBuf> {
    let location = root.join(folder);
    let mut files = if folder.is_empty() { above(root) } else { of_nested(&location) };
    let link = location.join(SNAPDEXIGNORE);
    files.extend(link.is_symlink().then(|| link.canonicalize().ok()).flatten());
    files
}

/// Git's own, and the rules in the folders up to the checkout's top.
fn above(root: &Path) -> Vec<PathBuf> {
    let Some(checkout) = Repository::discover(root) else { return Vec::new() };
    let folders = root.ancestors().skip(1).take_while(|folder| folder.starts_with(checkout.root()));
    folders.flat_map(|folder| RULE_FILES.map(|name| folder.join(name))).chain(checkout.rule_files()).collect()
}

/// Git's own for a folder that is a submodule or a nested clone.
fn of_nested(folder: &Path) -> Vec<PathBuf> {
    Repository::open(folder).map(|checkout| checkout.rule_files()).unwrap_or_default()
}
