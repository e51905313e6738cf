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

mod engine;
mod fingerprint;
#[cfg(test)]
mod fixture;
mod keys;
mod languages;
mod paths;
mod rules;
pub mod scip;
mod shared;
#[cfg(test)]
mod tests;

use snapdex_model::{Body, FileEdges, LookupKey, Outline};

pub use keys::{changed_lookups, index_keys};

/// Names a file to [`Definitions`]. Edges do not depend on how files are numbered.
pub type FileNumber = u32;

/// The files that names can lead to.
pub trait Definitions: Sync {
    /// The files whose [`index_keys`] hold `key`, in order of path.
    fn providers(&self, key: LookupKey) -> Vec<FileNumber>;
    /// The path of a file.
    fn path(&self, file: FileNumber) -> &str;
    /// The outline of a file, if it has one.
    fn outline(&self, file: FileNumber) -> Option<&Outline>;
}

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
        engine::Engine::new(self.definitions, &self.shared, file, body)
            .map(|engine| engine.edges(body))
            .unwrap_or_default()
    }
}
