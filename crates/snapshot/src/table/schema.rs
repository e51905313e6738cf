//! What every table has, as it is read and as it is built.

use arrow_array::ArrayRef;
use arrow_schema::DataType;

use crate::{Blob, Result};

/// The row number that stands for no row.
pub const NO_ROW: u32 = u32::MAX;

/// A table's name, columns and their meaning.
#[derive(Debug, Clone)]
pub struct TableSchema {
    /// The file's name.
    pub file: &'static str,
    /// What a row is.
    pub description: &'static str,
    /// Whether each Arrow row is a group of rows, and so every Arrow column is binary.
    pub is_grouped: bool,
    /// Name, type and description.
    pub columns: Vec<(&'static str, DataType, &'static str)>,
}

/// A table that can be read.
pub trait Table: Sized {
    /// The file's name.
    const FILE: &'static str;

    /// Its columns.
    fn schema() -> TableSchema;

    /// Finds the columns in a file.
    fn open(blob: &Blob) -> Result<Self>;
}

/// A table while it is built.
pub trait TableBuilder {
    /// What it is read as.
    type Table: Table;
    /// The file's name.
    const FILE: &'static str = <Self::Table as Table>::FILE;

    /// The number of rows.
    fn rows(&self) -> usize;

    /// The columns, in the schema's order.
    fn into_arrays(self) -> Result<Vec<Array>>;
}

/// A finished column.
pub type Array = ArrayRef;
