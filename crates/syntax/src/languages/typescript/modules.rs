//! Imports and exports.

use snapdex_model::facts::script::{DEFAULT_EXPORT, WHOLE_EXPORT};
use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Flags, NameId, Space};
use snapdex_model::{ReferenceKind, Span, SymbolKind};

use super::vocabulary::*;
use super::{Export, Statement, Walker, unquoted};
use crate::tree::Node;
use crate::visit::Visit;

impl<'t> Walker<'_, 't> {
    /// Finds out whether the file is a module, and which of its names are exported after they are declared.
    pub(super) fn survey_exports(&mut self, root: Node<'t>) {
        for statement in root.children() {
            match statement.kind() {
                IMPORT => self.is_module = true,
                EXPORT => {
                    self.is_module = true;
                    if statement.field(field::SOURCE).is_none() {
                        statement.children().for_each(|part| self.note_exported(part));
                    }
                }
                EXPRESSION_STATEMENT if self.is_common_js_export(statement) => {
                    self.is_module = true;
                    statement.children().for_each(|part| self.note_exported(part));
                }
                LEXICAL | VAR if !self.is_module => {
                    let values = statement.children().filter_map(|declarator| declarator.field(field::VALUE));
                    self.is_module = values.map(|value| self.b.text(value)).any(|text| text.starts_with("require("));
                }
                _ => {}
            }
        }
    }

    fn is_common_js_export(&self, statement: Node<'t>) -> bool {
        ["module.exports", "exports.", "exports ="].iter().any(|start| self.b.text(statement).starts_with(start))
    }

    fn note_exported(&mut self, node: Node<'t>) {
        match node.kind() {
            IDENTIFIER | SHORTHAND => _ = self.exported.insert(self.b.text(node)),
            EXPORT_CLAUSE => node.children().filter_map(Node::first).for_each(|name| self.note_exported(name)),
            OBJECT => node.children().for_each(|part| self.note_exported(part)),
            ASSIGNMENT | PAIR => node.children().skip(1).for_each(|value| self.note_exported(value)),
            _ => {}
        }
    }

    /// The module that a string names, which the file thereby imports.
    pub(super) fn import_module(&mut self, specifier: Span) -> ExprId {
        let name = self.b.name_of(specifier);
        let module = self.b.add(Expr::Module(name));
        self.b.import(name, module, specifier.start);
        module
    }

    /// What `require` gives.
    fn required(&mut self, specifier: Node<'t>) -> ExprId {
        let module = self.import_module(unquoted(specifier));
        self.b.unwrapped(module, WHOLE_EXPORT)
    }

    /// Notes that the value of `node` is taken apart, given a name whose uses are followed, or dropped.
    pub(super) fn note_unpacked(&mut self, mut node: Node<'t>) {
        while let (AWAIT | PARENTHESIZED, Some(inner)) = (node.kind(), node.first()) {
            node = inner;
        }
        self.unpacked = node.span();
    }

    /// Whoever is handed a whole module, as `lazy(() => import("./Table"))` is, takes its default export.
    pub(super) fn pass_on(&mut self, call: Node<'t>, arguments: Node<'t>, module: ExprId) {
        if call.span() != self.unpacked {
            let default = self.b.unwrapped(module, DEFAULT_EXPORT);
            self.b.site(default, ReferenceKind::Value, arguments.start());
        }
    }

    pub(super) fn import(&mut self, node: Node<'t>) -> Option<()> {
        self.note_statement(node);
        if let Some(clause) = node.child(IMPORT_REQUIRE_CLAUSE) {
            let value = self.required(clause.field(field::SOURCE)?);
            self.declare_import(clause.first()?.span(), value, Statement::plain(node));
            return Some(());
        }
        let module = self.import_module(unquoted(node.field(field::SOURCE)?));
        for part in node.child(IMPORT_CLAUSE)?.children() {
            match part.kind() {
                NAMED_IMPORTS => {
                    for specifier in part.children() {
                        let name = unquoted(specifier.field(field::NAME)?);
                        let value = self.imported_member(module, name);
                        let alias = specifier.field(field::ALIAS).map_or(name, Node::span);
                        self.declare_import(alias, value, Statement::plain(node));
                    }
                }
                NAMESPACE_IMPORT => {
                    let value = self.b.unwrapped(module, WHOLE_EXPORT);
                    self.declare_import(part.first()?.span(), value, Statement::plain(node));
                }
                _ => {
                    // The default of a CommonJS module is the module.
                    let value = self.b.unwrapped(module, DEFAULT_EXPORT);
                    self.declare_import(part.span(), value, Statement::plain(node));
                    let name = self.b.name(part, Space::ALL);
                    self.b.mark(name, ReferenceKind::Import);
                }
            }
        }
        Some(())
    }

    /// Notes an `import`, or an `export` of what is defined elsewhere.
    fn note_statement(&mut self, node: Node<'t>) {
        self.b.import_statement(node);
        let mut words = self.b.text(node).split([' ', '\n', '{', '*']).filter(|word| !word.is_empty()).skip(1);
        // `import type from "a"` imports a value.
        if words.next() == Some("type") && (node.kind() == EXPORT || words.next() != Some("from")) {
            self.b.defer_imports(node);
        }
    }

    pub(super) fn imported_member(&mut self, module: ExprId, name: Span) -> ExprId {
        let member = self.b.member(module, name, Space::ALL);
        self.b.mark(member, ReferenceKind::Import);
        member
    }

    pub(super) fn declare_import(&mut self, name: Span, value: ExprId, statement: Statement) {
        let import = self.declare(DefKind::Import, name, Space::ALL, statement);
        self.b.def(import).value = value;
        let is_exported = statement.export != Export::No;
        self.b.def(import).flags |= Flags::PRIVATE.when(!is_exported);
    }

    /// `import short = Some.Long.Name`
    pub(super) fn import_alias(&mut self, node: Node<'t>, statement: Statement) -> Option<()> {
        let value = self.qualified_name(node.children().nth(1)?, Space::ALL);
        self.declare_import(node.first()?.span(), value, statement);
        Some(())
    }

    pub(super) fn export(&mut self, node: Node<'t>) -> Option<()> {
        let export = if node.has(DEFAULT) { Export::Default } else { Export::Named };
        let statement = Statement { span: node.span(), export, is_decorated: self.decorators(node) };
        if let Some(declaration) = node.field(field::DECLARATION) {
            return self.declaration(declaration, statement);
        }
        let module = node.field(field::SOURCE).map(|source| self.import_module(unquoted(source)));
        let owner = self.b.owner();
        if module.is_some() || node.has(EXPORT_CLAUSE) {
            self.note_statement(node);
        }
        if let Some(clause) = node.child(EXPORT_CLAUSE) {
            for specifier in clause.children() {
                let name = unquoted(specifier.field(field::NAME)?);
                let value = match module {
                    Some(module) => self.imported_member(module, name),
                    None => self.exported_name(name),
                };
                let alias = self.b.name_of(specifier.field(field::ALIAS).map_or(name, unquoted));
                self.export_as(owner, alias, value);
            }
        } else if let Some(module) = module {
            match node.child(NAMESPACE_EXPORT).and_then(Node::first) {
                Some(alias) => {
                    let alias = self.b.name_of(unquoted(alias));
                    self.export_as(owner, alias, module);
                }
                None => self.b.glob(module, Flags::EXPORT_ONLY),
            }
        } else if export == Export::Default {
            let (name, keyword) = (self.b.intern(DEFAULT_EXPORT), node.child(DEFAULT)?.span());
            let value = self.exported_value(node.field(field::VALUE)?, statement, keyword);
            self.export_as(owner, name, value);
        } else if node.has(EQUALS) {
            let keyword = Span { start: node.start(), end: node.start() + "export".len() as u32 };
            let value = self.exported_value(node.first()?, statement, keyword);
            self.export_whole(owner, value);
        }
        Some(())
    }

    fn exported_name(&mut self, name: Span) -> ExprId {
        let value = self.b.name(name, Space::ALL);
        self.b.mark(value, ReferenceKind::Import);
        value
    }

    /// What a module exports as its default or as a whole. Where that has no name, it goes by `keyword`.
    pub(super) fn exported_value(&mut self, value: Node<'t>, statement: Statement, keyword: Span) -> ExprId {
        let statement = Statement { export: Export::Named, ..statement };
        if value.kind() == IDENTIFIER {
            return self.exported_name(value.span());
        }
        let own_name = value.field(field::NAME).map(Node::span);
        match Self::kind_of_definition(value) {
            Some(kind) => {
                let name = own_name.unwrap_or(keyword);
                let id = self.b.name_of(name);
                let def = self.b.create(kind, id);
                self.define(def, value, statement, name);
                self.b.add(Expr::Def(def))
            }
            None if self.b.text(keyword) == DEFAULT_EXPORT => {
                let id = self.b.name_of(keyword);
                let constant = self.b.create(DefKind::Variable, id);
                self.b.def(constant).value = self.visit(value);
                self.symbol(constant, SymbolKind::Constant, statement, keyword);
                self.b.add(Expr::Def(constant))
            }
            None => self.visit(value),
        }
    }

    pub(super) fn export_as(&mut self, module: DefId, name: NameId, value: ExprId) {
        let export = self.b.declare_member(module, DefKind::Import, name);
        self.b.def(export).value = value;
        self.b.def(export).flags |= Flags::EXPORT_ONLY;
    }

    /// `module.exports = value`, or `export = value`.
    pub(super) fn export_whole(&mut self, module: DefId, value: ExprId) {
        for name in [WHOLE_EXPORT, DEFAULT_EXPORT] {
            let name = self.b.intern(name);
            self.export_as(module, name, value);
        }
        self.b.enter(module);
        self.b.glob(value, Flags::EXPORT_ONLY);
        self.b.leave();
    }

    /// Hides a module's member from other modules, unless its statement exports it under its own name.
    pub(super) fn export_as_stated(&mut self, def: DefId, statement: Statement) {
        let parent = self.b.def(def).parent;
        let is_open = self.context.is_ambient || (parent == DefId::ROOT && !self.is_module);
        let is_hidden = self.b.def(def).flags.has(Flags::MEMBER) && statement.export != Export::Named && !is_open;
        self.b.def(def).flags |= Flags::PRIVATE.when(is_hidden);
        if statement.export == Export::Default {
            let (name, value) = (self.b.intern(DEFAULT_EXPORT), self.b.add(Expr::Def(def)));
            self.export_as(parent, name, value);
        }
    }

    /// A name, or names with dots between them, of which the last is in `space`.
    pub(super) fn qualified_name(&mut self, node: Node<'t>, space: Space) -> ExprId {
        match (node.kind(), node.first(), node.children().last()) {
            (NESTED_IDENTIFIER | NESTED_TYPE_IDENTIFIER | MEMBER, Some(qualifier), Some(name)) => {
                let qualifier = self.qualified_name(qualifier, space);
                self.b.member(qualifier, name, space)
            }
            (CALL, ..) => {
                self.b.defer_imports(node);
                self.specifier_in(node).map(|name| self.import_module(unquoted(name))).unwrap_or_default()
            }
            _ => self.b.name(node, space),
        }
    }

    /// The first argument of a call, if it is a plain string.
    pub(super) fn specifier_in(&self, call: Node<'t>) -> Option<Node<'t>> {
        let argument = call.field(field::ARGUMENTS)?.first()?;
        let is_plain =
            argument.kind() == STRING || (argument.kind() == TEMPLATE && !self.b.text(argument).contains('$'));
        is_plain.then_some(argument)
    }

    /// The string that a call of `require` is given.
    pub(super) fn required_by(&self, node: Node<'t>) -> Option<Node<'t>> {
        (node.kind() == CALL && self.b.text(node.first()?) == "require").then(|| self.specifier_in(node))?
    }
}
