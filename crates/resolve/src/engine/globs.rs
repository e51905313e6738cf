//! Names that a scope gets by importing all the members of something.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use snapdex_model::facts::{DefId, DefKind, ExprId, Flags, Space};

use super::{DefRef, Engine, Found, Shape, Trust, Trusted, Type};

/// Each source, with the flags of its glob and [`Flags::OPEN`] if its private members are imported too.
pub(super) type Globs = SmallVec<[(Type, Flags, ExprId); 2]>;

/// What a glob imports from.
#[derive(Clone, Copy)]
pub(super) struct Source {
    pub ty: Type,
    /// The flags of the members and globs that it does not pass on.
    pub hidden: Flags,
    /// Where the glob is, and its path.
    pub scope: DefRef,
    pub glob: ExprId,
    /// Whether the sources of its own globs come with it.
    pub is_searched: bool,
}

pub(super) type Sources = SmallVec<[Source; 2]>;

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
            for Source { ty: source, hidden, is_searched, .. } in self.sources(next, name, hidden) {
                if !self.budget.spend(1) {
                    return Found::Unknown;
                }
                let found = match self.shape(source) {
                    Shape::Module(module) if module == scope || !seen.insert(module) => continue,
                    Shape::Module(module) => {
                        scopes.extend((!is_searched).then_some((module, hidden)));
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

    /// Where to look for `name` among what the globs of a scope import, but for those with a `hidden` flag.
    pub(super) fn sources(&mut self, scope: DefRef, name: &str, hidden: Flags) -> Sources {
        if let Some(sources) = self.sources_in_hub(scope, name, hidden) {
            return sources;
        }
        let source = |&(ty, flags, glob): &(Type, Flags, ExprId)| {
            let hidden = if flags.has(Flags::OPEN) { Flags::EXPORT_ONLY } else { Flags::PRIVATE };
            Source { ty, hidden, scope, glob, is_searched: false }
        };
        self.find_globs(scope);
        self.memos.globs[&scope].iter().filter(|glob| !glob.1.has(hidden)).map(source).collect()
    }

    /// Works them out in the order written, so that each sees only the earlier ones.
    fn find_globs(&mut self, scope: DefRef) {
        if self.memos.globs.contains_key(&scope) {
            return;
        }
        if scope.id == DefId::ROOT {
            self.head(scope.file);
        }
        let facts = self.facts(scope.file);
        self.memos.globs.insert(scope, Globs::new());
        let mut written: SmallVec<[_; 2]> = facts.header(scope.id, DefKind::Glob).map(|glob| facts.def(glob)).collect();
        written.sort_by_key(|glob| glob.flags.has(Flags::FALLBACK));
        if written.is_empty() {
            return;
        }
        // The name being looked up may be part of a glob's own path, and must not pass for a cycle there.
        let interrupted = (std::mem::take(&mut self.memos.found), std::mem::take(&mut self.memos.values));
        for glob in &written {
            let (rules, module) = (self.rules, self.value(scope.file, glob.value));
            let is_open =
                matches!(self.shape(module), Shape::Module(module) if rules.sees_private(self, scope, module));
            let source = (module.with_trust(Trust::DECLARED), glob.flags | Flags::OPEN.when(is_open), glob.value);
            self.memos.globs.entry(scope).or_default().push(source);
        }
        (self.memos.found, self.memos.values) = interrupted;
    }
}
