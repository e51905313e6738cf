//! Finds the local that a name means. Uses are bound last, since a declaration may follow them.

use snapdex_model::facts::{DefId, Expr, ExprId, Flags, NameId, Space};

use super::Binding;
use crate::builder::Builder;

/// How many bindings of a name that do not apply are passed over before trying the first.
const MAX_PASSED_BINDINGS: usize = 32;

pub(super) struct Use {
    expr: ExprId,
    scope: u32,
    offset: u32,
}

impl Builder<'_> {
    /// The local of the innermost scope that has this name at `offset`.
    pub fn local_named(&self, name: NameId, offset: u32) -> Option<DefId> {
        self.applicable(self.scopes.bindings.get(&(self.scopes.current, name))?, Space::ALL, offset)
    }

    /// What `name` means at `offset` in the innermost scope; it makes no site.
    pub fn lookup(&mut self, name: NameId, space: Space, offset: u32) -> ExprId {
        let expr = self.add(Expr::Name(name, self.scopes.innermost().open, space));
        self.scopes.uses.push(Use { expr, scope: self.scopes.current, offset });
        expr
    }

    /// What `name` means at `offset`, of the locals and the file's members that are declared so far.
    pub fn declared(&self, name: NameId, space: Space, offset: u32) -> Option<DefId> {
        let used = Use { expr: ExprId::UNKNOWN, scope: self.scopes.current, offset };
        self.binding_of(name, space, &used).or_else(|| self.member_named(self.scopes.innermost().open, name))
    }

    pub(in crate::builder) fn bind_locals(&mut self) {
        let mut is_local = vec![false; self.names.len()];
        for (_, name) in self.scopes.bindings.keys() {
            is_local[name.index()] = true;
        }
        for used in std::mem::take(&mut self.scopes.uses) {
            if let Expr::Name(name, _, space) = self.expr(used.expr)
                && is_local[name.index()]
                && let Some(def) = self.binding_of(name, space, &used)
            {
                self.exprs[used.expr.index()] = Expr::Def(def);
            }
        }
    }

    fn binding_of(&self, name: NameId, space: Space, used: &Use) -> Option<DefId> {
        let mut number = used.scope;
        let user = self.scopes.all[number as usize].owner;
        loop {
            let scope = self.scopes.all[number as usize];
            let bindings = self.scopes.bindings.get(&(number, name));
            let found = bindings.and_then(|bindings| self.applicable(bindings, space, used.offset));
            let is_member = |def: DefId| self.defs[def.index()].flags.has(Flags::MEMBER);
            if let Some(def) = found.filter(|&def| scope.owner == user || !is_member(def)) {
                // The module's members hold all of a function's overloads.
                let is_signature = |first: DefId| self.defs[first.index()].flags.has(Flags::DECLARATION);
                let is_overloaded = number == 0 && self.member_named(DefId::ROOT, name).is_some_and(is_signature);
                return (!is_overloaded).then_some(def);
            }
            let flags = self.defs[scope.owner.index()].flags.when(scope.holds_members);
            let shadows = |member: DefId| self.defs[member.index()].space.has(space);
            if flags.has(Flags::ISOLATED)
                || (flags.has(Flags::OPEN) && self.member_named(scope.owner, name).is_some_and(shadows))
            {
                return None;
            }
            number = scope.outer?;
        }
    }

    fn applicable(&self, bindings: &[Binding], space: Space, offset: u32) -> Option<DefId> {
        let (before, after) = bindings.split_at(bindings.partition_point(|binding| binding.span.start <= offset));
        let earlier = before
            .iter()
            .rev()
            .take(MAX_PASSED_BINDINGS)
            .chain(before.first())
            .filter(|binding| binding.span.contains(offset));
        let later = after.iter().take(MAX_PASSED_BINDINGS).filter(|binding| binding.is_hoisted);
        earlier.chain(later).map(|binding| binding.def).find(|def| self.defs[def.index()].space.has(space))
    }
}
