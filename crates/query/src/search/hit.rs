//! One result of a search.

use schemars::JsonSchema;
use serde::Serialize;
use snapdex_analysis::code::repository_of;
use snapdex_model::SymbolKind;
use snapdex_snapshot::{FileId, StoredSymbol, View};

use crate::Result;

/// A longer line is cut to this much around its match.
const MAX_LINE_BYTES: usize = 400;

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
