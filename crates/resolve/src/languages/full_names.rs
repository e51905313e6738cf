//! Finds declarations by their full names, in languages where any file can add to a namespace or a class.

use smallvec::SmallVec;
use snapdex_model::facts::{DefId, Facts, NameId, Space};

use crate::engine::{DefRef, Engine, FileId, Found};

/// The most names in a full name.
const MAX_DEPTH: usize = 32;
/// The most places in one file that are read for one name.
const MAX_OWNERS: usize = 32;

/// The names of a declaration and of those around it, joined by `.`; empty for the file.
pub(super) fn full_name(facts: Facts, def: DefId) -> String {
    let outwards = std::iter::successors(Some(def), |&inner| Some(facts.def(inner).parent));
    let names = outwards.take_while(|&def| def != DefId::ROOT).take(MAX_DEPTH).map(|def| facts.def(def).name);
    let names = names.map(|name| if name == NameId::EMPTY { "?" } else { facts.name(name) });
    let mut names: SmallVec<[_; 8]> = names.collect();
    names.reverse();
    names.join(".")
}

impl<'a> Engine<'a> {
    pub(super) fn full_name(&self, def: DefRef) -> String {
        full_name(self.facts(def.file), def.id)
    }

    /// What one file declares with this name, in all that have the full name `owner`.
    pub(super) fn declared_under(&mut self, file: FileId, owner: &str, name: &'a str, space: Space) -> Found {
        let mut owners: SmallVec<[_; 4]> = self.members_anywhere(file, name).map(|def| self.parent(def)).collect();
        let last = owner.rsplit('.').next().unwrap_or_default();
        owners.retain(|def| self.name_of(*def) == last);
        owners.dedup();
        owners.truncate(MAX_OWNERS);
        owners.retain(|def| self.full_name(*def) == owner);
        Found::merged(owners.into_iter().map(|owner| self.declared_inside(owner, name, space)))
    }
}
