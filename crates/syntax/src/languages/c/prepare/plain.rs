//! Takes out the statements that can be read in only one way, and lists the names that they use.
//!
//! Most of a function is assignments, calls and conditions, from which the walker wants nothing but the names. The
//! parser is slow, and is needed only for declarations, casts and whatever is in doubt or in error.

use std::ops::Range;

use super::Code;
use crate::languages::c::lexer::Class::*;
use crate::prepared::{Step, StepKind};

/// What is nested deeper is left to the parser. An attempt that fails is made again on its parts, so this also
/// bounds how often a token is read.
const MAX_NESTING: u8 = 24;

/// Names that the grammar takes for literals.
const LITERALS: [&str; 6] = ["NULL", "nullptr", "true", "false", "TRUE", "FALSE"];

/// What an operand's last part was.
#[derive(Clone, Copy, PartialEq)]
enum Operand {
    Name,
    /// A name with indexes or arguments.
    Chain,
    Other,
}

impl Code<'_> {
    /// Puts an empty statement in the place of one plain statement, or of all that follow one another. Gives the
    /// position after them.
    pub(super) fn take_plain_statements(&mut self, range: Range<usize>, takes_several: bool) -> Option<usize> {
        let is_end_of_do = self.word(range.start) == "while" && self.is(self.after_call(range.start), b';');
        let mut end = self.attempt(|code| code.plain_statement(range.start, 0).filter(|_| !is_end_of_do))?;
        while takes_several && end < range.end {
            let Some(next) = self.attempt(|code| code.plain_statement(end, 0)) else { break };
            end = next;
        }
        // The grammar wants a block after `switch`. It stands last, so that the scope of a loop covers its body.
        self.drop(range.start..end);
        self.stand_in(end - 1..end, if self.is(range.start, b'{') { "{}" } else { ";" });
        Some(end)
    }

    /// Puts a number in the place of a plain expression that fills `range`.
    pub(super) fn take_plain_expression(&mut self, range: Range<usize>) -> Option<usize> {
        self.attempt(|code| code.plain_expression(range.start, 0).filter(|&end| end == range.end))?;
        self.stand_in(range.clone(), "0");
        Some(range.end)
    }

    /// Empties the list that opens at `open` if it holds only plain expressions, and such lists.
    pub(super) fn take_plain_list(&mut self, open: usize) -> Option<()> {
        self.attempt(|code| code.plain_list(open, 0))?;
        self.drop(self.inside(open));
        Some(())
    }

    fn stand_in(&mut self, range: Range<usize>, text: &'static str) {
        self.insertions.push((range.start, text));
        self.drop(range);
    }

    fn attempt(&mut self, read: impl FnOnce(&mut Self) -> Option<usize>) -> Option<usize> {
        let (steps, branches) = (self.steps.len(), self.branches.len());
        let end = self.takes_plain.then(|| read(self))?;
        if end.is_none() {
            self.steps.truncate(steps);
            self.branches.truncate(branches);
        }
        end
    }

    fn expect(&self, at: usize, mark: u8) -> Option<usize> {
        self.is(at, mark).then_some(at + 1)
    }

    fn fork(&mut self, at: usize) {
        self.branches.push(self.tokens[at].span.start);
    }

    fn plain_statement(&mut self, at: usize, depth: u8) -> Option<usize> {
        let inner = Some(depth + 1).filter(|&inner| inner < MAX_NESTING)?;
        let at = self.labels(at, inner)?;
        match self.class(at) {
            Mark(b';') => Some(at + 1),
            Mark(b'{') => {
                let mut next = at + 1;
                while !self.is(next, b'}') {
                    next = self.plain_statement(next, inner)?;
                }
                Some(next + 1)
            }
            Control => self.plain_control(at, inner),
            Statement => {
                let end = match self.word(at) {
                    "break" | "continue" => at + 1,
                    "goto" if self.class(at + 1) == Name => at + 2,
                    "return" => self.optional_expression(at + 1, b';', inner)? - 1,
                    "do" => {
                        let end = self.plain_statement(at + 1, inner).filter(|&end| self.word(end) == "while")?;
                        self.fork(at);
                        self.enclosed(end + 1, b'(', b')', inner)?
                    }
                    _ => return None,
                };
                self.expect(end, b';')
            }
            // These may be declarations: `type *name` and `type (*name)`.
            Name if self.is(at + 1, b'*') && !self.is(at + 2, b'=') => None,
            Name if self.is(at + 1, b'(') && self.is(at + 2, b'*') && !self.is(self.after(at + 1), b';') => None,
            _ => self.plain_expression(at, inner).and_then(|end| self.expect(end, b';')),
        }
    }

    /// Gives the position after the labels at `at`.
    fn labels(&mut self, mut at: usize, depth: u8) -> Option<usize> {
        loop {
            at = match self.class(at) {
                Name if self.is(at + 1, b':') => at + 2,
                Statement if self.word(at) == "default" => self.expect(at + 1, b':')?,
                Statement if self.word(at) == "case" => {
                    self.fork(at);
                    self.plain_expression(at + 1, depth).and_then(|end| self.expect(end, b':'))?
                }
                _ => return Some(at),
            };
        }
    }

    fn plain_control(&mut self, at: usize, depth: u8) -> Option<usize> {
        let keyword = self.word(at);
        let body = match keyword {
            "for" => b";;)".iter().try_fold(self.expect(at + 1, b'(')?, |start, &end| {
                let may_declare = self.class(start) == Name && self.is(start + 1, b'*') && start == at + 2;
                self.optional_expression(start, end, depth).filter(|_| !may_declare)
            })?,
            _ => self.enclosed(at + 1, b'(', b')', depth)?,
        };
        if keyword != "switch" {
            self.fork(at);
        }
        let end = self.plain_statement(body, depth)?;
        if keyword == "if" && self.word(end) == "else" { self.plain_statement(end + 1, depth) } else { Some(end) }
    }

    fn plain_list(&mut self, open: usize, depth: u8) -> Option<usize> {
        let (inner, mut at) = (Some(depth + 1).filter(|&inner| inner < MAX_NESTING)?, open + 1);
        while !self.is(at, b'}') {
            at = if self.is(at, b'{') { self.plain_list(at, inner)? } else { self.operations(at, inner)? };
            at = self.expect(at, b',').or(self.is(at, b'}').then_some(at))?;
        }
        Some(at + 1)
    }

    /// Gives the position after `end`.
    fn optional_expression(&mut self, at: usize, end: u8, depth: u8) -> Option<usize> {
        let after = if self.is(at, end) { at } else { self.plain_expression(at, depth)? };
        self.expect(after, end)
    }

    fn enclosed(&mut self, at: usize, open: u8, close: u8, depth: u8) -> Option<usize> {
        let end = self.plain_expression(self.expect(at, open)?, depth + 1)?;
        self.expect(end, close)
    }

    fn plain_expression(&mut self, at: usize, depth: u8) -> Option<usize> {
        let mut end = self.operations(at, depth)?;
        while self.is(end, b',') {
            end = self.operations(end + 1, depth)?;
        }
        Some(end)
    }

    /// Operands with operators between them. Precedence changes nothing about the names.
    fn operations(&mut self, mut at: usize, depth: u8) -> Option<usize> {
        loop {
            at = self.operand(at, Some(depth).filter(|&depth| depth < MAX_NESTING)?)?;
            let rest = self.tokens.get(at).map_or(&[][..], |token| &self.text.as_bytes()[token.span.start as usize..]);
            at += match rest {
                _ if !matches!(self.class(at), Mark(_)) => return Some(at),
                [b'?', ..] => {
                    self.fork(at);
                    let end = self.plain_expression(at + 1, depth + 1)?;
                    self.expect(end, b':')? - at
                }
                [b'&', b'&', ..] | [b'|', b'|', ..] => {
                    self.fork(at);
                    2
                }
                [b'<', b'<', b'=', ..] | [b'>', b'>', b'=', ..] => 3,
                [b'<', b'<', ..] | [b'>', b'>', ..] | [b'!', b'=', ..] => 2,
                [b'+' | b'-' | b'*' | b'/' | b'%' | b'&' | b'|' | b'^' | b'<' | b'>' | b'=', rest @ ..] => {
                    1 + usize::from(rest.first() == Some(&b'='))
                }
                _ => return Some(at),
            };
        }
    }

    fn operand(&mut self, mut at: usize, depth: u8) -> Option<usize> {
        while matches!(self.class(at), Mark(b'&' | b'*' | b'!' | b'~' | b'-' | b'+'))
            || (self.class(at) == Operator && self.word(at) == "sizeof")
        {
            at += 1;
        }
        let (mut last, mut at) = self.primary(at, depth)?;
        loop {
            (last, at) = match self.class(at) {
                Mark(b'.') | Arrow if last != Operand::Other && self.class(at + 1) == Name => {
                    self.note(at + 1, StepKind::Member, depth);
                    (Operand::Name, at + 2)
                }
                Mark(b'(') if last == Operand::Name => {
                    self.note(at, StepKind::Call, depth);
                    (Operand::Chain, self.optional_expression(at + 1, b')', depth + 1)?)
                }
                Mark(b'[') if last != Operand::Other => (Operand::Chain, self.enclosed(at, b'[', b']', depth)?),
                Mark(mark @ (b'+' | b'-'))
                    if self.is(at + 1, mark) && self.tokens[at].span.end == self.tokens[at + 1].span.start =>
                {
                    (Operand::Other, at + 2)
                }
                _ => return Some(at),
            };
        }
    }

    fn primary(&mut self, at: usize, depth: u8) -> Option<(Operand, usize)> {
        let end = match self.class(at) {
            Name if LITERALS.contains(&self.word(at)) => at + 1,
            Name if self.word(at) == "offsetof" => return None,
            Name => {
                self.note(at, StepKind::Name, depth);
                // A macro may stand for the start of a string.
                if self.class(at + 1) != String {
                    return Some((Operand::Name, at + 1));
                }
                self.after_strings(at + 1)
            }
            Number => at + 1,
            String => self.after_strings(at),
            // A lone name in parentheses may be a type.
            Mark(b'(') if self.class(at + 1) == Name && self.is(at + 2, b')') => return None,
            _ => self.enclosed(at, b'(', b')', depth)?,
        };
        Some((Operand::Other, end))
    }

    fn after_strings(&self, at: usize) -> usize {
        (at..).find(|&next| self.class(next) != String).unwrap_or(at)
    }

    fn note(&mut self, at: usize, kind: StepKind, depth: u8) {
        self.steps.push(Step { span: self.tokens[at].span, kind, depth });
    }
}
