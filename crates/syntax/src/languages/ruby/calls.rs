//! Calls.

use snapdex_model::ReferenceKind;
use snapdex_model::facts::{DefId, Expr, ExprId, Space};

use super::Walker;
use super::macros::visibility_named;
use super::vocabulary::*;
use crate::tree::Node;
use crate::visit::Visit;

/// The methods that pass each element of their receiver to a block.
const ITERATORS: [&str; 16] = [
    "each",
    "map",
    "flat_map",
    "filter_map",
    "select",
    "reject",
    "find",
    "detect",
    "any?",
    "all?",
    "sum",
    "sort_by",
    "group_by",
    "each_with_index",
    "each_with_object",
    "reverse_each",
];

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
        self.local(node).or_else(|| Some(self.own_call(node)))
    }

    /// A call that names no receiver.
    pub(super) fn own_call(&mut self, name: Node<'t>) -> ExprId {
        let method = match self.this() {
            Some(class) if self.b.text(name) == "new" && self.place.side == Space::SINGLETON => {
                return self.own_instance(class, name);
            }
            Some(this) => self.b.member(this, name, Space::METHOD),
            None => self.b.name(name, Space::METHOD),
        };
        self.b.call(method, &[])
    }

    fn own_instance(&mut self, class: ExprId, new: Node<'t>) -> ExprId {
        let own = self.b.add(Expr::Def(self.place.class));
        self.b.site(own, ReferenceKind::Call, new.start());
        self.b.instantiate(class, &[])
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
        let element = self.b.part(object, 0);
        let result = match (receiver, name) {
            (_, None) => None,
            (None, Some(name)) if name.kind() == SUPER => self.super_method(name),
            (None, Some(name)) => Some(self.own_call(name)),
            (Some(receiver), Some(name)) => Some(self.method_call(receiver, object, name, element)),
        };
        for (position, argument) in arguments.into_iter().flat_map(Node::children).enumerate() {
            let named = match (argument.kind(), word) {
                (SYMBOL, "send" | "public_send" | "__send__") if position == 0 => Some((object, argument)),
                (SYMBOL, "method") => Some((object, argument)),
                (BLOCK_ARGUMENT, _) => argument.child(SYMBOL).map(|symbol| (element, symbol)),
                _ => None,
            };
            let kind = if word == "method" { ReferenceKind::Value } else { ReferenceKind::Call };
            if named.and_then(|(object, symbol)| self.named_method(object, symbol, kind)).is_none() {
                self.visit(argument);
            }
        }
        let passed = match word {
            "tap" | "then" => object,
            _ if ITERATORS.contains(&word) => element,
            _ => ExprId::UNKNOWN,
        };
        block.map(|block| self.block(block, passed));
        result
    }

    fn method_call(&mut self, receiver: Node<'t>, object: ExprId, name: Node<'t>, element: ExprId) -> ExprId {
        let word = self.b.text(name);
        let is_own_class = matches!(self.b.text(receiver), "self" | "self.class") && self.place.class != DefId::ROOT;
        match word {
            "new" if matches!(receiver.kind(), CONSTANT | SCOPE) => return self.b.instantiate(object, &[]),
            "new" if is_own_class => return self.own_instance(object, name),
            _ => {}
        }
        let method = self.b.member(object, name, Space::METHOD);
        let result = self.b.call(method, &[]);
        match word {
            "class" => {
                let ty = self.b.wrap(Expr::TypeOf, object);
                self.b.wrap(Expr::Static, ty)
            }
            "new" => self.b.wrap(Expr::Instance, object),
            "dup" | "clone" | "freeze" | "tap" => object,
            "select" | "reject" | "sort_by" | "compact" | "uniq" | "reverse" => self.b.either(result, object),
            "first" | "last" | "find" | "detect" | "pop" | "shift" => self.b.either(result, element),
            _ => result,
        }
    }
}
