//! The dispatch on every expression, and those that open no scope.

use snapdex_model::Span;
use snapdex_model::facts::{Expr, ExprId, Space};

use super::Walker;
use super::attributes::Attributes;
use super::vocabulary::*;
use crate::builder::Exprs;
use crate::tree::Node;

impl Walker<'_, '_> {
    pub(super) fn visit_optional(&mut self, node: Option<Node>) -> ExprId {
        node.map_or(ExprId::UNKNOWN, |node| self.visit(node))
    }

    fn visit_all(&mut self, node: Node) -> Exprs {
        node.children().filter(|child| child.kind() != ATTRIBUTE_ITEM).map(|child| self.visit(child)).collect()
    }

    pub(super) fn visit(&mut self, node: Node) -> ExprId {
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
            BINARY => self.binary(node),
            INDEX => self.index(node),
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
        let callee = self.callee(function)?;
        let arguments = self.visit_all(node.field(field::ARGUMENTS)?);
        if let ("push" | "push_back" | "push_front" | "insert", Some(target)) = (name, function.field(field::VALUE)) {
            self.fill(target, &arguments, false);
        }
        Some(self.invoke(callee, name, &arguments))
    }

    /// A type has as many `from` functions as conversions, and only the arguments tell them apart.
    pub(super) fn invoke(&mut self, callee: ExprId, name: &str, arguments: &[ExprId]) -> ExprId {
        self.b.has_overloads = matches!(name, "from" | "try_from");
        if self.b.expr(callee) == Expr::Null { callee } else { self.b.call(callee, arguments) }
    }

    /// `iterator.collect::<Type>()`.
    fn collect(&mut self, function: Node) -> Option<ExprId> {
        let callee = self.callee(function.field(field::FUNCTION)?)?;
        let collection = self.invoke(callee, "", &[]);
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
                    self.member(whole, name.span(), Space::VALUE);
                    self.visit_optional(initializer.field(field::VALUE));
                }
                (SHORTHAND_INITIALIZER, _) => _ = self.b.member(whole, initializer.child(IDENTIFIER)?, Space::VALUE),
                _ => _ = self.visit(initializer),
            }
        }
        Some(whole)
    }

    fn unary(&mut self, node: Node) -> ExprId {
        let operand = self.visit_optional(node.first());
        match node.kind() {
            TRY => self.b.implied_member(operand, "__ok"),
            AWAIT => self.b.unwrapped(operand, "__awaited"),
            _ => operand,
        }
    }

    /// Arithmetic is taken to keep the type of its left side.
    fn binary(&mut self, node: Node) -> Option<ExprId> {
        let (left, right) = (node.field(field::LEFT)?, node.field(field::RIGHT)?);
        let value = self.visit(left);
        self.visit(right);
        let operator = self.b.text(Span { start: left.end(), end: right.start() }).trim();
        let is_test = matches!(operator, "==" | "!=" | "<" | "<=" | ">" | ">=" | "&&" | "||");
        Some(if is_test { self.b.literal("bool", &[]) } else { value })
    }

    fn index(&mut self, node: Node) -> Option<ExprId> {
        let (container, key) = (self.visit(node.first()?), node.children().nth(1)?);
        self.visit(key);
        Some(if key.kind() == RANGE { container } else { self.element(container) })
    }

    pub(super) fn element(&mut self, container: ExprId) -> ExprId {
        self.b.implied_call(container, "index", &[ExprId::UNKNOWN])
    }

    fn assignment(&mut self, node: Node) -> Option<ExprId> {
        let (target, value) = (node.field(field::LEFT)?, self.visit(node.field(field::RIGHT)?));
        self.visit(target);
        self.fill(target, &[value], true);
        None
    }
}
