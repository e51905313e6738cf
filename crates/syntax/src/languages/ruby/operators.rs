//! Operators, indexing and writers, which are all calls of methods.

use std::borrow::Cow;

use snapdex_model::facts::{Expr, ExprId, Space};
use snapdex_model::{ReferenceKind, Span};

use super::Walker;
use super::vocabulary::*;
use crate::builder::Exprs;
use crate::tree::Node;
use crate::visit::Visit;

impl<'t> Walker<'_, 't> {
    /// A call of a method whose name is not written.
    pub(super) fn operate(
        &mut self,
        object: ExprId,
        name: impl Into<Cow<'t, str>>,
        arguments: &[ExprId],
        offset: u32,
    ) -> ExprId {
        let (name, arguments) = (self.b.intern(name), self.b.list(arguments));
        let method = self.b.wrap(|object| Expr::Member(object, name, Space::METHOD), object);
        let call = self.b.wrap(|method| Expr::Call(method, arguments), method);
        self.b.runs(call, offset)
    }

    /// The operator that follows a node.
    pub(super) fn operator_after(&self, left: Node<'t>, right: Node<'t>) -> &'t str {
        let gap = self.b.text(Span { start: left.end(), end: right.start() });
        gap.split_whitespace().find(|word| *word != "\\").unwrap_or_default()
    }

    pub(super) fn binary(&mut self, node: Node<'t>) -> Option<ExprId> {
        let (left, right) = (node.field(field::LEFT)?, node.field(field::RIGHT)?);
        let (first, operator) = (self.visit(left), self.operator_after(left, right));
        if matches!(operator, "&&" | "and") {
            self.narrow(left, right.span());
        }
        let second = self.visit(right);
        let method = match operator {
            "||" | "or" => return Some(self.b.either(first, second)),
            "&&" | "and" => return Some(second),
            "!=" => "==",
            "!~" => "=~",
            other => other,
        };
        let result = self.operate(first, method, &[second], left.end());
        if operator == "<<" {
            self.b.add_element(first, second);
        }
        let alike =
            if matches!(operator, "<<" | "+" | "-" | "|" | "&") { self.presumed(first) } else { ExprId::UNKNOWN };
        Some(self.b.either(result, alike))
    }

    pub(super) fn unary(&mut self, node: Node<'t>) -> Option<ExprId> {
        let operand = self.visit(node.first()?);
        let method = match self.b.text(node).as_bytes().first()? {
            b'-' => "-@",
            b'+' => "+@",
            b'~' => "~",
            _ => return None,
        };
        Some(self.operate(operand, method, &[], node.start()))
    }

    /// `object[key]`, which is read, or given a value, or both.
    pub(super) fn element(&mut self, node: Node<'t>, is_read: bool, written: Option<ExprId>) -> Option<ExprId> {
        let receiver = node.first()?;
        let object = self.visit(receiver);
        let mut arguments: Exprs = node.children().skip(1).map(|key| self.argument(key)).collect();
        let read = is_read.then(|| {
            let (result, item) = (self.operate(object, "[]", &arguments, receiver.end()), self.item(object));
            self.b.either(result, item)
        });
        if let Some(value) = written {
            arguments.push(value);
            self.operate(object, "[]=", &arguments, receiver.end());
            self.b.add_element(object, value);
        }
        read
    }

    /// The call of `name=` in `object.name = value`, after that of `name` in `object.name += value`.
    pub(super) fn writer(&mut self, target: Node<'t>, is_read: bool, value: ExprId) -> Option<ExprId> {
        let (object, name) = (self.visit(target.field(field::RECEIVER)?), target.field(field::METHOD)?);
        let read = is_read.then(|| {
            let reader = self.b.member(object, name, Space::METHOD);
            self.b.call(reader, &[])
        });
        let id = self.b.intern(format!("{}=", self.b.text(name)));
        let writer = self.b.add(Expr::Member(object, id, Space::METHOD));
        if is_read {
            self.b.runs(writer, name.end());
        } else {
            self.b.site(writer, ReferenceKind::Call, name.start());
        }
        self.b.call(writer, &[value]);
        self.b.store(writer, value);
        read
    }
}
