//! Classes, interfaces, enums and records.

use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Flags, NameId, Space};
use snapdex_model::{ReferenceKind, SymbolKind};

use super::Walker;
use super::vocabulary::*;
use crate::builder::Reach;
use crate::tree::Node;
use crate::visit::Visit;

/// A class that the walker is inside.
#[derive(Clone, Copy)]
pub(super) struct Class {
    pub def: DefId,
    pub superclass: ExprId,
}

impl<'t> Walker<'_, 't> {
    pub(super) fn class_declaration(&mut self, node: Node<'t>) -> Option<()> {
        let (name, body) = (node.field(field::NAME)?, node.field(field::BODY)?);
        let modifiers = self.modifiers(node);
        let id = self.b.name_of(name);
        let def = self.b.declare(DefKind::Class, id, Space::TYPE, Reach::From(node.start()));
        let kind = match node.kind() {
            INTERFACE | ANNOTATION_TYPE => SymbolKind::Interface,
            ENUM => SymbolKind::Enum,
            _ => SymbolKind::Class,
        };
        let is_test = node.child(SUPERCLASS).is_some_and(|base| self.b.text(base).ends_with("TestCase"))
            || body.children().any(|member| self.is_annotated_as_test(member));
        self.b.def(def).flags |=
            modifiers.flags | Flags::INTERFACE.when(kind == SymbolKind::Interface) | Flags::TEST.when(is_test);

        // The header sees the type parameters, and not yet the members.
        self.b.enter(def);
        self.type_parameters(node);
        let superclass = self.bases(node, def);
        let mut implicit_constructor = None;
        self.class_body(Class { def, superclass }, |walker| {
            walker.visit(body);
            match node.kind() {
                RECORD => implicit_constructor = walker.record_components(node, def),
                ENUM => walker.enum_methods(def),
                INTERFACE => _ = walker.functional_method(def, body),
                _ => {}
            }
        });
        self.b.leave();
        self.symbol(def, kind, node, name, modifiers).twin = implicit_constructor;
        Some(())
    }

    /// Gives the superclass.
    fn bases(&mut self, node: Node<'t>, class: DefId) -> ExprId {
        let mut superclass = ExprId::UNKNOWN;
        if node.kind() == ENUM {
            let this = self.b.add(Expr::Def(class));
            let base = self.b.builtin("Enum", &[this]);
            self.b.inherit(base, ReferenceKind::Extends);
        }
        for part in node.children().filter(|part| part.role() != field::BODY) {
            let kind = match part.kind() {
                SUPERCLASS => {
                    superclass = self.visit_optional(part.first());
                    self.b.inherit(superclass, ReferenceKind::Extends);
                    continue;
                }
                EXTENDS_INTERFACES => ReferenceKind::Extends,
                SUPER_INTERFACES => ReferenceKind::Implements,
                PERMITS => {
                    self.visit(part);
                    continue;
                }
                _ => continue,
            };
            for base in part.children().flat_map(Node::children) {
                let ty = self.visit(base);
                self.b.inherit(ty, kind);
            }
        }
        superclass
    }

    fn class_body(&mut self, class: Class, visit: impl FnOnce(&mut Self)) {
        self.b.def(class.def).flags |= Flags::OPEN;
        self.b.enter(class.def);
        self.classes.push(class);
        visit(self);
        self.classes.pop();
        self.b.leave();
    }

    /// Gives the instance of a class that has a body and no name.
    pub(super) fn anonymous_class(&mut self, superclass: ExprId, body: Node<'t>) -> ExprId {
        let def = self.b.create(DefKind::Class, NameId::EMPTY);
        self.class_body(Class { def, superclass }, |walker| {
            walker.b.silent_base(superclass, Flags::NONE);
            walker.visit_children(body);
        });
        self.instance_of(def)
    }

    fn instance_of(&mut self, class: DefId) -> ExprId {
        let ty = self.b.add(Expr::Def(class));
        self.b.add(Expr::Instance(ty))
    }

    /// Declares a method that the compiler writes.
    fn implicit_method(&mut self, name: NameId, result: ExprId, flags: Flags) -> DefId {
        let method = self.b.declare(DefKind::Function, name, Space::METHOD, Reach::Hoisted(0));
        self.b.def(method).ty = result;
        self.b.def(method).flags |= flags;
        method
    }

    /// Gives the only abstract method of an interface a second name, by which lambdas find their signature.
    fn functional_method(&mut self, interface: DefId, body: Node<'t>) -> Option<()> {
        let methods = body.children().filter(|member| member.kind() == METHOD && member.field(field::BODY).is_none());
        let names = methods.filter_map(|method| method.field(field::NAME)).map(|name| self.b.text(name));
        let mut names = names.filter(|name| !matches!(*name, "equals" | "hashCode" | "toString"));
        let only = names.next().filter(|_| names.next().is_none())?;
        drop(names);
        let (name, call) = (self.b.intern(only), self.b.intern("()"));
        let method = self.b.member_named(interface, name)?;
        let alias = self.b.declare(DefKind::Import, call, Space::METHOD, Reach::Hoisted(0));
        self.b.def(alias).value = self.b.add(Expr::Def(method));
        Some(())
    }

    fn enum_methods(&mut self, class: DefId) {
        let ty = self.b.add(Expr::Def(class));
        let (values, array) = (self.b.intern("values"), self.array_of(ty));
        self.implicit_method(values, array, Flags::STATIC);
        let value_of = self.b.intern("valueOf");
        let method = self.implicit_method(value_of, ty, Flags::STATIC);
        let name = self.b.builtin("String", &[]);
        self.implicit_parameters(method, &[name]);
    }

    fn implicit_parameters(&mut self, method: DefId, types: &[ExprId]) {
        self.b.enter(method);
        for &ty in types {
            self.b.unnamed_parameter(ty, Flags::NONE);
        }
        self.b.leave();
    }

    /// Declares the fields of a record, and the accessors and the constructor that its body does not. Gives the
    /// constructor if it is not written.
    fn record_components(&mut self, record: Node<'t>, class: DefId) -> Option<DefId> {
        let members = || record.field(field::BODY).into_iter().flat_map(Node::children);
        let mut types = Vec::new();
        for component in record.field(field::PARAMETERS).into_iter().flat_map(Node::children) {
            let Some((name, ty)) = self.variable_of(component) else { continue };
            let id = self.b.name_of(name);
            let is_accessor = |member: Node| {
                member.field(field::NAME).is_some_and(|other| self.b.text(other) == self.b.text(name))
                    && member.field(field::PARAMETERS).is_some_and(|list| list.first().is_none())
            };
            let accessor = (!members().any(is_accessor)).then(|| self.implicit_method(id, ty, Flags::NONE));
            let field = self.b.declare(DefKind::Variable, id, Space::VALUE, Reach::Hoisted(0));
            self.b.def(field).ty = ty;
            self.b.symbol(field, SymbolKind::Field, component, name).twin = accessor;
            types.push(ty);
        }
        let name = self.b.def(class).name;
        let compact =
            members().any(|member| member.kind() == COMPACT_CONSTRUCTOR).then(|| self.compact.pop()).flatten();
        let canonical = compact.unwrap_or_else(|| self.implicit_method(name, ExprId::UNKNOWN, Flags::CONSTRUCTOR));
        self.implicit_parameters(canonical, &types);
        compact.is_none().then_some(canonical)
    }

    pub(super) fn enum_constant(&mut self, node: Node<'t>) -> Option<()> {
        let (class, name) = (self.class()?, node.field(field::NAME)?);
        let modifiers = self.modifiers(node);
        let (id, ty) = (self.b.name_of(name), self.b.add(Expr::Def(class)));
        let constant = self.b.declare(DefKind::Variable, id, Space::VALUE, Reach::Hoisted(0));
        self.b.def(constant).ty = ty;
        self.b.def(constant).flags |= Flags::STATIC;
        self.symbol(constant, SymbolKind::Variant, node, name, modifiers);
        if let Some(list) = node.field(field::ARGUMENTS) {
            self.construct_as(name, ty, list);
        }
        // Entered, so that the methods in its body are qualified by its name.
        self.b.enter(constant);
        if let Some(body) = node.field(field::BODY) {
            self.anonymous_class(ty, body);
        }
        self.b.leave();
        Some(())
    }
}
