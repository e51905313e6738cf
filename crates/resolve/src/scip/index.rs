//! What is kept of SCIP files.

use rustc_hash::FxHashMap;
use snapdex_model::AnnotationKind;

use super::symbol::{SymbolNumber, Symbols};

/// What a column counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ColumnUnit {
    /// Bytes.
    Utf8,
    /// UTF-16 code units.
    Utf16,
    /// Characters.
    Utf32,
}

/// The documents of any number of SCIP files.
#[derive(Debug, Default)]
pub struct Index {
    pub(super) symbols: Symbols,
    /// By path in the repository.
    pub(super) documents: FxHashMap<String, Document>,
}

#[derive(Debug, Default)]
pub(super) struct Document {
    pub(super) unit: Option<ColumnUnit>,
    pub(super) occurrences: Vec<Occurrence>,
    /// The 1-based line, the severity and the message.
    pub(super) diagnostics: Vec<(u32, AnnotationKind, String)>,
}

/// A name on one line. Lines and columns count from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Occurrence {
    pub(super) line: u32,
    pub(super) start: u32,
    pub(super) end: u32,
    pub(super) symbol: SymbolNumber,
    pub(super) is_definition: bool,
    pub(super) is_import: bool,
}

impl Index {
    /// Whether there is a document for the file at `path`.
    pub fn covers(&self, path: &str) -> bool {
        self.documents.contains_key(path)
    }

    /// The paths of the documents, in no order.
    pub fn paths(&self) -> impl ExactSizeIterator<Item = &str> {
        self.documents.keys().map(String::as_str)
    }
}
