//! Places where every value is a secret, whatever its name.

use std::ops::Range;

use memchr::{memchr, memmem};

use super::bytes::{is_base64, is_in_word, is_quote, lines_from, run_end, run_start, skip_blanks};
use super::marks::is_masked;
use super::shape;
use super::syntax::after_name;

/// The values of an environment file, those in comments among them.
pub(super) fn in_environment(text: &[u8]) -> Vec<Range<usize>> {
    let (mut values, mut open_quote) = (Vec::new(), None);
    for (_, line) in lines_from(text, 0).filter(|(_, line)| !line.is_empty()) {
        let is_comment = open_quote.is_none() && text[line.start] == b'#';
        let start = match open_quote.map_or_else(|| value_start(text, &line, is_comment), |_| Some(line.start)) {
            Some(start) => start,
            // What has no key may be the rest of a value.
            None if !is_comment && text[line.clone()].iter().any(u8::is_ascii_alphanumeric) => line.start,
            None => continue,
        };
        let quote = open_quote.or(text[start..line.end].first().copied().filter(|&byte| is_quote(byte)));
        let start = start + usize::from(open_quote.is_none() && quote.is_some());
        let closing = (start..line.end).rfind(|&at| Some(text[at]) == quote && text[at - 1] != b'\\');
        open_quote = quote.filter(|_| closing.is_none() && !is_comment);
        values.push(start..closing.unwrap_or(line.end));
    }
    values.retain(|value| !value.is_empty() && !is_masked(&text[value.clone()]) && text[value.clone()] != *b"{");
    values
}

/// Steps over `export NAME=`, or over `"NAME":` in a file of another format.
fn value_start(text: &[u8], line: &Range<usize>, is_comment: bool) -> Option<usize> {
    let start = run_end(text, line.start, |byte| b"# \t\"'".contains(&byte));
    let start = if text[start..].starts_with(b"export ") { skip_blanks(text, start + "export".len()) } else { start };
    let end = run_end(text, start, |byte| is_in_word(byte) || byte == b'.' || byte == b'-');
    let operator = skip_blanks(text, after_name(text, end));
    let is_assignment = text.get(operator) == Some(&b'=') || (text.get(operator) == Some(&b':') && !is_comment);
    // The last line of wrapped base64 ends in `=` too.
    let is_key = end > start
        && (operator + 2 < line.end || !shape::is_random(&text[start..end], 16) || text[start..end].contains(&b'_'));
    (is_assignment && is_key).then(|| skip_blanks(text, operator + 1).min(line.end))
}

/// The values under `data` and `stringData` in each Kubernetes `Secret` of a YAML file, or the keys in one of JSON.
pub(super) fn in_kubernetes_secrets(text: &[u8]) -> Vec<Range<usize>> {
    let is_kind = |start: usize| {
        let label_end = run_start(text, start, |byte| b"\"': ".contains(&byte));
        text[..label_end].ends_with(b"kind") && !text.get(start + "Secret".len()).is_some_and(|&byte| is_in_word(byte))
    };
    if !memmem::find_iter(text, b"Secret").any(is_kind) {
        return Vec::new();
    }
    if text.trim_ascii_start().starts_with(b"{\"") || text.trim_ascii_start().starts_with(b"{\n") {
        return in_file_of_secrets(text);
    }
    let lines: Vec<_> = lines_from(text, 0).filter(|(_, line)| !line.is_empty()).collect();
    let mut values = Vec::new();
    for document in lines.split(|(_, line)| text[line.clone()].starts_with(b"---")) {
        let Some(&(level, _)) = document.iter().find(|(_, line)| is_secrets_kind(&text[line.clone()])) else {
            continue;
        };
        let (mut is_data, mut key_level) = (false, None);
        for (indent, line) in document.iter().filter(|(_, line)| !b"#{".contains(&text[line.start])) {
            if *indent <= level {
                (is_data, key_level) =
                    (*indent == level && matches!(&text[line.clone()], b"data:" | b"stringData:"), None);
            } else if is_data && *indent > *key_level.get_or_insert(*indent) {
                values.push(line.clone());
            } else if is_data && let Some(colon) = memchr(b':', &text[line.clone()]) {
                let start = skip_blanks(text, line.start + colon + 1).min(line.end);
                let quotes =
                    usize::from(line.end - start > 1 && is_quote(text[start]) && text[line.end - 1] == text[start]);
                values.push(start + quotes..line.end - quotes);
            }
        }
    }
    let is_filled_in = |value: &[u8]| memmem::find(value, b"{{").is_some() || value.starts_with(b"${");
    values.retain(|value| {
        value.len() >= 4 && !is_filled_in(&text[value.clone()]) && !shape::is_placeholder(&text[value.clone()])
    });
    values
}

fn is_secrets_kind(line: &[u8]) -> bool {
    line.strip_prefix(b"kind:").is_some_and(|kind| matches!(kind.trim_ascii(), b"Secret" | b"\"Secret\"" | b"'Secret'"))
}

/// Every word that looks like a key, in a file that is named for its secrets. A file of one word is a password.
pub(super) fn in_file_of_secrets(text: &[u8]) -> Vec<Range<usize>> {
    let lone = text.trim_ascii_end();
    if !lone.iter().any(u8::is_ascii_whitespace)
        && shape::is_password(lone)
        && !b"{[<".contains(&lone[0])
        && !lone.contains(&b'"')
    {
        let is_assignment = memchr(b'=', lone).is_some_and(|end| end + 2 < lone.len() && shape::is_words(&lone[..end]));
        if !is_assignment {
            return Vec::from_iter((!is_masked(lone)).then_some(0..lone.len()));
        }
    }
    let (mut values, mut start) = (Vec::new(), 0);
    for word in text.split(|&byte| !(is_base64(byte) || b"_-".contains(&byte)) || byte == b'=') {
        let is_escaped = text[..start].ends_with(b"\\");
        let is_secret = !is_escaped && shape::is_random(word, 16) && !shape::is_harmless(word);
        values.extend(is_secret.then_some(start..start + word.len()));
        start += word.len() + 1;
    }
    values
}
