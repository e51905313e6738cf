//! The `git` tool. What happened comes from the snapshot's history, and what is happening from the checkout.

mod blame;
mod checkout;
mod diff;
mod fuller;
mod lines;
mod log;
mod longer_log;
mod ownership;
mod row;
mod target;
mod text;
pub(crate) mod touched;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use snapdex_analysis::lookup::{Chosen, Lookup};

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
    /// The definition that is being answered for, when the target names several.
    meant: Option<Chosen<'a>>,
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
        let mut question = Question::new(context, scope, request.mode, None)?;
        let (rows, total) = match question.answer(request) {
            Err(error @ snapdex_analysis::Error::Ambiguous { .. }) => question.answer_each(request, error)?,
            rows => rows?,
        };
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

impl<'a> Question<'a> {
    fn new(
        context: &'a Context,
        scope: &'a Scope,
        mode: Mode,
        meant: Option<Chosen<'a>>,
    ) -> snapdex_analysis::Result<Self> {
        let lookup = Lookup::new(context, scope.repo.as_deref())?;
        Ok(Self { context, scope, lookup, meant, summary: Summary::new(mode), notes: Vec::new() })
    }

    fn answer(&mut self, request: &Request) -> snapdex_analysis::Result<Rows> {
        let target = request.target.as_deref().map(str::trim).filter(|target| !target.is_empty());
        let needed =
            |what: &str| target.ok_or_else(|| snapdex_analysis::Error::argument("target", format!("give {what}.")));
        match request.mode {
            Mode::Status => self.status(target),
            Mode::Diff => self.diff(target, request),
            Mode::Log => self.log(target),
            Mode::Search => self.search(needed("the words to find in commit messages")?),
            Mode::Blame => self.blame(needed("a symbol, a file or path:10-40")?),
            Mode::Cochange => self.cochange(needed("a symbol, a file or a folder")?),
            Mode::Owners => self.owners(target.unwrap_or(".")),
            Mode::Branch => self.branch(target),
        }
    }

    /// The answers for the few definitions of a name, each after a row that says which. Else the name's error.
    fn answer_each(&mut self, request: &Request, error: snapdex_analysis::Error) -> snapdex_analysis::Result<Rows> {
        let written = request.target.as_deref().unwrap_or_default().trim();
        let meanings = self.lookup.few_meanings(written);
        if meanings.is_empty() {
            return Err(error);
        }
        (self.summary.target, self.summary.definitions) = (Some(written.to_owned()), Some(meanings.len()));
        let (mut rows, mut total) = (Vec::new(), 0);
        for chosen in meanings {
            let has_heading = (self.scope.offset..self.scope.end()).contains(&total);
            total += 1;
            let [start, end] = [self.scope.offset, self.scope.end()].map(|count| count.saturating_sub(total));
            let scope = Scope { offset: start, limit: end - start, ..self.scope.clone() };
            let mut question = Question::new(self.context, &scope, request.mode, Some(chosen))?;
            let (own, count) = question.answer(request)?;
            let (definition, commits) = (text::headline(&question.summary, count), question.summary.commits);
            rows.extend(
                has_heading.then_some(Row::Definition(row::Definition { definition, commits })).into_iter().chain(own),
            );
            total += count;
            question.notes.retain(|note| !self.notes.contains(note));
            self.notes.extend(question.notes);
            self.summary.window = self.summary.window.take().or(question.summary.window);
        }
        Ok((rows, total))
    }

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
