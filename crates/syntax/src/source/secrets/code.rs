//! Keeps masks off the code itself. Only a file with something to mask is lexed for this.

use std::ops::Range;

use super::bytes::is_quote;
use super::shape;
use crate::Language;
use crate::profile::Part;

/// A run of base64 that is this long is no name, and may lie in a kind of string that the lexer does not know.
const LONGEST_NAME: usize = 63;

/// Drops each secret that lies outside the strings and comments of `text`.
pub(super) fn spare(language: &Language, text: &str, secrets: &mut Vec<Vec<Range<usize>>>) {
    // To the lexer, a page's markup and a notebook's outputs are code.
    if language.is_embedded() {
        return;
    }
    let (bytes, mut regions) = (text.as_bytes(), language.profile.lexis.regions(text));
    secrets.sort_by_key(|pieces| pieces[0].start);
    secrets.retain(|pieces| {
        let Range { start, end } = pieces[0];
        // Markup around code has quotes and addresses too.
        let is_enclosed = match (bytes[..start].last(), bytes.get(end)) {
            (Some(&open), Some(&close)) if is_quote(open) => open == close && bytes[start].is_ascii_alphanumeric(),
            (Some(b':'), Some(b'@')) | (Some(b'='), Some(b'&' | b'"')) => true,
            _ => false,
        };
        let is_base64 = end - start > LONGEST_NAME && shape::is_random(&bytes[start..end], LONGEST_NAME);
        regions.part_at(start as u32) != Part::Code || is_enclosed || is_base64
    });
}
