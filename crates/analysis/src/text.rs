//! Small pieces of text handling, and the wording that errors need.

use std::borrow::Cow;

/// Appends a formatted line to a `String`.
#[macro_export]
macro_rules! push_line {
    ($text:expr, $($format:tt)*) => {{
        use std::fmt::Write;
        // Writing to a `String` cannot fail.
        let _ = writeln!($text, $($format)*);
    }};
}

pub use push_line;

/// Replaces with visible escapes the characters that a terminal would act on, or that reorder the text around
/// them. LF, CRLF and tabs stay. The escapes are JSON's, so JSON keeps its meaning.
pub fn harmless(text: &str) -> Cow<'_, str> {
    let is_harmful = |(position, character): (usize, char)| {
        let ends_line = character == '\n' || (character == '\r' && text[position..].starts_with("\r\n"));
        reorders(character) || (character.is_control() && character != '\t' && !ends_line)
    };
    if !text.char_indices().any(is_harmful) {
        return Cow::Borrowed(text);
    }
    let mut escaped = String::with_capacity(text.len());
    for (position, character) in text.char_indices() {
        if is_harmful((position, character)) {
            escaped.push_str(&format!("\\u{:04x}", u32::from(character)))
        } else {
            escaped.push(character)
        }
    }
    Cow::Owned(escaped)
}

/// Whether a character changes the order in which the text around it is shown.
pub fn reorders(character: char) -> bool {
    matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// At most `most` characters of `text`, and an ellipsis if there were more.
pub fn clip(text: &str, most: usize) -> Cow<'_, str> {
    match text.char_indices().nth(most) {
        Some((end, _)) => Cow::Owned(format!("{}…", &text[..end])),
        None => Cow::Borrowed(text),
    }
}

/// The words of `text` on one line, with one space between them.
pub fn single_spaced(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// Whether a character can be part of a name in most languages.
pub fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The name that `text` ends with; empty if it ends with something else.
pub fn trailing_name(text: &str) -> &str {
    &text[text.trim_end_matches(is_in_name).len()..]
}

/// A number with its noun, which is given in the singular: `1 caller`, `2 classes`.
pub fn counted(count: usize, noun: &str) -> String {
    let ending = match count {
        1 => "",
        _ if noun.ends_with('s') || noun.ends_with("ch") => "es",
        _ => "s",
    };
    format!("{count} {noun}{ending}")
}

/// The first `most` items with commas between, and how many more there are.
pub fn listed(items: &[impl AsRef<str>], most: usize) -> String {
    let shown = items.iter().take(most).map(AsRef::as_ref).collect::<Vec<_>>().join(", ");
    if items.len() > most { format!("{shown} and {} more", items.len() - most) } else { shown }
}
