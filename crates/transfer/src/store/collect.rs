//! Removes what is no longer needed from the store.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;

use super::{STAGING_PREFIX, Store, StoredSnapshot, is_id};
use crate::durable::{TEMPORARY_PREFIX, children, lock_exclusively};
use crate::error::Doing;
use crate::usage::freed_by_removing;
use crate::{Error, Lease, staging};

/// Which snapshots count as recent. Those that are current, pinned or in use are kept in any case.
#[derive(Debug, Clone, Copy)]
pub struct Retention {
    /// How many earlier snapshots each folder keeps.
    pub earlier: usize,
    /// The age past which none is recent.
    pub max_age: Duration,
}

/// What is to go.
#[derive(Debug, Default, Serialize)]
pub struct Garbage {
    /// The snapshots, newest first.
    pub snapshots: Vec<Discarded>,
    /// How many snapshots stay.
    pub kept: usize,
    /// What killed runs left, and the records of folders that are gone.
    pub leftovers: usize,
    /// The size of the files that nothing else shares.
    pub bytes: u64,
    #[serde(skip)]
    paths: Vec<PathBuf>,
}

/// A snapshot that is to go.
#[derive(Debug, Serialize)]
pub struct Discarded {
    /// Its id.
    pub id: String,
    /// Why it goes.
    pub reason: Reason,
}

/// Why a snapshot goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    /// The folder that it was made for no longer exists.
    FolderGone,
    /// Its folder has enough newer snapshots.
    Superseded,
    /// It is too old to count as recent.
    Old,
}

/// What the source folders say about snapshots, which are named by their paths.
#[derive(Default)]
struct Claims {
    current: HashSet<PathBuf>,
    recent: HashSet<PathBuf>,
    superseded: HashSet<PathBuf>,
    orphaned: HashSet<PathBuf>,
    leftovers: Vec<PathBuf>,
}

impl Store {
    /// What [`Self::collect`] would remove. It changes nothing.
    pub fn garbage(&self, retention: Retention) -> Result<Garbage, Error> {
        let snapshots = self.snapshots()?;
        let claims = self.claims(&snapshots, retention)?;
        let mut garbage = Garbage::default();
        for snapshot in snapshots {
            let is_kept = self.is_pinned(&snapshot.id) || Lease::is_held(&snapshot.path);
            match claims.verdict(&snapshot, retention).filter(|_| !is_kept) {
                Some(reason) => {
                    garbage.paths.push(snapshot.path);
                    garbage.snapshots.push(Discarded { id: snapshot.id, reason });
                }
                None => garbage.kept += 1,
            }
        }
        garbage.paths.extend(claims.leftovers);
        garbage.paths.extend(staging::leftovers(&self.temporary_dir(), STAGING_PREFIX)?);
        garbage.leftovers = garbage.paths.len() - garbage.snapshots.len();
        garbage.bytes = freed_by_removing(&garbage.paths)?;
        Ok(garbage)
    }

    /// Removes the garbage, once the running writers are done. `on_wait` is called if there are any.
    ///
    /// Snapshots share layers by hard link, so removing one takes nothing from another.
    pub fn collect(&self, retention: Retention, on_wait: impl FnOnce()) -> Result<Garbage, Error> {
        if !self.root.exists() {
            return Ok(Garbage::default());
        }
        let _lock = lock_exclusively(&self.lock_file(), on_wait)?;
        let garbage = self.garbage(retention)?;
        for path in &garbage.paths {
            remove(path)?;
        }
        self.forget_missing_snapshots()?;
        Ok(garbage)
    }

    fn claims(&self, snapshots: &[StoredSnapshot], retention: Retention) -> Result<Claims, Error> {
        let mut claims = Claims::default();
        let half_removed = children(&self.snapshots_dir())?.into_iter().filter(|path| is_named(path, is_temporary));
        claims.leftovers.extend(half_removed);
        for dir in children(&self.folders_dir())?.into_iter().filter(|dir| is_named(dir, is_id)) {
            let history = self.history(&dir)?;
            let of_folder = snapshots.iter().map(|snapshot| &snapshot.path).filter(|&path| history.contains(path));
            match self.read_pointer(&dir)? {
                Some(current) if !is_gone(&current.folder) => {
                    let mut earlier = of_folder.filter(|&path| *path != current.snapshot.path).cloned();
                    claims.recent.extend(earlier.by_ref().take(retention.earlier));
                    claims.superseded.extend(earlier);
                    claims.current.insert(current.snapshot.path);
                    claims.leftovers.extend(children(&dir)?.into_iter().filter(|path| is_named(path, is_temporary)));
                }
                Some(_) => {
                    claims.orphaned.extend(of_folder.cloned());
                    claims.leftovers.push(dir);
                }
                None => claims.leftovers.push(dir),
            }
        }
        Ok(claims)
    }
}

impl Claims {
    fn verdict(&self, snapshot: &StoredSnapshot, retention: Retention) -> Option<Reason> {
        let path = &snapshot.path;
        let is_old = snapshot.installed.elapsed().is_ok_and(|age| age > retention.max_age);
        if self.current.contains(path) || (self.recent.contains(path) && !is_old) {
            None
        } else if self.orphaned.contains(path) {
            Some(Reason::FolderGone)
        } else if self.superseded.contains(path) {
            Some(Reason::Superseded)
        } else {
            is_old.then_some(Reason::Old)
        }
    }
}

/// A path that is not UTF-8 was recorded with replacement characters, and cannot be looked up.
fn is_gone(folder: &Path) -> bool {
    !folder.to_string_lossy().contains(char::REPLACEMENT_CHARACTER) && matches!(folder.try_exists(), Ok(false))
}

fn is_named(path: &Path, accept: impl Fn(&str) -> bool) -> bool {
    path.file_name().and_then(|name| name.to_str()).is_some_and(accept)
}

fn is_temporary(name: &str) -> bool {
    name.starts_with(TEMPORARY_PREFIX)
}

/// A folder is renamed first, so that a killed run leaves no half of a snapshot in view. That needs no free space.
fn remove(path: &Path) -> Result<(), Error> {
    if !path.is_dir() {
        return fs::remove_file(path).doing("remove", path);
    }
    let Some(snapshot) = StoredSnapshot::at(path.to_owned()) else {
        return fs::remove_dir_all(path).doing("remove", path);
    };
    let hidden = path.with_file_name(format!("{TEMPORARY_PREFIX}{}-{}", snapshot.id, std::process::id()));
    fs::rename(path, &hidden).and_then(|()| fs::remove_dir_all(&hidden)).doing("remove", path)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::{content, empty_store, install};

    const WEEK: Duration = Duration::from_secs(7 * 24 * 3600);
    const NOTHING_RECENT: Retention = Retention { earlier: 0, max_age: Duration::ZERO };

    fn collect(store: &Store, retention: Retention) -> Vec<(String, Reason)> {
        let garbage = store.collect(retention, || panic!("nothing is running")).unwrap();
        garbage.snapshots.into_iter().map(|discarded| (discarded.id, discarded.reason)).collect()
    }

    #[test]
    fn a_folder_keeps_its_current_and_recent_snapshots() {
        let (scratch, store) = empty_store();
        for id in ["aa", "bb", "cc"] {
            install(&store, scratch.path(), id, id);
            std::thread::sleep(Duration::from_millis(20));
        }
        assert_eq!(store.garbage(NOTHING_RECENT).unwrap().snapshots.len(), 2);
        assert_eq!(collect(&store, Retention { earlier: 1, max_age: WEEK }), [("aa".into(), Reason::Superseded)]);
        assert_eq!(collect(&store, Retention { earlier: 1, ..NOTHING_RECENT }), [("bb".into(), Reason::Old)]);
        assert_eq!(content(&store.current(scratch.path()).unwrap().unwrap().snapshot.path), "cc");
    }

    #[test]
    fn pinned_and_leased_snapshots_outlive_their_folder() {
        let (scratch, store) = empty_store();
        let folder = scratch.path().join("shop");
        fs::create_dir(&folder).unwrap();
        let [_, leased, _] = ["aa", "bb", "cc"].map(|id| install(&store, &folder, id, id));
        store.set_pinned("aa", true).unwrap();
        let lease = Lease::take(&leased.path);
        fs::remove_dir(&folder).unwrap();
        assert_eq!(collect(&store, Retention { earlier: 9, max_age: WEEK }), [("cc".into(), Reason::FolderGone)]);
        assert!(store.folders().unwrap().is_empty());
        assert_eq!(collect(&store, NOTHING_RECENT), []);
        drop(lease);
        store.set_pinned("aa", false).unwrap();
        assert_eq!(collect(&store, NOTHING_RECENT).len(), 2);
    }

    #[cfg(unix)]
    #[test]
    fn a_shared_file_stays_and_is_not_counted_as_freed() {
        let (scratch, store) = empty_store();
        let [old, new] = ["aa", "bb"].map(|id| install(&store, scratch.path(), id, id));
        let own_bytes = crate::disk_usage(&old.path).unwrap();
        fs::write(old.path.join("shared"), "layer").unwrap();
        fs::hard_link(old.path.join("shared"), new.path.join("shared")).unwrap();
        assert_eq!(store.collect(NOTHING_RECENT, || {}).unwrap().bytes, own_bytes);
        assert_eq!(fs::read_to_string(new.path.join("shared")).unwrap(), "layer");
    }

    #[test]
    fn leftovers_go_but_running_work_stays() {
        let (_scratch, store) = empty_store();
        let running = store.stage().unwrap();
        let killed = [store.temporary_dir().join("staging-1/new"), store.snapshots_dir().join(".tmp-aa-1/layers")];
        killed.iter().for_each(|folder| fs::create_dir_all(folder).unwrap());
        assert_eq!(store.collect(NOTHING_RECENT, || {}).unwrap().leftovers, 2);
        assert!(running.path().exists() && !killed.iter().any(|folder| folder.exists()));
    }

    #[test]
    fn collecting_waits_for_a_running_index() {
        let (scratch, store) = empty_store();
        let mut running = Some(store.lock(scratch.path(), || {}).unwrap());
        store.collect(NOTHING_RECENT, || running = None).unwrap();
        assert!(running.is_none());
    }
}
