//! Small pieces of wording and of text handling that the tools share.

use std::borrow::Cow;

pub use snapdex_analysis::text::*;
use snapdex_model::OneLine;

/// Keeps the first `count` lines, with their ends.
pub(crate) fn keep_lines(text: &mut String, count: usize) {
    text.truncate(text.split_inclusive('\n').take(count).map(str::len).sum());
}

/// `text` as one word of a shell's command line, on one line.
pub(crate) fn quote(text: &str) -> Cow<'_, str> {
    let is_plain = |character: char| character.is_alphanumeric() || "_-./:@+,".contains(character);
    if !text.is_empty() && text.chars().all(is_plain) {
        Cow::Borrowed(text)
    } else if text.one_line() != text {
        Cow::Owned(format!("$'{}'", text.as_bytes().escape_ascii()))
    } else {
        Cow::Owned(format!("'{}'", text.replace('\'', r"'\''")))
    }
}

/// `text` on one line, with nothing that Markdown or HTML would take for markup.
pub(crate) fn escape_markdown(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if "\\`*_[]<>|~#&!@$".contains(character) {
            escaped.push('\\');
        }
        escaped.push(if character == '\n' { ' ' } else { character });
    }
    escaped
}

/// For `skip_serializing_if`.
pub(crate) fn is_false(value: &bool) -> bool {
    !value
}
