//! Columns that a table gained after it was first released.

use std::marker::PhantomData;

use super::schema::Array;
use super::{Buffers, ColumnType, DataType};
use crate::Result;

/// The type of a column that older snapshots lack. It is always written, and read as an `Option`. Only other such
/// columns may follow it.
#[derive(Debug)]
pub struct Later<T>(PhantomData<T>);

impl<T: ColumnType> ColumnType for Later<T> {
    type Reader = Option<T::Reader>;
    type Builder = T::Builder;
    const IS_GROUPED: bool = T::IS_GROUPED;

    fn data_type() -> DataType {
        T::data_type()
    }

    fn open(buffers: &mut Buffers) -> Result<Self::Reader> {
        buffers.has_more().then(|| T::open(buffers)).transpose()
    }

    fn rows(builder: &T::Builder) -> usize {
        T::rows(builder)
    }

    fn into_array(builder: T::Builder) -> Result<Array> {
        T::into_array(builder)
    }
}

#[cfg(test)]
mod tests {
    use super::Later;
    use crate::table::{Table, Text};
    use crate::{PartWriter, table};

    table! {
        /// As it was released.
        Old, OldBuilder, "table.arrow" {
            /// The first.
            size: u32,
        }
    }

    table! {
        /// With a column added.
        New, NewBuilder, "table.arrow" {
            /// The first.
            size: u32,
            /// The second.
            name: Later<Text>,
        }
    }

    #[test]
    fn either_version_of_a_table_reads_the_other() {
        let (old, new) = (PartWriter::in_memory(), PartWriter::in_memory());
        old.write_table(OldBuilder { size: vec![7] }).unwrap();
        let mut table = NewBuilder { size: vec![7], ..NewBuilder::default() };
        table.name.push("seven");
        new.write_table(table).unwrap();
        for (part, name) in [(old.into_memory_part(), None), (new.into_memory_part(), Some("seven"))] {
            let blob = part.blob(Old::FILE).unwrap();
            let (old, new) = (Old::open(blob).unwrap(), New::open(blob).unwrap());
            assert_eq!([old.rows, new.rows, old.size.get(0).unwrap(), new.size.get(0).unwrap()], [1, 1, 7, 7]);
            assert_eq!(new.name.as_ref().map(|column| column.get(0).unwrap()), name);
        }
    }
}
