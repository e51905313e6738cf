//! Groovy's tokens, with each bracket's partner.

use crate::languages::scanners::{comment_length, is_word, split_while, string_length};
use crate::marks::{Marks, span_in};

#[derive(Clone, Copy, Default)]
pub(super) struct Token<'t> {
    pub text: &'t str,
    pub starts_line: bool,
    /// The position of the token that closes it, or its own.
    pub close: usize,
}

impl Token<'_> {
    pub fn is_name(self) -> bool {
        self.text.starts_with(|letter: char| letter.is_alphabetic() || matches!(letter, '_' | '$'))
    }

    pub fn is_string(self) -> bool {
        self.text.starts_with(['"', '\''])
    }
}

/// The tokens of a text. Its comments and strings are marked on the way.
pub(super) fn tokens<'t>(text: &'t str, marks: &mut Marks) -> Vec<Token<'t>> {
    let (mut tokens, mut open) = (Vec::<Token>::new(), Vec::<usize>::new());
    let (mut rest, mut starts_line) = (text, true);
    loop {
        let (space, code) = split_while(rest, char::is_whitespace);
        starts_line |= space.contains('\n');
        let Some(first) = code.chars().next() else { return tokens };
        let is_shebang = code.len() == text.len() && code.starts_with("#!");
        if let Some(length) = comment_length(code).or_else(|| code.find('\n').filter(|_| is_shebang)) {
            marks.comments.push(span_in(text, &code[..length]));
            rest = &code[length..];
            continue;
        }
        let expects_value = tokens.last().is_none_or(|last| last.text.ends_with(['(', ',', '=', '~', ':', '[']));
        let mut quotes = ["\"\"\"", "'''", "\"", "'"].into_iter().chain(expects_value.then_some("/"));
        let length = match quotes.find(|quote| code.starts_with(quote)) {
            Some(quote) => {
                let length = string_length(code, quote);
                marks.strings.push(span_in(text, &code[..length]));
                length
            }
            None if is_word(first) || first == '$' => split_while(code, |next| is_word(next) || next == '$').0.len(),
            None if ["->", "==", "..", "&&", "||"].iter().any(|pair| code.starts_with(pair)) => 2,
            None => first.len_utf8(),
        };
        let position = tokens.len();
        match first {
            '(' | '[' | '{' => open.push(position),
            ')' | ']' | '}' => open.pop().into_iter().for_each(|opening| tokens[opening].close = position),
            _ => {}
        }
        tokens.push(Token { text: &code[..length], starts_line: std::mem::take(&mut starts_line), close: position });
        rest = &code[length..];
    }
}
