//! The types that PHPDoc comments declare.

use snapdex_model::Span;
use snapdex_model::facts::{DefKind, Expr, ExprId, Space};

use super::Walker;
use crate::builder::Exprs;

/// The longest type that is read, which bounds its nesting.
const MAX_TYPE_LENGTH: usize = 200;

/// The positions of the characters that lie in no brackets.
fn outermost(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut depth = 0;
    text.char_indices().filter(move |&(_, letter)| {
        depth += i32::from(matches!(letter, '<' | '(' | '{')) - i32::from(matches!(letter, '>' | ')' | '}'));
        depth <= 0
    })
}

fn split(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let ends = outermost(text).filter(move |&(_, letter)| letter == separator).map(|(at, _)| at);
    let mut start = 0;
    ends.chain([text.len()]).map(move |end| text[std::mem::replace(&mut start, end + 1)..end].trim())
}

/// For each tag of this name, the type or word that follows it, and the word after that.
fn tags<'t>(doc: &'t str, name: &'static str) -> impl Iterator<Item = (&'t str, &'t str)> {
    doc.split('@').skip(1).filter_map(move |tag| {
        let (word, rest) = tag.split_once([' ', '\t'])?;
        let rest = rest.trim_start().lines().next().filter(|_| word == name)?;
        let end = outermost(rest).find(|(_, letter)| letter.is_whitespace()).map_or(rest.len(), |(at, _)| at);
        let next = rest[end..].split_whitespace().next().unwrap_or_default();
        (end <= MAX_TYPE_LENGTH).then(|| (&rest[..end], next.trim_start_matches(['&', '.'])))
    })
}

impl<'t> Walker<'_, 't> {
    /// The type that a tag gives, where that says more than the `declared` one. Tags of other variables are passed.
    pub(super) fn documented(&mut self, doc: Span, tag: &'static str, variable: &str, declared: ExprId) -> ExprId {
        let applies = |named: &str| named == variable || (tag != "param" && !named.starts_with('$')) || tag == "return";
        let Some((written, _)) = tags(self.b.text(doc), tag).find(|(_, named)| applies(named)) else { return declared };
        let says_more = declared == ExprId::UNKNOWN || written.contains('<') || matches!(written, "static" | "$this");
        let ty = if says_more { self.written_type(written, doc.end) } else { declared };
        if ty == ExprId::UNKNOWN { declared } else { ty }
    }

    /// Adds the type parameters that `@template` names to the header of the innermost declaration.
    pub(super) fn templates(&mut self, doc: Span) {
        let text = self.b.text(doc);
        for (name, next) in tags(text, "template").chain(tags(text, "template-covariant")) {
            let id = self.b.intern(name);
            let generic = self.b.declare_in_header(DefKind::Generic, id);
            let bound = text.split_once(&format!(" {name} {next} ")).filter(|_| matches!(next, "of" | "as"));
            if let Some(bound) =
                bound.and_then(|(_, rest)| rest.split_whitespace().next()).filter(|it| it.len() <= MAX_TYPE_LENGTH)
            {
                self.b.def(generic).ty = self.written_type(bound, doc.end);
            }
        }
    }

    /// A base with the type arguments that `@extends` or `@implements` gives it.
    pub(super) fn with_type_arguments(&mut self, base: ExprId, name: &str, doc: Span) -> ExprId {
        let text = self.b.text(doc);
        let mut written = tags(text, "extends").chain(tags(text, "implements"));
        let list = written.find_map(|(ty, _)| ty.strip_prefix(name)?.strip_prefix('<')?.strip_suffix('>'));
        let arguments = list.map(|list| self.written_types(list, doc.end)).unwrap_or_default();
        self.b.apply(base, &arguments)
    }

    pub(super) fn array_of(&mut self, element: ExprId) -> ExprId {
        if element == ExprId::UNKNOWN { element } else { self.b.builtin("ArrayObject", &[element]) }
    }

    fn written_types(&mut self, list: &'t str, offset: u32) -> Exprs {
        split(list, ',').map(|part| self.written_type(part, offset)).collect()
    }

    fn written_type(&mut self, text: &'t str, offset: u32) -> ExprId {
        split(text, '|').fold(ExprId::UNKNOWN, |all, part| {
            let part = self.single_type(part.trim_start_matches('?'), offset);
            self.b.either(all, part)
        })
    }

    fn single_type(&mut self, text: &'t str, offset: u32) -> ExprId {
        if let Some(element) = text.strip_suffix("[]") {
            let element = self.written_type(element.trim_start_matches('(').trim_end_matches(')'), offset);
            return self.array_of(element);
        }
        let (name, list) = text.strip_suffix('>').and_then(|text| text.split_once('<')).unwrap_or((text, ""));
        let arguments = if list.is_empty() { Exprs::new() } else { self.written_types(list, offset) };
        let last = arguments.last().copied().unwrap_or_default();
        let is_class = name.contains(|letter: char| letter.is_uppercase() || letter == '\\')
            && name.chars().all(|letter| letter.is_alphanumeric() || matches!(letter, '_' | '\\'));
        match name {
            "array" | "list" | "iterable" | "non-empty-array" | "non-empty-list" => self.array_of(last),
            "class-string" => self.b.wrap(Expr::Static, last),
            _ if is_class => {
                let class = self.path(name, Space::TYPE, offset);
                self.b.apply(class, &arguments)
            }
            _ => self.relative_class(name).unwrap_or_default(),
        }
    }
}
