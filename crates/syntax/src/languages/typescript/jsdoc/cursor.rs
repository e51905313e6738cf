//! Reads the text of a doc comment, in which each line may start with a star.

use snapdex_model::Span;

/// What is left to read.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor<'t> {
    pub text: &'t str,
    /// Where `text` starts in the file.
    pub offset: u32,
}

impl<'t> Cursor<'t> {
    pub fn new(source: &'t str, span: Span) -> Self {
        Self { text: span.of(source), offset: span.start }
    }

    /// Takes the first bytes.
    pub fn split(&mut self, length: usize) -> Self {
        let (first, rest) = self.text.split_at(length);
        let first = Self { text: first, ..*self };
        *self = Self { text: rest, offset: self.offset + length as u32 };
        first
    }

    pub fn line(mut self) -> Self {
        self.split(self.text.find('\n').unwrap_or(self.text.len()))
    }

    /// The next letter that is no space.
    pub fn peek(&mut self) -> Option<char> {
        let mut rest = self.text.trim_start_matches([' ', '\t']);
        while let Some(line) = rest.strip_prefix('\n').map(|line| line.trim_start_matches([' ', '\t'])) {
            rest = line.strip_prefix('*').unwrap_or(line).trim_start_matches([' ', '\t']);
        }
        self.split(self.text.len() - rest.len());
        rest.chars().next()
    }

    pub fn take(&mut self, mark: &str) -> bool {
        self.peek();
        self.text.starts_with(mark).then(|| self.split(mark.len())).is_some()
    }

    pub fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'t str {
        self.peek();
        self.split(self.text.find(|letter| !belongs(letter)).unwrap_or(self.text.len())).text
    }

    /// Takes a name or a number; empty if something else follows.
    pub fn word(&mut self) -> &'t str {
        self.take_while(|letter| letter.is_alphanumeric() || matches!(letter, '_' | '$'))
    }

    pub fn take_word(&mut self, word: &str) -> bool {
        let mut ahead = *self;
        (ahead.word() == word).then(|| *self = ahead).is_some()
    }

    /// Takes a string, and gives what is between its quotes.
    pub fn quoted(&mut self) -> Option<Span> {
        let quote = self.peek().filter(|first| matches!(first, '"' | '\'' | '`'))?;
        let length = self.text[1..].find(quote)?;
        let start = self.split(length + 2).offset + 1;
        Some(Span { start, end: start + length as u32 })
    }

    /// Takes a group in brackets, and gives what is inside. One that is never closed takes the rest.
    pub fn group(&mut self, open: char) -> Option<Self> {
        self.peek().filter(|&first| first == open)?;
        self.split(1);
        let (close, mut depth, mut previous) = (closer(open), 1, open);
        let end = self.text.find(|letter| {
            let is_arrow = (std::mem::replace(&mut previous, letter), letter) == ('=', '>');
            depth += i32::from(letter == open) - i32::from(letter == close && !is_arrow);
            depth == 0
        });
        let inside = self.split(end.unwrap_or(self.text.len()));
        self.split(usize::from(end.is_some()));
        Some(inside)
    }
}

fn closer(open: char) -> char {
    match open {
        '(' => ')',
        '[' => ']',
        '<' => '>',
        _ => '}',
    }
}
