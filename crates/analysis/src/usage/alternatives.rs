//! The namesakes that a build may put in a thing's place. The resolver leads every use to just one of them.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashMap;
use snapdex_frameworks::Project;
use snapdex_snapshot::{StoredSymbol, SymbolId, View};

use super::project::Repository;
use super::thing::Thing;
use crate::Result;

pub(super) struct Alternatives<'r, 't, 'a> {
    view: &'a View,
    thing: &'r Thing<'t, 'a>,
    known: RefCell<FxHashMap<SymbolId, bool>>,
}

impl<'r, 't, 'a> Alternatives<'r, 't, 'a> {
    pub fn new(view: &'a View, thing: &'r Thing<'t, 'a>) -> Self {
        Self { view, thing, known: RefCell::default() }
    }

    pub fn include(&self, other: &StoredSymbol) -> Result<bool> {
        let own = &self.thing.definition;
        if other.name != own.name || !(other.kind == own.kind || other.kind.is_type() && own.kind.is_type()) {
            return Ok(false);
        }
        let known = self.known.borrow().get(&other.id).copied();
        let is_alternative = known.map_or_else(|| self.judge(&Thing::stored(self.view, *other, None)?), Ok)?;
        self.known.borrow_mut().insert(other.id, is_alternative);
        Ok(is_alternative)
    }

    fn judge(&self, other: &Thing) -> Result<bool> {
        let (Thing { repository, profile, definition, .. }, failure) = (self.thing, Cell::new(None));
        let text_of = |path: &str| {
            Repository(self.view, *repository).text(path).map_err(|error| failure.set(Some(error))).ok().flatten()
        };
        let is_alternative = (other.repository, other.profile.group) == (*repository, profile.group)
            && other.definition.path != definition.path
            && (profile.usage.is_alternative)(definition, &other.definition, &text_of);
        failure.take().map_or(Ok(is_alternative), Err)
    }
}
