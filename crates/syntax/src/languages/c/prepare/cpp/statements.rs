//! Hides the macros that stand for statements, and the arguments of macros that are no expressions.

use std::ops::Range;

use crate::languages::c::lexer::Class::*;
use crate::languages::c::prepare::Code;

impl Code<'_> {
    pub(super) fn cpp_statements(&mut self, Range { start: mut at, end }: Range<usize>) {
        while at < end {
            at = match self.class(at) {
                _ if self.is_dropped[at] => at + 1,
                String if self.class(at + 1) == Name && self.word(at + 1).starts_with(char::is_uppercase) => {
                    self.hide(at + 1..self.after_call(at + 1));
                    self.after_call(at + 1)
                }
                Name if matches!(self.word(at), "emit" | "Q_EMIT") && self.class(at + 1) == Name => {
                    self.drop(at..at + 1);
                    at + 1
                }
                Name if self.is_macro(at) || self.word(at) == "va_arg" => self.statement_macro(at),
                _ => self.after_attribute(at).unwrap_or(at + 1),
            };
        }
    }

    fn statement_macro(&mut self, at: usize) -> usize {
        let (before, end) = (at.saturating_sub(1), self.after_call(at));
        let is_branch = self.is(before, b')') || self.word(before) == "else";
        let follows_statement = matches!(self.class(before), Mark(b';' | b'}')) || self.is_dropped[before];
        let is_apart = end > at + 1 || self.tokens.get(end).is_some_and(|next| next.starts_line);
        let is_statement = match self.class(end) {
            Control | Statement | Primitive => true,
            Name | Modifier | Record => is_apart,
            Mark(b'{') => is_apart || is_branch || follows_statement,
            Mark(b'}') => follows_statement,
            _ => false,
        };
        if !is_statement || !(is_branch || follows_statement || self.is(before, b'{') || self.is_colon(before)) {
            if end > at + 1 {
                self.macro_arguments(at + 1);
            }
            return at + 1;
        }
        if is_branch && !self.is(end, b'{') {
            self.insertions.push((at, ";"));
        }
        self.hide(at..end);
        end
    }

    fn macro_arguments(&mut self, open: usize) {
        let Range { start: mut at, end } = self.inside(open);
        while at < end || (at == end && self.is(at - 1, b',')) {
            let comma = self.find(at..end, b",");
            let is_odd = match (self.class(at), self.class(at + 1)) {
                (Primitive, next) => !matches!(next, Mark(b'(' | b'{')),
                (Modifier | Record | Control | Statement | Mark(b'=' | b'<' | b'>'), _) => true,
                (Name, Name) => !matches!(self.word(at), "new" | "not" | "co_await"),
                _ => matches!(self.class(comma - 1), Mark(b'*' | b'&' | b'=')),
            };
            if at == comma || is_odd || self.find(at..comma, b";") < comma {
                self.replace(at..comma, "0");
            }
            at = comma + 1;
        }
    }
}
