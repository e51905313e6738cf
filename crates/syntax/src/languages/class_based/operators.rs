//! Operators, which call a method where the project's types have one for them.

use snapdex_model::Span;
use snapdex_model::facts::{Expr, ExprId};

use super::Walker;
use crate::tree::Node;

/// The methods behind a language's operators.
pub(super) struct Operators {
    /// Each operator with the name of its method.
    pub binary: &'static [(&'static str, &'static str)],
    pub unary: &'static [(&'static str, &'static str)],
    /// Whether the methods take every operand, and may be those of the type of either.
    pub are_static: bool,
}

/// For the languages that name an operator's method as the operator is written.
#[rustfmt::skip]
pub(super) const AS_WRITTEN: &[(&str, &str)] = &[
    ("+", "+"), ("-", "-"), ("*", "*"), ("/", "/"), ("%", "%"), ("&", "&"), ("|", "|"), ("^", "^"), ("<<", "<<"),
    (">>", ">>"), ("==", "=="), ("!=", "!="), ("<", "<"), (">", ">"), ("<=", "<="), (">=", ">="), ("!", "!"),
    ("~", "~"), ("++", "++"), ("--", "--"),
];

pub(super) fn method_of(operators: &[(&str, &'static str)], written: &str) -> Option<&'static str> {
    operators.iter().find(|(operator, _)| *operator == written).map(|&(_, method)| method)
}

impl<'t> Walker<'_, 't> {
    /// Arithmetic that no method is known to do is taken to keep the type of its left operand.
    pub(super) fn binary(&mut self, left: Node<'t>, right: Node<'t>) -> ExprId {
        let (first, second, operator) = (self.value(left), self.value(right), self.gap(left, right));
        let method = method_of(self.syntax.operators.binary, operator);
        let operands = if operator.ends_with("in") { [second, first] } else { [first, second] };
        let result = self.operate(method, &operands, self.between(left.end(), right.start()).start);
        match operator {
            "??" | "?:" => {
                self.expect_like(second, first);
                self.b.either(first, second)
            }
            "==" | "!=" => {
                self.expect_like(second, first);
                self.b.literal(self.syntax.boolean, &[])
            }
            "&&" | "||" | "<" | ">" | "<=" | ">=" | "===" | "!==" | "in" | "!in" => {
                self.b.literal(self.syntax.boolean, &[])
            }
            "+" | "-" | "*" | "/" | "%" | "&" | "|" | "^" | "<<" | ">>" => self.b.either(result, first),
            _ => result,
        }
    }

    /// An operator before or after its operand, whose type it is taken to keep.
    pub(super) fn unary(&mut self, node: Node<'t>, operand: Node<'t>) -> ExprId {
        let operator = match operand.start() > node.start() {
            true => self.between(node.start(), operand.start()),
            false => self.between(operand.end(), node.end()),
        };
        let (value, method) = (self.value(operand), method_of(self.syntax.operators.unary, self.b.text(operator)));
        self.operate(method, &[value], operator.start);
        value
    }

    pub(super) fn assignment(&mut self, target: Option<Node<'t>>, value: Option<Node<'t>>) {
        let operator =
            target.zip(value).map(|(left, right)| self.between(left.end(), right.start())).unwrap_or_default();
        let (target, value) = (self.value(target), self.value(value));
        self.expect_like(value, target);
        self.b.store(target, value);
        self.compound(operator, [target, value]);
    }

    /// `+=` may have a method of its own, and may use that of `+`.
    pub(super) fn compound(&mut self, operator: Span, operands: [ExprId; 2]) {
        let written = self.b.text(operator);
        for spelling in [written, written.trim_end_matches('=')] {
            self.operate(method_of(self.syntax.operators.binary, spelling), &operands, operator.start);
        }
    }

    /// Notes that the operator at `offset` runs a method, if it has one, and gives the result.
    pub(super) fn operate(&mut self, method: Option<&'static str>, operands: &[ExprId], offset: u32) -> ExprId {
        let is_null = |operand: &ExprId| self.b.expr(*operand) == Expr::Null;
        let call = match (method, operands) {
            (Some(method), &[first, second]) if self.syntax.operators.are_static => {
                let either = self.b.either(first, second);
                self.b.implied_call(either, method, operands)
            }
            (Some(method), [first, ..]) if self.syntax.operators.are_static => {
                self.b.implied_call(*first, method, operands)
            }
            (Some(method), [first, rest @ ..]) if method != "equals" || !operands.iter().any(is_null) => {
                self.b.implied_call(*first, method, rest)
            }
            _ => ExprId::UNKNOWN,
        };
        self.b.runs(call, offset)
    }
}
