//! Rewrites C as it is written into C that the grammar knows.
//!
//! The grammar has no preprocessor, and one unknown macro can cost it the rest of a file. So directives are taken
//! out (`branches`), and so are the macros that stand where the language allows no name (`declarations`,
//! `statements`). What is taken out is listed as hidden, and the walker reads it token by token. So that less is
//! parsed, `plain` statements are taken out too.

mod branches;
pub(super) mod cpp;
mod declarations;
mod head;
mod plain;
mod statements;

use std::ops::Range;

use snapdex_model::Span;

use super::lexer::{Class, Token, macro_likeness};
use crate::prepared::{Prepared, Step};

pub(super) fn prepare(text: &str, takes_plain: bool) -> Prepared {
    let mut prepared = Prepared::for_text(text);
    let tokens = branches::select(text, &mut prepared);
    let mut code = Code::new(text, tokens, std::mem::take(&mut prepared.hidden));
    code.takes_plain = takes_plain;
    code.declarations(0..code.tokens.len(), declarations::Level::File);
    code.write(&mut prepared);
    prepared
}

/// The tokens that are left of a file, and what is to become of each.
struct Code<'t> {
    text: &'t str,
    tokens: Vec<Token>,
    /// For an opening bracket the position of its partner, and for any other token its own.
    closers: Vec<u32>,
    is_dropped: Vec<bool>,
    /// What to write before the token at a position.
    insertions: Vec<(usize, &'static str)>,
    hidden: Vec<Span>,
    steps: Vec<Step>,
    branches: Vec<u32>,
    /// How many lists of members or parameters are open.
    depth: usize,
    /// Whether `plain` statements are taken out.
    takes_plain: bool,
}

impl<'t> Code<'t> {
    fn new(text: &'t str, tokens: Vec<Token>, hidden: Vec<Span>) -> Self {
        let (closers, is_dropped) = (match_brackets(&tokens), vec![false; tokens.len()]);
        let (insertions, steps, branches) = Default::default();
        Self { text, tokens, closers, is_dropped, insertions, hidden, steps, branches, depth: 0, takes_plain: true }
    }

    fn class(&self, at: usize) -> Class {
        self.tokens.get(at).map_or(Class::End, |token| token.class)
    }

    fn is(&self, at: usize, mark: u8) -> bool {
        self.class(at) == Class::Mark(mark)
    }

    fn word(&self, at: usize) -> &'t str {
        self.tokens.get(at).map_or("", |token| token.span.of(self.text))
    }

    fn likeness(&self, at: usize) -> u8 {
        macro_likeness(self.word(at))
    }

    /// The position after a token, or after the group that it opens.
    fn after(&self, at: usize) -> usize {
        self.closers.get(at).map_or(at, |&closer| closer as usize) + 1
    }

    /// The position after a word and its arguments, if it has any.
    fn after_call(&self, at: usize) -> usize {
        if self.is(at + 1, b'(') { self.after(at + 1) } else { at + 1 }
    }

    /// What the bracket at `at` encloses.
    fn inside(&self, at: usize) -> Range<usize> {
        at + 1..self.after(at) - 1
    }

    /// The positions in a range that lie in no group of it.
    fn outermost(&self, range: Range<usize>) -> impl Iterator<Item = usize> + Clone {
        std::iter::successors(Some(range.start), |&at| Some(self.after(at))).take_while(move |&at| at < range.end)
    }

    /// The first outermost position that holds one of `marks`, else the end of the range.
    fn find(&self, range: Range<usize>, marks: &[u8]) -> usize {
        let is_wanted = |&at: &usize| matches!(self.class(at), Class::Mark(mark) if marks.contains(&mark));
        self.outermost(range.clone()).find(is_wanted).unwrap_or(range.end)
    }

    /// Keeps tokens from the parser and from the walker.
    fn drop(&mut self, range: Range<usize>) {
        if let Some(tokens) = self.is_dropped.get_mut(range) {
            tokens.fill(true);
        }
    }

    /// Keeps tokens from the parser, and leaves them to the walker.
    fn hide(&mut self, range: Range<usize>) {
        let tokens = self.tokens.get(range.clone()).unwrap_or_default();
        if let Some((first, last)) = tokens.first().zip(tokens.last()) {
            self.hidden.push(Span { start: first.span.start, end: last.span.end });
            self.drop(range);
        }
    }

    fn write(mut self, prepared: &mut Prepared) {
        self.insertions.sort_by_key(|&(at, _)| at);
        let mut insertions = self.insertions.iter().peekable();
        let mut previous_end = 0;
        for (at, token) in self.tokens.iter().enumerate() {
            let Span { start, end } = token.span;
            while let Some((_, inserted)) = insertions.next_if(|insertion| insertion.0 == at) {
                prepared.push(" ", start);
                prepared.push(inserted, start);
                previous_end = u32::MAX;
            }
            if self.is_dropped[at] {
                continue;
            }
            if start != previous_end {
                prepared.push(" ", start);
            }
            previous_end = end;
            // No literal's value matters, so each is cut down to its two ends.
            match token.class {
                Class::String => [start, end - 1].into_iter().for_each(|origin| prepared.push("\"", origin)),
                Class::Number if end == start + 1 => prepared.push("0", start),
                Class::Number => [start, end - 1].into_iter().for_each(|origin| prepared.push("0", origin)),
                _ => prepared.copy(self.text, token.span),
            }
        }
        self.hidden.sort_by_key(|span| (span.start, std::cmp::Reverse(span.end)));
        self.steps.sort_by_key(|step| step.span.start);
        (prepared.hidden, prepared.steps, prepared.branches) = (self.hidden, self.steps, self.branches);
    }
}

/// A bracket with no partner encloses nothing. A brace closes any other brackets that were left open inside it.
fn match_brackets(tokens: &[Token]) -> Vec<u32> {
    let mut closers: Vec<u32> = (0..tokens.len() as u32).collect();
    let (mut braces, mut others) = (Vec::new(), Vec::new());
    for (at, token) in tokens.iter().enumerate() {
        let opener = match token.class {
            Class::Mark(b'{') => {
                braces.push(at);
                None
            }
            Class::Mark(b'(' | b'[') => {
                others.push(at);
                None
            }
            Class::Mark(b'}') => {
                others.truncate(others.partition_point(|other| Some(other) < braces.last()));
                braces.pop()
            }
            Class::Mark(b')' | b']') => others.pop_if(|other| Some(&*other) > braces.last()),
            _ => None,
        };
        if let Some(opener) = opener {
            closers[opener] = at as u32;
        }
    }
    closers
}
