//! Settings that give a name as a value, with the real value beside it: `<add key="ApiKey" value="…"/>`, Kubernetes'
//! `name:` and `value:`, a property list, or a Terraform variable.

use std::ops::Range;

use super::bytes::{REACH, ends_with_any, is_among, is_blank, is_in_word, is_quote, run_end, run_start, tail};
use super::syntax::{after_name, after_operator, bare, element_text, literal};

const NAME_LABELS: &[&str] = &["name", "key", "variable"];
const VALUE_LABELS: &[&str] = &["value", "default"];

/// The value that is paired with the name at `name`.
pub(super) fn value_beside(text: &[u8], name: &Range<usize>) -> Option<Range<usize>> {
    // A name may have a section before it, as in `Smtp:Password` and `/shop/db/password`.
    let start = run_start(text, name.start, |byte| is_in_word(byte) || b":/.-".contains(&byte));
    let label_end = run_start(text, start, |byte| is_blank(byte) || is_quote(byte) || b"\\=:>".contains(&byte));
    let label = run_start(text, label_end, is_in_word)..label_end;
    let is_whole = text.get(name.end).is_some_and(|&byte| is_quote(byte) || b"\\\n<,".contains(&byte));
    let is_whole = is_whole || tail(text, name.end).starts_with(b" #");
    if label_end == start || !is_whole || !ends_with_any(&text[label.clone()], NAME_LABELS) {
        return None;
    }
    let end = after_name(text, name.end);
    let own_text =
        element_text(text, run_end(text, end, |byte| !b"<>\n".contains(&byte))).filter(|inside| !inside.is_empty());
    own_text.or_else(|| value_in(text, end..text.len().min(end + REACH))).or_else(|| {
        let entry =
            (label.start.saturating_sub(REACH)..label.start).rfind(|&at| ends_entry(text, at) || text[at] == b'<');
        value_in(text, entry? + 1..label.start)
    })
}

/// The `value` of the object that starts at `start`, in braces or on the next line.
pub(super) fn value_within(text: &[u8], start: usize) -> Option<Range<usize>> {
    let end = match text.get(start)? {
        b'{' => text.len().min(start + REACH),
        b'\n' => run_end(text, start + 1, |byte| byte != b'\n' && byte != b':'),
        _ => return None,
    };
    value_in(text, start + 1..end)
}

/// The first labelled value in `range`, before another entry starts.
fn value_in(text: &[u8], range: Range<usize>) -> Option<Range<usize>> {
    let mut at = range.start;
    while at < range.end && !ends_entry(text, at) {
        let end = run_end(text, at, |byte| is_in_word(byte) || byte == b'-');
        let (word, is_tag) = (&text[at..end], text[..at].ends_with(b"<"));
        let value = after_operator(text, after_name(text, end)).filter(|_| !word.is_empty());
        if ends_with_any(word, VALUE_LABELS) || (is_tag && is_among(word, &["string"])) {
            let written = |start| literal(text, start).map_or_else(|| bare(text, start, b""), |it| it.inside);
            if let Some(found) = if is_tag { element_text(text, end) } else { value.map(written) } {
                return Some(found);
            }
        } else if ends_with_any(word, NAME_LABELS) && (is_tag || value.is_some()) {
            return None;
        }
        at = end.max(at + 1);
    }
    None
}

fn ends_entry(text: &[u8], at: usize) -> bool {
    match tail(text, at) {
        [b'}', ..] | [b'/', b'>', ..] => true,
        [b'-', b' ', ..] => matches!(text[..run_start(text, at, is_blank)], [] | [.., b'\n']),
        [b'{', ..] => !text[..at].ends_with(b"\" "),
        _ => false,
    }
}
