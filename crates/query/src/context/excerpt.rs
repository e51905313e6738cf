//! The lines of a definition that are worth their tokens.

use std::ops::RangeInclusive;

use snapdex_analysis::code::first_line;
use snapdex_snapshot::{StoredSymbol, View};

use crate::search::auto::Ranked;
use crate::search::{Line, shorten};
use crate::{Result, count_tokens};

/// Code is shown whole up to this length, and a type or section up to the second.
const MAX_BODY_LINES: u32 = 90;
const MAX_OUTLINE_LINES: u32 = 40;
const LINES_AROUND_MATCH: u32 = 12;
/// The number and the line end.
const TOKENS_BESIDE_A_LINE: usize = 3;

/// A doc comment gives way to the code that lies this much further from what matters.
const DISTANCE_OF_DOCS: u32 = 6;

/// In order.
pub(super) struct Excerpt(Vec<Entry>);

struct Entry {
    /// From what matters: the header, or a line that matches the task.
    distance: u32,
    tokens: usize,
    line: Line,
}

impl Excerpt {
    pub fn of(view: &View, ranked: &Ranked, matched: &[u32]) -> Result<Self> {
        let whole = extent(view, ranked)?;
        let anchors: Vec<u32> = matched.iter().copied().chain(ranked.symbol.map(|symbol| symbol.line)).collect();
        let distance = |line: u32| anchors.iter().map(|anchor| anchor.abs_diff(line)).min().unwrap_or(line);
        let members = ranked.symbol.filter(|symbol| !symbol.kind.is_callable()).map(|symbol| members(view, &symbol));
        let members = members.transpose()?.unwrap_or_default();
        let is_body = ranked.symbol.is_some_and(|symbol| symbol.kind.is_callable());
        let most = if is_body { MAX_BODY_LINES } else { MAX_OUTLINE_LINES };
        let is_long = whole.end().saturating_sub(*whole.start()) >= most;
        // A long type is outlined, which leaves its members' bodies to be results of their own.
        let is_shown = |line: u32| {
            let started = members.partition_point(|member| member.start_line <= line);
            match members[..started].last().filter(|member| line <= member.end_line) {
                Some(member) => line == member.line,
                None => is_body || distance(line) <= LINES_AROUND_MATCH,
            }
        };
        let text = view.lines(ranked.file, whole.clone())?;
        let numbered = whole.zip(text.lines()).filter(|&(line, _)| !is_long || is_shown(line));
        let header = ranked.symbol.map_or(0, |symbol| symbol.start_line);
        let remoteness = |line: u32| distance(line) + u32::from(line < header && distance(line) > 0) * DISTANCE_OF_DOCS;
        let mut lines = Vec::from_iter(numbered);
        lines.sort_by_cached_key(|&(line, _)| remoteness(line));
        lines.truncate(most as usize);
        lines.sort_by_key(|&(line, _)| line);
        let entry = |(line, text)| {
            let text = shorten(text, 0);
            let tokens = count_tokens(&text) + TOKENS_BESIDE_A_LINE;
            Entry { distance: remoteness(line), tokens, line: Line { line, text } }
        };
        Ok(Self(lines.into_iter().map(entry).collect()))
    }

    pub fn retain(&mut self, mut keep: impl FnMut(u32) -> bool) {
        self.0.retain(|entry| keep(entry.line.line));
    }

    /// Keeps these lines before most others.
    pub fn favour(&mut self, lines: impl Iterator<Item = u32>) {
        for line in lines {
            let entry = self.0.iter_mut().find(|entry| entry.line.line == line);
            entry.into_iter().for_each(|entry| entry.distance = entry.distance.min(1));
        }
    }

    pub fn has_text(&self) -> bool {
        self.0.iter().any(|entry| entry.line.text.contains(char::is_alphanumeric))
    }

    /// What it takes whole.
    pub fn tokens(&self) -> usize {
        self.0.iter().map(|entry| entry.tokens).sum()
    }

    /// The nearest lines that fit in `tokens`, and at least one.
    pub fn within(mut self, tokens: usize) -> Vec<Line> {
        self.0.sort_by_key(|entry| entry.distance);
        let mut spent = 0;
        let fitting = self.0.iter().take_while(|entry| {
            spent += entry.tokens;
            spent <= tokens
        });
        let count = fitting.count().max(1);
        let mut lines: Vec<Line> = self.0.into_iter().take(count).map(|entry| entry.line).collect();
        lines.sort_by_key(|line| line.line);
        lines
    }
}

/// A symbol's lines with its doc comment, or those of a passage outside any symbol.
fn extent(view: &View, ranked: &Ranked) -> Result<RangeInclusive<u32>> {
    let line_at = |offset| view.line_at(ranked.file, offset);
    Ok(match (&ranked.symbol, ranked.passage.pieces.first().zip(ranked.passage.pieces.last())) {
        (Some(symbol), _) => first_line(view, symbol)?..=symbol.end_line,
        (None, Some((first, last))) => line_at(first.start)?..=line_at(last.end.saturating_sub(1))?,
        (None, None) => 1..=1,
    })
}

/// The symbols directly inside `owner`, in order. Each starts at its doc comment.
fn members<'a>(view: &'a View, owner: &StoredSymbol) -> Result<Vec<StoredSymbol<'a>>> {
    let mut members = Vec::new();
    for id in view.symbols_in(owner.file)?.skip_while(|id| id.row <= owner.id.row) {
        let mut symbol = view.symbol(id)?;
        if symbol.span.start >= owner.span.end {
            break;
        }
        if symbol.parent == Some(owner.id) {
            symbol.start_line = first_line(view, &symbol)?;
            members.push(symbol);
        }
    }
    Ok(members)
}
