//! The shapes of the `git` tool's answers.

use schemars::JsonSchema;
use serde::Serialize;
use snapdex_analysis::history::date;
use snapdex_snapshot::HistoryEnd;
use snapdex_snapshot::history::Commit;

use super::Mode;

#[derive(Serialize, JsonSchema)]
pub(crate) struct Summary {
    pub mode: Mode,
    /// The repository that the answer is about, if it is about one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repo: Option<String>,
    /// What the target was taken for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<String>,
    /// If the target names a few definitions: how many. The results for each, the most used first, follow a
    /// result that names it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub definitions: Option<usize>,
    /// The commits that the answer is drawn from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub window: Option<Window>,
    /// How many of them changed the target. For cochange, how many of those were counted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub commits: Option<u32>,
    /// For diff, and the log of a file or folder: the lines that came and went.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub churn: Option<LineCounts>,
    /// For status and branch.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checkout: Option<Checkout>,
    /// For branch, if there is one to compare with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub base: Option<Base>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Window {
    /// The newest commit.
    pub head: String,
    pub commits: u32,
    pub end: HistoryEnd,
}

#[derive(Clone, Copy, Default, Serialize, JsonSchema)]
pub(crate) struct LineCounts {
    pub added: u64,
    pub removed: u64,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Checkout {
    /// Null if HEAD is detached.
    pub branch: Option<String>,
    /// Null before the first commit.
    pub commit: Option<String>,
    /// What was begun and not finished: merge, rebase, cherry-pick, revert or bisect.
    pub operation: Option<&'static str>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Base {
    pub name: String,
    /// Null if the two share no commit that the clone has.
    pub merge_base: Option<String>,
    pub ahead: u32,
    pub behind: u32,
}

/// For blame and diff, `limit` and `omitted` count lines.
#[derive(Clone, Serialize, JsonSchema)]
#[serde(untagged)]
pub(crate) enum Row {
    Status(Status),
    Patch(Patch),
    Commit(Logged),
    Lines(Lines),
    Companion(Companion),
    Owner(Owner),
    Definition(Definition),
}

/// One of the definitions that the target names. The results up to the next are about it.
#[derive(Clone, Serialize, JsonSchema)]
pub(crate) struct Definition {
    /// Its name and lines, and what was found for it, in words.
    pub definition: String,
    /// As in the summary of an answer about it alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub commits: Option<u32>,
}

/// From status: a file that is not as HEAD has it. From the log of one commit: a file that it changed.
#[derive(Clone, Serialize, JsonSchema)]
pub(crate) struct Status {
    pub path: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub old_path: Option<String>,
    /// added, modified, renamed, deleted, conflicted or untracked.
    pub change: &'static str,
    /// From status: all, part or none of the change.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub staged: Option<&'static str>,
}

/// From diff: one file's changes.
#[derive(Clone, Serialize, JsonSchema)]
pub(crate) struct Patch {
    #[serde(flatten)]
    pub file: Status,
    #[serde(flatten)]
    pub counts: LineCounts,
    /// Unified hunks, or one line in brackets that says why there are none.
    pub text: String,
}

/// From log, search and branch.
#[derive(Clone, Serialize, JsonSchema)]
pub(crate) struct Logged {
    /// Absent for branch, which is about the worktree.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repo: Option<String>,
    #[serde(flatten)]
    pub commit: CommitLine,
    /// The path that the commit moved the file from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub old_path: Option<String>,
    /// For one commit, the rest of its message. For search, the line of it that matches.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub body: String,
}

#[derive(Clone, Serialize, JsonSchema)]
pub(crate) struct CommitLine {
    pub commit: String,
    /// The day on which it was written, in UTC.
    pub date: String,
    pub author: String,
    /// Only if the snapshot keeps addresses.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub email: String,
    pub subject: String,
}

/// From blame: consecutive lines of one origin.
#[derive(Clone, Serialize, JsonSchema)]
pub(crate) struct Lines {
    pub repo: String,
    pub path: String,
    pub line: u32,
    pub end_line: u32,
    pub origin: Origin,
    #[serde(flatten)]
    pub commit: Option<CommitLine>,
    /// The lines, each with its end.
    pub text: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Origin {
    /// A commit in the window.
    Commit,
    /// The window's newest commit does not have them.
    Uncommitted,
    /// They are older than the window.
    BeforeWindow,
    /// They are no newer than the commit at which a shallow clone was cut.
    Shallow,
    /// They are no newer than a change that git took for binary.
    Unknown,
}

/// From cochange.
#[derive(Clone, Serialize, JsonSchema)]
pub(crate) struct Companion {
    pub repo: String,
    pub path: String,
    /// The commits that changed both it and the target.
    pub commits: u32,
}

/// From owners: a rule of CODEOWNERS, or an author.
#[derive(Clone, Serialize, JsonSchema)]
#[serde(tag = "source", rename_all = "snake_case")]
pub(crate) enum Owner {
    Codeowners {
        repo: String,
        /// Of the CODEOWNERS file.
        path: String,
        line: u32,
        pattern: String,
        owners: Vec<String>,
        /// How many of the target's files the rule decides.
        files: usize,
    },
    History {
        author: String,
        #[serde(skip_serializing_if = "String::is_empty")]
        email: String,
        commits: u32,
        /// The day of the last of them.
        date: String,
    },
}

impl Summary {
    pub fn new(mode: Mode) -> Self {
        Self {
            mode,
            repo: None,
            target: None,
            definitions: None,
            window: None,
            commits: None,
            churn: None,
            checkout: None,
            base: None,
        }
    }
}

impl From<Commit<'_>> for CommitLine {
    fn from(commit: Commit) -> Self {
        let [id, author, email, subject] =
            [commit.id, commit.author, commit.email, commit.subject()].map(str::to_owned);
        Self { commit: id, date: date(commit.time), author, email, subject }
    }
}
