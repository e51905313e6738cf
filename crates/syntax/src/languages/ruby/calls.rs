//! Calls.

use snapdex_model::ReferenceKind;
use snapdex_model::facts::{DefId, Expr, ExprId, Space};

use super::Walker;
use super::collections::Call;
use super::macros::visibility_named;
use super::vocabulary::*;
use crate::builder::Exprs;
use crate::tree::Node;
use crate::visit::Visit;

impl<'t> Walker<'_, 't> {
    /// The value of `self`.
    pub(super) fn this(&mut self) -> Option<ExprId> {
        let this = (self.place.class != DefId::ROOT).then(|| self.b.add(Expr::This(self.place.class)))?;
        Some(if self.place.side == Space::SINGLETON { self.b.add(Expr::Static(this)) } else { this })
    }

    /// A word that stands alone: a local, or else a call.
    pub(super) fn word(&mut self, node: Node<'t>) -> Option<ExprId> {
        if let Some(visibility) = visibility_named(self.b.text(node)).filter(|_| self.place.method.is_none()) {
            self.place.visibility = visibility;
            return None;
        }
        self.local(node).or_else(|| Some(self.own_call(node, &[])))
    }

    /// A call that names no receiver.
    pub(super) fn own_call(&mut self, name: Node<'t>, arguments: &[ExprId]) -> ExprId {
        let method = match self.this() {
            Some(class) if self.b.text(name) == "new" && self.place.side == Space::SINGLETON => {
                return self.own_instance(class, name, arguments);
            }
            Some(this) => self.b.member(this, name, Space::METHOD),
            None => self.b.name(name, Space::METHOD),
        };
        self.b.call(method, arguments)
    }

    fn own_instance(&mut self, class: ExprId, new: Node<'t>, arguments: &[ExprId]) -> ExprId {
        let own = self.b.add(Expr::Def(self.place.class));
        self.b.site(own, ReferenceKind::Call, new.start());
        self.b.instantiate(class, arguments)
    }

    pub(super) fn call(&mut self, node: Node<'t>) -> Option<ExprId> {
        let (receiver, name) = (node.field(field::RECEIVER), node.field(field::METHOD));
        let (arguments, block) = (node.field(field::ARGUMENTS), node.field(field::BLOCK));
        let word = name.map_or("", |name| self.b.text(name));
        if self.makes_class(node) {
            return Some(self.anonymous_class(node));
        }
        if receiver.is_none_or(|receiver| self.b.text(receiver) == "RSpec") && self.declaring_call(node, word).is_some()
        {
            return None;
        }
        let object = match receiver {
            Some(receiver) => self.visit(receiver),
            None => self.this().unwrap_or_default(),
        };
        let mut written = arguments.into_iter().flat_map(Node::children).peekable();
        let sent = written.next_if(|_| matches!(word, "send" | "public_send" | "__send__" | "method"));
        let named = sent.and_then(|name| self.picked_method(object, name));
        let passed: Exprs =
            written.filter(|each| each.kind() != BLOCK_ARGUMENT).map(|each| self.argument(each)).collect();
        let result = match (receiver, name) {
            (_, None) => None,
            (None, Some(name)) if name.kind() == SUPER => self.super_method(name, arguments.map(|_| &passed[..])),
            (None, Some(name)) => Some(self.own_call(name, &passed)),
            (Some(receiver), Some(name)) => Some(self.method_call(receiver, object, name, &passed)),
        };
        let result = match named {
            Some(method) if word == "method" => method,
            Some(method) => self.b.call(method, &passed),
            None => result.unwrap_or_default(),
        };
        if self.is_own_block(object) && matches!(word, "call" | "yield" | "") {
            self.yields(&passed);
        }
        let call = Call { word, object, arguments: &passed, result };
        let from_block = match (block, arguments.and_then(|list| list.child(BLOCK_ARGUMENT))) {
            (Some(block), _) => {
                let count = block.field(field::PARAMETERS).map_or(0, |list| list.children().count());
                let given = self.given_to_block(&call, count);
                self.block(block, &given)
            }
            (None, Some(argument)) => self.block_argument(&call, argument),
            (None, None) => ExprId::UNKNOWN,
        };
        Some(if receiver.is_some() || word == "Array" { self.value_of(&call, from_block) } else { result })
    }

    fn is_own_block(&self, value: ExprId) -> bool {
        value != ExprId::UNKNOWN && self.b.expr(value) == self.b.expr(self.place.block)
    }

    /// The method that the first argument of `send` or `method` names.
    fn picked_method(&mut self, object: ExprId, name: Node<'t>) -> Option<ExprId> {
        let method = (name.kind() == SYMBOL).then(|| self.named_method(object, name, ReferenceKind::Value)).flatten();
        if method.is_none() {
            self.visit(name);
            self.b.pick_member(object, name);
        }
        method
    }

    /// `&:name`, or a block that is passed on. Gives what that block gives.
    fn block_argument(&mut self, call: &Call, argument: Node<'t>) -> ExprId {
        let given = self.given_to_block(call, 1);
        if let Some(method) =
            argument.child(SYMBOL).and_then(|name| self.named_method(given[0], name, ReferenceKind::Call))
        {
            return self.b.call(method, &[]);
        }
        let block = self.visit_children(argument);
        if self.is_own_block(block) {
            self.yields(&given);
        }
        ExprId::UNKNOWN
    }

    fn method_call(&mut self, receiver: Node<'t>, object: ExprId, name: Node<'t>, arguments: &[ExprId]) -> ExprId {
        let word = self.b.text(name);
        let is_own_class = matches!(self.b.text(receiver), "self" | "self.class") && self.place.class != DefId::ROOT;
        match word {
            "new" if matches!(receiver.kind(), CONSTANT | SCOPE) => {
                self.operate(object, word, &[], name.start());
                return self.b.instantiate(object, arguments);
            }
            "new" if is_own_class => return self.own_instance(object, name, arguments),
            _ => {}
        }
        let method = self.b.member(object, name, Space::METHOD);
        let result = self.b.call(method, arguments);
        if word == "new" { self.b.wrap(Expr::Instance, object) } else { result }
    }
}
