//! Reads a git repository, and never changes it.
//!
//! [`Repository`] finds a checkout, and gives its commit, its origin's name and its [`TrackedFiles`]. Those come
//! straight from the files in `.git`, so they need no `git` program and cost no process. For everything else,
//! [`Repository::run`] starts `git` in a way that runs none of the repository's hooks, filters or configured
//! commands, takes no lock and uses no network.

#![deny(missing_docs)]

mod config;
mod head;
mod repository;
mod runner;
#[cfg(test)]
mod tests;
mod tracked;

use std::io;
use std::path::{Path, PathBuf};

pub use repository::Repository;
pub use tracked::TrackedFiles;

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
    /// The `git` program could not be started.
    #[error("this needs the `git` program, which could not be started: {0}\n  Install git, and put it on the PATH.")]
    NoProgram(io::Error),
    /// The `git` program reported an error.
    #[error("`git {subcommand}` failed: {message}")]
    Failed {
        /// What it was asked to do.
        subcommand: String,
        /// What it wrote to its standard error.
        message: String,
    },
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
