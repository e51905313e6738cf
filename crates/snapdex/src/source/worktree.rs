//! Brings a worktree's edits, and the word on freshness, into a request's context.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use snapdex_git::Repository;
use snapdex_index::settings::Settings;
use snapdex_index::view_of;
use snapdex_live::{Drift, Overlay, Standing, Tracking};
use snapdex_query::{Context, Freshness};
use snapdex_snapshot::{Layer, RepositoryId, Snapshot, View};

use super::{stat_cache, store_folder};

pub(super) struct Worktree {
    root: PathBuf,
    /// Absent when none of the repositories is the worktree's.
    tracked: Option<Mutex<Tracked>>,
}

struct Tracked {
    repository: RepositoryId,
    overlay: Overlay,
    /// The last overlay and the view with it on top, which remembers the rows that it hides.
    stacked: Option<(Arc<Layer>, View)>,
}

impl Worktree {
    pub fn new(root: &Path, snapshots: &[Snapshot], view: &View, tracking: Tracking) -> Self {
        let track = |repository: RepositoryId| {
            let name = &view.repositories()[repository];
            let snapshot = snapshots.iter().find(|snapshot| snapshot.view().repository_named(name).is_some())?;
            let layers = view_of(&view.stacks()[repository].1);
            let drift = Drift::new(root, Vec::from_iter(store_folder()), layers, stat_cache(root), tracking);
            let overlay = Overlay::new(drift, snapshot.manifest().extractor_version);
            Some(Mutex::new(Tracked { repository, overlay, stacked: None }))
        };
        Self { root: root.to_owned(), tracked: repository_at(root, view).and_then(track) }
    }

    pub fn lay_over(&self, context: &mut Context) {
        let (evidence, root) = (&mut context.evidence, self.root.display());
        evidence.freshness = Freshness::Unknown;
        let Some(tracked) = &self.tracked else {
            evidence.notes.push(format!("No indexed repository has the name of the worktree {root}."));
            return;
        };
        let mut tracked = tracked.lock().unwrap_or_else(PoisonError::into_inner);
        match tracked.overlay.current() {
            Ok(Standing::Fresh) => evidence.freshness = Freshness::Fresh,
            Ok(Standing::Overlaid { layer, digest }) => {
                (evidence.freshness, evidence.edits_digest) = (Freshness::Overlay, digest);
                context.view = tracked.stack(&context.view, layer);
            }
            Ok(Standing::Stale { paths, reason }) => {
                let count = paths.len();
                evidence.notes.push(format!(
                    "The snapshot lacks changes to {count} of the files: {reason}. Run `snapdex index` in {root}."
                ));
                (evidence.freshness, evidence.stale_paths) = (Freshness::Stale, paths);
            }
            Err(error) => evidence.notes.push(format!("The worktree could not be compared with the snapshot: {error}")),
        }
    }
}

impl Tracked {
    fn stack(&mut self, below: &View, layer: Arc<Layer>) -> View {
        self.stacked.take_if(|(top, _)| !Arc::ptr_eq(top, &layer));
        let stack = || {
            let mut stacks = below.stacks();
            stacks[self.repository].1.push(layer.clone());
            (layer, View::new(stacks))
        };
        self.stacked.get_or_insert_with(stack).1.clone()
    }
}

/// The repository that `root` is a checkout of: the only one, or else the one with its name.
fn repository_at(root: &Path, view: &View) -> Option<RepositoryId> {
    if view.repositories().len() == 1 {
        return Some(0);
    }
    view.repository_named(&Settings::load(root).ok()?.repository_name(None, root, Repository::discover(root).as_ref()))
}
