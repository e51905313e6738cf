//! Lists of items and statements, and the symbols that items are.

use snapdex_model::facts::{DefId, DefKind, ExprId, Flags, Space};
use snapdex_model::{SymbolKind, Visibility};

use super::attributes::Attributes;
use super::vocabulary::*;
use super::{Walker, item_reach, item_space};
use crate::tree::Node;
use crate::visit::Visit;

impl Walker<'_, '_> {
    /// Reads a list of items, statements, fields or variants, and gives the value of the last.
    pub(super) fn statements(&mut self, list: Node) -> ExprId {
        let inherited = Attributes::inheriting(self.expansions.last().copied().unwrap_or_default());
        let (mut attributes, mut value) = (inherited, ExprId::UNKNOWN);
        for node in list.children() {
            match node.kind() {
                ATTRIBUTE_ITEM => _ = self.attribute(node, &mut attributes),
                INNER_ATTRIBUTE_ITEM => {
                    let (mut inner, owner) = (Attributes::default(), self.b.owner());
                    self.attribute(node, &mut inner);
                    self.b.def(owner).flags |= inner.flags;
                }
                _ => value = self.statement(node, std::mem::replace(&mut attributes, inherited)),
            }
        }
        value
    }

    fn statement(&mut self, node: Node, attributes: Attributes) -> ExprId {
        let flags = attributes.flags | Flags::PRIVATE.when(node.first().is_none_or(|first| first.kind() != VISIBILITY));
        match node.kind() {
            EXPRESSION_STATEMENT => {
                let value = node.first().map(|inner| self.statement(inner, attributes));
                return value.filter(|_| !self.b.text(node).ends_with(';')).unwrap_or_default();
            }
            LET => _ = self.let_declaration(node),
            FUNCTION | FUNCTION_SIGNATURE => _ = self.function(node, attributes),
            USE => {
                self.b.import_statement(node);
                node.children().filter(|tree| tree.kind() != VISIBILITY).for_each(|tree| self.use_tree(tree, flags));
            }
            EXTERN_CRATE => _ = self.extern_crate_item(node, flags),
            MODULE => _ = self.module_item(node, attributes),
            FOREIGN_MODULE => _ = node.field(field::BODY).map(|body| self.statements(body)),
            STRUCT | UNION | ENUM | TRAIT => _ = self.type_item(node, attributes),
            VARIANT => _ = self.variant(node, attributes),
            IMPL => _ = self.implementation(node, attributes),
            TYPE_ALIAS | ASSOCIATED_TYPE => _ = self.alias(node, attributes),
            CONST | STATIC | FIELD_DECLARATION => _ = self.variable(node, attributes),
            MACRO_DEFINITION => _ = self.macro_definition(node, attributes),
            MACRO_INVOCATION => return self.macro_invocation(node, attributes).unwrap_or_default(),
            _ => return self.visit(node),
        }
        ExprId::UNKNOWN
    }

    /// Declares an item and makes it a symbol.
    pub(super) fn item(
        &mut self,
        node: Node,
        def_kind: DefKind,
        kind: SymbolKind,
        space: Space,
        attributes: Attributes,
    ) -> Option<DefId> {
        let name = node.field(field::NAME).filter(|&name| self.b.text(name) != "_")?;
        let visibility = if attributes.is_exported { Visibility::Public } else { self.visibility(node) };
        let generated =
            self.expansion.as_ref().map(|expansion| (expansion.place_of(name.span()), expansion.adds_to_items));
        if matches!(generated, Some((Some(_), true))) {
            return None;
        }
        let id = self.b.name_of(name);
        let def = self.b.declare(def_kind, id, space, item_reach(attributes.flags));
        self.b.def(def).flags |= attributes.flags | Flags::PRIVATE.when(visibility == Visibility::Private);
        self.note_wrappers(def);
        if let Some((place, _)) = generated {
            // What the macro itself names has no place of its own, and so is no symbol.
            if let Some(place) = place {
                let doc = self.b.comments_before(place.start);
                let symbol = self.b.symbol(def, kind, place, name);
                // What else the macro does with the item is not known, as with an attribute.
                (symbol.doc, symbol.visibility, symbol.is_decorated) = (doc, visibility, true);
            }
            return Some(def);
        }
        let start = attributes.start.unwrap_or(node.start());
        let doc = Some(self.b.comments_before(start)).filter(|doc| !doc.is_empty());
        let doc = doc.unwrap_or_else(|| self.b.comments_before(node.start()));
        let body = node.field(field::BODY).filter(|body| body.kind() != ORDERED_FIELDS);
        let header_end = body.map(Node::start).or((node.kind() == FUNCTION_SIGNATURE).then_some(node.end()));
        let signature = header_end.map(|end| self.b.header(node.start(), end));
        let symbol = self.b.symbol(def, kind, node, name);
        symbol.span.start = start;
        (symbol.doc, symbol.visibility, symbol.is_decorated) = (doc, visibility, attributes.is_decorated);
        symbol.signature = signature.unwrap_or(symbol.signature);
        symbol.parameters = node.field(field::PARAMETERS).map(Node::span).unwrap_or_default();
        Some(def)
    }

    fn visibility(&mut self, node: Node) -> Visibility {
        let owner = self.b.owner();
        let owner = *self.b.def(owner);
        match node.child(VISIBILITY).map(|modifier| self.b.text(modifier)) {
            _ if !self.b.is_among_members() => Visibility::Private,
            Some("pub") => Visibility::Public,
            Some(_) => Visibility::Internal,
            None if node.kind() == VARIANT || owner.flags.has(Flags::INTERFACE | Flags::STATIC) => Visibility::Public,
            None if node.kind() == MACRO_DEFINITION => Visibility::Internal,
            None => Visibility::Private,
        }
    }

    fn variable(&mut self, node: Node, attributes: Attributes) -> Option<()> {
        let ty = self.type_in(node.field(field::TYPE));
        let ty = if self.is_thread_local { self.b.builtin("LocalKey", &[ty]) } else { ty };
        self.b.enter_block();
        let value = self.visit_optional(node.field(field::VALUE));
        self.b.leave();
        self.b.expect(value, ty);
        let (kind, space) = match node.kind() {
            CONST => (SymbolKind::Constant, item_space()),
            STATIC => (SymbolKind::Variable, item_space()),
            _ => (SymbolKind::Field, Space::VALUE),
        };
        let variable = self.item(node, DefKind::Variable, kind, space, attributes)?;
        self.b.def(variable).ty = ty;
        Some(())
    }
}
