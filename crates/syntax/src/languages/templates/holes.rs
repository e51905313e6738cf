//! Finds where the code in a template ends.

use snapdex_model::Span;

use crate::prepared::Prepared;

pub(super) fn is_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The word that `text` starts with, which may be empty.
pub(super) fn word(text: &str) -> &str {
    &text[..text.find(|letter| !is_word(letter)).unwrap_or(text.len())]
}

/// The length of the string that `text` starts with. Only one in backticks goes on past its line.
pub(super) fn string_length(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let (quote, mut position) = (*bytes.first().filter(|first| b"'\"`".contains(first))?, 1);
    loop {
        match *bytes.get(position)? {
            b'\\' => position += 2,
            b'\n' if quote != b'`' => return None,
            byte if byte == quote => return Some(position + 1),
            _ => position += 1,
        }
    }
}

/// The length of the comment in C's style that `text` starts with.
pub(super) fn comment_length(text: &str) -> Option<usize> {
    match text.get(..2)? {
        "//" => Some(text.find('\n').unwrap_or(text.len())),
        "/*" => Some(text[2..].find("*/").map_or(text.len(), |end| end + 4)),
        _ => None,
    }
}

/// The length of the character that `text` starts with.
pub(super) fn letter_length(text: &str) -> usize {
    text.chars().next().map_or(1, char::len_utf8)
}

/// The length of what `text` starts with, from a bracket to its partner.
pub(super) fn bracketed_length(text: &str) -> Option<usize> {
    let (mut depth, mut position) = (0_usize, 0);
    while let Some(rest) = text.get(position..).filter(|rest| !rest.is_empty()) {
        match rest.as_bytes()[0] {
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' if depth <= 1 => return Some(position + 1),
            b')' | b']' | b'}' => depth -= 1,
            _ => {}
        }
        position += string_length(rest).or_else(|| comment_length(rest)).unwrap_or_else(|| letter_length(rest));
    }
    None
}

/// What lies between the quotes of the string that `text` starts with, and what follows it.
pub(super) fn literal(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start();
    let length = string_length(text)?;
    Some((&text[1..length - 1], text[length..].trim_start()))
}

impl Prepared {
    /// Adds a part of the file, with text before and after it.
    pub(super) fn wrap(&mut self, source: &str, before: &str, code: Span, after: &str) {
        self.push(before, code.start);
        self.copy(source, code);
        self.push(after, code.end.saturating_sub(1).max(code.start).min(source.len().saturating_sub(1) as u32));
    }

    /// Notes a comment of the template's own language.
    pub(super) fn leave_out(&mut self, comment: Span) {
        self.comments.push(comment);
        self.hidden.push(comment);
    }
}
