//! The types that JavaScript's doc comments give to the code below them.

mod cursor;
mod declarations;
mod tags;
mod types;

use snapdex_model::Span;
use snapdex_model::facts::{Expr, ExprId};

pub(super) use tags::Doc;

use super::Walker;
use crate::tree::Node;
use tags::Tag;

impl<'t> Walker<'_, 't> {
    /// The doc comment before `start`, with nothing but space and other comments between them.
    pub(super) fn jsdoc_before(&self, mut start: u32) -> Doc<'t> {
        let comments = if self.is_typed { &[] } else { self.b.comments() };
        for &comment in comments[..comments.partition_point(|comment| comment.end <= start)].iter().rev() {
            if !self.b.text(Span { start: comment.end, end: start }).trim_end().is_empty() {
                break;
            }
            if self.b.text(comment).starts_with("/**") {
                let doc = Doc::read(self.b.source(), comment);
                return if doc.tags.iter().any(Tag::declares_type) { Doc::default() } else { doc };
            }
            start = comment.start;
        }
        Doc::default()
    }

    /// The type of the first tag of one of these kinds.
    pub(super) fn documented(&mut self, doc: &Doc<'t>, kinds: &[&str]) -> ExprId {
        doc.type_after(kinds).map(|ty| self.written(ty)).unwrap_or_default()
    }

    /// The type of a parameter, by its own comment or by that of its function. A pattern has only its position.
    pub(super) fn documented_parameter(
        &mut self,
        doc: &Doc<'t>,
        node: Node<'t>,
        name: &str,
        position: usize,
    ) -> ExprId {
        let mut parameters = doc.tags.iter().filter(|tag| tag.is_parameter() && !tag.name.contains('.'));
        let tag = if name.is_empty() { parameters.nth(position) } else { parameters.find(|tag| tag.name == name) };
        match tag {
            Some(tag) => self.parameter_type(tag, &doc.tags),
            None => self.declared_type(None, node.start()),
        }
    }

    /// `@param {Object} options` is followed by its properties, as `@param {T} options.name`.
    fn parameter_type(&mut self, parameter: &Tag<'t>, tags: &[Tag<'t>]) -> ExprId {
        let property = |tag: &Tag<'t>| Some((tag.name.strip_prefix(parameter.name)?.strip_prefix('.')?, tag.ty));
        let (mut properties, mut text) = (tags.iter().filter_map(property).peekable(), parameter.ty);
        let is_rest = text.take("...");
        match self.written(text) {
            ty if is_rest => self.b.builtin("Array", &[ty]),
            ExprId::UNKNOWN if properties.peek().is_some() => self.object_of(properties),
            ty => ty,
        }
    }

    /// Declares the type parameters of a comment, in the header of what has been entered.
    pub(super) fn documented_generics(&mut self, doc: &Doc<'t>) {
        self.templates(&doc.tags);
    }

    /// `@template {Bound} A, B`, or `@template [A=Default]`.
    fn templates(&mut self, tags: &[Tag<'t>]) {
        for tag in tags.iter().filter(|tag| tag.kind == "template") {
            let (mut bound, mut names) = (self.written(tag.ty), tag.rest.line());
            loop {
                let mut optional = names.group('[');
                let text = optional.as_mut().unwrap_or(&mut names);
                text.take_word("const");
                let name = text.word();
                if text.take("=") && bound == ExprId::UNKNOWN {
                    bound = self.written(*text);
                }
                self.written_generic_parameter(name, std::mem::take(&mut bound));
                if !names.take(",") {
                    break;
                }
            }
        }
    }

    /// A base class with the type arguments that `@extends` gives it.
    pub(super) fn documented_base(&mut self, doc: &Doc<'t>, base: ExprId) -> ExprId {
        let written = self.documented(doc, &["extends", "augments"]);
        match self.b.expr(written) {
            Expr::Apply(_, arguments) => self.b.add(Expr::Apply(base, arguments)),
            _ => base,
        }
    }

    /// `(value)`, which a `@type` before it makes a cast.
    pub(super) fn parenthesized(&mut self, node: Node<'t>, value: ExprId) -> ExprId {
        let doc = self.jsdoc_before(node.start());
        let ty = self.documented(&doc, &["type", "satisfies"]);
        self.expect(value, ty);
        // After `any`, what the value was is still the best guess.
        if ty == ExprId::UNKNOWN || doc.type_after(&["type"]).is_none() {
            value
        } else {
            self.b.add(Expr::Instance(ty))
        }
    }
}
