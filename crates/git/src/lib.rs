//! Reads a git repository, and never changes it.
//!
//! [`Repository`] finds a checkout, and gives its commit, its origin's name and its [`TrackedFiles`]. Gix reads
//! those from the files in `.git`, so they need no `git` program and cost no process. For everything else,
//! [`Repository::run`] starts `git` in a way that runs none of the repository's hooks, filters or configured
//! commands, takes no lock and uses no network. A [`Subtree`] gives the diffs, status and past edits of one folder.

#![deny(missing_docs)]

mod ancestry;
mod config;
mod diff;
mod edits;
mod export;
mod head;
mod large_files;
mod local_rules;
mod log;
mod mailmap;
mod objects;
mod origin;
mod past;
mod repository;
mod runner;
mod screen;
mod sift;
mod status;
mod subtree;
#[cfg(test)]
mod tests;
mod tracked;
mod tree;
mod versions;

use std::io;
use std::path::{Path, PathBuf};

pub use diff::{ChangeKind, ChangedFile, Comparison, Sides};
pub use edits::{FileEdit, Hunk};
pub use large_files::lfs_digest;
pub use local_rules::{RuleFiles, names_cipher};
pub use log::Commit;
pub use mailmap::Mailmap;
pub use repository::Repository;
pub use screen::{Access, Screen};
pub use status::{Divergence, FileStatus};
pub use subtree::{Side, Subtree};
pub use tracked::TrackedFiles;
pub use tree::{Doubts, EntryKind, TreeEntry};
pub use versions::{Unread, Versions};

/// Why a repository could not be read.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// One of git's files could not be read.
    #[error("cannot read {}: {cause}\n  Check its permissions.", path.display())]
    Read {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// Git's index or references make no sense.
    #[error("{} is damaged: {cause}\n  Mend it with git, or clone again. `git fsck` tells more.", path.display())]
    Damaged {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// Git's settings can't be parsed, so which files it ignores is not known.
    #[error("git's settings in {} are not valid\n  Correct them. `git config --list` names the line.", .0.display())]
    Settings(PathBuf),
    /// The `git` program could not be started.
    #[error("this needs the `git` program, which could not be started: {0}\n  Install git, and put it on the PATH.")]
    NoProgram(io::Error),
    /// A revision could be taken for an option, or is empty.
    #[error("{0:?} is not a revision. Name a branch, tag or commit, which can't start with `-`.")]
    BadRevision(String),
    /// No commit has this name.
    #[error("the checkout has no commit `{0}`. Check the name, or fetch it first.")]
    UnknownRevision(String),
    /// Two commits have no common ancestor here.
    #[error("`{0}` shares no commit with what it is compared to. In a shallow clone, run `git fetch --unshallow`.")]
    NoMergeBase(String),
    /// A commit's parent is cut off.
    #[error("this shallow clone lacks the parent of {0:.10}. Run `git fetch --deepen=1`.")]
    Shallow(String),
    /// A file of rules or settings is neither on disk nor among the clone's objects.
    #[error(
        "the sparse checkout leaves out {0:?}, which says what to exclude, and this clone lacks its text\n  \
         Add it with `git sparse-checkout add`."
    )]
    SparseRules(String),
    /// A path leaves the folder.
    #[error("{0:?} is outside the repository. Give a path relative to its top folder.")]
    Outside(String),
    /// The rules of a [`Screen`] could not be read.
    #[error("{0}")]
    Rules(String),
    /// The `git` program reported an error.
    #[error("`git {subcommand}` failed: {message}")]
    Failed {
        /// What it was asked to do.
        subcommand: String,
        /// What it wrote to its standard error.
        message: String,
    },
}

impl Error {
    fn damaged(path: &Path, cause: impl ToString) -> Self {
        Self::Damaged { path: path.to_owned(), cause: cause.to_string() }
    }
}

/// Reads a regular file. Anything else at that path counts as absent, so that a FIFO is never opened.
fn read_if_present(path: &Path) -> Result<Option<Vec<u8>>, Error> {
    if !path.is_file() {
        return Ok(None);
    }
    match std::fs::read(path) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(Error::Read { path: path.to_owned(), cause }),
    }
}

fn read_text(path: &Path) -> Result<Option<String>, Error> {
    Ok(read_if_present(path)?.map(|bytes| String::from_utf8_lossy(&bytes).trim().to_owned()))
}
