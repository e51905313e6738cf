//! Brings a worktree's edits, and the word on freshness, into a request's context.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;
use snapdex_live::{Drift, Overlay, Standing, Tracking};
use snapdex_query::{Context, Freshness};
use snapdex_snapshot::{Layer, RepositoryId, Snapshot, View};

use super::{stat_cache, store_folder};
use crate::workspace::Workspace;

pub(super) struct Worktree {
    root: PathBuf,
    /// Or why the worktree's repositories are not known.
    tracked: Result<Mutex<Tracked>, String>,
}

struct Tracked {
    overlays: Vec<(RepositoryId, Overlay)>,
    folders: Arc<BTreeMap<RepositoryId, PathBuf>>,
    /// The last overlays and the view with them on top, which remembers the rows that they hide.
    stacked: (Vec<(RepositoryId, Arc<Layer>)>, View),
}

impl Worktree {
    pub fn new(root: &Path, snapshots: &[Snapshot], view: &View, tracking: Tracking) -> Self {
        let tracked = Tracked::new(root, snapshots, view, tracking).map(Mutex::new);
        Self { root: root.to_owned(), tracked: tracked.map_err(|error| format!("{error:#}")) }
    }

    pub fn lay_over(&self, context: &mut Context) {
        let laid = self.tracked.as_ref().map_err(Clone::clone).and_then(|tracked| {
            let mut tracked = tracked.lock().unwrap_or_else(PoisonError::into_inner);
            tracked.lay_over(context, &self.root).map_err(|error| error.to_string())
        });
        if let Err(problem) = laid {
            context.evidence.freshness = Freshness::Unknown;
            context.evidence.notes.push(format!("The worktree could not be compared with the snapshot: {problem}"));
        }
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
        anyhow::ensure!(!overlays.is_empty(), "no indexed repository has its name");
        let folder = |(name, root): &(String, PathBuf)| Some((view.repository_named(name)?, root.clone()));
        let folders = Arc::new(workspace.members.iter().filter_map(folder).collect());
        Ok(Self { overlays, folders, stacked: (Vec::new(), view.clone()) })
    }

    fn lay_over(&mut self, context: &mut Context, root: &Path) -> snapdex_index::Result<()> {
        context.folders = self.folders.clone();
        let (evidence, names) = (&mut context.evidence, context.codebase.view.repositories());
        let (mut layers, mut stale) = (Vec::new(), Vec::new());
        for (repository, overlay) in &mut self.overlays {
            match overlay.current()? {
                Standing::Fresh => {}
                Standing::Overlaid { layer, digest } => {
                    evidence.edits_digest = evidence.edits_digest.rotate_left(1) ^ digest;
                    layers.push((*repository, layer));
                }
                Standing::Stale { paths, reason } => {
                    let (count, name, root) = (paths.len(), &names[*repository], root.display());
                    let flag = if names.len() > 1 { " --workspace FILE" } else { "" };
                    evidence.notes.push(format!(
                        "The snapshot lacks changes to {count} of the files of {name}: {reason}. \
                         Run `snapdex index{flag}` in {root}."
                    ));
                    stale.push(paths);
                }
            }
        }
        if names.len() > 1 && !layers.is_empty() {
            evidence
                .notes
                .push("Uses of other repositories that the edits add show after the next `index`.".to_owned());
        }
        evidence.freshness = match (stale.is_empty(), layers.is_empty()) {
            (false, _) => Freshness::Stale,
            (true, false) => Freshness::Overlay,
            (true, true) => Freshness::Fresh,
        };
        let unite = |all: Arc<BTreeSet<_>>, more: Arc<BTreeSet<_>>| Arc::new(&*all | &*more);
        evidence.stale_paths = stale.into_iter().reduce(unite).unwrap_or_default();
        context.view = self.stack(&context.view, layers);
        Ok(())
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
