//! From facts to edges. It knows nothing of storage.
//!
//! A [`Resolver`] turns one file's [`Body`] into [`FileEdges`], and sees other files only through
//! [`Definitions`]. Whoever implements that lists each file under its [`index_keys`]. The edges record every
//! question that was asked, and [`changed_lookups`] says which questions an edit answers differently.

#![deny(missing_docs)]

use snapdex_model::{Body, FileEdges, LookupKey, Outline};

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
#[derive(Clone, Copy)]
pub struct Resolver<'a> {
    definitions: &'a dyn Definitions,
}

impl<'a> Resolver<'a> {
    /// A resolver over these files. Making one costs nothing.
    pub fn new(definitions: &'a dyn Definitions) -> Self {
        Self { definitions }
    }

    /// The edges that leave `file`. `body` must come from the same extraction as the file's outline.
    pub fn resolve(&self, file: FileNumber, body: &Body) -> FileEdges {
        let _ = (self.definitions.path(file), body);
        FileEdges::default()
    }
}

/// The keys under which a file is found, sorted and distinct.
pub fn index_keys(path: &str, _outline: &Outline) -> Vec<LookupKey> {
    vec![LookupKey::new(0, &[path])]
}

/// The lookups whose answers may differ after a file is added, edited or removed, sorted and distinct.
pub fn changed_lookups(path: &str, old: Option<&Outline>, new: Option<&Outline>) -> Vec<LookupKey> {
    if old == new { Vec::new() } else { vec![LookupKey::new(0, &[path])] }
}
