//! The dispatch on every node, and expressions.

use snapdex_model::Span;
use snapdex_model::facts::{Expr, ExprId, Space};

use super::Walker;
use super::annotations::is_type_name;
use super::operators::method_behind;
use super::statements::Binding;
use super::vocabulary::*;
use crate::builder::Exprs;
use crate::tree::Node;
use crate::visit::Visit;

/// The longest tuple whose parts are told apart.
const MAX_TUPLE: usize = 16;

impl<'t> Visit<'t> for Walker<'_, 't> {
    fn visit(&mut self, node: Node<'t>) -> ExprId {
        let value = match node.kind() {
            IDENTIFIER => Some(self.b.name(node, Space::VALUE)),
            ATTRIBUTE => self.attribute(node),
            CALL => self.call(node),
            ASSIGNMENT => self.assignment(node),
            SUBSCRIPT => self.subscript(node),
            STRING | CONCATENATED_STRING => {
                self.visit_children(node);
                Some(self.b.literal("str", &[]))
            }
            INTEGER => Some(self.b.literal("int", &[])),
            FLOAT => Some(self.b.literal("float", &[])),
            NONE => Some(self.b.add(Expr::Null)),
            PARENTHESIZED => Some(self.visit_optional(node.first())),
            TUPLE | EXPRESSION_LIST | PAIR => Some(self.tuple(node)),
            LIST => Some(self.collection("list", node)),
            SET => Some(self.collection("set", node)),
            DICTIONARY => Some(self.collection("dict", node)),
            LIST_COMPREHENSION => Some(self.comprehension("list", node)),
            SET_COMPREHENSION => Some(self.comprehension("set", node)),
            DICTIONARY_COMPREHENSION => Some(self.comprehension("dict", node)),
            GENERATOR => Some(self.comprehension("Iterator", node)),
            KEYWORD_ARGUMENT => self.keyword_argument(node),
            LIST_SPLAT | DICTIONARY_SPLAT => {
                self.visit_children(node);
                Some(self.b.add(Expr::Spread))
            }
            AWAIT => {
                let value = self.visit_optional(node.first());
                Some(self.b.unwrapped(value, "__awaited"))
            }
            BINARY => self.binary(node),
            UNARY => self.unary(node),
            BOOLEAN => self.boolean(node),
            CONDITIONAL => self.conditional(node),
            NAMED_EXPRESSION => self.named_expression(node),
            LAMBDA => Some(self.lambda(node)),
            _ => {
                self.statement(node);
                None
            }
        };
        value.unwrap_or_default()
    }
}

impl<'t> Walker<'_, 't> {
    fn statement(&mut self, node: Node<'t>) {
        match node.kind() {
            FUNCTION | CLASS | DECORATED => _ = self.definition(node),
            IMPORT => self.import(node),
            IMPORT_FROM => _ = self.import_from(node),
            FUTURE_IMPORT => {}
            COMPARISON => self.comparison(node),
            AUGMENTED_ASSIGNMENT => _ = self.augmented(node),
            DELETE => match node.child(SUBSCRIPT) {
                Some(item) => _ = self.change_item(item, "__delitem__"),
                None => _ = self.visit_children(node),
            },
            IF | ELIF => _ = self.if_statement(node),
            FOR => _ = self.for_statement(node),
            WITH_ITEM => _ = self.with_item(node),
            EXCEPT => self.except_clause(node),
            CASE_PATTERN => _ = self.pattern(node),
            TYPE_ALIAS => _ = self.type_statement(node),
            GLOBAL | NONLOCAL => self.context.outer_names.extend(node.children().map(|name| self.b.text(name))),
            RETURN => {
                let value = self.visit_optional(node.first());
                self.b.returns(value);
            }
            YIELD => {
                let value = self.visit_optional(node.first());
                let value = if node.has(FROM) { self.element(value, node) } else { value };
                self.context.yielded = Some(self.b.either(self.context.yielded.unwrap_or_default(), value));
            }
            ASSERT => {
                self.visit_children(node);
                if let Some(condition) = node.first() {
                    self.narrow(condition, true, Span { start: node.end(), end: u32::MAX });
                }
            }
            _ => _ = self.visit_children(node),
        }
    }

    fn attribute(&mut self, node: Node<'t>) -> Option<ExprId> {
        let (object, name) = (self.visit(node.field(field::OBJECT)?), node.field(field::ATTRIBUTE)?);
        Some(match self.b.text(name) {
            "__class__" => self.b.class_of(object),
            _ => self.b.member(object, name, Space::VALUE),
        })
    }

    fn call(&mut self, node: Node<'t>) -> Option<ExprId> {
        let (function, list) = (node.field(field::FUNCTION)?, node.field(field::ARGUMENTS)?);
        let is_generic_class = function.kind() == SUBSCRIPT && is_type_name(self.last_name(function));
        let callee = if is_generic_class { self.annotation(function) } else { self.visit(function) };
        let is_cast = matches!(self.b.text(function), "cast" | "t.cast" | "typing.cast");
        let arguments: Exprs = match list.kind() {
            ARGUMENT_LIST => (list.children().enumerate())
                .map(|(position, argument)| match is_cast && position == 0 {
                    true => self.annotation(argument),
                    false => self.visit(argument),
                })
                .collect(),
            _ => Exprs::from_slice(&[self.visit(list)]),
        };
        let call = self.b.call(callee, &arguments);
        if let (Some(method), Some(&first)) = (method_behind(self.b.text(function)), arguments.first()) {
            self.special(first, method, &[], node.end() - 1);
        }
        if let (Expr::Member(collection, name, _), Some(&last)) = (self.b.expr(callee), arguments.last())
            && matches!(self.b.spelling(name), "add" | "append" | "appendleft" | "insert" | "put" | "setdefault")
        {
            self.b.add_element(collection, last);
        }
        Some(match (self.b.text(function), arguments.as_slice()) {
            ("getattr", &[object, ..]) => {
                self.b.pick_member(object, list.children().nth(1)?);
                call
            }
            (_, &[ty, _]) if is_cast => self.b.wrap(Expr::Instance, ty),
            ("super", _) => self.b.add(Expr::Super(self.context.class?)),
            ("type", &[value]) => self.b.class_of(value),
            ("isinstance", &[_, classes]) => {
                let test =
                    (self.b.name_of(list.first().filter(|first| first.kind() == IDENTIFIER)?), self.any_of(classes));
                self.type_tests.insert(node.start(), test);
                call
            }
            _ => call,
        })
    }

    fn keyword_argument(&mut self, node: Node<'t>) -> Option<ExprId> {
        let value = self.visit_optional(node.field(field::VALUE));
        let name = self.b.name_of(node.field(field::NAME)?);
        Some(self.b.add(Expr::Keyword(name, value)))
    }

    fn subscript(&mut self, node: Node<'t>) -> Option<ExprId> {
        let container = self.visit(node.field(field::VALUE)?);
        let keys: Exprs = node.fields(field::SUBSCRIPT).map(|key| self.visit(key)).collect();
        let key = node.field(field::SUBSCRIPT)?;
        let item = self.special(container, "__getitem__", &keys[..keys.len().min(1)], node.field(field::VALUE)?.end());
        Some(match self.b.text(key).parse() {
            _ if key.kind() == SLICE => container,
            Ok(position) => self.b.part(container, position),
            Err(_) => item,
        })
    }

    fn tuple(&mut self, node: Node<'t>) -> ExprId {
        let parts: Exprs = node.children().map(|part| self.visit(part)).collect();
        match parts.len() > MAX_TUPLE {
            true => self.b.literal("tuple", &parts[..1]),
            false => self.b.join(Expr::Tuple, &parts),
        }
    }

    /// A list, set or dictionary, whose first item stands for the rest.
    fn collection(&mut self, class: &'static str, node: Node<'t>) -> ExprId {
        let items: Exprs = node.children().map(|item| self.visit(item)).collect();
        let collection = self.collection_of(class, items.first().copied().unwrap_or_default());
        self.b.holding(collection, &items)
    }

    fn collection_of(&mut self, class: &'static str, sample: ExprId) -> ExprId {
        match self.b.expr(sample) {
            Expr::Tuple(pair) if class == "dict" => self.b.literal(class, &self.b.exprs_in(pair)),
            _ => self.b.literal(class, &[sample]),
        }
    }

    fn comprehension(&mut self, class: &'static str, node: Node<'t>) -> ExprId {
        let mut scopes = 0;
        for clause in node.children().skip(1) {
            let Some(target) = clause.field(field::LEFT).filter(|_| clause.kind() == FOR_IN_CLAUSE) else {
                self.visit(clause);
                if let (Some(condition), Some(body)) = (clause.first(), node.first()) {
                    self.narrow(condition, true, body.span());
                }
                continue;
            };
            let iterable = clause.fields(field::RIGHT).fold(ExprId::UNKNOWN, |_, right| self.visit(right));
            let element = self.element(iterable, clause);
            self.b.enter_block();
            scopes += 1;
            self.bind(target, Binding::to(element, node.start()));
        }
        let sample = self.visit_optional(node.first());
        (0..scopes).for_each(|_| self.b.leave());
        self.collection_of(class, sample)
    }

    fn boolean(&mut self, node: Node<'t>) -> Option<ExprId> {
        let (left, right) = (node.field(field::LEFT)?, node.field(field::RIGHT)?);
        let first = self.visit(left);
        if left.kind() != BOOLEAN {
            self.narrow(left, node.has(AND), right.span());
        }
        let second = self.visit(right);
        Some(if node.has(AND) { second } else { self.b.either(first, second) })
    }

    fn conditional(&mut self, node: Node<'t>) -> Option<ExprId> {
        let mut parts = node.children();
        let (consequence, condition, alternative) = (parts.next()?, parts.next()?, parts.next()?);
        self.visit(condition);
        self.narrow(condition, true, consequence.span());
        self.narrow(condition, false, alternative.span());
        let (first, second) = (self.visit(consequence), self.visit(alternative));
        Some(self.b.either(first, second))
    }

    fn named_expression(&mut self, node: Node<'t>) -> Option<ExprId> {
        let value = self.visit(node.field(field::VALUE)?);
        self.bind(node.field(field::NAME)?, Binding::to(value, node.end()));
        Some(value)
    }
}
