//! Namespaces, ambient declarations, and declarations that merge.

use snapdex_model::facts::script::GLOBAL;
use snapdex_model::facts::{DefId, DefKind, Expr, Flags, Space};
use snapdex_model::{ReferenceKind, Span, SymbolKind};

use super::vocabulary::*;
use super::{Context, Statement, Walker};
use crate::tree::Node;
use crate::visit::Visit;

impl<'t> Walker<'_, 't> {
    /// `declare ...`
    pub(super) fn ambient(&mut self, node: Node<'t>, statement: Statement) -> Option<()> {
        let inner = node.first()?;
        if inner.kind() == BLOCK {
            let global = self.global();
            self.module_body(global, inner, true);
            return Some(());
        }
        match inner.kind() {
            NAMESPACE | MODULE => self.namespace(inner, statement, true),
            _ => self.declaration(inner, statement),
        }
    }

    /// What holds the globals that this file declares from inside a module or a function.
    pub(super) fn global(&mut self) -> DefId {
        let name = self.b.intern(GLOBAL);
        self.b.member_named(DefId::ROOT, name).unwrap_or_else(|| {
            let global = self.b.declare_member(DefId::ROOT, DefKind::Module, name);
            self.b.def(global).space = Space::TYPE;
            global
        })
    }

    pub(super) fn namespace(&mut self, node: Node<'t>, statement: Statement, is_ambient: bool) -> Option<()> {
        let mut path = node.field(field::NAME)?;
        let mut inner_names = Vec::new();
        while let Some((outer, inner)) = path.field(field::OBJECT).zip(path.field(field::PROPERTY)) {
            inner_names.push(inner.span());
            path = outer;
        }
        // The name of `declare module "name"` keeps its quotes, so that no identifier means it.
        let name = path.span();
        let mut namespace = self.declare(DefKind::Module, name, Space::ALL, statement);
        self.merge_with_earlier(namespace);
        self.symbol(namespace, SymbolKind::Module, statement, name);
        for name in inner_names.into_iter().rev() {
            let id = self.b.name_of(name);
            namespace = self.b.declare_member(namespace, DefKind::Module, id);
            self.symbol(namespace, SymbolKind::Module, Statement::plain(Span { end: node.end(), ..name }), name);
        }
        self.module_body(namespace, node.field(field::BODY)?, is_ambient || self.context.is_ambient);
        Some(())
    }

    fn module_body(&mut self, module: DefId, body: Node<'t>, is_ambient: bool) {
        self.b.def(module).flags |= Flags::OPEN;
        self.b.enter(module);
        self.within(Context { is_ambient, ..self.context }, |walker| walker.visit_children(body));
        self.b.leave();
    }

    /// Adds an interface inside a module's `declare module "name"` to its namesake in that module.
    pub(super) fn augment_module(&mut self, interface: DefId) {
        let def = *self.b.def(interface);
        let around = self.b.def(def.parent).name;
        let quoted = self.b.spelling(around).strip_prefix(['"', '\'']).filter(|_| self.is_module);
        let Some(specifier) = quoted.map(|rest| rest.trim_end_matches(['"', '\'']).to_owned()) else { return };
        let module = self.b.module(specifier);
        let (extension, addition) = (self.b.create(DefKind::Extension, def.name), self.b.add(Expr::Def(interface)));
        self.b.def(extension).ty = self.b.add(Expr::Member(module, def.name, Space::TYPE));
        self.b.enter(extension);
        self.b.inherit(addition, ReferenceKind::Extends);
        self.b.leave();
    }

    /// Gives the members of a namespace or an interface to the first declaration of the same name.
    pub(super) fn merge_with_earlier(&mut self, later: DefId) {
        let def = *self.b.def(later);
        let Some(first) = self.b.member_named(def.parent, def.name).filter(|&first| first != later) else { return };
        let kind = match (self.b.def(first).kind, def.kind) {
            (DefKind::Class, DefKind::Class) => DefKind::Base,
            (DefKind::Module, DefKind::Module) => DefKind::Glob,
            _ => return,
        };
        let addition = self.b.add(Expr::Def(later));
        self.b.enter(first);
        match kind {
            DefKind::Base => self.b.inherit(addition, ReferenceKind::Extends),
            _ => self.b.glob(addition, Flags::NONE),
        }
        self.b.leave();
    }
}
