//! Private keys in PEM form, also where they are quoted, commented or joined from several strings.

use std::ops::Range;

use memchr::memmem;

use super::bytes::{is_base64, run_end, tail, whole_run_end};
use super::{marks, shape};

const MIN_LINE_BYTES: usize = 40;
/// Room between two lines of a key for headers, quotes and indentation.
const MAX_GAP_BYTES: usize = 160;

/// Where the header ends, if the label after `-----BEGIN ` is that of a private key.
pub(super) fn header_end(text: &[u8], label_start: usize) -> Option<usize> {
    let end = run_end(text, label_start, |byte| byte.is_ascii_uppercase() || byte.is_ascii_digit() || byte == b' ');
    memmem::find(text.get(label_start..end)?, b"PRIVATE KEY").map(|_| end)
}

/// The lines of base64 after a header. Code that only mentions the header has none.
pub(super) fn body(text: &[u8], label_start: usize) -> Vec<Range<usize>> {
    let mut lines = Vec::new();
    let Some(mut position) = header_end(text, label_start) else { return lines };
    let mut last_line_end = position;
    let mut short_line = None;
    while position < text.len() && position - last_line_end <= MAX_GAP_BYTES {
        if tail(text, position).starts_with(b"-----END") {
            lines.extend(short_line);
            break;
        }
        // A leading `+` or `/` is kept, since it may belong to a diff or a comment.
        if !text[position].is_ascii_alphanumeric() {
            position += if text[position] == b'\\' { 2 } else { 1 };
            continue;
        }
        let end = whole_run_end(text, position, is_base64);
        let run = &text[position..end];
        if run.len() >= MIN_LINE_BYTES && (!lines.is_empty() || is_first_line(run)) {
            lines.push(position..end);
            (last_line_end, short_line) = (end, None);
        } else if !lines.is_empty() && run.len() > 2 && text.get(end).is_some_and(|byte| b"\r\n\\\"' -".contains(byte))
        {
            short_line.get_or_insert(position..end);
        }
        position = end;
    }
    lines
}

fn is_first_line(run: &[u8]) -> bool {
    run.iter().any(|byte| !byte.is_ascii_alphabetic()) || (shape::is_key(run) && !marks::is_masked(run))
}
