//! Declarations and statements, and the variables that statements and patterns declare.

use snapdex_model::facts::{Expr, ExprId, Space};

use super::Walker;
use super::vocabulary::*;
use crate::builder::Exprs;
use crate::tree::Node;
use crate::visit::Visit;

impl<'t> Walker<'_, 't> {
    pub(super) fn statement(&mut self, node: Node<'t>) -> Option<()> {
        match node.kind() {
            PACKAGE => self.package(node)?,
            IMPORT => self.import(node)?,
            MODULE => self.module(node)?,
            CLASS | INTERFACE | ENUM | RECORD | ANNOTATION_TYPE => self.class_declaration(node)?,
            METHOD | CONSTRUCTOR | COMPACT_CONSTRUCTOR | ANNOTATION_ELEMENT => self.method(node)?,
            FIELD | CONSTANT | LOCAL => self.variables(node),
            ENUM_CONSTANT => self.enum_constant(node)?,
            CONSTRUCTOR_CALL => self.constructor_call(node)?,
            BLOCK | FOR | CATCH | TRY_WITH_RESOURCES => {
                self.b.enter_block();
                self.visit_children(node);
                self.b.leave();
            }
            FOR_EACH => self.for_each(node),
            RESOURCE if node.field(field::NAME).is_some() => {
                let (name, ty) = self.variable_of(node)?;
                let value = self.visit_optional(node.field(field::VALUE));
                self.declare_variable(name, ty, value);
            }
            CATCH_PARAMETER => {
                let types: Exprs = node.child(CATCH_TYPE)?.children().map(|ty| self.visit(ty)).collect();
                let ty = types.into_iter().fold(ExprId::UNKNOWN, |all, ty| self.b.either(all, ty));
                self.declare_variable(node.field(field::NAME)?, ty, ExprId::UNKNOWN);
            }
            TYPE_PATTERN | RECORD_PATTERN_COMPONENT => {
                let ty = self.visit(node.first()?);
                self.declare_variable(node.child(IDENTIFIER)?, ty, ExprId::UNKNOWN);
            }
            RECORD_PATTERN => node.children().for_each(|part| _ = self.as_type(part)),
            SWITCH => self.switch(node),
            SWITCH_LABEL => node.children().for_each(|label| self.label(label)),
            RETURN => {
                let value = self.visit_optional(node.first());
                self.b.returns(value);
            }
            LABELED => _ = self.visit(node.children().nth(1)?),
            BREAK | CONTINUE => {}
            _ => _ = self.visit_children(node),
        }
        Some(())
    }

    /// Visits a type that the grammar may have taken for a variable.
    pub(super) fn as_type(&mut self, node: Node<'t>) -> ExprId {
        self.type_name(node).unwrap_or_else(|| self.visit(node))
    }

    /// Of a module's directives, only those about services name types.
    fn module(&mut self, node: Node<'t>) -> Option<()> {
        let services =
            node.field(field::BODY)?.children().filter(|directive| matches!(directive.kind(), USES | PROVIDES));
        services.flat_map(Node::children).for_each(|name| _ = self.type_name(name));
        Some(())
    }

    fn for_each(&mut self, node: Node<'t>) {
        let iterable = self.visit_optional(node.field(field::VALUE));
        self.b.enter_block();
        if let Some((name, ty)) = self.variable_of(node) {
            let iterator = self.b.implied_call(iterable, "iterator", &[]);
            let element = self.b.implied_call(iterator, "next", &[]);
            self.declare_variable(name, ty, element);
        }
        self.visit_optional(node.field(field::BODY));
        self.b.leave();
    }

    fn switch(&mut self, node: Node<'t>) {
        let subject = self.visit_optional(node.field(field::CONDITION));
        let outer = std::mem::replace(&mut self.subject, subject);
        self.b.enter_block();
        self.visit_optional(node.field(field::BODY));
        self.b.leave();
        self.subject = outer;
    }

    /// A bare name is a constant of the subject's enum, or else one that is in scope.
    fn label(&mut self, node: Node<'t>) {
        if node.kind() != IDENTIFIER {
            self.visit(node);
            return;
        }
        let name = self.b.name_of(node);
        let in_scope = self.b.lookup(name, Space::VALUE, node.start());
        let of_enum = self.b.add(Expr::Member(self.subject, name, Space::VALUE));
        let constant = self.b.join(Expr::Union, &[of_enum, in_scope]);
        self.b.site(constant, snapdex_model::ReferenceKind::Value, node.start());
    }
}
