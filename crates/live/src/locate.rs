//! Finding snapshots, by name or for a folder.

use std::path::{Path, PathBuf};

use snapdex_git::Repository;
use snapdex_index::StatCache;
use snapdex_transfer::{Current, Store, StoredSnapshot};

use crate::error::{Error, Result};

/// The folder of a snapshot that the user named. A folder needs no store, which a container may well lack.
pub fn named(snapshot: &Path) -> Result<PathBuf> {
    Ok(if snapshot.is_dir() { snapshot.to_owned() } else { Store::locate()?.resolve(snapshot)? })
}

/// The folder of the named snapshot, or else of the one for the current folder.
pub fn named_or_current(snapshot: Option<&Path>) -> Result<PathBuf> {
    snapshot.map_or_else(|| Ok(current(Path::new("."))?.snapshot.path), named)
}

/// The store's snapshot for `folder`, with the worktree that it answers for.
pub(crate) fn current(folder: &Path) -> Result<Current> {
    let (store, folder) = (Store::locate()?, absolute(folder)?);
    let mut nearest = store.current(&folder)?;
    // A linked worktree may lie inside the main one, whose files are not its own.
    if let Some(checkout) = Repository::discover(&folder)
        && nearest.as_ref().is_none_or(|nearest| !nearest.folder.starts_with(checkout.root()))
        && let Some(snapshot) = shared_snapshot(&store, checkout.root())?
    {
        nearest = Some(Current { folder: checkout.root().to_owned(), snapshot });
    }
    nearest.ok_or(Error::NoSnapshot(folder))
}

/// Whether the store has a snapshot that answers for `folder`.
pub fn has_snapshot(folder: &Path) -> bool {
    current(folder).is_ok()
}

/// In its canonical form, if it exists.
pub(crate) fn absolute(folder: &Path) -> Result<PathBuf> {
    let found = folder.canonicalize().or_else(|_| std::path::absolute(folder));
    found.map_err(|cause| Error::Lost { path: folder.to_owned(), cause })
}

/// The newest snapshot of another worktree of the repository that is checked out at `root`.
pub fn shared_snapshot(store: &Store, root: &Path) -> Result<Option<StoredSnapshot>> {
    let Some(checkout) = root.canonicalize().ok().and_then(|root| Repository::open(&root)) else { return Ok(None) };
    let is_sibling = |folder: &Path| Repository::open(folder).is_some_and(|other| other.shares_history_with(&checkout));
    let siblings = store.folders()?.into_iter().filter(|current| is_sibling(&current.folder));
    Ok(siblings.map(|current| current.snapshot).max_by_key(|snapshot| snapshot.installed))
}

/// What the store knows of a folder's files, if there is a store.
pub fn stat_cache(root: &Path) -> StatCache {
    Store::locate().map(|store| StatCache::load(&store.stat_cache(root))).unwrap_or_default()
}

/// Where the store, if there is one, keeps how a folder stood to its snapshot.
pub(crate) fn baseline_file(root: &Path) -> Option<PathBuf> {
    Store::locate().ok().map(|store| store.baseline(root))
}

/// The store's folder, which is no part of any repository that it lies in.
pub fn store_folder() -> Option<PathBuf> {
    Store::locate().ok().map(|store| store.root().to_owned())
}
