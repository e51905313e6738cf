//! What a repository's entry says about where its files came from, so that it can be judged with no checkout.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use snapdex_model::OneLine;

/// A manifest stays small however many files differ.
const MAX_LISTED: usize = 100;
const MAX_SHOWN: usize = 10;

/// How a repository's files stand to its commit.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Provenance {
    /// The indexed folder's path in its checkout: empty, or ending in `/`.
    pub folder: String,
    /// When the commit was made, in seconds since 1970.
    pub commit_time: Option<i64>,
    /// How the files differ from the commit; null if git could not tell. A folder outside any checkout has none.
    pub differences: Option<Vec<Difference>>,
    /// The submodules that were not checked out, and so have no files here.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub absent_submodules: Vec<String>,
    /// The commit whose files the base layer holds, if that is this commit or one of its ancestors.
    pub base_commit: Option<String>,
    /// Why the text that the delta hides must not leave the machine, if it must not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub needs_new_base: Option<String>,
    /// What was asked for, and could not be made.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lost: Vec<Loss>,
}

impl Provenance {
    /// Whether the files are known to be those of the commit, or of no checkout at all.
    pub fn is_clean(&self) -> bool {
        self.differences.as_ref().is_some_and(Vec::is_empty)
    }
}

/// The files that differ from a commit in one way.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Difference {
    /// That way.
    pub kind: DifferenceKind,
    /// How many they are.
    pub count: usize,
    /// The first 100 of their paths.
    pub paths: Vec<String>,
}

impl Difference {
    /// That of these files.
    pub fn new(kind: DifferenceKind, mut paths: Vec<String>) -> Self {
        let count = paths.len();
        paths.sort();
        paths.truncate(MAX_LISTED);
        Self { kind, count, paths }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.kind {
            DifferenceKind::Modified => "modified",
            DifferenceKind::Untracked => "untracked",
            DifferenceKind::Deleted => "deleted",
            DifferenceKind::Missing => "not checked out, or unreadable",
        };
        let shown = Vec::from_iter(self.paths.iter().take(MAX_SHOWN).map(OneLine::one_line));
        write!(out, "{kind}: {}", shown.join(", "))?;
        match self.count.saturating_sub(shown.len()) {
            0 => Ok(()),
            more => write!(out, " and {more} more"),
        }
    }
}

/// How a file differs from a commit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DifferenceKind {
    /// The commit has other text there.
    Modified,
    /// The commit has no such file.
    Untracked,
    /// Only the commit has it.
    Deleted,
    /// A sparse checkout leaves it out, or it could not be read.
    Missing,
}

/// A part of a snapshot that a failure can cost, while the rest is still of use.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Loss {
    /// The default model could not be had.
    Vectors,
    /// Git could not give the commits.
    History,
}
