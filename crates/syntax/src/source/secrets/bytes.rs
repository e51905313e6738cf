//! Small steps through a text's bytes. None of them looks far, so that no text makes masking slow.

use std::ops::Range;

/// The furthest that one step looks.
pub(super) const REACH: usize = 256;

/// Where the run of accepted bytes from `start` ends, within [`REACH`].
pub(super) fn run_end(text: &[u8], start: usize, accept: impl Fn(u8) -> bool) -> usize {
    start + tail(text, start).iter().take(REACH).take_while(|&&byte| accept(byte)).count()
}

/// As [`run_end`], however far. It is for a run that is known to be a secret, and so is not read again.
pub(super) fn whole_run_end(text: &[u8], start: usize, accept: impl Fn(u8) -> bool) -> usize {
    start + tail(text, start).iter().take_while(|&&byte| accept(byte)).count()
}

/// Where the run of accepted bytes before `end` starts, within [`REACH`].
pub(super) fn run_start(text: &[u8], end: usize, accept: impl Fn(u8) -> bool) -> usize {
    end - text[..end].iter().rev().take(REACH).take_while(|&&byte| accept(byte)).count()
}

pub(super) fn tail(text: &[u8], start: usize) -> &[u8] {
    text.get(start..).unwrap_or_default()
}

/// What lies within reach from `start`.
pub(super) fn ahead(text: &[u8], start: usize) -> &[u8] {
    let rest = tail(text, start);
    &rest[..rest.len().min(REACH)]
}

pub(super) fn skip_blanks(text: &[u8], start: usize) -> usize {
    run_end(text, start, is_blank)
}

/// The lines from `start` on, without their line ends and the blanks around them, each with its indentation.
pub(super) fn lines_from(text: &[u8], mut start: usize) -> impl Iterator<Item = (usize, Range<usize>)> {
    std::iter::from_fn(move || {
        let rest = text.get(start..).filter(|rest| !rest.is_empty())?;
        let line = &rest[..memchr::memchr(b'\n', rest).unwrap_or(rest.len())];
        let indent = line.len() - line.trim_ascii_start().len();
        let content = start + indent..start + indent + line.trim_ascii().len();
        start += line.len() + 1;
        Some((indent, content))
    })
}

/// Inside a word or a blob of base64, what looks like the start of something is an accident.
pub(super) fn starts_word(text: &[u8], position: usize) -> bool {
    match text[..position] {
        [.., b'\\', b'n' | b't'] | [] => true,
        [.., last] => !last.is_ascii_alphanumeric(),
    }
}

pub(super) fn is_blank(byte: u8) -> bool {
    byte == b' ' || byte == b'\t'
}

pub(super) fn is_quote(byte: u8) -> bool {
    matches!(byte, b'"' | b'\'' | b'`')
}

pub(super) fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

pub(super) fn is_base64(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/' | b'=')
}

/// Whether `word` is among `words`, whatever its letter case.
pub(super) fn is_among(word: &[u8], words: &[&str]) -> bool {
    words.iter().any(|known| word.eq_ignore_ascii_case(known.as_bytes()))
}

/// Whether `text` ends with one of `endings`, whatever its letter case.
pub(super) fn ends_with_any(text: &[u8], endings: &[&str]) -> bool {
    endings.iter().any(|ending| text[text.len().saturating_sub(ending.len())..].eq_ignore_ascii_case(ending.as_bytes()))
}

/// Whether `text` holds one of `parts`, whatever its letter case.
pub(super) fn has_any(text: &[u8], parts: &[&str]) -> bool {
    parts.iter().any(|part| text.windows(part.len()).any(|window| window.eq_ignore_ascii_case(part.as_bytes())))
}

/// The runs of letters and of digits in a name. A capital starts a new one, as in `api`, `Key` and `2`.
pub(super) fn pieces(name: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + name[end..].iter().position(u8::is_ascii_alphanumeric)?;
        let past =
            |from: usize, accept: fn(&u8) -> bool| from + name[from..].iter().take_while(|byte| accept(byte)).count();
        let capitals = past(start, u8::is_ascii_uppercase);
        end = match name.get(capitals) {
            _ if name[start].is_ascii_digit() => past(start, u8::is_ascii_digit),
            Some(b'a'..=b'z') if capitals > start + 1 => capitals - 1,
            _ => past(capitals, u8::is_ascii_lowercase),
        };
        Some(start..end)
    })
}
