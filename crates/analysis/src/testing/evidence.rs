//! What was found, and why.

use schemars::JsonSchema;
use serde::Serialize;
use snapdex_model::Confidence;
use snapdex_snapshot::{StoredFile, StoredSymbol};

use crate::walk::Link;

/// The tests of some subjects.
#[derive(Debug, Default)]
pub struct Ranking<'a> {
    /// The likeliest first.
    pub files: Vec<TestFile<'a>>,
    /// For each subject, whether a test runs it.
    pub standings: Vec<Standing>,
    /// Whether a walk stopped at its bound on depth.
    pub goes_deeper: bool,
}

/// Whether a test runs some code.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    /// It was seen to run, or resolved uses lead to it from a test.
    Tested,
    /// Nothing shows that a test runs it, or that none does.
    Unknown,
    /// It was measured and did not run, or all that may use it is known and no test is among that.
    Untested,
}

/// Whether a measurement is of the code as it is now.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Age {
    /// Neither the code nor the test has changed since.
    Current,
    /// One of them has.
    Older,
}

/// A file whose tests run a subject, or may.
#[derive(Debug, Clone)]
pub struct TestFile<'a> {
    /// The file.
    pub file: StoredFile<'a>,
    /// Its tests that do, the likeliest first, each as the `from` of the place where its way to the subject starts.
    /// One with no `from` stands for the file's top level.
    pub tests: Vec<Link<'a>>,
    /// Whether others of its tests may too, so that all should be run.
    pub is_whole: bool,
    /// The fewest steps from one of them to the subject; 0 if it is the subject.
    pub depth: u32,
    /// That of the most trusted way from one of them to the subject.
    pub confidence: Confidence,
    /// Why it is listed, the weightiest first. There is at least one reason.
    pub evidence: Vec<Evidence<'a>>,
}

/// A reason to think that a test runs a subject.
#[derive(Debug, Clone)]
pub enum Evidence<'a> {
    /// The test is the subject.
    Itself,
    /// It was seen to run the subject.
    Measured(Age),
    /// It was seen to run this user of the subject.
    MeasuredUser(StoredSymbol<'a>),
    /// It uses the subject.
    Uses,
    /// It has an unresolved use of the subject's name.
    UsesName,
    /// It uses this symbol, from which a path leads to the subject.
    Through(StoredSymbol<'a>),
    /// It comes to use this type, whose members may be called without being named.
    UsesType(StoredSymbol<'a>),
    /// A path leads to the subject from a file that the test imports or lies beside.
    Setup(&'a str),
    /// It imports the subject's file, or uses something else in that.
    UsesFile,
    /// It is named after the subject or its file.
    Named,
    /// It has these words of the subject, which few tests have.
    Words(Vec<String>),
    /// It changed with the subject's file in this many commits.
    History(u32),
}

impl TestFile<'_> {
    /// The age of the measurement that puts it here, if one does.
    pub fn measured(&self) -> Option<Age> {
        self.evidence.iter().filter_map(|it| if let Evidence::Measured(age) = it { Some(*age) } else { None }).max()
    }
}
