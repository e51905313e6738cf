//! Turns a text into tokens, with those that its indentation stands for.

use snapdex_model::Span;

use super::tokens::{Lexeme, Token};

const TAB_WIDTH: usize = 8;

pub(super) struct Lexer<'t> {
    pub text: &'t str,
    pub at: usize,
    /// The open brackets.
    pub depth: usize,
    /// The strings that the code here is inside.
    pub templates: usize,
    /// The widths of the open blocks.
    indents: Vec<usize>,
    lexemes: Vec<Lexeme>,
    comments: Vec<Span>,
}

/// The tokens and the comments.
pub(super) fn lex(text: &str) -> Option<(Vec<Lexeme>, Vec<Span>)> {
    let (lexemes, comments) = (Vec::with_capacity(text.len() / 5), Vec::new());
    let mut lexer = Lexer { text, at: 0, depth: 0, templates: 0, indents: vec![0], lexemes, comments };
    while let Some(width) = lexer.next_line() {
        lexer.indent(width)?;
        while lexer.skip_space().is_some_and(|byte| byte != b'\n') {
            lexer.token()?;
        }
        lexer.push(Token::Newline, lexer.at);
    }
    lexer.indent(0)?;
    Some((lexer.lexemes, lexer.comments))
}

impl<'t> Lexer<'t> {
    pub fn rest(&self) -> &'t [u8] {
        self.text.as_bytes().get(self.at..).unwrap_or_default()
    }

    /// Adds the token that ends here.
    pub fn push(&mut self, token: Token, start: usize) {
        self.lexemes.push(Lexeme { token, span: (start..self.at).into() });
    }

    fn skip_while(&mut self, is_skipped: impl Fn(u8) -> bool) -> usize {
        let count = self.rest().iter().take_while(|&&byte| is_skipped(byte)).count();
        self.at += count;
        count
    }

    /// Goes to the code of the next line that has some, and gives the width of its indentation.
    fn next_line(&mut self) -> Option<usize> {
        let mut width = 0;
        loop {
            width += self.skip_while(|byte| byte == b' ');
            match self.rest().first()? {
                b'\t' => (width, self.at) = (width + TAB_WIDTH, self.at + 1),
                b'\n' | b'\x0c' => (width, self.at) = (0, self.at + 1),
                b'#' => self.comment(),
                _ => return Some(width),
            }
        }
    }

    fn indent(&mut self, width: usize) -> Option<()> {
        if self.indents.last() < Some(&width) {
            self.indents.push(width);
            self.push(Token::Indent, self.at);
        }
        while self.indents.pop_if(|open| *open > width).is_some() {
            self.push(Token::Dedent, self.at);
        }
        (self.indents.last() == Some(&width)).then_some(())
    }

    /// Gives the byte that it stops at, which is a line end only where that ends a statement.
    pub fn skip_space(&mut self) -> Option<u8> {
        loop {
            match *self.rest() {
                [b' ' | b'\t', ..] => self.at += 1,
                [b'\n', ..] if self.depth > 0 => self.at += 1,
                [b'\\', b'\n', ..] => self.at += 2,
                [b'#', ..] => self.comment(),
                ref rest => return rest.first().copied(),
            }
        }
    }

    fn comment(&mut self) {
        let (start, rest) = (self.at, self.rest());
        self.at += memchr::memchr(b'\n', rest).unwrap_or(rest.len());
        self.comments.push((start..self.at).into());
    }

    pub fn token(&mut self) -> Option<()> {
        let start = self.at;
        let token = match *self.rest() {
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => self.number()?,
            [b'"' | b'\'', ..] => return self.string(start),
            [first, ..] if is_in_word(first) => {
                self.skip_while(is_in_word);
                let word = self.text.get(start..self.at)?;
                let is_prefix = || word.len() <= 2 && word.bytes().all(|byte| b"bfrtu".contains(&(byte | 0x20)));
                if matches!(self.rest(), [b'"' | b'\'', ..]) && is_prefix() {
                    return self.string(start);
                }
                (word.is_ascii() || word.chars().all(|letter| letter.is_alphabetic() || letter.is_ascii()))
                    .then_some(())?;
                Token::of_word(word.as_bytes())
            }
            _ => self.sign()?,
        };
        self.push(token, start);
        Some(())
    }

    fn sign(&mut self) -> Option<Token> {
        let (token, length) = Token::of_sign(self.rest())?;
        match token {
            Token::OpenParen | Token::OpenBracket | Token::OpenBrace => self.depth += 1,
            Token::CloseParen | Token::CloseBracket | Token::CloseBrace => self.depth = self.depth.checked_sub(1)?,
            _ => {}
        }
        self.at += length;
        Some(token)
    }

    fn number(&mut self) -> Option<Token> {
        let is_digit = |byte: u8| byte.is_ascii_digit() || byte == b'_';
        let mut token = Token::Integer;
        if let [b'0', b'x' | b'X' | b'o' | b'O' | b'b' | b'B', b'0'..=b'9' | b'a'..=b'f' | b'A'..=b'F', ..] =
            self.rest()
        {
            self.at += 2;
            self.skip_while(|byte| byte.is_ascii_hexdigit() || byte == b'_');
        } else {
            self.skip_while(is_digit);
            if let [b'.', ..] = self.rest() {
                (token, self.at) = (Token::Float, self.at + 1);
                self.skip_while(is_digit);
            }
            if let [b'e' | b'E', b'0'..=b'9', ..] | [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] = self.rest() {
                (token, self.at) = (Token::Float, self.at + 2);
                self.skip_while(is_digit);
            }
            self.at += usize::from(matches!(self.rest(), [b'j' | b'J', ..]));
        }
        self.rest().first().is_none_or(|&byte| !is_in_word(byte)).then_some(token)
    }
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | 0x80..)
}
