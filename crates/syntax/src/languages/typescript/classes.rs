//! Classes, interfaces, enumerations and their members.

use snapdex_model::facts::script::{CALL_SIGNATURE as CALL_NAME, CONSTRUCT, CONSTRUCTOR, ELEMENT, INDEX};
use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Flags, Space};
use snapdex_model::{ReferenceKind, Span, SymbolKind, Visibility};

use super::vocabulary::*;
use super::{Context, Statement, Walker, unquoted};
use crate::builder::Reach;
use crate::tree::Node;
use crate::visit::Visit;

impl<'t> Walker<'_, 't> {
    pub(super) fn class_declaration(&mut self, node: Node<'t>, statement: Statement) -> Option<()> {
        let name = node.field(field::NAME)?.span();
        let class = self.declare(DefKind::Class, name, Space::ALL, statement);
        self.merge_with_earlier(class);
        self.class(class, node, statement, name);
        Some(())
    }

    pub(super) fn class(&mut self, class: DefId, node: Node<'t>, statement: Statement, name: Span) {
        let statement = Statement { is_decorated: self.decorators(node) || statement.is_decorated, ..statement };
        self.callable_symbol(class, SymbolKind::Class, node, statement, name);
        self.b.def(class).space = Space::ALL;
        self.b.enter(class);
        self.bind_own_name(class, node);
        let doc = self.jsdoc_before(statement.span.start);
        self.documented_generics(&doc);
        self.type_parameters(node);
        for clause in node.child(HERITAGE).into_iter().flat_map(Node::children) {
            if clause.kind() == IMPLEMENTS_CLAUSE {
                self.bases(clause, ReferenceKind::Implements);
            } else {
                let base =
                    self.visit_optional(if clause.kind() == EXTENDS_CLAUSE { clause.first() } else { Some(clause) });
                let base = if clause.kind() == EXTENDS_CLAUSE { self.with_type_arguments(base, clause) } else { base };
                let base = self.documented_base(&doc, base);
                self.b.inherit(base, ReferenceKind::Extends);
            }
        }
        let implemented = self.documented(&doc, &["implements"]);
        if implemented != ExprId::UNKNOWN {
            self.b.silent_base(implemented, Flags::INTERFACE);
        }
        let context = Context { is_in_named_type: true, is_in_argument: false, ..self.inside(class) };
        self.within(context, |walker| walker.members(node.field(field::BODY)));
        self.b.leave();
    }

    /// The context of the members of a class.
    pub(super) fn inside(&mut self, class: DefId) -> Context {
        let instance = Some(class).filter(|_| !self.is_typed);
        Context { this: self.b.add(Expr::This(class)), class: Some(class), instance, ..self.context }
    }

    fn bases(&mut self, clause: Node<'t>, kind: ReferenceKind) {
        for base in clause.children() {
            let base = self.type_of(base);
            self.b.inherit(base, kind);
        }
    }

    pub(super) fn interface(&mut self, node: Node<'t>, statement: Statement) -> Option<()> {
        let name = node.field(field::NAME)?.span();
        let interface = self.declare(DefKind::Class, name, Space::TYPE, statement);
        self.b.def(interface).flags |= Flags::INTERFACE;
        self.merge_with_earlier(interface);
        self.augment_module(interface);
        self.callable_symbol(interface, SymbolKind::Interface, node, statement, name);
        self.b.enter(interface);
        self.type_parameters(node);
        if let Some(clause) = node.child(EXTENDS_TYPE_CLAUSE) {
            self.bases(clause, ReferenceKind::Extends);
        }
        let context = Context { is_in_named_type: true, ..self.inside(interface) };
        self.within(context, |walker| walker.members(node.field(field::BODY)));
        self.b.leave();
        Some(())
    }

    pub(super) fn enumeration(&mut self, node: Node<'t>, statement: Statement) -> Option<()> {
        let (name, body) = (node.field(field::NAME)?.span(), node.field(field::BODY)?);
        let enumeration = self.declare(DefKind::Class, name, Space::ALL, statement);
        self.b.def(enumeration).flags |= Flags::OPEN;
        self.callable_symbol(enumeration, SymbolKind::Enum, node, statement, name);
        self.b.enter(enumeration);
        for member in body.children() {
            let name = unquoted(member.field(field::NAME).unwrap_or(member));
            let id = self.b.name_of(name);
            let variant = self.b.declare_member(enumeration, DefKind::Variable, id);
            self.b.def(variant).ty = self.b.add(Expr::Def(enumeration));
            self.symbol(variant, SymbolKind::Variant, Statement::plain(member), name);
            self.visit_optional(member.field(field::VALUE));
        }
        self.b.leave();
        Some(())
    }

    /// The members of a class, an interface or an object type, which has been entered.
    pub(super) fn members(&mut self, body: Option<Node<'t>>) {
        // TypeScript's grammar puts a method's decorators before it, and not inside it.
        let mut decorated_from = None;
        for node in body.into_iter().flat_map(Node::children) {
            if node.kind() == DECORATOR {
                decorated_from = decorated_from.or(Some(node.start()));
                self.decorator(node);
                continue;
            }
            let is_decorated = self.decorators(node) || decorated_from.is_some();
            let span = Span { start: decorated_from.take().unwrap_or(node.start()), end: node.end() };
            let statement = Statement { is_decorated, ..Statement::plain(span) };
            let context = self.receiver_of(node);
            self.within(context, |walker| match node.kind() {
                METHOD | METHOD_SIGNATURE | ABSTRACT_METHOD => _ = walker.method(node, statement),
                FIELD | PUBLIC_FIELD | PROPERTY_SIGNATURE => _ = walker.property(node, statement),
                CALL_SIGNATURE => walker.signature(CALL_NAME, node),
                CONSTRUCT_SIGNATURE => walker.signature(CONSTRUCT, node),
                INDEX_SIGNATURE => walker.index_signature(node),
                _ => _ = walker.visit_children(node),
            });
        }
    }

    fn receiver_of(&mut self, member: Node<'t>) -> Context {
        if !member.has(STATIC) && member.kind() != STATIC_BLOCK {
            return self.context;
        }
        let class = self.b.wrap(Expr::Static, self.context.this);
        Context { this: self.b.wrap(Expr::Instance, class), instance: None, ..self.context }
    }

    /// Declares a member of what has been entered, under the name that `name` gives.
    fn declare_property(&mut self, kind: DefKind, node: Node<'t>, name: Node<'t>) -> DefId {
        if name.kind() == COMPUTED_NAME {
            self.visit_children(name);
        }
        let id = self.b.name_of(unquoted(name));
        let def = self.b.declare(kind, id, Space::VALUE, Reach::Hoisted(0));
        self.b.def(def).flags |= Flags::STATIC.when(node.has(STATIC));
        def
    }

    pub(super) fn method(&mut self, node: Node<'t>, statement: Statement) -> Option<()> {
        let name = node.field(field::NAME)?;
        let def = self.declare_property(DefKind::Function, node, name);
        let is_constructor = self.b.text(name) == CONSTRUCTOR;
        self.b.def(def).flags |=
            Flags::CONSTRUCTOR.when(is_constructor) | Flags::PROPERTY.when(node.has(GET) || node.has(SET));
        self.method_symbol(def, node, node, statement, name);
        self.documented_function(def, node, statement.span.start, self.context);
        if matches!(self.b.text(name), "[Symbol.iterator]" | "[Symbol.asyncIterator]") {
            let method = self.b.add(Expr::Def(def));
            let iterator = self.b.join(|none| Expr::Call(method, none), &[]);
            let element = self.implied_property(ELEMENT);
            self.b.def(element).value = self.b.implied_member(iterator, ELEMENT);
        }
        Some(())
    }

    /// Makes a symbol of the `member` that is, or is set to, `function`.
    fn method_symbol(
        &mut self,
        def: DefId,
        member: Node<'t>,
        function: Node<'t>,
        statement: Statement,
        name: Node<'t>,
    ) {
        if self.context.is_in_argument {
            return;
        }
        let flags = self.b.def(def).flags;
        let kind = if flags.has(Flags::CONSTRUCTOR) { SymbolKind::Constructor } else { SymbolKind::Method };
        let visibility = self.visibility(member, name);
        self.callable_symbol(def, kind, function, statement, unquoted(name)).visibility = visibility;
        if kind == SymbolKind::Method && !flags.has(Flags::STATIC) {
            self.b.may_override(def, unquoted(name).start);
        }
    }

    /// A field of a class, a property of a type, or a pair in an object literal.
    pub(super) fn property(&mut self, node: Node<'t>, statement: Statement) -> Option<()> {
        let name = node.children().find(|part| matches!(part.role(), field::NAME | field::PROPERTY | field::KEY))?;
        let (annotation, value) = (node.field(field::TYPE), node.field(field::VALUE));
        let function = value.filter(|&value| Self::kind_of_definition(value) == Some(DefKind::Function));
        if let Some(function) = function {
            let def = self.declare_property(DefKind::Function, node, name);
            self.method_symbol(def, node, function, statement, name);
            let receiver = if node.kind() == PAIR { self.inside_object() } else { self.context };
            self.documented_function(def, function, statement.span.start, receiver);
            let ty = self.type_in(annotation);
            self.b.expect_of(def, ty);
            return Some(());
        }
        let def = self.declare_property(DefKind::Variable, node, name);
        let is_function_type = annotation.is_some_and(|annotation| annotation.has(FUNCTION_TYPE));
        if node.kind() != PAIR && (self.context.is_in_named_type || is_function_type) {
            let visibility = self.visibility(node, name);
            self.symbol(def, SymbolKind::Field, statement, unquoted(name)).visibility = visibility;
        }
        let ty = self.declared_type(annotation, statement.span.start);
        let id = self.b.def(def).name;
        let value = value.map(|value| self.named_value(value, id)).unwrap_or_default();
        self.expect(value, ty);
        self.b.assign(def, ty, value);
        Some(())
    }

    /// The field that `constructor(private name: T)` declares.
    pub(super) fn parameter_property(&mut self, parameter: DefId, node: Node<'t>, statement: Statement) -> Option<()> {
        let (name, parameter) = (node.field(field::PATTERN)?, *self.b.def(parameter));
        let field = self.b.declare_member(self.context.class?, DefKind::Variable, parameter.name);
        self.b.assign(field, parameter.ty, parameter.value);
        let visibility = self.visibility(node, name);
        self.symbol(field, SymbolKind::Field, statement, name.span()).visibility = visibility;
        Some(())
    }

    /// A call or construct signature, as a method with this name.
    pub(super) fn signature(&mut self, name: &'static str, node: Node<'t>) {
        let name = self.b.intern(name);
        let def = self.b.declare(DefKind::Function, name, Space::VALUE, Reach::Hoisted(0));
        self.function(def, node, self.context);
    }

    fn index_signature(&mut self, node: Node<'t>) {
        self.b.enter_block();
        if let Some(clause) = node.child(MAPPED_TYPE_CLAUSE) {
            self.local_type(clause.first());
            clause.children().skip(1).for_each(|keys| _ = self.type_of(keys));
        }
        let ty = self.type_in(node.field(field::TYPE));
        self.b.leave();
        let index = self.implied_property(INDEX);
        self.b.def(index).ty = ty;
    }

    fn implied_property(&mut self, name: &'static str) -> DefId {
        let (owner, name) = (self.b.owner(), self.b.intern(name));
        self.b.declare_member(owner, DefKind::Variable, name)
    }

    fn visibility(&self, member: Node<'t>, name: Node<'t>) -> Visibility {
        match member.child(ACCESSIBILITY).map(|modifier| self.b.text(modifier)) {
            Some("private") => Visibility::Private,
            Some("protected") => Visibility::Protected,
            _ if self.b.text(name).starts_with('#') => Visibility::Private,
            _ => Visibility::Public,
        }
    }

    /// The type that an annotation gives, or else the doc comment before `start`.
    pub(super) fn declared_type(&mut self, annotation: Option<Node<'t>>, start: u32) -> ExprId {
        match annotation {
            Some(annotation) => self.type_of(annotation),
            None => self.documented(&self.jsdoc_before(start), &["type"]),
        }
    }
}
