//! Snapshots read as one.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use snapdex_git::Screen;
use snapdex_index::walk::{Stamp, StoredRules};
use snapdex_snapshot::{Digest, MANIFEST, Repository, RepositoryId, Snapshot, View};
use snapdex_transfer::{Lease, Signers, Store};

use crate::drift::Tracking;
use crate::error::{Error, Result};
use crate::memory::InMemory;
use crate::tripwire::Tripwire;
use crate::worktree::Worktree;

/// Where a request's snapshots and worktree are.
#[derive(PartialEq, Eq)]
pub(crate) struct Location {
    pub folders: Vec<PathBuf>,
    worktree: Option<PathBuf>,
    /// Of the manifests, so that a folder whose snapshot was replaced is opened again.
    stamps: Vec<Option<Stamp>>,
}

impl Location {
    pub fn new(folders: Vec<PathBuf>, worktree: Option<PathBuf>) -> Self {
        let stamp = |folder: &PathBuf| Stamp::at(&folder.join(MANIFEST));
        Self { stamps: folders.iter().map(stamp).collect(), folders, worktree }
    }
}

/// Snapshots that are open, trusted and read as one.
pub struct Opened {
    pub(crate) location: Location,
    /// In the order in which they were named.
    pub snapshots: Vec<Snapshot>,
    /// The snapshot's id, or for several a digest of their ids.
    pub id: String,
    /// What the snapshots say without the worktree.
    pub view: View,
    /// The checkout that they are compared with, if there is one.
    pub worktree: Option<Worktree>,
    /// Present if the worktree has no snapshot, and the only one here was built for it in memory.
    pub in_memory: Option<InMemory>,
    /// Empty for a process that asks once.
    tripwires: Mutex<Vec<Tripwire>>,
    _leases: Vec<Lease>,
}

impl Opened {
    pub(crate) fn new(location: Location, tracking: Tracking, signers: Option<&Signers>) -> Result<Self> {
        let folders = &location.folders;
        let _leases = folders.iter().filter_map(|folder| Lease::take(folder)).collect();
        let watched = folders.iter().filter(|_| tracking != Tracking::Once);
        let tripwires = Mutex::new(watched.map(|folder| Tripwire::set(folder, tracking)).collect::<Result<_>>()?);
        let snapshots: Vec<Snapshot> = folders.iter().map(|folder| Snapshot::open(folder)).collect::<Result<_, _>>()?;
        if let Some(signers) = signers {
            for snapshot in &snapshots {
                check_origin(snapshot.folder(), snapshot.manifest_bytes(), signers)?;
            }
        }
        let (id, view) = join(&snapshots)?;
        let worktree = location.worktree.as_deref().map(|root| Worktree::new(root, &snapshots, &view, tracking));
        Ok(Self { location, snapshots, id, view, worktree, in_memory: None, tripwires, _leases })
    }

    /// Indexes the project at `root` in memory, taking what it can from the `last` such index of it.
    pub(crate) fn build(root: &Path, tracking: Tracking, last: Option<&Self>) -> Result<Self> {
        let (in_memory, snapshot) = InMemory::build(root, last.and_then(|last| last.snapshots.first()))?;
        let (location, snapshots) = (Location::new(Vec::new(), Some(root.to_owned())), vec![snapshot]);
        let ((id, view), (tripwires, _leases)) = (join(&snapshots)?, Default::default());
        let worktree = Some(Worktree::new(root, &snapshots, &view, tracking));
        Ok(Self { location, snapshots, id, view, worktree, in_memory: Some(in_memory), tripwires, _leases })
    }

    /// Whether it was built in memory for the project at `root`.
    pub(crate) fn is_built_for(&self, root: &Path) -> bool {
        self.in_memory.is_some() && self.location.worktree.as_deref() == Some(root)
    }

    /// Whether it is in memory, and lacks commits or more edits than can be laid over it. Nobody else will renew it.
    pub(crate) fn is_outgrown(&self) -> bool {
        let lags = |worktree: &Worktree| worktree.compare().is_ok_and(|comparison| !comparison.lags.is_empty());
        self.in_memory.as_ref().is_some_and(|built| !built.is_at_head() || self.worktree.iter().any(lags))
    }

    /// Whether no file has been written in place since they were opened.
    pub(crate) fn is_intact(&self) -> bool {
        !self.tripwires.lock().unwrap_or_else(PoisonError::into_inner).iter_mut().any(Tripwire::is_tripped)
    }

    /// The subfolder of its checkout that each repository was indexed from, where it was one.
    pub fn prefixes(&self) -> BTreeMap<RepositoryId, String> {
        let prefix = |entry: &Repository| {
            let folder = &entry.provenance.as_ref().filter(|provenance| !provenance.folder.is_empty())?.folder;
            Some((self.view.repository_named(&entry.name)?, folder.clone()))
        };
        self.snapshots.iter().flat_map(|snapshot| &snapshot.manifest().repositories).filter_map(prefix).collect()
    }

    /// Each repository's rules on what stays out: those of the worktree as it was last compared, or else those that
    /// the snapshot holds.
    pub fn screens(&self) -> BTreeMap<RepositoryId, Arc<dyn Screen>> {
        let stored = |entry: &Repository| {
            let repository = self.view.repository_named(&entry.name)?;
            let patterns = entry.options["exclude"].as_array().into_iter().flatten();
            let exclude = patterns.filter_map(|pattern| Some(pattern.as_str()?.to_owned())).collect();
            Some((
                repository,
                Arc::new(StoredRules { view: self.view.clone(), repository, exclude }) as Arc<dyn Screen>,
            ))
        };
        let entries = self.snapshots.iter().flat_map(|snapshot| &snapshot.manifest().repositories);
        entries.filter_map(stored).chain(self.worktree.iter().flat_map(Worktree::screens)).collect()
    }
}

/// With no store, nothing was built here, and only a signature will do.
pub(crate) fn check_origin(folder: &Path, manifest: &[u8], signers: &Signers) -> Result<()> {
    let checked = match Store::locate() {
        Ok(store) => store.check_origin(folder, manifest, signers).map(drop),
        Err(_) => signers.check_folder(folder, manifest).map(drop),
    };
    Ok(checked?)
}

fn join(snapshots: &[Snapshot]) -> Result<(String, View)> {
    if let [only] = snapshots {
        return Ok((only.manifest().id.clone(), only.view().clone()));
    }
    let mut stacks: Vec<_> = snapshots.iter().flat_map(|snapshot| snapshot.view().stacks()).collect();
    stacks.sort_by(|left, right| left.0.cmp(&right.0));
    if let Some([(name, _), _]) = stacks.array_windows().find(|[left, right]| left.0 == right.0) {
        return Err(Error::SameRepository(name.clone()));
    }
    let mut ids: Vec<&str> = snapshots.iter().map(|snapshot| snapshot.manifest().id.as_str()).collect();
    ids.sort_unstable();
    Ok((Digest::of(ids.join(" ").as_bytes()).to_string(), View::new(stacks)))
}
