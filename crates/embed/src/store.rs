//! The interface of a vector index.

use std::ops::Range;
use std::path::Path;

use half::f16;
use half::slice::HalfFloatSliceExt;

use crate::BoxedError;

/// The name of the index's folder inside a layer's folder.
pub const VECTOR_FOLDER: &str = "vectors.lance";

/// Says whose vector a row is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct VectorRow {
    /// The symbol's key.
    pub key: u64,
    /// The row of its file in the same layer.
    pub file: u32,
    /// The code of its kind.
    pub kind: u8,
}

/// Some rows with their vectors.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct VectorBatch {
    /// The rows.
    pub rows: Vec<VectorRow>,
    /// Their vectors, one after another.
    pub values: Vec<f16>,
}

impl VectorBatch {
    /// Adds a row. Its vector must have length one.
    pub fn push(&mut self, row: VectorRow, vector: &[f32]) {
        let start = self.values.len();
        self.rows.push(row);
        self.values.resize(start + vector.len(), f16::ZERO);
        self.values[start..].convert_from_f32_slice(vector);
    }

    /// Its values as 32-bit floats.
    pub fn widened(&self) -> Vec<f32> {
        self.values.to_f32_vec()
    }
}

/// Narrows a search before its limit applies. `None` allows everything.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct VectorFilter {
    /// The rows of the files to search, as sorted ranges that do not overlap.
    pub files: Option<Vec<Range<u32>>>,
    /// The codes of the kinds to search.
    pub kinds: Option<Vec<u8>>,
}

impl VectorFilter {
    /// Whether a row passes.
    pub fn allows(&self, row: VectorRow) -> bool {
        let has_file = |files: &Vec<Range<u32>>| {
            files.get(files.partition_point(|range| range.end <= row.file)).is_some_and(|range| range.start <= row.file)
        };
        self.files.as_ref().is_none_or(has_file) && self.kinds.as_ref().is_none_or(|kinds| kinds.contains(&row.kind))
    }
}

/// A row that a search found.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Neighbour {
    /// The row.
    pub row: VectorRow,
    /// The cosine of its vector and the query.
    pub cosine: f32,
}

/// Writes and opens vector indexes. Its calls block, and may come from any thread.
pub trait VectorStore: Send + Sync {
    /// Starts [`VECTOR_FOLDER`] inside `layer`.
    fn create(&self, layer: &Path, dimensions: usize) -> Result<Box<dyn VectorSink>, BoxedError>;

    /// Opens the index inside `layer`. Neither this nor a search writes anything.
    fn open(&self, layer: &Path) -> Result<Box<dyn VectorIndex>, BoxedError>;
}

/// A vector index while it is written. It holds only a few batches in memory, and stops writing when dropped.
pub trait VectorSink: Send {
    /// Adds rows.
    fn append(&mut self, batch: VectorBatch) -> Result<(), BoxedError>;

    /// Completes the index.
    fn finish(self: Box<Self>) -> Result<(), BoxedError>;
}

/// An open vector index.
pub trait VectorIndex: Send + Sync {
    /// The rows that pass `filter` and are nearest to `query`, which has length one; the nearest first.
    fn search(&self, query: &[f32], filter: &VectorFilter, limit: usize) -> Result<Vec<Neighbour>, BoxedError>;

    /// The vector of the symbol with this key, if it has one.
    fn vector(&self, key: u64) -> Result<Option<Vec<f32>>, BoxedError>;
}
