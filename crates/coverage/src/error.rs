//! Why a report is of no use.

use std::path::PathBuf;

use snapdex_model::OneLine;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// The size of the largest report, in bytes.
pub(crate) const MAX_SIZE: u64 = 2 << 30;

/// Why coverage could not be measured.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// One report is of no use.
    #[error("cannot use the coverage report {}: {problem}", path.one_line())]
    Report {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        problem: Problem,
    },
    /// The snapshot could not be read.
    #[error(transparent)]
    Snapshot(#[from] snapdex_snapshot::Error),
}

/// What is wrong with a report.
#[derive(Debug, thiserror::Error)]
pub enum Problem {
    /// The system would not give it.
    #[error("{0}")]
    Unreadable(#[from] std::io::Error),
    /// A folder was named.
    #[error("it is a folder\n  Name the report's file. The folder to index goes before --coverage.")]
    Folder,
    /// It is past the limit on size.
    #[error("it is over {} GiB\n  Give a report for each package, or coverage.py's own .coverage file.", MAX_SIZE >> 30)]
    TooLarge,
    /// It is in no format that is read.
    #[error(
        "it is in no known format\n  Give lcov, Cobertura or JaCoCo XML, Istanbul's coverage-final.json, a Go profile, \
         or coverage.py's .coverage or JSON."
    )]
    Unknown,
    /// It ends too soon.
    #[error("it is truncated\n  Let the tests finish writing it, or copy it again.")]
    Truncated,
    /// It is not written as its format is.
    #[error("it is malformed: {}\n  Write it again.", .0.one_line())]
    Malformed(String),
    /// It is whole, and says nothing.
    #[error("it has no line of any file\n  Check that the tests ran, and that the code was measured.")]
    Empty,
    /// It is about other code. This is one of its paths.
    #[error(
        "none of its paths, such as {}, is that of an indexed file with functions\n  Give this repository's report.",
        .0.one_line()
    )]
    OtherCode(String),
    /// It is about another version of the code.
    #[error(
        "it is of another commit: its lines do not fit {stale} of {all} files, such as {}\n  Run the tests on this code.",
        example.one_line()
    )]
    OtherCommit {
        /// The files that it does not fit.
        stale: usize,
        /// The files that it could be checked against.
        all: usize,
        /// One of the first.
        example: String,
    },
    /// What it is credited to was not found.
    #[error(
        "`{}` names no indexed test\n  After `=`, give a test file, FILE::NAME or a folder of tests, from the \
         repository's root.",
        .0.one_line()
    )]
    NoSuchTest(String),
}
