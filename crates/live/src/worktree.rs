//! Compares a worktree with the snapshots of its repositories, and lays its edits over them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use snapdex_snapshot::{Layer, RepositoryId, Snapshot, View};

use crate::drift::{Drift, Tracking};
use crate::error::{Error, Result};
use crate::locate::{stat_cache, store_folder};
use crate::overlay::{Overlay, Standing};
use crate::workspace::Workspace;

/// A checkout, or a workspace of several, that is compared with open snapshots.
pub struct Worktree {
    root: PathBuf,
    /// Or why the worktree's repositories are not known.
    tracked: Result<Mutex<Tracked>, Arc<Error>>,
}

/// How a worktree stands to its snapshots.
pub struct Comparison {
    /// The snapshots, with the edits that could be laid over them.
    pub view: View,
    /// The same edits have the same digest in any process. It is absent if `view` holds none.
    pub edits_digest: Option<u64>,
    /// The repositories with changes that `view` lacks.
    pub lags: Vec<Lag>,
}

/// Changes to a repository that could not be laid over its snapshot.
pub struct Lag {
    /// Which repository.
    pub repository: RepositoryId,
    /// The paths that differ.
    pub paths: Arc<BTreeSet<String>>,
    /// Why they could not.
    pub reason: String,
}

struct Tracked {
    below: View,
    overlays: Vec<(RepositoryId, Overlay)>,
    folders: Arc<BTreeMap<RepositoryId, PathBuf>>,
    /// The last overlays and the view with them on top, which remembers the rows that they hide.
    stacked: (Vec<(RepositoryId, Arc<Layer>)>, View),
}

impl Worktree {
    pub(crate) fn new(root: &Path, snapshots: &[Snapshot], view: &View, tracking: Tracking) -> Self {
        let tracked = Tracked::new(root, snapshots, view, tracking).map(Mutex::new);
        Self { root: root.to_owned(), tracked: tracked.map_err(Arc::new) }
    }

    /// Its folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The folder of each repository that it has.
    pub fn folders(&self) -> Arc<BTreeMap<RepositoryId, PathBuf>> {
        let folders = |tracked: &Mutex<Tracked>| tracked.lock().unwrap_or_else(PoisonError::into_inner).folders.clone();
        self.tracked.as_ref().map(folders).unwrap_or_default()
    }

    /// The comparison now, with every edit that was saved before the call.
    pub fn compare(&self) -> Result<Comparison, Arc<Error>> {
        let tracked = self.tracked.as_ref().map_err(Arc::clone)?;
        Ok(tracked.lock().unwrap_or_else(PoisonError::into_inner).compare()?)
    }
}

impl Tracked {
    fn new(root: &Path, snapshots: &[Snapshot], view: &View, tracking: Tracking) -> Result<Self> {
        let workspace = match (Workspace::around(root)?, view.repositories()) {
            (Some(workspace), _) => workspace,
            (None, [only]) => Workspace::of_one(root, Some(only))?,
            (None, _) => Workspace::of_one(root, None)?,
        };
        let track = |(name, root): &(String, PathBuf)| {
            let repository = view.repository_named(name)?;
            let snapshot = snapshots.iter().find(|snapshot| snapshot.view().repository_named(name).is_some())?;
            let drift =
                Drift::new(root, Vec::from_iter(store_folder()), view.only(repository), stat_cache(root), tracking);
            Some((
                repository,
                Overlay::new(drift.inheriting(&workspace.settings), snapshot.manifest().extractor_version),
            ))
        };
        let overlays: Vec<_> = workspace.members.iter().filter_map(track).collect();
        if overlays.is_empty() {
            return Err(Error::ForeignWorktree);
        }
        let folder = |(name, root): &(String, PathBuf)| Some((view.repository_named(name)?, root.clone()));
        let folders = Arc::new(workspace.members.iter().filter_map(folder).collect());
        Ok(Self { below: view.clone(), overlays, folders, stacked: (Vec::new(), view.clone()) })
    }

    fn compare(&mut self) -> Result<Comparison> {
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
        Ok(Comparison { view: self.stack(layers), edits_digest, lags })
    }

    fn stack(&mut self, layers: Vec<(RepositoryId, Arc<Layer>)>) -> View {
        let address = |(_, layer): &(RepositoryId, Arc<Layer>)| Arc::as_ptr(layer);
        if !layers.iter().map(address).eq(self.stacked.0.iter().map(address)) {
            let mut stacks = self.below.stacks();
            layers.iter().for_each(|(repository, layer)| stacks[*repository].1.push(layer.clone()));
            self.stacked = (layers, View::new(stacks));
        }
        self.stacked.1.clone()
    }
}
