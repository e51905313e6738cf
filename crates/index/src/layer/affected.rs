//! Which files of the layers below have to be resolved again, and which of those then have new edges.

use std::collections::BTreeSet;
use std::collections::hash_map::Entry;
use std::sync::{Mutex, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};
use snapdex_model::{FileEdges, LookupKey, Outline, SymbolKey};
use snapdex_resolve::{Definitions, Resolver, RouteTable, changed_lookups, hub_lookup};
use snapdex_snapshot::{FileId, View};

use super::carried;
use super::definitions::{NewFiles, Stacked};
use crate::{Changes, Result};

/// What the changed files do to the unchanged ones.
pub(super) struct Affected<'a> {
    below: &'a View,
    /// The unchanged files that asked a question whose answer may differ now, or that lead to a symbol that is gone.
    pub files: BTreeSet<FileId>,
    gone: FxHashSet<SymbolKey>,
    /// For a layer and a question, the rows of `edge_files` that asked it. Many files ask the same questions.
    askers: Mutex<FxHashMap<(u32, LookupKey), Vec<u32>>>,
}

impl<'a> Affected<'a> {
    /// `new_keys` are those of the symbols in the new files.
    pub fn find(
        below: &'a View,
        changes: &Changes,
        (new, new_keys): (&NewFiles, &FxHashSet<SymbolKey>),
        definitions: &Stacked,
    ) -> Result<Self> {
        let mut affected = Self { below, files: BTreeSet::new(), gone: FxHashSet::default(), askers: Mutex::default() };
        if below.layers().is_empty() {
            return Ok(affected);
        }
        let (mut lookups, mut files) = (FxHashSet::default(), FxHashSet::default());
        for path in changes.keys() {
            let old = below.file_at(0, path)?;
            let old_outline = old.and_then(|id| definitions.outline(definitions.number(id)));
            lookups.extend(changed_lookups(path, old_outline, new.at(path).map(|file| &file.outline)));
            for id in old.map(|id| below.symbols_in(id)).transpose()?.into_iter().flatten() {
                let key = below.symbol(id)?.key;
                if !new_keys.contains(&key) {
                    affected.gone.insert(key);
                    files.extend(below.references_to(id)?.iter().map(|reference| reference.file));
                }
            }
        }
        // What these would have asked is not known.
        files.extend(below.failed_files(0)?);
        let mut askers = dependents(below, &Vec::from_iter(lookups))?;
        askers.extend(files.drain());
        while !askers.is_empty() {
            askers.retain(|&file| files.insert(file));
            let numbers = askers.iter().map(|&file| definitions.number(file));
            let hubs = numbers.filter_map(|file| hub_lookup(definitions.path(file), definitions.outline(file)?));
            askers = dependents(below, &Vec::from_iter(hubs))?;
        }
        for file in files {
            if !changes.contains_key(below.path(file)?) {
                affected.files.insert(file);
            }
        }
        Ok(affected)
    }

    /// Adds the files whose edges come from the routes, if those are not what they were.
    pub fn add_users_of_routes(
        &mut self,
        changes: &Changes,
        new: &NewFiles,
        definitions: &Stacked,
        resolver: &Resolver,
    ) -> Result<()> {
        let mut touched = Vec::from_iter(self.files.iter().copied());
        for path in changes.keys().filter(|_| !self.below.layers().is_empty()) {
            touched.extend(self.below.file_at(0, path)?);
        }
        let had_routing = |&id: &FileId| definitions.outline(definitions.number(id)).is_some_and(Outline::has_routing);
        let has_routing = touched.iter().any(had_routing) || new.files.iter().any(|file| file.outline.has_routing());
        if self.below.layers().is_empty() || !has_routing {
            return Ok(());
        }
        let (no_files, no_changes) = Default::default();
        let before = Stacked::new(&no_files, self.below, &no_changes);
        if Resolver::new(&before).routes() != resolver.routes() {
            for file in dependents(self.below, &[RouteTable::lookup()])? {
                if !changes.contains_key(self.below.path(file)?) {
                    self.files.insert(file);
                }
            }
        }
        Ok(before.finish()?)
    }

    /// The edges that the new layer has to hold for an unchanged file; `None` if the layers below have them.
    pub fn news(&self, file: FileId, mut edges: FileEdges, keeps_compiler_edges: bool) -> Result<Option<FileEdges>> {
        let old = self.below.resolved_edges(file)?;
        if keeps_compiler_edges {
            carried::into_unchanged(&old, &mut edges, &self.gone);
        }
        let is_same = (&old.references, &old.imports, &old.outside, &old.annotations, &old.routes, old.has_failed)
            == (&edges.references, &edges.imports, &edges.outside, &edges.annotations, &edges.routes, edges.has_failed);
        Ok((!is_same || !self.has_lookups(file, &edges.lookups)?).then_some(edges))
    }

    /// Whether the layers below already record that `file` depends on each of these.
    fn has_lookups(&self, file: FileId, lookups: &[LookupKey]) -> Result<bool> {
        let Some((place, row)) = self.below.edges_of(file)? else { return Ok(false) };
        let mut askers = self.askers.lock().unwrap_or_else(PoisonError::into_inner);
        for &key in lookups {
            let rows = match askers.entry((place.index, key)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(unknown) => unknown.insert(place.layer.dependents(key)?),
            };
            if rows.binary_search(&row).is_err() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// The files that asked any of these questions.
fn dependents(below: &View, lookups: &[LookupKey]) -> Result<Vec<FileId>> {
    let mut files = Vec::new();
    for place in below.layers() {
        let mut rows = FxHashSet::default();
        for &key in lookups {
            rows.extend(place.layer.dependents(key)?);
        }
        // Hidden rows count too: a link layer hides a file's edges, and does not repeat its lookups.
        for row in rows {
            files.extend(below.file_at(0, place.layer.edge_files.path.get(row)?)?);
        }
    }
    Ok(files)
}
