//! The types that a column can have.

use std::fmt::Debug;
use std::marker::PhantomData;
use std::ops::Range;
use std::sync::Arc;

use arrow_array::{BinaryArray, FixedSizeBinaryArray, StringArray};
use arrow_buffer::{Buffer, OffsetBuffer};
use arrow_schema::DataType;

use super::Buffers;
use super::schema::Array;
use super::search::partition_point;
use crate::{Blob, Digest, Error, Result, Rows};

/// A type that [`table!`](crate::table!) accepts: a [`Fixed`] one, [`Text`], [`Bytes`] or a grouped one.
pub trait ColumnType {
    /// Reads the column.
    type Reader: Debug + Clone;
    /// Collects its values.
    type Builder: Debug + Default;
    /// Whether an Arrow value holds a group of rows. A table's columns have to agree on this.
    const IS_GROUPED: bool = false;

    /// The Arrow type of one row's value.
    fn data_type() -> DataType;
    /// Takes the column's buffers.
    fn open(buffers: &mut Buffers) -> Result<Self::Reader>;
    /// The number of values so far.
    fn rows(builder: &Self::Builder) -> usize;
    /// Hands the values to Arrow.
    fn into_array(builder: Self::Builder) -> Result<Array>;
}

/// A value of a fixed width, little-endian.
pub trait Fixed: Debug + Copy + 'static {
    /// In bytes.
    const WIDTH: usize = size_of::<Self>();
    /// Its type in Arrow.
    const DATA_TYPE: DataType;

    /// Reads one from exactly [`WIDTH`](Self::WIDTH) bytes.
    fn from_bytes(bytes: &[u8]) -> Self;
    /// Hands values to Arrow.
    fn array(values: Vec<Self>) -> Array;
}

macro_rules! fixed_numbers {
    ($($number:ty => $data_type:ident $array:ident),+) => {$(
        impl Fixed for $number {
            const DATA_TYPE: DataType = DataType::$data_type;

            #[inline]
            fn from_bytes(bytes: &[u8]) -> Self {
                Self::from_le_bytes(bytes.try_into().unwrap_or_default())
            }

            fn array(values: Vec<Self>) -> Array {
                Arc::new(arrow_array::$array::from(values))
            }
        }
    )+};
}

fixed_numbers!(
    u8 => UInt8 UInt8Array, u16 => UInt16 UInt16Array, u32 => UInt32 UInt32Array, u64 => UInt64 UInt64Array,
    i32 => Int32 Int32Array, i64 => Int64 Int64Array, f32 => Float32 Float32Array
);

impl Fixed for Digest {
    const DATA_TYPE: DataType = DataType::FixedSizeBinary(32);

    fn from_bytes(bytes: &[u8]) -> Self {
        Self(bytes.try_into().unwrap_or_default())
    }

    fn array(values: Vec<Self>) -> Array {
        let bytes: Vec<u8> = values.iter().flat_map(|digest| digest.0).collect();
        Arc::new(FixedSizeBinaryArray::new(32, Buffer::from_vec(bytes), None))
    }
}

impl<T: Fixed> ColumnType for T {
    type Reader = Column<T>;
    type Builder = Vec<T>;

    fn data_type() -> DataType {
        T::DATA_TYPE
    }

    fn open(buffers: &mut Buffers) -> Result<Column<T>> {
        Column::open(buffers, buffers.rows())
    }

    fn rows(builder: &Vec<T>) -> usize {
        builder.len()
    }

    fn into_array(builder: Vec<T>) -> Result<Array> {
        Ok(T::array(builder))
    }
}

/// A column of fixed-width values.
#[derive(Debug, Clone)]
pub struct Column<T> {
    blob: Blob,
    start: usize,
    rows: u32,
    value: PhantomData<T>,
}

impl<T: Fixed> Column<T> {
    fn open(buffers: &mut Buffers, rows: u32) -> Result<Self> {
        let start = buffers.next_column(u64::from(rows) * T::WIDTH as u64)?.start;
        Ok(Self { blob: buffers.blob(), start, rows, value: PhantomData })
    }

    /// The value in `row`.
    #[inline]
    pub fn get(&self, row: u32) -> Result<T> {
        self.bytes(row..row.wrapping_add(1)).map(T::from_bytes)
    }

    /// An error saying that this column's file makes no sense.
    pub fn malformed(&self, problem: &str) -> Error {
        self.blob.malformed(problem)
    }

    #[inline(always)]
    fn bytes(&self, rows: Range<u32>) -> Result<&[u8]> {
        if rows.start > rows.end || rows.end > self.rows {
            return Err(self.malformed("a row number is out of range"));
        }
        self.blob.slice(self.start + rows.start as usize * T::WIDTH..self.start + rows.end as usize * T::WIDTH)
    }
}

impl<T: Fixed + Ord> Column<T> {
    /// The row that holds `value`, in a sorted column.
    pub fn find(&self, value: T) -> Result<Option<u32>> {
        let row = partition_point(self.rows, |row| Ok(self.get(row)? < value))?;
        Ok((row < self.rows && self.get(row)? == value).then_some(row))
    }
}

impl<T: Fixed + Ord + Default> Column<T> {
    /// In a column of running ends, the range from the previous row's value to this one's.
    #[inline]
    pub fn range_ending_at(&self, row: u32) -> Result<Range<T>> {
        let (start, end) = (if row == 0 { T::default() } else { self.get(row - 1)? }, self.get(row)?);
        if start > end { Err(self.malformed("a range ends before it starts")) } else { Ok(start..end) }
    }

    /// In a column of running ends, the row whose range holds `position`.
    pub fn row_holding(&self, position: T) -> Result<u32> {
        partition_point(self.rows, |row| Ok(self.get(row)? <= position))
    }
}

/// The type of a column of byte strings.
#[derive(Debug)]
pub enum Bytes {}

/// The type of a column of UTF-8 strings.
#[derive(Debug)]
pub enum Text {}

/// Collects the values of a [`Bytes`] or [`Text`] column.
#[derive(Debug, Default)]
pub struct HeapBuilder {
    pub(super) ends: Vec<usize>,
    pub(super) heap: Vec<u8>,
}

impl HeapBuilder {
    /// Appends a row.
    pub fn push(&mut self, value: impl AsRef<[u8]>) {
        self.heap.extend_from_slice(value.as_ref());
        self.ends.push(self.heap.len());
    }

    /// The value in a row that it has.
    #[inline]
    pub(crate) fn get(&self, row: usize) -> &[u8] {
        &self.heap[row.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[row]]
    }

    fn into_buffers(self) -> Result<(OffsetBuffer<i32>, Buffer)> {
        i32::try_from(self.heap.len()).map_err(|_| Error::TooLarge("bytes in one column"))?;
        let offsets: Vec<i32> = [0].into_iter().chain(self.ends).map(|end| end as i32).collect();
        Ok((OffsetBuffer::new(offsets.into()), Buffer::from_vec(self.heap)))
    }
}

impl ColumnType for Bytes {
    type Reader = HeapColumn;
    type Builder = HeapBuilder;

    fn data_type() -> DataType {
        DataType::Binary
    }

    fn open(buffers: &mut Buffers) -> Result<HeapColumn> {
        HeapColumn::open(buffers, buffers.rows())
    }

    fn rows(builder: &HeapBuilder) -> usize {
        builder.ends.len()
    }

    fn into_array(builder: HeapBuilder) -> Result<Array> {
        let (offsets, heap) = builder.into_buffers()?;
        Ok(Arc::new(BinaryArray::new(offsets, heap, None)))
    }
}

impl ColumnType for Text {
    type Reader = TextColumn;
    type Builder = HeapBuilder;

    fn data_type() -> DataType {
        DataType::Utf8
    }

    fn open(buffers: &mut Buffers) -> Result<TextColumn> {
        Bytes::open(buffers).map(TextColumn)
    }

    fn rows(builder: &HeapBuilder) -> usize {
        builder.ends.len()
    }

    fn into_array(builder: HeapBuilder) -> Result<Array> {
        let (offsets, heap) = builder.into_buffers()?;
        let array = StringArray::try_new(offsets, heap, None);
        Ok(Arc::new(array.map_err(|cause| Error::malformed("a new table".as_ref(), cause))?))
    }
}

/// A column of byte strings.
#[derive(Debug, Clone)]
pub struct HeapColumn {
    offsets: Column<u32>,
    heap: Range<usize>,
}

impl HeapColumn {
    pub(super) fn open(buffers: &mut Buffers, rows: u32) -> Result<Self> {
        // An empty column may leave out even its first offset.
        let offsets = Column::open(buffers, if rows == 0 { 0 } else { rows + 1 })?;
        Ok(Self { offsets, heap: buffers.next(0)? })
    }

    /// The value in `row`.
    #[inline(always)]
    pub fn get(&self, row: u32) -> Result<&[u8]> {
        let (start, end) = self.offsets.bytes(row..row.wrapping_add(2))?.split_at(4);
        let (start, end) = (u32::from_bytes(start) as usize, u32::from_bytes(end) as usize);
        if start > end || end > self.heap.len() {
            return Err(self.offsets.malformed("a value lies outside its column"));
        }
        self.offsets.blob.slice(self.heap.start + start..self.heap.start + end)
    }

    /// The value in `row`, as a list of row numbers.
    pub fn rows(&self, row: u32) -> Result<Rows<'_>> {
        self.get(row).map(Rows::new)
    }

    /// An error saying that this column's file makes no sense.
    pub fn malformed(&self, problem: &str) -> Error {
        self.offsets.malformed(problem)
    }

    fn len(&self) -> u32 {
        self.offsets.rows.saturating_sub(1)
    }
}

/// A column of strings.
#[derive(Debug, Clone)]
pub struct TextColumn(HeapColumn);

impl TextColumn {
    /// The value in `row`.
    #[inline]
    pub fn get(&self, row: u32) -> Result<&str> {
        str::from_utf8(self.0.get(row)?).map_err(|_| self.0.offsets.malformed("a string is not UTF-8"))
    }

    /// The row that holds `value`, in a column sorted by bytes.
    pub fn find(&self, value: &str) -> Result<Option<u32>> {
        let row = self.first_from(value.as_bytes())?;
        Ok((row < self.0.len() && self.0.get(row)? == value.as_bytes()).then_some(row))
    }

    /// The rows that start with `prefix`, in a column sorted by bytes.
    pub fn with_prefix(&self, prefix: &str) -> Result<Range<u32>> {
        // No UTF-8 string has the byte 0xff.
        Ok(self.first_from(prefix.as_bytes())?..self.first_from(&[prefix.as_bytes(), &[0xff]].concat())?)
    }

    fn first_from(&self, value: &[u8]) -> Result<u32> {
        partition_point(self.0.len(), |row| Ok(self.0.get(row)? < value))
    }
}
