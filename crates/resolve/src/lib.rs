//! From facts to edges. It knows nothing of storage.
//!
//! A [`Resolver`] turns one file's [`Body`] into [`FileEdges`], and sees other files only through
//! [`Definitions`]. Whoever implements that lists each file under its [`index_keys`]. The edges record every
//! question that was asked, and [`changed_lookups`] says which questions an edit answers differently.
//!
//! One engine serves every language. A language adds its rules for finding modules, and a prelude that
//! describes its built-in types. What is remembered from one file to the next is the same whichever file asks
//! first, so edges do not depend on the order of files or on the number of threads.

#![deny(missing_docs)]

mod definitions;
mod dialect;
mod engine;
mod fingerprint;
#[cfg(test)]
mod fixture;
mod keys;
mod languages;
mod listing;
mod paths;
mod prelude;
pub mod scip;
mod shared;
#[cfg(test)]
mod tests;
mod wiring;

use std::sync::OnceLock;

use snapdex_model::{Body, FileEdges};

pub use definitions::{Definitions, FileNumber};
pub use engine::hub_lookup;
pub use listing::{changed_lookups, index_keys};
pub use wiring::RouteTable;

/// Resolves files, in any order and from any thread.
pub struct Resolver<'a> {
    definitions: &'a dyn Definitions,
    shared: shared::Shared,
    routes: OnceLock<RouteTable>,
    has_services: OnceLock<bool>,
}

impl<'a> Resolver<'a> {
    /// A resolver over these files. Making one costs nothing.
    pub fn new(definitions: &'a dyn Definitions) -> Self {
        Self { definitions, shared: shared::Shared::default(), routes: OnceLock::new(), has_services: OnceLock::new() }
    }

    /// The edges that leave `file`. `body` must come from the same extraction as the file's outline.
    pub fn resolve(&self, file: FileNumber, body: &Body) -> FileEdges {
        let has_names = !body.sites.is_empty() || !body.imports.is_empty();
        let engine = has_names.then(|| self.engine(file, body)).flatten();
        let mut edges = engine.map(|engine| engine.edges(body)).unwrap_or_default();
        if has_names || !body.wiring.is_empty() {
            wiring::add_edges(self, file, body, &mut edges);
        }
        edges
    }

    /// The routes of all files, which are worked out when first asked for.
    pub fn routes(&self) -> &RouteTable {
        self.routes.get_or_init(|| RouteTable::new(self))
    }

    fn engine<'e>(&'e self, file: FileNumber, body: &'e Body) -> Option<engine::Engine<'e>> {
        let outline = self.definitions.outline(file)?;
        Some(engine::Engine::new(languages::rules_of(outline)?, self.definitions, &self.shared, file, outline, body))
    }
}
