//! What a request runs against.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use schemars::JsonSchema;
use serde::Serialize;
use snapdex_git::Subtree;
use snapdex_snapshot::history::History;
use snapdex_snapshot::{RepositoryId, View};

use crate::history::Histories;
use crate::{Attachments, Error, Models, Result, Services};

/// The code that one request is about, and how far to trust it. It is cheap to make one for each request.
#[derive(Clone)]
pub struct Context {
    /// The snapshot, with any uncommitted edits laid over it.
    pub view: View,
    /// The repositories' recent commits.
    pub histories: Histories,
    /// The models that made the snapshot's vectors.
    pub models: Models,
    /// The vector store, and the endpoints that the user named.
    pub services: Services,
    /// Which code the view holds, and how it stands to the worktree.
    pub evidence: Evidence,
    /// The checkout that the snapshot is compared with, if there is one.
    pub worktree: Option<PathBuf>,
    /// The folder of each repository that the worktree has: the worktree itself, or a member of its workspace.
    pub folders: Arc<BTreeMap<RepositoryId, PathBuf>>,
    /// The coverage report and the earlier snapshot that the command line named.
    pub attachments: Arc<Attachments>,
    /// Long loops check this.
    pub stop: Stop,
}

impl Context {
    /// A context with no worktree and no model, which nothing stops.
    pub fn new(view: View, evidence: Evidence) -> Self {
        let (histories, models, services, folders, attachments, stop) = Default::default();
        Self { view, histories, models, services, evidence, worktree: None, folders, attachments, stop }
    }

    /// A repository's recent commits, if the snapshot has them.
    pub fn history(&self, repository: RepositoryId) -> Option<&History> {
        self.histories.get(self.view.repositories().get(repository)?)
    }

    /// A repository's worktree as git sees it, for questions that the snapshot can't answer.
    pub fn checkout_of(&self, repository: RepositoryId) -> Result<Subtree> {
        let (cause, remedy) = match self.folders.get(&repository).map(|folder| Subtree::at(folder)) {
            Some(Some(subtree)) => return Ok(subtree),
            Some(None) => ("the worktree is not in a git repository", "Ask in a git checkout"),
            None => ("this needs a checkout, and the snapshot alone was given", "Start snapdex with --worktree DIR"),
        };
        Err(Error::unavailable(cause, remedy))
    }
}

/// What every answer says about its source.
#[derive(Debug, Clone, Default)]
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

/// Ends a request's work early, when it is cancelled or out of time. Clones share the cancellation.
#[derive(Debug, Clone, Default)]
pub struct Stop {
    is_cancelled: Arc<AtomicBool>,
    deadline: Option<Instant>,
}

impl Stop {
    /// One that also trips when `time` has passed.
    pub fn after(time: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(time), ..Self::default() }
    }

    /// Makes every later [`check`](Self::check) fail.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// Fails if the work should end now.
    pub fn check(&self) -> Result<()> {
        if self.is_cancelled.load(Ordering::Relaxed) {
            Err(Error::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Error::TimedOut)
        } else {
            Ok(())
        }
    }
}
