//! The `git` tool's answers as text.

use std::collections::BTreeSet;

use snapdex_model::OneLine;

use super::row::{Base, Checkout, CommitLine, LineCounts, Lines, Origin, Owner, Row, Status, Summary};
use super::{Git, Mode};
use crate::Page;
use crate::text::{clip, counted, push_line};

const LONGEST_SUBJECT: usize = 160;
const LONGEST_NAME: usize = 60;

pub(super) fn write(page: &Page<Git>) -> String {
    let mut text = headline(page.summary, page.total).one_line() + "\n";
    let (mut described, mut of_commits) = (BTreeSet::new(), page.summary.commits.unwrap_or_default());
    for row in page.results {
        match row {
            Row::Definition(heading) => {
                push_line!(text, "== {}", heading.definition.one_line());
                of_commits = heading.commits.unwrap_or_default();
            }
            Row::Status(file) => push_line!(text, "{}", file_line(file)),
            Row::Patch(patch) => {
                push_line!(text, "{}{}", file_line(&patch.file), line_counts(Some(patch.counts)));
                text.push_str(&patch.text);
            }
            Row::Commit(logged) => {
                let repo = logged.repo.as_ref().map(|repo| page.path(repo, "")).unwrap_or_default();
                let moved = logged
                    .old_path
                    .as_ref()
                    .map(|path| format!("  [moved from {}]", path.one_line()))
                    .unwrap_or_default();
                push_line!(text, "{repo}{}{moved}", commit_line(&logged.commit));
                logged.body.lines().filter(|line| !line.is_empty()).for_each(|line| push_line!(text, "    {line}"));
            }
            Row::Lines(lines) => {
                match &lines.commit {
                    Some(commit) if described.insert(&commit.commit) => push_line!(text, "{}", commit_line(commit)),
                    Some(commit) => push_line!(text, "{:.8}", commit.commit),
                    None => push_line!(text, "{}", unattributed(lines, page.summary)),
                }
                lines.text.lines().zip(lines.line..).for_each(|(line, number)| push_line!(text, "{number}\t{line}"));
            }
            Row::Companion(file) => {
                push_line!(text, "{} of {of_commits}  {}", file.commits, page.path(&file.repo, &file.path));
            }
            Row::Owner(Owner::Codeowners { path, line, pattern, owners, files, .. }) => {
                let owners = if owners.is_empty() { "nobody".to_owned() } else { owners.join(" ") };
                push_line!(text, "{owners}  {pattern} in {}:{line}, for {}", path.one_line(), counted(*files, "file"));
            }
            Row::Owner(Owner::History { author, email, commits, date }) => {
                push_line!(text, "{}  {}, last on {date}", person(author, email), counted(*commits as usize, "commit"));
            }
        }
    }
    text
}

pub(super) fn headline(summary: &Summary, total: usize) -> String {
    let target = summary.target.as_deref().unwrap_or_default();
    let commits = counted(summary.commits.map_or(total, |commits| commits as usize), "commit");
    let checkout = summary.checkout.as_ref().map(checkout_line).unwrap_or_default();
    if let Some(count) = summary.definitions {
        return format!("{target}: {count} definitions, the most used first");
    }
    match summary.mode {
        Mode::Status if target.is_empty() => format!("{checkout}: {} changed", counted(total, "file")),
        Mode::Status => format!("{checkout}: {} changed in {target}", counted(total, "file")),
        Mode::Diff if total == 0 => format!("{target}: no changes"),
        Mode::Diff => format!("{target}{}", line_counts(summary.churn)),
        Mode::Log if target.is_empty() => commits,
        Mode::Log if summary.commits.is_none() => target.to_owned(),
        Mode::Log => format!("{target}  {commits}{}", line_counts(summary.churn)),
        Mode::Search => format!("{commits} with `{target}`"),
        Mode::Blame => target.to_owned(),
        Mode::Cochange => format!("{target}  changed with {} in {commits}", counted(total, "file")),
        Mode::Owners if summary.commits.is_some() => format!("{target}  owners, and the authors of {commits}"),
        Mode::Owners => format!("{target}  owners"),
        Mode::Branch => match &summary.base {
            Some(Base { name, merge_base, ahead, behind }) => {
                let fork = merge_base.as_ref().map_or("no merge base".to_owned(), |id| format!("merge base {id:.8}"));
                format!("{checkout}: {ahead} ahead of {name} and {behind} behind, {fork}")
            }
            None => checkout,
        },
    }
}

fn checkout_line(Checkout { branch, commit, operation }: &Checkout) -> String {
    let commit = commit.as_ref().map_or("with no commit".to_owned(), |id| format!("at {id:.8}"));
    let operation = operation.map(|operation| format!(", {operation} in progress")).unwrap_or_default();
    format!("{} {commit}{operation}", branch.as_deref().unwrap_or("detached HEAD"))
}

fn file_line(Status { path, old_path, change, staged }: &Status) -> String {
    let from = old_path.as_ref().map(|path| format!(" from {path}")).unwrap_or_default();
    let staged = match *staged {
        Some("all") => ", staged",
        Some("part") => ", partly staged",
        _ => "",
    };
    format!("{path}  {change}{from}{staged}").one_line()
}

fn line_counts(counts: Option<LineCounts>) -> String {
    let counts = counts.filter(|counts| counts.added + counts.removed > 0);
    counts.map(|LineCounts { added, removed }| format!(", +{added} -{removed}")).unwrap_or_default()
}

fn commit_line(CommitLine { commit, date, author, email, subject }: &CommitLine) -> String {
    format!("{commit:.8} {date} {}: {}", person(author, email), clip(subject, LONGEST_SUBJECT))
}

fn person(name: &str, email: &str) -> String {
    let name = clip(name, LONGEST_NAME);
    if email.is_empty() { name.into_owned() } else { format!("{name} <{email}>") }
}

fn unattributed(lines: &Lines, summary: &Summary) -> String {
    let head = summary.window.as_ref().map_or("", |window| &window.head);
    match lines.origin {
        Origin::Uncommitted => format!("[not committed as of {head:.8}]"),
        Origin::BeforeWindow => "[older than the history]".to_owned(),
        Origin::Shallow => "[older than the shallow clone]".to_owned(),
        Origin::Unknown | Origin::Commit => "[unknown: git took a version of the file for binary]".to_owned(),
    }
}
