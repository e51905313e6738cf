//! The one place that decides which snapshot, and which worktree, a request is about.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use snapdex_snapshot::Manifest;
use snapdex_transfer::{Lease, Signers};

use crate::drift::Tracking;
use crate::error::Result;
use crate::locate::{self, named};
use crate::opened::{Location, Opened};

/// Opens snapshots when a request first needs them, and follows the store to a newer one between requests.
pub struct Follower {
    snapshots: Vec<PathBuf>,
    worktree: Option<PathBuf>,
    signers: Option<Signers>,
    tracking: Tracking,
    opened: Mutex<Option<Arc<Opened>>>,
    /// Keeps the named snapshots from `gc` before the first request.
    _leases: Vec<Lease>,
}

impl Follower {
    /// Follows the named `snapshots`. With none, it follows the store's one for `worktree` or the current folder.
    pub fn new(
        snapshots: Vec<PathBuf>,
        worktree: Option<PathBuf>,
        signers: Option<Signers>,
        tracking: Tracking,
    ) -> Self {
        let _leases = snapshots.iter().filter_map(|name| Lease::take(&named(name).ok()?)).collect();
        Self { snapshots, worktree, signers, tracking, opened: Mutex::default(), _leases }
    }

    /// Fails if the signers refuse a snapshot that is there now. One that comes later is checked as it is opened.
    pub fn check_origin(&self) -> Result<()> {
        let Some(signers) = &self.signers else { return Ok(()) };
        for folder in self.locate().map(|location| location.folders).unwrap_or_default() {
            signers.check_folder(&folder, &Manifest::read_with_bytes(&folder)?.1)?;
        }
        Ok(())
    }

    /// The snapshots for a request that starts now.
    pub fn current(&self) -> Result<Arc<Opened>> {
        let location = self.locate()?;
        let mut slot = self.opened.lock().unwrap_or_else(PoisonError::into_inner);
        match slot.as_ref().filter(|opened| opened.location == location) {
            Some(opened) => Ok(Arc::clone(opened)),
            None => Ok(Arc::clone(slot.insert(Arc::new(Opened::new(location, self.tracking, self.signers.as_ref())?)))),
        }
    }

    /// Another snapshot alone, under the same signers.
    pub fn other(&self, name: &Path) -> Result<Opened> {
        Opened::new(Location::new(vec![named(name)?], None), Tracking::Scan, self.signers.as_ref())
    }

    fn locate(&self) -> Result<Location> {
        if self.snapshots.is_empty() {
            let current = locate::current(self.worktree.as_deref().unwrap_or(Path::new(".")))?;
            return Ok(Location::new(vec![current.snapshot.path], Some(current.folder)));
        }
        Ok(Location::new(self.snapshots.iter().map(|name| named(name)).collect::<Result<_>>()?, self.worktree.clone()))
    }
}
