//! Finds credentials in text and overwrites them.
//!
//! Each byte of a secret becomes a letter: no offset moves, and a string, a comment or a bare word stays what it was.
//! In source code only strings and comments are masked.

mod assigned;
mod bytes;
mod code;
mod connections;
mod encoded;
mod files;
mod marks;
mod names;
mod pairs;
mod private_key;
mod scan;
mod shape;
mod syntax;
#[cfg(test)]
mod tests;
mod tokens;
mod wholesale;

use std::ops::Range;

use files::Kind;
pub use files::{is_environment_file, is_secret_file};
pub use marks::masks_in;

use crate::detect;

/// The secrets that were masked in a text.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Masked {
    /// How many there were.
    pub count: usize,
    /// The lines that changed, in ascending order.
    pub lines: Vec<u32>,
}

/// Overwrites the credentials in prose, such as a commit's message.
pub fn mask(text: &mut String) -> Masked {
    let secrets = scan::secrets(text.as_bytes(), Kind::Prose);
    overwrite(text, secrets)
}

/// Overwrites the credentials in the text of the file at `path`, keeping every line and offset where it was.
pub fn mask_file(path: &str, text: &mut String) -> Masked {
    let (language, bytes) = (detect(path, text).filter(|language| !language.wraps_any_text()), text.as_bytes());
    let kind = Kind::of(path, language);
    let mut secrets = scan::secrets(bytes, kind);
    let values = if is_environment_file(path) {
        wholesale::in_environment(bytes)
    } else if kind == Kind::Code {
        if let Some(language) = language.filter(|_| !secrets.is_empty()) {
            code::spare(language, text, &mut secrets);
        }
        Vec::new()
    } else {
        let named = files::is_named_for_secrets(path).then(|| wholesale::in_file_of_secrets(bytes));
        [wholesale::in_kubernetes_secrets(bytes), named.unwrap_or_default()].concat()
    };
    secrets.extend(values.into_iter().map(|value| vec![value]));
    overwrite(text, secrets)
}

fn overwrite(text: &mut String, secrets: Vec<Vec<Range<usize>>>) -> Masked {
    if secrets.is_empty() {
        return Masked::default();
    }
    // Each piece, and whether it is the first of its secret.
    let numbered = |pieces: Vec<Range<usize>>| pieces.into_iter().enumerate().map(|(at, piece)| (piece, at == 0));
    let mut pieces: Vec<_> = secrets.into_iter().flat_map(numbered).collect();
    pieces.sort_by_key(|(piece, is_first)| (piece.start, *is_first));
    pieces.dedup_by(|(next, _), (kept, _)| {
        let overlaps = next.start < kept.end;
        kept.end = if overlaps { kept.end.max(next.end) } else { kept.end };
        overlaps
    });
    let (mut found, mut masked, mut line) = (Masked::default(), String::with_capacity(text.len()), 1);
    for (piece, is_first) in pieces {
        let start = text.floor_char_boundary(piece.start).max(masked.len());
        let kept = &text[masked.len()..start];
        line += memchr::memchr_iter(b'\n', kept.as_bytes()).count() as u32;
        found.lines.push(line);
        found.count += usize::from(is_first || found.count == 0);
        masked.push_str(kept);
        masked.extend(marks::mask_of(text.ceil_char_boundary(piece.end).saturating_sub(start)));
    }
    masked.push_str(&text[masked.len()..]);
    *text = masked;
    found.lines.dedup();
    found
}
