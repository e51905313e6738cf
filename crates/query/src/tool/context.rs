//! What a request runs against.

use std::collections::BTreeSet;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;
use snapdex_analysis::Codebase;
use snapdex_snapshot::View;

use crate::{Models, Services};

/// The code that one request is about, and how far to trust it. It is cheap to make one for each request.
#[derive(Clone)]
pub struct Context {
    /// The code, whose fields can be read as the context's own.
    pub codebase: Codebase,
    /// The models that made the snapshot's vectors.
    pub models: Models,
    /// The vector store, and the endpoints that the user named.
    pub services: Services,
    /// Which code the view holds, and how it stands to the worktree.
    pub evidence: Evidence,
    /// The coverage report and the earlier snapshot that the command line named.
    pub attachments: Arc<Attachments>,
}

/// What only the command line can give `health`, since a remote caller must never name a file to read.
#[derive(Default)]
pub struct Attachments {
    /// Whether the coverage is that of a report, and not the snapshot's own.
    pub has_report: bool,
    /// An earlier snapshot to compare with.
    pub baseline: Option<Context>,
}

impl Context {
    /// A context with no worktree and no model, which nothing stops.
    pub fn new(view: View, evidence: Evidence) -> Self {
        let (models, services, attachments) = Default::default();
        Self { codebase: Codebase::new(view), models, services, evidence, attachments }
    }
}

impl Deref for Context {
    type Target = Codebase;

    fn deref(&self) -> &Codebase {
        &self.codebase
    }
}

impl DerefMut for Context {
    fn deref_mut(&mut self) -> &mut Codebase {
        &mut self.codebase
    }
}

/// What every answer says about its source.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Evidence {
    /// The snapshot's id.
    pub snapshot: String,
    /// Changes whenever the edits laid over the snapshot do, so that a cursor does not outlive them.
    pub edits_digest: u64,
    /// How the view stands to the worktree.
    pub freshness: Freshness,
    /// The files whose text in the worktree is not that in the view. Results from them are marked.
    pub stale_paths: Arc<BTreeSet<String>>,
    /// Added to each answer, such as the command that makes a stale snapshot fresh.
    pub notes: Vec<String>,
}

/// How an answer's evidence stands to the worktree.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Freshness {
    /// The snapshot matches the worktree.
    Fresh,
    /// The answer includes uncommitted edits.
    Overlay,
    /// The worktree has changes that the answer does not include.
    Stale,
    /// No worktree was given: the snapshot alone answers.
    Snapshot,
    /// The worktree could not be compared with the snapshot.
    #[default]
    Unknown,
}

impl Freshness {
    /// The name that answers use.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Fresh => "fresh",
            Self::Overlay => "overlay",
            Self::Stale => "stale",
            Self::Snapshot => "snapshot",
            Self::Unknown => "unknown",
        }
    }

    /// Whether the view is known to hold all the code that the request is about.
    pub(crate) fn is_current(self) -> bool {
        !matches!(self, Self::Stale | Self::Unknown)
    }
}
