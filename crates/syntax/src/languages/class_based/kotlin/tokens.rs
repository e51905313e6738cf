//! Divides Kotlin into words, literals and marks.

use snapdex_model::Span;

/// How deep strings nest in their templates, which bounds the stack.
const MAX_TEMPLATES: usize = 16;

#[derive(Clone, Copy, Default)]
pub(super) struct Token<'t> {
    pub text: &'t str,
    pub span: Span,
    pub starts_line: bool,
}

impl Token<'_> {
    pub fn is_word(&self) -> bool {
        self.text.starts_with(|first: char| first.is_alphabetic() || matches!(first, '_' | '`'))
    }
}

/// The tokens of a text, and its comments.
pub(super) fn split(text: &str) -> (Vec<Token<'_>>, Vec<Span>) {
    let (mut tokens, mut comments, mut end, mut starts_line) = (Vec::new(), Vec::new(), 0, true);
    loop {
        let start = text.len() - text[end..].trim_start().len();
        if start == text.len() {
            return (tokens, comments);
        }
        starts_line |= text[end..start].contains('\n');
        end = text.ceil_char_boundary(start + length(&text.as_bytes()[start..], 0));
        let (text, span) = (&text[start..end], Span::from(start..end));
        match text.starts_with("//") || text.starts_with("/*") {
            true => comments.push(span),
            false => tokens.push(Token { text, span, starts_line: std::mem::take(&mut starts_line) }),
        }
    }
}

/// The length of the token or comment that a text starts with.
fn length(text: &[u8], depth: usize) -> usize {
    let before = |ends: fn(&u8) -> bool| text[1..].iter().position(ends).map_or(text.len(), |at| at + 1);
    match text {
        [b'/', b'/', ..] => before(|&byte| byte == b'\n'),
        [b'/', b'*', ..] => comment_length(text),
        [b'"', b'"', b'"', ..] => string_length(text, b"\"\"\"", depth),
        [b'"', ..] => string_length(text, b"\"", depth),
        [b'\'', b'\\', b'\'', b'\'', ..] => 4,
        [b'\'', ..] => before(|byte| matches!(byte, b'\'' | b'\n')) + 1,
        [b'`', ..] => before(|byte| matches!(byte, b'`' | b'\n')) + 1,
        [b':', b':', ..] | [b'-', b'>', ..] => 2,
        [first, ..] if is_in_word(first) => before(|byte| !is_in_word(byte)),
        _ => 1,
    }
}

fn is_in_word(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | 0x80..)
}

/// Comments nest.
fn comment_length(text: &[u8]) -> usize {
    let (mut at, mut depth) = (2, 1);
    while depth > 0 && at < text.len() {
        let change = i32::from(text[at..].starts_with(b"/*")) - i32::from(text[at..].starts_with(b"*/"));
        (at, depth) = (at + if change == 0 { 1 } else { 2 }, depth + change);
    }
    at
}

fn string_length(text: &[u8], quotes: &[u8], depth: usize) -> usize {
    let (mut at, mut braces, is_raw) = (quotes.len(), 0, quotes.len() > 1);
    while let Some(rest) = text.get(at..).filter(|rest| !rest.is_empty()) {
        at += match rest {
            [first, ..] if braces > 0 => {
                braces += i32::from(*first == b'{') - i32::from(*first == b'}');
                length(rest, depth + 1)
            }
            [b'"', b'"', b'"', b'"', ..] if is_raw => 1,
            _ if rest.starts_with(quotes) => return at + quotes.len(),
            [b'\n', ..] if !is_raw => break,
            [b'\\', ..] if !is_raw => 2,
            [b'$', b'{', ..] if depth < MAX_TEMPLATES => {
                braces = 1;
                2
            }
            _ => 1,
        };
    }
    at
}
