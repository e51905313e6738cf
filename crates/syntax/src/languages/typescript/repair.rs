//! Works around what the grammars cannot read, without moving a byte.

use std::borrow::Cow;

use memchr::memmem::find_iter;

/// The most bytes that are searched for the end of a list of type parameters.
const MAX_SEARCHED: usize = 2_000;

pub(super) fn repair(text: &str) -> Cow<'_, str> {
    let starts_type = |rest: &str| rest.starts_with(|first: char| first.is_ascii_uppercase() || first == '_');
    let starts_word = |at: usize| text[..at].ends_with([' ', '\t', '<', ',', '\n']);
    let mut repaired = Cow::Borrowed(text);
    let mut put = |at: usize, ascii: &str| repaired.to_mut().replace_range(at..at + ascii.len(), ascii);
    // The variance of type parameters, as in `<in A, out B>`.
    for at in find_iter(text.as_bytes(), "out ").filter(|&at| starts_word(at) && starts_type(&text[at + 4..])) {
        put(at, "   ");
    }
    for at in find_iter(text.as_bytes(), "in ") {
        let rest = &text[at + 3..];
        if starts_type(rest.strip_prefix("out ").unwrap_or(rest)) && text[..at].trim_end().ends_with(['<', ',']) {
            put(at, "  ");
        }
    }
    for at in find_iter(text.as_bytes(), "export type *") {
        put(at + "export ".len(), "    ");
    }
    // With no semicolon before it, a generic call signature would be read as type arguments of the line above.
    for at in memchr::memchr_iter(b'<', text.as_bytes()).filter(|&at| text[..at].ends_with([' ', '\t'])) {
        let before = text[..at].trim_end_matches([' ', '\t']);
        if before.ends_with('\n') && is_signature(&text[at..]) && ends_with_type(before) {
            put(at - 1, ";");
        }
    }
    repaired
}

/// JavaScript's grammar takes no keyword for a name in `export { make_if as if }`.
pub(super) fn exported_keywords(text: &str) -> Cow<'_, str> {
    let mut repaired = Cow::Borrowed(text);
    for start in find_iter(text.as_bytes(), " as ").map(|at| at + " as ".len()) {
        let after = text[start..].trim_start_matches(|letter: char| letter.is_ascii_lowercase());
        let name = &text[start..text.len() - after.len()];
        if !matches!(name, "" | "default") && after.trim_start().starts_with([',', '}']) {
            repaired.to_mut()[start..=start].make_ascii_uppercase();
        }
    }
    repaired
}

/// Whether a text starts with `<...>(`.
fn is_signature(text: &str) -> bool {
    let mut depth = 1;
    let closes = |window: &[u8]| {
        depth += i32::from(window[1] == b'<') - i32::from(window[1] == b'>' && window[0] != b'=');
        depth == 0
    };
    let end = text.as_bytes().windows(2).take(MAX_SEARCHED).position(closes);
    end.is_some_and(|end| text[end + 2..].starts_with('('))
}

/// Whether the last line of code could end a type.
fn ends_with_type(text: &str) -> bool {
    let mut code = text.lines().rev().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with(['/', '*']));
    let ends_type = |last: char| last.is_alphanumeric() || matches!(last, '>' | ']' | '}' | ')' | '\'' | '"');
    code.next().is_some_and(|line| line.ends_with(ends_type) && !line.ends_with("=>"))
}
