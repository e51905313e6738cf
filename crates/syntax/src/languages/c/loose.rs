//! Finds the names in code that has no tree: the text of macros, and what was hidden from the parser.

use smallvec::SmallVec;
use snapdex_model::facts::{Expr, ExprId, Space};
use snapdex_model::{ReferenceKind, Span};

use super::Walker;
use super::lexer::{Class, Lexer, Token};
use crate::prepared::StepKind;

/// How many of the names that a macro declares are told from those of the file.
const MAX_OWN_NAMES: usize = 64;
/// The words of C++ that the lexer takes for names.
const CPP_KEYWORDS: [&str; 24] = [
    "auto",
    "bool",
    "catch",
    "class",
    "decltype",
    "delete",
    "explicit",
    "false",
    "friend",
    "namespace",
    "new",
    "noexcept",
    "nullptr",
    "operator",
    "private",
    "public",
    "static_assert",
    "template",
    "this",
    "throw",
    "true",
    "typename",
    "using",
    "virtual",
];

impl<'t> Walker<'_, 't> {
    /// Reads what was hidden before `offset`, in the present scope.
    pub(super) fn catch_up(&mut self, offset: u32) {
        while let Some((&span, rest)) = self.hidden.split_first().filter(|(span, _)| span.start < offset) {
            self.hidden = rest;
            self.take_steps(span.start);
            if self.b.text(span).starts_with('#') {
                self.directive(span);
            } else if span.start >= self.read_until {
                self.read_until = span.end;
                self.prefix = Span { start: self.start_with_prefix(span.start), end: span.end };
                let tokens: SmallVec<[Token; 16]> = Lexer::within(self.source, span).without_comments().collect();
                self.loose(&tokens, &[]);
            }
        }
        self.take_steps(offset);
    }

    fn take_steps(&mut self, offset: u32) {
        while let Some((step, rest)) = self.steps.split_first().filter(|(step, _)| step.span.start < offset) {
            self.steps = rest;
            let depth = usize::from(step.depth);
            self.chains.resize(self.chains.len().max(depth + 1), ExprId::UNKNOWN);
            self.chains[depth] = match step.kind {
                StepKind::Name => self.value(step.span),
                StepKind::Member => self.b.member(self.chains[depth], step.span, Space::VALUE),
                StepKind::Call => self.b.call(self.chains[depth], &[]),
            };
        }
    }

    /// Where a declaration starts, counting the macros that lead up to it.
    pub(super) fn start_with_prefix(&self, start: u32) -> u32 {
        let gap = Span { start: self.prefix.end, end: start };
        let is_adjacent = self.prefix.end <= start && !self.prefix.is_empty() && {
            let space = self.b.text(gap);
            space.trim_start().is_empty() && space.matches('\n').count() <= 1
        };
        if is_adjacent && !self.b.text(self.prefix).ends_with([';', ',']) { self.prefix.start } else { start }
    }

    /// Makes a site of each name but for `parameters`, what the tokens declare, and parts of pasted names.
    pub(super) fn loose(&mut self, tokens: &[Token], parameters: &[Token]) {
        let source = self.source;
        let mut own: SmallVec<[&str; 8]> = parameters
            .iter()
            .filter(|token| token.class == Class::Name)
            .take(MAX_OWN_NAMES)
            .map(|token| token.span.of(source))
            .collect();
        let class = |at: usize| tokens.get(at).map_or(Class::End, |token| token.class);
        let (is_cpp, is_scope) = (self.preprocessor.is_cpp(), |at: usize| {
            class(at) == Class::Mark(b':') && class(at + 1) == Class::Mark(b':')
        });
        let mut object = ExprId::UNKNOWN;
        for (at, token) in tokens.iter().enumerate().filter(|(_, token)| token.class == Class::Name) {
            let (before, after, text) = (class(at.wrapping_sub(1)), class(at + 1), token.span.of(source));
            let is_pasted = before == Class::Mark(b'#') || (after == Class::Mark(b'#') && class(at + 2) == after);
            let is_declared = matches!(before, Class::Name | Class::Primitive | Class::Mark(b')'))
                && (after == Class::Mark(b'=') && class(at + 2) != after || before == Class::Primitive);
            if is_declared && own.len() < MAX_OWN_NAMES {
                own.push(text);
            }
            object = match before {
                _ if is_pasted || is_declared || own.contains(&text) || text == "__VA_ARGS__" => ExprId::UNKNOWN,
                _ if is_cpp && CPP_KEYWORDS.contains(&text) => ExprId::UNKNOWN,
                _ if is_cpp && is_scope(at + 1) && !is_scope(at.wrapping_sub(2)) => {
                    self.b.name(token.span, Space::TYPE)
                }
                Class::Mark(b':') if is_cpp && is_scope(at.wrapping_sub(2)) => {
                    let space = if is_scope(at + 1) { Space::TYPE } else { Space::VALUE };
                    match class(at.wrapping_sub(3)) {
                        Class::Name => self.b.member(object, token.span, space),
                        Class::Mark(b'>') => self.b.member(ExprId::UNKNOWN, token.span, space),
                        _ => self.b.name(token.span, space),
                    }
                }
                Class::Mark(b'.') | Class::Arrow => {
                    let follows_name = class(at.wrapping_sub(2)) == Class::Name;
                    self.b.member(if follows_name { object } else { ExprId::UNKNOWN }, token.span, Space::VALUE)
                }
                // As in `offsetof(struct type, field)`.
                Class::Mark(b',')
                    if class(at.wrapping_sub(3)) == Class::Record
                        && class(at - 2) == Class::Name
                        && matches!(after, Class::Mark(b')' | b'.' | b'[') | Class::End) =>
                {
                    let instance = self.b.wrap(Expr::Instance, object);
                    self.b.member(instance, token.span, Space::VALUE)
                }
                Class::Record | Class::Enum => self.tag(token.span),
                _ => self.value(token.span),
            };
            if after == Class::Mark(b'(') && object != ExprId::UNKNOWN {
                self.b.mark(object, ReferenceKind::Call);
            }
        }
    }
}
