//! One result of a search, and how results are written.

use schemars::JsonSchema;
use serde::Serialize;
use snapdex_model::SymbolKind;
use snapdex_snapshot::{FileId, StoredSymbol, View};

use super::{Mode, Search};
use crate::code::repository_of;
use crate::text::{clip, counted, push_line};
use crate::{Page, Result};

/// A longer line is cut to this much around its match.
const MAX_LINE_BYTES: usize = 400;
const MAX_SHOWN_CHARACTERS: usize = 140;

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub(crate) struct Hit {
    pub repo: String,
    pub path: String,
    /// The line of the definition's name; in `text` and `regex`, the line that matches.
    pub line: u32,
    /// The last line of the definition; in `text` and `regex`, the same as `line`.
    pub end_line: u32,
    /// The bare name of the innermost enclosing definition or section; null outside any.
    pub name: Option<String>,
    pub qualified_name: Option<String>,
    pub kind: Option<SymbolKind>,
    /// Higher is better. Scores compare within one answer only.
    pub score: f32,
    /// The text at `line`. An ellipsis marks where a very long line was cut.
    pub text: String,
    /// Other lines that match the query.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub matches: Vec<Line>,
    /// With `explain`: what the score is the sum of, largest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub signals: Vec<Share>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub(crate) struct Line {
    pub line: u32,
    pub text: String,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub(crate) struct Share {
    pub signal: &'static str,
    /// What was measured, as a rule between 0 and 1.
    pub value: f32,
    /// What that adds to the score.
    pub share: f32,
}

impl Hit {
    /// A definition, shown by the line of its name.
    pub fn of_symbol(view: &View, symbol: &StoredSymbol, score: f32) -> Result<Self> {
        let (start, text) = view.line(symbol.file, symbol.line)?;
        let text = shorten(&text, symbol.name_offset.saturating_sub(start) as usize);
        let hit = Self::of_line(view, symbol.file, Some(symbol), Line { line: symbol.line, text })?;
        Ok(Self { end_line: symbol.end_line, score, ..hit })
    }

    pub fn of_line(view: &View, file: FileId, symbol: Option<&StoredSymbol>, line: Line) -> Result<Self> {
        Ok(Self {
            repo: repository_of(view, file)?.to_owned(),
            path: view.path(file)?.to_owned(),
            line: line.line,
            end_line: line.line,
            name: symbol.map(|symbol| symbol.name.to_owned()),
            qualified_name: symbol.map(StoredSymbol::qualified_name),
            kind: symbol.map(|symbol| symbol.kind),
            score: 1.0,
            text: line.text,
            matches: Vec::new(),
            signals: Vec::new(),
        })
    }
}

/// `line`, or the part of a long one around `offset`.
pub(crate) fn shorten(line: &str, offset: usize) -> String {
    if line.len() <= MAX_LINE_BYTES {
        return line.to_owned();
    }
    let start = line.floor_char_boundary(offset.saturating_sub(MAX_LINE_BYTES / 8));
    let end = line.floor_char_boundary(start + MAX_LINE_BYTES);
    let mark = |is_cut| if is_cut { "…" } else { "" };
    format!("{}{}{}", mark(start > 0), &line[start..end], mark(end < line.len()))
}

pub(super) fn write(page: &Page<Search>) -> String {
    let is_exact = matches!(page.summary.mode, Mode::Text | Mode::Regex);
    let mut text = match page.summary.mode {
        _ if page.total == 0 => "no matches".to_owned(),
        _ if page.summary.uncounted => format!("over {}", counted(page.total, if is_exact { "line" } else { "match" })),
        Mode::Text | Mode::Regex => counted(page.total, "line"),
        Mode::Symbol => counted(page.total, "definition"),
        _ => "best matches first".to_owned(),
    };
    text.push('\n');
    let mut previous: Option<&Hit> = None;
    for hit in page.results {
        let neighbour =
            previous.replace(hit).filter(|previous| (&previous.repo, &previous.path) == (&hit.repo, &hit.path));
        if neighbour.is_none() {
            push_line!(text, "{}", page.path(&hit.repo, &hit.path));
        }
        if is_exact { write_line(&mut text, hit, neighbour) } else { write_definition(&mut text, hit) }
    }
    text
}

/// Lines of one definition name it once.
fn write_line(text: &mut String, hit: &Hit, neighbour: Option<&Hit>) {
    let is_new = neighbour.is_none_or(|neighbour| neighbour.qualified_name != hit.qualified_name);
    match &hit.qualified_name {
        Some(name) if is_new => push_line!(text, "  {}  {name}  {}", hit.line, hit.text.trim()),
        Some(_) => push_line!(text, "    {}  {}", hit.line, hit.text.trim()),
        None => push_line!(text, "  {}  {}", hit.line, hit.text.trim()),
    }
}

fn write_definition(text: &mut String, hit: &Hit) {
    let end = if hit.end_line > hit.line { format!("-{}", hit.end_line) } else { String::new() };
    let source = clip(hit.text.trim(), MAX_SHOWN_CHARACTERS);
    match (&hit.qualified_name, hit.kind) {
        (Some(name), Some(SymbolKind::Section)) => push_line!(text, "  {}{end}  section {name}", hit.line),
        (Some(name), _) if hit.name.as_ref() != Some(name) || !source.contains(name.as_str()) => {
            push_line!(text, "  {}{end}  {name}  {source}", hit.line);
        }
        _ => push_line!(text, "  {}{end}  {source}", hit.line),
    }
    for line in &hit.matches {
        push_line!(text, "    {}  {}", line.line, clip(line.text.trim(), MAX_SHOWN_CHARACTERS));
    }
    if !hit.signals.is_empty() {
        let shares: Vec<_> = hit.signals.iter().map(|share| format!("{} {:+.2}", share.signal, share.share)).collect();
        push_line!(text, "    score {:.2}: {}", hit.score, shares.join(", "));
    }
}
