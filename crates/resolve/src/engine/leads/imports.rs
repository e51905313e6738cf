//! Follows names through imports and re-exports, to the module that they come from.

use smallvec::SmallVec;
use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Flags, Space};
use snapdex_model::{Confidence, Supplier};

use super::lead::{Form, Lead};
use super::tracer::Tracer;
use crate::engine::{DefRef, FileId, Found, Origin, Shape, Type};

/// The most modules that are searched for a name that globs pass on.
const MAX_GLOBBED: usize = 32;

impl<'a> Tracer<'_, 'a> {
    /// A module or a first name, if `ty` says that it is outside.
    pub(super) fn root(&mut self, file: FileId, module: &'a str, ty: Type) -> Option<Lead<'a>> {
        let rules = self.engine.rules;
        let supplier = match self.engine.origin(ty)? {
            Origin::Dependency | Origin::Forwarding => Supplier::Package,
            Origin::Described if rules.is_package(self.engine, file, module) => Supplier::Package,
            Origin::Described | Origin::Known => Supplier::Standard,
            Origin::Assumed => Supplier::Unknown,
        };
        Some(Lead::module(module, supplier))
    }

    /// A name that nothing of the project declares: imported, or else the start of a path.
    pub(super) fn name(&mut self, scope: DefRef, name: &'a str, space: Space, found: &Found) -> Option<Lead<'a>> {
        let mut owner = scope;
        loop {
            let imported = self.imported(owner, name, space).or_else(|| self.globbed(owner, name, space, false));
            if imported.is_some() {
                return imported;
            } else if owner.id == DefId::ROOT {
                break;
            }
            owner = self.engine.outer_scope(owner)?;
        }
        let supplier = match *found {
            Found::Undeclared(ty) if matches!(self.engine.shape(ty), Shape::Static(_)) => {
                let root = self.root(scope.file, name, ty)?;
                let is_module =
                    self.engine.origin(ty) == Some(Origin::Described) && name.starts_with(char::is_lowercase);
                if is_module {
                    return Some(root);
                }
                root.supplier
            }
            Found::Unknown if space.has(Space::TYPE) && !space.has(Space::VALUE) => Supplier::Unknown,
            _ => return None,
        };
        Lead::module("", supplier).member(name)
    }

    /// What a module of the project passes on under a name.
    pub(super) fn passed_on(&mut self, module: DefRef, name: &'a str, space: Space) -> Option<Lead<'a>> {
        self.imported(module, name, space).or_else(|| self.globbed(module, name, space, true))
    }

    fn imported(&mut self, owner: DefRef, name: &str, space: Space) -> Option<Lead<'a>> {
        self.engine.members_named(owner, name).find_map(|member| {
            let import = self.engine.def(member);
            // In `use log::log;`, the first name still means the crate.
            let is_own_start = space == Space::TYPE && self.first_name(owner.file, import.value) == Some(name);
            let fits = import.kind == DefKind::Import && import.space.has(space) && !is_own_start;
            fits.then(|| self.lead(owner.file, import.value))?
        })
    }

    fn first_name(&self, file: FileId, mut path: ExprId) -> Option<&'a str> {
        let facts = self.engine.facts(file);
        for _ in 0..MAX_GLOBBED {
            match facts.expr(path) {
                Expr::Member(object, ..) => path = object,
                Expr::Name(name, ..) => return Some(facts.name(name)),
                _ => break,
            }
        }
        None
    }

    /// What the project's modules that `owner` imports everything from have imported. If the name `must_exist`, and
    /// none has it, it comes from the one outside module that is imported whole.
    fn globbed(&mut self, owner: DefRef, name: &'a str, space: Space, must_exist: bool) -> Option<Lead<'a>> {
        let hidden =
            if must_exist && !self.engine.dialect.paths_reach_private { Flags::PRIVATE } else { Flags::EXPORT_ONLY };
        let (mut modules, mut outside) = (SmallVec::<[_; 4]>::from_slice(&[(owner, hidden)]), Vec::new());
        for position in 0..MAX_GLOBBED {
            let Some(&(next, hidden)) = modules.get(position) else { break };
            for source in self.engine.sources(next, name, hidden) {
                self.engine.budget.spend(1).then_some(())?;
                match self.engine.shape(source.ty) {
                    Shape::Module(module) if modules.iter().any(|seen| seen.0 == module) => {}
                    Shape::Module(module) => match self.imported(module, name, space) {
                        None => modules.extend((!source.is_searched).then_some((module, source.hidden))),
                        lead => return lead,
                    },
                    _ if must_exist => outside.extend(self.lead(source.scope.file, source.glob)),
                    _ => {}
                }
            }
        }
        let only = outside.pop().filter(|_| outside.is_empty())?;
        only.seen_as(Form::Named, Confidence::Inferred).member(name)
    }
}
