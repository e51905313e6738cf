//! Hides the macros in declarations.

use std::ops::Range;

use super::Code;
use super::head::{Form, Head, List, Part};
use crate::languages::c::lexer::Class;

/// How many lists of members or parameters inside one another are looked into.
const MAX_DEPTH: usize = 32;

/// Where a declaration stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Level {
    File,
    Member,
}

impl Code<'_> {
    pub(super) fn declarations(&mut self, range: Range<usize>, level: Level) {
        let mut at = range.start;
        while at < range.end {
            at = self.declaration(at..range.end, level).max(at + 1);
        }
    }

    /// Takes the first declaration in a range, and gives the position after it.
    fn declaration(&mut self, range: Range<usize>, level: Level) -> usize {
        if self.is_dropped[range.start] {
            return range.start + 1;
        }
        let mut head = self.head(range.clone());
        if self.class(head.end) == Class::Modifier {
            return self.linkage(range.start, head.end);
        }
        if self.is(head.end, b';') && head.end == range.start {
            self.drop(head.end..head.end + 1);
            return head.end + 1;
        }
        let body = match head.parts.last() {
            _ if level == Level::Member => None,
            _ if self.is(head.end, b'{') => Some(head.end),
            Some(last) if last.form == Form::Call(List::Names) => self.old_style_body(last.at + 1),
            _ => None,
        };
        if let Some(body) = body {
            self.function(&head, body);
            return self.after(body);
        }
        if head.end >= range.end && head.parts.iter().all(|part| part.form != Form::Type) {
            self.hide(range.start..head.end);
            return head.end;
        }
        if !self.tidy(&head, false) && !self.is(head.end, b':') && !head.parts.is_empty() {
            return self.hide_invocation(range, head.end);
        }
        loop {
            let end = self.find(head.end..range.end, b",;");
            self.initialiser(head.end..end);
            if !self.is(end, b',') {
                return end + 1;
            }
            head = self.head(end + 1..range.end);
            self.tidy(&head, true);
        }
    }

    /// Hides a statement that only a macro makes sense of, as `static DEFINE_MUTEX(lock);` is.
    pub(super) fn hide_invocation(&mut self, range: Range<usize>, head_end: usize) -> usize {
        let end = if self.is(head_end, b'=') { self.find(head_end..range.end, b";") } else { head_end };
        let end = end + usize::from(self.is(end, b';') || self.is(end, b','));
        self.hide(range.start..end);
        end
    }

    /// Drops `extern "C"` and its braces.
    fn linkage(&mut self, start: usize, keyword: usize) -> usize {
        self.hide(start..keyword);
        let next = keyword + 2 + usize::from(self.is(keyword + 2, b'{'));
        if self.is(keyword + 2, b'{') {
            self.drop(self.after(keyword + 2) - 1..self.after(keyword + 2));
        }
        self.drop(keyword..next.min(self.tokens.len()));
        next
    }

    fn function(&mut self, head: &Head, body: usize) {
        let is_function = |part: Part| matches!(part.form, Form::Call(_) | Form::Nested);
        let is_wrapped = head.parts.iter().any(|part| part.form == Form::Call(List::Wrapped));
        if self.declarator(head, false).is_some_and(|name| is_wrapped || is_function(head.parts[name])) {
            self.tidy(head, false);
        } else if let Some(name) = head.parts.iter().rposition(|part| matches!(part.form, Form::Call(_))) {
            // It has no type, as in old code, or a macro writes its header.
            let Part { form, at } = head.parts[name];
            let others = head.parts.iter().filter(|part| part.at != at);
            others.for_each(|&part| self.hide_part(part));
            self.insertions.push((at, "int"));
            match form {
                Form::Call(List::Parameters | List::Names) if self.likeness(at) == 0 => self.parameters(at + 1),
                _ => self.hide(self.inside(at + 1)),
            }
        }
        self.declarations(head.end..body, Level::Member);
        self.statements(self.inside(body), true);
    }

    /// Leaves one type and one declarator in a head. Returns whether it declares anything.
    pub(super) fn tidy(&mut self, head: &Head, is_typed: bool) -> bool {
        let name = self.declarator(head, is_typed);
        let has_type = head.parts.iter().any(|part| part.form == Form::Type);
        if name.is_none() && !has_type {
            return false;
        }
        self.keep_only(head, name, is_typed || has_type);
        true
    }

    fn keep_only(&mut self, head: &Head, name: Option<usize>, has_type: bool) {
        let specifiers = &head.parts[..name.unwrap_or(head.parts.len())];
        let type_name = if has_type { None } else { self.type_name(specifiers) };
        for (index, &part) in head.parts.iter().enumerate() {
            match part.form {
                Form::Type | Form::Star | Form::Size => {}
                Form::Parameters => self.parameters(part.at),
                Form::Nested => self.nested_declarator(part.at),
                Form::Word if [name, type_name].contains(&Some(index)) => {}
                Form::Call(_) if name == Some(index) => self.parameters(part.at + 1),
                Form::Call(_) if type_name == Some(index) => self.hide(part.at + 1..self.after(part.at + 1)),
                Form::Call(List::Wrapped) if self.wraps_parameters(head, name, index) => {
                    let end = self.after(part.at + 1);
                    self.drop(part.at..part.at + 2);
                    self.drop(end - 1..end);
                    self.parameters(part.at + 2);
                }
                Form::Word | Form::Call(_) => self.hide_part(part),
            }
        }
    }

    fn wraps_parameters(&self, head: &Head, name: Option<usize>, index: usize) -> bool {
        let follows_name =
            name.is_some_and(|name| name + 1 == index && !matches!(head.parts[name].form, Form::Call(_)));
        follows_name && self.list(head.parts[index].at + 2) == List::Parameters
    }

    fn hide_part(&mut self, Part { form, at }: Part) {
        match form {
            Form::Call(_) => self.hide(at..self.after(at + 1)),
            _ => self.hide(at..self.after(at)),
        }
    }

    pub(super) fn nested(&mut self, read: impl FnOnce(&mut Self)) {
        if self.depth < MAX_DEPTH {
            self.depth += 1;
            read(self);
            self.depth -= 1;
        }
    }

    fn nested_declarator(&mut self, open: usize) {
        self.nested(|code| {
            let head = code.head(code.inside(open));
            code.tidy(&head, true);
        });
    }

    fn parameters(&mut self, open: usize) {
        let Range { start: mut at, end } = self.inside(open);
        self.nested(|code| {
            while at < end {
                let head = code.head(at..end);
                let has_type = head.parts.iter().any(|part| part.form == Form::Type);
                code.keep_only(&head, code.declarator(&head, false), has_type);
                at = code.find(head.end..end, b",") + 1;
            }
        });
    }

    /// Takes `struct`, `union` or `enum` with its tag and its body, and gives the position after them.
    pub(super) fn tagged_type(&mut self, keyword: usize) -> usize {
        const MAX_MACROS: usize = 4;
        let mut at = keyword + 1;
        while self.class(at) == Class::Attribute {
            at = self.hide_extension(at);
        }
        let is_word = |at: usize| matches!(self.class(at), Class::Name | Class::Attribute);
        let words = std::iter::successors(Some(at), |&at| Some(self.after_call(at))).take_while(|&at| is_word(at));
        if let Some(tag) = words.take(MAX_MACROS).find(|&word| self.is(word + 1, b'{')) {
            self.hide(at..tag);
            at = tag;
        }
        at += usize::from(self.class(at) == Class::Name);
        if !self.is(at, b'{') {
            return at;
        }
        self.nested(|code| match code.class(keyword) {
            Class::Enum => code.enumerators(code.inside(at)),
            _ => code.declarations(code.inside(at), Level::Member),
        });
        self.after(at)
    }

    pub(super) fn enumerators(&mut self, Range { start: mut at, end }: Range<usize>) {
        while at < end {
            let (value, comma) = (self.find(at..end, b"=,"), self.find(at..end, b","));
            let is_constant = |&word: &usize| self.class(word) == Class::Name && !self.is(word + 1, b'(');
            let constant = self.outermost(at..value).find(is_constant);
            match constant {
                Some(name) => {
                    self.hide(at..name);
                    self.hide(name + 1..value);
                    self.statements(value..comma, false);
                }
                None => self.hide(at..end.min(comma + 1)),
            }
            at = comma + 1;
        }
    }

    /// Takes what follows a declarator. A table of nothing but literals is not worth parsing.
    fn initialiser(&mut self, range: Range<usize>) {
        let table = range.start + 1;
        if self.is(table, b'{') && self.inside(table).all(|at| self.class(at) != Class::Name) {
            self.drop(self.inside(table));
        } else if !self.is(table, b'{') || self.take_plain_list(table).is_none() {
            self.statements(range, false);
        }
    }
}
