//! Statements, and what they say of the types of variables.

use snapdex_model::facts::{DefKind, ExprId, Space};
use snapdex_model::{Span, Visibility};

use super::Walker;
use super::vocabulary::*;
use crate::builder::{Assignment, Reach};
use crate::tree::Node;
use crate::visit::Visit;

impl<'t> Walker<'_, 't> {
    pub(super) fn statement(&mut self, node: Node<'t>) {
        match node.kind() {
            NAMESPACE => self.namespace(node),
            USE => self.imports(node),
            INCLUDE | INCLUDE_ONCE | REQUIRE | REQUIRE_ONCE => _ = self.include(node),
            CLASS | INTERFACE | TRAIT | ENUM => _ = self.class_declaration(node),
            FUNCTION | METHOD => _ = self.function(node),
            PROPERTIES => self.properties(node),
            CONSTANTS => self.constants(node),
            ENUM_CASE => _ = self.enum_case(node),
            TRAIT_USE => _ = self.trait_aliases(node),
            PROPERTY_HOOK => _ = self.closure(node),
            FOREACH => _ = self.foreach(node),
            IF | ELSE_IF => {
                self.narrow_branch(node);
                self.visit_children(node);
            }
            CATCH => {
                let ty = self.ty(node.field(field::TYPE));
                if let Some(variable) = node.field(field::NAME) {
                    self.bind(variable, ty, ExprId::UNKNOWN, variable.end());
                }
                self.visit_optional(node.field(field::BODY));
            }
            RETURN => {
                let value = self.visit_optional(node.first());
                self.b.returns(value);
            }
            GOTO | LABEL => {}
            _ => _ = self.visit_children(node),
        }
    }

    /// Gives a variable another value from `offset` on.
    fn bind(&mut self, variable: Node<'t>, ty: ExprId, value: ExprId, offset: u32) {
        let name = self.b.name_of(variable);
        let def = self.b.declare_local(DefKind::Variable, name, Space::VALUE, Reach::From(offset));
        self.b.assign(def, ty, value);
    }

    pub(super) fn assignment(&mut self, node: Node<'t>) -> Option<ExprId> {
        let (left, value) = (node.field(field::LEFT)?, self.visit_optional(node.field(field::RIGHT)));
        let earlier = if left.kind() == SUBSCRIPT { self.element(left) } else { self.visit(left) };
        let is_on_this =
            || left.first().is_some_and(|object| matches!(self.b.text(object), "$this" | "self" | "static"));
        match (left.kind(), self.class, left.field(field::NAME)) {
            (VARIABLE, ..) => {
                let doc = self.b.comments_before(node.start());
                let ty = self.documented(doc, "var", self.b.text(left), ExprId::UNKNOWN);
                // The assignment may be in a branch that is not taken.
                let either = self.b.either(value, earlier);
                self.bind(left, ty, either, node.end());
            }
            (MEMBER_ACCESS, Some(class), Some(name)) | (SCOPED_PROPERTY, Some(class), Some(name))
                if is_on_this() && name.kind() == if left.kind() == MEMBER_ACCESS { NAME } else { VARIABLE } =>
            {
                let (name, visibility, ty) = (self.without_sigil(name), Visibility::Public, ExprId::UNKNOWN);
                self.b.assign_field(Assignment { class: class.def, target: left.span(), name, visibility, ty, value });
            }
            (SUBSCRIPT, ..) => self.offset_access(left, earlier, "offsetSet"),
            _ => {}
        }
        if left.kind() != VARIABLE {
            self.b.store(earlier, value);
        }
        Some(value)
    }

    fn foreach(&mut self, node: Node<'t>) -> Option<()> {
        let mut parts = node.children();
        let (sequence, mut target) = (self.visit(parts.next()?), parts.next()?);
        while matches!(target.kind(), PAIR | BY_REFERENCE) {
            target = target.children().last()?;
        }
        if target.kind() == VARIABLE {
            let doc = self.b.comments_before(node.start());
            let ty = self.documented(doc, "var", self.b.text(target), ExprId::UNKNOWN);
            let element = self.b.part(sequence, 0);
            self.bind(target, ty, element, target.end());
        }
        parts.for_each(|part| _ = self.visit(part));
        Some(())
    }

    /// Applies the tests of type in a condition to its branch, and their opposites to what follows an early exit.
    pub(super) fn narrow_branch(&mut self, node: Node<'t>) -> Option<()> {
        let (condition, body) = (node.field(field::CONDITION)?, node.field(field::BODY)?);
        self.narrow(condition, true, body.span());
        let last = self.b.text(body.children().last().unwrap_or(body));
        if node.kind() == IF && ["return", "throw", "continue", "break"].iter().any(|exit| last.starts_with(exit)) {
            self.narrow(condition, false, Span { start: body.end(), end: u32::MAX });
        }
        Some(())
    }

    /// Notes what is known within `span`, where a condition has this outcome.
    pub(super) fn narrow(&mut self, condition: Node<'t>, holds: bool, span: Span) -> Option<()> {
        let first = condition.first()?;
        match condition.kind() {
            PARENTHESIZED => self.narrow(first, holds, span),
            UNARY if self.b.text(condition).starts_with('!') => self.narrow(first, !holds, span),
            BINARY if condition.has(if holds { AND } else { OR }) => {
                // Only the nearest tests are read, which keeps a long chain linear.
                let nearest = if first.has(AND) || first.has(OR) { first.field(field::RIGHT)? } else { first };
                self.narrow(nearest, holds, span);
                self.narrow(condition.field(field::RIGHT)?, holds, span)
            }
            BINARY if holds && condition.has(INSTANCEOF) && first.kind() == VARIABLE => {
                let class = self.b.text(condition.field(field::RIGHT).filter(|class| class.kind() != VARIABLE)?);
                let ty = self.relative_class(class).unwrap_or_else(|| self.path(class, Space::TYPE, first.end()));
                let name = self.b.name_of(first);
                self.b.narrow(name, ty, span);
                Some(())
            }
            _ => None,
        }
    }
}
