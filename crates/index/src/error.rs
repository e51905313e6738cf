//! Why an index could not be built.

use std::path::PathBuf;

use snapdex_model::OneLine;

use crate::compiler::ScipError;
use crate::embedding::EmbeddingError;
use crate::settings::SettingsError;
use crate::walk::WalkError;

/// The result of a step of the pipeline.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why an index could not be built. A file that can't be read or parsed is no error: it is reported, and the run
/// goes on.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The files could not be listed.
    #[error(transparent)]
    Walk(#[from] WalkError),
    /// The repository's settings are wrong.
    #[error(transparent)]
    Settings(#[from] SettingsError),
    /// A snapshot could not be read or written.
    #[error(transparent)]
    Snapshot(#[from] snapdex_snapshot::Error),
    /// Vectors could not be made or written.
    #[error(transparent)]
    Embedding(#[from] EmbeddingError),
    /// A SCIP file is of no use.
    #[error("cannot use the SCIP index {}: {cause}", path.one_line())]
    Scip {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: ScipError,
    },
    /// A coverage report is of no use.
    #[error(transparent)]
    Coverage(#[from] snapdex_coverage::Error),
    /// Shards do not fit together.
    #[error(transparent)]
    Link(#[from] crate::LinkError),
    /// Git could not say what is checked out.
    #[error(transparent)]
    Git(#[from] snapdex_git::Error),
    /// Only committed files were asked for, and there are none.
    #[error("{} is in no commit\n  Commit its files to git, or leave --committed out.", .0.one_line())]
    NotCommitted(PathBuf),
    /// A commit's files could not be had.
    #[error(
        "cannot read what HEAD holds in {}: {cause}\n  A partial clone needs all of that commit's files \
         (`git sparse-checkout disable`), and a submodule its recorded commit (`git submodule update`).",
        path.one_line()
    )]
    Export {
        /// The folder.
        path: PathBuf,
        /// What git said.
        cause: snapdex_git::Error,
    },
    /// A snapshot needs a new base, and its facts or vectors can't be used for one.
    #[error(
        "{} needs a new base, and another release or model made it\n  Run `snapdex index --committed`.",
        .0.one_line()
    )]
    Rebase(PathBuf),
    /// The system would not start a thread.
    #[error("could not start a worker thread: {0}\n  Ask for fewer with --jobs.")]
    Thread(std::io::Error),
}

impl Error {
    /// Whether a snapshot that was being read failed a check.
    pub fn is_damage(&self) -> bool {
        matches!(self, Self::Snapshot(error) | Self::Coverage(snapdex_coverage::Error::Snapshot(error)) if error.is_damage())
    }
}
