//! The ways in which languages and settings write an assignment and its value.

use std::ops::Range;

use super::bytes::{REACH, ahead, is_in_word, is_quote, run_end, skip_blanks, tail, whole_run_end};

/// The longest first.
const OPERATORS: &[&str] = &["===", "!==", "||=", "??=", "==", "!=", ":=", "?=", "=>", "<-", "->", "=", ":"];
/// What may stand between a name and its `=`, as in `key: &'static str =`, `key string =` and `key[] =`.
const MOST_TYPE_BYTES: usize = 32;

/// A string literal.
pub(super) struct Literal {
    /// What is between its quotes. Of a long one it is only the start.
    pub inside: Range<usize>,
    /// Where the text goes on.
    pub end: usize,
}

/// Steps over what closes a name: its quote, which may be escaped, and the bracket of `["name"]`.
pub(super) fn after_name(text: &[u8], name_end: usize) -> usize {
    let quote = run_end(text, name_end, |byte| byte == b'\\');
    let end = if text.get(quote).is_some_and(|&byte| is_quote(byte)) { quote + 1 } else { name_end };
    end + usize::from(text.get(end) == Some(&b']'))
}

/// Where the value starts, if an assignment or a comparison follows.
pub(super) fn after_operator(text: &[u8], start: usize) -> Option<usize> {
    let start = skip_blanks(text, start);
    let rest = ahead(text, start);
    let property = [&b"{ get; set; }"[..], b"{ get; }"].into_iter().find(|accessors| rest.starts_with(accessors));
    let is_in_type = |byte: &&u8| is_in_word(**byte) || b" :&'[]<>?|;".contains(byte);
    let typed =
        property.map_or_else(|| rest.iter().take(MOST_TYPE_BYTES).take_while(is_in_type).count(), |it| it.len() + 1);
    let is_declaration = || rest.starts_with(b": ") || literal(text, start + typed + 2).is_some();
    if typed > 0 && tail(rest, typed - 1).starts_with(b" = ") && is_declaration() {
        return Some(start + typed + 2);
    }
    let operator = OPERATORS.iter().find(|operator| rest.starts_with(operator.as_bytes()))?;
    let is_access = rest.starts_with(b"::") || (*operator == "->" && rest.get(2) != Some(&b' '));
    (!is_access).then(|| skip_blanks(text, start + operator.len()))
}

/// Steps over what may stand before a value: YAML's `&anchor` and `!!str`, or the end of Markdown's `**bold**`.
pub(super) fn after_marks(text: &[u8], start: usize) -> usize {
    let is_marked =
        matches!(tail(text, start), [b'&', b'a'..=b'z' | b'A'..=b'Z', ..] | [b'!', b'!', ..] | [b'*', b'*', ..]);
    let end = run_end(text, start, |byte| is_in_word(byte) || b"&!*-".contains(&byte));
    let next = skip_blanks(text, end);
    if is_marked && next > end && text.get(next).is_some_and(|byte| !b"#\n".contains(byte)) { next } else { start }
}

/// The literal at `start`, on one line. It may have a prefix such as `b`, and lie in another string, as in a notebook.
pub(super) fn literal(text: &[u8], start: usize) -> Option<Literal> {
    let start = start + tail(text, start).iter().take(2).take_while(|byte| b"bruLRN@#".contains(byte)).count();
    let opening = run_end(text, start, |byte| byte == b'\\');
    let (quote, escapes) = (*text.get(opening).filter(|&&byte| is_quote(byte))?, opening - start);
    let quotes = if tail(text, opening).starts_with(&[quote; 3]) { 3 } else { 1 };
    let first = opening + quotes;
    let mut end = first;
    while end < first + REACH {
        match tail(text, end) {
            [] | [b'\n', ..] => return None,
            [byte, ..] if *byte == quote => {
                return Some(Literal { inside: first..end.saturating_sub(escapes).max(first), end: end + quotes });
            }
            [b'\\', next, ..] if escapes == 0 && *next != b'\n' => end += 2,
            _ => end += 1,
        }
    }
    Some(Literal { inside: first..end, end })
}

/// All of a secret whose start is `range`, which may have been cut at the limit of a step.
pub(super) fn whole(text: &[u8], range: Range<usize>) -> Range<usize> {
    let goes_on = |byte: u8| byte > b' ' && !is_quote(byte) && !b"\\<".contains(&byte);
    if range.len() < REACH { range } else { range.start..whole_run_end(text, range.end, goes_on) }
}

/// A value with no quotes. It ends at a space, a quote, an escape or one of `stops`.
pub(super) fn bare(text: &[u8], start: usize, stops: &[u8]) -> Range<usize> {
    let mut end =
        run_end(text, start, |byte| byte > b' ' && !is_quote(byte) && byte != b'\\' && !stops.contains(&byte));
    // What follows a value is no part of it, unless it closes a bracket of the value's own.
    let is_opened = |value: &[u8]| value.iter().any(|byte| b"([{".contains(byte));
    while let [value @ .., last] = &text[start..end]
        && end - start < REACH
        && (b",;.".contains(last) || (b")]}".contains(last) && !is_opened(value)))
    {
        end -= 1;
    }
    start..end
}

/// The text of the element whose start tag ends at `bracket`, as in `>text</`.
pub(super) fn element_text(text: &[u8], bracket: usize) -> Option<Range<usize>> {
    let skip_spaces = |start| run_end(text, start, |byte| byte.is_ascii_whitespace());
    let start = skip_spaces(tail(text, bracket).starts_with(b">").then_some(bracket + 1)?);
    if tail(text, start).starts_with(b"<![CDATA[") {
        let start = start + b"<![CDATA[".len();
        return Some(start..start + memchr::memmem::find(ahead(text, start), b"]]>")?)
            .filter(|inside| !text[inside.clone()].contains(&b'\n'));
    }
    let end = run_end(text, start, |byte| byte > b' ' && byte != b'<');
    (end - start == REACH || tail(text, skip_spaces(end)).starts_with(b"</")).then_some(start..end)
}
