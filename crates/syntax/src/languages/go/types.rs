//! Types, and their declarations.

use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Flags, NameId, Space};
use snapdex_model::{ReferenceKind, SymbolKind};

use super::Walker;
use super::vocabulary::*;
use crate::builder::{Exprs, Reach};
use crate::tree::Node;
use crate::visit::Visit;

impl<'t> Walker<'_, 't> {
    pub(super) fn type_in(&mut self, node: Option<Node<'t>>) -> ExprId {
        node.map_or(ExprId::UNKNOWN, |node| self.ty(node))
    }

    /// A type, even where the parser took it for an expression.
    pub(super) fn ty(&mut self, node: Node<'t>) -> ExprId {
        match node.kind() {
            TYPE_IDENTIFIER | IDENTIFIER => match self.b.text(node) {
                "any" | "bool" | "byte" | "error" | "float64" | "int" | "int64" | "string" => self.predeclared(node),
                _ => self.b.name(node, Space::TYPE),
            },
            POINTER_TYPE | PARENTHESIZED_TYPE | NEGATED_TYPE | UNARY | PARENTHESIZED => self.type_in(node.first()),
            SELECTOR => self.visit(node),
            QUALIFIED_TYPE => {
                let package = node.first().map(|package| self.predeclared(package)).unwrap_or_default();
                self.b.member(package, node.children().last().unwrap_or(node), Space::TYPE)
            }
            GENERIC_TYPE | TYPE_INSTANTIATION | INDEX => {
                let generic = self.type_in(node.first());
                let arguments = match node.field(field::TYPE_ARGUMENTS) {
                    Some(list) => self.types(list.children()),
                    None => self.types(node.children().skip(1)),
                };
                self.b.apply(generic, &arguments)
            }
            SLICE_TYPE | ARRAY_TYPE | IMPLICIT_LENGTH_ARRAY_TYPE => {
                node.children().filter(|part| part.role() != field::ELEMENT).for_each(|length| _ = self.visit(length));
                let element = self.type_in(node.field(field::ELEMENT));
                self.b.builtin("__slice", &[element])
            }
            MAP_TYPE | CHANNEL_TYPE => {
                let arguments = self.types(node.children());
                self.b.builtin(if node.kind() == MAP_TYPE { "__map" } else { "__chan" }, &arguments)
            }
            TYPE_ELEMENT | TYPE_CONSTRAINT => match self.types(node.children())[..] {
                [only] => only,
                _ => ExprId::UNKNOWN,
            },
            FUNCTION_TYPE => self.anonymous_function(node),
            STRUCT_TYPE | INTERFACE_TYPE if is_empty_type(self.b.text(node)) => self.b.builtin("any", &[]),
            STRUCT_TYPE | INTERFACE_TYPE => {
                let object = self.b.create(DefKind::Class, NameId::EMPTY);
                self.b.enter(object);
                self.underlying(object, node);
                self.b.leave();
                self.b.add(Expr::Def(object))
            }
            _ => {
                self.visit_children(node);
                ExprId::UNKNOWN
            }
        }
    }

    pub(super) fn types(&mut self, nodes: impl Iterator<Item = Node<'t>>) -> Exprs {
        nodes.map(|node| self.ty(node)).collect()
    }

    /// A name whose uses are not worth recording, since it is all but never a symbol's.
    pub(super) fn predeclared(&mut self, node: Node<'t>) -> ExprId {
        let name = self.b.name_of(node);
        self.b.lookup(name, Space::ALL, node.start())
    }

    pub(super) fn type_parameters(&mut self, declaration: Node<'t>) {
        for group in declaration.field(field::TYPE_PARAMETERS).into_iter().flat_map(Node::children) {
            let bound = self.type_in(group.field(field::TYPE));
            for name in group.fields(field::NAME) {
                let name = self.b.name_of(name);
                let generic = self.b.declare_in_header(DefKind::Generic, name);
                (self.b.def(generic).ty, self.b.def(generic).space) = (bound, Space::ALL);
            }
        }
    }

    pub(super) fn type_declaration(&mut self, declaration: Node<'t>) {
        for spec in declaration.children() {
            let Some((name, ty)) = spec.field(field::NAME).zip(spec.field(field::TYPE)) else { continue };
            let (def_kind, kind) = match ty.kind() {
                _ if spec.kind() == TYPE_ALIAS => (DefKind::Alias, SymbolKind::Type),
                STRUCT_TYPE => (DefKind::Class, SymbolKind::Struct),
                INTERFACE_TYPE => (DefKind::Class, SymbolKind::Interface),
                _ => (DefKind::Class, SymbolKind::Type),
            };
            let id = self.b.name_of(name);
            let def = self.b.declare(def_kind, id, Space::ALL, Reach::From(name.start()));
            self.symbol(def, kind, self.whole(declaration, spec), name);
            self.b.enter(def);
            self.type_parameters(spec);
            match def_kind {
                DefKind::Alias => self.b.def(def).ty = self.ty(ty),
                _ => self.underlying(def, ty),
            }
            if matches!(kind, SymbolKind::Struct | SymbolKind::Type) && def_kind == DefKind::Class {
                self.b.may_override(def, name.start());
            }
            self.b.leave();
        }
    }

    fn underlying(&mut self, class: DefId, ty: Node<'t>) {
        match ty.kind() {
            STRUCT_TYPE => ty.children().flat_map(Node::children).for_each(|group| _ = self.fields(group)),
            INTERFACE_TYPE => {
                self.b.def(class).flags |= Flags::INTERFACE;
                for element in ty.children() {
                    if element.kind() == METHOD_ELEMENT {
                        self.function(element);
                    } else {
                        let embedded = self.ty(element);
                        self.b.inherit(embedded, ReferenceKind::Extends);
                    }
                }
            }
            FUNCTION_TYPE => {
                let (name, signature) = (self.b.intern("__call"), self.ty(ty));
                let member = self.b.declare_member(class, DefKind::Variable, name);
                self.b.def(member).ty = signature;
            }
            _ => {
                let underlying = self.ty(ty);
                self.b.inherit(underlying, ReferenceKind::Type);
            }
        }
    }

    fn fields(&mut self, group: Node<'t>) -> Option<()> {
        let written = group.field(field::TYPE)?;
        let ty = self.ty(written);
        let mut embedded = None;
        if group.field(field::NAME).is_none() {
            self.b.inherit(ty, ReferenceKind::Extends);
            let path = written.field(field::TYPE).unwrap_or(written);
            embedded = Some(path.field(field::NAME).unwrap_or(path));
        }
        // The fields of a table of test cases, say, are not worth listing.
        let owner = self.b.owner();
        let are_symbols = embedded.is_none() && self.b.def(owner).name != NameId::EMPTY;
        for name in group.fields(field::NAME).chain(embedded) {
            if let Some(field) = self.local(name, ty, ExprId::UNKNOWN, Reach::Hoisted(0)).filter(|_| are_symbols) {
                self.symbol(field, SymbolKind::Field, group, name);
            }
        }
        Some(())
    }
}

/// Whether a struct or an interface is written with no members.
fn is_empty_type(written: &str) -> bool {
    written.ends_with("{}") && written.len() <= "interface{}".len()
}
