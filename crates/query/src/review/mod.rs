//! The `review` tool: from a change to its symbols, their callers and tests, and the risk.

mod gate;
mod history;
mod markdown;
mod reach;
mod risk;
mod rows;
mod sarif;
mod text;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use snapdex_analysis::change::{self, Change, Edit, FileChange};
use snapdex_analysis::code::place_of;
use snapdex_analysis::lookup::Lookup;
use snapdex_analysis::patch;
use snapdex_git::Comparison;
use snapdex_snapshot::RepositoryId;

use self::reach::{Impact, Reach};
use self::risk::{Level, Reason};
use self::rows::{Counts, Row, Rows};
use crate::graph::Graph;
use crate::notes::{self, TeamNote, Topic};
use crate::{Answer, Context, Error, Format, Page, Result, Scope, Step, Tool, test_wording, wording};

/// The rule `blind_spot` names all that they bear on; the notes say what the first few are.
const MOST_BLIND_SPOTS: usize = 5;

pub(crate) struct Review;

#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct Request {
    /// All changes since HEAD left this branch
    ///
    /// Uncommitted changes are included.
    base: Option<String>,
    /// A..B, A...B or one commit
    range: Option<String>,
    /// Only what is staged
    #[serde(default)]
    staged: bool,
    /// A unified diff, applied or not
    ///
    /// It needs no checkout. On the command line, give a file, or `-` for standard input.
    diff: Option<String>,
    /// Fail at this risk or above
    ///
    /// The command then exits with 1, as it does at any level if the review could not be made in full.
    fail_on: Option<Level>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Summary {
    /// The highest level among the reasons; low if nothing changed.
    risk: Level,
    /// Whether the risk is below `fail_on` and the review is whole; null without that.
    passed: Option<bool>,
    /// The gravest first.
    reasons: Vec<Reason>,
    /// What the results hold on all pages.
    counts: Counts,
    impact: Impact,
    /// Shell commands that run the likeliest tests, from the repository's root.
    test_commands: Vec<String>,
    /// From CODEOWNERS, for the changed files.
    owners: Vec<String>,
    /// Who changed those files most often.
    authors: Vec<String>,
    team_notes: Vec<TeamNote>,
    /// What stands before the results' paths in those of the checkout.
    #[serde(skip)]
    prefix: String,
}

impl Tool for Review {
    const NAME: &str = "review";
    const DESCRIPTION: &str = "What a change puts at risk. Gives changed symbols, callers that were not updated, tests \
        to run and a risk level. By default it reviews uncommitted changes.";
    const POSITIONAL: &[&str] = &[];
    const FROM_FILE: &[&str] = &["diff"];
    const EXAMPLES: &[&str] =
        &["--staged --fail-on high", "--base main --format markdown", "--diff change.patch --snapshot ./snapshot"];
    const EXTRA_FORMATS: &[Format] = &[Format::Markdown, Format::Sarif];

    type Request = Request;
    type Summary = Summary;
    type Item = Row;

    fn run(context: &Context, request: &Request, scope: &Scope) -> Result<Answer<Self>> {
        let mut notes = Vec::new();
        let (repository, files) = request.files(context, &Lookup::new(context, scope.repo.as_deref())?, &mut notes)?;
        let mut edits = change::edits(context, repository, &files)?;
        edits.sort_by_key(|edit| (edit.is_test(), edit.change, edit.file.path(), edit.line));
        let mut blind_spots = Vec::new();
        for spot in edits.iter().flat_map(|edit| &edit.blind_spots) {
            blind_spots.extend((!blind_spots.contains(spot)).then(|| spot.clone()));
        }
        notes.extend(wording::blind_spots(&blind_spots).iter().take(MOST_BLIND_SPOTS).map(|it| wording::sentence(it)));
        let reach = Reach::of(context, repository, &edits)?;
        let companions = history::companions(context, repository, &files)?;
        let is_current = context.evidence.freshness.is_current();
        let rules = edits.iter().zip(&reach.standings).map(|(edit, &standing)| risk::rules(edit, standing, is_current));
        let rules: Vec<_> = rules.collect();
        let reasons = risk::reasons(&edits, &rules, &companions);
        let risk = reasons.first().map_or(Level::Low, |reason| reason.level);
        let obstacles =
            request.fail_on.map(|_| gate::obstacles(context, repository, &files, &edits)).transpose()?.flatten();
        let passed = request.fail_on.map(|limit| files.is_empty() || (risk < limit && obstacles.is_none()));
        notes.extend(obstacles);
        let repo = &context.view.repositories()[repository];
        let rows = Rows::new(&context.view, repo, &edits, &rules, &reach, &companions)?;
        let (owners, authors) = history::people(context, repository, &files)?;
        let summary = Summary {
            risk,
            passed,
            reasons,
            counts: rows.counts(files.len()),
            test_commands: test_wording::commands(&context.view, repository, &reach.tests)?,
            impact: reach.impact,
            owners,
            authors,
            prefix: context.prefix_of(repository),
            team_notes: notes::about(context, scope, &topics(repo, &edits), &mut notes)?,
        };
        let widest = edits.iter().filter(|edit| edit.user_count() > 0).max_by_key(|edit| edit.user_count());
        let place = widest.and_then(|edit| edit.stored).map(|symbol| place_of(&context.view, &symbol)).transpose()?;
        let next = place.map(|place| Step::new::<Graph>(&[("relation", "impact"), ("symbol", &place)]));
        let answer = Answer::new(summary, rows.page(scope)?, rows.total());
        Ok(Answer { notes, next, failed_check: passed == Some(false), ..answer })
    }

    fn text(page: &Page<Self>) -> String {
        text::write(page)
    }

    fn extra_format(page: &Page<Self>, format: Format) -> Result<String> {
        Ok(if format == Format::Sarif { sarif::write(page) } else { markdown::write(page) })
    }

    fn path(row: &Row) -> Option<&str> {
        Some(&row.path)
    }
}

impl Request {
    fn files(
        &self,
        context: &Context,
        lookup: &Lookup,
        notes: &mut Vec<String>,
    ) -> Result<(RepositoryId, Vec<FileChange>)> {
        let comparison = match (&self.base, &self.range, self.staged, &self.diff) {
            (None, None, false, None) => Comparison::Uncommitted,
            (Some(base), None, false, None) => Comparison::Base(base.trim()),
            (None, Some(range), false, None) => Comparison::Range(range.trim()),
            (None, None, true, None) => Comparison::Staged,
            (None, None, false, Some(diff)) => {
                let patches = patch::read(diff).map_err(|error| Error::argument("diff", error.to_string()))?;
                let repository = change::repository_of_diff(&context.view, lookup, &patches)?;
                return Ok((repository, change::from_diff(context, repository, &patches)?));
            }
            _ => return Err(Error::argument("review", "give at most one of base, range, staged and diff.")),
        };
        let repository = match Vec::from_iter(lookup.repositories().filter(|it| context.folders.contains_key(it)))[..] {
            [only] => only,
            [] => {
                let cause = "there is no checkout of this repository to compare";
                let remedy = "Give the change as `diff`, or start snapdex with --worktree DIR";
                return Err(Error::unavailable(cause, remedy));
            }
            _ => {
                return Err(Error::argument("repo", "the workspace has several repositories. Name the one to review."));
            }
        };
        if let Some(operation) = context.checkout_of(repository)?.repository().operation() {
            notes.push(format!("A {operation} is in progress, so uncommitted changes include what it brings in."));
        }
        Ok((repository, change::from_git(context, repository, comparison)?))
    }
}

fn topics<'a>(repo: &'a str, edits: &'a [Edit]) -> Vec<Topic<'a>> {
    let mut topics = Vec::new();
    for edit in edits {
        let name = edit.symbol.as_ref().map(|symbol| symbol.name.as_str());
        let lines = edit.stored.map(|symbol| symbol.start_line..=symbol.end_line);
        topics.push(Topic { repo, path: edit.file.path(), lines, name, is_removed: edit.change == Change::Removed });
        let left = edit.file.old_path.as_deref().filter(|_| edit.file.old_path != edit.file.new_path);
        topics.extend(left.map(|path| Topic { repo, path, lines: None, name: None, is_removed: true }));
    }
    topics
}
