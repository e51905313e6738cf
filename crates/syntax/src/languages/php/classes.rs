//! Classes, interfaces, traits and enums, with their properties and constants.

use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Flags, NameId, Space};
use snapdex_model::{ReferenceKind, Span, SymbolKind, Visibility};

use super::vocabulary::*;
use super::{Class, Walker};
use crate::builder::Draft;
use crate::tree::Node;
use crate::visit::Visit;

/// The most bytes of a first line that stand in for a signature.
const MAX_FIRST_LINE: usize = 200;

impl<'t> Walker<'_, 't> {
    /// Makes a symbol with the documentation, attributes and modifiers of `node`.
    pub(super) fn symbol(&mut self, def: DefId, kind: SymbolKind, node: Node<'t>, name: Span) -> &mut Draft {
        let attributes = node.field(field::ATTRIBUTES);
        self.visit_optional(attributes);
        let after = Span { start: attributes.map_or(node.start(), Node::end), end: node.end() };
        let start = after.end - self.b.text(after).trim_start().len() as u32;
        let first_line = self.b.text(Span { start, ..after }).lines().next().unwrap_or_default();
        let end = node.field(field::BODY).map(Node::start).or((kind.is_callable()).then(|| node.end()));
        let end = end.unwrap_or(start + first_line.floor_char_boundary(MAX_FIRST_LINE) as u32);
        let signature = self.b.header(start, end);
        let visibility = match node.child(VISIBILITY).map(|word| self.b.text(word)) {
            Some("private") => Visibility::Private,
            Some("protected") => Visibility::Protected,
            _ => Visibility::Public,
        };
        self.b.def(def).flags |= Flags::STATIC.when(node.has(STATIC))
            | Flags::PRIVATE.when(visibility == Visibility::Private && kind.is_callable());
        let doc = self.b.comments_before(node.start());
        let symbol = self.b.symbol(def, kind, node, name);
        (symbol.signature, symbol.doc, symbol.visibility) = (signature, doc, visibility);
        symbol.is_decorated = attributes.is_some();
        symbol
    }

    /// Declares a member of the class that the walker is in, or else a name of the namespace.
    pub(super) fn declare(&mut self, class: Option<Class>, kind: DefKind, name: Span, space: Space) -> DefId {
        let name = self.b.name_of(name);
        let def = self.b.declare_member(class.map_or(DefId::ROOT, |class| class.def), kind, name);
        self.b.def(def).space = space;
        def
    }

    pub(super) fn class_declaration(&mut self, node: Node<'t>) -> Option<()> {
        let name = node.field(field::NAME)?.span();
        let def = self.declare(None, DefKind::Class, name, Space::TYPE);
        let kind = match node.kind() {
            INTERFACE => SymbolKind::Interface,
            TRAIT => SymbolKind::Trait,
            ENUM => SymbolKind::Enum,
            _ => SymbolKind::Class,
        };
        let is_test = node.child(BASE_CLAUSE).is_some_and(|base| self.b.text(base).ends_with("TestCase"));
        self.b.def(def).flags |= Flags::INTERFACE.when(kind == SymbolKind::Interface) | Flags::TEST.when(is_test);
        self.symbol(def, kind, node, name);
        self.class_body(def, node)
    }

    pub(super) fn anonymous_class(&mut self, node: Node<'t>) -> ExprId {
        self.visit_optional(node.child(ARGUMENTS));
        let def = self.b.create(DefKind::Class, NameId::EMPTY);
        self.class_body(def, node);
        let class = self.b.add(Expr::Def(def));
        self.b.add(Expr::Instance(class))
    }

    fn class_body(&mut self, def: DefId, node: Node<'t>) -> Option<()> {
        let (body, doc) = (node.field(field::BODY)?, self.b.comments_before(node.start()));
        self.b.enter(def);
        self.templates(doc);
        // A trait's methods come before the parent's.
        for traits in body.children().filter(|member| member.kind() == TRAIT_USE) {
            self.bases(Some(traits), ReferenceKind::Extends, doc);
        }
        let parent = self.bases(node.child(BASE_CLAUSE), ReferenceKind::Extends, doc);
        self.bases(node.child(INTERFACE_CLAUSE), ReferenceKind::Implements, doc);
        if node.kind() == ENUM {
            let this = self.b.add(Expr::Def(def));
            let base = self.b.builtin("BackedEnum", &[this]);
            self.b.inherit(base, ReferenceKind::Implements);
        }
        let outer = self.class.replace(Class { def, parent });
        self.visit_children(body);
        self.class = outer;
        self.b.leave();
        Some(())
    }

    /// Gives the last of them.
    fn bases(&mut self, clause: Option<Node<'t>>, kind: ReferenceKind, doc: Span) -> ExprId {
        let names = clause.into_iter().flat_map(Node::children).filter(|name| name.kind() != TRAIT_RULES);
        names.fold(ExprId::UNKNOWN, |_, name| {
            let base = self.name(name, Space::TYPE);
            let applied = self.with_type_arguments(base, self.b.text(name), doc);
            self.b.inherit(applied, kind);
            base
        })
    }

    /// Declares the names that `as` gives to the methods of traits.
    pub(super) fn trait_aliases(&mut self, node: Node<'t>) -> Option<()> {
        for rule in node.child(TRAIT_RULES)?.children().filter(|rule| rule.kind() == TRAIT_ALIAS) {
            let original = rule.first()?;
            let Some(alias) = rule.children().skip(1).find(|part| part.kind() == NAME) else { continue };
            let method = match original.kind() {
                CLASS_CONSTANT => {
                    let owner = self.class_name(original.first()?);
                    self.b.member(owner, original.children().last()?, Space::METHOD)
                }
                _ => {
                    let inherited = self.b.add(Expr::Super(self.class?.def));
                    self.b.member(inherited, original, Space::METHOD)
                }
            };
            let import = self.declare(self.class, DefKind::Import, alias.span(), Space::METHOD);
            self.b.def(import).value = method;
        }
        Some(())
    }

    /// Declares the property that a variable names.
    pub(super) fn property(&mut self, node: Node<'t>, variable: Node<'t>, ty: ExprId) -> &mut Draft {
        let name = self.without_sigil(variable);
        let def = self.declare(self.class, DefKind::Variable, name, Space::VALUE);
        self.b.def(def).ty = ty;
        self.symbol(def, SymbolKind::Field, node, name)
    }

    pub(super) fn without_sigil(&self, variable: Node<'t>) -> Span {
        Span { start: variable.start() + u32::from(self.b.text(variable).starts_with('$')), end: variable.end() }
    }

    pub(super) fn properties(&mut self, node: Node<'t>) {
        let (declared, doc) = (self.ty(node.field(field::TYPE)), self.b.comments_before(node.start()));
        for (position, element) in node.children().filter(|child| child.kind() == PROPERTY).enumerate() {
            let Some(variable) = element.field(field::NAME) else { continue };
            let ty = self.documented(doc, "var", self.b.text(variable), declared);
            self.visit_optional(element.field(field::DEFAULT));
            let symbol = self.property(node, variable, ty);
            if position > 0 {
                symbol.span = element.span();
            }
        }
        self.visit_optional(node.child(PROPERTY_HOOKS));
    }

    pub(super) fn constants(&mut self, node: Node<'t>) {
        self.ty(node.field(field::TYPE));
        for (position, element) in node.children().filter(|child| child.kind() == CONSTANT).enumerate() {
            let Some(name) = element.first().map(Node::span) else { continue };
            let def = self.declare(self.class, DefKind::Variable, name, Space::VALUE);
            self.b.def(def).value = self.visit_optional(element.children().nth(1));
            let symbol = self.symbol(def, SymbolKind::Constant, node, name);
            if position > 0 {
                symbol.span = element.span();
            }
        }
    }

    pub(super) fn enum_case(&mut self, node: Node<'t>) -> Option<()> {
        let name = node.field(field::NAME)?.span();
        let def = self.declare(self.class, DefKind::Variable, name, Space::VALUE);
        self.b.def(def).ty = self.relative_class("self")?;
        self.visit_optional(node.field(field::VALUE));
        self.symbol(def, SymbolKind::Variant, node, name);
        Some(())
    }
}
