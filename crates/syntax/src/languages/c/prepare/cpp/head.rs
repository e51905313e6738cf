//! Leaves one type and one name at the start of a declaration.

use std::cmp::Reverse;
use std::ops::Range;

use smallvec::SmallVec;

use crate::languages::c::lexer::Class::*;
use crate::languages::c::prepare::Code;

/// The most types and names that are told apart in one head.
const MAX_NAMES: usize = 16;

impl Code<'_> {
    /// Gives the position after the declared name.
    pub(super) fn cpp_head(&mut self, Range { start: mut at, end }: Range<usize>, class: &str) -> usize {
        let first = at;
        let mut names = SmallVec::<[Range<usize>; 4]>::new();
        while at < end && names.len() < MAX_NAMES {
            let is_annotation = self.is_annotation(at, &names);
            let start = at;
            let mut add = |end: usize| {
                names.push(start..end);
                end.max(start + 1)
            };
            at = match (self.class(at), self.word(at)) {
                (Modifier | Mark(b'*' | b'&'), _)
                | (_, "virtual" | "friend" | "mutable" | "typename" | "consteval" | "constinit" | "thread_local") => {
                    at + 1
                }
                (_, "explicit") => self.after_call(at),
                (Primitive, _) if self.class(at.wrapping_sub(1)) == Primitive => at + 1,
                _ if is_annotation => {
                    self.hide(at..self.after_call(at));
                    self.after_call(at)
                }
                (Record | Enum, _) | (_, "class") => add(self.class_head(at..end)),
                (Primitive, _) => add(at + 1),
                (Name | Mark(b'~'), _) => add(self.after_name(at)),
                _ if self.is_scope(at) => add(self.after_name(at)),
                _ => match self.after_attribute(at) {
                    Some(next) => next,
                    None => break,
                },
            };
        }
        let is_nested = self.is(at, b'(') && matches!(self.class(at + 1), Mark(b'*' | b'&'));
        let has_no_type = self.is(at, b'(') && names.last().is_some_and(|name| self.is_special(name.clone(), class));
        // The grammar takes the class of an inline conversion for its type.
        if has_no_type && self.word(first) == "inline" {
            self.hide(first..first + 1);
        }
        let extra = names.len().saturating_sub(if is_nested || has_no_type { 1 } else { 2 });
        names.retain(|name| name.len() == 1 && self.is_macro(name.start) && !self.is(name.end, b'('));
        names.sort_by_key(|name| Reverse((self.likeness(name.start), self.word(name.start).contains('_'))));
        names.into_iter().take(extra).for_each(|name| self.hide(name));
        at
    }

    /// Whether a macro with arguments stands among the specifiers, or after the name of a variable.
    fn is_annotation(&self, at: usize, names: &[Range<usize>]) -> bool {
        let next = self.after_call(at);
        let follows_name =
            matches!(names, [.., _, last] if self.class(last.start) == Name && !self.is_macro(last.start));
        let leads_on = match self.class(next) {
            Primitive => true,
            Name => !self.is_macro(next) && !matches!(self.word(next), "noexcept" | "override" | "final" | "throw"),
            _ => false,
        };
        next > at + 1 && self.is_macro(at) && (leads_on || (follows_name && self.word(at).contains('_')))
    }

    /// The position after a name with its qualifiers and template arguments.
    fn after_name(&self, mut at: usize) -> usize {
        loop {
            at += if self.is_scope(at) { 2 } else { 0 };
            at += usize::from(self.is(at, b'~') || self.word(at) == "template");
            at = match self.word(at) {
                "operator" => return self.find(self.after(at + 1)..self.tokens.len(), b"(;"),
                "decltype" => self.after_call(at),
                _ if self.class(at) != Name => return at,
                _ if self.is(at + 1, b'<') => self.after_angles(at + 1),
                _ => at + 1,
            };
            if !self.is_scope(at) {
                return at;
            }
        }
    }

    /// Whether it names a constructor, a destructor or a conversion.
    fn is_special(&self, name: Range<usize>, class: &str) -> bool {
        let last = self.word(name.end - 1);
        last == class
            || (name.start..name.end - 1).any(|at| match self.word(at) {
                "operator" => matches!(self.class(at + 1), Name | Primitive | Modifier),
                word => word == "~" || word == last,
            })
    }

    /// Takes a class or an enum from its keyword to the end of its body, if it has one.
    fn class_head(&mut self, Range { start: keyword, end }: Range<usize>) -> usize {
        let is_enum = self.class(keyword) == Enum;
        let first = keyword + 1 + usize::from(is_enum && matches!(self.word(keyword + 1), "class" | "struct"));
        let (mut at, mut words) = (first, SmallVec::<[usize; 2]>::new());
        while words.len() < MAX_NAMES {
            at = match self.after_attribute(at) {
                Some(next) => next,
                None if self.word(at) == "final" => at + 1,
                None if self.class(at) != Name => break,
                None => {
                    words.push(at);
                    if self.is_macro(at) { self.after_call(at) } else { self.after_name(at) }
                }
            };
        }
        let is_forward = self.word(keyword) == "class" && self.is(at, b';') && self.is_macro(first);
        if !is_forward && !self.is(at, b'{') && !self.is_colon(at) {
            return words.first().map_or(at, |&name| self.after_name(name));
        }
        let is_name = |&word: &usize| !self.is_macro(word);
        let name = words.iter().copied().rfind(is_name).or(words.last().copied()).unwrap_or(at);
        for word in words.into_iter().filter(|&word| word != name) {
            self.hide(word..self.after_call(word));
        }
        let open = self.find(at..end, b"{;");
        match (self.is(open, b'{'), is_enum) {
            (false, _) => return open,
            (true, true) => self.enumerators(self.inside(open)),
            (true, false) => {
                let last = if self.is_scope(name + 1) { self.after_name(name) - 1 } else { name };
                self.members(self.inside(open), self.word(last));
            }
        }
        self.after(open)
    }
}
