//! Hides the macros in C++, whose declarations are told apart by other means than C's.

mod cuda;
mod head;
mod pointers;
mod statements;

use std::ops::Range;

use super::{Code, branches};
use crate::languages::c::lexer::Class::*;
use crate::prepared::Prepared;

/// The words that start a declaration and cannot follow its type.
const OPENERS: [&str; 15] = [
    "class",
    "constexpr",
    "explicit",
    "extern",
    "friend",
    "inline",
    "namespace",
    "private",
    "protected",
    "public",
    "static",
    "template",
    "typedef",
    "using",
    "virtual",
];

pub(in crate::languages::c) fn prepare(text: &str) -> Prepared {
    let mut prepared = Prepared::default();
    let mut tokens = branches::select(text, &mut prepared);
    cuda::hide(text, &mut tokens, &mut prepared.hidden);
    let mut code = Code::new(text, tokens, std::mem::take(&mut prepared.hidden));
    code.pointers();
    code.members(0..code.tokens.len(), "");
    code.write(&mut prepared);
    prepared
}

impl Code<'_> {
    /// Takes the declarations of a namespace, or of the class with this name.
    fn members(&mut self, Range { start: mut at, end }: Range<usize>, class: &str) {
        self.nested(|code| {
            while at < end {
                at = code.member(at..end, class).max(at + 1);
            }
        });
    }

    /// Takes the first declaration in a range, or what leads up to it, and gives the next position.
    fn member(&mut self, range: Range<usize>, class: &str) -> usize {
        let at = range.start;
        match self.word(at) {
            ";" => self.drop(at..at + 1),
            // As in Qt's `public slots:`.
            "public" | "protected" | "private" if self.class(at + 1) == Name => {
                self.drop(at + 1..at + 2);
                return at + 3;
            }
            "signals" | "Q_SIGNALS" if self.is_colon(at + 1) => self.drop(at..at + 2),
            "public" | "protected" | "private" => return at + 2,
            ":" if self.is_colon(at) => {}
            "inline" if self.word(at + 1) == "namespace" => {}
            "template" if self.is(at + 1, b'<') => return self.after_angles(at + 1),
            "extern" if self.class(at + 1) == String && !self.is(at + 2, b'{') => return at + 2,
            "extern" if self.class(at + 1) == String => return self.namespace(range),
            "namespace" => return self.namespace(range),
            "using" | "static_assert" | "concept" => return self.initializer(range),
            word if word == class || !self.is_macro(at) => return self.cpp_declaration(range, class),
            _ => return self.leading_macro(range.clone()).unwrap_or_else(|| self.cpp_declaration(range, class)),
        }
        at + 1
    }

    fn namespace(&mut self, range: Range<usize>) -> usize {
        let open = self.find(range.clone(), b"{;");
        if let Some(attribute) = (range.start + 1..open).find(|&word| self.is(word + 1, b'(')) {
            self.hide(attribute..open);
        }
        if self.is(open, b'{') {
            self.members(self.inside(open), "");
        }
        self.after(open)
    }

    /// Takes a macro that is no part of the declaration after it.
    fn leading_macro(&mut self, range: Range<usize>) -> Option<usize> {
        let (at, mut end) = (range.start, self.after_call(range.start));
        match (end > at + 1, self.class(end)) {
            (true, Mark(b'{')) => {
                self.hide(self.inside(at + 1));
                self.cpp_statements(self.inside(end));
                return Some(self.after(end));
            }
            (true, Mark(b'(')) => return None,
            (true, Mark(b'=' | b'.') | Arrow) => end = self.find(range, b";"),
            (true, _) | (_, Primitive | Record | Enum | Attribute | End | Mark(b'}' | b'~' | b';')) => {}
            _ => {
                let gap = &self.text[self.tokens[at].span.end as usize..self.tokens[end].span.start as usize];
                let is_apart = gap.matches('\n').count() > usize::from(!self.is_macro(end));
                (is_apart || OPENERS.contains(&self.word(end))).then_some(())?;
            }
        }
        self.hide(at..end);
        Some(end)
    }

    /// Takes all up to the next semicolon as an expression.
    fn initializer(&mut self, range: Range<usize>) -> usize {
        let end = self.find(range.clone(), b";");
        self.cpp_statements(range.start..end);
        end + 1
    }

    fn cpp_declaration(&mut self, range: Range<usize>, class: &str) -> usize {
        let mut at = self.cpp_head(range.clone(), class);
        let (mut has_parameters, mut has_initializers, mut takes_names) = (false, false, false);
        while at < range.end {
            match self.class(at) {
                Mark(b';') => return at + 1,
                Mark(b'=') => return self.initializer(at..range.end),
                Mark(b'(') => {
                    self.cpp_parameters(at);
                    has_parameters = true;
                }
                Mark(b'{') => {
                    self.cpp_statements(self.inside(at));
                    if has_parameters && !(has_initializers && matches!(self.class(at - 1), Name | Mark(b'>'))) {
                        return self.after(at);
                    }
                }
                Mark(b':') if self.is_colon(at) => (has_initializers, takes_names) = (true, true),
                Arrow | Mark(b',') => takes_names = true,
                Name if self.word(at) == "requires" => takes_names = true,
                Name if !takes_names && self.is_macro(at) => {
                    self.hide(at..self.after_call(at));
                    at = self.after_call(at);
                    continue;
                }
                _ => {}
            }
            at = self.after_attribute(at).unwrap_or(self.after(at));
        }
        at
    }

    /// The grammar has no braced lists as default arguments.
    fn cpp_parameters(&mut self, open: usize) {
        let mut at = open + 1;
        let is_list = |&at: &usize| self.is(at, b'{') && self.is(at - 1, b'=');
        let lists: Vec<_> = self.outermost(self.inside(open)).filter(is_list).collect();
        for list in lists {
            self.cpp_statements(at..list);
            self.replace(list..self.after(list), "0");
            at = self.after(list);
        }
        self.cpp_statements(at..self.after(open));
    }

    /// Takes an attribute, if there is one, and gives the position after it.
    fn after_attribute(&mut self, at: usize) -> Option<usize> {
        match self.class(at) {
            Attribute | Assembly => Some(self.hide_extension(at)),
            Mark(b'[') if self.is(at + 1, b'[') => {
                self.drop(at..self.after(at));
                Some(self.after(at))
            }
            _ => None,
        }
    }

    /// Libraries give reserved names such as `__find` to their own functions, so those do not count.
    fn is_macro(&self, at: usize) -> bool {
        let is_reserved = self.likeness(at) > 1 && self.word(at).contains(char::is_lowercase);
        self.class(at) == Name
            && self.likeness(at) > 0
            && !is_reserved
            && !self.is_scope(at + 1)
            && !self.is(at + 1, b'<')
    }

    /// Whether `::` starts here.
    fn is_scope(&self, at: usize) -> bool {
        self.is(at, b':') && self.is(at + 1, b':') && self.tokens[at].span.end == self.tokens[at + 1].span.start
    }

    fn is_colon(&self, at: usize) -> bool {
        self.is(at, b':') && !self.is_scope(at) && !self.is_scope(at.wrapping_sub(1))
    }

    /// The position after the template arguments that `open` starts; after `open` itself if they do not end.
    fn after_angles(&self, open: usize) -> usize {
        const MAX_TOKENS: usize = 512;
        let mut depth = 0;
        let tokens = self.outermost(open..self.tokens.len()).take(MAX_TOKENS);
        let close = tokens.take_while(|&at| !self.is(at, b';')).find(|&at| {
            depth += i32::from(self.is(at, b'<')) - i32::from(self.is(at, b'>'));
            depth == 0
        });
        close.unwrap_or(open) + 1
    }
}
