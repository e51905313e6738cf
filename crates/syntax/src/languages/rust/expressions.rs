//! The dispatch on every expression, and those that open no scope.

use snapdex_model::Span;
use snapdex_model::facts::{Expr, ExprId, Space};

use super::Walker;
use super::attributes::Attributes;
use super::vocabulary::*;
use crate::builder::Exprs;
use crate::tree::Node;
use crate::visit::Visit;

impl<'t> Visit<'t> for Walker<'_, '_> {
    fn visit(&mut self, node: Node) -> ExprId {
        let value = match node.kind() {
            IDENTIFIER | SELF | SCOPED_IDENTIFIER => Some(self.path(node, Space::VALUE)),
            FIELD_EXPRESSION => self.field_access(node, Space::VALUE),
            CALL => self.call(node),
            GENERIC_FUNCTION => self.callee(node),
            MACRO_INVOCATION => self.macro_invocation(node, Attributes::default()),
            BLOCK => Some(self.block(node)),
            IF | WHILE => Some(self.conditional(node)),
            LET_CONDITION => self.let_condition(node),
            MATCH => self.match_expression(node),
            FOR => self.for_loop(node),
            CLOSURE => Some(self.closure(node)),
            STRUCT_EXPRESSION => self.struct_expression(node),
            STRING | RAW_STRING | INTEGER | FLOAT | CHARACTER | BOOLEAN => Some(self.literal(node)),
            REFERENCE | PARENTHESIZED | UNSAFE_BLOCK | CONST_BLOCK | ASYNC_BLOCK | ELSE => {
                Some(self.visit_optional(node.children().last()))
            }
            UNARY | TRY | AWAIT => Some(self.unary(node)),
            BINARY | COMPOUND_ASSIGNMENT => self.binary(node),
            INDEX => self.index(node, "index"),
            CAST => {
                self.visit_optional(node.field(field::VALUE));
                let ty = self.type_in(node.field(field::TYPE));
                Some(self.b.wrap(Expr::Instance, ty))
            }
            TUPLE => {
                let parts = self.visit_all(node);
                Some(self.b.join(Expr::Tuple, &parts))
            }
            ARRAY | RANGE => {
                let sample = self.visit_all(node).first().copied().unwrap_or_default();
                Some(self.b.literal(if node.kind() == ARRAY { "slice" } else { "Range" }, &[sample]))
            }
            ASSIGNMENT => self.assignment(node),
            RETURN => {
                let value = self.visit_optional(node.first());
                self.b.returns(value);
                None
            }
            LABEL | LIFETIME | ATTRIBUTE_ITEM | VISIBILITY => None,
            _ => {
                self.statements(node);
                None
            }
        };
        value.unwrap_or_default()
    }
}

impl Walker<'_, '_> {
    /// An expression that must be of type `ty`, which is what says whose `Default::default()` it calls.
    pub(super) fn visit_typed(&mut self, node: Option<Node>, ty: impl FnOnce(&mut Self) -> ExprId) -> ExprId {
        let path = node.filter(|&node| self.b.text(node) == "Default::default()").and_then(Node::first);
        let Some(name) = path.and_then(|path| path.field(field::NAME)) else { return self.visit_optional(node) };
        let ty = ty(self);
        let value = self.b.wrap(Expr::Instance, ty);
        let value = if value == ExprId::UNKNOWN { self.b.literal("Default", &[]) } else { value };
        let callee = self.b.member(value, name, Space::METHOD);
        self.invoke(callee, false, &[]);
        value
    }

    fn visit_all(&mut self, node: Node) -> Exprs {
        node.children().filter(|child| child.kind() != ATTRIBUTE_ITEM).map(|child| self.visit(child)).collect()
    }

    pub(super) fn literal(&mut self, node: Node) -> ExprId {
        let is_bytes = self.b.text(node).starts_with('b');
        let ty = match node.kind() {
            STRING | RAW_STRING if is_bytes => "slice",
            STRING | RAW_STRING => "str",
            CHARACTER if is_bytes => "u8",
            CHARACTER => "char",
            BOOLEAN => "bool",
            _ => "number",
        };
        self.b.literal(ty, &[])
    }

    fn field_access(&mut self, node: Node, space: Space) -> Option<ExprId> {
        let object = self.visit(node.field(field::VALUE)?);
        Some(self.member(object, node.field(field::FIELD)?.span(), space))
    }

    /// A field, by name or by position, or a method.
    pub(super) fn member(&mut self, object: ExprId, name: Span, space: Space) -> ExprId {
        match self.b.text(name).parse() {
            Ok(position) => self.positional_field(object, position),
            Err(_) => self.b.member(object, name, space),
        }
    }

    fn callee(&mut self, node: Node) -> Option<ExprId> {
        match node.kind() {
            FIELD_EXPRESSION => self.field_access(node, Space::METHOD),
            GENERIC_FUNCTION => {
                let generic = self.callee(node.field(field::FUNCTION)?)?;
                let arguments = self.type_arguments(node, "");
                Some(self.b.apply(generic, &arguments))
            }
            _ => Some(self.visit(node)),
        }
    }

    fn call(&mut self, node: Node) -> Option<ExprId> {
        let function = node.field(field::FUNCTION)?;
        let name = self.last_name(function);
        if name == "collect" && function.kind() == GENERIC_FUNCTION {
            return self.collect(function);
        }
        if let Some(call) = (name == "fmt").then(|| self.formatting_call(function)).flatten() {
            self.visit_all(node.field(field::ARGUMENTS)?);
            return Some(call);
        }
        let callee = self.callee(function)?;
        let arguments = self.visit_all(node.field(field::ARGUMENTS)?);
        if let ("push" | "push_back" | "push_front" | "insert", Some(target)) = (name, function.field(field::VALUE)) {
            self.fill(target, &arguments, false);
        }
        let qualifier = function.field(field::PATH).map_or("", |path| self.last_name(path));
        Some(self.invoke(callee, arguments_matter(qualifier, name), &arguments))
    }

    pub(super) fn invoke(&mut self, callee: ExprId, arguments_matter: bool, arguments: &[ExprId]) -> ExprId {
        self.b.has_overloads = arguments_matter && !arguments.is_empty();
        if self.b.expr(callee) == Expr::Null { callee } else { self.b.call(callee, arguments) }
    }

    /// Every formatting trait has a `fmt`. Inside an `impl` of one, that trait's is meant, as the one in scope.
    fn formatting_call(&mut self, function: Node) -> Option<ExprId> {
        let (implemented, name) = (self.formatting_trait?, function.field(field::FIELD)?);
        let receiver = self.visit(function.field(field::VALUE)?);
        let qualifier = self.b.builtin(implemented, &[]);
        let callee = self.b.member(qualifier, name, Space::METHOD);
        Some(self.invoke(callee, true, &[receiver]))
    }

    /// `iterator.collect::<Type>()`.
    fn collect(&mut self, function: Node) -> Option<ExprId> {
        let callee = self.callee(function.field(field::FUNCTION)?)?;
        let collection = self.invoke(callee, false, &[]);
        let item = self.b.implied_member(collection, "__item");
        let ty = self.collected_type(function.field(field::TYPE_ARGUMENTS)?.first()?, item);
        Some(self.b.wrap(Expr::Instance, ty))
    }

    fn struct_expression(&mut self, node: Node) -> Option<ExprId> {
        let ty = self.ty(node.field(field::NAME)?);
        let whole = self.b.wrap(Expr::Instance, ty);
        for initializer in node.field(field::BODY)?.children() {
            match (initializer.kind(), initializer.field(field::FIELD)) {
                (FIELD_INITIALIZER, Some(name)) => {
                    let (field, value) =
                        (self.member(whole, name.span(), Space::VALUE), initializer.field(field::VALUE));
                    let value = self.visit_typed(value, |walker| walker.b.wrap(Expr::TypeOf, field));
                    self.expect_like(value, field);
                    self.b.store(field, value);
                }
                (SHORTHAND_INITIALIZER, _) => _ = self.b.member(whole, initializer.child(IDENTIFIER)?, Space::VALUE),
                _ => _ = self.visit_typed(initializer.first(), |_| ty),
            }
        }
        Some(whole)
    }

    /// Gives a closure the type of the place that it is stored in.
    fn expect_like(&mut self, value: ExprId, place: ExprId) {
        if let Expr::Def(_) = self.b.expr(value) {
            let ty = self.b.wrap(Expr::TypeOf, place);
            self.b.expect(value, ty);
        }
    }
}

/// Whether the arguments may choose the function: one of several conversions, or an `impl` of the trait named.
pub(super) fn arguments_matter(qualifier: &str, name: &str) -> bool {
    qualifier.starts_with(char::is_uppercase) && name.starts_with(char::is_lowercase) && name != "new"
}
