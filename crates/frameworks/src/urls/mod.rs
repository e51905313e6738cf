//! Patterns of URLs in one notation, and which of them a request fits.

mod matching;
mod notation;
mod regex;
#[cfg(test)]
mod tests;

pub use matching::{Fit, Served, Url};
use snapdex_model::Name;
use snapdex_model::wiring::{Pattern, Piece, Pointer};

/// Stands in a pattern for a part that is computed.
pub const UNKNOWN: &str = "{?}";
pub(crate) const METHODS: [&str; 7] = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"];
/// The most patterns that optional parts make of one.
const MAX_VARIANTS: usize = 8;

/// A pattern or a prefix, with its parameters written `{name}`.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shape {
    /// Empty, or starting with `/`.
    pub text: String,
    /// Whether its last parameter may take several segments.
    pub takes_rest: bool,
    /// Whether some of it is computed, or may be.
    pub is_partial: bool,
}

/// A text with its constants put in, and [`UNKNOWN`] for the rest.
pub fn spelled(text: &[Piece], mut constant: impl FnMut(&Pointer) -> Option<Name>) -> String {
    let piece = |piece: &Piece| match piece {
        Piece::Literal(text) => text.clone(),
        Piece::Constant(pointer) => constant(pointer).unwrap_or(UNKNOWN.into()),
        Piece::Unknown => UNKNOWN.into(),
        Piece::Optional => Name::default(),
    };
    text.iter().map(piece).collect()
}

impl Shape {
    /// Each shape that a pattern has, with and without its optional parts. There is at least one.
    pub fn all_of(pattern: &Pattern, constant: impl FnMut(&Pointer) -> Option<Name>) -> Vec<Self> {
        let text = spelled(&pattern.text, constant);
        let mut shapes = if pattern.is_regex { regex::shapes(&text) } else { notation::shapes(&text) };
        for shape in shapes.iter_mut().filter(|shape| !shape.text.is_empty()) {
            let end = if shape.text.ends_with('/') { "/" } else { "" };
            let segments = shape.text.trim_start_matches('~').split('/').filter(|segment| !segment.is_empty());
            shape.text = segments.flat_map(|segment| ["/", segment]).chain([end]).collect();
        }
        let is_partial = pattern.text.contains(&Piece::Optional) || text.contains(UNKNOWN);
        shapes.iter_mut().for_each(|shape| shape.is_partial = is_partial);
        shapes.dedup();
        shapes
    }

    /// Itself as a prefix of another.
    pub fn then(&self, inner: &Self) -> Self {
        let is_partial = self.is_partial || inner.is_partial;
        match inner.text.as_str() {
            "" => Self { is_partial, ..self.clone() },
            text => {
                let start = self.text.trim_end_matches('/');
                let start = start.strip_suffix("/{?}").filter(|_| text.starts_with("/{?}")).unwrap_or(start);
                Self { text: format!("{start}{text}"), is_partial, ..*inner }
            }
        }
    }

    /// Itself with some texts in the place of others.
    pub fn with_tokens(mut self, tokens: &[(Name, Name)]) -> Self {
        for (token, text) in tokens {
            while let Some(at) = self.text.to_ascii_lowercase().find(token.as_str()).filter(|_| !text.contains('[')) {
                self.text.replace_range(at..at + token.len(), text);
            }
        }
        self
    }
}

/// Adds an optional part to some shapes: each stays, and is also followed by each of `parts`.
fn add_optional(shapes: &mut Vec<Shape>, parts: &[Shape]) {
    let longer = shapes
        .iter()
        .flat_map(|shape| parts.iter().map(|part| Shape { text: format!("{}{}", shape.text, part.text), ..*part }));
    let longer: Vec<_> = longer.collect();
    shapes.extend(longer);
    shapes.drain(..shapes.len().saturating_sub(MAX_VARIANTS));
}

fn add_text(shapes: &mut [Shape], text: &str) {
    shapes.iter_mut().for_each(|shape| shape.text.push_str(text));
}

fn add_parameter(shapes: &mut [Shape], name: &str, takes_rest: bool) {
    for shape in shapes {
        shape.text.extend(["{", name, "}"]);
        shape.takes_rest = takes_rest;
    }
}

/// The text inside the bracket that `text` starts with, and what follows it.
fn bracketed(text: &str, [open, close]: [char; 2]) -> Option<(&str, &str)> {
    let (mut depth, mut is_escaped) = (0, false);
    for (at, letter) in text.char_indices() {
        match letter {
            _ if std::mem::take(&mut is_escaped) => {}
            '\\' => is_escaped = true,
            _ if letter == open => depth += 1,
            _ if letter == close && depth == 1 => return Some((&text[1..at], &text[at + 1..])),
            _ if letter == close => depth -= 1,
            _ => {}
        }
    }
    None
}

/// How a route is written: its method, unless any will do, and its pattern.
pub fn label(method: &str, pattern: &str) -> String {
    let pattern = if pattern.is_empty() { "/" } else { pattern };
    if method.is_empty() { pattern.to_owned() } else { format!("{method} {pattern}") }
}

/// The method that a text starts with, if any, and the rest.
pub fn split_method(text: &str) -> (Option<&'static str>, &str) {
    let method = |(word, rest)| {
        Some((Some(METHODS.into_iter().find(|it| it.eq_ignore_ascii_case(word))?), str::trim_start(rest)))
    };
    text.split_once(' ').and_then(method).unwrap_or((None, text))
}

/// The method in the name of a call, as in `get`, `HttpPost`, `MapPut` or `deleteJson`.
pub(crate) fn method_in(name: &str) -> Option<&'static str> {
    let name = name.trim_start_matches("Http").trim_start_matches("Map").trim_start_matches('$');
    METHODS.into_iter().find(|method| name.get(..method.len()).is_some_and(|start| start.eq_ignore_ascii_case(method)))
}
