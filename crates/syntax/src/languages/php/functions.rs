//! Functions, methods and closures.

use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Flags, NameId, Space};
use snapdex_model::{Span, SymbolKind};

use super::Walker;
use super::vocabulary::*;
use crate::tree::Node;
use crate::visit::Visit;

impl<'t> Walker<'_, 't> {
    pub(super) fn function(&mut self, node: Node<'t>) -> Option<()> {
        let (name, class) = (node.field(field::NAME)?.span(), self.class.filter(|_| node.kind() == METHOD));
        let def = self.declare(class, DefKind::Function, name, Space::METHOD);
        let kind = match class {
            None => SymbolKind::Function,
            Some(_) if self.b.text(name) == "__construct" => SymbolKind::Constructor,
            Some(_) => SymbolKind::Method,
        };
        self.b.def(def).flags |= Flags::CONSTRUCTOR.when(kind == SymbolKind::Constructor)
            | Flags::DECLARATION.when(node.has(ABSTRACT) || node.field(field::BODY).is_none());
        self.symbol(def, kind, node, name);
        if kind == SymbolKind::Method && !self.b.def(def).flags.has(Flags::PRIVATE) {
            self.b.may_override(def, name.start);
        }
        self.callable(def, node, self.b.comments_before(node.start()));
        Some(())
    }

    pub(super) fn closure(&mut self, node: Node<'t>) -> ExprId {
        let def = self.b.create(DefKind::Function, NameId::EMPTY);
        self.callable(def, node, Span::default());
        self.b.add(Expr::Def(def))
    }

    fn callable(&mut self, def: DefId, node: Node<'t>, doc: Span) {
        self.b.enter(def);
        self.templates(doc);
        for parameter in node.field(field::PARAMETERS).into_iter().flat_map(Node::children) {
            self.parameter(parameter, doc);
        }
        let declared = self.ty(node.field(field::RESULT));
        self.b.def(def).ty = self.documented(doc, "return", "", declared);
        let value = self.visit_optional(node.field(field::BODY));
        self.b.returns(value);
        self.b.leave();
    }

    fn parameter(&mut self, node: Node<'t>, doc: Span) -> Option<()> {
        let variable = node.field(field::NAME)?;
        let variable = if variable.kind() == BY_REFERENCE { variable.first()? } else { variable };
        let declared = self.ty(node.field(field::TYPE));
        let ty = self.documented(doc, "param", self.b.text(variable), declared);
        let (name, default) = (self.b.name_of(variable), node.field(field::DEFAULT));
        let is_variadic = node.kind() == VARIADIC_PARAMETER;
        let parameter = self.b.declare_in_header(DefKind::Parameter, name);
        self.b.def(parameter).ty = if is_variadic { self.array_of(ty) } else { ty };
        self.b.def(parameter).value = self.visit_optional(default);
        self.b.def(parameter).flags |= Flags::VARIADIC.when(is_variadic) | Flags::OPTIONAL.when(default.is_some());
        match node.kind() {
            PROMOTED_PARAMETER if self.class.is_some() => _ = self.property(node, variable, ty),
            _ => _ = self.visit_optional(node.field(field::ATTRIBUTES)),
        }
        Some(())
    }
}
