//! What can go wrong, and what to do about it.

use std::io;
use std::path::{Path, PathBuf};

/// Why a snapshot could not be found or installed.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The system refused an operation.
    #[error("cannot {action} {}: {cause}{}", path.display(), remedy(cause))]
    Io {
        /// What was tried, as a verb.
        action: &'static str,
        /// What it was tried on.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// There is nowhere to keep the store.
    #[error("this user has no data folder to keep snapshots in\n  Set SNAPDEX_HOME to a folder.")]
    NoHome,
    /// A name is neither a folder nor the start of an id in the store.
    #[error("`{0}` is neither a folder nor a snapshot in the store\n  `snapdex list` shows the store's snapshots.")]
    UnknownSnapshot(String),
    /// Several ids start the same way.
    #[error("`{prefix}` is the start of several ids: {}\n  Give more of the id.", ids.join(", "))]
    AmbiguousId {
        /// What was asked for.
        prefix: String,
        /// The ids that start with it.
        ids: Vec<String>,
    },
    /// An id could not be the name of a folder.
    #[error("`{}` is not a snapshot id\n  Build or download the snapshot again.", .0.escape_debug())]
    MalformedId(String),
    /// The place for a snapshot is taken by something else.
    #[error(
        "{} {found}, so it was left as it is\n  Give `--out` a new or empty folder, or one that holds only a snapshot.",
        path.display()
    )]
    Occupied {
        /// The place.
        path: PathBuf,
        /// What is there, as the rest of a sentence.
        found: String,
    },
}

fn remedy(cause: &io::Error) -> &'static str {
    match cause.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => {
            "\n  Free some space (`snapdex gc` removes old snapshots), and run it again."
        }
        io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem | io::ErrorKind::NotADirectory => {
            "\n  Check that path and its permissions, or choose another place with SNAPDEX_HOME or `--out`."
        }
        io::ErrorKind::ResourceBusy => "\n  A mount point cannot be replaced: give `--out` a folder inside it.",
        _ => "",
    }
}

/// Adds to an I/O error what was being done.
pub(crate) trait Doing<T> {
    fn doing(self, action: &'static str, path: &Path) -> Result<T, Error>;
}

impl<T> Doing<T> for io::Result<T> {
    fn doing(self, action: &'static str, path: &Path) -> Result<T, Error> {
        self.map_err(|cause| Error::Io { action, path: path.to_owned(), cause })
    }
}
