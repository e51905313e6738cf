//! Qualified names, types, namespaces and `using`.

use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Flags, NameId, Space};
use snapdex_model::{ReferenceKind, Span, SymbolKind, Visibility};

use super::vocabulary::*;
use super::{Place, Walker};
use crate::builder::{Exprs, Reach};
use crate::languages::c::lexer::{Class, Lexer};
use crate::tree::Node;
use crate::visit::Visit;

/// The last part of a name, without template arguments.
pub(super) fn last_part(mut name: Node<'_>) -> Node<'_> {
    while let (QUALIFIED | DEPENDENT_NAME | TEMPLATE_FUNCTION | TEMPLATE_METHOD | TEMPLATE_TYPE, Some(inner)) =
        (name.kind(), name.field(field::NAME).or(name.first()))
    {
        name = inner;
    }
    name
}

impl<'t> Walker<'_, 't> {
    /// A use of a name, which may be qualified and have template arguments, as a member of `object` if there is one.
    pub(super) fn name(&mut self, object: Option<ExprId>, node: Node<'t>, space: Space) -> Option<ExprId> {
        match node.kind() {
            QUALIFIED => {
                let scope = match node.field(field::SCOPE) {
                    Some(scope) => self.name(object, scope, Space::TYPE).unwrap_or_default(),
                    None => self.global_namespace(),
                };
                self.name(Some(scope), node.field(field::NAME)?, space)
            }
            DEPENDENT_NAME => self.name(object, node.first()?, space),
            TEMPLATE_FUNCTION | TEMPLATE_METHOD | TEMPLATE_TYPE => {
                let (template, arguments) = (self.name(object, node.first()?, space)?, self.template_arguments(node));
                Some(self.c.b.apply(template, &arguments))
            }
            DECLTYPE => Some(self.visit(node)),
            _ => {
                let span = Some(node.span()).filter(|span| !span.is_empty())?;
                let name = self.spelling(span);
                let expr = match object {
                    Some(object) => self.c.b.add(Expr::Member(object, name, space)),
                    None => self.c.b.lookup(name, space, span.start),
                };
                Some(self.c.b.mention(expr, space, span.start))
            }
        }
    }

    /// A name as it is written, but with a space only between words, as in `operator==` and `operator bool`.
    pub(super) fn spelling(&mut self, name: Span) -> NameId {
        let text = self.c.b.text(name);
        if !text.contains(char::is_whitespace) {
            return self.c.b.intern(text);
        }
        let joined = text.split_whitespace().fold(String::new(), |joined, word| {
            let is_apart = joined.ends_with(char::is_alphanumeric) && word.starts_with(char::is_alphanumeric);
            joined + if is_apart { " " } else { "" } + word
        });
        self.c.b.intern(joined)
    }

    pub(super) fn template_arguments(&mut self, node: Node<'t>) -> Exprs {
        node.field(field::ARGUMENTS).into_iter().flat_map(Node::children).map(|argument| self.visit(argument)).collect()
    }

    fn global_namespace(&mut self) -> ExprId {
        self.c.b.module("::")
    }

    pub(super) fn pointer_to(&mut self, ty: ExprId) -> ExprId {
        self.c.b.builtin("__pointer", &[ty])
    }

    /// A built-in type, which is known by how it is written.
    pub(super) fn primitive(&mut self, node: Node<'t>) -> ExprId {
        let name = self.spelling(node.span());
        self.c.b.add(Expr::Builtin(name))
    }

    /// Enters what qualifies the name of a definition. Gives how many scopes that is, and the innermost.
    pub(super) fn enter_qualifiers(&mut self, mut name: Node<'t>) -> (usize, Option<ExprId>) {
        let (mut depth, mut named) = (0, None);
        while let (QUALIFIED, Some(inner)) = (name.kind(), name.field(field::NAME)) {
            if let Some(scope) = name.field(field::SCOPE).map(last_part) {
                let (ty, id) = (self.name(named, scope, Space::TYPE).unwrap_or_default(), self.c.b.name_of(scope));
                let qualifier = self.enter_module(id);
                self.c.b.def(qualifier).ty = ty;
                (depth, named) = (depth + 1, Some(ty));
            }
            name = inner;
        }
        (depth, named)
    }

    /// No name leads to it: the resolver knows namespaces by their full names.
    fn enter_module(&mut self, name: NameId) -> DefId {
        let module = self.c.b.declare_member(self.c.b.owner(), DefKind::Module, name);
        self.c.b.def(module).space = Space::NONE;
        self.c.b.def(module).flags |= Flags::OPEN;
        self.c.b.enter(module);
        module
    }

    pub(super) fn leave(&mut self, depth: usize) {
        (0..depth).for_each(|_| self.c.b.leave());
    }

    fn words(&self, node: Option<Node<'t>>) -> impl Iterator<Item = Span> + use<'t> {
        let tokens = Lexer::within(self.c.source, node.map(Node::span).unwrap_or_default());
        tokens.filter(|token| token.class == Class::Name).map(|token| token.span)
    }

    /// What an inline or unnamed namespace holds belongs to the one around it.
    pub(super) fn namespace(&mut self, node: Node<'t>) {
        let (outer, name) = (self.place, node.field(field::NAME));
        let mut depth = 0;
        for word in self.words(name.filter(|_| !self.c.b.text(node).starts_with("inline"))) {
            let id = self.c.b.name_of(word);
            self.place.namespace = self.enter_module(id);
            depth += 1;
            if name.is_some_and(|name| name.end() == word.end) {
                let doc = self.c.b.comments_before(node.start());
                self.c.b.symbol(self.place.namespace, SymbolKind::Module, node, word).doc = doc;
            }
        }
        if name.is_none() {
            self.place = Place { visibility: Visibility::Private, ..outer };
        }
        self.visit_optional(node.field(field::BODY));
        self.c.catch_up(node.end());
        self.leave(depth);
        self.place = outer;
    }

    pub(super) fn namespace_alias(&mut self, node: Node<'t>) -> Option<()> {
        let named = self.words(node.children().nth(1)).fold(None, |scope, word| {
            Some(match scope {
                Some(scope) => self.c.b.member(scope, word, Space::TYPE),
                None => self.c.b.name(word, Space::TYPE),
            })
        });
        self.import(node.first()?.span(), named?, node.end());
        Some(())
    }

    pub(super) fn using(&mut self, node: Node<'t>) -> Option<()> {
        let path = node.first()?;
        if node.has(NAMESPACE_KEYWORD) {
            // A directive in a function is taken to apply to all of its namespace.
            let namespace = self.name(None, path, Space::TYPE)?;
            self.c.b.enter(self.place.namespace);
            self.c.b.glob(namespace, Flags::NONE);
            self.c.b.leave();
            return Some(());
        }
        let (name, named) = (last_part(path).span(), self.name(None, path, Space::VALUE | Space::TYPE)?);
        self.c.b.mark(named, ReferenceKind::Import);
        let inherits_constructors =
            self.words(Some(path)).filter(|&word| self.c.b.text(word) == self.c.b.text(name)).count() > 1;
        if !inherits_constructors || self.is_in_namespace() {
            self.import(name, named, node.end());
        }
        Some(())
    }

    pub(super) fn import(&mut self, name: Span, value: ExprId, offset: u32) {
        let name = self.spelling(name);
        let import = self.c.b.declare(DefKind::Import, name, Space::VALUE | Space::TYPE, Reach::From(offset));
        self.c.b.def(import).value = value;
    }
}
