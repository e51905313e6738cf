//! Why settings could not be read.

use std::io;
use std::path::PathBuf;

use snapdex_model::OneLine;

/// Why settings could not be read.
#[derive(Debug, thiserror::Error)]
pub enum SettingsError {
    /// The file could not be read as text.
    #[error("cannot read {}: {cause}\n  Check that it is a readable text file.", path.one_line())]
    Read {
        /// The file.
        path: PathBuf,
        /// What went wrong.
        cause: io::Error,
    },
    /// The file has a mistake.
    #[error("{}:{line}: {message}\n  {remedy}", path.one_line())]
    Invalid {
        /// The file.
        path: PathBuf,
        /// The line of the mistake.
        line: usize,
        /// What is wrong.
        message: String,
        /// What to do about it.
        remedy: String,
    },
    /// A repository's own file lists other folders.
    #[error("{} lists repositories, so it describes a workspace\n  To index them, name it with `--workspace`.", .0.one_line())]
    Workspace(PathBuf),
    /// The file has keys for `health`, and is left out of the snapshot.
    #[error(
        "{} is excluded, so its [health] keys would have no effect\n  \
         Add `!/snapdex.toml` after the pattern that matches it, in `exclude` or in .snapdexignore.",
        .0.one_line()
    )]
    Excluded(PathBuf),
    /// The file is off the disk, and git could not give it.
    #[error(transparent)]
    Git(#[from] snapdex_git::Error),
}
