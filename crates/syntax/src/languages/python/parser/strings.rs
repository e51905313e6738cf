//! Finds the end of a string, and the code inside it.

use snapdex_model::Span;

use super::lexer::Lexer;
use super::tokens::Token;

/// How deep strings and format specifications nest.
const MAX_TEMPLATES: usize = 8;

impl Lexer<'_> {
    /// Takes the string whose prefix starts at `start`, and whose first quote is next.
    pub(super) fn string(&mut self, start: usize) -> Option<()> {
        let (prefix, rest) = (&self.text[start..self.at], self.rest());
        let closer = if rest.starts_with(&[rest[0]; 3]) { &rest[..3] } else { &rest[..1] };
        self.at += closer.len();
        if is_template(prefix) {
            self.push(Token::TemplateStart, start);
            return self.template(closer, prefix.contains(['r', 'R']));
        }
        loop {
            self.at += memchr::memchr3(closer[0], b'\\', b'\n', self.rest())?;
            self.at += match self.rest() {
                [b'\\', ..] => 2,
                [b'\n', ..] if closer.len() == 1 => return None,
                rest if rest.starts_with(closer) => break,
                _ => 1,
            };
        }
        self.at += closer.len();
        self.push(Token::String, start);
        Some(())
    }

    fn template(&mut self, closer: &[u8], is_raw: bool) -> Option<()> {
        while !self.rest().starts_with(closer) {
            self.at += match self.rest() {
                [b'\\', b'N', b'{', name @ ..] if !is_raw => memchr::memchr(b'}', name)? + 4,
                [b'\\', b'{' | b'}', ..] => 1,
                [b'\\', ..] | [b'{', b'{', ..] | [b'}', b'}', ..] => 2,
                [b'{', ..] => self.hole().map(|()| 0)?,
                [b'\n', ..] if closer.len() == 1 => return None,
                [] | [b'}', ..] => return None,
                _ => 1,
            };
        }
        self.at += closer.len();
        self.push(Token::TemplateEnd, self.at - closer.len());
        Some(())
    }

    /// Takes `{code!r:specification}`. Of the specification it keeps a colon, and the holes in it.
    fn hole(&mut self) -> Option<()> {
        self.templates += 1;
        (self.templates <= MAX_TEMPLATES).then_some(())?;
        self.token()?;
        let depth = self.depth;
        while self.skip_space()? != b'}' || self.depth > depth {
            match self.rest() {
                [b'!', b'a'..=b'z', b':' | b'}', ..] if self.depth == depth => self.at += 2,
                [b':', ..] if self.depth == depth => self.specification()?,
                _ => self.token()?,
            }
            (self.depth >= depth).then_some(())?;
        }
        self.templates -= 1;
        self.token()
    }

    fn specification(&mut self) -> Option<()> {
        self.at += 1;
        self.push(Token::Colon, self.at - 1);
        loop {
            match self.rest().first()? {
                b'}' => return Some(()),
                b'{' => self.hole()?,
                b'\n' | b'"' | b'\'' => return None,
                _ => self.at += 1,
            }
        }
    }
}

/// Whether a string with this prefix can hold code.
fn is_template(prefix: &str) -> bool {
    prefix.contains(['f', 'F', 't', 'T'])
}

/// What lies between the quotes of a string that has no code in it.
pub(in crate::languages::python) fn content(source: &str, string: Span) -> Option<Span> {
    let written = string.of(source);
    let prefix = written.find(['"', '\'']).filter(|&quote| !is_template(&written[..quote]))?;
    let quotes = if written[prefix..].starts_with("\"\"\"") || written[prefix..].starts_with("'''") { 3 } else { 1 };
    let content = Span { start: string.start + prefix as u32 + quotes, end: string.end.saturating_sub(quotes) };
    (!content.is_empty()).then_some(content)
}
