//! The vector index, on LanceDB.
//!
//! [`LanceStore`] implements [`VectorStore`]. A layer's vectors are the table `vectors` of the database that is the
//! layer's folder, with the columns `key`, `file`, `kind` and `vector`. The table names no path, so it can be moved,
//! and reading it writes nothing. No thread is started until the first table is written or opened.

#![deny(missing_docs)]

mod ann;
mod columns;
mod error;
mod read;
mod runtime;
#[cfg(test)]
mod tests;
mod write;

use std::path::Path;

use snapdex_embed::{BoxedError, VECTOR_FOLDER, VectorIndex, VectorSink, VectorStore};

use error::{Error, Result};

/// Up to this many rows, comparing the query with each is quick enough, and exact. A larger table gets an ANN
/// index, and holds its vectors as bytes.
const MIN_ROWS_FOR_ANN: usize = 100_000;

/// Writes and opens LanceDB tables.
#[derive(Debug, Clone, Copy)]
pub struct LanceStore {
    min_rows_for_ann: usize,
}

impl Default for LanceStore {
    fn default() -> Self {
        Self { min_rows_for_ann: MIN_ROWS_FOR_ANN }
    }
}

impl VectorStore for LanceStore {
    fn create(&self, layer: &Path, dimensions: usize) -> Result<Box<dyn VectorSink>, BoxedError> {
        Ok(Box::new(write::LanceSink::new(table_url(layer)?, dimensions, self.min_rows_for_ann)))
    }

    fn open(&self, layer: &Path) -> Result<Box<dyn VectorIndex>, BoxedError> {
        Ok(Box::new(read::LanceIndex::open(table_url(layer)?)?))
    }
}

/// Lance would take a plain path such as `s3:x` or `~` for something else.
fn table_url(layer: &Path) -> Result<String> {
    let folder = layer.canonicalize()?.join(VECTOR_FOLDER);
    url::Url::from_file_path(&folder).map(String::from).map_err(|()| Error::Folder(folder))
}
