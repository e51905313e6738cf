//! Snapshots read as one.

use std::path::PathBuf;

use anyhow::{Result, bail};
use snapdex_analysis::history::Histories;
use snapdex_index::walk::Stamp;
use snapdex_live::Tracking;
use snapdex_query::{Context, Evidence, Freshness, Models};
use snapdex_snapshot::{Digest, MANIFEST, Snapshot, View};
use snapdex_transfer::{Lease, Signers};

use super::worktree::Worktree;

/// Where a request's snapshots and worktree are.
#[derive(PartialEq, Eq)]
pub(super) struct Location {
    pub folders: Vec<PathBuf>,
    worktree: Option<PathBuf>,
    /// Of the manifests, so that a folder whose snapshot was replaced is opened again.
    stamps: Vec<Option<Stamp>>,
}

impl Location {
    pub fn new(folders: Vec<PathBuf>, worktree: Option<PathBuf>) -> Self {
        let stamp = |folder: &PathBuf| folder.join(MANIFEST).metadata().ok().map(|metadata| Stamp::of(&metadata));
        Self { stamps: folders.iter().map(stamp).collect(), folders, worktree }
    }
}

pub(super) struct Opened {
    pub location: Location,
    pub manifests: Vec<String>,
    /// What the snapshots say without the worktree.
    context: Context,
    worktree: Option<Worktree>,
    _leases: Vec<Lease>,
}

impl Opened {
    pub fn new(location: Location, tracking: Tracking, signers: Option<&Signers>) -> Result<Self> {
        let folders = &location.folders;
        let _leases = folders.iter().filter_map(|folder| Lease::take(folder)).collect();
        let snapshots: Vec<Snapshot> = folders.iter().map(|folder| Snapshot::open(folder)).collect::<Result<_, _>>()?;
        if let Some(signers) = signers {
            for snapshot in &snapshots {
                signers.check_folder(snapshot.folder(), snapshot.manifest_bytes())?;
            }
        }
        let (id, view) = join(&snapshots)?;
        let worktree = location.worktree.as_deref().map(|root| Worktree::new(root, &snapshots, &view, tracking));
        let evidence = Evidence { snapshot: id, freshness: Freshness::Snapshot, ..Evidence::default() };
        let (models, histories) = (Models::of(&snapshots)?, Histories::of(&snapshots));
        let mut context = Context { models, ..Context::new(view, evidence) };
        (context.histories, context.worktree) = (histories, location.worktree.clone());
        let manifests = snapshots.iter().map(|snapshot| String::from_utf8_lossy(snapshot.manifest_bytes()).into());
        Ok(Self { manifests: manifests.collect(), location, context, worktree, _leases })
    }

    /// The context with the worktree's edits as they are now.
    pub fn context(&self) -> Context {
        let mut context = self.context.clone();
        if let Some(worktree) = &self.worktree {
            worktree.lay_over(&mut context);
        }
        context
    }
}

fn join(snapshots: &[Snapshot]) -> Result<(String, View)> {
    if let [only] = snapshots {
        return Ok((only.manifest().id.clone(), only.view().clone()));
    }
    let mut stacks: Vec<_> = snapshots.iter().flat_map(|snapshot| snapshot.view().stacks()).collect();
    stacks.sort_by(|left, right| left.0.cmp(&right.0));
    if let Some([(name, _), _]) = stacks.array_windows().find(|[left, right]| left.0 == right.0) {
        bail!("two snapshots hold a repository named `{name}`. Leave one out, or index it with another --name.");
    }
    let mut ids: Vec<&str> = snapshots.iter().map(|snapshot| snapshot.manifest().id.as_str()).collect();
    ids.sort_unstable();
    Ok((Digest::of(ids.join(" ").as_bytes()).to_string(), View::new(stacks)))
}
