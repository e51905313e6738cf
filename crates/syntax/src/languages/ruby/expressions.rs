//! The dispatch on every node.

use snapdex_model::facts::{Expr, ExprId, Space};

use super::Walker;
use super::vocabulary::*;
use crate::tree::Node;
use crate::visit::Visit;

impl<'t> Visit<'t> for Walker<'_, 't> {
    fn visit(&mut self, node: Node<'t>) -> ExprId {
        if matches!(node.kind(), IF | ELSIF | UNLESS | WHILE | UNTIL | FOR | WHEN | RESCUE) {
            self.b.more_branches.push(node.start());
        }
        let value = match node.kind() {
            IDENTIFIER | INSTANCE_VARIABLE if self.is_page => Some(self.variable_of_page(node)),
            IDENTIFIER => self.word(node),
            CALL => self.call(node),
            CONSTANT | SCOPE => Some(self.constant(node, Space::TYPE | Space::VALUE)),
            INSTANCE_VARIABLE | CLASS_VARIABLE => self.field(node),
            SELF => self.this(),
            SUPER => self.super_method(node),
            NIL => Some(self.b.add(Expr::Null)),
            ASSIGNMENT | OPERATOR_ASSIGNMENT => self.assignment(node),
            BODY | BLOCK_BODY | BEGIN | THEN | ELSE | WHEN | PARENTHESIZED => Some(self.visit_children(node)),
            IF | ELSIF | UNLESS | CONDITIONAL | CASE => Some(self.alternatives(node)),
            BINARY if node.has(OR) => Some(self.alternatives(node)),
            RESCUE => Some(self.rescue(node)),
            BLOCK | DO_BLOCK => Some(self.block(node, ExprId::UNKNOWN)),
            ELEMENT => {
                let sequence = self.visit_optional(node.first());
                node.children().skip(1).for_each(|index| _ = self.visit(index));
                let (found, element) = (self.b.implied_call(sequence, "[]", &[]), self.b.add(Expr::Part(sequence, 0)));
                Some(self.b.either(found, element))
            }
            ARRAY => {
                let last = self.visit_children(node);
                Some(self.b.literal("Array", &[last]))
            }
            _ => {
                self.statement(node);
                literal_class(node).map(|class| self.b.literal(class, &[]))
            }
        };
        value.unwrap_or_default()
    }

    /// Gives the value of the last statement among them.
    fn visit_children(&mut self, node: Node<'t>) -> ExprId {
        node.children().fold(ExprId::UNKNOWN, |last, child| match (child.kind(), child.role()) {
            (_, field::PATTERN) if node.kind() != WHEN => {
                self.pattern(child);
                last
            }
            (RESCUE | ENSURE | HEREDOC_BODY, _) => {
                self.visit(child);
                last
            }
            _ => self.visit(child),
        })
    }
}

impl<'t> Walker<'_, 't> {
    /// The value of any of the branches.
    fn alternatives(&mut self, node: Node<'t>) -> ExprId {
        node.children().fold(ExprId::UNKNOWN, |all, child| {
            let value = self.visit(child);
            if matches!(child.role(), field::CONDITION | field::VALUE) { all } else { self.b.either(all, value) }
        })
    }

    fn statement(&mut self, node: Node<'t>) -> Option<()> {
        match node.kind() {
            CLASS | MODULE => self.class(node)?,
            METHOD | SINGLETON_METHOD => self.method(node)?,
            SINGLETON_CLASS => {
                self.visit_optional(node.field(field::VALUE));
                self.singleton_body(node.field(field::BODY));
            }
            ALIAS => self.alias(node, node.field(field::NAME)?, node.field(field::ALIAS)?)?,
            LAMBDA => _ = self.block(node, ExprId::UNKNOWN),
            RETURN => {
                let value = self.visit_children(node.first()?);
                self.b.returns(value);
            }
            FOR => {
                let (target, sequence) = (node.field(field::PATTERN)?, self.visit_children(node.field(field::VALUE)?));
                let element = self.b.part(sequence, 0);
                self.assign(target, element, target.end());
                self.visit_optional(node.field(field::BODY));
            }
            // As in `total(count:)`.
            PAIR if node.field(field::VALUE).is_none() => _ = self.word(node.field(field::KEY)?),
            UNDEF => {}
            _ => _ = self.visit_children(node),
        }
        Some(())
    }
}

fn literal_class(node: Node) -> Option<&'static str> {
    Some(match node.kind() {
        STRING | HEREDOC => "String",
        STRING_ARRAY | SYMBOL_ARRAY => "Array",
        HASH => "Hash",
        SYMBOL => "Symbol",
        INTEGER => "Integer",
        FLOAT => "Float",
        REGEX => "Regexp",
        LAMBDA => "Proc",
        _ => return None,
    })
}
