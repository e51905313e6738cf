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
mod schema;
mod search;
mod sorted;

pub use arrow_schema::DataType;
pub use column::{Bytes, Column, ColumnType, Fixed, HeapBuilder, HeapColumn, Text, TextColumn};
pub(crate) use grouped::GROUP;
pub use grouped::{Bits, BitsBuilder, Integer, Strings};
pub use ipc::Buffers;
pub use later::Later;
pub use sorted::SortedText;

pub use schema::{Array, NO_ROW, Table, TableBuilder, TableSchema};
pub(crate) use search::first_hash_from;
pub use search::partition_point;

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
