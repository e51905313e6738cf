//! Classes, unions, enums and aliases.

use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Flags, NameId, Space};
use snapdex_model::{ReferenceKind, Span, SymbolKind, Visibility};

use super::names::last_part;
use super::vocabulary::*;
use super::{Place, Walker};
use crate::builder::Reach;
use crate::tree::Node;
use crate::visit::Visit;

impl<'t> Walker<'_, 't> {
    pub(super) fn type_symbol(&mut self, kind: DefKind, symbol: SymbolKind, whole: Span, name: Span) -> DefId {
        let id = self.c.b.name_of(name);
        let space = Space::TYPE | Space::VALUE | Space::TAG.when(kind == DefKind::Class);
        let def = self.c.b.declare(kind, id, space, Reach::From(name.start));
        let flags = self.flags();
        self.c.b.def(def).flags |= flags;
        let visibility = if self.c.b.is_among_members() { self.place.visibility } else { Visibility::Private };
        let head = self.c.b.text(whole).find('{').map_or(whole.end, |open| whole.start + open as u32);
        let (signature, doc) = (self.c.b.header(whole.start, head), self.c.doc(whole));
        let symbol = self.c.b.symbol(def, symbol, whole, name);
        (symbol.signature, symbol.doc, symbol.visibility) = (signature, doc, visibility);
        def
    }

    /// A definition, or a mention with its keyword. One that has no name takes that of its `typedef`.
    pub(super) fn class(&mut self, node: Node<'t>, typedef: Option<(Span, Node<'t>)>) -> Option<ExprId> {
        let (mut whole, template) = self.whole(node);
        let Some(body) = node.field(field::BODY) else {
            let ty = self.name(None, node.field(field::NAME)?, Space::TAG)?;
            self.c.b.mark(ty, ReferenceKind::Type);
            return Some(ty);
        };
        whole = typedef.map_or(whole, |(whole, _)| whole);
        let path = node.field(field::NAME).or(typedef.map(|(_, name)| name));
        let depth = path.map_or(0, |path| self.enter_qualifiers(path).0);
        let kind = match node.kind() {
            CLASS => SymbolKind::Class,
            ENUM => SymbolKind::Enum,
            _ => SymbolKind::Struct,
        };
        let def = match path {
            Some(path) => self.type_symbol(DefKind::Class, kind, whole, last_part(path).span()),
            None => self.c.b.create(DefKind::Class, NameId::EMPTY),
        };
        // The primary template comes before a specialization.
        let is_specialization = path.is_some_and(|path| self.c.b.text(path).ends_with('>'));
        self.c.b.def(def).flags |= Flags::FALLBACK.when(is_specialization);
        let ty = self.c.b.add(Expr::Def(def));
        if kind == SymbolKind::Enum {
            let is_scoped = ["class", "struct"].iter().any(|word| self.says(node.span(), word));
            body.children().for_each(|item| _ = self.enumerator(item, def, is_scoped));
        } else {
            self.c.b.enter(def);
            self.template_parameters(template);
            self.members(node, def, body);
            self.c.b.leave();
        }
        self.leave(depth);
        Some(ty)
    }

    fn members(&mut self, node: Node<'t>, def: DefId, body: Node<'t>) {
        for base in node.child(BASES).into_iter().flat_map(Node::children).filter(|base| base.kind() != ACCESS) {
            let ty = self.name(None, base, Space::TYPE).unwrap_or_default();
            self.c.b.inherit(ty, ReferenceKind::Extends);
        }
        let visibility = if node.kind() == CLASS { Visibility::Private } else { Visibility::Public };
        let place = Place { this: self.c.b.add(Expr::This(def)), visibility, ..self.place };
        let outer = std::mem::replace(&mut self.place, place);
        // The bases were read without the members in sight.
        self.c.b.def(def).flags |= Flags::OPEN;
        self.c.b.enter(def);
        self.visit_children(body);
        self.c.catch_up(body.end());
        self.c.b.leave();
        self.place = outer;
    }

    fn enumerator(&mut self, node: Node<'t>, owner: DefId, is_scoped: bool) -> Option<()> {
        self.c.catch_up(node.start());
        let name = node.field(field::NAME)?.span();
        self.visit_optional(node.field(field::VALUE));
        let (id, doc) = (self.c.b.name_of(name), self.c.doc(node.span()));
        let def = self.c.b.declare_member(owner, DefKind::Variable, id);
        self.c.b.def(def).space = Space::VALUE;
        self.c.b.def(def).ty = self.c.b.add(Expr::Def(owner));
        self.c.b.symbol(def, SymbolKind::Variant, node, name).doc = doc;
        if !is_scoped {
            let variant = self.c.b.add(Expr::Def(def));
            self.import(name, variant, name.end);
        }
        Some(())
    }

    /// `using Name = Type`, or a concept.
    pub(super) fn alias(&mut self, node: Node<'t>) -> Option<()> {
        let ((whole, template), name) = (self.whole(node), node.field(field::NAME)?);
        let kind = if node.kind() == CONCEPT { SymbolKind::Interface } else { SymbolKind::Type };
        let def = self.type_symbol(DefKind::Alias, kind, whole, name.span());
        self.c.b.enter(def);
        self.template_parameters(template);
        self.c.b.def(def).ty = self.visit_optional(node.children().skip(1).last());
        self.c.b.leave();
        Some(())
    }
}
