//! Compares a worktree with the snapshots of its repositories, and lays its edits over them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use snapdex_git::Screen;
use snapdex_index::walk::Stamp;
use snapdex_snapshot::{Layer, Repository, RepositoryId, Snapshot, View};

use crate::drift::{Drift, Tracking};
use crate::error::{Error, Result};
use crate::locate::store_folder;
use crate::overlay::{Overlay, Standing};
use crate::workspace::Workspace;

/// A checkout, or a workspace of several, that is compared with open snapshots.
pub struct Worktree {
    root: PathBuf,
    view: View,
    /// What its snapshot's manifest says of each repository, and the extractor's version there, by name.
    entries: BTreeMap<String, (Repository, u32)>,
    tracking: Tracking,
    /// Absent until the worktree's repositories have been found. They may be missing for a while, as during a clone.
    tracked: Mutex<Option<Tracked>>,
}

/// How a worktree stands to its snapshots.
#[derive(Clone)]
pub struct Comparison {
    /// The snapshots, with the edits that could be laid over them.
    pub view: View,
    /// The same edits have the same digest in any process. It is absent if `view` holds none.
    pub edits_digest: Option<u64>,
    /// The repositories with changes that `view` lacks.
    pub lags: Vec<Lag>,
}

/// Changes to a repository that could not be laid over its snapshot.
#[derive(Clone)]
pub struct Lag {
    /// Which repository.
    pub repository: RepositoryId,
    /// The paths that differ.
    pub paths: Arc<BTreeSet<String>>,
    /// Why they could not.
    pub reason: String,
}

struct Tracked {
    /// The workspace file, which says what the members are and what to leave out of them, as it was read.
    listing: Option<(PathBuf, Option<Stamp>)>,
    overlays: Vec<(RepositoryId, Overlay)>,
    folders: Arc<BTreeMap<RepositoryId, PathBuf>>,
    /// The last overlays and the view with them on top, which remembers the rows that they hide.
    stacked: (Vec<(RepositoryId, Arc<Layer>)>, View),
    /// The last comparison, and when it began.
    last: Option<(Instant, Comparison)>,
}

impl Worktree {
    pub(crate) fn new(root: &Path, snapshots: &[Snapshot], view: &View, tracking: Tracking) -> Self {
        let mut entries = BTreeMap::new();
        for manifest in snapshots.iter().map(Snapshot::manifest) {
            let named = |entry: &Repository| (entry.name.clone(), (entry.clone(), manifest.extractor_version));
            entries.extend(manifest.repositories.iter().map(named));
        }
        Self { root: root.to_owned(), view: view.clone(), entries, tracking, tracked: Mutex::default() }
    }

    /// Its folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The folder of each repository that the last comparison found in it.
    pub fn folders(&self) -> Arc<BTreeMap<RepositoryId, PathBuf>> {
        let tracked = self.tracked.lock().unwrap_or_else(PoisonError::into_inner);
        tracked.as_ref().map(|tracked| Arc::clone(&tracked.folders)).unwrap_or_default()
    }

    /// The rules on what stays out of each of those.
    pub fn screens(&self) -> Vec<(RepositoryId, Arc<dyn Screen>)> {
        let tracked = self.tracked.lock().unwrap_or_else(PoisonError::into_inner);
        let overlays = tracked.iter().flat_map(|tracked| &tracked.overlays);
        overlays.map(|(repository, overlay)| (*repository, overlay.screen())).collect()
    }

    /// The comparison now, with every edit that was saved before the call.
    pub fn compare(&self) -> Result<Comparison> {
        let called = Instant::now();
        let mut slot = self.tracked.lock().unwrap_or_else(PoisonError::into_inner);
        // One that began while this call waited has seen those edits, so a crowd of requests shares it.
        if let Some((began, comparison)) = slot.as_ref().and_then(|tracked| tracked.last.as_ref())
            && *began > called
        {
            return Ok(comparison.clone());
        }
        let began = Instant::now();
        let tracked = slot.take().filter(Tracked::is_current).map_or_else(|| Tracked::new(self), Ok)?;
        let tracked = slot.insert(tracked);
        let comparison = tracked.compare(&self.view)?;
        tracked.last = Some((began, comparison.clone()));
        Ok(comparison)
    }
}

impl Tracked {
    fn new(Worktree { root, view, entries, tracking, .. }: &Worktree) -> Result<Self> {
        let workspace = match (Workspace::around(root)?, view.repositories()) {
            (Some(workspace), _) => workspace,
            (None, [only]) => Workspace::of_one(root, Some(only))?,
            (None, _) => Workspace::of_one(root, None)?,
        };
        let track = |(name, root): &(String, PathBuf)| {
            let repository = view.repository_named(name)?;
            let drift = Drift::new(root, Vec::from_iter(store_folder()), view.only(repository), *tracking);
            let (entry, extractor_version) = entries.get(name)?;
            Some((
                repository,
                Overlay::new(drift.described_by(entry).inheriting(&workspace.settings), *extractor_version),
            ))
        };
        let overlays: Vec<_> = workspace.members.iter().filter_map(track).collect();
        if overlays.is_empty() {
            return Err(Error::ForeignWorktree);
        }
        let folder = |(name, root): &(String, PathBuf)| Some((view.repository_named(name)?, root.clone()));
        let folders = Arc::new(workspace.members.iter().filter_map(folder).collect());
        let listing = workspace.file.map(|file| (file.clone(), Stamp::at(&file)));
        Ok(Self { listing, overlays, folders, stacked: (Vec::new(), view.clone()), last: None })
    }

    fn is_current(&self) -> bool {
        self.listing.as_ref().is_none_or(|(file, stamp)| Stamp::at(file) == *stamp)
    }

    fn compare(&mut self, below: &View) -> Result<Comparison> {
        let (mut layers, mut lags, mut edits_digest) = (Vec::new(), Vec::new(), None::<u64>);
        for (repository, overlay) in &mut self.overlays {
            match overlay.current()? {
                Standing::Fresh => {}
                Standing::Overlaid { layer, digest } => {
                    edits_digest = Some(edits_digest.unwrap_or(0).rotate_left(1) ^ digest);
                    layers.push((*repository, layer));
                }
                Standing::Stale { paths, reason } => lags.push(Lag { repository: *repository, paths, reason }),
            }
        }
        Ok(Comparison { view: self.stack(below, layers), edits_digest, lags })
    }

    fn stack(&mut self, below: &View, layers: Vec<(RepositoryId, Arc<Layer>)>) -> View {
        let address = |(_, layer): &(RepositoryId, Arc<Layer>)| Arc::as_ptr(layer);
        if !layers.iter().map(address).eq(self.stacked.0.iter().map(address)) {
            let mut stacks = below.stacks();
            layers.iter().for_each(|(repository, layer)| stacks[*repository].1.push(layer.clone()));
            self.stacked = (layers, View::new(stacks));
        }
        self.stacked.1.clone()
    }
}
