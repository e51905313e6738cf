//! Functions of every form, and their parameters.

use snapdex_model::facts::script::{AWAITED, GUARDED};
use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Flags, NameId, Space};
use snapdex_model::{Span, SymbolKind};

use super::jsdoc::Doc;
use super::variables::Binding;
use super::vocabulary::*;
use super::{Context, Statement, Walker};
use crate::builder::{Draft, Reach};
use crate::tree::Node;
use crate::visit::Visit;

/// The most bytes in a signature.
const MAX_SIGNATURE: usize = 1_000;

impl<'t> Walker<'_, 't> {
    /// What an expression defines, if it is a function or a class.
    pub(super) fn kind_of_definition(node: Node<'t>) -> Option<DefKind> {
        match node.kind() {
            ARROW | FUNCTION_EXPRESSION | GENERATOR_EXPRESSION => Some(DefKind::Function),
            CLASS_EXPRESSION => Some(DefKind::Class),
            _ => None,
        }
    }

    pub(super) fn function_declaration(&mut self, node: Node<'t>, statement: Statement) -> Option<()> {
        let name = node.field(field::NAME)?.span();
        let def = self.declare(DefKind::Function, name, Space::VALUE, statement);
        self.define(def, node, statement, name);
        Some(())
    }

    /// Makes `def` the function or class that `node` is, and a symbol.
    pub(super) fn define(&mut self, def: DefId, node: Node<'t>, statement: Statement, name: Span) {
        if self.b.def(def).kind == DefKind::Class {
            self.class(def, node, statement, name);
        } else if self.is_constructor_function(node, name) {
            self.constructor_function(def, node, statement, name);
        } else {
            self.callable_symbol(def, SymbolKind::Function, node, statement, name);
            self.documented_function(def, node, statement.span.start, Context::default());
        }
    }

    /// Makes a symbol of something with a header and a body.
    pub(super) fn callable_symbol(
        &mut self,
        def: DefId,
        kind: SymbolKind,
        node: Node<'t>,
        statement: Statement,
        name: Span,
    ) -> &mut Draft {
        let decorators = node.children().take_while(|child| child.kind() == DECORATOR).last();
        let start = match decorators {
            Some(last) => {
                node.end() - self.b.text(Span { start: last.end(), end: node.end() }).trim_start().len() as u32
            }
            None if statement.is_decorated => node.start(),
            None => statement.span.start,
        };
        let header = self.b.header(start, node.field(field::BODY).map_or(node.end(), Node::start));
        let text = self.b.text(header).trim_end_matches("=>").trim_end();
        let signature = Span { start, end: start + text.floor_char_boundary(MAX_SIGNATURE) as u32 };
        let symbol = self.symbol(def, kind, statement, name);
        symbol.signature = signature;
        symbol.parameters = node.field(field::PARAMETERS).map(Node::span).unwrap_or_default();
        symbol
    }

    /// A function or a class in an expression. It is a symbol if it has a name.
    pub(super) fn closure(&mut self, node: Node<'t>) -> Option<ExprId> {
        let (kind, name) = (Self::kind_of_definition(node)?, node.field(field::NAME).map(Node::span));
        let id = self.b.name_of(name.unwrap_or_default());
        let def = self.b.create(kind, id);
        match (name, kind) {
            (Some(name), _) => self.define(def, node, Statement::plain(node), name),
            (None, DefKind::Class) => self.class(def, node, Statement::plain(node), Span::default()),
            (None, _) => self.function(def, node, Context::default()),
        }
        Some(self.b.add(Expr::Def(def)))
    }

    /// A function that is called where it is written, which at the top of a file stands for a module.
    pub(super) fn wrapper_function(&mut self, node: Node<'t>) -> ExprId {
        let def = self.b.create(DefKind::Function, NameId::EMPTY);
        self.function_in(def, node, &Doc::default(), self.context);
        self.b.add(Expr::Def(def))
    }

    /// Walks a function. Unless it is an arrow, its `this` is that of `receiver`.
    pub(super) fn function(&mut self, def: DefId, node: Node<'t>, receiver: Context) {
        self.documented_function(def, node, node.start(), receiver);
    }

    /// Like [`Self::function`], for one whose doc comment ends before `start`.
    pub(super) fn documented_function(&mut self, def: DefId, node: Node<'t>, start: u32, receiver: Context) {
        let receiver = if node.kind() == ARROW { self.context } else { receiver };
        let doc = self.jsdoc_before(start);
        self.function_in(def, node, &doc, Context { is_in_function: true, ..receiver });
        let ty = self.documented(&doc, &["type"]);
        if ty != ExprId::UNKNOWN && self.b.def(def).flags.has(Flags::PROPERTY) {
            self.b.def(def).ty = ty;
        } else {
            self.b.expect_of(def, ty);
        }
    }

    fn function_in(&mut self, def: DefId, node: Node<'t>, doc: &Doc<'t>, context: Context) {
        let body = node.field(field::BODY);
        self.b.def(def).flags |= Flags::DECLARATION.when(body.is_none());
        let context = Context {
            is_in_argument: false,
            is_ambient: false,
            is_in_named_type: false,
            yielded: ExprId::UNKNOWN,
            ..context
        };
        self.b.enter(def);
        self.within(context, |walker| {
            walker.bind_own_name(def, node);
            walker.type_parameters(node);
            walker.documented_generics(doc);
            let this = walker.documented(doc, &["this"]);
            if this != ExprId::UNKNOWN {
                walker.context.this = walker.b.add(Expr::Instance(this));
            }
            if node.kind() == FUNCTION_EXPRESSION && walker.is_typed && context.this == ExprId::UNKNOWN {
                walker.expect_receiver(node);
            }
            let parameters = node.field(field::PARAMETERS).into_iter().flat_map(Node::children);
            for (position, parameter) in parameters.chain(node.field(field::PARAMETER)).enumerate() {
                walker.parameter(parameter, position, doc);
            }
            walker.result_type(def, node, doc);
            if let Some(body) = body {
                walker.function_body(def, node, body);
            }
        });
        self.b.leave();
    }

    /// Gives a closure that declares no `this` a parameter for it, which the expected type may describe.
    fn expect_receiver(&mut self, node: Node<'t>) {
        if !node.field(field::PARAMETERS).and_then(Node::first).is_some_and(|first| first.has(THIS)) {
            let receiver = self.b.unnamed_parameter(ExprId::UNKNOWN, Flags::RECEIVER);
            self.context.this = self.b.add(Expr::Def(receiver));
        }
    }

    /// Notes a value that the innermost function returns.
    pub(super) fn returns(&mut self, value: ExprId) {
        let function = self.b.owner();
        let ty = self.b.def(function).ty;
        self.expect(value, ty);
        self.b.returns(value);
    }

    /// Lets a function or class expression be named from inside itself.
    pub(super) fn bind_own_name(&mut self, def: DefId, node: Node<'t>) {
        if let Some(name) = Self::kind_of_definition(node).and(node.field(field::NAME)) {
            let (name, value) = (self.b.name_of(name), self.b.add(Expr::Def(def)));
            let alias = self.b.declare_local(DefKind::Import, name, Space::ALL, Reach::Hoisted(0));
            self.b.def(alias).value = value;
        }
    }

    fn result_type(&mut self, def: DefId, node: Node<'t>, doc: &Doc<'t>) {
        let Some(annotation) = node.field(field::RETURN_TYPE).or(node.field(field::TYPE)) else {
            self.b.def(def).ty = self.documented(doc, &["return", "returns"]);
            return;
        };
        let predicate =
            Some(annotation).filter(|node| node.kind() == TYPE_PREDICATE).or(annotation.child(TYPE_PREDICATE));
        self.b.def(def).ty = match predicate {
            Some(predicate) => {
                let (name, ty) = (self.b.intern(GUARDED), self.type_in(predicate.field(field::TYPE)));
                let guarded = self.b.declare_member(def, DefKind::Variable, name);
                self.b.def(guarded).ty = ty;
                self.b.builtin("Boolean", &[])
            }
            None => self.type_of(annotation),
        };
    }

    fn function_body(&mut self, def: DefId, node: Node<'t>, body: Node<'t>) {
        if body.kind() == BLOCK {
            self.visit_children(body);
        } else {
            let value = self.visit(body);
            self.returns(value);
        }
        if node.has(STAR) {
            self.b.def(def).value = self.b.literal("Generator", &[self.context.yielded]);
        } else if node.has(ASYNC) {
            let returned = self.b.def(def).value;
            let awaited = self.b.unwrapped(returned, AWAITED);
            self.b.def(def).value = self.b.literal("Promise", &[awaited]);
        }
    }

    fn parameter(&mut self, node: Node<'t>, position: usize, doc: &Doc<'t>) -> Option<()> {
        let (pattern, default) = match node.kind() {
            REQUIRED_PARAMETER | OPTIONAL_PARAMETER => (node.field(field::PATTERN)?, node.field(field::VALUE)),
            ASSIGNMENT_PATTERN => (node.first()?, node.field(field::RIGHT)),
            _ => (node, None),
        };
        let is_decorated = self.decorators(node);
        let is_rest = pattern.kind() == REST_PATTERN;
        let pattern = if is_rest { pattern.first()? } else { pattern };
        let name = if pattern.kind() == IDENTIFIER { self.b.name_of(pattern) } else { NameId::EMPTY };
        let ty = match node.field(field::TYPE) {
            Some(annotation) => self.type_of(annotation),
            None => {
                let name = if pattern.kind() == IDENTIFIER { self.b.text(pattern) } else { "" };
                self.documented_parameter(doc, node, name, position)
            }
        };
        let value = self.visit_optional(default);
        self.b.expect(value, ty);
        let id = self.b.declare_in_header(DefKind::Parameter, name);
        let def = self.b.def(id);
        (def.ty, def.value) = (ty, value);
        def.flags |= Flags::VARIADIC.when(is_rest)
            | Flags::OPTIONAL.when(default.is_some() || node.kind() == OPTIONAL_PARAMETER || !self.is_typed)
            | Flags::RECEIVER.when(pattern.kind() == THIS);
        match pattern.kind() {
            IDENTIFIER if node.has(ACCESSIBILITY) || node.has(READONLY) => {
                self.parameter_property(id, node, Statement { is_decorated, ..Statement::plain(node) })?;
            }
            IDENTIFIER => {}
            THIS => self.context.this = self.b.add(Expr::Def(id)),
            _ => {
                let whole = self.b.add(Expr::Def(id));
                self.bind(pattern, Binding::local(whole, node));
            }
        }
        Some(())
    }
}
