//! Assignments, which in JavaScript also declare: exports, prototypes, fields and the members of objects.

use rustc_hash::FxHashSet;
use snapdex_model::facts::script::{CONSTRUCTOR, WHOLE_EXPORT};
use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Flags, NameId, Space};
use snapdex_model::{ReferenceKind, Span, SymbolKind, Visibility};

use super::vocabulary::*;
use super::{Context, Export, Statement, Walker};
use crate::builder::Assignment;
use crate::tree::Node;
use crate::visit::Visit;

/// The names that stand before `.prototype`.
pub(super) fn prototype_owners(text: &str) -> FxHashSet<&str> {
    let is_in_name = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '$');
    let owner = |end: usize| &text[text[..end].trim_end_matches(is_in_name).len()..end];
    memchr::memmem::find_iter(text.as_bytes(), ".prototype").map(owner).collect()
}

impl<'t> Walker<'_, 't> {
    /// Whether a node is CommonJS's object of exports.
    pub(super) fn is_exports(&mut self, node: Node<'t>) -> bool {
        match self.b.text(node) {
            "module.exports" => true,
            "exports" => self.declared(node).is_none_or(|def| self.b.def(def).kind == DefKind::Parameter),
            _ => false,
        }
    }

    pub(super) fn own_exports(&mut self) -> ExprId {
        let module = self.b.add(Expr::Def(DefId::ROOT));
        self.b.unwrapped(module, WHOLE_EXPORT)
    }

    /// What an identifier names, of what has been declared so far.
    fn declared(&mut self, name: Node<'t>) -> Option<DefId> {
        let id = (name.kind() == IDENTIFIER).then(|| self.b.name_of(name))?;
        self.b.declared(id, Space::VALUE, name.start())
    }

    pub(super) fn assignment(&mut self, node: Node<'t>) -> Option<ExprId> {
        let (left, right) = (node.first()?, node.field(field::RIGHT)?);
        let statement = Statement::plain(node);
        if self.is_exports(left) {
            let value = self.exported_value(right, statement, left.field(field::PROPERTY).unwrap_or(left).span());
            if !self.is_exports(if right.kind() == ASSIGNMENT { right.first()? } else { right }) {
                self.export_whole(DefId::ROOT, value);
                self.whole_export = value;
            }
            return Some(value);
        }
        if left.kind() == MEMBER
            && node.kind() == ASSIGNMENT
            && let Some(value) = self.member_definition(left, right, statement)
        {
            return Some(value);
        }
        let (target, value) = (self.visit(left), self.visit(right));
        let expected = self.b.wrap(Expr::TypeOf, target);
        let variable = self.declared(left);
        if left.kind() == MEMBER || variable.is_some_and(|variable| self.b.def(variable).ty != ExprId::UNKNOWN) {
            self.b.expect(value, expected);
        }
        if variable.is_none() {
            self.b.store(target, value);
        }
        if let Some(variable) = variable {
            self.b.assign(variable, ExprId::UNKNOWN, value);
        } else if left.kind() == MEMBER {
            self.note_field(left, Some(value));
        }
        Some(value)
    }

    /// Notes a field, if `target` is a member of `this` that is given a value or a type.
    pub(super) fn note_field(&mut self, target: Node<'t>, value: Option<ExprId>) -> Option<()> {
        let class = self.context.instance.filter(|_| target.first().is_some_and(|object| object.kind() == THIS))?;
        let (name, ty) = (target.field(field::PROPERTY)?.span(), self.declared_type(None, target.start()));
        let value = value.or((ty != ExprId::UNKNOWN).then_some(ExprId::UNKNOWN))?;
        let visibility = if self.b.text(name).starts_with('_') { Visibility::Private } else { Visibility::Public };
        self.b.assign_field(Assignment { class, target: target.span(), name, visibility, ty, value });
        Some(())
    }

    /// Reads `object.name = value` as a definition, if it is one. It visits nothing otherwise.
    fn member_definition(&mut self, left: Node<'t>, right: Node<'t>, statement: Statement) -> Option<ExprId> {
        let (object, name) = (left.first()?, left.field(field::PROPERTY)?.span());
        if self.b.text(name) == "prototype" {
            return self.replace_prototype(object, right);
        }
        let kind = Self::kind_of_definition(right);
        let (holder, flags) = self.holder(object, kind.is_some())?;
        // An extension has visited its class already.
        if self.b.def(holder).kind != DefKind::Extension {
            self.visit(object);
        }
        let id = self.b.name_of(name);
        if holder == DefId::ROOT && kind.is_none() {
            return Some(self.export_value(id, name, right, statement));
        }
        let def = self.b.declare_member(holder, kind.unwrap_or(DefKind::Variable), id);
        self.b.def(def).flags |= flags;
        let statement = Statement { export: Export::Named, ..statement };
        match kind {
            Some(DefKind::Function)
                if self.b.def(holder).kind != DefKind::Module && !self.is_constructor_function(right, name) =>
            {
                self.callable_symbol(def, SymbolKind::Method, right, statement, name);
                let receiver = if flags.has(Flags::STATIC) { Context::default() } else { self.inside_holder(holder) };
                self.documented_function(def, right, statement.span.start, receiver);
                if self.b.def(holder).kind == DefKind::Class {
                    self.b.may_override(def, name.start);
                }
            }
            Some(_) => self.define(def, right, statement, name),
            None => {
                let (ty, value) = (self.declared_type(None, statement.span.start), self.named_value(right, id));
                self.expect(value, ty);
                self.b.assign(def, ty, value);
                self.symbol(def, SymbolKind::Field, statement, name);
            }
        }
        Some(self.b.add(Expr::Def(def)))
    }

    /// `exports.name = value`, where the value is no function or class.
    fn export_value(&mut self, id: NameId, name: Span, right: Node<'t>, statement: Statement) -> ExprId {
        if matches!(right.kind(), IDENTIFIER | MEMBER | ASSIGNMENT) || self.required_by(right).is_some() {
            let value = self.exported_value(right, statement, name);
            self.export_as(DefId::ROOT, id, value);
            return value;
        }
        let value = self.named_value(right, id);
        // Compilers start a module by setting every export to `void 0`.
        if !matches!(self.b.text(right), "void 0" | "undefined") {
            let def = self.b.declare_member(DefId::ROOT, DefKind::Variable, id);
            self.b.def(def).flags |= Flags::EXPORT_ONLY;
            let ty = self.declared_type(None, statement.span.start);
            self.expect(value, ty);
            self.b.assign(def, ty, value);
            self.symbol(def, SymbolKind::Variable, statement, name);
        }
        value
    }

    /// What takes the members that are assigned to `object`, and the flags that they get.
    fn holder(&mut self, object: Node<'t>, is_definition: bool) -> Option<(DefId, Flags)> {
        if self.is_exports(object) {
            let whole = match self.b.expr(self.whole_export) {
                Expr::Def(def) => Some(def),
                Expr::Name(name, ..) => self.b.declared(name, Space::VALUE, object.start()),
                _ => None,
            };
            return Some(match whole.map(|whole| (whole, self.b.def(whole).kind)) {
                Some((class, DefKind::Class)) => (class, Flags::STATIC),
                Some((whole, DefKind::Function | DefKind::Object)) => (whole, Flags::NONE),
                Some((variable, DefKind::Variable)) => (self.holder_for_variable(variable), Flags::NONE),
                _ => (DefId::ROOT, Flags::EXPORT_ONLY),
            });
        }
        let is_top_level = !self.context.is_in_function;
        let Some(def) = self.declared(object).or_else(|| self.assigned_member(object)) else {
            return match (object.kind(), self.b.text(object)) {
                _ if self.is_typed => None,
                (IDENTIFIER, "window" | "globalThis" | "global") if is_top_level => Some((self.global(), Flags::NONE)),
                (THIS, _) if is_definition => Some((self.context.instance?, Flags::ASSIGNED)),
                (MEMBER, text) if text.ends_with(".prototype") && (is_definition || is_top_level) => {
                    Some((self.prototype_of(object.first()?), Flags::NONE))
                }
                (IDENTIFIER | MEMBER, text) if is_definition && is_top_level => {
                    let name = self.b.intern(text);
                    Some((self.b.create(DefKind::Object, name), Flags::NONE))
                }
                _ => None,
            };
        };
        if let Some(&holder) = self.holders.get(&def).filter(|_| is_definition || is_top_level) {
            return Some((holder, Flags::EXPORT_ONLY.when(holder == DefId::ROOT)));
        }
        let found = *self.b.def(def);
        match found.kind {
            DefKind::Class if !self.is_typed && is_top_level => Some((def, Flags::STATIC)),
            DefKind::Function if is_definition || is_top_level => Some((def, Flags::NONE)),
            DefKind::Variable | DefKind::Import if is_definition && !self.is_typed && found.ty == ExprId::UNKNOWN => {
                Some((self.holder_for_variable(def), Flags::NONE))
            }
            _ => None,
        }
    }

    /// What a path such as `exports.tools` names, of the members that this file has declared so far.
    fn assigned_member(&mut self, path: Node<'t>) -> Option<DefId> {
        let (object, name) = (path.first().filter(|_| path.kind() == MEMBER)?, path.field(field::PROPERTY)?);
        let owner = match self.is_exports(object) {
            true => self.holder(object, true)?.0,
            false => {
                let named = self.declared(object).or_else(|| self.assigned_member(object))?;
                let value = self.b.def(named).value;
                match (self.holders.get(&named), self.b.expr(value)) {
                    (Some(&holder), _) => holder,
                    (None, Expr::Def(literal)) if self.b.def(named).kind == DefKind::Variable => literal,
                    _ => named,
                }
            }
        };
        let name = self.b.name_of(name);
        self.b.member_named(owner, name).filter(|_| !self.is_typed)
    }

    /// The literal that a variable holds, or else a new object whose members add to those of its value.
    fn holder_for_variable(&mut self, variable: DefId) -> DefId {
        let def = *self.b.def(variable);
        let holder = match self.b.expr(def.value) {
            Expr::Def(literal) if matches!(self.b.def(literal).kind, DefKind::Object | DefKind::Class) => {
                if self.b.def(literal).name == NameId::EMPTY {
                    self.b.def(literal).name = def.name;
                }
                literal
            }
            _ => {
                let additions = self.b.create(DefKind::Object, def.name);
                self.b.def(additions).parent = def.parent;
                if def.kind == DefKind::Variable {
                    let object = self.b.add(Expr::Def(additions));
                    self.b.def(variable).value = self.b.join(Expr::Intersection, &[object, def.value]);
                }
                additions
            }
        };
        self.holders.insert(variable, holder);
        holder
    }

    /// The class that a node names, or an extension of it where it is declared elsewhere.
    fn prototype_of(&mut self, class: Node<'t>) -> DefId {
        if let Some(class) = self.declared(class).filter(|&def| self.b.def(def).kind == DefKind::Class) {
            return class;
        }
        let name = self.b.name_of(class.field(field::PROPERTY).unwrap_or(class));
        let extension = self.b.create(DefKind::Extension, name);
        self.b.def(extension).ty = self.visit(class);
        extension
    }

    /// `Class.prototype = { ... }`, or `Class.prototype = Object.create(Base.prototype)`.
    fn replace_prototype(&mut self, class: Node<'t>, right: Node<'t>) -> Option<ExprId> {
        if right.kind() == OBJECT {
            let holder = self.prototype_of(class);
            self.add_properties(holder, right);
            return Some(self.b.add(Expr::This(holder)));
        }
        self.visit(class);
        let value = self.visit(right);
        let base = self.b.wrap(Expr::TypeOf, value);
        self.inherit_prototype(class, base);
        Some(value)
    }

    pub(super) fn inherit_prototype(&mut self, class: Node<'t>, base: ExprId) {
        if let Some(class) = self.declared(class).filter(|&def| self.b.def(def).kind == DefKind::Class) {
            self.b.enter(class);
            self.b.inherit(base, ReferenceKind::Extends);
            self.b.leave();
        }
    }

    /// Whether a function is a class in the manner of ES5: it has a prototype, or a class's name and sets fields.
    pub(super) fn is_constructor_function(&self, node: Node<'t>, name: Span) -> bool {
        let name = self.b.text(name);
        let sets_field = |statement: Node| statement.has(ASSIGNMENT) && self.b.text(statement).starts_with("this.");
        let sets_fields = || node.field(field::BODY).is_some_and(|body| body.children().any(sets_field));
        !self.is_typed
            && node.kind() != ARROW
            && name.starts_with(char::is_uppercase)
            && (self.prototypes.contains(name) || sets_fields())
    }

    pub(super) fn constructor_function(&mut self, class: DefId, node: Node<'t>, statement: Statement, name: Span) {
        (self.b.def(class).kind, self.b.def(class).space) = (DefKind::Class, Space::ALL);
        self.callable_symbol(class, SymbolKind::Class, node, statement, name);
        let id = self.b.intern(CONSTRUCTOR);
        let constructor = self.b.declare_member(class, DefKind::Function, id);
        self.b.def(constructor).flags |= Flags::CONSTRUCTOR;
        let receiver = self.inside(class);
        self.documented_function(constructor, node, statement.span.start, receiver);
    }
}
