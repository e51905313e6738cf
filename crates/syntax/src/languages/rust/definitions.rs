//! Structs, enums, traits, aliases and `impl` blocks.

use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Flags, NameId, Space};
use snapdex_model::{ReferenceKind, Span, SymbolKind};

use super::attributes::Attributes;
use super::types::associated_argument;
use super::vocabulary::*;
use super::{Walker, item_space};
use crate::builder::{Exprs, Reach};
use crate::tree::Node;
use crate::visit::Visit;

impl Walker<'_, '_> {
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

    pub(super) fn type_item(&mut self, node: Node, attributes: Attributes) -> Option<()> {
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
            types.into_iter().for_each(|ty| _ = self.b.unnamed_parameter(ty, Flags::NONE));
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
    pub(super) fn variant(&mut self, node: Node, attributes: Attributes) -> Option<()> {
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

    pub(super) fn implementation(&mut self, node: Node, attributes: Attributes) -> Option<()> {
        let (target, implemented) = (node.field(field::TYPE)?, node.field(field::TRAIT));
        let name = self.extended_name(node, target);
        let name = self.b.intern(name);
        let extension = self.b.create(DefKind::Extension, name);
        self.b.def(extension).flags |= attributes.flags | Flags::INTERFACE.when(implemented.is_some());
        // A method call takes the receiver by value where it can.
        self.b.def(extension).flags |= Flags::FALLBACK.when(target.kind() == REFERENCE_TYPE);
        self.note_wrappers(extension);
        self.inside(extension, node, |walker| {
            walker.b.def(extension).ty = walker.ty(target);
            let name = implemented.map(|implemented| walker.last_name(implemented));
            let formatting_trait = ["Debug", "Display"].into_iter().find(|&known| Some(known) == name);
            let outer = std::mem::replace(&mut walker.formatting_trait, formatting_trait);
            walker.members(node.field(field::BODY));
            walker.formatting_trait = outer;
            let is_negative =
                |name: &Node| walker.b.text(Span { start: 0, end: name.start() }).trim_end().ends_with('!');
            if let Some(implemented) = implemented.filter(|name| !is_negative(name)) {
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
        // These add nothing to the `Iterator` or the `Deref` beside them but the question of its type.
        if matches!(name, "DoubleEndedIterator" | "ExactSizeIterator" | "DerefMut") {
            return self.b.mark(ty, ReferenceKind::Implements);
        }
        ty = self.b.apply(ty, associated.as_slice());
        self.inherit(ty, ReferenceKind::Implements);
    }

    pub(super) fn alias(&mut self, node: Node, attributes: Attributes) -> Option<()> {
        let alias = self.item(node, DefKind::Alias, SymbolKind::Type, Space::TYPE, attributes)?;
        self.b.def(alias).flags |= Flags::DECLARATION.when(node.kind() == ASSOCIATED_TYPE);
        let this = self.this;
        self.inside(alias, node, |walker| {
            walker.this = this;
            walker.b.def(alias).ty = walker.type_in(node.field(field::TYPE).or(node.field(field::BOUNDS)));
        });
        Some(())
    }
}
