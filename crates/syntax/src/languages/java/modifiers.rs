//! Modifiers and annotations, and the symbols that they describe.

use snapdex_model::facts::{DefId, Expr, ExprId, Flags, Space};
use snapdex_model::{Span, SymbolKind, Visibility};

use super::Walker;
use super::vocabulary::*;
use crate::builder::Draft;
use crate::tree::Node;
use crate::visit::Visit;

/// The annotations of JUnit, TestNG and jqwik that make a method a test, other than those that end in `Test`.
const TEST_ANNOTATIONS: [&str; 4] = ["TestFactory", "TestTemplate", "Theory", "Property"];

#[derive(Clone, Copy)]
pub(super) struct Modifiers {
    pub flags: Flags,
    pub visibility: Visibility,
    pub is_final: bool,
    pub is_decorated: bool,
    /// Where the declaration starts but for the annotations that lead it.
    pub start: u32,
}

fn annotations(declaration: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    declaration.first().filter(|first| first.kind() == MODIFIERS).into_iter().flat_map(Node::children)
}

impl<'t> Walker<'_, 't> {
    /// Reads a declaration's modifiers, and visits its annotations.
    pub(super) fn modifiers(&mut self, declaration: Node<'t>) -> Modifiers {
        let list = declaration.first().filter(|first| first.kind() == MODIFIERS);
        let has = |modifier| list.is_some_and(|list| list.has(modifier));
        let in_interface = self.class().is_some_and(|class| self.b.def(class).flags.has(Flags::INTERFACE));
        let visibility = match () {
            _ if has(PRIVATE) || !self.b.is_among_members() => Visibility::Private,
            _ if has(PUBLIC) || in_interface || declaration.kind() == ENUM_CONSTANT => Visibility::Public,
            _ if has(PROTECTED) => Visibility::Protected,
            _ => Visibility::Internal,
        };
        let flags = Flags::STATIC.when(has(STATIC))
            | Flags::PRIVATE.when(has(PRIVATE))
            | Flags::TEST.when(self.is_annotated_as_test(declaration));
        let (mut start, mut is_decorated) = (declaration.start(), false);
        for annotation in annotations(declaration) {
            self.visit(annotation);
            // These only speak to the compiler, so no framework finds a declaration by them.
            is_decorated |= !matches!(self.annotation_name(annotation), "Override" | "SuppressWarnings" | "Deprecated");
            if annotation.start() == start {
                let rest = self.b.text(Span { start: annotation.end(), end: declaration.end() });
                start = declaration.end() - rest.trim_start().len() as u32;
            }
        }
        Modifiers { flags, visibility, is_final: has(FINAL), is_decorated, start }
    }

    fn annotation_name(&self, annotation: Node<'t>) -> &'t str {
        let name = annotation.field(field::NAME).map_or("", |name| self.b.text(name));
        name.rsplit('.').next().unwrap_or(name)
    }

    pub(super) fn is_annotated_as_test(&self, declaration: Node<'t>) -> bool {
        let mut names = annotations(declaration).map(|annotation| self.annotation_name(annotation));
        names.any(|name| name.ends_with("Test") || TEST_ANNOTATIONS.contains(&name))
    }

    pub(super) fn annotation(&mut self, node: Node<'t>) -> Option<ExprId> {
        let ty = self.type_name(node.field(field::NAME)?)?;
        for argument in node.field(field::ARGUMENTS)?.children() {
            if let Some(key) = argument.field(field::KEY).filter(|_| argument.kind() == ELEMENT_VALUE_PAIR) {
                let instance = self.b.add(Expr::Instance(ty));
                self.b.member(instance, key, Space::METHOD);
                self.visit_optional(argument.field(field::VALUE));
            } else {
                self.visit(argument);
            }
        }
        None
    }

    /// Makes a symbol of the declaration `node`.
    pub(super) fn symbol(
        &mut self,
        def: DefId,
        kind: SymbolKind,
        node: Node<'t>,
        name: Node<'t>,
        modifiers: Modifiers,
    ) -> &mut Draft {
        let end = node.field(field::BODY).map_or(node.end(), Node::start);
        let first_line = self.b.text(Span { start: name.start(), end }).find('\n').filter(|_| kind.is_value());
        let signature = self.b.header(modifiers.start, first_line.map_or(end, |length| name.start() + length as u32));
        let doc = self.b.comments_before(node.start());
        let symbol = self.b.symbol(def, kind, node, name);
        (symbol.signature, symbol.doc) = (signature, doc);
        (symbol.visibility, symbol.is_decorated) = (modifiers.visibility, modifiers.is_decorated);
        symbol.parameters = node.field(field::PARAMETERS).map(Node::span).unwrap_or_default();
        symbol
    }
}
