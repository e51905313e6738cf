//! Where a SCIP index comes from, and why one may be of no use.

use std::path::PathBuf;

use snapdex_resolve::scip::ReadError;

/// The name under which an index is found.
pub const SCIP_FILE: &str = "index.scip";

/// A SCIP index on disk.
#[derive(Debug, Clone)]
pub struct ScipFile {
    /// Where it is.
    pub path: PathBuf,
    /// The repository's folder that its paths start from; with none, the one where most of them match.
    pub root: Option<String>,
}

/// Why a SCIP file is of no use.
#[derive(Debug, thiserror::Error)]
pub enum ScipError {
    /// It could not be opened.
    #[error("{0}\n  Check the path.")]
    Open(#[from] std::io::Error),
    /// It could not be decoded.
    #[error("{0}\n  Run the indexer again, or leave the file out.")]
    Read(#[from] ReadError),
    /// It is about other files.
    #[error(
        "none of its documents matches a file here; the first is {0}\n  \
         If it was made in a subfolder, give that with --scip FILE=SUBDIR."
    )]
    NoMatch(String),
}
