//! Names that a scope gets by importing all the members of something.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use snapdex_model::facts::{DefId, DefKind, Flags, Space};

use super::{DefRef, Engine, Found, Shape, Trust, Trusted, Type};

/// Each source, with the flags of its glob and [`Flags::OPEN`] if its private members are imported too.
pub(super) type Globs = SmallVec<[(Type, Flags); 2]>;

impl<'a> Engine<'a> {
    /// What the globs of a scope bring in, as its own code sees them.
    pub fn globbed_inside(&mut self, scope: DefRef, name: &'a str, space: Space) -> Found {
        self.globbed(scope, name, space, Flags::EXPORT_ONLY)
    }

    /// Searches breadth first. A glob of something external cannot be searched, and is passed over.
    pub(super) fn globbed(&mut self, scope: DefRef, name: &'a str, space: Space, hidden: Flags) -> Found {
        let mut scopes = SmallVec::<[(DefRef, Flags); 8]>::from_slice(&[(scope, hidden)]);
        let mut seen = FxHashSet::default();
        for position in 0.. {
            let Some(&(next, hidden)) = scopes.get(position) else { break };
            for index in 0..self.count_globs(next) {
                let (source, flags) = self.memos.globs[&next][index];
                if !self.budget.spend(1) {
                    return Found::Unknown;
                }
                let found = match self.shape(source) {
                    _ if flags.has(hidden) => continue,
                    Shape::Module(module) if module == scope || !seen.insert(module) => continue,
                    Shape::Module(module) => {
                        let hidden = if flags.has(Flags::OPEN) { Flags::EXPORT_ONLY } else { Flags::PRIVATE };
                        scopes.push((module, hidden));
                        self.declared(module, name, space, hidden)
                    }
                    _ => self.nested(|engine| engine.member(source, name, space)),
                };
                let is_there = match found {
                    Found::Declared(_) => true,
                    Found::Undeclared(ty) | Found::Assumed(ty) => {
                        matches!(self.shape(source), Shape::Module(_)) || matches!(self.shape(ty), Shape::Module(_))
                    }
                    Found::Missing | Found::Unknown => false,
                };
                if is_there {
                    return found;
                }
            }
        }
        Found::Missing
    }

    /// Works them out in the order written, so that each sees only the earlier ones.
    fn count_globs(&mut self, scope: DefRef) -> usize {
        if let Some(known) = self.memos.globs.get(&scope) {
            return known.len();
        }
        if scope.id == DefId::ROOT {
            self.head(scope.file);
        }
        let facts = self.facts(scope.file);
        self.memos.globs.insert(scope, Globs::new());
        let mut written: SmallVec<[_; 2]> = facts.header(scope.id, DefKind::Glob).map(|glob| facts.def(glob)).collect();
        written.sort_by_key(|glob| glob.flags.has(Flags::FALLBACK));
        if written.is_empty() {
            return 0;
        }
        // The name being looked up may be part of a glob's own path, and must not pass for a cycle there.
        let interrupted = (std::mem::take(&mut self.memos.found), std::mem::take(&mut self.memos.values));
        for glob in &written {
            let (rules, module) = (self.rules, self.value(scope.file, glob.value));
            let is_open =
                matches!(self.shape(module), Shape::Module(module) if rules.sees_private(self, scope, module));
            let source = (module.with_trust(Trust::DECLARED), glob.flags | Flags::OPEN.when(is_open));
            self.memos.globs.entry(scope).or_default().push(source);
        }
        (self.memos.found, self.memos.values) = interrupted;
        written.len()
    }
}
