//! Variables, and the patterns that declare them.

use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Flags, Space};
use snapdex_model::{Span, SymbolKind};

use super::vocabulary::*;
use super::{Context, Statement, Walker, unquoted};
use crate::builder::Reach;
use crate::tree::Node;
use crate::visit::Visit;

/// What a pattern is bound to.
#[derive(Clone, Copy)]
pub(super) struct Binding {
    value: ExprId,
    statement: Statement,
    keyword: Keyword,
    /// Whether the value is a required module, or a part of one.
    is_import: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Keyword {
    Const,
    Let,
    Var,
}

impl Binding {
    pub fn local(value: ExprId, node: Node) -> Self {
        Self { value, statement: Statement::plain(node), keyword: Keyword::Let, is_import: false }
    }
}

impl<'t> Walker<'_, 't> {
    pub(super) fn variables(&mut self, node: Node<'t>, statement: Statement) {
        let keyword = match () {
            _ if node.has(CONST) => Keyword::Const,
            _ if node.has(VAR_KEYWORD) => Keyword::Var,
            _ => Keyword::Let,
        };
        let count = node.children().count();
        for (position, declarator) in node.children().enumerate() {
            let start = if position == 0 { statement.span.start } else { declarator.start() };
            let end = if position + 1 == count { statement.span.end } else { declarator.end() };
            let statement = Statement { span: Span { start, end }, ..statement };
            match declarator.kind() {
                DECLARATOR => {
                    _ = self
                        .variable(declarator, Binding { statement, keyword, ..Binding::local(ExprId::UNKNOWN, node) })
                }
                _ => _ = self.visit(declarator),
            }
        }
    }

    fn variable(&mut self, node: Node<'t>, binding: Binding) -> Option<()> {
        let (pattern, value) = (node.first()?, node.field(field::VALUE));
        let ty = self.declared_type(node.field(field::TYPE), binding.statement.span.start);
        let is_import = value.is_some_and(|value| self.is_required(value));
        if is_import {
            // The keyword goes with the first variable.
            let start = binding.statement.span.start;
            let is_first = matches!(self.b.text(Span { start, end: node.start() }).trim_end(), "const" | "let" | "var");
            self.b.import_statement(Span { start: if is_first { start } else { node.start() }, end: node.end() });
        }
        if pattern.kind() != IDENTIFIER || is_import {
            value.into_iter().for_each(|value| self.note_unpacked(value));
            let value = self.visit_optional(value);
            let value = if ty == ExprId::UNKNOWN { value } else { self.b.add(Expr::Instance(ty)) };
            self.bind(pattern, Binding { value, is_import, ..binding });
            return Some(());
        }
        let name = pattern.span();
        match value.and_then(|value| Some((value, Self::kind_of_definition(value)?))) {
            Some((function, DefKind::Function)) if ty != ExprId::UNKNOWN => {
                self.typed_function(name, function, ty, binding)
            }
            Some((value, kind)) => {
                let def = self.declare_variable(kind, name, binding);
                self.define(def, value, binding.statement, name);
            }
            None => {
                let def = self.declare_variable(DefKind::Variable, name, binding);
                let id = self.b.def(def).name;
                let initial = value.map(|value| self.named_value(value, id)).unwrap_or_default();
                self.expect(initial, ty);
                self.b.assign(def, ty, initial);
                match value.is_some_and(|value| self.is_wrapped_function(value)) {
                    true => _ = self.symbol(def, SymbolKind::Function, binding.statement, name),
                    false => self.variable_symbol(def, name, binding),
                }
                if value.is_some_and(|value| self.is_exports(value)) {
                    self.holders.insert(def, DefId::ROOT);
                }
            }
        }
        Some(())
    }

    /// Whether a value is a call of one of the wrappers with which components and their callbacks are defined.
    fn is_wrapped_function(&self, call: Node<'t>) -> bool {
        let name = |callee: Node<'t>| self.b.text(callee.field(field::PROPERTY).unwrap_or(callee));
        call.kind() == CALL && matches!(call.first().map(name), Some("useCallback" | "memo" | "forwardRef"))
    }

    /// `const name: Type = () => {}`, which other code sees as a `Type`.
    fn typed_function(&mut self, name: Span, function: Node<'t>, ty: ExprId, binding: Binding) {
        let variable = self.declare_variable(DefKind::Variable, name, binding);
        self.b.def(variable).ty = ty;
        self.callable_symbol(variable, SymbolKind::Function, function, binding.statement, name);
        let id = self.b.def(variable).name;
        let closure = self.b.create(DefKind::Function, id);
        self.function(closure, function, Context::default());
        self.b.expect_of(closure, ty);
    }

    /// Whether a value is `require("module")`, or a member of that.
    fn is_required(&self, value: Node<'t>) -> bool {
        let module = value.first().filter(|_| value.kind() == MEMBER).unwrap_or(value);
        self.required_by(module).is_some()
    }

    fn declare_variable(&mut self, kind: DefKind, name: Span, binding: Binding) -> DefId {
        if binding.keyword != Keyword::Var {
            return self.declare(kind, name, Space::VALUE, binding.statement);
        }
        let id = self.b.name_of(name);
        let def = self.b.declare_outside_blocks(kind, id, Space::VALUE, Reach::Hoisted(name.start));
        self.export_as_stated(def, binding.statement);
        def
    }

    fn variable_symbol(&mut self, def: DefId, name: Span, binding: Binding) {
        if self.b.def(def).flags.has(Flags::MEMBER) {
            let kind = if binding.keyword == Keyword::Const { SymbolKind::Constant } else { SymbolKind::Variable };
            self.symbol(def, kind, binding.statement, name);
        }
    }

    pub(super) fn bind(&mut self, pattern: Node<'t>, binding: Binding) {
        match pattern.kind() {
            IDENTIFIER | SHORTHAND_PATTERN if binding.is_import => {
                self.declare_import(pattern.span(), binding.value, binding.statement);
            }
            IDENTIFIER | SHORTHAND_PATTERN => {
                let def = self.declare_variable(DefKind::Variable, pattern.span(), binding);
                self.b.def(def).value = binding.value;
                self.variable_symbol(def, pattern.span(), binding);
            }
            OBJECT_PATTERN => pattern.children().for_each(|property| _ = self.bind_property(property, binding)),
            ARRAY_PATTERN => {
                let mut position = 0;
                let mut previous_end = pattern.start();
                for part in pattern.children() {
                    // Holes have no nodes.
                    position +=
                        self.b.text(Span { start: previous_end, end: part.start() }).matches(',').count() as u32;
                    previous_end = part.end();
                    let value = match part.kind() {
                        REST_PATTERN => binding.value,
                        _ => self.b.part(binding.value, position),
                    };
                    self.bind(part, Binding { value, ..binding });
                }
            }
            ASSIGNMENT_PATTERN | OBJECT_ASSIGNMENT_PATTERN | REST_PATTERN => {
                let default = self.visit_optional(pattern.field(field::RIGHT));
                let value = self.b.either(binding.value, default);
                pattern.first().into_iter().for_each(|inner| self.bind(inner, Binding { value, ..binding }));
            }
            _ => _ = self.visit(pattern),
        }
    }

    fn bind_property(&mut self, property: Node<'t>, binding: Binding) -> Option<()> {
        let (key, target) = match property.kind() {
            PAIR_PATTERN => (property.first()?, property.field(field::VALUE)?),
            OBJECT_ASSIGNMENT_PATTERN => (property.first()?, property),
            _ => (property, property),
        };
        let value = match key.kind() {
            REST_PATTERN => binding.value,
            COMPUTED_NAME => self.visit(key),
            _ if binding.is_import => self.imported_member(binding.value, unquoted(key)),
            _ => self.b.member(binding.value, unquoted(key), Space::VALUE),
        };
        self.bind(target, Binding { value, ..binding });
        Some(())
    }
}
