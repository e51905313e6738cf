//! Locals and assignments.

use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Flags, Space};
use snapdex_model::{Span, Visibility};

use super::Walker;
use super::vocabulary::*;
use crate::builder::{Assignment, Reach};
use crate::tree::Node;
use crate::visit::Visit;

impl<'t> Walker<'_, 't> {
    /// The local that a word names, if it is not a method.
    pub(super) fn local(&mut self, name: Node<'t>) -> Option<ExprId> {
        let id = self.b.name_of(name);
        let def = self.b.declared(id, Space::VALUE, name.start()).filter(|&def| def > self.place.horizon)?;
        (!self.b.def(def).flags.has(Flags::MEMBER)).then(|| self.b.add(Expr::Def(def)))
    }

    /// Gives a local another value from `offset` on.
    pub(super) fn bind(&mut self, name: Span, ty: ExprId, value: ExprId, offset: u32) {
        let name = self.b.name_of(name);
        let def = self.b.declare_local(DefKind::Variable, name, Space::VALUE, Reach::From(offset));
        self.b.assign(def, ty, value);
    }

    pub(super) fn field(&mut self, name: Node<'t>) -> Option<ExprId> {
        let this = (self.place.class != DefId::ROOT).then(|| self.b.add(Expr::This(self.place.class)))?;
        Some(self.b.member(this, name, Space::VALUE))
    }

    /// Where its type is not known, a template's variable is taken to be of the class that it is named after.
    pub(super) fn variable_of_page(&mut self, name: Node<'t>) -> ExprId {
        let value = match name.kind() {
            IDENTIFIER => self.word(name).unwrap_or_default(),
            _ => self.b.name(name, Space::VALUE),
        };
        let by_name = self.b.named_after(self.b.text(name));
        self.b.either(value, by_name)
    }

    pub(super) fn assignment(&mut self, node: Node<'t>) -> Option<ExprId> {
        let (left, right) = (node.field(field::LEFT)?, node.field(field::RIGHT)?);
        if matches!(left.kind(), CONSTANT | SCOPE) {
            self.assign_constant(node, left, right);
            return None;
        }
        // The right side may be a block that names the variable.
        if left.kind() == IDENTIFIER && self.local(left).is_none() {
            self.bind(left.span(), ExprId::UNKNOWN, ExprId::UNKNOWN, left.end());
        }
        let value = self.visit(right);
        let earlier = match (node.kind(), left.kind()) {
            (OPERATOR_ASSIGNMENT, CALL) => self.writer(left, true, value),
            (OPERATOR_ASSIGNMENT, ELEMENT) => self.element(left, true, Some(value)),
            _ => {
                self.assign(left, value, node.end());
                None
            }
        };
        Some(self.b.either(value, earlier.unwrap_or_default()))
    }

    pub(super) fn assign(&mut self, target: Node<'t>, value: ExprId, offset: u32) {
        match target.kind() {
            IDENTIFIER => {
                // The assignment may be in a branch that is not taken.
                let earlier = self.local(target).unwrap_or_default();
                let value = self.b.either(value, earlier);
                self.bind(target.span(), ExprId::UNKNOWN, value, offset);
            }
            INSTANCE_VARIABLE | CLASS_VARIABLE if self.field(target).is_some() => {
                let (class, name, visibility) = (self.place.class, target.span(), Visibility::Private);
                self.b.assign_field(Assignment { class, target: name, name, visibility, ty: ExprId::UNKNOWN, value });
            }
            LEFT_LIST | NESTED_LEFT_LIST | REST => {
                let parts =
                    self.parts(if target.kind() == REST { ExprId::UNKNOWN } else { value }, target.children().count());
                target.children().zip(parts).for_each(|(target, part)| self.assign(target, part, offset));
            }
            CALL => _ = self.writer(target, false, value),
            ELEMENT => _ = self.element(target, false, Some(value)),
            _ => _ = self.visit(target),
        }
    }

    pub(super) fn rescue(&mut self, node: Node<'t>) -> ExprId {
        let classes = node.field(field::EXCEPTIONS).into_iter().flat_map(Node::children);
        let class = classes.fold(ExprId::UNKNOWN, |all, class| {
            let class = self.visit(class);
            self.b.either(all, class)
        });
        if let Some(variable) = node.field(field::VARIABLE).and_then(Node::first) {
            let class = if class == ExprId::UNKNOWN { self.b.builtin("StandardError", &[]) } else { class };
            let error = self.b.add(Expr::Instance(class));
            self.assign(variable, error, variable.end());
        }
        self.visit_optional(node.field(field::BODY))
    }

    /// Declares the locals that a pattern of `case ... in` names.
    pub(super) fn pattern(&mut self, node: Node<'t>) {
        match (node.kind(), node.field(field::KEY), node.field(field::VALUE), node.field(field::NAME)) {
            (IDENTIFIER, ..) => self.assign(node, ExprId::UNKNOWN, node.end()),
            (KEYWORD_PATTERN, Some(key), None, _) => self.bind(key.span(), ExprId::UNKNOWN, ExprId::UNKNOWN, key.end()),
            (AS_PATTERN, _, Some(class), Some(name)) if matches!(class.kind(), CONSTANT | SCOPE) => {
                let class = self.visit(class);
                self.bind(name.span(), class, ExprId::UNKNOWN, name.end());
            }
            (CONSTANT | SCOPE | PINNED | STRING | LAMBDA, ..) => _ = self.visit(node),
            _ => node.children().for_each(|part| self.pattern(part)),
        }
    }
}
