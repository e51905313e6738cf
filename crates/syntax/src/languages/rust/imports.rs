//! Paths, `use`, `mod` and `extern crate`.
//!
//! The modules that the rules find are `crate`, `super`, `self/a/b` for the file of `mod b;` inside `mod a {}`,
//! `path/FILE` for a `#[path]`, and `::name` for a crate.

use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Flags, Space};
use snapdex_model::{ReferenceKind, Span, SymbolKind};

use super::attributes::Attributes;
use super::vocabulary::*;
use super::{Walker, item_reach};
use crate::tree::Node;

/// The path that the entries of a `use` list continue.
#[derive(Clone, Copy)]
struct Prefix<'n> {
    expr: ExprId,
    /// The first segment of the whole path.
    root: Node<'n>,
    last: Node<'n>,
}

impl<'t> Walker<'_, 't> {
    /// A path whose last segment is looked up in `space`.
    pub(super) fn path(&mut self, node: Node, space: Space) -> ExprId {
        match node.kind() {
            SCOPED_IDENTIFIER | SCOPED_TYPE_IDENTIFIER => {
                let qualifier = node.field(field::PATH).map(|path| self.path(path, Space::TYPE));
                let name = node.field(field::NAME).map(Node::span).unwrap_or_default();
                qualifier
                    .map(|qualifier| self.segment(qualifier, name, space))
                    .unwrap_or_else(|| self.extern_crate(name))
            }
            IDENTIFIER | TYPE_IDENTIFIER | SELF | SUPER | CRATE => self.first_segment(node.span(), space),
            _ => self.ty(node),
        }
    }

    pub(super) fn first_segment(&mut self, name: Span, space: Space) -> ExprId {
        match self.b.text(name) {
            "self" if space == Space::VALUE => self.unrecorded(name, space),
            "self" => self.b.add(Expr::Def(self.modules.last().copied().unwrap_or(DefId::ROOT))),
            "super" if self.modules.is_empty() => self.b.module("super"),
            "super" => self.b.add(Expr::Def(self.modules.iter().rev().nth(1).copied().unwrap_or(DefId::ROOT))),
            "crate" | "$crate" => self.b.module("crate"),
            "Self" => self.this.map(|this| self.b.add(Expr::This(this))).unwrap_or_default(),
            "std" => self.extern_crate(name),
            // These say nothing of the value that the other branches hold.
            "None" | "Err" if space != Space::TYPE => self.b.add(Expr::Null),
            "Some" | "Ok" => self.unrecorded(name, space),
            _ => self.b.name(name, space),
        }
    }

    pub(super) fn segment(&mut self, qualifier: ExprId, name: Span, space: Space) -> ExprId {
        match (self.b.text(name), self.b.expr(qualifier)) {
            ("super", Expr::Module(outer)) => self.b.module(format!("{}/super", self.b.spelling(outer))),
            ("super", Expr::Def(DefId::ROOT)) => self.b.module("super"),
            ("super", Expr::Def(inner)) => {
                let outer = self.b.def(inner).parent;
                self.b.add(Expr::Def(outer))
            }
            _ => self.b.member(qualifier, name, if space == Space::VALUE { Space::METHOD } else { space }),
        }
    }

    /// A name whose uses are not worth recording, since it is all but never a symbol's.
    fn unrecorded(&mut self, name: Span, space: Space) -> ExprId {
        let id = self.b.name_of(name);
        self.b.lookup(id, space, name.start)
    }

    fn extern_crate(&mut self, name: Span) -> ExprId {
        match self.b.text(name) {
            "self" => self.b.module("crate"),
            name => self.b.module(format!("::{name}")),
        }
    }

    pub(super) fn extern_crate_item(&mut self, node: Node, flags: Flags) -> Option<()> {
        self.b.import_statement(node);
        let name = node.field(field::NAME)?;
        let (written, module) = (self.b.name_of(name), self.extern_crate(name.span()));
        self.b.import(written, module, node.start());
        self.declare_import(node.field(field::ALIAS).unwrap_or(name).span(), module, Space::TYPE, flags);
        Some(())
    }

    pub(super) fn module_item(&mut self, node: Node, attributes: Attributes) -> Option<()> {
        let name = node.field(field::NAME)?;
        // The items that were given to the macro were read outside this module, and need what it puts beside them.
        if self.expansion.as_ref().is_some_and(|expansion| expansion.adds_to_items) {
            self.statements(node.field(field::BODY)?);
            return Some(());
        }
        let module = self.item(node, DefKind::Module, SymbolKind::Module, Space::TYPE, attributes)?;
        if let Some(body) = node.field(field::BODY) {
            self.b.def(module).flags |= Flags::OPEN | Flags::ISOLATED;
            self.b.enter(module);
            self.modules.push(module);
            self.statements(body);
            self.modules.pop();
            self.b.leave();
            return Some(());
        }
        let mut specifier = String::from(if attributes.path.is_some() { "path/" } else { "self/" });
        for position in 0..self.modules.len() {
            let outer = self.b.def(self.modules[position]).name;
            specifier.extend([self.b.spelling(outer), "/"]);
        }
        specifier
            .push_str(self.b.text(attributes.path.unwrap_or(name.span())).trim_matches('"').trim_start_matches("r#"));
        self.b.set("mod", &specifier);
        let (written, file) = (self.b.name_of(name), self.b.module(specifier));
        self.b.def(module).value = file;
        self.b.import(written, file, node.start());
        Some(())
    }

    pub(super) fn use_tree(&mut self, node: Node, flags: Flags) {
        self.use_entry(node, None, "", flags);
    }

    /// `written` is the text of the `prefix`.
    fn use_entry<'n>(&mut self, node: Node<'n>, prefix: Option<Prefix<'n>>, written: &str, flags: Flags) -> Option<()> {
        let path = match node.kind() {
            USE_LIST => None,
            SCOPED_USE_LIST | USE_AS => node.field(field::PATH),
            USE_WILDCARD => node.first(),
            _ => Some(node),
        };
        let is_leaf = !matches!(node.kind(), USE_LIST | SCOPED_USE_LIST | USE_WILDCARD);
        let path = path.filter(|path| path.kind() != SELF || prefix.is_none());
        let space = if is_leaf && path.is_some() { Space::ALL } else { Space::TYPE };
        let whole = path.map_or(prefix, |path| self.use_path(path, prefix, space));
        let written = joined(written, path.map_or("", |path| self.b.text(path)));
        if matches!(node.kind(), USE_LIST | SCOPED_USE_LIST) {
            for entry in node.field(field::LIST).unwrap_or(node).children() {
                self.use_entry(entry, whole, &written, flags);
            }
            return Some(());
        }
        let whole = whole?;
        let module = if space == Space::ALL {
            written.rsplit_once("::").map_or(&*written, |(module, _)| module)
        } else {
            &written
        };
        let module = self.b.intern(module.to_owned());
        self.b.import(module, whole.expr, node.start());
        self.b.mark(whole.expr, ReferenceKind::Import);
        if !is_leaf {
            self.b.glob(whole.expr, flags);
            return Some(());
        }
        let name = node.field(field::ALIAS).unwrap_or(whole.last);
        if self.b.text(name) != self.b.text(whole.root) {
            self.declare_import(name.span(), whole.expr, space, flags);
        } else if whole.root.start() != whole.last.start() {
            // In `use log::log`, the first `log` is not the one being declared.
            self.declare_import(name.span(), whole.expr, space.without(Space::TYPE), flags);
        } else if !flags.has(Flags::PRIVATE) {
            let (module, textual) = (self.extern_crate(name.span()), self.b.module("crate"));
            let id = self.b.name_of(name);
            let textual = self.b.add(Expr::Member(textual, id, Space::MACRO));
            self.declare_import(name.span(), module, Space::TYPE, flags);
            self.declare_import(name.span(), textual, Space::MACRO, flags);
        }
        Some(())
    }

    fn use_path<'n>(&mut self, node: Node<'n>, prefix: Option<Prefix<'n>>, space: Space) -> Option<Prefix<'n>> {
        let last = node.field(field::NAME).unwrap_or(node);
        let prefix = match node.field(field::PATH) {
            Some(path) => self.use_path(path, prefix, Space::TYPE),
            None if node.kind() == SCOPED_IDENTIFIER => {
                return Some(Prefix { expr: self.extern_crate(last.span()), root: node, last });
            }
            None => prefix,
        };
        Some(match prefix {
            Some(prefix) => Prefix { expr: self.segment(prefix.expr, last.span(), space), last, ..prefix },
            None => Prefix { expr: self.first_segment(last.span(), space), root: last, last },
        })
    }

    pub(super) fn declare_import(&mut self, name: Span, value: ExprId, space: Space, flags: Flags) {
        let name = self.b.name_of(name);
        let import = self.b.declare(DefKind::Import, name, space, item_reach(flags));
        self.b.def(import).value = value;
        self.b.def(import).flags |= flags;
        self.note_wrappers(import);
    }

    /// The name that matters in a path, a type or a callee.
    pub(super) fn last_name(&self, mut node: Node) -> &'t str {
        const INNER: [crate::grammar::Field; 5] =
            [field::NAME, field::TYPE, field::FUNCTION, field::FIELD, field::TRAIT];
        while let Some(inner) = node.children().find(|child| INNER.contains(&child.role())) {
            node = inner;
        }
        self.b.text(node)
    }
}

fn joined(prefix: &str, path: &str) -> String {
    [prefix, if prefix.is_empty() || path.is_empty() { "" } else { "::" }, path].concat()
}
