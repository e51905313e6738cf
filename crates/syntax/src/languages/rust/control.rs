//! Blocks, branches and loops.

use snapdex_model::Span;
use snapdex_model::facts::{DefKind, ExprId, Flags, NameId};

use super::Walker;
use super::vocabulary::*;
use crate::builder::Reach;
use crate::tree::Node;
use crate::visit::Visit;

impl Walker<'_, '_> {
    pub(super) fn block(&mut self, node: Node) -> ExprId {
        // What a glob brings in is not known here, so it needs a scope that the resolver can search.
        let has_glob = node.children().any(|statement| statement.kind() == USE && self.b.text(statement).contains('*'));
        if has_glob {
            let scope = self.b.create(DefKind::Module, NameId::EMPTY);
            self.b.def(scope).flags |= Flags::OPEN;
            self.b.enter(scope);
        }
        self.b.enter_block();
        let value = self.statements(node);
        self.b.leave();
        if has_glob {
            self.b.leave();
        }
        value
    }

    /// An `if` or a `while`.
    pub(super) fn conditional(&mut self, node: Node) -> ExprId {
        self.b.enter_block();
        self.visit_optional(node.field(field::CONDITION));
        let consequence = self.visit_optional(node.field(field::CONSEQUENCE).or(node.field(field::BODY)));
        self.b.leave();
        let alternative = self.visit_optional(node.field(field::ALTERNATIVE));
        self.b.either(consequence, alternative)
    }

    pub(super) fn let_condition(&mut self, node: Node) -> Option<ExprId> {
        let value = self.visit(node.field(field::VALUE)?);
        self.bind(node.field(field::PATTERN)?, value, Reach::From(node.end()));
        None
    }

    pub(super) fn match_expression(&mut self, node: Node) -> Option<ExprId> {
        let subject = self.visit(node.field(field::VALUE)?);
        let mut result = ExprId::UNKNOWN;
        for arm in node.field(field::BODY)?.children() {
            self.b.enter_block();
            for part in arm.field(field::PATTERN).into_iter().flat_map(Node::children) {
                match part.role() {
                    field::CONDITION => _ = self.visit(part),
                    _ => self.bind(part, subject, Reach::From(part.end())),
                }
            }
            let value = self.visit_optional(arm.field(field::VALUE));
            self.b.leave();
            result = self.b.either(result, value);
        }
        Some(result)
    }

    pub(super) fn for_loop(&mut self, node: Node) -> Option<ExprId> {
        let (iterable, body) = (self.visit(node.field(field::VALUE)?), node.field(field::BODY)?);
        let item = self.b.implied_member(iterable, "__item");
        self.b.enter_block();
        if let Some(pattern) = node.field(field::PATTERN) {
            self.bind(pattern, item, Reach::Within(Span::from(body)));
        }
        self.visit(body);
        self.b.leave();
        None
    }
}
