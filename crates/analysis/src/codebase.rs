//! The code that a question is about.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use snapdex_git::{Screen, Subtree};
use snapdex_snapshot::coverage::Coverage;
use snapdex_snapshot::history::History;
use snapdex_snapshot::{RepositoryId, View};

use crate::history::{Histories, Messages};
use crate::{Error, Result, Stop};

/// The indexed code, with its history and its checkout. It is cheap to make one for each request.
#[derive(Clone)]
pub struct Codebase {
    /// The snapshot, with any uncommitted edits laid over it.
    pub view: View,
    /// The repositories' recent commits.
    pub histories: Histories,
    /// What the tests ran, by the name of each repository of which that was measured.
    pub coverages: Arc<BTreeMap<String, Coverage>>,
    /// The checkout that the snapshot is compared with, if there is one.
    pub worktree: Option<PathBuf>,
    /// The folder of each repository that the worktree has: the worktree itself, or a member of its workspace.
    pub folders: Arc<BTreeMap<RepositoryId, PathBuf>>,
    /// The [prefix](Self::prefix_of) of each repository that was indexed from a subfolder of its checkout.
    pub prefixes: Arc<BTreeMap<RepositoryId, String>>,
    /// Each repository's rules on what stays out: those of the worktree, or else those in the snapshot.
    pub screens: Arc<BTreeMap<RepositoryId, Arc<dyn Screen>>>,
    /// Whether an older release resolved the view, which took more names for external than it knew to be.
    pub has_older_edges: bool,
    /// Long loops check this.
    pub stop: Stop,
}

impl Codebase {
    /// One with no history and no worktree, which nothing stops.
    pub fn new(view: View) -> Self {
        let (histories, coverages, folders, prefixes, screens, stop) = Default::default();
        Self { view, histories, coverages, worktree: None, folders, prefixes, screens, has_older_edges: false, stop }
    }

    /// A repository's recent commits, if the snapshot has them.
    pub fn history(&self, repository: RepositoryId) -> Option<&History> {
        self.histories.get(self.view.repositories().get(repository)?)
    }

    /// The words of those commits.
    pub fn messages(&self, repository: RepositoryId) -> Result<Option<Messages<'_>>> {
        self.view.repositories().get(repository).map_or(Ok(None), |name| self.histories.messages(name))
    }

    /// What a repository's tests ran, if that was measured.
    pub fn coverage(&self, repository: RepositoryId) -> Option<&Coverage> {
        self.coverages.get(self.view.repositories().get(repository)?)
    }

    /// What stands before a repository's paths in those of its checkout: nothing, or a folder and `/`.
    pub fn prefix_of(&self, repository: RepositoryId) -> String {
        match self.folders.get(&repository).and_then(|folder| Subtree::at(folder)) {
            Some(subtree) => subtree.prefix().to_owned(),
            None => self.prefixes.get(&repository).cloned().unwrap_or_default(),
        }
    }

    /// A repository's worktree as git sees it, less the excluded files, for questions that the snapshot can't answer.
    pub fn checkout_of(&self, repository: RepositoryId) -> Result<Subtree> {
        let (cause, remedy) = match self.folders.get(&repository).map(|folder| Subtree::at(folder)) {
            Some(Some(subtree)) => return Ok(subtree.screened(self.screens.get(&repository).cloned())),
            Some(None) => ("the worktree is not in a git repository", "Ask in a git checkout"),
            None => ("this needs a checkout, and the snapshot alone was given", "Start snapdex with --worktree DIR"),
        };
        Err(Error::unavailable(cause, remedy))
    }
}
