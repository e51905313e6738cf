//! Fields, properties and locals, and what tests of type and patterns say of them.

use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Flags, NameId, Space};
use snapdex_model::{Span, SymbolKind};

use super::Walker;
use super::modifiers::Modifiers;
use crate::builder::Reach;
use crate::tree::Node;

/// One of the variables that a declaration lists.
pub(super) struct Variable<'t> {
    pub name: Node<'t>,
    /// Where its part of the declaration ends.
    pub end: u32,
    pub ty: ExprId,
    pub value: ExprId,
    /// The code that runs when it is read or set, the getter first.
    pub accessors: Vec<Node<'t>>,
}

impl<'t> Variable<'t> {
    pub fn new(name: Node<'t>, end: u32, ty: ExprId, value: ExprId) -> Self {
        Self { name, end, ty, value, accessors: Vec::new() }
    }
}

impl<'t> Walker<'_, 't> {
    /// Declares the variables of `node`, as fields or as locals. `read` visits each item and gives its parts.
    pub(super) fn variables<T>(
        &mut self,
        node: Node<'t>,
        items: impl IntoIterator<Item = T>,
        mut read: impl FnMut(&mut Self, T) -> Option<Variable<'t>>,
    ) {
        let mut shared: Option<Modifiers> = None;
        for item in items {
            let Some(variable) = read(self, item) else { continue };
            let name = variable.name.span();
            let (start, modifiers) = match shared {
                Some(modifiers) => (name.start, modifiers.starting_at(name.start)),
                None => (node.start(), *shared.insert(self.modifiers(node, name))),
            };
            let id = self.b.name_of(name);
            let def = self.b.declare(DefKind::Variable, id, Space::VALUE, Reach::From(variable.end));
            let computed = self.accessors(variable.ty, &variable.accessors);
            let value = self.b.either(variable.value, computed);
            self.initialise(def, variable.ty, value);
            if !self.b.is_among_members() {
                continue;
            }
            let kind = match self.b.owner() {
                _ if modifiers.has("const") => SymbolKind::Constant,
                DefId::ROOT => SymbolKind::Variable,
                _ => SymbolKind::Field,
            };
            self.symbol(
                def,
                kind,
                [Span { start, end: variable.end }, name],
                variable.accessors.first().copied(),
                modifiers,
            );
            if modifiers.has("override") || modifiers.flags.has(Flags::FALLBACK) {
                self.b.may_override(def, name.start);
            }
        }
    }

    /// Gives what the first of them returns.
    fn accessors(&mut self, ty: ExprId, accessors: &[Node<'t>]) -> ExprId {
        let Some((&getter, rest)) = accessors.split_first() else { return ExprId::UNKNOWN };
        let (function, given) = (self.b.create(DefKind::Function, NameId::EMPTY), self.b.wrap(Expr::Instance, ty));
        self.b.def(function).ty = ty;
        self.b.enter(function);
        self.with_subject(given, |walker| {
            walker.body_of(function, ExprId::UNKNOWN, |walker| {
                walker.sequence(rest.iter().copied());
                walker.value(getter)
            })
        });
        self.b.leave();
        self.b.def(function).value
    }

    fn initialise(&mut self, variable: DefId, ty: ExprId, value: ExprId) {
        self.expect(value, ty);
        self.b.assign(variable, ty, value);
    }

    /// Declares a local that is seen from `start` on.
    pub(super) fn bind_from(&mut self, name: &'t str, start: u32, ty: ExprId, value: ExprId) {
        let name = self.b.intern(name);
        let local = self.b.declare_local(DefKind::Variable, name, Space::VALUE, Reach::From(start));
        self.initialise(local, ty, value);
    }

    /// Declares a local of a pattern or a loop. It stays in scope to the end of the block, since flow is not followed.
    pub(super) fn bind(&mut self, name: impl Into<Option<Node<'t>>>, ty: ExprId, value: ExprId) {
        if let Some(name) = name.into() {
            self.bind_from(self.b.text(name), name.end(), ty, value);
        }
    }

    /// A loop over `sequence`, whose variables `bind` declares from the value of an element.
    pub(super) fn for_each(
        &mut self,
        sequence: Option<Node<'t>>,
        bind: impl FnOnce(&mut Self, ExprId),
        body: impl IntoIterator<Item = Node<'t>>,
    ) {
        let sequence = self.value(sequence);
        let element = self.part(sequence, 0);
        self.scoped(|walker| {
            bind(walker, element);
            walker.sequence(body);
        });
    }

    /// The part of a tuple at a position, or an element of any other sequence.
    pub(super) fn part(&mut self, whole: ExprId, position: usize) -> ExprId {
        self.b.part(whole, position as u32)
    }

    /// The value that a pattern takes from the parameter at a position of what built its subject.
    pub(super) fn payload(&mut self, builder: ExprId, position: usize) -> ExprId {
        let function = self.b.wrap(Expr::TypeOf, builder);
        self.b.wrap(|function| Expr::ParameterOf(function, position as u32), function)
    }

    pub(super) fn with_subject<T>(&mut self, subject: ExprId, visit: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.subject, subject);
        let result = visit(self);
        self.subject = outer;
        result
    }

    /// Visits an `if`, and gives the value of either branch.
    pub(super) fn conditional(
        &mut self,
        condition: Option<Node<'t>>,
        branches: impl Iterator<Item = Node<'t>> + Clone,
    ) -> ExprId {
        let consequence = branches.clone().next().map(Node::span).unwrap_or_default();
        let outer = std::mem::replace(&mut self.guarded, consequence);
        self.value(condition);
        self.guarded = outer;
        self.any_of(branches)
    }

    /// A test of type, after which a local has that type where the test holds.
    pub(super) fn type_test(&mut self, tested: Node<'t>, ty: Node<'t>, is_negated: bool) -> ExprId {
        let (_, narrowed, guarded) = (self.value(tested), self.ty(ty), self.guarded);
        if ty.end() <= guarded.start {
            let (start, end) = if is_negated { (guarded.end, u32::MAX) } else { (ty.end(), guarded.end) };
            self.narrow(tested.span(), narrowed, Span { start, end });
        }
        self.b.literal(self.syntax.boolean, &[])
    }

    /// Says that `name`, if it is that of a local, is of type `ty` too within `span`.
    pub(super) fn narrow(&mut self, name: Span, ty: ExprId, span: Span) {
        let text = self.b.text(name);
        if !text.chars().all(|letter| letter.is_alphanumeric() || letter == '_') {
            return;
        }
        let id = self.b.intern(text);
        let local = self.b.declared(id, Space::VALUE, span.start);
        if let Some(local) = local.filter(|&local| !self.b.def(local).flags.has(Flags::MEMBER)) {
            let before = self.b.add(Expr::Def(local));
            let before = self.b.add(Expr::TypeOf(before));
            let both = self.b.join(Expr::Intersection, &[ty, before]);
            self.b.narrow(id, both, span);
        }
    }
}
