//! Finds a checkout and its git folders.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::read_text;

/// A git checkout: an ordinary clone, a submodule or a linked worktree.
#[derive(Debug, Clone)]
pub struct Repository {
    root: PathBuf,
    git_dir: PathBuf,
    pub(crate) common_dir: PathBuf,
    /// The settings of the configured filters, once they have been asked for.
    pub(crate) filters: OnceLock<Vec<String>>,
}

impl Repository {
    /// The innermost checkout that holds `folder`.
    pub fn discover(folder: &Path) -> Option<Self> {
        folder.canonicalize().ok()?.ancestors().find_map(Self::open)
    }

    /// The checkout whose top folder is `root`.
    pub fn open(root: &Path) -> Option<Self> {
        let mut git_dir = root.join(".git");
        if !git_dir.is_dir() {
            git_dir = root.join(read_text(&git_dir).ok()??.strip_prefix("gitdir:")?.trim());
        }
        git_dir.join("HEAD").symlink_metadata().ok()?;
        let git_dir = git_dir.canonicalize().ok()?;
        let common_dir = match read_text(&git_dir.join("commondir")).ok()? {
            Some(relative) => git_dir.join(relative).canonicalize().ok()?,
            None => git_dir.clone(),
        };
        Some(Self { root: root.to_owned(), git_dir, common_dir, filters: OnceLock::new() })
    }

    /// The checkout's top folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The folder with this checkout's `HEAD` and `index`.
    pub fn git_dir(&self) -> &Path {
        &self.git_dir
    }

    /// The files outside the worktree that say which files git tracks or ignores. They need not exist.
    pub fn rule_files(&self) -> Vec<PathBuf> {
        let own = ["index", "info/sparse-checkout"].map(|name| self.git_dir.join(name)).into_iter();
        // Once damaged settings are mended, a file of them changes.
        let Ok(settings) = self.settings() else {
            return own.chain(self.settings_files().map(|file| file.0)).collect();
        };
        let local = self.rules_by(&settings).into_iter().flat_map(|files| files.user.into_iter().chain([files.clone]));
        own.chain(settings.files).chain(local).collect()
    }

    /// The top folders of the repository's worktrees that are on disk: the main one, then the linked ones by path.
    pub fn worktrees(&self) -> Vec<PathBuf> {
        let named = self.own_settings().string("core.worktree").map(|folder| folder.to_string());
        let main = self.common_dir.join(named.as_deref().unwrap_or(".."));
        let records = std::fs::read_dir(self.common_dir.join("worktrees")).into_iter().flatten().flatten();
        let place =
            |record: PathBuf| record.join(read_text(&record.join("gitdir")).ok()??).parent()?.canonicalize().ok();
        let mut linked = Vec::from_iter(records.filter_map(|record| place(record.path())));
        linked.sort();
        let is_ours = |root: &PathBuf| Self::open(root).is_some_and(|other| self.shares_history_with(&other));
        main.canonicalize().into_iter().chain(linked).filter(is_ours).collect()
    }

    /// Whether the repository has worktrees that `git worktree add` made.
    pub fn has_linked_worktrees(&self) -> bool {
        self.common_dir.join("worktrees").is_dir()
    }

    /// Whether the two are worktrees of one repository.
    pub fn shares_history_with(&self, other: &Self) -> bool {
        self.common_dir == other.common_dir
    }
}
