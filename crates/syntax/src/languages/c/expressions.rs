//! The dispatch on every node, and expressions.

use snapdex_model::facts::{Expr, ExprId, Space};
use snapdex_model::{ReferenceKind, Span};

use super::Walker;
use super::lexer::{Class, class_of};
use super::vocabulary::*;
use crate::tree::Node;
use crate::visit::Visit;

impl<'t> Visit<'t> for Walker<'_, 't> {
    fn visit(&mut self, node: Node<'t>) -> ExprId {
        self.catch_up(node.start());
        let value = match node.kind() {
            IDENTIFIER | TYPE_IDENTIFIER => Some(self.identifier(node)),
            FIELD_EXPRESSION => self.field(node),
            CALL => self.call(node),
            PARENTHESIZED | POINTER | SUBSCRIPT | UPDATE | ASSIGNMENT | BINARY | TYPE_DESCRIPTOR => {
                Some(self.visit_children(node))
            }
            COMMA | CONDITIONAL => {
                Some(node.children().enumerate().fold(ExprId::UNKNOWN, |value, (position, child)| {
                    let next = self.visit(child);
                    if position == 1 { next } else { value }
                }))
            }
            CAST | COMPOUND_LITERAL => Some(self.cast(node)),
            STRUCT | UNION | ENUM => Some(self.tagged_type(node, None)),
            _ => {
                self.statement(node);
                None
            }
        };
        value.unwrap_or_default()
    }
}

impl<'t> Walker<'_, 't> {
    fn statement(&mut self, node: Node<'t>) {
        match node.kind() {
            FUNCTION => _ = self.function(node),
            DECLARATION | FIELD_DECLARATION | TYPEDEF => self.declaration(node),
            PARAMETER => _ = self.parameter(node),
            INITIALIZER_LIST => self.initialiser(node, ExprId::UNKNOWN),
            BLOCK | FOR => {
                self.b.enter_block();
                self.visit_children(node);
                self.catch_up(node.end());
                self.b.leave();
            }
            _ => _ = self.visit_children(node),
        }
    }

    fn identifier(&mut self, node: Node<'t>) -> ExprId {
        if node.kind() == TYPE_IDENTIFIER {
            let is_keyword = class_of(self.b.text(node).as_bytes()) != Class::Name;
            return if is_keyword { ExprId::UNKNOWN } else { self.b.name(node, Space::TYPE) };
        }
        let value = self.value(node.span());
        // So that a call counts even where a syntax error leaves it in pieces.
        if self.source.as_bytes().get(node.end() as usize) == Some(&b'(') {
            self.b.mark(value, ReferenceKind::Call);
        }
        value
    }

    pub(super) fn value(&mut self, name: Span) -> ExprId {
        let id = self.b.name_of(name);
        match self.preprocessor.variant(id) {
            Some(def) => {
                let variant = self.b.add(Expr::Def(def));
                self.b.site(variant, ReferenceKind::Value, name.start)
            }
            None => {
                let value = self.b.name(name, Space::VALUE);
                self.note_handler(name, value);
                value
            }
        }
    }

    fn field(&mut self, node: Node<'t>) -> Option<ExprId> {
        let object = self.visit_optional(node.field(field::ARGUMENT));
        Some(self.b.member(object, node.field(field::FIELD)?, Space::VALUE))
    }

    fn call(&mut self, node: Node<'t>) -> Option<ExprId> {
        let (function, arguments) = (node.field(field::FUNCTION)?, node.field(field::ARGUMENTS)?);
        let callee = self.visit(function);
        self.visit(arguments);
        // `(name)(value)` is a cast far more often than a call.
        let is_cast = function.kind() == PARENTHESIZED
            && function.first()?.kind() == IDENTIFIER
            && arguments.children().count() == 1;
        match is_cast {
            true => Some(self.b.wrap(Expr::Instance, callee)),
            false => (callee != ExprId::UNKNOWN).then(|| self.b.call(callee, &[])),
        }
    }

    fn cast(&mut self, node: Node<'t>) -> ExprId {
        let ty = self.visit_optional(node.field(field::TYPE));
        if let Some(value) = node.field(field::VALUE) {
            self.initialise(value, ty);
        }
        self.b.wrap(Expr::Instance, ty)
    }

    /// Visits what a value of type `ty` is set to.
    pub(super) fn initialise(&mut self, value: Node<'t>, ty: ExprId) {
        let object = if value.kind() == INITIALIZER_LIST { self.b.wrap(Expr::Instance, ty) } else { ExprId::UNKNOWN };
        self.initialiser(value, object);
    }

    /// Visits what `object` is set to, whose fields a list may name.
    fn initialiser(&mut self, node: Node<'t>, mut object: ExprId) {
        match node.kind() {
            INITIALIZER_LIST => node.children().for_each(|item| self.initialiser(item, object)),
            INITIALIZER_PAIR => {
                for designator in node.fields(field::DESIGNATOR) {
                    match designator.kind() {
                        FIELD_DESIGNATOR | FIELD_IDENTIFIER => {
                            object = self.b.member(object, designator.first().unwrap_or(designator), Space::VALUE);
                        }
                        _ => _ = self.visit(designator),
                    }
                }
                node.fields(field::VALUE).for_each(|value| self.initialiser(value, object));
            }
            _ => _ = self.visit(node),
        }
    }
}
