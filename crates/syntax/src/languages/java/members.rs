//! Methods, lambdas, fields and other variables.

use snapdex_model::SymbolKind;
use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Flags, NameId, Space};

use super::Walker;
use super::modifiers::Modifiers;
use super::vocabulary::*;
use crate::builder::Reach;
use crate::tree::Node;
use crate::visit::Visit;

impl<'t> Walker<'_, 't> {
    pub(super) fn method(&mut self, node: Node<'t>) -> Option<()> {
        let (name, body) = (node.field(field::NAME)?, node.field(field::BODY));
        let modifiers = self.modifiers(node);
        let is_constructor = matches!(node.kind(), CONSTRUCTOR | COMPACT_CONSTRUCTOR);
        let id = self.b.name_of(name);
        let method = self.b.declare(DefKind::Function, id, Space::METHOD, Reach::Hoisted(0));
        self.b.def(method).flags |=
            modifiers.flags | Flags::CONSTRUCTOR.when(is_constructor) | Flags::DECLARATION.when(body.is_none());
        let kind = if is_constructor { SymbolKind::Constructor } else { SymbolKind::Method };
        self.symbol(method, kind, node, name, modifiers);
        if node.kind() == COMPACT_CONSTRUCTOR {
            self.compact.push(method);
        } else if !is_constructor && !modifiers.flags.has(Flags::STATIC | Flags::PRIVATE) {
            self.b.may_override(method, name.start());
        }

        self.b.enter(method);
        self.type_parameters(node);
        let result = self.visit_optional(node.field(field::TYPE));
        self.b.def(method).ty = self.with_dimensions(result, node);
        self.parameters(node.field(field::PARAMETERS));
        for rest in [node.child(THROWS), node.field(field::VALUE), body] {
            self.visit_optional(rest);
        }
        self.b.leave();
        Some(())
    }

    pub(super) fn lambda(&mut self, node: Node<'t>) -> ExprId {
        let function = self.b.create(DefKind::Function, NameId::EMPTY);
        self.b.enter(function);
        self.parameters(node.field(field::PARAMETERS));
        let value = self.visit_optional(node.field(field::BODY));
        self.b.returns(value);
        self.b.leave();
        self.b.add(Expr::Def(function))
    }

    fn parameters(&mut self, list: Option<Node<'t>>) {
        let only = list.filter(|list| list.kind() == IDENTIFIER);
        for node in only.into_iter().chain(list.into_iter().flat_map(Node::children)) {
            let Some((name, ty)) = self.variable_of(node) else { continue };
            let name = self.b.name_of(name);
            let parameter = self.b.declare_in_header(DefKind::Parameter, name);
            self.b.def(parameter).ty = ty;
            self.b.def(parameter).flags |= Flags::VARIADIC.when(node.kind() == SPREAD_PARAMETER);
        }
    }

    /// The name and the declared type of a parameter, or of anything that is written like one.
    pub(super) fn variable_of(&mut self, node: Node<'t>) -> Option<(Node<'t>, ExprId)> {
        self.visit_optional(node.child(MODIFIERS));
        match node.kind() {
            IDENTIFIER => Some((node, ExprId::UNKNOWN)),
            SPREAD_PARAMETER => {
                let element = self.visit(node.children().find(|part| part.kind() != MODIFIERS)?);
                Some((node.child(DECLARATOR)?.field(field::NAME)?, self.array_of(element)))
            }
            _ => {
                let (name, ty) = (node.field(field::NAME)?, self.visit_optional(node.field(field::TYPE)));
                Some((name, self.with_dimensions(ty, node)))
            }
        }
    }

    /// Declares a field or a local.
    pub(super) fn declare_variable(&mut self, name: Node<'t>, ty: ExprId, value: ExprId) -> DefId {
        let id = self.b.name_of(name);
        let variable = self.b.declare(DefKind::Variable, id, Space::VALUE, Reach::From(name.end()));
        self.b.expect(value, ty);
        self.b.assign(variable, ty, value);
        variable
    }

    pub(super) fn variables(&mut self, node: Node<'t>) {
        let modifiers = self.modifiers(node);
        let common_type = self.visit_optional(node.field(field::TYPE));
        let is_static = node.kind() == CONSTANT || modifiers.flags.has(Flags::STATIC);
        let is_constant = node.kind() == CONSTANT || (is_static && modifiers.is_final);
        let declarators = node.children().filter(|child| child.kind() == DECLARATOR);
        for (position, declarator) in declarators.enumerate() {
            let Some(name) = declarator.field(field::NAME) else { continue };
            let ty = self.with_dimensions(common_type, declarator);
            let value = self.visit_optional(declarator.field(field::VALUE));
            let variable = self.declare_variable(name, ty, value);
            if node.kind() != LOCAL {
                self.b.def(variable).flags |= modifiers.flags | Flags::STATIC.when(is_static);
                let kind = if is_constant { SymbolKind::Constant } else { SymbolKind::Field };
                let modifiers = if position == 0 { modifiers } else { Modifiers { start: name.start(), ..modifiers } };
                let whole = if position == 0 { node } else { declarator };
                self.symbol(variable, kind, whole, name, modifiers).span.end = declarator.end();
            }
        }
    }
}
