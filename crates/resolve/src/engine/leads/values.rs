//! Follows expressions through members, calls, variables and declared types.

use snapdex_model::facts::{DefKind, Expr, ExprId, Space};
use snapdex_model::{Confidence, Supplier};

use super::lead::{Form, Lead};
use super::tracer::Tracer;
use crate::engine::{DefRef, FileId, Found, Shape, Type};

impl<'a> Tracer<'_, 'a> {
    pub(super) fn trace(&mut self, file: FileId, expr: ExprId) -> Option<Lead<'a>> {
        let facts = self.engine.facts(file);
        match facts.expr(expr) {
            Expr::Module(specifier) => {
                let ty = self.engine.value(file, expr);
                // A specifier may start with a mark of how it is searched for.
                self.root(file, facts.name(specifier).trim_start_matches([':', '<']), ty)
            }
            Expr::Def(id) => self.declared(DefRef { file, id }),
            Expr::Name(name, id, space) => match self.engine.found(file, expr) {
                Found::Declared(hits) if hits[0].def.file != FileId::PRELUDE => self.declared(hits[0].def),
                found => self.name(DefRef { file, id }, facts.name(name), space, &found),
            },
            Expr::Member(object, name, space) => self.member(file, expr, object, facts.name(name), space),
            // A default export, or what `await` gives.
            Expr::Unwrap(value, name) => self.lead(file, value).or_else(|| {
                let ty = self.engine.value(file, value);
                let Shape::Module(module) = self.engine.shape(ty) else { return None };
                match self.engine.found(file, expr) {
                    Found::Declared(hits) => self.declared(hits[0].def),
                    _ => self
                        .passed_on(module, facts.name(name), Space::ALL)
                        .filter(|lead| lead.last_name() != facts.name(name)),
                }
            }),
            Expr::Call(callee, _) => self.result(file, callee, false),
            Expr::New(class, _) => self.result(file, class, true),
            Expr::Apply(inner, _) | Expr::Returning(inner, _) => self.lead(file, inner),
            Expr::Instance(ty) => self.instance(file, ty),
            Expr::Union(parts) => facts.exprs(parts).find_map(|part| self.lead(file, part)),
            _ => None,
        }
    }

    fn declared(&mut self, at: DefRef) -> Option<Lead<'a>> {
        let def = self.engine.def(at);
        let held = match def.kind {
            _ if at.file == FileId::PRELUDE => return None,
            DefKind::Import => return self.lead(at.file, def.value),
            DefKind::Alias => self.lead(at.file, def.ty)?,
            DefKind::Variable | DefKind::Parameter => self.content(at)?,
            _ => return None,
        };
        match held.form {
            Form::Named | Form::Held => Some(held.seen_as(Form::Held, Confidence::Inferred)),
            Form::Instance => Some(held),
            Form::Member => None,
        }
    }

    /// What a variable holds or a function gives: as declared, or else as it is set.
    fn content(&mut self, at: DefRef) -> Option<Lead<'a>> {
        match self.engine.def(at) {
            def if def.ty == ExprId::UNKNOWN => self.lead(at.file, def.value),
            def => self.instance(at.file, def.ty),
        }
    }

    /// A value of the type that `ty` spells.
    fn instance(&mut self, file: FileId, ty: ExprId) -> Option<Lead<'a>> {
        let class = self.class(file, ty)?;
        matches!(class.form, Form::Named | Form::Held).then(|| class.seen_as(Form::Instance, Confidence::Inferred))
    }

    /// The outside class that a type spells, also inside a wrapper that changes nothing, such as `Optional`.
    fn class(&mut self, file: FileId, ty: ExprId) -> Option<Lead<'a>> {
        let facts = self.engine.facts(file);
        let own = self.lead(file, ty).filter(|lead| lead.supplier != Supplier::Standard);
        let (None, Expr::Apply(_, parts) | Expr::Union(parts)) = (&own, facts.expr(ty)) else { return own };
        let whole = self.engine.spelled(file, ty);
        let part = facts.exprs(parts).find(|&part| whole.is_known() && self.engine.spelled(file, part) == whole)?;
        self.nested(|tracer| tracer.class(file, part))
    }

    fn result(&mut self, file: FileId, callee: ExprId, is_new: bool) -> Option<Lead<'a>> {
        if let Some(lead) = self.lead(file, callee) {
            let is_class =
                !self.engine.dialect.capitalises_functions && lead.last_name().starts_with(char::is_uppercase);
            return lead.called(is_new || is_class);
        }
        let function = self.engine.found(file, callee).hits().first()?.def;
        let is_own = function.file != FileId::PRELUDE && self.engine.def(function).kind == DefKind::Function;
        is_own.then(|| self.content(function))?.filter(|lead| lead.form == Form::Instance)
    }

    fn member(&mut self, file: FileId, expr: ExprId, object: ExprId, name: &'a str, space: Space) -> Option<Lead<'a>> {
        let found = self.engine.found(file, expr);
        if let Some(hit) = found.hits().first().filter(|hit| hit.def.file != FileId::PRELUDE) {
            return self.declared(hit.def);
        }
        if let Some(lead) = self.lead(file, object) {
            return if name == self.engine.dialect.default_export { Some(lead) } else { lead.member(name) };
        }
        let (facts, owner) = (self.engine.facts(file), self.engine.value(file, object));
        match (self.engine.shape(owner), facts.expr(object), found) {
            (Shape::Module(module), ..) => self.passed_on(module, name, space),
            // A namespace that any library may add to.
            (Shape::Package(_), Expr::Module(namespace), Found::Undeclared(ty)) => {
                self.root(file, facts.name(namespace).trim_start_matches("::"), ty)?.member(name)
            }
            (.., Found::Declared(_)) => None,
            _ => self.base(owner)?.seen_as(Form::Instance, Confidence::Candidate).member(name),
        }
    }

    /// The first class of a package that a class of the project inherits from.
    fn base(&mut self, receiver: Type) -> Option<Lead<'a>> {
        let ty = match self.engine.shape(receiver) {
            Shape::Super(class) => self.engine.this(class),
            _ => self.engine.without_static(receiver),
        };
        let ty = self.engine.concrete(ty);
        let ancestry = matches!(self.engine.shape(ty), Shape::Instance(..)).then(|| self.engine.ancestry(ty))?;
        let holders = ancestry.holders.iter().filter(|_| !ancestry.opaque.is_empty());
        holders.map(|holder| holder.def).filter(|class| class.file != FileId::PRELUDE).find_map(|class| {
            let facts = self.engine.facts(class.file);
            let mut bases = facts.header(class.id, DefKind::Base).map(|base| facts.def(base).ty);
            bases.find_map(|base| self.lead(class.file, base).filter(|lead| lead.supplier != Supplier::Standard))
        })
    }
}
