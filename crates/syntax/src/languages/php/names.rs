//! Namespaces, imports, and the names that they qualify.

use snapdex_model::facts::{DefKind, Expr, ExprId, Space};
use snapdex_model::{ReferenceKind, Span};

use super::Walker;
use super::vocabulary::*;
use crate::builder::{Exprs, Reach};
use crate::tree::Node;
use crate::visit::Visit;

impl<'t> Walker<'_, 't> {
    pub(super) fn namespace(&mut self, node: Node<'t>) {
        self.namespace = node.field(field::NAME).map_or("", |name| self.b.text(name));
        self.aliases.clear();
        self.b.set("namespace", self.namespace);
        self.visit_optional(node.field(field::BODY));
    }

    pub(super) fn imports(&mut self, node: Node<'t>) {
        self.b.import_statement(node);
        let prefix = node.child(NAMESPACE_NAME).map_or("", |prefix| self.b.text(prefix));
        for clause in node.field(field::BODY).unwrap_or(node).children().filter(|child| child.kind() == USE_CLAUSE) {
            let Some(path) = clause.first() else { continue };
            let has = |keyword| node.has(keyword) || clause.has(keyword);
            let space = match (has(FUNCTION_KEYWORD), has(CONST_KEYWORD)) {
                (true, _) => Space::METHOD,
                (_, true) => Space::VALUE,
                _ => Space::TYPE,
            };
            let (written, name) = (self.b.text(path), self.last_part(path));
            let full = format!("{prefix}\\{written}").trim_start_matches('\\').to_owned();
            let imported = self.absolute(&full, space);
            self.b.site(imported, ReferenceKind::Import, name.start);
            let alias = self.b.text(clause.field(field::ALIAS).map_or(name, Node::span));
            let (id, module) = (self.b.intern(alias), self.b.intern(full.clone()));
            let import = self.b.declare_local(DefKind::Import, id, space, Reach::From(node.end()));
            self.b.def(import).value = imported;
            self.b.import(module, imported, path.start());
            if space == Space::TYPE {
                self.aliases.insert(alias, full);
            }
        }
    }

    /// An `include` or a `require` of a literal path, which may follow `__DIR__`.
    pub(super) fn include(&mut self, node: Node<'t>) -> Option<()> {
        let mut path = node.first()?;
        self.visit(path);
        if path.kind() == PARENTHESIZED {
            path = path.first()?;
        }
        if path.kind() == BINARY && matches!(self.b.text(path.first()?), "__DIR__" | "dirname(__FILE__)") {
            path = path.field(field::RIGHT)?;
        }
        let written = self.b.text(self.string_content(path)?).trim_start_matches('/');
        let (name, module) = (self.b.intern(written), self.b.module(format!("./{written}")));
        self.b.import(name, module, node.start());
        Some(())
    }

    /// What stands between the quotes of a string that interpolates nothing.
    pub(super) fn string_content(&self, node: Node<'t>) -> Option<Span> {
        let text = self.b.text(node);
        let is_plain = matches!(node.kind(), STRING | ENCAPSED_STRING) && text.len() > 2 && !text.contains('$');
        is_plain.then(|| Span { start: node.start() + 1, end: node.end() - 1 })
    }

    fn last_part(&self, path: Node<'t>) -> Span {
        let start = self.b.text(path).rfind('\\').map_or(0, |separator| separator + 1);
        Span { start: path.start() + start as u32, end: path.end() }
    }

    fn absolute(&mut self, path: &str, space: Space) -> ExprId {
        let path = path.trim_start_matches('\\');
        let (namespace, name) = path.rsplit_once('\\').unwrap_or(("", path));
        let (namespace, name) = (self.b.module(namespace.to_owned()), self.b.intern(name.to_owned()));
        self.b.add(Expr::Member(namespace, name, space))
    }

    /// What a name means that is written at `offset`, qualified or not. It makes no site.
    pub(super) fn path(&mut self, path: &'t str, space: Space, offset: u32) -> ExprId {
        let full = match path.split_once('\\') {
            None => {
                let name = self.b.intern(path);
                return self.b.lookup(name, space, offset);
            }
            Some(("", rest)) => rest.to_owned(),
            Some(("namespace", rest)) => format!("{}\\{rest}", self.namespace),
            Some((first, rest)) => match self.aliases.get(first) {
                Some(imported) => format!("{imported}\\{rest}"),
                None => format!("{}\\{path}", self.namespace),
            },
        };
        self.absolute(&full, space)
    }

    /// A use of a name, qualified or not.
    pub(super) fn name(&mut self, node: Node<'t>, space: Space) -> ExprId {
        let expr = self.path(self.b.text(node), space, node.start());
        self.b.mention(expr, space, self.last_part(node).start)
    }

    /// The class that `self`, `static` or `parent` means here.
    pub(super) fn relative_class(&mut self, word: &str) -> Option<ExprId> {
        match (word, self.class) {
            ("self", Some(class)) => Some(self.b.add(Expr::Def(class.def))),
            ("static" | "$this", Some(class)) => Some(self.b.add(Expr::This(class.def))),
            ("parent", Some(class)) => Some(class.parent),
            ("self" | "static" | "parent" | "$this", None) => Some(ExprId::UNKNOWN),
            _ => None,
        }
    }

    /// What stands where a class is named, which may be any expression.
    pub(super) fn class_name(&mut self, node: Node<'t>) -> ExprId {
        match node.kind() {
            NAME | QUALIFIED_NAME | RELATIVE_NAME | RELATIVE_SCOPE => {
                self.relative_class(self.b.text(node)).unwrap_or_else(|| self.name(node, Space::TYPE))
            }
            _ => self.visit(node),
        }
    }

    /// The classes in a declared type. Other types have no members, and are unknown.
    pub(super) fn ty(&mut self, node: Option<Node<'t>>) -> ExprId {
        let Some(node) = node else { return ExprId::UNKNOWN };
        if node.kind() == NAMED_TYPE {
            return node.first().map_or(ExprId::UNKNOWN, |name| self.class_name(name));
        }
        if let Some(class) = self.relative_class(self.b.text(node)) {
            return class;
        }
        let parts: Exprs = node.children().map(|part| self.ty(Some(part))).collect();
        match node.kind() {
            INTERSECTION_TYPE => self.b.join(Expr::Intersection, &parts),
            _ => parts.into_iter().fold(ExprId::UNKNOWN, |all, part| self.b.either(all, part)),
        }
    }
}
