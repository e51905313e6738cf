//! Operators and constructors, which run where no name says so.

use snapdex_model::Span;
use snapdex_model::facts::{Expr, ExprId, Space};

use super::Walker;
use super::vocabulary::*;
use crate::builder::Exprs;
use crate::tree::Node;
use crate::visit::Visit;

/// The member by which the rules give a value's constructors.
const CONSTRUCTORS: &str = "(constructors)";

impl<'t> Walker<'_, 't> {
    /// Arithmetic is taken to keep the type of its left side, and a comparison to give a `bool`.
    pub(super) fn binary(&mut self, node: Node<'t>) -> Option<ExprId> {
        self.c.b.more_branches.extend(node.child(AND).map(Node::start));
        let (left, right) = (node.first()?, node.field(field::RIGHT)?);
        let between = self.c.b.text(Span { start: left.end(), end: right.start() });
        let offset = right.start().saturating_sub(between.trim_start().len() as u32);
        let values: Exprs = node.children().map(|part| self.visit(part)).collect();
        self.operate(between.trim(), offset, &[(left, values[0]), (right, *values.last()?)]);
        Some(match between.trim() {
            "==" | "!=" | "<" | ">" | "<=" | ">=" | "&&" | "||" => self.c.b.literal("bool", &[]),
            _ => values[0],
        })
    }

    /// An operator before or after its operand. Gives the operand.
    pub(super) fn unary(&mut self, node: Node<'t>) -> Option<ExprId> {
        let operand = node.first()?;
        let value = self.visit(operand);
        let (before, after) =
            (Span { end: operand.start(), ..node.span() }, Span { start: operand.end(), ..node.span() });
        match before.is_empty() {
            // What comes after its operand takes an `int`, to tell it from what comes before.
            true => {
                self.operate(self.c.b.text(after).trim(), after.start, &[(operand, value), (node, ExprId::UNKNOWN)])
            }
            false => self.operate(self.c.b.text(before).trim(), before.start, &[(operand, value)]),
        }
        Some(value)
    }

    /// Notes that an operator may run a method of its first operand, or a function beside the class of either.
    pub(super) fn operate(&mut self, operator: &str, offset: u32, operands: &[(Node<'t>, ExprId)]) {
        if matches!(operator, "&&" | "||") || (operator, operands.len()) == ("&", 1) {
            return;
        }
        let values: Exprs = operands.iter().map(|&(_, value)| value).collect();
        let objects: Exprs = operands
            .iter()
            .map(|&(node, value)| if self.is_built_in(node, value) { ExprId::UNKNOWN } else { value })
            .collect();
        self.run(objects[0], || format!("operator{operator}"), &values[1..], offset);
        if !matches!(operator, "=" | "[]" | "()" | "->") {
            let either = objects.into_iter().fold(ExprId::UNKNOWN, |others, object| self.c.b.either(others, object));
            self.run(either, || format!("::operator{operator}"), &values, offset);
        }
    }

    /// Whether an operand is plainly a number or a pointer, as most are. It saves the resolver the question.
    fn is_built_in(&mut self, node: Node<'t>, value: ExprId) -> bool {
        let ty = match self.c.b.expr(value) {
            Expr::Null => return true,
            Expr::Instance(ty) => ty,
            Expr::Name(name, ..) => match self.c.b.declared(name, Space::VALUE, node.start()) {
                Some(variable) => self.c.b.def(variable).ty,
                None => return false,
            },
            _ => return false,
        };
        let named = if let Expr::Apply(template, _) = self.c.b.expr(ty) { template } else { ty };
        matches!(self.c.b.expr(named), Expr::Builtin(_))
    }

    /// Notes that a value of the type of `object` is made from these arguments.
    pub(super) fn construct(&mut self, object: ExprId, arguments: &[ExprId], offset: u32) {
        self.run(object, || CONSTRUCTORS.to_owned(), arguments, offset);
    }

    /// A container makes its element from all the arguments, or from those after a key or a position.
    pub(super) fn emplace(&mut self, container: ExprId, method: &str, arguments: &[ExprId], offset: u32) {
        let ways: &[_] = match method {
            "emplace_back" | "emplace_front" => &[("__element", 0)],
            "emplace" | "try_emplace" => &[("__made_of_all", 0), ("__made_of_rest", 1)],
            _ => &[],
        };
        for &(made, skipped) in ways {
            let element = self.c.b.implied_member(container, made);
            self.construct(element, arguments.get(skipped..).unwrap_or_default(), offset);
        }
    }

    pub(super) fn run(&mut self, object: ExprId, member: impl FnOnce() -> String, arguments: &[ExprId], offset: u32) {
        if object != ExprId::UNKNOWN {
            let name = self.c.b.intern(member());
            let callee = self.c.b.add(Expr::Member(object, name, Space::VALUE));
            let call = self.c.b.join(|list| Expr::Call(callee, list), arguments);
            self.c.b.runs(call, offset);
        }
    }
}
