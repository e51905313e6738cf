//! The dispatch on every node.

use snapdex_model::facts::{Expr, ExprId, Space};

use super::Walker;
use super::vocabulary::*;
use crate::builder::Exprs;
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
            SUPER => self.super_method(node, None),
            NIL => Some(self.b.add(Expr::Null)),
            ASSIGNMENT | OPERATOR_ASSIGNMENT => self.assignment(node),
            BODY | BLOCK_BODY | BEGIN | THEN | ELSE | WHEN | PARENTHESIZED => Some(self.visit_children(node)),
            IF | ELSIF | UNLESS | CONDITIONAL | CASE => Some(self.alternatives(node)),
            BINARY => self.binary(node),
            UNARY => self.unary(node),
            PAIR => self.pair(node),
            RIGHT_LIST => Some(self.tuple(node)),
            RESCUE => Some(self.rescue(node)),
            BLOCK | DO_BLOCK => Some(self.block(node, &[])),
            ELEMENT => self.element(node, true, None),
            ARRAY => {
                let items: Exprs = node.children().map(|item| self.visit(item)).collect();
                let array = self.b.literal("Array", &[items.last().copied().unwrap_or_default()]);
                Some(self.b.holding(array, &items))
            }
            HASH => {
                let values: Exprs = node.children().map(|pair| self.visit(pair)).collect();
                let sample = values.iter().fold(ExprId::UNKNOWN, |all, &value| self.b.either(all, value));
                let sample = self.presumed(sample);
                let hash = self.b.literal("Hash", &[ExprId::UNKNOWN, sample]);
                Some(self.b.holding(hash, &values))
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
    /// Gives the value. There may be none written, as in `total(count:)`.
    fn pair(&mut self, node: Node<'t>) -> Option<ExprId> {
        let key = node.field(field::KEY)?;
        let Some(value) = node.field(field::VALUE) else { return self.word(key) };
        self.visit(key);
        Some(self.visit(value))
    }

    /// Several values, or the only one.
    fn tuple(&mut self, list: Node<'t>) -> ExprId {
        let parts: Exprs = list.children().map(|part| self.visit(part)).collect();
        if let [only] = parts[..] { only } else { self.b.join(Expr::Tuple, &parts) }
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
            LAMBDA => _ = self.block(node, &[]),
            RETURN => {
                let value = self.tuple(node.first()?);
                self.b.returns(value);
            }
            FOR => {
                let (target, sequence) = (node.field(field::PATTERN)?, self.visit_children(node.field(field::VALUE)?));
                let element = self.b.part(sequence, 0);
                self.assign(target, element, target.end());
                self.visit_optional(node.field(field::BODY));
            }
            YIELD => {
                let values: Exprs = node.first()?.children().map(|value| self.visit(value)).collect();
                self.yields(&values);
            }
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
        SYMBOL => "Symbol",
        INTEGER => "Integer",
        FLOAT => "Float",
        REGEX => "Regexp",
        LAMBDA => "Proc",
        _ => return None,
    })
}
