//! How a worktree stood to a snapshot when that was made or fetched. A query then looks only at what changed since.

use std::path::Path;

use serde::{Deserialize, Serialize};
use snapdex_snapshot::View;

use crate::walk::{Census, SkipReason, Walker};
use crate::{Result, private_file};

/// The census of a walk, and where that walk differed from a repository's layers. Losing it costs only time.
#[derive(Debug, Serialize, Deserialize)]
pub struct Baseline {
    /// The release, the repository's id in its snapshot, and the walk's root and options.
    holds_for: String,
    /// The paths to look at whether or not they have changed.
    pub doubts: Vec<String>,
    /// What the walk saw.
    pub census: Census,
}

impl Baseline {
    /// For a walk that differed from `view` at these paths. The view is of the repository with this `id`.
    pub fn new(walker: &Walker, census: Census, id: &str, view: &View, mut doubts: Vec<String>) -> Result<Self> {
        // What kept those from being read may pass without a trace.
        let unreadable = view.skipped(0)?.into_iter().filter(|(_, reason)| *reason == SkipReason::Unreadable.as_str());
        doubts.extend(unreadable.map(|(path, _)| path.to_owned()));
        Ok(Self { holds_for: subject(walker, id), doubts, census })
    }

    /// The one in the file at `path`, if it is about this walk and this repository.
    pub fn load(path: &Path, walker: &Walker, id: &str) -> Option<Self> {
        let baseline: Self = private_file::load(path)?;
        (baseline.holds_for == subject(walker, id) && baseline.census.has_same_rules(walker.root())).then_some(baseline)
    }

    /// What [`load`](Self::load) reads.
    pub fn to_bytes(&self) -> Vec<u8> {
        private_file::to_bytes(self)
    }
}

fn subject(walker: &Walker, id: &str) -> String {
    format!("{} {id} {walker:?}", env!("CARGO_PKG_VERSION"))
}
