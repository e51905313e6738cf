//! Variables, fields and typedefs.

use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Flags, Space};
use snapdex_model::{Span, SymbolKind, Visibility};

use super::Walker;
use super::declarators::Declarator;
use super::names::last_part;
use super::vocabulary::*;
use crate::builder::{Exprs, Reach};
use crate::tree::Node;
use crate::visit::Visit;

impl<'t> Walker<'_, 't> {
    pub(super) fn declaration(&mut self, node: Node<'t>) {
        let (specifier, first) = (node.field(field::TYPE), Declarator::read(node.field(field::DECLARATOR)));
        let is_local = !self.c.b.is_among_members();
        if first.function.is_some() && node.kind() != TYPEDEF && (!is_local || node.kind() == FUNCTION) {
            for part in node.fields(field::DECLARATOR) {
                if self.function(node, &Declarator::read(Some(part))).is_none() {
                    self.visit_optional(node.field(field::BODY));
                }
            }
            return;
        }
        let (whole, _) = self.whole(node);
        let defined = specifier.filter(|specifier| specifier.field(field::BODY).is_some());
        let tag = defined.and_then(|defined| defined.field(field::NAME));
        let own_name = first.name.filter(|&name| {
            let is_same = tag.is_none_or(|tag| self.c.b.text(tag) == self.c.b.text(name));
            node.kind() == TYPEDEF && defined.is_some() && first.is_plain() && is_same
        });
        let ty = match (defined, own_name) {
            (Some(defined), Some(name)) => self.class(defined, Some((whole, name))).unwrap_or_default(),
            // The fields of a member with no name are those of the class around it.
            (Some(defined), _) if tag.is_none() && first.name.is_none() && defined.kind() != ENUM => {
                self.visit_optional(defined.field(field::BODY))
            }
            _ => self.visit_optional(specifier),
        };
        let stands_alone = defined.is_none() && node.fields(field::DECLARATOR).count() == 1;
        for part in node.children().filter(|part| part.role() != field::TYPE) {
            match part.role() {
                field::DECLARATOR if own_name.is_some_and(|name| name.start() == part.start()) => {}
                field::DECLARATOR => _ = self.declared(node, part, if stands_alone { whole } else { part.span() }, ty),
                field::VALUE => {}
                _ => _ = self.visit(part),
            }
        }
    }

    fn declared(&mut self, node: Node<'t>, part: Node<'t>, whole: Span, specified: ExprId) -> Option<()> {
        let declarator = Declarator::read(Some(part));
        let (path, ty) = (declarator.name?, self.declared_type(specified, &declarator));
        if node.kind() == TYPEDEF {
            self.visit_optional(declarator.parameters());
            let alias = self.type_symbol(DefKind::Alias, SymbolKind::Type, whole, last_part(path).span());
            self.c.b.def(alias).ty = ty;
            return Some(());
        }
        let is_local = !self.c.b.is_among_members();
        let (is_field, specifiers) = (!self.is_in_namespace(), Span { start: node.start(), end: part.start() });
        let depth = if is_local { 0 } else { self.enter_qualifiers(path).0 };
        let value = self.initial_value(declarator.value.or(node.field(field::VALUE)), &declarator, ty);
        let name = last_part(path);
        let def = self.local(name, ty, value, name.end());
        self.note_constant(def, node);
        self.leave(depth);
        let is_bare = declarator.is_plain() && declarator.value.is_none() && declarator.function.is_none();
        let is_class = !matches!(self.c.b.expr(ty), Expr::Builtin(_) | Expr::Unknown);
        if is_bare
            && is_class
            && node.kind() == DECLARATION
            && node.field(field::VALUE).is_none()
            && !self.says(specifiers, "extern")
        {
            let object = self.c.b.add(Expr::Instance(ty));
            self.construct(object, &[], name.end() - 1);
        }
        if is_local {
            return Some(());
        }
        let is_static = self.says(specifiers, "static");
        let is_const = self.says(specifiers, "constexpr") || (self.says(specifiers, "const") && declarator.is_plain());
        let kind = match (is_const && (is_static || !is_field), is_field || depth > 0) {
            (true, _) => SymbolKind::Constant,
            (_, true) => SymbolKind::Field,
            _ => SymbolKind::Variable,
        };
        let visibility = if is_static && !is_field { Visibility::Private } else { self.place.visibility };
        let flags = self.flags()
            | Flags::PRIVATE.when(!is_field && visibility == Visibility::Private)
            | Flags::DECLARATION.when(declarator.value.is_none() && self.says(specifiers, "extern"));
        self.c.b.def(def).flags |= flags;
        let doc = self.c.doc(whole);
        let symbol = self.c.b.symbol(def, kind, whole, name);
        (symbol.doc, symbol.visibility) = (doc, visibility);
        Some(())
    }

    /// Visits what a variable is set to. Arguments make its type a call of a constructor.
    fn initial_value(&mut self, value: Option<Node<'t>>, declarator: &Declarator<'t>, ty: ExprId) -> ExprId {
        let arguments: Exprs = match (declarator.parameters(), value) {
            (Some(list), _) => list.children().map(|parameter| self.parameter_as_argument(parameter)).collect(),
            (_, Some(list)) if matches!(list.kind(), ARGUMENTS | INITIALIZER_LIST) => self.arguments(Some(list)),
            _ => return self.visit_optional(value),
        };
        if declarator.is_plain() {
            self.c.b.instantiate(ty, &arguments);
        }
        arguments.first().copied().unwrap_or_default()
    }

    /// The grammar reads the local `Cart cart(items)` as a prototype.
    fn parameter_as_argument(&mut self, parameter: Node<'t>) -> ExprId {
        let declarator = Declarator::read(parameter.field(field::DECLARATOR));
        let names = parameter.field(field::TYPE).filter(|name| !matches!(name.kind(), PRIMITIVE_TYPE | SIZED_TYPE));
        let value = names.and_then(|name| self.name(None, name, Space::VALUE)).unwrap_or_default();
        let Some(list) = declarator.parameters() else { return value };
        let arguments: Exprs = list.children().map(|inner| self.parameter_as_argument(inner)).collect();
        self.c.b.call(value, &arguments)
    }

    /// Declares a variable, or those of a structured binding, and gives the last.
    pub(super) fn local(&mut self, name: Node<'t>, ty: ExprId, value: ExprId, offset: u32) -> DefId {
        let mut last = None;
        for (part, field) in name
            .children()
            .filter(|_| name.kind() == BINDINGS)
            .zip(["first", "second"].into_iter().chain(std::iter::repeat("")))
        {
            let value = self.c.b.implied_member(value, field);
            last = Some(self.local(part, ExprId::UNKNOWN, value, offset));
        }
        last.unwrap_or_else(|| {
            let id = self.c.b.name_of(name);
            let def = self.c.b.declare(DefKind::Variable, id, Space::VALUE, Reach::From(offset));
            self.c.b.assign(def, ty, value);
            def
        })
    }

    pub(super) fn range_for(&mut self, node: Node<'t>) {
        self.visit_optional(node.field(field::INITIALIZER));
        let ((name, ty), range) = (self.typed_name(node), self.visit_optional(node.field(field::RIGHT)));
        let iterator = self.c.b.implied_call(range, "begin", &[]);
        let element = self.c.b.unwrapped(iterator, "*");
        if let Some(name) = name {
            let variable = self.local(name, ty, element, name.end());
            self.note_constant(variable, node);
        }
        self.visit_optional(node.field(field::BODY));
    }
}
