//! Gives the parser less to read: no comments, little space, a number in the place of each plain string, and one name
//! in the place of `a.b.c`.

use smallvec::SmallVec;
use snapdex_model::Span;

use super::vocabulary::{ATTRIBUTE, CONCATENATED_STRING, IDENTIFIER, STRING, field};
use crate::entry::{Entry, MAX_GRAFT_DEPTH};
use crate::grammar::{Field, Kind};
use crate::prepared::Prepared;

const TAB_WIDTH: usize = 8;

struct Shortener<'t> {
    text: &'t str,
    at: usize,
    /// The open brackets.
    depth: usize,
    /// The widths of the open blocks.
    indents: Vec<usize>,
    /// Whether the statement has come to where a lone name may be allowed and a dotted one not, or read otherwise.
    minds_dots: bool,
    short: Prepared,
}

/// `None` if the text is plainly in error.
pub(super) fn shorten(text: &str) -> Option<Prepared> {
    let mut shortener =
        Shortener { text, at: 0, depth: 0, indents: vec![0], minds_dots: false, short: Prepared::for_text(text) };
    while shortener.start_line()? {
        shortener.rest_of_line()?;
    }
    Some(shortener.short)
}

impl Shortener<'_> {
    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    fn skip_while(&mut self, is_skipped: impl Fn(u8) -> bool) {
        self.at += self.text.as_bytes()[self.at..].iter().take_while(|&&byte| is_skipped(byte)).count();
    }

    /// Goes to the next line that holds code, and indents it by one for each open block. False at the end.
    fn start_line(&mut self) -> Option<bool> {
        let width = loop {
            let start = self.at;
            self.skip_while(|byte| matches!(byte, b' ' | b'\t'));
            match self.peek() {
                None => return Some(false),
                Some(b'#') => self.comment(),
                Some(b'\n') => self.at += 1,
                _ => {
                    break self.text[start..self.at].bytes().map(|byte| if byte == b' ' { 1 } else { TAB_WIDTH }).sum();
                }
            }
        };
        if self.indents.last() < Some(&width) {
            self.indents.push(width);
        }
        self.indents.truncate(self.indents.binary_search(&width).ok()? + 1);
        (1..self.indents.len()).for_each(|_| self.short.push(" ", self.at as u32));
        Some(true)
    }

    fn rest_of_line(&mut self) -> Option<()> {
        self.minds_dots = false;
        loop {
            let start = self.at;
            self.skip_space();
            let Some(byte) = self.peek().filter(|&byte| byte != b'\n') else {
                self.short.push("\n", start.saturating_sub(1) as u32);
                return (self.depth == 0).then_some(());
            };
            let needs_space = |last: &u8| ![*last, byte].iter().any(|side| b"()[]{},".contains(side));
            if self.at > start && self.short.text.as_bytes().last().is_some_and(needs_space) {
                self.short.push(" ", self.at as u32);
            }
            if self.quote_position().is_some() { self.strings()? } else { self.code()? }
        }
    }

    /// Stops at a line end only where that ends a statement.
    fn skip_space(&mut self) {
        loop {
            match self.text.as_bytes()[self.at..] {
                [b' ' | b'\t', ..] => self.skip_while(|byte| matches!(byte, b' ' | b'\t')),
                [b'\n', ..] if self.depth > 0 => self.at += 1,
                [b'\\', b'\n', ..] => self.at += 2,
                [b'#', ..] => self.comment(),
                _ => return,
            }
        }
    }

    fn comment(&mut self) {
        let start = self.at;
        self.at = memchr::memchr(b'\n', &self.text.as_bytes()[start..]).map_or(self.text.len(), |end| start + end);
        self.short.comments.push((start..self.at).into());
    }

    /// Takes what comes before the next space, comment or string.
    fn code(&mut self) -> Option<()> {
        let (start, mut copied) = (self.at, self.at);
        while let Some(byte) = self.peek() {
            match byte {
                b' ' | b'\t' | b'\n' | b'#' | b'\\' => break,
                _ if self.quote_position().is_some() => break,
                b'(' | b'[' | b'{' => self.depth += 1,
                b')' | b']' | b'}' => self.depth = self.depth.checked_sub(1)?,
                b':' => self.minds_dots |= self.depth == 0,
                _ if is_in_word(byte) => {
                    if let names @ [first, _, ..] = self.dotted_name().as_slice() {
                        self.short.copy(self.text, Span { start: copied as u32, end: first.start });
                        self.short.stand_in("z", attributes(names));
                        copied = self.at;
                    }
                    continue;
                }
                _ => {}
            }
            self.at += 1;
        }
        self.short.copy(self.text, (copied..self.at).into());
        (self.at > start).then_some(())
    }

    /// Goes past words with dots between them. Gives them only if they can be nothing but an expression.
    fn dotted_name(&mut self) -> SmallVec<[Span; MAX_GRAFT_DEPTH]> {
        let (bytes, mut names) = (self.text.as_bytes(), SmallVec::<[Span; _]>::new());
        let is_head = !bytes[self.at].is_ascii_digit() && !self.follows_dot();
        loop {
            let start = self.at;
            self.skip_while(is_in_word);
            names.push(Span::from(start..self.at));
            match bytes[self.at..] {
                [b'.', b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] if names.len() < MAX_GRAFT_DEPTH => self.at += 1,
                _ => break,
            }
        }
        self.minds_dots |= matches!(
            names[0].of(self.text),
            "as" | "case" | "class" | "def" | "from" | "global" | "import" | "lambda" | "nonlocal" | "type"
        );
        let is_label = || match bytes[self.at..].trim_ascii_start() {
            [b'=', b'=', ..] => false,
            [b'=', ..] => self.depth > 0,
            rest => rest.starts_with(b":="),
        };
        if names.len() > 1 && (!is_head || self.minds_dots || is_label()) {
            names.clear();
        }
        names
    }

    fn follows_dot(&self) -> bool {
        self.text[..self.at].ends_with('.') || self.short.text.ends_with(". ")
    }

    /// Where the first quote is, if a string starts here.
    fn quote_position(&self) -> Option<usize> {
        let is_prefix = |byte: u8| matches!(byte | 0x20, b'b' | b'f' | b'r' | b't' | b'u');
        match self.text.as_bytes()[self.at..] {
            [b'"' | b'\'', ..] => Some(self.at),
            [first, b'"' | b'\'', ..] if is_prefix(first) => Some(self.at + 1),
            [first, second, b'"' | b'\'', ..] if is_prefix(first) && is_prefix(second) => Some(self.at + 2),
            _ => None,
        }
    }

    /// Takes the strings that follow one another. They are copied if any can hold code.
    fn strings(&mut self) -> Option<()> {
        let (first, mut holds_code) = (self.short.strings.len(), false);
        let mut before_space = (self.at, self.short.comments.len());
        while let Some(quote) = self.quote_position() {
            holds_code |= is_template(&self.text[self.at..quote]);
            let end = string_end(self.text.as_bytes(), quote)?;
            self.short.strings.push((self.at..end).into());
            (self.at, before_space) = (end, (end, self.short.comments.len()));
            self.skip_space();
        }
        self.at = before_space.0;
        self.short.comments.truncate(before_space.1);
        match self.short.strings[first..] {
            [only] if !holds_code => self.number_for(STRING, only),
            [head, .., tail] if !holds_code => self.number_for(CONCATENATED_STRING, Span { end: tail.end, ..head }),
            _ => self.short.strings.split_off(first).into_iter().for_each(|span| {
                // Two empty strings would read as the start of a long one.
                let is_joined = self.short.text.ends_with(['"', '\'']);
                self.short.push(if is_joined { " " } else { "" }, span.start);
                self.short.copy(self.text, span);
            }),
        }
        Some(())
    }

    fn number_for(&mut self, kind: Kind, span: Span) {
        let needs_space = self.short.text.ends_with(|last: char| !" \n([{,".contains(last));
        self.short.push(if needs_space { " " } else { "" }, span.start);
        self.short.stand_in("0", [Entry::new(kind, Field::NONE, span, 0)]);
        self.short.push(" ", span.end - 1);
    }
}

/// The nodes that the parser would make of `a.b.c`.
fn attributes(names: &[Span]) -> impl Iterator<Item = Entry> {
    let whole = |last: usize| Span { end: names[last].end, ..names[0] };
    let outer =
        (1..names.len()).rev().map(move |last| Entry::new(ATTRIBUTE, field::OBJECT, whole(last), 2 * last as u32));
    let members = names[1..].iter().map(|&name| Entry::new(IDENTIFIER, field::ATTRIBUTE, name, 0));
    outer.chain([Entry::new(IDENTIFIER, field::OBJECT, names[0], 0)]).chain(members)
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | 0x80..)
}

/// Whether a string with this prefix can hold code.
fn is_template(prefix: &str) -> bool {
    prefix.contains(['f', 'F', 't', 'T'])
}

fn string_end(text: &[u8], open: usize) -> Option<usize> {
    let three = [text[open]; 3];
    let closer = if text[open..].starts_with(&three) { &three[..] } else { &three[..1] };
    let mut at = open + closer.len();
    loop {
        at += memchr::memchr3(closer[0], b'\\', b'\n', text.get(at..)?)?;
        at += match text[at] {
            b'\\' => 2,
            b'\n' if closer.len() == 1 => return None,
            _ if text[at..].starts_with(closer) => return Some(at + closer.len()),
            _ => 1,
        };
    }
}

/// What lies between the quotes of a string that has no code in it.
pub(super) fn content(source: &str, string: Span) -> Option<Span> {
    let written = string.of(source);
    let prefix = written.find(['"', '\'']).filter(|&quote| !is_template(&written[..quote]))?;
    let quotes = if written[prefix..].starts_with("\"\"\"") || written[prefix..].starts_with("'''") { 3 } else { 1 };
    let content = Span { start: string.start + prefix as u32 + quotes, end: string.end.saturating_sub(quotes) };
    (!content.is_empty()).then_some(content)
}
