//! Indexing what HEAD holds: a private checkout of it is walked and read in the folder's place.

use std::path::{Path, PathBuf};

use snapdex_git::Subtree;
use tempfile::TempDir;

use crate::compiler::SCIP_FILE;
use crate::paths::folders_of;
use crate::settings::{SETTINGS_FILE, Settings};
use crate::walk::Walk;
use crate::{Error, Result};

/// A folder as its commit has it. Dropping it removes the files.
pub(crate) struct Committed {
    /// Stands for the folder.
    pub root: PathBuf,
    pub absent_submodules: Vec<String>,
    _top: TempDir,
}

impl Committed {
    /// Checks the folder `root` out below `scratch`.
    pub fn export(root: &Path, scratch: &Path) -> Result<Self> {
        let (subtree, commit) = head_of(root)?;
        let top = TempDir::new_in(scratch).map_err(snapdex_snapshot::Error::io("write in", scratch))?;
        let exported = subtree.export(&commit, top.path());
        let absent_submodules = exported.map_err(|cause| Error::Export { path: root.to_owned(), cause })?;
        let copy = top.path().join(subtree.prefix());
        // A link in the commit could lead anywhere.
        let is_inside = |copy: PathBuf| top.path().canonicalize().is_ok_and(|top| copy.starts_with(top));
        if !copy.is_dir() || !copy.canonicalize().is_ok_and(is_inside) {
            return Err(Error::NotCommitted(root.to_owned()));
        }
        Ok(Self { root: copy, absent_submodules, _top: top })
    }
}

/// The name that HEAD's settings, or else its origin or its folder, give the repository at `root`.
pub fn committed_name(root: &Path, given: Option<&str>) -> Result<String> {
    let (subtree, commit) = head_of(root)?;
    let settings = subtree.linked_file_at(&commit, SETTINGS_FILE)?;
    let settings = settings.map(|bytes| Settings::parse(bytes, &root.join(SETTINGS_FILE))).transpose()?;
    Ok(settings.unwrap_or_default().repository_name(given, root, Some(subtree.repository())))
}

/// The committed folders that have an `index.scip` at `root`, since those are made by a build and not committed.
pub(crate) fn scip_folders(root: &Path, walk: &Walk) -> Vec<String> {
    let paths = walk.files.iter().map(|file| file.path.as_str());
    let folders = folders_of(paths).into_iter();
    let has_index = |folder: &&str| root.join(folder).join(SCIP_FILE).symlink_metadata().is_ok_and(|it| it.is_file());
    folders.filter(has_index).map(str::to_owned).collect()
}

fn head_of(root: &Path) -> Result<(Subtree, String)> {
    let subtree = Subtree::at(root);
    let commit = subtree.as_ref().map(|subtree| subtree.repository().head()).transpose()?.flatten();
    subtree.zip(commit).ok_or_else(|| Error::NotCommitted(root.to_owned()))
}
