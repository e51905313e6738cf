//! The table's columns, to and from Arrow.

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::{UInt8Type, UInt32Type, UInt64Type};
use arrow_array::{
    ArrayRef, ArrowPrimitiveType, FixedSizeListArray, Float16Array, RecordBatch, UInt8Array, UInt32Array, UInt64Array,
};
use arrow_schema::{ArrowError, DataType, Field, FieldRef, Schema, SchemaRef};
use snapdex_embed::{VectorBatch, VectorRow};

use crate::{Error, Result};

pub(crate) const KEY: &str = "key";
pub(crate) const FILE: &str = "file";
pub(crate) const KIND: &str = "kind";
pub(crate) const VECTOR: &str = "vector";
/// The columns of a [`VectorRow`].
pub(crate) const ROW: [&str; 3] = [KEY, FILE, KIND];

fn element() -> FieldRef {
    Arc::new(Field::new_list_field(DataType::Float16, true))
}

pub(crate) fn schema(dimensions: usize) -> SchemaRef {
    Arc::new(Schema::new(vec![
        Field::new(KEY, DataType::UInt64, false),
        Field::new(FILE, DataType::UInt32, false),
        Field::new(KIND, DataType::UInt8, false),
        Field::new(VECTOR, DataType::FixedSizeList(element(), dimensions as i32), false),
    ]))
}

pub(crate) fn to_arrow(batch: VectorBatch, dimensions: usize) -> Result<RecordBatch, ArrowError> {
    let values = Arc::new(Float16Array::from(batch.values));
    let columns: Vec<ArrayRef> = vec![
        Arc::new(UInt64Array::from_iter_values(batch.rows.iter().map(|row| row.key))),
        Arc::new(UInt32Array::from_iter_values(batch.rows.iter().map(|row| row.file))),
        Arc::new(UInt8Array::from_iter_values(batch.rows.iter().map(|row| row.kind))),
        Arc::new(FixedSizeListArray::try_new(element(), dimensions as i32, values, None)?),
    ];
    RecordBatch::try_new(schema(dimensions), columns)
}

pub(crate) fn rows(batch: &RecordBatch) -> Result<impl Iterator<Item = VectorRow>> {
    let keys = values::<UInt64Type>(batch, KEY)?;
    let (files, kinds) = (values::<UInt32Type>(batch, FILE)?, values::<UInt8Type>(batch, KIND)?);
    Ok(keys.iter().zip(files).zip(kinds).map(|((&key, &file), &kind)| VectorRow { key, file, kind }))
}

/// The numbers of a column; for a column of vectors, those of all vectors in a row.
pub(crate) fn values<'a, T: ArrowPrimitiveType>(batch: &'a RecordBatch, name: &'static str) -> Result<&'a [T::Native]> {
    let column = batch.column_by_name(name).ok_or(Error::Column(name))?;
    let column = column.as_fixed_size_list_opt().map_or(column, FixedSizeListArray::values);
    Ok(column.as_primitive_opt::<T>().ok_or(Error::Column(name))?.values())
}
