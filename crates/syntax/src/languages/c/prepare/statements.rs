//! Hides the macros in statements and expressions. Nesting is not followed, so no depth is too great.

use std::ops::Range;

use super::Code;
use crate::languages::c::lexer::Class::{self, *};

impl Code<'_> {
    /// Takes the body of a function, or else an expression.
    pub(super) fn statements(&mut self, Range { start: mut at, end }: Range<usize>, is_body: bool) {
        let mut starts_statement = is_body;
        // Where the body of the last `if`, `for`, `while`, `switch`, `else` or `do` starts.
        let mut governed = 0;
        while at < end {
            if is_body && let Some(next) = self.take_statements_at(at..end, at == governed) {
                (at, starts_statement) = (next, true);
                continue;
            }
            if starts_statement && self.starts_declaration(at) {
                let head = self.head(at..end);
                starts_statement = !self.tidy(&head, false);
                at = if starts_statement { self.hide_invocation(at..end, head.end) } else { head.end }.max(at + 1);
                continue;
            }
            match self.class(at) {
                Control => governed = self.after_call(at),
                Statement if matches!(self.word(at), "else" | "do") => governed = at + 1,
                _ => {}
            }
            if is_body && let Some(next) = self.plain_value(at..end).and_then(|value| self.take_plain_expression(value))
            {
                (at, starts_statement) = (next, false);
                continue;
            }
            let class = self.class(at);
            let next = self.step(at);
            if !self.is_dropped[at] {
                starts_statement = match class {
                    Mark(b'{' | b'}' | b';') => is_body,
                    Mark(b':') => is_body && matches!(self.class(next), Primitive | Record | Enum | Modifier),
                    Mark(b'(') => self.word(at - 1) == "for",
                    _ => false,
                };
            }
            at = next;
        }
    }

    fn take_statements_at(&mut self, range: Range<usize>, is_governed: bool) -> Option<usize> {
        let at = range.start;
        match (self.class(at - 1), self.class(at)) {
            _ if self.is_dropped[at] => None,
            // The second may be a list of lists.
            (_, Mark(b';')) | (Mark(b'{'), Mark(b'{')) => None,
            (Mark(b'{' | b'}' | b';'), _) => self.take_plain_statements(range, true),
            (Mark(b')'), Mark(b'{')) if self.is_dropped[at - 1] => self.take_plain_statements(range, false),
            _ => is_governed.then(|| self.take_plain_statements(range, false))?,
        }
    }

    /// The condition or the initial value that follows the token at the start of `range`.
    fn plain_value(&self, Range { start: at, end }: Range<usize>) -> Option<Range<usize>> {
        let follows_declarator =
            self.class(at - 1) == Name && matches!(self.class(at - 2), Name | Primitive | Mark(b'*'));
        match self.class(at) {
            _ if self.is_dropped[at] => None,
            Control if self.is(at + 1, b'(') && self.word(at) != "for" => Some(self.inside(at + 1)),
            Mark(b'=') if follows_declarator => Some(at + 1..self.find(at + 1..end, b",;=")),
            _ => None,
        }
        .filter(|value| value.len() > 1 && !self.is(value.end, b'='))
    }

    fn starts_declaration(&self, at: usize) -> bool {
        match (self.class(at), self.class(at + 1)) {
            (Primitive | Record | Enum | Modifier | Typeof, _) => true,
            (Name, Name | Primitive | Record | Enum | Modifier) => !self.is_statement_macro(at),
            (Name, Mark(b'*')) => self.class(at + 2) == Name && matches!(self.class(at + 3), Name | Modifier),
            _ => false,
        }
    }

    /// Whether a name looks like a macro, and has the end of its line to itself.
    fn is_statement_macro(&self, at: usize) -> bool {
        self.likeness(at) > 0 && self.tokens.get(at + 1).is_some_and(|next| next.starts_line)
    }

    /// Takes a token or what it starts, and gives the next position.
    fn step(&mut self, at: usize) -> usize {
        match self.class(at) {
            Name if self.word(at) == "offsetof" && self.is(at + 1, b'(') => {
                self.replace(at..self.after(at + 1), "0");
                self.after(at + 1)
            }
            Name => self.name(at),
            // A unit, as in `16 KB`.
            Number if self.class(at + 1) == Name && self.likeness(at + 1) > 0 => {
                self.hide_names(at + 1, |_, at| at + 1)
            }
            // A range of cases or of elements.
            Mark(b'.') if self.is(at + 1, b'.') && !self.is(at - 1, b',') => {
                self.insertions.push((at, "-"));
                self.drop(at..at + 3);
                at + 3
            }
            Attribute | Assembly => self.hide_extension(at),
            String => self.hide_names(at + 1, Self::after_call),
            Primitive => self.hide_names(at + 1, |_, at| at + 1),
            Record | Enum => {
                let next = self.tagged_type(at);
                self.hide_names(next, |_, at| at + 1)
            }
            Typeof => {
                self.hide(at + 1..self.after_call(at));
                self.after_call(at)
            }
            Mark(b'(' | b',') if self.is_dropped.get(at + 1) == Some(&true) => {
                (at + 1..self.tokens.len()).find(|&next| !self.is_dropped[next]).unwrap_or(at + 1)
            }
            _ => at + 1,
        }
    }

    /// Hides the names that follow a literal, or the type in a cast.
    fn hide_names(&mut self, start: usize, after: fn(&Self, usize) -> usize) -> usize {
        let mut end = start;
        while self.class(end) == Name {
            end = after(self, end);
        }
        let is_declared =
            !matches!(self.class(start - 1), String | Number) && !matches!(self.class(end), Mark(b'*' | b')'));
        if is_declared {
            return start;
        }
        self.hide(start..end);
        end
    }

    /// Hides an attribute or inline assembly, and gives the position after it.
    pub(super) fn hide_extension(&mut self, at: usize) -> usize {
        let mut end = at + 1;
        while self.class(at) == Assembly && matches!(self.class(end), Name | Modifier | Statement) {
            end += 1;
        }
        if (self.is(end, b'(') && self.word(at) != "__extension__")
            || (self.is(end, b'{') && self.class(at) == Assembly)
        {
            end = self.after(end);
        }
        self.hide(at..end);
        end
    }

    /// Hides a name, with its arguments, that is followed by what cannot follow an expression.
    fn name(&mut self, at: usize) -> usize {
        let end = self.after_call(at);
        let (is_call, next) = (end > at + 1, self.class(end));
        let is_macro = match next {
            Name if !is_call && !self.is_statement_macro(at) && self.likeness(at) < self.likeness(end) => {
                if !self.is(end + 1, b'(') {
                    let last = (end..).take_while(|&next| self.class(next) == Name && self.likeness(next) > 0).last();
                    self.hide(end..last.unwrap_or(end) + 1);
                    return last.unwrap_or(end) + 1;
                }
                true
            }
            Name | String | Number | Primitive | Record | Enum | Control | Statement | Assembly | Mark(b'{') => true,
            Modifier => is_call || self.is_statement_macro(at) || self.likeness(at) > 1,
            Mark(b'*') => !is_call && self.likeness(at) > 0 && self.qualifies_pointer(at),
            Mark(b'}') => {
                let ends_block = is_call && self.is(at - 1, b'{') && self.tokens[end].starts_line;
                let follows_cast =
                    self.is(at - 1, b')') && matches!(self.class(at.wrapping_sub(2)), Mark(b'*') | Primitive);
                self.likeness(at) > 0
                    && !follows_cast
                    && (ends_block || self.is_dropped[at - 1] || matches!(self.class(at - 1), Mark(b';' | b'}' | b')')))
            }
            Mark(b'.' | b'[') => {
                self.tokens[end].starts_line && self.is(self.after(end) + usize::from(self.is(end, b'.')), b'=')
            }
            _ => false,
        };
        if !is_macro || matches!(self.class(at - 1), Mark(b'.') | Arrow) {
            if is_call {
                self.hide_odd_arguments(at + 1);
            }
            return at + 1;
        }
        if next == Mark(b'}') || matches!(self.word(end), "else" | "while") {
            let previous = (0..at).rfind(|&previous| !self.is_dropped[previous]).unwrap_or(at);
            if matches!(self.class(previous), Mark(b')' | b':') | Statement) {
                self.insertions.push((at, ";"));
            }
        }
        self.hide(at..end);
        end
    }

    /// Whether the name at `at` stands in a cast, between a type and a star.
    fn qualifies_pointer(&self, at: usize) -> bool {
        let follows_type = match self.class(at - 1) {
            Modifier => matches!(self.class(at.wrapping_sub(2)), Name | Primitive | Mark(b'*')),
            class => class == Mark(b'*'),
        };
        follows_type && (self.is(at + 2, b')') || (self.is(at + 2, b'*') && self.is(at + 3, b')')))
    }

    /// Hides tokens, and gives the parser `text` in their place.
    pub(super) fn replace(&mut self, range: Range<usize>, text: &'static str) {
        self.insertions.push((range.start, text));
        self.hide(range);
    }

    /// Puts a number in the place of each argument that is no expression, such as a type.
    fn hide_odd_arguments(&mut self, open: usize) {
        let Range { start: mut at, end } = self.inside(open);
        while at < end || (at == end && self.is(at - 1, b',')) {
            let mut comma = self.find(at..end, b",");
            // What follows a struct's name is as a rule one of its fields, which the walker reads with it.
            if self.class(at) == Record && comma == at + 2 && comma + 2 == end {
                comma = end;
            }
            if at == comma || !can_start_expression(self.class(at)) || !self.can_end_expression(at..comma) {
                self.replace(at..comma, "0");
            }
            at = comma + 1;
        }
    }

    fn can_end_expression(&self, range: Range<usize>) -> bool {
        let last = range.end - 1;
        let is_step = |mark| range.len() > 2 && self.is(last, mark) && self.is(last - 1, mark);
        // A colon with no question mark before it divides the operands of inline assembly.
        let stop = self.find(range.clone(), b";:?");
        (stop == range.end || self.is(stop, b'?'))
            && (matches!(self.class(last), Name | Number | String | Mark(b')' | b']' | b'}'))
                || is_step(b'+')
                || is_step(b'-'))
    }
}

fn can_start_expression(class: Class) -> bool {
    matches!(
        class,
        Name | Number | String | Operator | Attribute | Mark(b'(' | b'*' | b'&' | b'!' | b'~' | b'-' | b'+')
    )
}
