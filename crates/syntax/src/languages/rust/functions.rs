//! Functions and closures.

use snapdex_model::SymbolKind;
use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Flags, NameId, Space};

use super::attributes::Attributes;
use super::vocabulary::*;
use super::{Walker, item_space};
use crate::builder::Reach;
use crate::tree::Node;
use crate::visit::Visit;

impl Walker<'_, '_> {
    pub(super) fn function(&mut self, node: Node, attributes: Attributes) -> Option<()> {
        let (name, owner) = (node.field(field::NAME)?, self.b.owner());
        let is_associated = self.this == Some(owner) && self.b.is_among_members();
        let (kind, space) = match is_associated {
            true => (SymbolKind::Method, Space::METHOD),
            false => (SymbolKind::Function, item_space()),
        };
        let function = self.item(node, DefKind::Function, kind, space, attributes)?;
        if is_associated
            && self.b.def(owner).kind == DefKind::Extension
            && self.b.def(owner).flags.has(Flags::INTERFACE)
        {
            self.b.may_override(function, name.start());
        }
        if let Some(exported) = attributes.procedural_macro {
            let value = self.b.add(Expr::Def(function));
            self.declare_import(
                if exported.is_empty() { name.span() } else { exported },
                value,
                Space::MACRO,
                Flags::NONE,
            );
        }
        let generics = self.generics.len();
        self.empty_locals.clear();
        self.b.enter(function);
        self.type_parameters(node);
        let mut has_receiver = false;
        for parameter in node.field(field::PARAMETERS)?.children().filter(|part| part.kind() != ATTRIBUTE_ITEM) {
            has_receiver |= self.parameter(parameter);
        }
        self.b.def(function).ty = self.type_in(node.field(field::RETURN_TYPE));
        let body = node.field(field::BODY);
        self.b.def(function).flags |=
            Flags::STATIC.when(is_associated && !has_receiver) | Flags::DECLARATION.when(body.is_none());
        let declared = self.b.def(function).ty;
        let only_call = body.filter(|body| body.children().count() == 1).and_then(|body| body.child(CALL));
        let result = self.visit_typed(only_call.or(body), |_| declared);
        self.b.expect(result, declared);
        self.b.leave();
        self.generics.truncate(generics);
        Some(())
    }

    /// Declares a parameter, and says whether it is `self`.
    fn parameter(&mut self, node: Node) -> bool {
        let pattern = if node.kind() == PARAMETER { node.field(field::PATTERN).unwrap_or(node) } else { node };
        let is_receiver = matches!(pattern.kind(), SELF_PARAMETER | SELF);
        let name = match pattern.kind() {
            _ if is_receiver => self.b.intern("self"),
            IDENTIFIER => self.b.name_of(pattern),
            _ => NameId::EMPTY,
        };
        let ty = match node.kind() {
            SELF_PARAMETER => self.this.map(|this| self.b.add(Expr::This(this))).unwrap_or_default(),
            PARAMETER => self.type_in(node.field(field::TYPE)),
            _ => ExprId::UNKNOWN,
        };
        let parameter = self.b.declare_in_header(DefKind::Parameter, name);
        self.b.def(parameter).ty = ty;
        self.b.def(parameter).flags |= Flags::RECEIVER.when(is_receiver);
        if name == NameId::EMPTY {
            let value = self.b.add(Expr::Def(parameter));
            self.bind(pattern, value, Reach::From(node.end()));
        }
        is_receiver
    }

    pub(super) fn closure(&mut self, node: Node) -> ExprId {
        let closure = self.enter_closure();
        for parameter in node.field(field::PARAMETERS).into_iter().flat_map(Node::children_and_tokens) {
            self.parameter(parameter);
        }
        self.b.def(closure).ty = self.type_in(node.field(field::RETURN_TYPE));
        let result = self.visit_optional(node.field(field::BODY));
        self.leave_closure(result)
    }

    pub(super) fn enter_closure(&mut self) -> DefId {
        let closure = self.b.create(DefKind::Function, NameId::EMPTY);
        self.b.enter(closure);
        closure
    }

    pub(super) fn leave_closure(&mut self, result: ExprId) -> ExprId {
        let closure = self.b.owner();
        self.b.returns(result);
        self.b.leave();
        self.b.add(Expr::Def(closure))
    }
}
