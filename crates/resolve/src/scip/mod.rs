//! SCIP indexes: what a compiler knows, laid over the edges that the syntax gave.
//!
//! [`Index::read`] streams a file into a compact form. [`Index::place`] finds one document's ranges in the text as it
//! is now, or finds it stale. Once every document is placed, a [`Graph`] upgrades each file's edges site by site.

mod graph;
mod place;
mod read;
mod symbol;
#[cfg(test)]
mod tests;

use rustc_hash::FxHashMap;
use snapdex_model::AnnotationKind;

pub use graph::Graph;
pub use place::{ColumnUnit, Placed, TextLines};
pub use read::{ReadError, Unrooted};
use symbol::{SymbolNumber, Symbols};

/// The documents of any number of SCIP files.
#[derive(Debug, Default)]
pub struct Index {
    symbols: Symbols,
    /// By path in the repository.
    documents: FxHashMap<String, Document>,
}

#[derive(Debug, Default)]
struct Document {
    unit: Option<ColumnUnit>,
    occurrences: Vec<Occurrence>,
    /// The 1-based line, the severity and the message.
    diagnostics: Vec<(u32, AnnotationKind, String)>,
}

/// A name on one line. Lines and columns count from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Occurrence {
    line: u32,
    start: u32,
    end: u32,
    symbol: SymbolNumber,
    is_definition: bool,
    is_import: bool,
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
