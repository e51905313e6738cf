//! The dispatch on every node, and expressions.

use snapdex_model::facts::{DefKind, Expr, ExprId, Space};
use snapdex_model::{ReferenceKind, SymbolKind};

use super::Walker;
use super::vocabulary::*;
use crate::builder::Exprs;
use crate::tree::Node;
use crate::visit::Visit;

impl<'t> Visit<'t> for Walker<'_, 't> {
    fn visit(&mut self, node: Node<'t>) -> ExprId {
        let value = match node.kind() {
            VARIABLE if self.is_page => {
                let (value, by_name) = (self.variable(node).unwrap_or_default(), self.b.named_after(self.b.text(node)));
                Some(self.b.either(value, by_name))
            }
            VARIABLE => self.variable(node),
            NAME | QUALIFIED_NAME | RELATIVE_NAME => Some(self.name(node, Space::VALUE)),
            MEMBER_ACCESS | NULLSAFE_ACCESS | SCOPED_PROPERTY | CLASS_CONSTANT => self.member(node, Space::VALUE),
            MEMBER_CALL | NULLSAFE_CALL | SCOPED_CALL => {
                let method = self.member(node, Space::METHOD).unwrap_or_default();
                Some(self.call(method, node))
            }
            CALL => self.function_call(node),
            CREATION | ATTRIBUTE => self.creation(node),
            ARGUMENT => Some(self.visit_optional(node.children().filter(|part| part.role() != field::NAME).last())),
            CLOSURE | ARROW_FUNCTION => Some(self.closure(node)),
            ASSIGNMENT => self.assignment(node),
            AUGMENTED_ASSIGNMENT if node.has(COALESCING_ASSIGNMENT) => self.assignment(node),
            PARENTHESIZED | CLONE => Some(self.visit_optional(node.first())),
            BINARY => self.binary(node),
            CONDITIONAL => {
                self.narrow_branch(node);
                let values: Exprs = node.children().map(|part| self.visit(part)).collect();
                values.last_chunk().map(|&[first, second]| self.b.either(first, second))
            }
            SUBSCRIPT => {
                let element = self.element(node);
                self.offset_access(node, element, "offsetGet");
                Some(element)
            }
            ARRAY => Some(self.array(node)),
            NULL => Some(self.b.add(Expr::Null)),
            _ => {
                self.statement(node);
                None
            }
        };
        value.unwrap_or_default()
    }
}

impl<'t> Walker<'_, 't> {
    fn variable(&mut self, node: Node<'t>) -> Option<ExprId> {
        let name = self.b.name_of(node);
        match self.b.declared(name, Space::VALUE, node.start()) {
            Some(def) => Some(self.b.add(Expr::Def(def))),
            None => self.relative_class(self.b.text(node)),
        }
    }

    pub(super) fn element(&mut self, node: Node<'t>) -> ExprId {
        let sequence = self.visit_optional(node.first());
        self.visit_optional(node.children().nth(1));
        self.b.part(sequence, 0)
    }

    /// Indexing an object runs a method of `ArrayAccess`.
    pub(super) fn offset_access(&mut self, node: Node<'t>, element: ExprId, method: &'static str) {
        if let (Expr::Part(object, _), Some(written)) = (self.b.expr(element), node.first()) {
            let method = self.b.implied_member(object, method);
            self.b.runs(method, written.end());
        }
    }

    fn member(&mut self, node: Node<'t>, space: Space) -> Option<ExprId> {
        let (object, name) = (node.first()?, node.children().nth(1)?);
        let is_scoped = matches!(node.kind(), SCOPED_PROPERTY | SCOPED_CALL | CLASS_CONSTANT);
        let object = if is_scoped { self.class_name(object) } else { self.visit(object) };
        match name.kind() {
            NAME if node.kind() == CLASS_CONSTANT && self.b.text(name) == "class" => Some(object),
            NAME => Some(self.b.member(object, name, space)),
            VARIABLE if node.kind() == SCOPED_PROPERTY => Some(self.b.member(object, self.without_sigil(name), space)),
            _ => {
                self.visit(name);
                self.b.pick_member(object, name);
                None
            }
        }
    }

    fn arguments(&mut self, list: Option<Node<'t>>) -> Exprs {
        list.into_iter().flat_map(Node::children).map(|argument| self.visit(argument)).collect()
    }

    fn call(&mut self, callee: ExprId, node: Node<'t>) -> ExprId {
        let arguments = self.arguments(node.field(field::ARGUMENTS));
        self.b.call(callee, &arguments)
    }

    fn function_call(&mut self, node: Node<'t>) -> Option<ExprId> {
        let function = node.first()?;
        let callee = match (function.kind(), self.b.text(function)) {
            (NAME, "isset" | "empty" | "eval" | "die" | "exit") => ExprId::UNKNOWN,
            (NAME | QUALIFIED_NAME | RELATIVE_NAME, name) => {
                if name == "define" {
                    self.define(node);
                }
                self.name(function, Space::METHOD)
            }
            // Calling what a property holds is not a call of the property.
            _ => {
                let value = self.visit(function);
                let (callee, operator) = (self.b.join(Expr::Union, &[value]), self.b.implied_member(value, "__invoke"));
                self.b.runs(operator, function.end());
                self.b.calls_value(callee, Some(function.end()));
                callee
            }
        };
        Some(self.call(callee, node))
    }

    fn define(&mut self, call: Node<'t>) -> Option<()> {
        let name = self.string_content(call.field(field::ARGUMENTS)?.first()?.first()?)?;
        let constant = self.declare(None, DefKind::Variable, name, Space::VALUE);
        self.symbol(constant, SymbolKind::Constant, call, name);
        Some(())
    }

    fn creation(&mut self, node: Node<'t>) -> Option<ExprId> {
        let name = node.first()?;
        let class = match (name.kind(), self.b.text(name), self.class) {
            (ANONYMOUS_CLASS, ..) => return Some(self.anonymous_class(name)),
            (NAME, word @ ("self" | "static"), Some(class)) => {
                let own = self.b.add(Expr::Def(class.def));
                self.b.site(own, ReferenceKind::Call, name.start());
                self.relative_class(word)?
            }
            (NAME | QUALIFIED_NAME | RELATIVE_NAME, word, _) if word != "parent" => self.class_name(name),
            _ => {
                let value = self.class_name(name);
                self.b.join(Expr::Union, &[value])
            }
        };
        let arguments = self.arguments(node.child(ARGUMENTS));
        Some(self.b.instantiate(class, &arguments))
    }

    fn binary(&mut self, node: Node<'t>) -> Option<ExprId> {
        let (left, right) = (node.field(field::LEFT)?, node.field(field::RIGHT)?);
        if node.has(AND) || node.has(OR) {
            self.narrow(left, node.has(AND), right.span());
        }
        let left = self.visit(left);
        let right = if node.has(INSTANCEOF) { self.class_name(right) } else { self.visit(right) };
        node.has(COALESCE).then(|| self.b.either(left, right))
    }

    /// An array is taken to hold values like its first.
    fn array(&mut self, node: Node<'t>) -> ExprId {
        let value = |element: Node<'t>| element.children().fold(ExprId::UNKNOWN, |_, part| self.visit(part));
        let items: Exprs = node.children().map(value).collect();
        if let Some(method) = self.callable_pair(node, &items) {
            return method;
        }
        let element = self.b.wrap(Expr::TypeOf, items.first().copied().unwrap_or_default());
        let ty = self.array_of(element);
        let array = self.b.wrap(Expr::Instance, ty);
        self.b.holding(array, &items)
    }

    /// The method that `[$this, 'name']` stands for.
    fn callable_pair(&mut self, array: Node<'t>, items: &[ExprId]) -> Option<ExprId> {
        let (&[this, _], Some(second)) = (items, array.children().nth(1)) else { return None };
        let name = self.string_content(
            second.first().filter(|_| self.b.text(array).trim_start_matches('[').starts_with("$this,"))?,
        )?;
        Some(self.b.member(this, name, Space::METHOD))
    }
}
