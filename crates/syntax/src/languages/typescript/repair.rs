//! Hides the TypeScript that is newer than its grammar, and that says nothing about names.

use std::borrow::Cow;

use memchr::memmem::find_iter;

/// Blanks the variance of type parameters (`<in A, out B>`), and the `type` of `export type *`.
pub(super) fn blank_newer_syntax(text: &str) -> Cow<'_, str> {
    let starts_type = |rest: &str| rest.starts_with(|first: char| first.is_ascii_uppercase() || first == '_');
    let starts_word = |at: usize| text[..at].ends_with([' ', '\t', '<', ',', '\n']);
    let mut repaired = Cow::Borrowed(text);
    let mut blank = |at: usize, blanks: &str| repaired.to_mut().replace_range(at..at + blanks.len(), blanks);
    for at in find_iter(text.as_bytes(), "out ").filter(|&at| starts_word(at) && starts_type(&text[at + 4..])) {
        blank(at, "   ");
    }
    for at in find_iter(text.as_bytes(), "in ") {
        let rest = &text[at + 3..];
        if starts_type(rest.strip_prefix("out ").unwrap_or(rest)) && text[..at].trim_end().ends_with(['<', ',']) {
            blank(at, "  ");
        }
    }
    for at in find_iter(text.as_bytes(), "export type *") {
        blank(at + "export ".len(), "    ");
    }
    repaired
}
