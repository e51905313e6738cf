//! Imports, assignments and the other statements that bind names.

use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Flags, Space};
use snapdex_model::{ReferenceKind, Span, SymbolKind};

use super::Walker;
use super::definitions::visibility;
use super::vocabulary::*;
use crate::builder::{Assignment, Reach};
use crate::tree::Node;
use crate::visit::Visit;

/// What a target is bound to.
#[derive(Clone, Copy)]
pub(super) struct Binding {
    pub ty: ExprId,
    pub value: ExprId,
    /// Where it takes effect.
    pub offset: u32,
    /// The assignment, if it is one: the variables of loops and `with` are no symbols.
    pub statement: Option<Span>,
}

impl Binding {
    pub fn to(value: ExprId, offset: u32) -> Self {
        Self { ty: ExprId::UNKNOWN, value, offset, statement: None }
    }
}

impl<'t> Walker<'_, 't> {
    pub(super) fn import(&mut self, node: Node<'t>) {
        self.b.import_statement(node);
        for clause in node.fields(field::NAME) {
            let path = clause.field(field::NAME).unwrap_or(clause);
            let specifier = self.b.name_of(path);
            let module = self.b.add(Expr::Module(specifier));
            self.b.import(specifier, module, clause.start());
            if let Some(alias) = clause.field(field::ALIAS) {
                self.declare_import(alias, module, node);
            } else if let Some(top) = path.first() {
                let package = self.b.module(self.b.text(top));
                self.declare_import(top, package, node);
            }
        }
    }

    pub(super) fn import_from(&mut self, node: Node<'t>) -> Option<()> {
        self.b.import_statement(node);
        let specifier = self.b.name_of(node.field(field::MODULE_NAME)?);
        let module = self.b.add(Expr::Module(specifier));
        self.b.import(specifier, module, node.start());
        if node.has(WILDCARD_IMPORT) {
            self.b.glob(module, Flags::NONE);
        }
        for clause in node.fields(field::NAME) {
            let name = clause.field(field::NAME).unwrap_or(clause);
            let member = self.b.member(module, name, Space::ALL);
            self.b.mark(member, ReferenceKind::Import);
            self.declare_import(clause.field(field::ALIAS).unwrap_or(name), member, node);
        }
        Some(())
    }

    fn declare_import(&mut self, name: Node<'t>, value: ExprId, statement: Node<'t>) {
        let name = self.b.name_of(name);
        let import = self.b.declare(DefKind::Import, name, Space::ALL, Reach::Hoisted(statement.end()));
        self.b.def(import).value = value;
    }

    pub(super) fn assignment(&mut self, node: Node<'t>) -> Option<ExprId> {
        let (left, right) = (node.field(field::LEFT)?, node.field(field::RIGHT));
        let annotation = node.field(field::TYPE);
        if let Some(right) = right.filter(|_| left.kind() == IDENTIFIER)
            && self.type_definition(node, left, annotation, right).is_some()
        {
            return None;
        }
        let ty = self.annotation_in(annotation);
        let value = self.visit_optional(right);
        self.b.expect(value, ty);
        if self.b.text(left) == "__all__" && self.b.owner() == DefId::ROOT {
            self.list_exports(right);
        }
        self.bind(left, Binding { ty, value, offset: node.end(), statement: Some(node.span()) });
        Some(value)
    }

    /// Reads `__all__` where it is a plain list, each of whose strings is a use of a name.
    fn list_exports(&mut self, list: Option<Node<'t>>) {
        let Some(list) = list.filter(|list| matches!(list.kind(), LIST | TUPLE)) else { return };
        let (source, strings) = (self.b.source(), list.children().filter(|item| item.kind() == STRING));
        for name in strings.filter_map(|string| super::parser::content(source, string.span())) {
            let exported = self.b.name_of(name);
            let expr = self.b.lookup(exported, Space::ALL, u32::MAX - 1);
            self.b.site(expr, ReferenceKind::Import, name.start);
        }
    }

    pub(super) fn bind(&mut self, target: Node<'t>, binding: Binding) {
        match target.kind() {
            IDENTIFIER if !self.context.outer_names.contains(&self.b.text(target)) => self.bind_name(target, binding),
            AS_PATTERN_TARGET | PARENTHESIZED => match target.first() {
                Some(inner) => self.bind(inner, binding),
                None => self.bind_name(target, binding),
            },
            PATTERN_LIST | TUPLE_PATTERN | LIST_PATTERN | TUPLE | LIST => {
                for (position, part) in (0..).zip(target.children()) {
                    let value = self.b.part(binding.value, position);
                    self.bind(part, Binding { value, ..binding });
                }
            }
            LIST_SPLAT_PATTERN | LIST_SPLAT => {
                let value = self.b.literal("list", &[]);
                target.children().for_each(|rest| self.bind(rest, Binding { value, ..binding }));
            }
            SUBSCRIPT => {
                let collection = self.change_item(target, "__setitem__").unwrap_or_default();
                self.b.add_element(collection, binding.value);
            }
            _ => {
                self.bind_field(target, binding);
                let attribute = self.visit(target);
                self.write(target, attribute);
                self.b.store(attribute, binding.value);
            }
        }
    }

    fn bind_name(&mut self, target: Node<'t>, Binding { ty, value, offset, statement }: Binding) {
        let name = self.b.name_of(target);
        if !self.b.is_among_members() {
            // The assignment may be in a branch, so the variable may still hold what it did.
            let earlier = self.b.local_named(name, target.start()).map(|earlier| self.b.add(Expr::Def(earlier)));
            let value = self.b.either(value, earlier.unwrap_or_default());
            let local = self.b.declare(DefKind::Variable, name, Space::ALL, Reach::Hoisted(offset));
            return self.b.assign(local, ty, value);
        }
        let owner = self.b.owner();
        if let Some(earlier) = self.b.member_named(owner, name) {
            return self.b.assign(earlier, ty, value);
        }
        let variable = self.b.declare(DefKind::Variable, name, Space::ALL, Reach::From(offset));
        let text = self.b.text(target);
        let kind = match owner {
            DefId::ROOT if text.chars().any(char::is_lowercase) => SymbolKind::Variable,
            DefId::ROOT => SymbolKind::Constant,
            _ if self.context.is_enum && !text.starts_with('_') => SymbolKind::Variant,
            _ => SymbolKind::Field,
        };
        let ty = if kind == SymbolKind::Variant { self.b.add(Expr::Def(owner)) } else { ty };
        self.b.assign(variable, ty, value);
        if let Some(statement) = statement {
            self.variable_symbol(variable, kind, statement, target);
        }
    }

    pub(super) fn variable_symbol(&mut self, def: DefId, kind: SymbolKind, statement: Span, name: Node<'t>) {
        let (doc, visibility) = (self.b.comments_before(statement.start), visibility(self.b.text(name)));
        let symbol = self.b.symbol(def, kind, statement, name);
        (symbol.doc, symbol.visibility) = (doc, visibility);
    }

    fn bind_field(&mut self, target: Node<'t>, Binding { ty, value, .. }: Binding) -> Option<()> {
        let (class, name) = (self.context.class?, target.field(field::ATTRIBUTE)?);
        if self.b.text(target.field(field::OBJECT)?) == self.context.receiver {
            let visibility = visibility(self.b.text(name));
            self.b.assign_field(Assignment { class, target: target.span(), name: name.span(), visibility, ty, value });
        }
        Some(())
    }

    /// What iterating gives, in a `for` statement or clause.
    pub(super) fn element(&mut self, iterable: ExprId, node: Node<'t>) -> ExprId {
        let (start, next) = if node.has(ASYNC) { ("__aiter__", "__anext__") } else { ("__iter__", "__next__") };
        let iterator = self.special(iterable, start, &[], node.start());
        self.special(iterator, next, &[], node.start())
    }

    pub(super) fn for_statement(&mut self, node: Node<'t>) -> Option<()> {
        let right = node.field(field::RIGHT)?;
        let iterable = self.visit(right);
        let element = self.element(iterable, node);
        self.bind(node.field(field::LEFT)?, Binding::to(element, right.end()));
        self.visit_optional(node.field(field::BODY));
        self.visit_optional(node.field(field::ALTERNATIVE));
        Some(())
    }

    pub(super) fn with_item(&mut self, node: Node<'t>) -> Option<()> {
        let item = node.first()?;
        let target = item.field(field::ALIAS);
        let written = if target.is_some() { item.first()? } else { item };
        let manager = self.visit(written);
        let [entered, awaited, ..] = ["__enter__", "__aenter__", "__exit__", "__aexit__"]
            .map(|method| self.special(manager, method, &[], written.end()));
        let value = self.b.either(entered, awaited);
        self.bind(target?, Binding::to(value, item.end()));
        Some(())
    }

    pub(super) fn except_clause(&mut self, node: Node<'t>) {
        let mut caught = ExprId::UNKNOWN;
        for child in node.children() {
            let (class, target) = match child.kind() {
                AS_PATTERN => (child.first(), child.field(field::ALIAS)),
                _ if child.role() == field::ALIAS => (None, Some(child)),
                _ => (Some(child), None),
            };
            caught = class.map_or(caught, |class| self.visit(class));
            if let Some(target) = target {
                let ty = self.any_of(caught);
                self.bind(target, Binding { ty, ..Binding::to(ExprId::UNKNOWN, target.start()) });
            }
        }
    }

    /// The type that a class, or a tuple of classes, stands for in `except` and `isinstance`.
    pub(super) fn any_of(&mut self, classes: ExprId) -> ExprId {
        match self.b.expr(classes) {
            Expr::Tuple(list) => self.b.add(Expr::Union(list)),
            _ => classes,
        }
    }

    /// Binds the names that a `case` captures, and gives the class that it matches.
    pub(super) fn pattern(&mut self, node: Node<'t>) -> ExprId {
        let mut parts = node.children();
        match (node.kind(), node.first()) {
            (CLASS_PATTERN, Some(name)) => {
                let class = self.dotted_name(name);
                parts.skip(1).for_each(|part| _ = self.pattern(part));
                return class;
            }
            (DOTTED_NAME, _) if parts.clone().count() > 1 => _ = self.dotted_name(node),
            (KEYWORD_PATTERN, _) => parts.skip(1).for_each(|part| _ = self.pattern(part)),
            (AS_PATTERN, Some(matched)) => {
                let ty = self.pattern(matched);
                if let Some(target) = parts.nth(1) {
                    self.bind(target, Binding { ty, ..Binding::to(ExprId::UNKNOWN, node.end()) });
                }
            }
            (CASE_PATTERN, Some(inner)) => {
                return parts.skip(1).fold(self.pattern(inner), |_, part| self.pattern(part));
            }
            (IDENTIFIER, _) => self.bind(node, Binding::to(ExprId::UNKNOWN, node.end())),
            _ => parts.for_each(|part| _ = self.pattern(part)),
        }
        ExprId::UNKNOWN
    }

    fn dotted_name(&mut self, node: Node<'t>) -> ExprId {
        let first = node.first().map(|first| self.b.name(first, Space::VALUE)).unwrap_or_default();
        node.children().skip(1).fold(first, |object, name| self.b.member(object, name, Space::VALUE))
    }

    pub(super) fn if_statement(&mut self, node: Node<'t>) -> Option<()> {
        let (condition, consequence) = (node.field(field::CONDITION)?, node.field(field::CONSEQUENCE)?);
        self.visit(condition);
        match self.outcome_on_import(condition) {
            Some(false) => self.b.defer_imports(consequence),
            Some(true) => self.b.defer_imports(Span { start: consequence.end(), end: node.end() }),
            None => {}
        }
        self.narrow(condition, true, consequence.span());
        self.visit(consequence);
        // Code after `if not isinstance(x, T)` has either left or converted `x`, as a rule.
        self.narrow(condition, false, Span { start: consequence.end(), end: u32::MAX });
        node.fields(field::ALTERNATIVE).for_each(|alternative| _ = self.visit(alternative));
        Some(())
    }

    /// What a condition comes to when another module imports this one, if that is always the same.
    fn outcome_on_import(&self, condition: Node<'t>) -> Option<bool> {
        let text = self.b.text(condition);
        match condition.kind() {
            NOT => self.outcome_on_import(condition.first()?).map(|outcome| !outcome),
            PARENTHESIZED => self.outcome_on_import(condition.first()?),
            BOOLEAN => {
                let deciding = !condition.has(AND);
                condition.children().any(|part| self.outcome_on_import(part) == Some(deciding)).then_some(deciding)
            }
            _ if text.ends_with("TYPE_CHECKING") && !text.contains([' ', '=']) => Some(false),
            _ if text.starts_with("__name__") || text.ends_with("__name__") => {
                text.contains("__main__").then(|| text.contains("!=") || text.contains(" not "))
            }
            _ => None,
        }
    }

    /// Applies to `span` the `isinstance` tests that hold where `condition` has this outcome.
    pub(super) fn narrow(&mut self, condition: Node<'t>, outcome: bool, span: Span) {
        match condition.kind() {
            NOT => condition.children().for_each(|inner| self.narrow(inner, !outcome, span)),
            PARENTHESIZED => condition.children().for_each(|inner| self.narrow(inner, outcome, span)),
            BOOLEAN if condition.has(AND) == outcome => {
                condition.children().for_each(|inner| self.narrow(inner, outcome, span));
            }
            CALL if outcome && !self.b.is_among_members() => {
                if let Some(&(name, ty)) = self.type_tests.get(&condition.start()) {
                    self.b.narrow(name, ty, span);
                }
            }
            _ => {}
        }
    }
}
