//! Reads a declaration up to the end of its declarator, and tells its type and its name from the macros around them.

use std::cmp::Reverse;
use std::ops::Range;

use smallvec::SmallVec;

use super::Code;
use crate::languages::c::lexer::Class;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// A name, which may be a type, what is declared, or a macro.
    Word,
    /// A name with a list in parentheses.
    Call(List),
    /// What can only be a type: `int`, `struct point`.
    Type,
    Star,
    /// A declarator in parentheses: `(*handler)`.
    Nested,
    /// The list after a nested declarator.
    Parameters,
    /// The brackets of an array.
    Size,
}

/// What a list in parentheses can be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum List {
    Parameters,
    /// Arguments, or parameters that lack their names or their types.
    Names,
    Arguments,
    /// Parameters in a second pair of parentheses, for a macro that leaves them out for old compilers.
    Wrapped,
}

#[derive(Clone, Copy)]
pub(super) struct Part {
    pub form: Form,
    pub at: usize,
}

pub(super) struct Head {
    pub parts: SmallVec<[Part; 8]>,
    /// The position of the token that ends it.
    pub end: usize,
    pub is_typedef: bool,
    /// Where the brace that ends the body of a `struct`, `union` or `enum` in it is.
    body_end: Option<usize>,
}

impl Code<'_> {
    pub(super) fn head(&mut self, range: Range<usize>) -> Head {
        let mut head = Head { parts: SmallVec::new(), end: range.start, is_typedef: false, body_end: None };
        while head.end < range.end {
            let at = head.end;
            let (form, next) = match self.class(at) {
                _ if self.is_dropped[at] => (None, at + 1),
                Class::Name if self.wraps_declaration(at) => {
                    self.hide(at..at + 2);
                    self.drop(self.after(at + 1) - 1..self.after(at + 1));
                    (None, at + 2)
                }
                Class::Name if self.is(at + 1, b'(') && !self.is_nested_declarator(at + 1) => {
                    (Some(Form::Call(self.list(at + 1))), self.after(at + 1))
                }
                Class::Name => (Some(Form::Word), at + 1),
                Class::Primitive => (Some(Form::Type), at + 1),
                Class::Typeof => {
                    self.hide(at + 1..self.after_call(at));
                    (Some(Form::Type), self.after_call(at))
                }
                Class::Record | Class::Enum => {
                    let next = self.tagged_type(at);
                    head.body_end = self.is(next - 1, b'}').then_some(next - 1);
                    (Some(Form::Type), next)
                }
                Class::Modifier if self.class(at + 1) != Class::String => {
                    head.is_typedef |= self.word(at) == "typedef";
                    (None, at + 1)
                }
                Class::Attribute | Class::Assembly => (None, self.hide_extension(at)),
                Class::Mark(b'*') => (Some(Form::Star), at + 1),
                Class::Mark(b'[') => ((!self.is(at + 1, b'[')).then_some(Form::Size), self.after(at)),
                Class::Mark(b'(') if head.parts.last().is_some_and(|last| last.form == Form::Nested) => {
                    (Some(Form::Parameters), self.after(at))
                }
                Class::Mark(b'(') => (Some(Form::Nested), self.after(at)),
                _ => break,
            };
            head.parts.extend(form.map(|form| Part { form, at }));
            head.end = next;
            if form == Some(Form::Call(List::Names)) && self.old_style_body(at + 1).is_some() {
                break;
            }
        }
        head
    }

    /// Whether the only argument of a macro is the header of a function, as in `UNUSED(static int f(void))`.
    fn wraps_declaration(&self, at: usize) -> bool {
        if !self.is(at + 1, b'(') || self.likeness(at) == 0 {
            return false;
        }
        let inside = self.inside(at + 1);
        let is_specifier = |&at: &usize| {
            matches!(
                self.class(at),
                Class::Name | Class::Primitive | Class::Record | Class::Enum | Class::Modifier | Class::Mark(b'*')
            )
        };
        let list = inside.start + inside.clone().take_while(is_specifier).count();
        list > inside.start + 1
            && self.class(list - 1) == Class::Name
            && self.is(list, b'(')
            && self.after(list) == inside.end
            && self.list(list) == List::Parameters
    }

    fn is_nested_declarator(&self, open: usize) -> bool {
        let next = self.after(open);
        let is_wrapped = self.class(next) == Class::Name && self.is(next + 1, b'(') && self.is(next + 2, b'(');
        self.is(next, b'(') || (self.is(open + 1, b'*') && (self.is(next, b'[') || is_wrapped))
    }

    pub(super) fn list(&self, open: usize) -> List {
        let inside = self.inside(open);
        if self.is(inside.start, b'(') {
            let is_wrapped = self.after(inside.start) == inside.end && !self.is(inside.start + 1, b'(');
            return if is_wrapped { List::Wrapped } else { List::Arguments };
        }
        let mut list = if inside.is_empty() { List::Parameters } else { List::Names };
        for at in self.outermost(inside) {
            match (self.class(at), self.class(at + 1)) {
                (Class::Mark(b'*' | b'('), _) if at == open + 1 => return List::Arguments,
                (Class::Name, Class::Name | Class::Mark(b'*'))
                | (Class::Primitive | Class::Record | Class::Enum | Class::Modifier | Class::Typeof, _)
                | (Class::Mark(b'.'), Class::Mark(b'.')) => list = List::Parameters,
                (Class::Name | Class::Attribute | Class::Mark(b'*' | b',' | b'(' | b'[' | b'.'), _) => {}
                _ => return List::Arguments,
            }
        }
        list
    }

    /// Where the body starts, if the names in the list at `open` are declared between the two.
    pub(super) fn old_style_body(&self, open: usize) -> Option<usize> {
        const MAX_TOKENS_PER_PARAMETER: usize = 16;
        let (mut at, names) = (self.after(open), self.inside(open).len().div_ceil(2));
        let limit = self.tokens.len().min(at + names * MAX_TOKENS_PER_PARAMETER);
        if !matches!(self.class(at), Class::Name | Class::Primitive | Class::Record | Class::Enum | Class::Modifier) {
            return None;
        }
        for _ in 0..names {
            at = self.find(at..limit, b";{=");
            if !self.is(at, b';') {
                return None;
            }
            at += 1;
            if self.is(at, b'{') {
                return Some(at);
            }
        }
        None
    }

    /// Which part is what the declaration declares. With `is_typed`, the type stands before an earlier declarator.
    pub(super) fn declarator(&self, head: &Head, is_typed: bool) -> Option<usize> {
        let parts = &head.parts;
        if let Some(nested) = parts.iter().position(|part| part.form == Form::Nested) {
            return Some(nested);
        }
        let fixed = parts.iter().rposition(|part| matches!(part.form, Form::Type | Form::Star));
        let first_word = parts.iter().position(|part| part.form == Form::Word);
        let rank = |index: usize| {
            let Part { form, at } = parts[index];
            let likeness = self.likeness(at);
            let follows_type = is_typed || fixed.is_some() || first_word.is_some_and(|word| word < index);
            let has_body = !matches!(self.class(head.end), Class::End | Class::Mark(b';' | b',' | b'=' | b')' | b'}'));
            match form {
                Form::Call(List::Parameters) if follows_type || likeness == 0 => Some((0, likeness)),
                Form::Call(List::Parameters) if self.word(at) != self.word(parts[index - 1].at) => Some((1, likeness)),
                Form::Call(List::Names) if follows_type && (likeness == 0 || has_body) => Some((1, likeness)),
                Form::Word if head.body_end.is_some() && !head.is_typedef && likeness > 1 => None,
                Form::Word => Some((1, likeness)),
                _ => None,
            }
        };
        let candidates = fixed.map_or(usize::from(!is_typed), |fixed| fixed + 1)
            ..parts.iter().position(|part| part.form == Form::Size).unwrap_or(parts.len());
        candidates.filter_map(|index| Some((rank(index)?, Reverse(index)))).min().map(|(_, index)| index.0)
    }

    /// Which of the parts before a declarator names its type, if none is a type for certain.
    pub(super) fn type_name(&self, parts: &[Part]) -> Option<usize> {
        let names = parts.iter().take_while(|part| matches!(part.form, Form::Word | Form::Call(_))).enumerate();
        let rank = |&(index, part): &(usize, &Part)| (self.likeness(part.at), part.form != Form::Word, Reverse(index));
        names.min_by_key(rank).map(|(index, _)| index)
    }
}
