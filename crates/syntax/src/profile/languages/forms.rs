//! The comments and quotes that several languages have.

use memchr::memmem;

use crate::profile::lexis::{Form, Part, Quote};

pub(super) const HASH: Form = Form::Line("#");
pub(super) const SLASHES: Form = Form::Line("//");
pub(super) const STARS: Form = Form::Block("/*", "*/");
pub(super) const NESTED_STARS: Form = Form::NestedBlock("/*", "*/");
/// `'a'`, in a language that has other uses for an apostrophe.
pub(super) const CHARACTER: Form = Form::Special(b'\'', character);
/// `<<END` and the lines up to `END`. The rest of its first line is taken with it.
pub(super) const HERE_DOCUMENT: Form = Form::Special(b'<', here_document);

/// The bytes in the longest escape of one character, `\u{10ffff}`.
const LONGEST_ESCAPE: usize = 10;
/// A longer regular expression is read as code.
const LONGEST_PATTERN: usize = 500;

/// A string with backslash escapes that ends on its line.
pub(super) const fn short(mark: &'static str) -> Form {
    Form::Quoted(Quote { open: mark, close: mark, escape: Some(b'\\'), spans_lines: false, hole: None })
}

/// A string with backslash escapes, of any number of lines.
pub(super) const fn long(mark: &'static str) -> Form {
    Form::Quoted(Quote { open: mark, close: mark, escape: Some(b'\\'), spans_lines: true, hole: None })
}

/// A string without escapes, of any number of lines.
pub(super) const fn raw(open: &'static str, close: &'static str) -> Form {
    Form::Quoted(Quote { open, close, escape: None, spans_lines: true, hole: None })
}

/// The same string, in which `hole` opens code.
pub(super) const fn interpolated(string: Form, hole: &'static str) -> Form {
    match string {
        Form::Quoted(quote) => Form::Quoted(Quote { hole: Some(hole), ..quote }),
        _ => panic!("only a quoted string has holes"),
    }
}

/// A string from here to the end of `close`, which is looked for from `from` on.
pub(super) fn string_until(text: &[u8], from: usize, close: &[u8]) -> Option<(Part, usize)> {
    let length = memmem::find(text.get(from..)?, close);
    Some((Part::String, length.map_or(text.len(), |length| from + length + close.len())))
}

pub(super) fn is_in_word(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte == b'_'
}

/// A sign and the punctuation after it, which together stand for one character: `?#` or `$"`.
pub(super) fn signed_character(text: &[u8], start: usize) -> Option<(Part, usize)> {
    let is_one = !text[..start].last().is_some_and(is_in_word) && b"\"'`#%".contains(text.get(start + 1)?);
    is_one.then_some((Part::String, start + 2))
}

/// `/pattern/`, where no value comes before it that could be divided.
pub(super) fn pattern(text: &[u8], start: usize) -> Option<(Part, usize)> {
    let before = text[..start].trim_ascii_end();
    let follows_operator = before.last().is_none_or(|byte| b"(,=:[!&|?{;~".contains(byte));
    if text[start..].starts_with(b"//") {
        return None;
    }
    if !follows_operator && !["=>", "return", "when"].iter().any(|word| before.ends_with(word.as_bytes())) {
        return None;
    }
    let (mut position, mut is_in_class) = (start + 1, false);
    while position < start + LONGEST_PATTERN {
        match text.get(position)? {
            b'\n' => return None,
            b'\\' => position += 1,
            b'[' => is_in_class = true,
            b']' => is_in_class = false,
            b'/' if !is_in_class => return Some((Part::String, position + 1)),
            _ => {}
        }
        position += 1;
    }
    None
}

fn character(text: &[u8], start: usize) -> Option<(Part, usize)> {
    let inside = &text[start + 1..];
    let length = match *inside.first()? {
        b'\\' => 2 + inside.get(2..)?.iter().take(LONGEST_ESCAPE).position(|&byte| byte == b'\'')?,
        first => first.leading_ones().max(1) as usize,
    };
    (inside.get(length) == Some(&b'\'')).then_some((Part::String, start + length + 2))
}

fn here_document(text: &[u8], start: usize) -> Option<(Part, usize)> {
    let rest = text[start..].strip_prefix(b"<<").filter(|_| !text[..start].last().is_some_and(is_in_word))?;
    let signs = rest.iter().take(3).take_while(|byte| b"<~-'\"".contains(byte)).count();
    let tag = rest[signs..].split(|byte| !is_in_word(byte)).next()?;
    if !tag.first()?.is_ascii_uppercase() {
        return None;
    }
    let mut end = start;
    for (number, line) in text[start..].split_inclusive(|&byte| byte == b'\n').enumerate() {
        let after_tag = line.trim_ascii_start().strip_prefix(tag).filter(|_| number > 0);
        if let Some(after) = after_tag.filter(|after| after.first().is_none_or(|byte| b"\n;,)".contains(byte))) {
            return Some((Part::String, end + line.len() - after.len()));
        }
        end += line.len();
    }
    Some((Part::String, end))
}
