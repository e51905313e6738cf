//! The dispatch on every node, operators and control flow.

use snapdex_model::Span;
use snapdex_model::facts::script::{AWAITED, ELEMENT, INDEX};
use snapdex_model::facts::{DefId, Expr, ExprId, NameId, Space};

use super::variables::Binding;
use super::vocabulary::*;
use super::{Statement, Walker, unquoted};
use crate::tree::Node;
use crate::visit::Visit;

impl<'t> Visit<'t> for Walker<'_, 't> {
    fn visit(&mut self, node: Node<'t>) -> ExprId {
        let value = match node.kind() {
            IDENTIFIER | SHORTHAND | SHORTHAND_PATTERN => Some(self.identifier(node)),
            MEMBER => self.member(node),
            CALL => self.call(node),
            NEW => self.instantiation(node),
            THIS => Some(self.context.this),
            SUPER => self.context.class.map(|class| self.b.add(Expr::Super(class))),
            STRING => Some(self.b.literal("String", &[])),
            TEMPLATE => {
                self.visit_children(node);
                Some(self.b.literal("String", &[]))
            }
            NUMBER => Some(self.b.literal("Number", &[])),
            TRUE | FALSE => Some(self.b.literal("Boolean", &[])),
            REGEX => Some(self.b.literal("RegExp", &[])),
            NULL | UNDEFINED => Some(self.b.add(Expr::Null)),
            PARENTHESIZED => {
                let value = self.visit_optional(node.first());
                Some(self.parenthesized(node, value))
            }
            JSX_EXPRESSION => Some(self.visit_optional(node.first())),
            NON_NULL => node.first().map(|operand| self.last_operand(operand)),
            SEQUENCE => node.children().map(|part| self.visit(part)).last(),
            ARROW | FUNCTION_EXPRESSION | GENERATOR_EXPRESSION | CLASS_EXPRESSION => self.closure(node),
            OBJECT => Some(self.object(node, NameId::EMPTY)),
            ARRAY => Some(self.array(node)),
            SUBSCRIPT => self.subscript(node),
            ASSIGNMENT | AUGMENTED_ASSIGNMENT => self.assignment(node),
            BINARY => self.binary(node),
            TERNARY => self.ternary(node),
            AWAIT => {
                let value = self.visit_optional(node.first());
                Some(self.b.unwrapped(value, AWAITED))
            }
            AS | SATISFIES | TYPE_ASSERTION => self.cast(node, NameId::EMPTY),
            INSTANTIATION => {
                let generic = self.visit_optional(node.first());
                Some(self.with_type_arguments(generic, node))
            }
            SPREAD => {
                self.visit_children(node);
                Some(self.b.add(Expr::Spread))
            }
            JSX_OPENING | JSX_SELF_CLOSING | JSX_CLOSING => self.jsx_tag(node),
            _ => self.statement(node).map(|()| ExprId::UNKNOWN),
        };
        value.unwrap_or_default()
    }
}

impl<'t> Walker<'_, 't> {
    fn statement(&mut self, node: Node<'t>) -> Option<()> {
        match node.kind() {
            IMPORT => self.import(node)?,
            EXPORT => self.export(node)?,
            BLOCK if !node.children().any(declares_in_block) => _ = self.visit_children(node),
            BLOCK | FOR | SWITCH_BODY => {
                self.b.enter_block();
                self.visit_children(node);
                self.b.leave();
            }
            IF => self.if_statement(node)?,
            FOR_IN => self.for_in_statement(node)?,
            CATCH => {
                self.b.enter_block();
                if let Some(pattern) = node.field(field::PARAMETER) {
                    self.bind(pattern, Binding::local(ExprId::UNKNOWN, node));
                }
                self.visit_optional(node.field(field::BODY));
                self.b.leave();
            }
            RETURN => {
                let value = self.visit_optional(node.first());
                self.returns(value);
            }
            YIELD => {
                let value = self.visit_optional(node.first());
                let value = if node.has(STAR) { self.b.implied_member(value, ELEMENT) } else { value };
                self.context.yielded = self.b.either(self.context.yielded, value);
            }
            EXPRESSION_STATEMENT => {
                node.first().into_iter().for_each(|dropped| self.note_unpacked(dropped));
                self.visit_children(node);
                // `this.name;` declares the field that its comment describes.
                self.note_field(node.first().filter(|field| field.kind() == MEMBER)?, None)?;
            }
            TYPE_IDENTIFIER => _ = self.type_of(node),
            _ => self.declaration(node, Statement::plain(node))?,
        }
        Some(())
    }

    pub(super) fn declaration(&mut self, node: Node<'t>, statement: Statement) -> Option<()> {
        match node.kind() {
            LEXICAL | VAR | USING => self.variables(node, statement),
            FUNCTION | GENERATOR | FUNCTION_SIGNATURE => self.function_declaration(node, statement)?,
            CLASS | ABSTRACT_CLASS => self.class_declaration(node, statement)?,
            INTERFACE => self.interface(node, statement)?,
            TYPE_ALIAS => self.type_alias(node, statement)?,
            ENUM => self.enumeration(node, statement)?,
            NAMESPACE | MODULE => self.namespace(node, statement, false)?,
            AMBIENT => self.ambient(node, statement)?,
            IMPORT_ALIAS => self.import_alias(node, statement)?,
            _ => _ = self.visit_children(node),
        }
        Some(())
    }

    fn identifier(&mut self, node: Node<'t>) -> ExprId {
        match self.is_exports(node) {
            true => self.own_exports(),
            false => self.b.name(node, Space::VALUE),
        }
    }

    fn member(&mut self, node: Node<'t>) -> Option<ExprId> {
        if self.is_exports(node) {
            return Some(self.own_exports());
        }
        let name = node.field(field::PROPERTY)?;
        if !matches!(self.b.text(name), "catch" | "finally" | "then") {
            self.note_unpacked(node.first()?);
        }
        let object = self.visit(node.first()?);
        Some(match self.b.text(name) {
            "prototype" => self.b.wrap(Expr::Instance, object),
            "constructor" => self.b.class_of(object),
            _ => self.b.member(object, name, Space::VALUE),
        })
    }

    fn subscript(&mut self, node: Node<'t>) -> Option<ExprId> {
        let (object, index) = (self.visit(node.first()?), node.field(field::INDEX)?);
        if index.kind() == STRING {
            return Some(self.b.member(object, unquoted(index), Space::VALUE));
        }
        self.visit(index);
        self.b.pick_member(object, index);
        Some(match self.b.text(index).parse() {
            Ok(position) => self.b.part(object, position),
            Err(_) => self.b.implied_member(object, INDEX),
        })
    }

    fn array(&mut self, node: Node<'t>) -> ExprId {
        let (mut sample, mut items) = (ExprId::UNKNOWN, Vec::new());
        for item in node.children() {
            let value = match item.kind() {
                SPREAD => {
                    let items = self.visit_optional(item.first());
                    self.b.implied_member(items, ELEMENT)
                }
                _ => self.visit(item),
            };
            sample = self.b.either(sample, value);
            items.push(value);
        }
        let array = self.b.literal("Array", &[sample]);
        self.b.holding(array, &items)
    }

    /// `value as T`, `<T>value` or `value satisfies T`. An object literal in it goes by `name`.
    pub(super) fn cast(&mut self, node: Node<'t>, name: NameId) -> Option<ExprId> {
        let (value, ty) = match node.kind() {
            TYPE_ASSERTION => (node.children().nth(1)?, node.first()),
            _ => (node.first()?, node.children().nth(1)),
        };
        let value = self.named_value(value, name);
        let Some(ty) = ty.filter(|&ty| self.b.text(ty) != "<const>") else { return Some(value) };
        let ty = self.type_of(ty);
        self.expect(value, ty);
        // After `as any`, what the value was is still the best guess.
        let is_kept = node.kind() == SATISFIES || ty == ExprId::UNKNOWN;
        Some(if is_kept { value } else { self.b.add(Expr::Instance(ty)) })
    }

    /// The grammar reads `a + b!` and `await f<T>()` as if `!` and `<T>()` applied to all that is before them.
    pub(super) fn last_operand(&mut self, node: Node<'t>) -> ExprId {
        match (node.kind(), node.children().last()) {
            (BINARY | UNARY | AWAIT, Some(last)) => {
                self.visit_optional(node.field(field::LEFT));
                self.last_operand(last)
            }
            _ => self.visit(node),
        }
    }

    fn binary(&mut self, node: Node<'t>) -> Option<ExprId> {
        let (left, right) = (node.first()?, node.field(field::RIGHT)?);
        let first = self.visit(left);
        let (is_and, is_or) = (node.has(AND), node.has(OR));
        if is_and || is_or {
            self.narrow(left, is_and, right.span());
        }
        let second = self.visit(right);
        if node.has(INSTANCE_OF) {
            self.note_type_test(node, left, second);
        }
        match () {
            _ if is_and => Some(second),
            _ if is_or || node.has(NULLISH) => Some(self.b.either(first, second)),
            _ if node.has(PLUS) => {
                [first, second].into_iter().find(|&side| matches!(self.b.expr(side), Expr::Instance(_)))
            }
            _ => None,
        }
    }

    fn ternary(&mut self, node: Node<'t>) -> Option<ExprId> {
        let mut parts = node.children();
        let (condition, consequence, alternative) = (parts.next()?, parts.next()?, parts.next()?);
        self.visit(condition);
        self.narrow(condition, true, consequence.span());
        self.narrow(condition, false, alternative.span());
        let (first, second) = (self.visit(consequence), self.visit(alternative));
        Some(self.b.either(first, second))
    }

    fn if_statement(&mut self, node: Node<'t>) -> Option<()> {
        let (condition, consequence) = (node.field(field::CONDITION)?, node.field(field::CONSEQUENCE)?);
        self.visit(condition);
        self.narrow(condition, true, consequence.span());
        self.visit(consequence);
        // Code after `if (!(x instanceof T))` has either left or converted `x`, as a rule.
        self.narrow(condition, false, Span { start: consequence.end(), end: u32::MAX });
        self.visit_optional(node.field(field::ALTERNATIVE));
        Some(())
    }

    fn for_in_statement(&mut self, node: Node<'t>) -> Option<()> {
        let (left, collection) = (node.field(field::LEFT)?, self.visit(node.field(field::RIGHT)?));
        let element = match node.has(OF) {
            true => self.b.implied_member(collection, ELEMENT),
            false => self.b.literal("String", &[]),
        };
        self.b.enter_block();
        match node.field(field::KIND) {
            Some(_) => self.bind(left, Binding::local(element, node)),
            None => _ = self.visit(left),
        }
        self.visit_optional(node.field(field::BODY));
        self.b.leave();
        Some(())
    }

    /// Remembers that `subject` is a `ty` where `test` holds. A top-level name is left as it is, to keep its uses.
    pub(super) fn note_type_test(&mut self, test: Node<'t>, subject: Node<'t>, ty: ExprId) {
        if subject.kind() == IDENTIFIER && ty != ExprId::UNKNOWN {
            let name = self.b.name_of(subject);
            if self.b.member_named(DefId::ROOT, name).is_none() {
                self.type_tests.insert(test.span(), (name, ty));
            }
        }
    }

    /// Applies to `span` the tests of type that hold where `condition` has this outcome.
    fn narrow(&mut self, condition: Node<'t>, outcome: bool, span: Span) {
        /// A longer condition is not searched, which keeps a long chain of operators linear.
        const MAX_CONDITION: usize = 500;
        if self.type_tests.is_empty() || condition.span().range().len() > MAX_CONDITION {
            return;
        }
        match condition.kind() {
            UNARY if condition.has(BANG) => condition.children().for_each(|inner| self.narrow(inner, !outcome, span)),
            PARENTHESIZED => condition.children().for_each(|inner| self.narrow(inner, outcome, span)),
            BINARY if condition.has(if outcome { AND } else { OR }) => {
                condition.children().for_each(|inner| self.narrow(inner, outcome, span));
            }
            BINARY | CALL if outcome => {
                if let Some(&(name, ty)) = self.type_tests.get(&condition.span()) {
                    self.b.narrow(name, ty, span);
                }
            }
            _ => {}
        }
    }
}

/// Whether a statement can make a binding that ends with its block; an `if` does by narrowing.
fn declares_in_block(statement: Node) -> bool {
    !matches!(statement.kind(), EXPRESSION_STATEMENT | RETURN | VAR)
}
