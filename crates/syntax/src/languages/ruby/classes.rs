//! Classes, modules and constants.

use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Flags, NameId, Space};
use snapdex_model::{ReferenceKind, SymbolKind, Visibility};

use super::vocabulary::*;
use super::{Place, Walker};
use crate::tree::Node;
use crate::visit::Visit;

impl<'t> Walker<'_, 't> {
    /// A use of a constant. With [`Space::TYPE`] alone it names a base, and is not looked for among the bases.
    pub(super) fn constant(&mut self, node: Node<'t>, space: Space) -> ExprId {
        let name = node.field(field::NAME).unwrap_or(node);
        let constant = match (node.kind(), node.field(field::SCOPE)) {
            (CONSTANT, _) => self.b.name(node, space),
            (SCOPE, Some(scope)) => {
                let scope = self.constant(scope, space);
                self.b.member(scope, name, space)
            }
            (SCOPE, None) => {
                let id = self.b.name_of(name);
                let global = self.b.add(Expr::Name(id, DefId::ROOT, space));
                self.b.site(global, ReferenceKind::Value, name.start())
            }
            _ => return self.visit(node),
        };
        if self.b.text(name).contains(char::is_lowercase) {
            self.b.mark(constant, ReferenceKind::Type);
        }
        constant
    }

    /// What holds the last name of a path that is being defined.
    fn holder(&mut self, path: Node<'t>) -> DefId {
        let Some(scope) = path.field(field::SCOPE).filter(|scope| matches!(scope.kind(), CONSTANT | SCOPE)) else {
            return if self.b.text(path).starts_with("::") { DefId::ROOT } else { self.place.class };
        };
        let (outer, name) = (self.holder(scope), self.b.name_of(scope.field(field::NAME).unwrap_or(scope)));
        let mut around = if scope.kind() == CONSTANT { outer } else { DefId::ROOT };
        while around != DefId::ROOT && self.b.def(around).name != name {
            around = self.b.def(around).parent;
        }
        if around != DefId::ROOT {
            return around;
        }
        // It only qualifies, and no name leads to it.
        let qualifier = self.b.declare_member(outer, DefKind::Module, name);
        self.b.def(qualifier).space = Space::NONE;
        qualifier
    }

    fn declare_constant(&mut self, path: Node<'t>, kind: DefKind, whole: Node<'t>, symbol: SymbolKind) -> DefId {
        let name = path.field(field::NAME).unwrap_or(path);
        self.visit_optional(path.field(field::SCOPE));
        let (holder, id) = (self.holder(path), self.b.name_of(name));
        let def = self.b.declare_member(holder, kind, id);
        self.b.def(def).space = Space::TYPE | Space::VALUE;
        let doc = self.b.comments_before(whole.start());
        self.b.symbol(def, symbol, whole, name).doc = doc;
        def
    }

    pub(super) fn class(&mut self, node: Node<'t>) -> Option<()> {
        let (path, is_module) = (node.field(field::NAME)?, node.kind() == MODULE);
        let base = node.field(field::SUPERCLASS).and_then(Node::first);
        let kind = if is_module { SymbolKind::Module } else { SymbolKind::Class };
        let def = self.declare_constant(path, DefKind::Class, node, kind);
        let is_test = base.is_some_and(|base| ["Test", "TestCase"].iter().any(|end| self.b.text(base).ends_with(end)));
        self.b.def(def).flags |= Flags::OPEN | Flags::INTERFACE.when(is_module) | Flags::TEST.when(is_test);
        let maker = base.filter(|&base| self.makes_class(base));
        let superclass = self.superclass(base);
        self.class_body(def, superclass, maker, node.field(field::BODY));
        Some(())
    }

    /// Whether it is a call such as `Struct.new(:x, :y)`.
    pub(super) fn makes_class(&self, node: Node<'t>) -> bool {
        let part = |field| node.field(field).map_or("", |part| self.b.text(part));
        matches!((part(field::RECEIVER), part(field::METHOD)), ("Class" | "Struct", "new") | ("Data", "define"))
    }

    fn superclass(&mut self, written: Option<Node<'t>>) -> Option<ExprId> {
        // `Migration[7.1]` is a version of `Migration`.
        let written = written.map(|written| written.field(field::OBJECT).unwrap_or(written))?;
        let named = match written.field(field::RECEIVER).filter(|_| self.makes_class(written)) {
            Some(maker) if self.b.text(maker) == "Class" => written.field(field::ARGUMENTS)?.first()?,
            maker => maker.unwrap_or(written),
        };
        Some(self.constant(named, Space::TYPE))
    }

    pub(super) fn assign_constant(&mut self, node: Node<'t>, path: Node<'t>, value: Node<'t>) {
        if self.makes_class(value) {
            let def = self.declare_constant(path, DefKind::Class, node, SymbolKind::Class);
            self.made_class(def, value);
        } else {
            let value = self.visit(value);
            let def = self.declare_constant(path, DefKind::Variable, node, SymbolKind::Constant);
            self.b.def(def).value = value;
        }
    }

    pub(super) fn anonymous_class(&mut self, maker: Node<'t>) -> ExprId {
        let def = self.b.create(DefKind::Class, NameId::EMPTY);
        self.made_class(def, maker);
        self.b.add(Expr::Def(def))
    }

    fn made_class(&mut self, def: DefId, maker: Node<'t>) {
        let superclass = self.superclass(Some(maker));
        self.class_body(
            def,
            superclass,
            Some(maker),
            maker.field(field::BLOCK).and_then(|block| block.field(field::BODY)),
        );
    }

    fn class_body(
        &mut self,
        class: DefId,
        superclass: Option<ExprId>,
        maker: Option<Node<'t>>,
        body: Option<Node<'t>>,
    ) {
        let is_module = self.b.def(class).flags.has(Flags::INTERFACE);
        let (side, defines) = (Space::SINGLETON, Space::METHOD | Space::SINGLETON.when(is_module));
        let horizon = if maker.is_some() { self.place.horizon } else { class };
        let place = Place { class, method: None, horizon, side, defines, visibility: Visibility::Public, ..self.place };
        let outer = (std::mem::replace(&mut self.place, place), std::mem::take(&mut self.mixins));
        self.b.enter(class);
        for field in maker.and_then(|maker| maker.field(field::ARGUMENTS)).into_iter().flat_map(Node::children) {
            self.attribute(field, field, "attr_accessor");
        }
        self.note_visibilities(body);
        self.visit_optional(body);
        let mixins = std::mem::take(&mut self.mixins);
        for base in mixins.into_iter().rev().chain(superclass) {
            self.b.inherit(base, ReferenceKind::Extends);
        }
        // By convention, what includes a module is extended by this part of it.
        let class_methods = self.b.intern("ClassMethods");
        if let Some(inner) = self.b.member_named(class, class_methods) {
            let inner = self.b.add(Expr::Def(inner));
            self.b.inherit(inner, ReferenceKind::Extends);
        }
        self.b.leave();
        (self.place, self.mixins) = outer;
    }

    /// Visits a body whose methods are those of the class itself.
    pub(super) fn singleton_body(&mut self, body: Option<Node<'t>>) {
        let place = Place { defines: Space::SINGLETON, visibility: Visibility::Public, ..self.place };
        let outer = std::mem::replace(&mut self.place, place);
        self.note_visibilities(body);
        self.visit_optional(body);
        self.place = outer;
    }
}
