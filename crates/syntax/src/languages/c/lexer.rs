//! Divides C into tokens, as far as the preprocessor would.

use snapdex_model::Span;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::languages) enum Class {
    Name,
    /// A keyword that names a type, such as `unsigned`.
    Primitive,
    /// `struct` or `union`.
    Record,
    Enum,
    Typeof,
    /// A storage class or a qualifier.
    Modifier,
    /// `__attribute__` and its like.
    Attribute,
    Assembly,
    /// A keyword that a condition in parentheses follows.
    Control,
    /// Any other keyword of a statement.
    Statement,
    /// `sizeof` and its like.
    Operator,
    /// A number or a character.
    Number,
    String,
    Comment,
    /// From `#` to the end of its logical line.
    Directive,
    Arrow,
    /// One byte of punctuation.
    Mark(u8),
    /// What lies past the last token.
    End,
}

#[derive(Debug, Clone, Copy)]
pub(in crate::languages) struct Token {
    pub class: Class,
    pub span: Span,
    pub starts_line: bool,
}

#[derive(Clone)]
pub(in crate::languages) struct Lexer<'t> {
    /// The text up to where reading stops.
    bytes: &'t [u8],
    position: usize,
    starts_line: bool,
}

impl<'t> Lexer<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { bytes: text.as_bytes(), position: 0, starts_line: true }
    }

    /// Reads a part of a text, whose first `#` is punctuation.
    pub fn within(text: &'t str, span: Span) -> Self {
        let bytes = text.as_bytes().get(..span.end as usize).unwrap_or_default();
        Self { bytes, position: span.start as usize, starts_line: false }
    }

    pub fn without_comments(self) -> impl Iterator<Item = Token> + Clone {
        self.filter(|token| token.class != Class::Comment)
    }

    fn peek(&self, ahead: usize) -> u8 {
        self.bytes.get(self.position + ahead).copied().unwrap_or(0)
    }

    fn skip_space(&mut self) -> Option<u8> {
        loop {
            match *self.bytes.get(self.position)? {
                b'\n' => self.starts_line = true,
                b'\\' if self.peek(1) == b'\n' => self.position += 1,
                byte if byte > b' ' => return Some(byte),
                _ => {}
            }
            self.position += 1;
        }
    }

    fn block_comment(&mut self) {
        let body = self.position + 2;
        let mut slashes = memchr::memchr_iter(b'/', &self.bytes[body..]).map(|slash| body + slash);
        let last = slashes.find(|&slash| slash > body && self.bytes[slash - 1] == b'*');
        self.position = last.map_or(self.bytes.len(), |slash| slash + 1);
    }

    fn line_comment(&mut self) {
        let mut ends = memchr::memchr_iter(b'\n', &self.bytes[self.position..]).map(|end| self.position + end);
        self.position = ends.find(|&end| self.bytes[end - 1] != b'\\').unwrap_or(self.bytes.len());
    }

    /// An unclosed literal ends with its line.
    fn quoted(&mut self, quote: u8) -> Class {
        self.position += 1;
        while let Some(&byte) = self.bytes.get(self.position).filter(|&&byte| byte != b'\n') {
            self.position = self.bytes.len().min(self.position + 1 + usize::from(byte == b'\\'));
            if byte == quote {
                break;
            }
        }
        if quote == b'"' { Class::String } else { Class::Number }
    }

    fn directive(&mut self) {
        while let Some(&byte) = self.bytes.get(self.position) {
            match (byte, if matches!(byte, b'/' | b'\\') { self.peek(1) } else { 0 }) {
                (b'\n', _) => break,
                (b'\\', b'\n') => self.position += 2,
                (b'/', b'*') => self.block_comment(),
                (b'/', b'/') => self.line_comment(),
                (b'"' | b'\'', _) => _ = self.quoted(byte),
                _ => self.position += 1,
            }
        }
    }

    fn word(&mut self) -> Class {
        let rest = &self.bytes[self.position..];
        let word = &rest[..rest.iter().position(|&byte| !is_in_word(byte)).unwrap_or(rest.len())];
        self.position += word.len();
        match self.peek(0) {
            quote @ (b'"' | b'\'') if matches!(word, b"L" | b"u" | b"U" | b"u8") => self.quoted(quote),
            b'"' if matches!(word, b"R" | b"LR" | b"uR" | b"UR" | b"u8R") => self.raw_string(),
            _ => class_of(word),
        }
    }

    /// As in `R"end(text)end"`. An unclosed one ends with the file.
    fn raw_string(&mut self) -> Class {
        const MAX_DELIMITER: usize = 16;
        let rest = &self.bytes[self.position + 1..];
        let Some(open) = rest.iter().take(MAX_DELIMITER + 1).position(|&byte| byte == b'(') else {
            return self.quoted(b'"');
        };
        let closer = [b")", &rest[..open], b"\""].concat();
        self.position += 1 + memchr::memmem::find(rest, &closer).map_or(rest.len(), |start| start + closer.len());
        Class::String
    }

    fn number(&mut self) {
        loop {
            self.position += match (self.peek(0), self.peek(1)) {
                (b'e' | b'E' | b'p' | b'P', b'+' | b'-') => 2,
                (b'\'', next) if next.is_ascii_hexdigit() => 2,
                (byte, _) if byte == b'.' || is_in_word(byte) => 1,
                _ => return,
            };
        }
    }
}

impl Iterator for Lexer<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        let first = self.skip_space()?;
        let (start, starts_line) = (self.position, self.starts_line);
        let class = match (first, self.peek(1)) {
            (b'0'..=b'9', _) | (b'.', b'0'..=b'9') => {
                self.number();
                Class::Number
            }
            _ if is_in_word(first) => self.word(),
            (b'"' | b'\'', _) => self.quoted(first),
            (b'/', b'*') => {
                self.block_comment();
                Class::Comment
            }
            (b'/', b'/') => {
                self.line_comment();
                Class::Comment
            }
            (b'#', _) if starts_line => {
                self.directive();
                Class::Directive
            }
            (b'-', b'>') => {
                self.position += 2;
                Class::Arrow
            }
            _ => {
                self.position += 1;
                Class::Mark(first)
            }
        };
        self.starts_line &= class == Class::Comment;
        Some(Token { class, span: (start..self.position).into(), starts_line })
    }
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..)
}

pub(super) fn class_of(word: &[u8]) -> Class {
    match word {
        b"void" | b"char" | b"short" | b"int" | b"long" | b"float" | b"double" | b"signed" | b"unsigned" => {
            Class::Primitive
        }
        b"struct" | b"union" => Class::Record,
        b"enum" => Class::Enum,
        b"typeof" | b"__typeof" | b"__typeof__" | b"typeof_unqual" => Class::Typeof,
        b"static" | b"extern" | b"typedef" | b"const" | b"volatile" | b"inline" | b"__inline" | b"__inline__"
        | b"register" | b"restrict" | b"constexpr" => Class::Modifier,
        b"__attribute__" | b"__attribute" | b"__declspec" | b"_Alignas" | b"alignas" | b"_Pragma" | b"__pragma"
        | b"__extension__" => Class::Attribute,
        b"asm" | b"__asm" | b"__asm__" => Class::Assembly,
        b"if" | b"for" | b"while" | b"switch" => Class::Control,
        b"else" | b"do" | b"return" | b"break" | b"continue" | b"goto" | b"case" | b"default" => Class::Statement,
        b"sizeof" | b"_Alignof" | b"alignof" | b"__alignof__" | b"_Generic" => Class::Operator,
        _ => Class::Name,
    }
}

/// How much a name is spelled like that of a macro, from 0 for not at all.
pub(super) fn macro_likeness(name: &str) -> u8 {
    match name.starts_with("__") {
        // Reserved names that end in a width or in `_t` are types.
        true if name.ends_with(|last: char| last.is_ascii_digit()) || name.ends_with("_t") => 0,
        true => 2,
        // A short prefix may have small letters, as in `Py_UNUSED`.
        false => {
            let mut letters = name.bytes().skip(2).filter(u8::is_ascii_alphabetic).peekable();
            u8::from(letters.peek().is_some() && letters.all(|letter| letter.is_ascii_uppercase()))
        }
    }
}
