//! What can go wrong with a snapshot, and the remedy for each.

use std::io;
use std::path::{Path, PathBuf};

use snapdex_model::OneLine;

use crate::FORMAT_VERSION;

/// The result of reading or writing a snapshot.
pub type Result<T, E = Error> = std::result::Result<T, E>;

const REMEDY: &str = "Get the snapshot again, or rebuild it with `snapdex index --full`.";

/// Why a snapshot could not be read or written.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The folder holds no snapshot.
    #[error("{} is not a snapshot: it has no manifest.json\n  Name a folder that `snapdex index` wrote.", .0.one_line())]
    NotASnapshot(PathBuf),
    /// A later release wrote it.
    #[error(
        "{} has format version {version}, and this snapdex reads up to version {FORMAT_VERSION}\n  \
         Upgrade snapdex, or rebuild the snapshot with this one.",
        path.one_line()
    )]
    NewerFormat {
        /// The snapshot's folder.
        path: PathBuf,
        /// Its format version.
        version: u64,
    },
    /// A listed file is not there.
    #[error("{} is missing from the snapshot\n  {REMEDY}", .0.one_line())]
    Missing(PathBuf),
    /// A file is there that is not listed.
    #[error("{} is an extra file that the manifest does not list\n  Remove it, or get the snapshot again.", .0.one_line())]
    Extra(PathBuf),
    /// A file is shorter or longer than listed.
    #[error(
        "{} is {}: it has {found} bytes, and the manifest lists {expected}\n  {REMEDY}",
        path.one_line(), if found < expected { "truncated" } else { "too long" }
    )]
    WrongSize {
        /// The file.
        path: PathBuf,
        /// Its listed size.
        expected: u64,
        /// Its size.
        found: u64,
    },
    /// A file's bytes have changed.
    #[error("{} does not match its checksum\n  expected {expected:.16}, found {found:.16}\n  {REMEDY}", path.one_line())]
    Checksum {
        /// The file.
        path: PathBuf,
        /// The listed hash of the file, or of one of its blocks.
        expected: String,
        /// The hash of what is there.
        found: String,
    },
    /// A file's bytes make no sense.
    #[error("{} is malformed: {problem}\n  {REMEDY}", path.one_line())]
    Malformed {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        problem: String,
    },
    /// The input is more than the format's columns can count.
    #[error(
        "the repository has too many {0} for one snapshot\n  Leave folders out with .snapdexignore, or index them apart."
    )]
    TooLarge(&'static str),
    /// The file system refused.
    #[error("could not {action} {}: {cause}{}", path.one_line(), io_remedy(cause))]
    Io {
        /// What was tried, as a verb.
        action: &'static str,
        /// On what.
        path: PathBuf,
        /// Why it failed.
        cause: io::Error,
    },
}

impl Error {
    /// Whether the snapshot failed a check, as opposed to being absent, too new or out of reach.
    pub fn is_damage(&self) -> bool {
        matches!(
            self,
            Self::Missing(_) | Self::Extra(_) | Self::WrongSize { .. } | Self::Checksum { .. } | Self::Malformed { .. }
        )
    }

    /// Makes an [`Error::Io`], for `map_err`.
    pub fn io(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io { action, path: path.to_owned(), cause }
    }

    /// Makes an [`Error::Malformed`].
    #[cold]
    pub fn malformed(path: &Path, problem: impl ToString) -> Self {
        Self::Malformed { path: path.to_owned(), problem: problem.to_string() }
    }

    /// For `map_err` on a file that the snapshot has to hold.
    pub(crate) fn reading(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| match cause.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory | io::ErrorKind::IsADirectory => {
                Self::Missing(path.to_owned())
            }
            _ => Self::io("read", path)(cause),
        }
    }
}

fn io_remedy(cause: &io::Error) -> &'static str {
    match cause.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => {
            "\n  Free some disk space, or write to another disk with --out or SNAPDEX_HOME."
        }
        io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem => {
            "\n  Check the folder's permissions, or use another folder."
        }
        _ => "",
    }
}
