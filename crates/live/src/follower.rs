//! The one place that decides which snapshot, and which worktree, a request is about.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use snapdex_snapshot::Manifest;
use snapdex_transfer::{Lease, Signers};

use crate::drift::Tracking;
use crate::error::{Error, Result};
use crate::locate::{self, named};
use crate::opened::{Location, Opened, check_origin};
use crate::project;

/// How often a request is begun, if its snapshot is overwritten each time.
const ATTEMPTS: usize = 3;

/// Opens snapshots when a request first needs them, and follows the store to a newer one between requests.
pub struct Follower {
    snapshots: Vec<PathBuf>,
    worktree: Option<PathBuf>,
    signers: Option<Signers>,
    tracking: Tracking,
    needs_snapshot: bool,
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
        Self { snapshots, worktree, signers, tracking, needs_snapshot: false, opened: Mutex::default(), _leases }
    }

    /// The same, but a folder with no snapshot is an error, and is not indexed in memory.
    pub fn needing_a_snapshot(self) -> Self {
        Self { needs_snapshot: true, ..self }
    }

    /// Fails if the signers refuse a snapshot that is there now. One that comes later is checked as it is opened.
    pub fn check_origin(&self) -> Result<()> {
        let Some(signers) = &self.signers else { return Ok(()) };
        for folder in self.locate().map(|location| location.folders).unwrap_or_default() {
            check_origin(&folder, &Manifest::read_with_bytes(&folder)?.1, signers)
                .map_err(|error| self.advise(error))?;
        }
        Ok(())
    }

    /// The snapshots for a request that starts now.
    pub fn current(&self) -> Result<Arc<Opened>> {
        let may_build = self.snapshots.is_empty() && self.signers.is_none() && !self.needs_snapshot;
        let location = match self.locate() {
            Err(Error::NoSnapshot(_) | Error::Transfer(snapdex_transfer::Error::NoHome)) if may_build => {
                return self.in_memory();
            }
            location => location.map_err(|error| self.advise(error))?,
        };
        let mut slot = self.opened.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(opened) = slot.as_ref().filter(|opened| opened.location == location && opened.is_intact()) {
            return Ok(Arc::clone(opened));
        }
        let opened = Opened::new(location, self.tracking, self.signers.as_ref()).map_err(|error| self.advise(error))?;
        Ok(Arc::clone(slot.insert(Arc::new(opened))))
    }

    /// What `read` makes of the current snapshots. If they are overwritten meanwhile, it starts over on the new ones.
    pub fn read<T>(&self, read: impl Fn(&Arc<Opened>) -> T) -> Result<T> {
        for _ in 0..ATTEMPTS {
            let opened = self.current()?;
            // Bytes that change after they were verified can break any assumption.
            let outcome = catch_unwind(AssertUnwindSafe(|| read(&opened)));
            if opened.is_intact() {
                return Ok(outcome.unwrap_or_else(|panic| resume_unwind(panic)));
            }
        }
        Err(Error::Unsettled)
    }

    /// Another snapshot alone, under the same signers.
    pub fn other(&self, name: &Path) -> Result<Opened> {
        Opened::new(Location::new(vec![named(name)?], None), Tracking::Once, self.signers.as_ref())
    }

    /// Requests that come during a build wait for it.
    fn in_memory(&self) -> Result<Arc<Opened>> {
        let root = project::root_of(&locate::absolute(self.folder())?)?;
        let mut slot = self.opened.lock().unwrap_or_else(PoisonError::into_inner);
        let last = slot.clone().filter(|last| last.is_built_for(&root));
        if let Some(last) = last.as_ref().filter(|last| !last.is_outgrown()) {
            return Ok(Arc::clone(last));
        }
        Ok(Arc::clone(slot.insert(Arc::new(Opened::build(&root, self.tracking, last.as_deref())?))))
    }

    fn folder(&self) -> &Path {
        self.worktree.as_deref().unwrap_or(Path::new("."))
    }

    /// With signers set, `index` gives a folder a snapshot that they accept only if it knows of them.
    fn advise(&self, error: Error) -> Error {
        match error {
            Error::NoSnapshot(folder) if self.signers.is_some() => Error::NoTrustedSnapshot(folder),
            Error::Transfer(cause @ snapdex_transfer::Error::Untrusted { .. }) if self.snapshots.is_empty() => {
                Error::Untrusted(Box::new(cause))
            }
            error => error,
        }
    }

    fn locate(&self) -> Result<Location> {
        if self.snapshots.is_empty() {
            let current = locate::current(self.folder())?;
            return Ok(Location::new(vec![current.snapshot.path], Some(current.folder)));
        }
        Ok(Location::new(self.snapshots.iter().map(|name| named(name)).collect::<Result<_>>()?, self.worktree.clone()))
    }
}
