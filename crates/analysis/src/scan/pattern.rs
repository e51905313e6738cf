//! Patterns that match within one line, as ripgrep's do.

use std::ops::Range;

use memchr::{memchr, memchr_iter, memrchr};
use regex::bytes::{Regex, RegexBuilder};
use regex_syntax::hir::{
    Capture, Class, ClassBytes, ClassBytesRange, ClassUnicode, ClassUnicodeRange, Hir, HirKind, Look, Repetition,
};

use super::trigrams::Plan;

const MAX_NESTING: u32 = 64;
const MAX_COMPILED_BYTES: usize = 10 << 20;

/// Why a pattern cannot be searched for.
#[derive(Debug, thiserror::Error)]
pub enum PatternError {
    /// It is no regular expression.
    #[error("{0}\nCorrect the expression, or use mode=text to search for these very characters.")]
    Syntax(Box<regex_syntax::Error>),
    /// It could match only across lines.
    #[error("the pattern holds a line break, but a match lies within one line. Search for one of its lines.")]
    LineBreak,
    /// It would take too much memory.
    #[error("the expression is too large once compiled. Use smaller counts in {{…}}, or fewer alternatives.")]
    TooLarge,
}

/// A compiled regular expression.
pub struct Pattern {
    regex: Regex,
    /// What a frame must hold for it to match there.
    pub plan: Plan,
}

/// A line with a match.
pub struct MatchedLine {
    /// From 1, in the text that was searched.
    pub number: u32,
    /// Without the line break.
    pub range: Range<usize>,
    /// Where its first match starts.
    pub offset: usize,
}

impl Pattern {
    /// Compiles an expression.
    pub fn new(expression: &str, ignore_case: bool) -> Result<Self, PatternError> {
        let parsed = regex_syntax::ParserBuilder::new()
            .utf8(false)
            .nest_limit(MAX_NESTING)
            .case_insensitive(ignore_case)
            .build()
            .parse(expression)
            .map_err(|error| PatternError::Syntax(Box::new(error)))?;
        let confined = within_line(parsed)?;
        let regex = RegexBuilder::new(&confined.to_string()).size_limit(MAX_COMPILED_BYTES).build();
        Ok(Self { regex: regex.map_err(|_| PatternError::TooLarge)?, plan: Plan::of(&confined) })
    }

    /// The lines of `text` that match, in order.
    pub fn lines(&self, text: &str) -> impl Iterator<Item = MatchedLine> {
        let text = text.as_bytes();
        let (mut from, mut number) = (0, 1);
        std::iter::from_fn(move || {
            let offset = self.regex.find_at(text, (from < text.len()).then_some(from)?)?.start();
            let start = memrchr(b'\n', &text[from..offset]).map_or(from, |before| from + before + 1);
            let end = memchr(b'\n', &text[offset..]).map_or(text.len(), |after| offset + after);
            number += memchr_iter(b'\n', &text[from..start]).count() as u32;
            let line = MatchedLine { number, range: start..end, offset };
            (from, number) = (end + 1, number + 1);
            // What follows the last line break is no line.
            (start < text.len()).then_some(line)
        })
    }
}

/// Makes `pattern` unable to leave a line, so that a whole file can be searched in one pass.
fn within_line(pattern: Hir) -> Result<Hir, PatternError> {
    let each = |items: Vec<Hir>| items.into_iter().map(within_line).collect::<Result<Vec<_>, _>>();
    Ok(match pattern.into_kind() {
        HirKind::Empty => Hir::empty(),
        HirKind::Literal(literal) if literal.0.contains(&b'\n') => return Err(PatternError::LineBreak),
        HirKind::Literal(literal) => Hir::literal(literal.0),
        HirKind::Class(Class::Unicode(mut class)) => {
            class.difference(&ClassUnicode::new([ClassUnicodeRange::new('\n', '\n')]));
            Hir::class(Class::Unicode(class))
        }
        HirKind::Class(Class::Bytes(mut class)) => {
            class.difference(&ClassBytes::new([ClassBytesRange::new(b'\n', b'\n')]));
            Hir::class(Class::Bytes(class))
        }
        HirKind::Look(Look::Start) => Hir::look(Look::StartLF),
        HirKind::Look(Look::End) => Hir::look(Look::EndLF),
        HirKind::Look(look) => Hir::look(look),
        // The group keeps `(a+)?` from being printed as the lazy `a+?`.
        HirKind::Repetition(Repetition { min, max, greedy, sub }) => {
            let sub = Hir::capture(Capture { index: 1, name: None, sub: Box::new(within_line(*sub)?) });
            Hir::repetition(Repetition { min, max, greedy, sub: Box::new(sub) })
        }
        HirKind::Capture(capture) => within_line(*capture.sub)?,
        HirKind::Concat(items) => Hir::concat(each(items)?),
        HirKind::Alternation(branches) => Hir::alternation(each(branches)?),
    })
}
