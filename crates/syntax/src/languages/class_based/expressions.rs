//! Names, members, types and operators.

use snapdex_model::Span;
use snapdex_model::facts::{DefKind, Expr, ExprId, NameId, Space};

use super::Walker;
use crate::builder::Exprs;
use crate::tree::Node;

impl<'t> Walker<'_, 't> {
    pub(super) fn name(&mut self, name: impl Into<Span>, space: Space) -> ExprId {
        let (name, builtins) = (name.into(), self.syntax.builtins);
        match builtins.iter().find(|(written, _)| space == Space::TYPE && *written == self.b.text(name)) {
            Some((_, builtin)) => self.b.builtin(builtin, &[]),
            None => self.b.name(name, space),
        }
    }

    pub(super) fn member(&mut self, object: ExprId, name: impl Into<Span>, space: Space) -> ExprId {
        let member = self.b.member(object, name, space);
        self.derived(object, member)
    }

    /// `a.b.c`, whose last name is in `space` and whose others are in `qualifiers`.
    pub(super) fn path(&mut self, names: impl Iterator<Item = Node<'t>>, qualifiers: Space, space: Space) -> ExprId {
        let (mut names, mut path) = (names.peekable(), None);
        while let Some(name) = names.next() {
            let space = if names.peek().is_some() { qualifiers } else { space };
            path = Some(match path {
                Some(outer) => self.member(outer, name, space),
                None => self.name(name, space),
            });
        }
        path.unwrap_or_default()
    }

    /// A generic type or function with the type arguments in `list`, if there is one.
    pub(super) fn applied(&mut self, generic: ExprId, list: Option<Node<'t>>) -> ExprId {
        let arguments = self.types(super::inside(list));
        self.b.apply(generic, &arguments)
    }

    pub(super) fn types(&mut self, nodes: impl IntoIterator<Item = Node<'t>>) -> Exprs {
        nodes.into_iter().map(|node| self.ty(node)).collect()
    }

    /// All of the types, or the only one.
    pub(super) fn all_of(&mut self, nodes: impl IntoIterator<Item = Node<'t>>) -> ExprId {
        let types = self.types(nodes);
        self.b.all_of(&types)
    }

    /// The value of any one of the nodes.
    pub(super) fn any_of(&mut self, nodes: impl IntoIterator<Item = Node<'t>>) -> ExprId {
        nodes.into_iter().fold(ExprId::UNKNOWN, |others, node| {
            let value = self.value(node);
            self.b.either(others, value)
        })
    }

    /// `T?`, which is a `T` but for the choice among overloads.
    pub(super) fn nullable(&mut self, ty: Option<Node<'t>>) -> ExprId {
        match self.ty(ty) {
            ExprId::UNKNOWN => ExprId::UNKNOWN,
            ty => self.b.join(Expr::Union, &[ty]),
        }
    }

    /// A tuple of values or of types; one part stands for itself.
    pub(super) fn tuple(&mut self, parts: impl IntoIterator<Item = Node<'t>>, space: Space) -> ExprId {
        match parts.into_iter().map(|part| self.visit(part, space)).collect::<Exprs>()[..] {
            [only] => only,
            ref parts => self.b.join(Expr::Tuple, parts),
        }
    }

    /// A literal of a built-in type, whose children may hold code.
    pub(super) fn literal(&mut self, node: Node<'t>, ty: &'static str) -> ExprId {
        self.sequence(node.children());
        self.b.literal(ty, &[])
    }

    /// A built-in collection of these elements.
    pub(super) fn collection(&mut self, elements: impl IntoIterator<Item = Node<'t>>, ty: &'static str) -> ExprId {
        let mut elements = elements.into_iter();
        let first = self.value(elements.next());
        self.sequence(elements);
        self.b.literal(ty, &[first])
    }

    pub(super) fn cast(&mut self, value: Option<Node<'t>>, ty: Option<Node<'t>>) -> ExprId {
        let (value, ty) = (self.value(value), self.ty(ty));
        self.expect(value, ty);
        self.b.wrap(Expr::Instance, ty)
    }

    /// The `this` of the class around the walker that has this name.
    pub(super) fn outer_this(&mut self, name: Node<'t>) -> Option<ExprId> {
        let name = self.b.name_of(name);
        let class = self.classes.iter().rev().map(|class| class.def).find(|&class| self.b.def(class).name == name)?;
        Some(self.b.add(Expr::This(class)))
    }

    pub(super) fn superclass_value(&mut self) -> Option<ExprId> {
        let class = self.classes.last()?.def;
        Some(self.b.add(Expr::Super(class)))
    }

    /// A type that only the context tells, as before the dot of `.red` or after the `new` of `new()`.
    pub(super) fn contextual_type(&mut self, name: NameId) -> ExprId {
        let alias = self.b.create(DefKind::Alias, name);
        let ty = self.b.add(Expr::Def(alias));
        self.awaiting_type.insert(ty, alias);
        ty
    }

    /// A static member of the type that the context expects.
    pub(super) fn contextual_member(&mut self, name: Node<'t>, space: Space) -> ExprId {
        let ty = self.contextual_type(NameId::EMPTY);
        self.member(ty, name, space)
    }

    /// Notes that `outer` awaits the same type as `inner`, if that awaits one.
    pub(super) fn derived(&mut self, inner: ExprId, outer: ExprId) -> ExprId {
        if let Some(&alias) = self.awaiting_type.get(&inner) {
            self.awaiting_type.insert(outer, alias);
        }
        outer
    }

    /// Says that `value` stands where a `ty` is expected.
    pub(super) fn expect(&mut self, value: ExprId, ty: ExprId) {
        if let Some(&alias) = self.awaiting_type.get(&value) {
            self.b.def(alias).ty = ty;
        } else if let Expr::Union(alternatives) = self.b.expr(value) {
            self.b.exprs_in(alternatives).into_iter().for_each(|alternative| self.expect(alternative, ty));
        } else {
            self.b.expect(value, ty);
        }
    }

    /// Says that `value` stands where one of the same type as `other` is expected.
    pub(super) fn expect_like(&mut self, value: ExprId, other: ExprId) {
        let ty = self.b.wrap(Expr::TypeOf, other);
        self.expect(value, ty);
    }
}
