//! Calls, and what is written as one: `require`, tests, decorators and JSX elements.

use snapdex_model::facts::script::{AWAITED, CONSTRUCTOR, GUARDED, WHOLE_EXPORT};
use snapdex_model::facts::{DefKind, Expr, ExprId, Flags, NameId, Space};
use snapdex_model::{ReferenceKind, Span, SymbolKind};

use super::vocabulary::*;
use super::{Context, Statement, Walker, unquoted};
use crate::builder::Exprs;
use crate::tree::Node;
use crate::visit::Visit;

/// The most bytes of a test's title that its name holds.
const MAX_TITLE: usize = 120;

impl<'t> Walker<'_, 't> {
    pub(super) fn call(&mut self, node: Node<'t>) -> Option<ExprId> {
        let (function, list) = (node.first()?, node.field(field::ARGUMENTS)?);
        if let Some(specifier) = self.required_by(node) {
            let module = self.import_module(unquoted(specifier));
            self.pass_on(node, list, module);
            return Some(self.b.unwrapped(module, WHOLE_EXPORT));
        }
        // A callback that is written in place says itself what it takes of a module.
        if function.kind() == MEMBER
            && list.first().is_some_and(|first| matches!(first.kind(), ARROW | FUNCTION_EXPRESSION))
            && function.field(field::PROPERTY).is_some_and(|name| self.b.text(name) == "then")
        {
            self.note_unpacked(function.first()?);
        }
        let callee = match function.kind() {
            IMPORT_KEYWORD if self.specifier_in(node).is_some() => {
                let module = self.qualified_name(node, Space::VALUE);
                self.pass_on(node, list, module);
                return Some(self.b.literal("Promise", &[module]));
            }
            SUPER => {
                let (bases, name) = (self.visit(function), self.b.intern(CONSTRUCTOR));
                let constructor = self.b.add(Expr::Member(bases, name, Space::VALUE));
                self.b.site(constructor, ReferenceKind::Call, function.start())
            }
            _ => self.callee(function),
        };
        let callee = self.with_type_arguments(callee, node);
        let arguments = match list.kind() {
            ARGUMENTS => self.test_arguments(node, function, list).unwrap_or_else(|| self.arguments(list)),
            _ => Exprs::from_slice(&[self.visit(list), self.b.add(Expr::Spread)]),
        };
        let call = self.b.call(callee, &arguments);
        if function.kind() == AWAIT {
            return Some(self.b.unwrapped(call, AWAITED));
        }
        Some(self.special_call(node, function, callee, &arguments).unwrap_or(call))
    }

    fn callee(&mut self, function: Node<'t>) -> ExprId {
        let inner = function.first().filter(|_| function.kind() == PARENTHESIZED).unwrap_or(function);
        match inner.kind() {
            ARROW | FUNCTION_EXPRESSION => self.wrapper_function(inner),
            CALL if self.required_by(inner).is_some() => {
                self.note_unpacked(inner);
                let export = self.visit(inner);
                self.b.site(export, ReferenceKind::Call, inner.field(field::ARGUMENTS).unwrap_or(inner).start())
            }
            _ => self.last_operand(function),
        }
    }

    /// Reads the calls that the language gives a meaning to, and gives their value where it is not the usual one.
    fn special_call(
        &mut self,
        node: Node<'t>,
        function: Node<'t>,
        callee: ExprId,
        arguments: &[ExprId],
    ) -> Option<ExprId> {
        let name = self.b.text(function.field(field::PROPERTY).unwrap_or(function));
        let first = node.field(field::ARGUMENTS)?.first();
        match (name, self.b.expr(callee)) {
            ("call" | "apply", Expr::Member(function, ..)) if is_receiver(first?) => {
                let spread = [self.b.add(Expr::Spread)];
                let passed = if name == "call" { &arguments[1..] } else { &spread };
                self.b.mark(function, ReferenceKind::Call);
                Some(self.b.join(|list| Expr::Call(function, list), passed))
            }
            ("bind", Expr::Member(function, ..)) if is_receiver(first?) => Some(function),
            ("assign" | "create" | "freeze" | "seal", _) if self.b.text(function.first()?) == "Object" => {
                Some(self.b.join(Expr::Intersection, arguments))
            }
            ("add" | "push" | "set" | "unshift", Expr::Member(collection, ..)) => {
                self.b.add_element(collection, *arguments.last()?);
                None
            }
            ("inherits", _) => {
                self.inherit_prototype(first?, *arguments.get(1)?);
                None
            }
            _ if self.is_typed && arguments.len() == 1 && is_named_like_guard(name) => {
                let guarded = self.b.implied_member(callee, GUARDED);
                let subject = self.b.wrap(Expr::TypeOf, arguments[0]);
                let guarded = self.b.wrap(Expr::TypeOf, guarded);
                let ty = self.b.join(Expr::Intersection, &[guarded, subject]);
                self.note_type_test(node, first?, ty);
                None
            }
            _ => None,
        }
    }

    pub(super) fn instantiation(&mut self, node: Node<'t>) -> Option<ExprId> {
        let class = self.visit(node.field(field::CONSTRUCTOR)?);
        let class = self.with_type_arguments(class, node);
        let arguments = node.field(field::ARGUMENTS).map(|list| self.arguments(list)).unwrap_or_default();
        Some(self.b.instantiate(class, &arguments))
    }

    fn arguments(&mut self, list: Node<'t>) -> Exprs {
        let outer = std::mem::replace(&mut self.context.is_in_argument, self.context.is_in_function);
        let arguments = list.children().map(|argument| self.visit(argument)).collect();
        self.context.is_in_argument = outer;
        arguments
    }

    /// The arguments of `describe("title", () => {})` and its like, whose closure becomes a test.
    fn test_arguments(&mut self, call: Node<'t>, function: Node<'t>, list: Node<'t>) -> Option<Exprs> {
        let title = list.first().filter(|title| matches!(title.kind(), STRING | TEMPLATE | MEMBER | IDENTIFIER))?;
        let body = list.children().skip(1).find(|argument| matches!(argument.kind(), ARROW | FUNCTION_EXPRESSION))?;
        let keyword = self.test_keyword(function)?;
        if matches!(title.kind(), MEMBER | IDENTIFIER) && !matches!(keyword, "describe" | "it") {
            return None;
        }
        let text = self.b.text(unquoted(title));
        let words = text[..text.floor_char_boundary(MAX_TITLE)].split_whitespace();
        // The keyword keeps a suite from being a namesake of what it tests.
        let name = self.b.intern(std::iter::once(keyword).chain(words).collect::<Vec<_>>().join(" "));
        let test = self.b.create(DefKind::Function, name);
        self.b.def(test).flags |= Flags::TEST;
        let signature = Span { start: call.start(), end: title.end() };
        self.symbol(test, SymbolKind::Function, Statement::plain(call), title.span()).signature = signature;
        self.function(test, body, self.context);
        let closure = self.b.add(Expr::Def(test));
        Some(
            list.children()
                .map(|argument| if argument.span() == body.span() { closure } else { self.visit(argument) })
                .collect(),
        )
    }

    /// The `it` of `it`, `it.only`, `it.each(table)` or `t.test`.
    fn test_keyword(&self, mut callee: Node<'t>) -> Option<&'t str> {
        loop {
            let name = self.b.text(callee.field(field::PROPERTY).unwrap_or(callee));
            match (callee.kind(), name) {
                (IDENTIFIER | MEMBER, "describe" | "it" | "test" | "suite") => return Some(name),
                (IDENTIFIER, "context" | "specify" | "bench" | "xit" | "fit" | "xdescribe" | "fdescribe" | "xtest") => {
                    return Some(name);
                }
                (MEMBER, "module") if self.b.text(callee.first()?) == "QUnit" => return Some(name),
                (MEMBER, "only" | "skip" | "each" | "for" | "concurrent" | "sequential" | "serial" | "failing")
                | (MEMBER, "fails" | "skipIf" | "runIf" | "todo" | "fixme" | "parallel")
                | (CALL, _) => callee = callee.first()?,
                _ => return None,
            }
        }
    }

    /// Applies the decorators among a node's children, and says whether there are any.
    pub(super) fn decorators(&mut self, node: Node<'t>) -> bool {
        let decorators = node.children().take_while(|child| child.kind() == DECORATOR);
        decorators.map(|decorator| self.decorator(decorator)).count() > 0
    }

    pub(super) fn decorator(&mut self, node: Node<'t>) {
        let applied = self.visit_optional(node.first());
        self.b.mark(applied, ReferenceKind::Call);
    }

    /// An element is a call of its component, with an object of its attributes.
    pub(super) fn jsx_tag(&mut self, tag: Node<'t>) -> Option<ExprId> {
        let name = tag.field(field::NAME)?;
        let is_component = match name.kind() {
            IDENTIFIER => !self.b.text(name).starts_with(|first: char| first.is_ascii_lowercase()),
            kind => kind == MEMBER,
        };
        let component = if is_component { self.visit(name) } else { ExprId::UNKNOWN };
        if tag.kind() == JSX_CLOSING {
            return None;
        }
        let component = self.with_type_arguments(component, tag);
        let properties = self.b.create(DefKind::Object, NameId::EMPTY);
        for attribute in tag.fields(field::ATTRIBUTE) {
            let context = Context { is_in_argument: true, ..self.context };
            let value = self.within(context, |walker| walker.visit_optional(attribute.children().last()));
            if let (JSX_ATTRIBUTE, Some(name), Expr::Def(_)) = (attribute.kind(), attribute.first(), self.b.expr(value))
            {
                let name = self.b.name_of(name);
                let property = self.b.declare_member(properties, DefKind::Variable, name);
                self.b.def(property).value = value;
            }
        }
        if is_component {
            let properties = self.b.add(Expr::Def(properties));
            self.b.call(component, &[properties]);
        }
        None
    }
}

/// Whether an argument shows that `call`, `apply` or `bind` is a function's, and not some object's own method.
fn is_receiver(argument: Node) -> bool {
    matches!(argument.kind(), THIS | NULL | UNDEFINED)
}

/// Any function may be a type guard, but to ask of each one would slow every condition down.
fn is_named_like_guard(name: &str) -> bool {
    ["is", "has"].iter().any(|verb| name.strip_prefix(verb).is_some_and(|rest| rest.starts_with(char::is_uppercase)))
}
