//! Structs, unions and enums.

use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Flags, NameId, Space};
use snapdex_model::{ReferenceKind, Span, SymbolKind, Visibility};

use super::Walker;
use super::vocabulary::*;
use crate::builder::Reach;
use crate::tree::Node;
use crate::visit::Visit;

/// The `typedef` that a type is defined in.
#[derive(Clone, Copy)]
pub(super) struct Typedef {
    pub whole: Span,
    /// The name that the type takes as its own, having no other.
    pub name: Option<Span>,
}

impl<'t> Walker<'_, 't> {
    /// A use of the name after `struct`, `union` or `enum`.
    pub(super) fn tag(&mut self, name: Span) -> ExprId {
        let ty = self.b.name(name, Space::TAG);
        self.b.mark(ty, ReferenceKind::Type);
        ty
    }

    pub(super) fn tagged_type(&mut self, node: Node<'t>, typedef: Option<Typedef>) -> ExprId {
        let tag = node.field(field::NAME).map(Node::span);
        let Some(body) = node.field(field::BODY) else {
            return tag.map_or(ExprId::UNKNOWN, |tag| self.tag(tag));
        };
        let own_name = typedef.and_then(|typedef| typedef.name);
        let space = Space::TAG.when(tag.is_some()) | (Space::TYPE | Space::VALUE).when(own_name.is_some());
        let def = match tag.or(own_name) {
            Some(name) => {
                let def = self.declare_outside_types(DefKind::Class, name, space);
                let whole = typedef.map_or(node.span(), |typedef| typedef.whole);
                let kind = if node.kind() == ENUM { SymbolKind::Enum } else { SymbolKind::Struct };
                let (signature, doc) = (self.b.header(whole.start, body.start()), self.doc(whole));
                let visibility = if self.is_in_function() { Visibility::Private } else { Visibility::Public };
                let symbol = self.b.symbol(def, kind, whole, name);
                (symbol.signature, symbol.doc, symbol.visibility) = (signature, doc, visibility);
                def
            }
            None => self.b.create(DefKind::Class, NameId::EMPTY),
        };
        if node.kind() == ENUM {
            body.children().for_each(|item| _ = self.enumerator(item));
        } else {
            self.members(def, body);
        }
        self.b.add(Expr::Def(def))
    }

    fn members(&mut self, record: DefId, body: Node<'t>) {
        self.b.enter(record);
        let outer = std::mem::take(&mut self.fields);
        self.visit_children(body);
        self.fields = outer;
        self.b.leave();
    }

    fn enumerator(&mut self, node: Node<'t>) -> Option<()> {
        if node.kind() != ENUMERATOR {
            self.visit(node);
            return None;
        }
        self.catch_up(node.start());
        let name = node.field(field::NAME)?;
        self.visit_optional(node.field(field::VALUE));
        let def = self.declare_outside_types(DefKind::Variable, name.span(), Space::VALUE);
        if !self.is_in_function() {
            let doc = self.doc(node.span());
            self.b.symbol(def, SymbolKind::Variant, node, name).doc = doc;
        }
        Some(())
    }

    /// Declares a tag, a type or a constant. Those inside a struct belong to the scope around it.
    pub(super) fn declare_outside_types(&mut self, kind: DefKind, name: Span, space: Space) -> DefId {
        let id = self.b.name_of(name);
        match self.is_in_function() {
            true => self.b.declare_local(kind, id, space, Reach::From(name.start)),
            false => self.declare_global(kind, id, space, Flags::NONE),
        }
    }

    pub(super) fn is_in_function(&mut self) -> bool {
        let mut owner = self.b.owner();
        while self.b.def(owner).kind == DefKind::Class && !self.b.def(owner).flags.has(Flags::MEMBER) {
            owner = self.b.def(owner).parent;
        }
        self.b.def(owner).kind == DefKind::Function
    }
}
