//! The symbols that a macro invocation can be seen to declare without expanding it.

use snapdex_model::facts::{DefKind, Expr, Flags, Space};
use snapdex_model::{Span, SymbolKind, Visibility};

use super::attributes::Attributes;
use super::vocabulary::*;
use super::{Walker, item_reach, item_space};
use crate::tree::Node;

/// The function that a macro names after its first argument.
#[derive(Clone, Copy)]
pub(super) struct Template {
    is_public: bool,
    is_test: bool,
    returns_self: bool,
}

impl Walker<'_, '_> {
    /// Remembers a rule such as `($name:ident, ..) => { fn $name() {} }`.
    pub(super) fn note_template(&mut self, definition: Node, rule: Node) -> Option<()> {
        let binding = rule.first()?.children().find(|part| self.b.text(*part).ends_with(":ident"))?;
        let body = self.b.text(rule.field(field::RIGHT)?);
        let (before, after) = body.split_once(&format!("fn {}", self.b.text(binding.first()?)))?;
        let modifiers = before.rsplit(['\n', '{', ']']).next()?;
        let template = Template {
            is_public: modifiers.contains("pub "),
            is_test: before.contains("test]"),
            returns_self: after.split('{').next()?.contains("-> Self"),
        };
        self.templates.insert(self.last_name(definition), template);
        Some(())
    }

    pub(super) fn generated_function(&mut self, invocation: Node, body: Node, attributes: Attributes) -> Option<()> {
        let template = *self.templates.get(self.b.text(invocation.first()?))?;
        let name = body.child(IDENTIFIER)?;
        let (id, this) = (self.b.name_of(name), self.this.filter(|&this| this == self.b.owner()));
        let function = self.b.declare(DefKind::Function, id, item_space(), item_reach(attributes.flags));
        self.b.def(function).flags |= attributes.flags | Flags::TEST.when(template.is_test);
        if let Some(this) = this.filter(|_| template.returns_self) {
            self.b.def(function).ty = self.b.add(Expr::This(this));
        }
        let kind = if this.is_some() { SymbolKind::Method } else { SymbolKind::Function };
        let doc = self.b.comments_before(attributes.start.unwrap_or(invocation.start()));
        let symbol = self.b.symbol(function, kind, invocation, name);
        // What else the macro does with the function is not known, as with an attribute.
        (symbol.doc, symbol.is_decorated) = (doc, true);
        symbol.visibility = if template.is_public { Visibility::Public } else { Visibility::Private };
        Some(())
    }

    /// Declares the types that a body with a syntax of its own introduces, as in `struct Mode: u8 { .. }`.
    pub(super) fn declared_types(&mut self, body: Node) {
        for name in body.children().filter(|part| part.kind() == IDENTIFIER) {
            let before = self.b.text(Span { start: body.start(), end: name.start() });
            for (keyword, kind) in [("struct ", SymbolKind::Struct), ("enum ", SymbolKind::Enum)] {
                if let Some(rest) = before.strip_suffix(keyword) {
                    let id = self.b.name_of(name);
                    let class = self.b.declare(DefKind::Class, id, Space::ALL, item_reach(Flags::NONE));
                    self.b.symbol(class, kind, Span { start: body.start() + rest.len() as u32, end: name.end() }, name);
                }
            }
        }
    }
}
