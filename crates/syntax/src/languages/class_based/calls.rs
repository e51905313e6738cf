//! Calls, instantiations and their arguments.

use snapdex_model::facts::{Expr, ExprId, NameId};
use snapdex_model::{ReferenceKind, Span};

use super::Walker;
use crate::builder::Exprs;
use crate::tree::Node;

/// The arguments in a list that has a child for each.
pub(super) fn each_child<'t>(walker: &mut Walker<'_, 't>, list: Node<'t>) -> Exprs {
    list.children_and_tokens().map(|argument| walker.value(argument)).collect()
}

impl<'t> Walker<'_, 't> {
    pub(super) fn arguments(&mut self, list: Option<Node<'t>>) -> Exprs {
        list.map(|list| (self.syntax.arguments)(self, list)).unwrap_or_default()
    }

    /// An argument, which is passed by name if it has a label.
    pub(super) fn argument(&mut self, label: Option<Node<'t>>, value: ExprId) -> ExprId {
        let Some(label) = label else { return value };
        let label = self.b.name_of(label);
        let argument = self.b.add(Expr::Keyword(label, value));
        self.derived(value, argument)
    }

    /// A lambda that follows the parentheses of a call.
    pub(super) fn trailing(&mut self, lambda: Node<'t>) -> ExprId {
        let value = self.value(lambda);
        self.b.add(Expr::Keyword(NameId::EMPTY, value))
    }

    pub(super) fn call(&mut self, callee: ExprId, arguments: &[ExprId]) -> ExprId {
        let call = self.b.call(callee, arguments);
        self.passed(callee, call, arguments)
    }

    pub(super) fn instantiate(&mut self, class: ExprId, list: Option<Node<'t>>) -> ExprId {
        let arguments = self.arguments(list);
        let call = self.b.instantiate(class, &arguments);
        self.passed(class, call, &arguments)
    }

    fn passed(&mut self, callee: ExprId, call: ExprId, arguments: &[ExprId]) -> ExprId {
        for (position, argument) in (0..).zip(arguments) {
            if let Some(&alias) = self.awaiting_type.get(argument) {
                self.b.def(alias).ty = self.b.add(Expr::Expected(call, position));
            }
        }
        self.derived(callee, call)
    }

    /// A call of a constructor that is written with another word than the name of its class. Without a `ty`, the
    /// context tells the class.
    pub(super) fn construct_as(&mut self, word: Span, ty: ExprId, list: Option<Node<'t>>) -> ExprId {
        let name = self.b.name_of(word);
        let class = self.contextual_type(name);
        self.expect(class, ty);
        self.b.site(class, ReferenceKind::Call, word.start);
        self.instantiate(class, list)
    }

    /// `this(…)` or `super(…)`, by whichever word stands at `start`.
    pub(super) fn delegate(&mut self, start: u32, list: Node<'t>) -> Option<ExprId> {
        let (class, word) = (*self.classes.last()?, self.between(start, list.start()));
        let ty = match class.superclass {
            _ if self.b.text(word) == "this" => class.ty,
            // Another part of the class may name it.
            ExprId::UNKNOWN => self.superclass_value()?,
            named => named,
        };
        self.construct_as(word, ty, Some(list));
        None
    }

    /// An element of `collection`, by the method that its language reads one with.
    pub(super) fn index(&mut self, collection: ExprId, method: &'static str, list: Option<Node<'t>>) -> ExprId {
        let arguments = self.arguments(list);
        let element = self.b.implied_call(collection, method, &arguments);
        self.b.runs(element, list.map_or(0, Node::start))
    }
}
