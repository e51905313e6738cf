//! The table's columns, to and from Arrow.

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::{Float16Type, Int8Type, UInt8Type, UInt32Type, UInt64Type};
use arrow_array::{
    ArrayRef, ArrowPrimitiveType, FixedSizeListArray, Float16Array, Int8Array, RecordBatch, UInt8Array, UInt32Array,
    UInt64Array,
};
use arrow_schema::{ArrowError, DataType, Field, FieldRef, Schema, SchemaRef};
use snapdex_embed::{VectorBatch, VectorRow};

use crate::error::{Error, Result};

pub(crate) const KEY: &str = "key";
pub(crate) const FILE: &str = "file";
pub(crate) const KIND: &str = "kind";
pub(crate) const VECTOR: &str = "vector";
/// The columns that Lance adds to results.
pub(crate) const ROW_ID: &str = "_rowid";
pub(crate) const DISTANCE: &str = "_distance";
/// The columns of a [`VectorRow`].
pub(crate) const ROW: [&str; 3] = [KEY, FILE, KIND];

/// What a byte's value is for each unit of a vector of length one.
pub(crate) const BYTE_SCALE: f32 = i8::MAX as f32;

/// How a table holds each number of a vector.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Precision {
    Half,
    /// Half the size, at an error of about 0.003 in a cosine. Such a table has an ANN index.
    Byte,
}

impl Precision {
    pub fn of(vector: &DataType) -> Result<Self> {
        let is_held = |each: &Self| matches!(vector, DataType::FixedSizeList(element, _) if *element == each.element());
        [Self::Half, Self::Byte].into_iter().find(is_held).ok_or(Error::Column(VECTOR))
    }

    fn element(self) -> FieldRef {
        Arc::new(Field::new_list_field(if self == Self::Half { DataType::Float16 } else { DataType::Int8 }, true))
    }

    /// The numbers of all vectors in a batch.
    pub fn vectors(self, batch: &RecordBatch) -> Result<Vec<f32>> {
        Ok(match self {
            Self::Half => values::<Float16Type>(batch, VECTOR)?.iter().map(|value| value.to_f32()).collect(),
            Self::Byte => values::<Int8Type>(batch, VECTOR)?.iter().map(|&byte| f32::from(byte) / BYTE_SCALE).collect(),
        })
    }
}

fn to_byte(value: f32) -> i8 {
    (value * BYTE_SCALE + 0.5f32.copysign(value)) as i8
}

pub(crate) fn schema(dimensions: usize, precision: Precision) -> SchemaRef {
    Arc::new(Schema::new(vec![
        Field::new(KEY, DataType::UInt64, false),
        Field::new(FILE, DataType::UInt32, false),
        Field::new(KIND, DataType::UInt8, false),
        Field::new(VECTOR, DataType::FixedSizeList(precision.element(), dimensions as i32), false),
    ]))
}

pub(crate) fn to_arrow(batch: VectorBatch, dimensions: usize, precision: Precision) -> Result<RecordBatch, ArrowError> {
    let values: ArrayRef = match precision {
        Precision::Half => Arc::new(Float16Array::from(batch.values)),
        Precision::Byte => Arc::new(Int8Array::from_iter_values(batch.widened().into_iter().map(to_byte))),
    };
    let columns: Vec<ArrayRef> = vec![
        Arc::new(UInt64Array::from_iter_values(batch.rows.iter().map(|row| row.key))),
        Arc::new(UInt32Array::from_iter_values(batch.rows.iter().map(|row| row.file))),
        Arc::new(UInt8Array::from_iter_values(batch.rows.iter().map(|row| row.kind))),
        Arc::new(FixedSizeListArray::try_new(precision.element(), dimensions as i32, values, None)?),
    ];
    RecordBatch::try_new(schema(dimensions, precision), columns)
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
