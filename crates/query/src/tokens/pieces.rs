//! Splits text as cl100k_base does before it merges bytes, which is by this pattern:
//!
//! ```text
//! (?i:'s|'t|'re|'ve|'m|'ll|'d) | [^\r\n\p{L}\p{N}]?\p{L}+ | \p{N}{1,3} | \x20?[^\s\p{L}\p{N}]+[\r\n]*
//!     | \s*[\r\n]+ | \s+(?!\S) | \s+
//! ```

use std::sync::LazyLock;

use regex_syntax::hir::{self, ClassUnicodeRange, HirKind};

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Letter,
    Number,
    Space,
    Other,
}

static LETTERS: LazyLock<Vec<ClassUnicodeRange>> = LazyLock::new(|| ranges(r"\p{L}"));
static NUMBERS: LazyLock<Vec<ClassUnicodeRange>> = LazyLock::new(|| ranges(r"\p{N}"));

fn ranges(pattern: &str) -> Vec<ClassUnicodeRange> {
    match regex_syntax::parse(pattern).map(hir::Hir::into_kind) {
        Ok(HirKind::Class(hir::Class::Unicode(class))) => class.ranges().to_vec(),
        _ => Vec::new(),
    }
}

fn is_in(ranges: &[ClassUnicodeRange], character: char) -> bool {
    ranges.get(ranges.partition_point(|range| range.end() < character)).is_some_and(|range| range.start() <= character)
}

fn class(character: char) -> Class {
    match character {
        'a'..='z' | 'A'..='Z' => Class::Letter,
        '0'..='9' => Class::Number,
        _ if character.is_whitespace() => Class::Space,
        _ if character.is_ascii() => Class::Other,
        _ if is_in(&LETTERS, character) => Class::Letter,
        _ if is_in(&NUMBERS, character) => Class::Number,
        _ => Class::Other,
    }
}

/// The pieces of `text`, in order.
pub fn pieces(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (piece, rest) = text.split_at(text.len() - after_first_piece(text)?.len());
        text = rest;
        Some(piece)
    })
}

fn after_first_piece(text: &str) -> Option<&str> {
    let mut characters = text.chars();
    let first = characters.next()?;
    let rest = characters.as_str();
    if first == '\''
        && let Some(rest) = after_contraction(rest)
    {
        return Some(rest);
    }
    Some(match (class(first), characters.next().map(class)) {
        (Class::Letter, _) => skip(rest, Class::Letter),
        (Class::Number, _) => skip_number(skip_number(rest)),
        (_, Some(Class::Letter)) if !is_line_end(first) => skip(rest, Class::Letter),
        (Class::Other, _) => skip(rest, Class::Other).trim_start_matches(is_line_end),
        (Class::Space, Some(Class::Other)) if first == ' ' => skip(rest, Class::Other).trim_start_matches(is_line_end),
        (Class::Space, _) => after_spaces(text),
    })
}

fn after_contraction(text: &str) -> Option<&str> {
    let mut characters = text.chars();
    let second = match characters.next()?.to_ascii_lowercase() {
        's' | 'ſ' | 't' | 'm' | 'd' => return Some(characters.as_str()),
        'r' | 'v' => 'e',
        'l' => 'l',
        _ => return None,
    };
    (characters.next()?.to_ascii_lowercase() == second).then_some(characters.as_str())
}

/// Spaces run to their last line end if they have one, and else leave their last to what follows.
fn after_spaces(text: &str) -> &str {
    let (spaces, rest) = text.split_at(text.len() - text.trim_start().len());
    match (spaces.rfind(is_line_end), spaces.char_indices().next_back()) {
        (Some(line_end), _) => &text[line_end + 1..],
        (None, Some((last, _))) if last > 0 && !rest.is_empty() => &text[last..],
        _ => rest,
    }
}

fn skip(text: &str, wanted: Class) -> &str {
    text.trim_start_matches(|character| class(character) == wanted)
}

fn skip_number(text: &str) -> &str {
    text.strip_prefix(|character| class(character) == Class::Number).unwrap_or(text)
}

fn is_line_end(character: char) -> bool {
    matches!(character, '\r' | '\n')
}
