//! The temporary folder in which a snapshot is written.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempDir;

use crate::Error;
use crate::durable::{self, children, create_folder};
use crate::error::Doing;

const LOCK: &str = "lock";
const NEW: &str = "new";
const DOWNLOADS: &str = "downloads";
const PREVIOUS: &str = "previous";
/// How long a new staging folder may take to get its lock.
const GRACE: Duration = Duration::from_secs(60);

/// A temporary folder on the same file system as its destination. Dropping it removes it.
#[derive(Debug)]
pub struct Staging {
    path: PathBuf,
    /// Held for as long as the folder is in use, which tells it from the leftovers of a killed run.
    _lock: File,
    holder: TempDir,
}

impl Staging {
    pub(crate) fn create(parent: &Path, prefix: &str) -> Result<Self, Error> {
        create_folder(parent)?;
        let holder = tempfile::Builder::new().prefix(prefix).tempdir_in(parent).doing("write in", parent)?;
        let lock = durable::lock_exclusively(&holder.path().join(LOCK), || {})?;
        hide_from_walks(holder.path())?;
        let path = holder.path().join(NEW);
        create_folder(&path)?;
        Ok(Self { path, _lock: lock, holder })
    }

    /// The empty folder to write the snapshot into.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Where files wait, under their digests, until they are whole.
    pub(crate) fn downloads(&self) -> PathBuf {
        self.holder.path().join(DOWNLOADS)
    }

    /// Leaves the folder behind, as a killed run would, for a later run to take its downloads.
    pub(crate) fn keep(&mut self) {
        self.holder.disable_cleanup(true);
    }

    /// Takes the wanted downloads of an earlier run. Says whether that run was a download with nothing else to give.
    ///
    /// Another run may be taking them too, and to miss one costs only time.
    pub(crate) fn adopt_downloads(&self, leftover: &Path, is_wanted: impl Fn(&Path) -> bool) -> bool {
        for path in children(&leftover.join(DOWNLOADS)).unwrap_or_default().into_iter().filter(|path| is_wanted(path)) {
            let adopted = self.downloads().join(path.file_name().unwrap_or_default());
            let _ = fs::create_dir_all(self.downloads()).and_then(|()| fs::rename(path, adopted));
        }
        fs::remove_dir(leftover.join(DOWNLOADS)).is_ok()
    }

    /// Syncs the snapshot and moves it to `target`, in the place of any folder that is there.
    pub(crate) fn install(self, target: &Path) -> Result<(), Error> {
        durable::sync_tree(&self.path)?;
        durable::swap_in(&self.path, target, &self.holder.path().join(PREVIOUS))
    }
}

/// Keeps a folder out of the index of a repository that it happens to lie in.
pub(crate) fn hide_from_walks(folder: &Path) -> Result<(), Error> {
    let path = folder.join(".snapdexignore");
    if path.exists() { Ok(()) } else { fs::write(&path, "*\n").doing("write", &path) }
}

/// The staging folders that killed runs left in `parent`.
pub(crate) fn leftovers(parent: &Path, prefix: &str) -> Result<Vec<PathBuf>, Error> {
    let is_ours = |path: &Path| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(prefix));
    let is_old = |path: &Path| {
        let modified = path.symlink_metadata().and_then(|metadata| metadata.modified());
        modified.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > GRACE))
    };
    let is_abandoned = |path: &Path| (path.join(NEW).exists() || is_old(path)) && !durable::is_locked(&path.join(LOCK));
    Ok(children(parent)?.into_iter().filter(|path| is_ours(path) && is_abandoned(path)).collect())
}

/// Puts back the snapshot that a killed run had moved aside, and removes the rest of what it left.
pub(crate) fn recover(leftover: &Path, target: &Path) -> Result<(), Error> {
    let previous = leftover.join(PREVIOUS);
    if previous.is_dir() && !target.exists() {
        fs::rename(&previous, target).doing("restore", target)?;
    }
    fs::remove_dir_all(leftover).doing("remove", leftover)
}
