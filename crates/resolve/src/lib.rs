//! From facts to edges. It knows nothing of storage.
//!
//! A [`Resolver`] turns one file's [`Body`] into [`FileEdges`], and sees other files only through
//! [`Definitions`]. Whoever implements that lists each file under its [`index_keys`]. The edges record every
//! question that was asked, and [`changed_lookups`] says which questions an edit answers differently.
//!
//! One engine serves every language. A language adds its rules for finding modules, and a prelude that
//! describes its built-in types. Nothing is remembered from one file to the next, so edges do not depend on
//! the order of files or on the number of threads.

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

use snapdex_model::{Body, FileEdges};

pub use definitions::{Definitions, FileNumber};
pub use listing::{changed_lookups, index_keys};

/// Resolves files, in any order and from any thread.
pub struct Resolver<'a> {
    definitions: &'a dyn Definitions,
    shared: shared::Shared,
}

impl<'a> Resolver<'a> {
    /// A resolver over these files. Making one costs nothing.
    pub fn new(definitions: &'a dyn Definitions) -> Self {
        Self { definitions, shared: shared::Shared::default() }
    }

    /// The edges that leave `file`. `body` must come from the same extraction as the file's outline.
    pub fn resolve(&self, file: FileNumber, body: &Body) -> FileEdges {
        if body.sites.is_empty() && body.imports.is_empty() {
            return FileEdges::default();
        }
        let Some(outline) = self.definitions.outline(file) else { return FileEdges::default() };
        let Some(rules) = languages::rules_of(outline) else { return FileEdges::default() };
        engine::Engine::new(rules, self.definitions, &self.shared, file, outline, body).edges(body)
    }
}
