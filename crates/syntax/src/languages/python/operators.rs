//! The special methods that operators and built-in functions run.

use snapdex_model::Span;
use snapdex_model::facts::{Expr, ExprId};

use super::Walker;
use super::vocabulary::*;
use crate::builder::Exprs;
use crate::tree::Node;
use crate::visit::Visit;

/// Each operator with its method, and with those of its reflected and its augmented form.
const ARITHMETIC: [(&str, [&str; 3]); 13] = [
    ("+", ["__add__", "__radd__", "__iadd__"]),
    ("-", ["__sub__", "__rsub__", "__isub__"]),
    ("*", ["__mul__", "__rmul__", "__imul__"]),
    ("/", ["__truediv__", "__rtruediv__", "__itruediv__"]),
    ("//", ["__floordiv__", "__rfloordiv__", "__ifloordiv__"]),
    ("%", ["__mod__", "__rmod__", "__imod__"]),
    ("**", ["__pow__", "__rpow__", "__ipow__"]),
    ("@", ["__matmul__", "__rmatmul__", "__imatmul__"]),
    ("|", ["__or__", "__ror__", "__ior__"]),
    ("&", ["__and__", "__rand__", "__iand__"]),
    ("^", ["__xor__", "__rxor__", "__ixor__"]),
    ("<<", ["__lshift__", "__rlshift__", "__ilshift__"]),
    (">>", ["__rshift__", "__rrshift__", "__irshift__"]),
];

fn methods_of(operator: &str) -> Option<[&'static str; 3]> {
    ARITHMETIC.iter().find(|known| known.0 == operator).map(|known| known.1)
}

/// The method that a built-in function runs on its first argument.
pub(super) fn method_behind(function: &str) -> Option<&'static str> {
    Some(match function {
        "abs" => "__abs__",
        "bool" => "__bool__",
        "bytes" => "__bytes__",
        "float" => "__float__",
        "format" => "__format__",
        "hash" => "__hash__",
        "int" => "__int__",
        "iter" | "list" | "set" | "sorted" | "tuple" | "enumerate" => "__iter__",
        "len" => "__len__",
        "next" => "__next__",
        "repr" => "__repr__",
        "reversed" => "__reversed__",
        "str" => "__str__",
        _ => return None,
    })
}

impl<'t> Walker<'_, 't> {
    /// A call of a special method of `object`, which ends at `offset`.
    pub(super) fn special(
        &mut self,
        object: ExprId,
        method: &'static str,
        arguments: &[ExprId],
        offset: u32,
    ) -> ExprId {
        let call = self.b.implied_call(object, method, arguments);
        if self.is_literal(object) { call } else { self.b.runs(call, offset) }
    }

    fn is_literal(&self, value: ExprId) -> bool {
        match self.b.expr(value) {
            Expr::Instance(ty) | Expr::Apply(ty, _) => self.is_literal(ty),
            other => matches!(other, Expr::Builtin(_) | Expr::Tuple(_) | Expr::Null),
        }
    }

    fn operator_between(&self, left: Node<'t>, right: Node<'t>) -> &'t str {
        let gap = self.b.text(Span { start: left.end(), end: right.start() });
        let mut lines = gap.lines().filter_map(|line| line.split(['#', '\\']).next()).map(str::trim);
        lines.find(|line| !line.is_empty()).unwrap_or_default()
    }

    pub(super) fn binary(&mut self, node: Node<'t>) -> Option<ExprId> {
        let (left, right) = (node.field(field::LEFT)?, node.field(field::RIGHT)?);
        let (first, second) = (self.visit(left), self.visit(right));
        let operator = self.operator_between(left, right);
        let [method, reflected, _] = methods_of(operator)?;
        if self.is_literal(first) && operator != "%" {
            self.special(second, reflected, &[first], left.end());
        }
        let result = self.special(first, method, &[ExprId::UNKNOWN], left.end());
        let keeps_type = self.is_literal(first) && !matches!(operator, "+" | "-" | "/" | "|");
        Some(if keeps_type { first } else { result })
    }

    pub(super) fn augmented(&mut self, node: Node<'t>) -> Option<()> {
        let (left, right) = (node.field(field::LEFT)?, node.field(field::RIGHT)?);
        let target = self.visit(left);
        self.visit(right);
        self.write(left, target);
        let [method, _, in_place] = methods_of(self.operator_between(left, right).trim_end_matches('='))?;
        let methods = [in_place, method].map(|method| self.b.implied_member(target, method));
        let first_declared = (target != ExprId::UNKNOWN).then(|| self.b.join(Expr::Union, &methods))?;
        self.b.runs(first_declared, left.end());
        Some(())
    }

    pub(super) fn comparison(&mut self, node: Node<'t>) {
        let values: Exprs = node.children().map(|operand| self.visit(operand)).collect();
        let operands = node.children().zip(values);
        for ((left, first), (right, second)) in operands.clone().zip(operands.skip(1)) {
            let (object, method) = match self.operator_between(left, right) {
                "==" | "!=" => (first, "__eq__"),
                "<" => (first, "__lt__"),
                "<=" => (first, "__le__"),
                ">" => (first, "__gt__"),
                ">=" => (first, "__ge__"),
                "in" | "not in" => (second, "__contains__"),
                _ => continue,
            };
            self.special(object, method, &[ExprId::UNKNOWN], left.end());
        }
    }

    pub(super) fn unary(&mut self, node: Node<'t>) -> Option<ExprId> {
        let operand = self.visit(node.first()?);
        let method = match self.b.text(node).as_bytes().first()? {
            b'-' => "__neg__",
            b'+' => "__pos__",
            _ => "__invert__",
        };
        Some(self.special(operand, method, &[], node.start()))
    }

    /// `container[key] = value` or `del container[key]`. Gives the container.
    pub(super) fn change_item(&mut self, item: Node<'t>, method: &'static str) -> Option<ExprId> {
        let container = item.field(field::VALUE)?;
        let object = self.visit(container);
        item.fields(field::SUBSCRIPT).for_each(|key| _ = self.visit(key));
        self.special(object, method, &[], container.end());
        Some(object)
    }

    /// Assigning to an attribute runs its setter, if it is a property. That is listed as `name=`.
    pub(super) fn write(&mut self, target: Node<'t>, attribute: ExprId) {
        if let (ATTRIBUTE, Expr::Member(object, name, space)) = (target.kind(), self.b.expr(attribute))
            && object != ExprId::UNKNOWN
        {
            let name = self.b.intern(format!("{}=", self.b.spelling(name)));
            let setter = self.b.add(Expr::Member(object, name, space));
            self.b.runs(setter, target.end());
        }
    }
}
