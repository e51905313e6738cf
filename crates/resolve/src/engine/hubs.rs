//! Files that pass on all the names of many others, as a barrel of `export *` does.
//!
//! If each importer searched those, and recorded that it did, the work would grow with the square of their number. So a
//! hub is searched once. Only the hub records the questions that this took. Its importers record the name that they
//! want, and [`hub_lookup`], which stands for all the rest.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};
use snapdex_model::facts::{DefId, DefKind, Facts, Flags};
use snapdex_model::{LookupKey, Outline};

use super::budget::Budget;
use super::globs::{Source, Sources};
use super::{DefRef, Engine, FileId, Shape};
use crate::keys::Parts;
use crate::shared::{Hub, HubSource};

/// A file is a hub if it passes on this many globs.
const HUB_GLOBS: usize = 8;

/// A question whose answer may change whenever that of any question that the file asked does. Only a hub has one.
pub fn hub_lookup(path: &str, outline: &Outline) -> Option<LookupKey> {
    is_hub(Facts::of(outline)).then(|| Parts::of(path).named(Parts::HUB))
}

fn is_hub(facts: Facts) -> bool {
    let globs = facts.header(DefId::ROOT, DefKind::Glob);
    globs.filter(|&glob| !facts.def(glob).flags.has(Flags::PRIVATE)).nth(HUB_GLOBS - 1).is_some()
}

impl<'a> Engine<'a> {
    /// Those of all that a hub leads to which may have `name`, in the order of a search. `None` for any other scope.
    pub(super) fn sources_in_hub(&mut self, scope: DefRef, name: &str, hidden: Flags) -> Option<Sources> {
        let hub = self.hub(scope, hidden)?;
        self.head(scope.file);
        self.files.record([Parts::of(self.path(scope.file)).named(Parts::HUB), Parts::ANYWHERE.named(name)]);
        let hash = FxBuildHasher.hash_one(name);
        let named = hub.names[hub.names.partition_point(|it| it.0 < hash)..].iter().take_while(|it| it.0 == hash);
        let mut positions = Vec::from_iter(named.map(|it| it.1).chain(hub.others.iter().copied()));
        positions.sort_unstable();
        let source = |position: u32| {
            let HubSource { ref ty, hidden, scope, glob } = hub.sources[position as usize];
            Source { ty: self.take(ty), hidden, scope: self.take_def(scope), glob, is_searched: true }
        };
        Some(positions.into_iter().map(source).collect())
    }

    /// If the file being resolved is a hub, records what its search depends on.
    pub(super) fn record_own_hub(&mut self) {
        for hidden in [Flags::PRIVATE, Flags::EXPORT_ONLY] {
            let lookups = self.any_hub(FileId::HOME.root(), hidden).map(|hub| &hub.lookups);
            self.files.record(lookups.into_iter().flatten().copied());
        }
    }

    fn hub(&self, scope: DefRef, hidden: Flags) -> Option<&'a Hub> {
        self.any_hub(scope, hidden).filter(|hub| hub.is_whole)
    }

    fn any_hub(&self, scope: DefRef, hidden: Flags) -> Option<&'a Hub> {
        let is_hub = scope.id == DefId::ROOT && !self.searches_hub && is_hub(self.facts(scope.file));
        let number = self.files.number(scope.file).filter(|_| is_hub)?;
        Some(self.files.shared.hubs.get_or((number, hidden), || {
            let (hub, lookups) = self.aside(scope.file, Budget::for_hub(), |engine| engine.search_hub(hidden));
            Hub { lookups, ..hub }
        }))
    }

    fn search_hub(&mut self, hidden: Flags) -> Hub {
        self.searches_hub = true;
        let (mut hub, home) = (Hub::default(), FileId::HOME.root());
        let (mut scopes, mut seen) = (vec![(home, hidden)], FxHashSet::from_iter([home]));
        for position in 0.. {
            let Some(&(next, hidden)) = scopes.get(position) else { break };
            for Source { ty, hidden, scope, glob, .. } in self.sources(next, "", hidden) {
                let number = hub.sources.len() as u32;
                match self.shape(ty) {
                    Shape::Module(module) if !seen.insert(module) => continue,
                    Shape::Module(module) => {
                        let facts = self.facts(module.file);
                        let names = facts.defs(facts.def(module.id).members).map(|it| facts.name(facts.def(it).name));
                        hub.names.extend(names.map(|name| (FxBuildHasher.hash_one(name), number)));
                        scopes.push((module, hidden));
                    }
                    _ => hub.others.push(number),
                }
                hub.sources.push(HubSource { ty: self.keep(ty), hidden, scope: self.keep_def(scope), glob });
            }
        }
        hub.names.sort_unstable();
        hub.names.dedup();
        Hub { is_whole: !self.budget.is_exhausted(), ..hub }
    }
}
