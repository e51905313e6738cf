//! Items other than functions and imports.

use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Flags, NameId, Space};
use snapdex_model::{ReferenceKind, Span, SymbolKind, Visibility};

use super::attributes::Attributes;
use super::types::associated_argument;
use super::vocabulary::*;
use super::{Walker, item_reach, item_space};
use crate::builder::{Exprs, Reach};
use crate::tree::Node;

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
            USE => node.children().filter(|tree| tree.kind() != VISIBILITY).for_each(|tree| self.use_tree(tree, flags)),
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
        let visibility = self.visibility(node);
        let id = self.b.name_of(name);
        let def = self.b.declare(def_kind, id, space, item_reach(attributes.flags));
        self.b.def(def).flags |= attributes.flags | Flags::PRIVATE.when(visibility == Visibility::Private);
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
            None => Visibility::Private,
        }
    }

    /// Runs `read` inside a type, trait or `impl` block, after declaring its type parameters.
    fn inside(&mut self, def: DefId, node: Node, read: impl FnOnce(&mut Self)) {
        let (outer, generics) = (self.this.replace(def), self.generics.len());
        self.b.enter(def);
        self.type_parameters(node);
        read(self);
        self.b.leave();
        self.generics.truncate(generics);
        self.this = outer;
    }

    fn type_item(&mut self, node: Node, attributes: Attributes) -> Option<()> {
        let body = node.field(field::BODY);
        let (kind, space) = match node.kind() {
            TRAIT => (SymbolKind::Trait, Space::TYPE),
            ENUM => (SymbolKind::Enum, Space::TYPE),
            _ if body.is_none_or(|body| body.kind() == ORDERED_FIELDS) => {
                (SymbolKind::Struct, Space::TYPE | item_space())
            }
            _ => (SymbolKind::Struct, Space::TYPE),
        };
        let class = self.item(node, DefKind::Class, kind, space, attributes)?;
        self.b.def(class).flags |= Flags::INTERFACE.when(kind == SymbolKind::Trait);
        self.inside(class, node, |walker| {
            for bound in node.field(field::BOUNDS).into_iter().flat_map(Node::children) {
                let supertrait = walker.ty(bound);
                walker.inherit(supertrait, ReferenceKind::Extends);
            }
            for derived in attributes.derived() {
                let derived = walker.b.builtin(derived, &[]);
                walker.inherit(derived, ReferenceKind::Implements);
            }
            walker.members(body);
        });
        Some(())
    }

    fn inherit(&mut self, ty: ExprId, kind: ReferenceKind) {
        if ty != ExprId::UNKNOWN {
            self.b.inherit(ty, kind);
        }
    }

    fn members(&mut self, body: Option<Node>) -> Option<()> {
        if body?.kind() != ORDERED_FIELDS {
            self.statements(body?);
            return Some(());
        }
        let types: Exprs = body?.fields(field::TYPE).map(|written| self.ty(written)).collect();
        for (position, &ty) in types.iter().enumerate() {
            self.hidden_field(position.to_string(), ty);
        }
        // A constructor lets the arguments say what the type parameters stand for.
        if !self.generics.is_empty() {
            let name = self.b.intern("__new");
            let constructor = self.b.declare(DefKind::Function, name, Space::METHOD, Reach::Hoisted(0));
            self.b.def(constructor).flags |= Flags::CONSTRUCTOR;
            self.b.enter(constructor);
            types.into_iter().for_each(|ty| self.unnamed_parameter(ty));
            self.b.leave();
        }
        Some(())
    }

    fn hidden_field(&mut self, name: String, ty: ExprId) {
        let name = self.b.intern(name);
        let field = self.b.declare(DefKind::Variable, name, Space::VALUE, Reach::Hoisted(0));
        self.b.def(field).ty = ty;
    }

    /// A variant takes its enum's type parameters. A generic enum has a field `__Variant` for each, through which
    /// a pattern learns the type arguments.
    fn variant(&mut self, node: Node, attributes: Attributes) -> Option<()> {
        let enumeration = self.this?;
        let variant = self.item(node, DefKind::Class, SymbolKind::Variant, Space::TYPE | item_space(), attributes)?;
        self.b.def(variant).flags |= Flags::STATIC;
        self.visit_optional(node.field(field::VALUE));
        let mut generics = Exprs::new();
        for &(_, generic) in &self.generics {
            generics.extend((self.b.def(generic).parent == enumeration).then(|| self.b.add(Expr::Def(generic))));
        }
        let [base, applied] = [enumeration, variant].map(|class| {
            let class = self.b.add(Expr::Def(class));
            self.b.apply(class, &generics)
        });
        if !generics.is_empty() {
            self.hidden_field(format!("__{}", self.last_name(node)), applied);
        }
        self.b.enter(variant);
        for adopted in generics {
            let generic = self.b.declare_in_header(DefKind::Generic, NameId::EMPTY);
            self.b.def(generic).value = adopted;
        }
        self.inherit(base, ReferenceKind::Extends);
        self.members(node.field(field::BODY));
        self.b.leave();
        Some(())
    }

    fn implementation(&mut self, node: Node, attributes: Attributes) -> Option<()> {
        let (target, implemented) = (node.field(field::TYPE)?, node.field(field::TRAIT));
        let name = self.extended_name(node, target);
        let name = self.b.intern(name);
        let extension = self.b.create(DefKind::Extension, name);
        self.b.def(extension).flags |= attributes.flags | Flags::INTERFACE.when(implemented.is_some());
        self.inside(extension, node, |walker| {
            walker.b.def(extension).ty = walker.ty(target);
            walker.members(node.field(field::BODY));
            let is_negative = walker.b.text(Span { start: node.start(), end: target.start() }).contains('!');
            if let Some(implemented) = implemented.filter(|_| !is_negative) {
                walker.implement(extension, implemented);
            }
        });
        Some(())
    }

    fn implement(&mut self, extension: DefId, implemented: Node) {
        let (name, mut ty) = (self.last_name(implemented), self.ty(implemented));
        let associated = associated_argument(name).and_then(|associated| {
            let associated = self.b.intern(associated);
            self.b.member_named(extension, associated).map(|alias| self.b.def(alias).ty)
        });
        ty = self.b.apply(ty, associated.as_slice());
        self.inherit(ty, ReferenceKind::Implements);
    }

    fn alias(&mut self, node: Node, attributes: Attributes) -> Option<()> {
        let alias = self.item(node, DefKind::Alias, SymbolKind::Type, Space::TYPE, attributes)?;
        self.b.def(alias).flags |= Flags::DECLARATION.when(node.kind() == ASSOCIATED_TYPE);
        let this = self.this;
        self.inside(alias, node, |walker| {
            walker.this = this;
            walker.b.def(alias).ty = walker.type_in(node.field(field::TYPE).or(node.field(field::BOUNDS)));
        });
        Some(())
    }

    fn variable(&mut self, node: Node, attributes: Attributes) -> Option<()> {
        let ty = self.type_in(node.field(field::TYPE));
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
