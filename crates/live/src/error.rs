//! Why a snapshot, or the repositories of a folder, could not be found or opened.

use std::io;
use std::path::PathBuf;

use snapdex_index::LinkError;
use snapdex_index::settings::SettingsError;
use snapdex_index::walk::{Allowance, WalkError};
use snapdex_model::OneLine;

/// The result of finding, opening or following a snapshot.
pub type Result<T, E = Error> = std::result::Result<T, E>;

const GIVE_A_FOLDER: &str = "Give the path of a folder of source code.";

/// Why a snapshot, or the repositories of a folder, could not be found or opened.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The store has nothing for a folder.
    #[error("{} has no snapshot yet. Run `snapdex index` there, or give --snapshot.", .0.one_line())]
    NoSnapshot(PathBuf),
    /// A folder has no snapshot, and is no project.
    #[error(
        "{} has no snapshot, and a home folder or one above it is never indexed unasked\n  \
         Run this in a project, or give --worktree. If an agent's host started it, run `snapdex setup` in the project.",
        .0.one_line()
    )]
    Home(PathBuf),
    /// A project has no snapshot, and is too large to do without.
    #[error(
        "{} has no snapshot yet, and is too large to index in memory: it has over {} files or folders, or over {} MiB \
         of text\n  Run `snapdex index` there, or give --snapshot.",
        folder.one_line(), limit.files, limit.bytes >> 20
    )]
    TooLarge {
        /// The project's folder.
        folder: PathBuf,
        /// The most that is indexed in memory.
        limit: Allowance,
    },
    /// The store has nothing for a folder, and signers are set.
    #[error(
        "{} has no snapshot yet. Run `snapdex fetch` there, or `snapdex index` with the same --allowed-signers.",
        .0.one_line()
    )]
    NoTrustedSnapshot(PathBuf),
    /// The signers refuse the store's snapshot for a folder.
    #[error("{0}\n  Run `snapdex fetch` for one that is, or `snapdex index` with the same --allowed-signers.")]
    Untrusted(Box<snapdex_transfer::Error>),
    /// Another program does not stop writing to a snapshot's files.
    #[error("the snapshot's files are being overwritten\n  Ask again when that has finished.")]
    Unsettled,
    /// Snapshots that are to be read as one overlap.
    #[error("two snapshots hold a repository named `{0}`. Leave one out, or index it with another --name.")]
    SameRepository(String),
    /// The worktree is of none of the snapshots' repositories.
    #[error("no indexed repository has its name")]
    ForeignWorktree,
    /// A repository's folder is not there.
    #[error("{} does not exist\n  {GIVE_A_FOLDER}", .0.one_line())]
    Absent(PathBuf),
    /// A repository's folder is a file.
    #[error("{} is not a folder\n  {GIVE_A_FOLDER}", .0.one_line())]
    NotAFolder(PathBuf),
    /// A workspace file has no members.
    #[error("{} lists no repositories\n  Add a [[repositories]] table with a `path`.", .0.one_line())]
    EmptyWorkspace(PathBuf),
    /// A member of a workspace is not checked out.
    #[error(
        "{} lists {}, which is not a folder\n  Check it out there, or correct the path.",
        file.one_line(), member.one_line()
    )]
    AbsentMember {
        /// The workspace file.
        file: PathBuf,
        /// The member's folder.
        member: PathBuf,
    },
    /// A path could not be made absolute, as when the current folder has been deleted.
    #[error("cannot find {}: {cause}\n  Run this in a folder that exists.", path.one_line())]
    Lost {
        /// The path as it was given.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// Settings are wrong.
    #[error(transparent)]
    Settings(#[from] SettingsError),
    /// A repository's folder could not be walked.
    #[error(transparent)]
    Walk(#[from] WalkError),
    /// The members of a workspace do not fit together.
    #[error(transparent)]
    Link(#[from] LinkError),
    /// The worktree's changes could not be found or parsed.
    #[error(transparent)]
    Index(#[from] snapdex_index::Error),
    /// A snapshot could not be read.
    #[error(transparent)]
    Snapshot(#[from] snapdex_snapshot::Error),
    /// The store could not be read, or a snapshot is not trusted.
    #[error(transparent)]
    Transfer(#[from] snapdex_transfer::Error),
}
