//! The `git` tool. What happened comes from the snapshot's history, and what is happening from the checkout.

mod blame;
mod checkout;
mod diff;
mod lines;
mod log;
mod ownership;
mod row;
mod target;
mod text;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use snapdex_analysis::lookup::Lookup;

use self::row::{Row, Summary};
use crate::text::{clip, keep_lines};
use crate::{Answer, Context, Error, Page, Result, Scope, Tool};

const DEFAULT_RESULTS: usize = 20;

pub(crate) struct Git;

#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct Request {
    mode: Mode,
    /// Symbol, path or path:10-40; or words, a commit, a ref
    ///
    /// Words are for search, a commit's id for log, and a ref for branch. For diff it is a path, or else what --base or --range takes.
    target: Option<String>,
    /// diff: since this ref
    ///
    /// The worktree is compared with the commit where HEAD left it.
    base: Option<String>,
    /// diff: A..B or one commit
    ///
    /// A...B starts from their merge base.
    range: Option<String>,
    /// diff: staged only
    #[serde(default)]
    staged: bool,
}

/// What to ask
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Mode {
    /// The checkout's changed and untracked files
    Status,
    /// The changed lines, with secrets masked
    Diff,
    /// The commits that changed a symbol, file or folder, or one commit in full
    Log,
    /// The commits whose message or author has all the words
    Search,
    /// The commit that last changed each line
    Blame,
    /// The files that change in the same commits
    Cochange,
    /// The owners in CODEOWNERS, and the authors
    Owners,
    /// The merge base with another branch, and the commits ahead of it
    Branch,
}

/// One request, and the notes that its answer gathers.
struct Question<'a> {
    context: &'a Context,
    scope: &'a Scope,
    lookup: Lookup<'a>,
    summary: Summary,
    notes: Vec<String>,
}

/// A page of rows, and how many there are on all pages.
type Rows = (Vec<Row>, usize);

impl Tool for Git {
    const NAME: &str = "git";
    const DESCRIPTION: &str = "Why, when and by whom code changed, and what is changing now. cochange lists the \
        files that change with it.";
    const POSITIONAL: &[&str] = &["mode", "target"];
    const EXAMPLES: &[&str] = &[
        "log QuerySet.get_or_create",
        "blame src/walk.rs:10-40",
        "search 'race timeout'",
        "diff src --base origin/main",
    ];

    type Request = Request;
    type Summary = Summary;
    type Item = Row;

    fn default_limit(request: &Request) -> usize {
        if matches!(request.mode, Mode::Status | Mode::Diff | Mode::Blame) { usize::MAX } else { DEFAULT_RESULTS }
    }

    fn run(context: &Context, request: &Request, scope: &Scope) -> Result<Answer<Self>> {
        if request.mode != Mode::Diff && (request.base.is_some() || request.range.is_some() || request.staged) {
            return Err(Error::argument("mode", "only diff takes base, range and staged. Give the rest as target."));
        }
        let (lookup, summary) = (Lookup::new(context, scope.repo.as_deref())?, Summary::new(request.mode));
        let mut question = Question { context, scope, lookup, summary, notes: Vec::new() };
        let target = request.target.as_deref().map(str::trim).filter(|target| !target.is_empty());
        let needed = |what: &str| target.ok_or_else(|| Error::argument("target", format!("give {what}.")));
        let (rows, total) = match request.mode {
            Mode::Status => question.status(target),
            Mode::Diff => question.diff(target, request),
            Mode::Log => question.log(target),
            Mode::Search => question.search(needed("the words to find in commit messages")?),
            Mode::Blame => question.blame(needed("a symbol, a file or path:10-40")?),
            Mode::Cochange => question.cochange(needed("a symbol, a file or a folder")?),
            Mode::Owners => question.owners(target.unwrap_or(".")),
            Mode::Branch => question.branch(target),
        }?;
        Ok(Answer { notes: question.notes, ..Answer::new(question.summary, rows, total) })
    }

    fn text(page: &Page<Self>) -> String {
        text::write(page)
    }

    fn path(row: &Row) -> Option<&str> {
        if let Row::Lines(lines) = row { Some(&lines.path) } else { None }
    }

    fn parts(row: &Row) -> usize {
        match row {
            Row::Lines(lines) => lines.text.lines().count(),
            Row::Patch(patch) => patch.text.lines().count(),
            _ => 1,
        }
    }

    fn keep_parts(row: &mut Row, count: usize) {
        match row {
            Row::Lines(lines) => {
                keep_lines(&mut lines.text, count);
                lines.end_line = lines.line + count as u32 - 1;
            }
            Row::Patch(patch) => keep_lines(&mut patch.text, count),
            _ => {}
        }
    }
}

impl Question<'_> {
    fn page(&self, rows: Vec<Row>) -> Rows {
        let total = rows.len();
        (self.scope.page(rows).collect(), total)
    }

    /// Under a budget, one long line must not keep the others from being paged through.
    fn shown_line(&self, line: &str) -> String {
        const LONGEST: usize = 300;
        format!("{}\n", clip(line, self.scope.max_tokens.map_or(usize::MAX, |_| LONGEST)))
    }
}
