//! The marks that use names, and those that give things other names.

use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Flags, Space};
use snapdex_model::{ReferenceKind, Span};

use super::build::{Frame, Visitor};
use super::definitions::MAX_SEGMENTS;
use super::{Arity, MODULE, Mark, Role, Trait, span_in};
use crate::builder::{Exprs, Reach};

impl Visitor<'_, '_> {
    /// What a mark evaluates to, now that all inside it has been.
    pub fn evaluate(&mut self, frame: Frame) -> Option<ExprId> {
        let mark = frame.mark;
        let value = self.expr_at(if mark.value.is_empty() { mark.whole } else { mark.value });
        match mark.role {
            Role::Container => frame.def.map(|def| self.b.add(Expr::Def(def))),
            Role::Glob if value != ExprId::UNKNOWN => {
                self.b.glob(value, import_flags(mark));
                None
            }
            Role::Base if value != ExprId::UNKNOWN => {
                self.look_outside(value);
                let is_implemented = mark.has(Trait::Declaration);
                self.b.inherit(value, if is_implemented { ReferenceKind::Implements } else { ReferenceKind::Extends });
                None
            }
            Role::Import => Some(self.import(mark, value)),
            Role::Same => Some(value),
            Role::Instance => Some(self.b.wrap(Expr::Instance, self.expr_at(mark.ty))),
            Role::This => {
                let owner = self.closest(&[DefKind::Class, DefKind::Module]);
                Some(self.b.add(Expr::Def(owner)))
            }
            _ if frame.region == Some(Role::Ignored) => None,
            Role::Call if frame.region != Some(Role::Types) => self.call(mark),
            Role::Reference => self.reference(mark, frame.region),
            _ => None,
        }
    }

    /// Makes a base's name be looked up around the type that it is a base of, whose members depend on the answer.
    fn look_outside(&mut self, mut base: ExprId) {
        while let Expr::Member(object, ..) = self.b.expr(base) {
            base = object;
        }
        if let Expr::Name(name, scope, space) = self.b.expr(base)
            && scope == self.b.owner()
        {
            let outer = self.b.def(scope).parent;
            self.b.replace(base, Expr::Name(name, outer, space));
        }
    }

    fn import(&mut self, mark: &Mark, value: ExprId) -> ExprId {
        let written = [mark.module, mark.value].into_iter().find(|span| !span.is_empty()).unwrap_or(mark.whole);
        let specifier = self.b.intern(self.b.text(written).trim().replace(['"', '\''], ""));
        let module = if mark.value.is_empty() { self.b.add(Expr::Module(specifier)) } else { value };
        self.b.mark(module, ReferenceKind::Import);
        self.b.import(specifier, module, written.start);
        self.b.import_statement(mark.whole);
        module
    }

    fn call(&mut self, mark: &Mark) -> Option<ExprId> {
        let mut callee = *self.exprs.get(&mark.object)?;
        let count = mark.arity.map_or(0, |arity| arity.count);
        let takes = |arity: &Arity| (arity.count - arity.optional..=arity.count).contains(&count);
        if let Expr::Name(name, ..) = self.b.expr(callee)
            && mark.has(Trait::Exact)
            && self.arities.get(self.b.spelling(name)).is_some_and(|arities| !arities.iter().any(takes))
        {
            callee = self.b.replace(callee, Expr::Builtin(name));
        }
        Some(self.b.call(callee, &Exprs::from_elem(ExprId::UNKNOWN, count)))
    }

    fn reference(&mut self, mark: &Mark, region: Option<Role>) -> Option<ExprId> {
        let is_bare = mark.object.is_empty();
        if self.declared.contains(&mark.name.start) || (is_bare && self.members.contains(&mark.name)) {
            return None;
        }
        let mut space = mark.space.unwrap_or(Space::VALUE);
        match region {
            _ if !space.has(Space::VALUE) => {}
            Some(Role::Pattern) if is_bare && !self.objects.contains(&mark.whole) => {
                self.local(&Mark::new(Role::Local, mark.name));
                return None;
            }
            Some(Role::Types) => space = Space::TYPE,
            _ => {}
        }
        let mut object = (!is_bare).then(|| self.expr_at(mark.object));
        let parts = self.parts(mark);
        for (position, &part) in parts.iter().enumerate() {
            let left = parts.len() - 1 - position;
            let space = if left == 0 || space == MODULE { space } else { Space::VALUE | Space::TYPE | MODULE };
            let name = self.b.name_of(part);
            object = Some(match object {
                // What leads up to a qualifier is a namespace as a rule, and no symbol.
                Some(object) if left > 1 => self.b.add(Expr::Member(object, name, space)),
                None if left > 1 => self.b.lookup(name, space, part.start),
                Some(object) => self.b.member(object, part, space),
                None => self.b.name(part, space),
            });
        }
        object
    }

    fn parts(&self, mark: &Mark) -> smallvec::SmallVec<[Span; 2]> {
        let written = self.b.text(mark.name);
        if written.is_empty() || !mark.has(Trait::Dotted) {
            return smallvec::smallvec![mark.name];
        }
        let parts = written.trim_start_matches('.').splitn(MAX_SEGMENTS, '.');
        parts.map(|part| span_in(self.b.source(), part.trim())).collect()
    }

    pub fn local(&mut self, mark: &Mark) {
        let (name, space) = (self.b.name_of(mark.name), mark.space.unwrap_or(Space::VALUE));
        let local = self.b.declare_local(DefKind::Variable, name, space, Reach::From(mark.whole.end));
        let (ty, value) = (self.expr_at(mark.ty), self.expr_at(mark.value));
        self.b.assign(local, ty, value);
    }

    pub fn alias(&mut self, mark: &Mark) {
        let (written, space) = (self.parts(mark).pop().unwrap_or(mark.name), mark.space.unwrap_or(Space::ALL));
        let value = if mark.object.is_empty() {
            self.expr_at(mark.value)
        } else {
            let original = if mark.original.is_empty() { written } else { mark.original };
            let member = self.b.member(self.expr_at(mark.object), original, space);
            self.b.mark(member, ReferenceKind::Import);
            member
        };
        let name = self.b.name_of(written);
        let alias = match mark.has(Trait::Sequential) {
            true => self.b.declare_local(DefKind::Import, name, space, Reach::From(mark.whole.end)),
            false => self.b.declare(DefKind::Import, name, space, Reach::Hoisted(mark.whole.start)),
        };
        let alias = self.b.def(alias);
        alias.value = value;
        alias.flags |= import_flags(mark);
    }

    /// Lets other files see a name that this one only imports.
    pub fn export_again(&mut self, export: &Mark) {
        let name = self.b.name_of(export.name);
        let own = self.b.member_named(DefId::ROOT, name).map(|own| *self.b.def(own));
        if own.is_none_or(|own| own.kind == DefKind::Import && own.flags.has(Flags::PRIVATE)) {
            let value = self.b.lookup(name, Space::VALUE | Space::TYPE, export.name.start);
            let alias = self.b.declare_member(DefId::ROOT, DefKind::Import, name);
            self.b.def(alias).value = value;
            self.b.def(alias).flags |= Flags::EXPORT_ONLY;
        }
    }
}

/// Who sees what an alias or a glob brings in.
fn import_flags(mark: &Mark) -> Flags {
    if mark.has(Trait::Exported) { Flags::EXPORT_ONLY } else { Flags::PRIVATE.when(!mark.has(Trait::Public)) }
}
