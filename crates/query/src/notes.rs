//! Team notes: Markdown files that are shown beside the symbols and paths that they name.

use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::Serialize;
use snapdex_analysis::code::normal_path;
use snapdex_analysis::lookup::{Lookup, Written};
use snapdex_model::{OneLine, is_within};
use snapdex_snapshot::View;

use crate::text::{clip, listed, push_line, single_spaced};
use crate::{Context, Result, Scope};

const FOLDER: &str = ".snapdex/notes/";
const MOST_ANCHORS: usize = 50;
const LONGEST_TEXT: usize = 400;
/// An answer has one note for this many tokens of its budget.
const TOKENS_PER_NOTE: usize = 400;

/// A file in `.snapdex/notes/` about something in the answer.
#[derive(Clone, Serialize, JsonSchema)]
pub(crate) struct TeamNote {
    repo: String,
    path: String,
    /// Its anchors that the answer touches.
    anchors: Vec<String>,
    /// Its anchors that name nothing any more.
    gone: Vec<String>,
    /// The start of its text, on one line.
    text: String,
}

/// Code that an answer shows.
pub(crate) struct Topic<'a> {
    pub repo: &'a str,
    pub path: &'a str,
    /// In the view's text, if it has them.
    pub lines: Option<RangeInclusive<u32>>,
    /// The bare name of the symbol, if it is one.
    pub name: Option<&'a str>,
    /// Whether a change takes it away, so that it counts as gone even where the view still has it.
    pub is_removed: bool,
}

impl<'a> Topic<'a> {
    /// Some lines of a file in the view.
    pub fn lines(repo: &'a str, path: &'a str, lines: RangeInclusive<u32>) -> Self {
        Self { repo, path, lines: Some(lines), name: None, is_removed: false }
    }
}

#[derive(Default)]
struct Standing {
    is_touched: bool,
    is_gone: bool,
}

/// The notes on these topics, as many as suit the budget. Only a first page has any.
pub(crate) fn about(
    context: &Context,
    scope: &Scope,
    topics: &[Topic],
    notes: &mut Vec<String>,
) -> Result<Vec<TeamNote>> {
    if scope.offset > 0 {
        return Ok(Vec::new());
    }
    let (view, mut found) = (&context.view, Vec::new());
    for (repository, repo) in view.repositories().iter().enumerate() {
        let lookup = Lookup::new(context, Some(repo))?;
        let topics: Vec<&Topic> = topics.iter().filter(|topic| topic.repo == repo).collect();
        let files = view.files_with_prefix(repository, FOLDER)?.into_iter();
        for (path, file) in files.filter(|(path, _)| path.ends_with(".md") && !topics.is_empty()) {
            context.stop.check()?;
            let text = view.text(file)?;
            let (declared, body) = parse(&text);
            let mentioned = if declared.is_empty() { code_spans(body) } else { Vec::new() };
            let (mut anchors, mut gone) = (Vec::new(), Vec::new());
            for &anchor in declared.iter().chain(&mentioned).take(MOST_ANCHORS) {
                let standing = standing(view, &lookup, anchor, &topics)?;
                // Text names much that was never a symbol, so a mention is missed only where the answer is about it.
                let is_missed = standing.is_gone && (standing.is_touched || mentioned.is_empty());
                anchors.extend(standing.is_touched.then(|| anchor.to_owned()));
                gone.extend(is_missed.then(|| anchor.to_owned()));
            }
            if !anchors.is_empty() || (!gone.is_empty() && topics.iter().any(|topic| topic.path == path)) {
                let words = single_spaced(body.trim_start().trim_start_matches('#'));
                let text = clip(&words, LONGEST_TEXT).into_owned();
                found.push(TeamNote { repo: repo.clone(), path: path.to_owned(), anchors, gone, text });
            }
        }
    }
    found.sort_by_key(|note| note.gone.is_empty());
    let shown = scope.max_tokens.map_or(usize::MAX, |budget| budget / TOKENS_PER_NOTE).min(found.len());
    let others: Vec<String> = found.drain(shown..).map(|note| note.path).collect();
    notes.extend((!others.is_empty()).then(|| format!("Team notes not shown: {}.", listed(&others, 3))));
    Ok(found)
}

fn standing(view: &View, lookup: &Lookup, anchor: &str, topics: &[&Topic]) -> Result<Standing> {
    let path = normal_path(anchor);
    if path.is_empty() {
        return Ok(Standing::default());
    }
    let is_touched = topics.iter().any(|topic| is_within(topic.path, &path));
    if is_touched || lookup.exact_place(anchor)?.is_some() {
        let is_gone = topics.iter().any(|topic| topic.is_removed && topic.name.is_none() && topic.path == path);
        return Ok(Standing { is_touched, is_gone });
    }
    let symbols = lookup.symbols_if_any(anchor)?;
    if symbols.is_empty() {
        let Written::Name(written) = Written::parse(anchor) else { return Ok(Standing::default()) };
        let is_its_place =
            |topic: &&Topic| (topic.is_removed && topic.name == Some(written.name)) || written.path == Some(topic.path);
        return Ok(Standing { is_touched: topics.iter().any(is_its_place), is_gone: true });
    }
    let mut standing = Standing { is_touched: false, is_gone: true };
    for symbol in symbols {
        let (path, mut is_removed) = (view.path(symbol.file)?, false);
        for topic in topics.iter().filter(|topic| topic.path == path) {
            let Some(lines) = &topic.lines else { continue };
            standing.is_touched |= *lines.start() <= symbol.end_line && symbol.start_line <= *lines.end();
            is_removed |= topic.is_removed && lines.contains(&symbol.start_line) && lines.contains(&symbol.end_line);
        }
        standing.is_gone &= is_removed;
    }
    Ok(standing)
}

/// The anchors of a note's front matter, or else those in its heading, and its text after the front matter.
fn parse(text: &str) -> (Vec<&str>, &str) {
    let (front, body) = text.strip_prefix("---\n").and_then(|rest| rest.split_once("\n---")).unwrap_or(("", text));
    let mut lines = front.lines().skip_while(|line| !line.starts_with("anchors:"));
    let inline = lines.next().and_then(|line| line.strip_prefix("anchors:")).unwrap_or_default().split(',');
    let items = inline.chain(lines.map_while(|line| line.trim_start().strip_prefix("- ")));
    let items = items.map(|item| item.trim_matches([' ', '[', ']', '"', '\'', '`']));
    let anchors: Vec<&str> = items.filter(|item| !item.is_empty()).collect();
    let heading = body.trim_start().lines().next().filter(|line| line.starts_with('#'));
    (if anchors.is_empty() { code_spans(heading.unwrap_or_default()) } else { anchors }, body)
}

fn code_spans(text: &str) -> Vec<&str> {
    let mut spans = Vec::new();
    for span in text.lines().flat_map(|line| line.split('`').skip(1).step_by(2)) {
        if !span.is_empty() && !span.contains(' ') && spans.len() < MOST_ANCHORS && !spans.contains(&span) {
            spans.push(span);
        }
    }
    spans
}

impl TeamNote {
    /// What it is about and what it says, on one line.
    pub fn line(&self) -> String {
        let about = if self.anchors.is_empty() { String::new() } else { format!(" on {}", listed(&self.anchors, 3)) };
        let gone = if self.gone.is_empty() { String::new() } else { format!(" [gone: {}]", listed(&self.gone, 3)) };
        format!("{}{about}{gone}: {}", self.path.one_line(), self.text)
    }
}

/// Appends a line for each note.
pub(crate) fn write(notes: &[TeamNote], text: &mut String) {
    notes.iter().for_each(|note| push_line!(text, "team note {}", note.line()));
}
