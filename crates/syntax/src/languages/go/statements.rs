//! The statements that open scopes or bind names.

use snapdex_model::facts::{Expr, ExprId};

use super::Walker;
use super::vocabulary::*;
use crate::builder::{Exprs, Reach};
use crate::tree::Node;
use crate::visit::Visit;

impl<'t> Walker<'_, 't> {
    pub(super) fn statement(&mut self, node: Node<'t>) {
        match node.kind() {
            BLOCK | IF | FOR | SWITCH | EXPRESSION_CASE | COMMUNICATION_CASE | DEFAULT_CASE => {
                self.b.enter_block();
                self.visit_children(node);
                self.b.leave();
            }
            SHORT_DECLARATION | ASSIGNMENT | RECEIVE | RANGE_CLAUSE => self.assignment(node),
            TYPE_SWITCH => self.type_switch(node),
            VAR_DECLARATION | CONST_DECLARATION => self.variables(node),
            TYPE_DECLARATION => self.type_declaration(node),
            FUNCTION => _ = self.function(node),
            METHOD => _ = self.method(node),
            IMPORT_DECLARATION => {
                self.b.import_statement(node);
                self.visit_children(node);
            }
            IMPORT_SPEC => _ = self.import(node),
            PACKAGE_CLAUSE => node.children().for_each(|name| self.b.set("package", self.b.text(name))),
            _ => _ = self.visit_children(node),
        }
    }

    fn assignment(&mut self, node: Node<'t>) {
        let targets = node.field(field::LEFT).into_iter().flat_map(Node::children);
        let right = node.field(field::RIGHT);
        let values = match node.kind() {
            RANGE_CLAUSE => {
                let ranged = self.visit_optional(right);
                ["__first", "__second"].into_iter().map(|part| self.b.implied_member(ranged, part)).collect()
            }
            RECEIVE => Exprs::from_slice(&[self.visit_optional(right)]),
            _ => self.values(right, targets.clone().count()),
        };
        for (position, target) in targets.enumerate() {
            if !node.has(DEFINE) {
                let target = self.visit(target);
                self.b.store(target, values.get(position).copied().unwrap_or_default());
                continue;
            }
            // `:=` only assigns to a variable that its scope already has.
            let name = self.b.name_of(target);
            if self.b.local_named(name, node.start()).is_none() {
                let value = values.get(position).copied().unwrap_or_default();
                self.local(target, ExprId::UNKNOWN, value, Reach::From(node.end()));
            }
        }
    }

    /// What a list of expressions gives to `count` variables.
    pub(super) fn values(&mut self, list: Option<Node<'t>>, count: usize) -> Exprs {
        let values: Exprs = list.into_iter().flat_map(Node::children).map(|value| self.visit(value)).collect();
        match values[..] {
            [call] if count > 1 && matches!(self.b.expr(call), Expr::Call(..)) => {
                (0..count as u32).map(|position| self.b.add(Expr::Part(call, position))).collect()
            }
            _ => values,
        }
    }

    fn type_switch(&mut self, node: Node<'t>) {
        self.b.enter_block();
        self.visit_optional(node.field(field::INITIALIZER));
        let subject = self.visit_optional(node.field(field::VALUE));
        let alias = node.field(field::ALIAS).and_then(Node::first);
        for case in node.children().filter(|case| matches!(case.kind(), TYPE_CASE | DEFAULT_CASE)) {
            self.b.enter_block();
            let ty = match self.types(case.fields(field::TYPE))[..] {
                [only] => only,
                _ => ExprId::UNKNOWN,
            };
            for statements in case.children().filter(|part| part.role() != field::TYPE) {
                alias.and_then(|alias| self.local(alias, ty, subject, Reach::From(statements.start())));
                self.visit(statements);
            }
            self.b.leave();
        }
        self.b.leave();
    }
}
