//! Why a walk failed.

use std::io;
use std::path::PathBuf;

use snapdex_model::OneLine;

/// Why a folder could not be walked.
#[derive(Debug, thiserror::Error)]
pub enum WalkError {
    /// The root is missing, unreadable or not a folder.
    #[error("cannot read the folder {}: {cause}\n  Give the path of a folder of source code.", path.one_line())]
    Root {
        /// The root as it was given.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A file of ignore rules is unreadable. Going on would index what its author meant to keep out.
    #[error("cannot read the rules in {}: {cause}\n  Make it a readable text file or a link to one, or remove it.", path.one_line())]
    Rules {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A pattern of `exclude` or of a `.snapdexignore` is malformed.
    #[error("{}: {cause}\n  Patterns are written as in .gitignore.", origin.one_line())]
    Pattern {
        /// Where the pattern stands.
        origin: String,
        /// What is wrong with it.
        cause: ignore::Error,
    },
    /// The list of tracked files could not be had.
    #[error(transparent)]
    Git(#[from] snapdex_git::Error),
}
