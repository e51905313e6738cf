//! Tells strings and comments from code in one pass, without parsing.
//!
//! Callers pass over comments, so where the lexer is in doubt it says code or string: a comment that is never closed
//! is code, and so is the `//` of an address.

use memchr::memmem;
use snapdex_model::Span;

/// What a stretch of text is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    /// Anything else, including what a string interpolates where the language nests code in strings.
    Code,
    /// A literal with its quotes.
    String,
    /// A comment with its markers.
    Comment,
}

/// A way to write a comment or a string. Of those that fit a place, the first in a language's list is taken.
#[derive(Clone, Copy)]
pub(super) enum Form {
    /// A comment to the end of the line.
    Line(&'static str),
    /// The same, where a blank or nothing comes before it.
    LineAfterBlank(&'static str),
    /// The same, where only blanks come before it on its line.
    WholeLine(&'static str),
    /// A comment between two markers.
    Block(&'static str, &'static str),
    /// The same, which may hold others.
    NestedBlock(&'static str, &'static str),
    Quoted(Quote),
    /// What a function reads at this byte.
    Special(u8, Reader),
    /// Text between two markers that is in another language, as a script in a page is.
    Island(&'static str, &'static str, &'static Lexis),
}

/// Given a text and an offset, says what starts there and where that ends.
type Reader = fn(&[u8], usize) -> Option<(Part, usize)>;

#[derive(Clone, Copy)]
pub(super) struct Quote {
    pub open: &'static str,
    pub close: &'static str,
    /// What takes the meaning from the next byte.
    pub escape: Option<u8>,
    /// Otherwise it ends with its line at the latest.
    pub spans_lines: bool,
    /// What opens code within it. It ends in a bracket, whose partner closes the code.
    pub hole: Option<&'static str>,
}

/// The comments and quotes of a language.
pub struct Lexis {
    forms: &'static [Form],
    /// The bytes at which anything may happen.
    stops: [bool; 256],
}

impl Form {
    const fn first_byte(&self) -> u8 {
        match self {
            Self::Line(open)
            | Self::LineAfterBlank(open)
            | Self::WholeLine(open)
            | Self::Block(open, _)
            | Self::NestedBlock(open, _)
            | Self::Quoted(Quote { open, .. })
            | Self::Island(open, ..) => open.as_bytes()[0],
            Self::Special(first, _) => *first,
        }
    }
}

impl Lexis {
    pub(super) const fn new(forms: &'static [Form]) -> Self {
        let (mut stops, mut position) = ([false; 256], 0);
        while position < forms.len() {
            stops[forms[position].first_byte() as usize] = true;
            position += 1;
        }
        stops[b'\\' as usize] = true;
        Self { forms, stops }
    }

    /// The strings and comments of a whole file, in order. The text is read only as far as they are asked for.
    pub fn regions<'a>(&'static self, text: &'a str) -> Regions<'a> {
        Regions { text: text.as_bytes(), position: 0, lexis: self, island: None, holes: Vec::new(), latest: None }
    }
}

/// The strings and comments of a text. They don't overlap, and all that lies between them is code.
pub struct Regions<'a> {
    text: &'a [u8],
    position: usize,
    lexis: &'static Lexis,
    /// What ends the present island, and the language around it.
    island: Option<(&'static [u8], &'static Lexis)>,
    /// The strings whose code is being read, each with the number of its brackets that are open.
    holes: Vec<(Quote, usize)>,
    latest: Option<(Part, Span)>,
}

impl Regions<'_> {
    /// What the byte at `offset` is part of. Ask in ascending order.
    pub fn part_at(&mut self, offset: u32) -> Part {
        while self.latest.is_none_or(|(_, span)| span.end <= offset) {
            self.latest = self.next();
            if self.latest.is_none() {
                break;
            }
        }
        self.latest.filter(|(_, span)| span.contains(offset)).map_or(Part::Code, |(part, _)| part)
    }

    fn next_stop(&self) -> Option<usize> {
        let (stops, mut rest) = (&self.lexis.stops, self.text.get(self.position..)?.iter());
        let distance = match (self.island, self.holes.is_empty()) {
            (None, true) => rest.position(|&byte| stops[usize::from(byte)]),
            (island, is_outside_holes) => rest.position(|&byte| {
                stops[usize::from(byte)]
                    || island.is_some_and(|(close, _)| close[0] == byte)
                    || (!is_outside_holes && matches!(byte, b'{' | b'}' | b'(' | b')'))
            }),
        };
        Some(self.position + distance?)
    }

    /// Reads what starts at `start`, if anything does.
    fn read(&mut self, start: usize) -> Option<(Part, usize)> {
        let (text, rest) = (self.text, &self.text[start..]);
        if let Some((close, outer)) = self.island.filter(|(close, _)| rest.starts_with(close)) {
            (self.lexis, self.island) = (outer, None);
            self.holes.clear();
            return Some((Part::Code, start + close.len()));
        }
        if let Some((quote, depth)) = self.holes.last_mut() {
            let is_round = quote.hole.is_some_and(|hole| hole.ends_with('('));
            let [open, close] = if is_round { *b"()" } else { *b"{}" };
            *depth = *depth + usize::from(rest[0] == open) - usize::from(rest[0] == close);
            if *depth == 0 {
                let (quote, _) = self.holes.pop()?;
                return Some((Part::String, self.string_end(quote, start + 1)));
            }
        }
        let opens = |marker: &str| rest.starts_with(marker.as_bytes());
        let is_after = |test: fn(&u8) -> bool| text[..start].last().is_none_or(test);
        for form in self.lexis.forms.iter().filter(|form| form.first_byte() == rest[0]) {
            let found = match *form {
                Form::Line(open) if opens(open) && (open != "//" || is_after(|&byte| byte != b':')) => self.line(start),
                Form::LineAfterBlank(open) if opens(open) && is_after(u8::is_ascii_whitespace) => self.line(start),
                Form::WholeLine(open) if opens(open) && starts_line(text, start) => self.line(start),
                Form::Block(open, close) if opens(open) => {
                    let length = memmem::find(&rest[open.len()..], close.as_bytes());
                    comment(text, length.map(|length| start + open.len() + length + close.len()))
                }
                Form::NestedBlock(open, close) if opens(open) => comment(text, nested_end(text, start, open, close)),
                Form::Quoted(quote) if opens(quote.open) => {
                    (Part::String, self.string_end(quote, start + quote.open.len()))
                }
                Form::Special(_, read) => match read(text, start) {
                    Some(found) => found,
                    None => continue,
                },
                Form::Island(open, close, inner) if opens(open) => {
                    (self.island, self.lexis) = (Some((close.as_bytes(), self.lexis)), inner);
                    (Part::Code, start + open.len())
                }
                _ => continue,
            };
            return Some(found);
        }
        (rest[0] == b'\\').then_some((Part::Code, start + 2))
    }

    /// A comment to the end of its line, or of its island.
    fn line(&self, start: usize) -> (Part, usize) {
        let (rest, close) = (&self.text[start..], self.island.map(|(close, _)| close));
        let mut ends = memchr::memchr2_iter(b'\n', close.map_or(b'\n', |close| close[0]), rest);
        let end = ends.find(|&end| rest[end] == b'\n' || close.is_some_and(|close| rest[end..].starts_with(close)));
        (Part::Comment, start + end.unwrap_or(rest.len()))
    }

    /// Where a string ends, or is interrupted by code.
    fn string_end(&mut self, quote: Quote, mut position: usize) -> usize {
        let (close, hole) = (quote.close.as_bytes(), quote.hole.map(str::as_bytes));
        while let Some(&byte) = self.text.get(position) {
            if byte == close[0] && self.text[position..].starts_with(close) {
                return position + close.len();
            } else if byte == b'\n' && !quote.spans_lines {
                return position;
            } else if let Some(hole) = hole.filter(|hole| byte == hole[0] && self.text[position..].starts_with(hole)) {
                self.holes.push((quote, 1));
                return position + hole.len();
            }
            position += 1 + usize::from(Some(byte) == quote.escape);
        }
        self.text.len()
    }
}

impl Iterator for Regions<'_> {
    type Item = (Part, Span);

    fn next(&mut self) -> Option<Self::Item> {
        while let Some(start) = self.next_stop() {
            let (part, end) = self.read(start).unwrap_or((Part::Code, start + 1));
            self.position = end.min(self.text.len());
            if part != Part::Code {
                return Some((part, (start..self.position).into()));
            }
        }
        self.position = self.text.len();
        None
    }
}

/// Whether only blanks come before `offset` on its line.
pub(super) fn starts_line(text: &[u8], offset: usize) -> bool {
    text[..offset].iter().rfind(|byte| !matches!(byte, b' ' | b'\t')).is_none_or(|&byte| byte == b'\n')
}

fn comment(text: &[u8], end: Option<usize>) -> (Part, usize) {
    end.map_or((Part::Code, text.len()), |end| (Part::Comment, end))
}

fn nested_end(text: &[u8], start: usize, open: &str, close: &str) -> Option<usize> {
    let (open, close) = (open.as_bytes(), close.as_bytes());
    let (mut position, mut depth) = (start + open.len(), 1);
    while depth > 0 {
        position += memchr::memchr2(open[0], close[0], &text[position..])?;
        (position, depth) = match &text[position..] {
            rest if rest.starts_with(close) => (position + close.len(), depth - 1),
            rest if rest.starts_with(open) => (position + open.len(), depth + 1),
            _ => (position + 1, depth),
        };
    }
    Some(position)
}
