//! Operators, which call the methods of their traits.

use snapdex_model::Span;
use snapdex_model::facts::{Expr, ExprId};

use super::Walker;
use super::vocabulary::*;
use crate::tree::Node;
use crate::visit::Visit;

#[rustfmt::skip]
const METHODS: [(&str, &str); 26] = [
    ("+", "add"), ("-", "sub"), ("*", "mul"), ("/", "div"), ("%", "rem"), ("&", "bitand"), ("|", "bitor"),
    ("^", "bitxor"), ("<<", "shl"), (">>", "shr"), ("+=", "add_assign"), ("-=", "sub_assign"), ("*=", "mul_assign"),
    ("/=", "div_assign"), ("%=", "rem_assign"), ("&=", "bitand_assign"), ("|=", "bitor_assign"),
    ("^=", "bitxor_assign"), ("<<=", "shl_assign"), (">>=", "shr_assign"), ("==", "eq"), ("!=", "eq"),
    ("<", "partial_cmp"), ("<=", "partial_cmp"), (">", "partial_cmp"), (">=", "partial_cmp"),
];

impl Walker<'_, '_> {
    fn operate(&mut self, operand: ExprId, method: &'static str, others: &[ExprId], offset: u32) -> ExprId {
        let call = self.b.implied_call(operand, method, others);
        self.b.runs(call, offset)
    }

    pub(super) fn unary(&mut self, node: Node) -> ExprId {
        let (operand, text) = (self.visit_optional(node.first()), self.b.text(node));
        match node.kind() {
            TRY => self.b.implied_member(operand, "__ok"),
            AWAIT => self.b.unwrapped(operand, "__awaited"),
            _ if text.starts_with("**self") => self.b.unwrapped(operand, "Target"),
            _ if text.starts_with('*') => self.b.unwrapped(operand, "__pointee"),
            _ => {
                self.operate(operand, if text.starts_with('-') { "neg" } else { "not" }, &[], node.start());
                operand
            }
        }
    }

    /// Arithmetic that no `impl` is known to do is taken to keep the type of its left side.
    pub(super) fn binary(&mut self, node: Node) -> Option<ExprId> {
        let (left, right) = (node.field(field::LEFT)?, node.field(field::RIGHT)?);
        let (first, second) = (self.visit(left), self.visit(right));
        let between = self.b.text(Span { start: left.end(), end: right.start() });
        let (operator, offset) = (between.trim(), right.start() - between.trim_start().len() as u32);
        let method = METHODS.iter().find(|(written, _)| *written == operator && self.b.expr(second) != Expr::Null);
        let result = method.map(|(_, method)| self.operate(first, method, &[second], offset)).unwrap_or_default();
        let is_test = matches!(operator, "==" | "!=" | "<" | "<=" | ">" | ">=" | "&&" | "||");
        Some(if is_test { self.b.literal("bool", &[]) } else { self.b.either(result, first) })
    }

    pub(super) fn index(&mut self, node: Node, method: &'static str) -> Option<ExprId> {
        let (container, key) = (node.first()?, node.children().nth(1)?);
        let (value, position) = (self.visit(container), self.visit(key));
        let element = self.operate(value, method, &[position], container.end());
        Some(if key.kind() == RANGE { self.b.unwrapped(value, "Target") } else { element })
    }

    pub(super) fn element(&mut self, container: ExprId) -> ExprId {
        self.b.implied_call(container, "index", &[ExprId::UNKNOWN])
    }

    pub(super) fn assignment(&mut self, node: Node) -> Option<ExprId> {
        let (target, value) = (node.field(field::LEFT)?, self.visit(node.field(field::RIGHT)?));
        match target.kind() {
            INDEX => _ = self.index(target, "index_mut"),
            _ => _ = self.visit(target),
        }
        self.fill(target, &[value], true);
        None
    }
}
