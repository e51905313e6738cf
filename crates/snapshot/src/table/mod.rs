//! Arrow IPC files of one record batch, read through checked slices where they lie.
//!
//! [`table!`](crate::table!) declares a table once, and gives a reader with a field for each column and a builder
//! with the same fields. Columns have no nulls. Only the metadata is parsed on opening. The largest tables have
//! only [`Bits`], [`Strings`] and [`SortedText`] columns, which put 64 of their rows into one of Arrow's. A column
//! that is added to a released table goes at its end, as a [`Later`] one.

mod column;
mod grouped;
mod ipc;
mod later;
mod sorted;

use arrow_array::ArrayRef;
pub use arrow_schema::DataType;
pub use column::{Bytes, Column, ColumnType, Fixed, HeapBuilder, HeapColumn, Text, TextColumn};
pub(crate) use grouped::GROUP;
pub use grouped::{Bits, Integer, Strings};
pub use ipc::Buffers;
pub(crate) use ipc::write;
pub use later::Later;
pub use sorted::SortedText;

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

/// The first row in `0..rows` for which `is_before` is false, in a table sorted to suit it.
pub fn partition_point(rows: u32, mut is_before: impl FnMut(u32) -> Result<bool>) -> Result<u32> {
    let (mut low, mut high) = (0, rows);
    while low < high {
        let middle = low + (high - low) / 2;
        if is_before(middle)? {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    Ok(low)
}

/// Declares a table: its reader, its builder, its file and its columns. See [`tables`](crate::tables).
#[macro_export]
macro_rules! table {
    (
        $(#[doc = $doc:literal])+
        $reader:ident, $builder:ident, $file:literal {
            $($(#[doc = $column_doc:literal])+ $column:ident: $type:ty,)+
        }
    ) => {
        $(#[doc = $doc])+
        #[derive(Debug, Clone)]
        pub struct $reader {
            /// The number of rows.
            pub rows: u32,
            $($(#[doc = $column_doc])+ pub $column: <$type as $crate::table::ColumnType>::Reader,)+
        }

        #[doc = concat!("Builds [`", stringify!($reader), "`]. Every column needs a value for every row.")]
        #[derive(Debug, Default)]
        pub struct $builder {
            $($(#[doc = $column_doc])+ pub $column: <$type as $crate::table::ColumnType>::Builder,)+
        }

        impl $crate::table::Table for $reader {
            const FILE: &'static str = $file;

            fn schema() -> $crate::table::TableSchema {
                $crate::table::TableSchema {
                    file: $file,
                    description: concat!($($doc),+).trim(),
                    is_grouped: [$(<$type as $crate::table::ColumnType>::IS_GROUPED),+][0],
                    columns: vec![$((
                        stringify!($column),
                        <$type as $crate::table::ColumnType>::data_type(),
                        concat!($($column_doc),+).trim(),
                    )),+],
                }
            }

            fn open(blob: &$crate::Blob) -> $crate::Result<Self> {
                let mut buffers = $crate::table::Buffers::read(blob, &Self::schema())?;
                Ok(Self {
                    rows: buffers.rows(),
                    $($column: <$type as $crate::table::ColumnType>::open(&mut buffers)?,)+
                })
            }
        }

        impl $crate::table::TableBuilder for $builder {
            type Table = $reader;

            fn rows(&self) -> usize {
                [$(<$type as $crate::table::ColumnType>::rows(&self.$column)),+][0]
            }

            fn into_arrays(self) -> $crate::Result<Vec<$crate::table::Array>> {
                Ok(vec![$(<$type as $crate::table::ColumnType>::into_array(self.$column)?),+])
            }
        }
    };
}
