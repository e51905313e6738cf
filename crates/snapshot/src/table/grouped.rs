//! Columns for tables with millions of rows. Each Arrow value holds a group of 64 rows, whose numbers take only the
//! bits that their spread needs. Any row is still read where it lies, in constant time.

use std::marker::PhantomData;
use std::ops::Range;

use arrow_schema::DataType;

use super::schema::Array;
use super::search::partition_point;
use super::{Buffers, Bytes, ColumnType, Fixed, HeapBuilder, HeapColumn};
use crate::{Error, Result, Rows};

/// With this many rows, a group of numbers that are `width` bits wide fills `width` 64-bit words.
pub(crate) const GROUP: u32 = 64;

type Word = [u8; 8];

/// A number this wide lies within the eight bytes from its first on.
const WIDEST_IN_ONE_LOAD: usize = 57;

/// An integer that [`Bits`] can hold.
pub trait Integer: Fixed + Ord {
    /// The same number in 64 bits, in two's complement.
    fn widen(self) -> u64;
    /// The low bits of a number.
    fn narrow(wide: u64) -> Self;
}

macro_rules! integers {
    ($($number:ty),+) => {$(
        impl Integer for $number {
            #[inline]
            fn widen(self) -> u64 {
                self as u64
            }

            #[inline]
            fn narrow(wide: u64) -> Self {
                wide as Self
            }
        }
    )+};
}

integers!(u8, u16, u32, i32, u64);

/// Appends a group's numbers, each as wide as the greatest, and gives that width.
fn pack(numbers: impl Iterator<Item = u64> + Clone, bytes: &mut Vec<u8>) -> u8 {
    let width = (u64::BITS - numbers.clone().fold(0, |all, number| all | number).leading_zeros()) as usize;
    let mut words = [0; GROUP as usize + 1];
    for (position, number) in numbers.enumerate() {
        let (word, shifted) = (position * width / 64, u128::from(number) << (position * width % 64));
        words[word] |= shifted as u64;
        words[word + 1] |= (shifted >> 64) as u64;
    }
    words[..width].iter().for_each(|word| bytes.extend(word.to_le_bytes()));
    width as u8
}

/// The number of the group's row at `position`. There must be at most 64 words.
#[inline]
fn unpack(words: &[Word], position: u32) -> u64 {
    let (width, first_bit) = (words.len(), position as usize * words.len());
    let word = |index: usize| u128::from(words.get(index).map_or(0, |&word| u64::from_le_bytes(word)));
    let pair = word(first_bit / 64) | word(first_bit / 64 + 1) << 64;
    (pair >> (first_bit % 64) & ((1 << width) - 1)) as u64
}

#[derive(Debug, Clone)]
pub(super) struct Groups {
    groups: HeapColumn,
    pub rows: u32,
}

impl Groups {
    pub fn open(buffers: &mut Buffers) -> Result<Self> {
        let rows = buffers.rows();
        Ok(Self { groups: HeapColumn::open(buffers, rows.div_ceil(GROUP))?, rows })
    }

    pub fn len(&self) -> u32 {
        self.rows.div_ceil(GROUP)
    }

    #[inline(always)]
    pub fn holding(&self, row: u32) -> Result<&[u8]> {
        if row >= self.rows {
            return Err(self.out_of_range());
        }
        self.groups.get(row / GROUP)
    }

    #[cold]
    pub fn out_of_range(&self) -> Error {
        self.groups.malformed("a row number is out of range")
    }

    #[cold]
    pub fn misshapen(&self) -> Error {
        self.groups.malformed("a group of rows makes no sense")
    }
}

/// A grouped column of integers. A group is its least value, and then how far each lies above that.
#[derive(Debug, Clone)]
pub struct Bits<T>(Groups, PhantomData<T>);

impl<T: Integer> ColumnType for Bits<T> {
    type Reader = Self;
    type Builder = BitsBuilder<T>;
    const IS_GROUPED: bool = true;

    fn data_type() -> DataType {
        T::DATA_TYPE
    }

    fn open(buffers: &mut Buffers) -> Result<Self> {
        Ok(Self(Groups::open(buffers)?, PhantomData))
    }

    fn rows(builder: &BitsBuilder<T>) -> usize {
        builder.len()
    }

    fn into_array(mut builder: BitsBuilder<T>) -> Result<Array> {
        if !builder.waiting.is_empty() {
            builder.end_group();
        }
        Bytes::into_array(builder.groups)
    }
}

/// Collects the values of a [`Bits`] column. Each group is packed when it is full, to save memory.
#[derive(Debug)]
pub struct BitsBuilder<T> {
    groups: HeapBuilder,
    waiting: Vec<T>,
}

impl<T> Default for BitsBuilder<T> {
    fn default() -> Self {
        Self { groups: HeapBuilder::default(), waiting: Vec::new() }
    }
}

impl<T: Integer> BitsBuilder<T> {
    /// Appends a row.
    #[inline]
    pub fn push(&mut self, value: T) {
        self.waiting.push(value);
        if self.waiting.len() == GROUP as usize {
            self.end_group();
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.groups.ends.len() * GROUP as usize + self.waiting.len()
    }

    fn end_group(&mut self) {
        let HeapBuilder { ends, heap } = &mut self.groups;
        let least = self.waiting.iter().min().map_or(0, |least| least.widen());
        heap.extend(&least.to_le_bytes()[..T::WIDTH]);
        pack(self.waiting.iter().map(|value| value.widen().wrapping_sub(least)), heap);
        ends.push(heap.len());
        self.waiting.clear();
    }
}

impl<T: Integer> FromIterator<T> for BitsBuilder<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        let mut builder = Self::default();
        values.into_iter().for_each(|value| builder.push(value));
        builder
    }
}

impl<T: Integer> Bits<T> {
    /// The value in `row`.
    #[inline]
    pub fn get(&self, row: u32) -> Result<T> {
        self.group_holding(row).map(|value_at| value_at(row % GROUP))
    }

    /// The rows of the group numbered `group` that hold `value`.
    pub fn rows_holding(&self, group: u32, value: T) -> Result<impl Iterator<Item = u32>> {
        let first = group.saturating_mul(GROUP);
        let value_at = self.group_holding(first)?;
        Ok((first..self.0.rows.min(first.saturating_add(GROUP))).filter(move |row| value_at(row % GROUP) == value))
    }

    /// The values in `rows`. This is many times quicker than asking for each.
    pub fn read(&self, rows: Range<u32>) -> Result<Vec<T>> {
        if rows.end > self.0.rows {
            return Err(self.0.out_of_range());
        }
        let (mut values, mut row, mut padded) = (Vec::with_capacity(rows.len()), rows.start, [0; 512 + 8]);
        while row < rows.end {
            let ((least, words), first) = (self.parts(row)?, row % GROUP);
            let (positions, width) = (first..first + (GROUP - first).min(rows.end - row), words.len());
            row += positions.len() as u32;
            if width > WIDEST_IN_ONE_LOAD {
                values.extend(positions.map(|position| T::narrow(least.wrapping_add(unpack(words, position)))));
                continue;
            }
            padded[..8 * width].copy_from_slice(words.as_flattened());
            values.extend(positions.map(|position| {
                let bit = position as usize * width;
                let word = padded[bit / 8 % 512..].first_chunk().map_or(0, |&word| u64::from_le_bytes(word));
                T::narrow(least.wrapping_add(word >> (bit % 8) & ((1 << width) - 1)))
            }));
        }
        Ok(values)
    }

    #[inline]
    fn group_holding(&self, row: u32) -> Result<impl Fn(u32) -> T> {
        let (least, words) = self.parts(row)?;
        Ok(move |position| T::narrow(least.wrapping_add(unpack(words, position))))
    }

    /// The least value of the group that holds `row`, and its run.
    #[inline(always)]
    fn parts(&self, row: u32) -> Result<(u64, &[Word])> {
        match self.0.holding(row)?.split_at_checked(T::WIDTH).map(|(least, rest)| (least, rest.as_chunks())) {
            Some((least, (words, []))) if words.len() <= 8 * T::WIDTH => Ok((T::from_bytes(least).widen(), words)),
            _ => Err(self.0.misshapen()),
        }
    }

    /// The row that holds `value`, in a sorted column.
    pub fn find(&self, value: T) -> Result<Option<u32>> {
        let row = partition_point(self.0.rows, |row| Ok(self.get(row)? < value))?;
        Ok((row < self.0.rows && self.get(row)? == value).then_some(row))
    }

    /// An error saying that this column's file makes no sense.
    pub fn malformed(&self, problem: &str) -> Error {
        self.0.groups.malformed(problem)
    }
}

/// A grouped column of byte strings. A group is a byte that gives a width, where each string ends, and the strings.
#[derive(Debug, Clone)]
pub struct Strings(Groups);

impl ColumnType for Strings {
    type Reader = Self;
    type Builder = HeapBuilder;
    const IS_GROUPED: bool = true;

    fn data_type() -> DataType {
        DataType::Binary
    }

    fn open(buffers: &mut Buffers) -> Result<Self> {
        Groups::open(buffers).map(Self)
    }

    fn rows(builder: &HeapBuilder) -> usize {
        builder.ends.len()
    }

    fn into_array(builder: HeapBuilder) -> Result<Array> {
        let (mut groups, mut bytes, mut start) = (HeapBuilder::default(), Vec::new(), 0);
        for ends in builder.ends.chunks(GROUP as usize) {
            bytes.clear();
            bytes.push(0);
            bytes[0] = pack(ends.iter().map(|end| (end - start) as u64), &mut bytes);
            let end = ends.last().copied().unwrap_or(start);
            bytes.extend(&builder.heap[start..end]);
            groups.push(&bytes);
            start = end;
        }
        Bytes::into_array(groups)
    }
}

impl Strings {
    /// The value in `row`.
    #[inline]
    pub fn get(&self, row: u32) -> Result<&[u8]> {
        let group = self.0.holding(row)?;
        let find = || {
            let (&width, rest) = group.split_first().filter(|&(&width, _)| width <= 32)?;
            let (ends, strings) = rest.split_at_checked(usize::from(width) * size_of::<Word>())?;
            let end_of = |position| unpack(ends.as_chunks().0, position) as usize;
            strings.get((row % GROUP).checked_sub(1).map_or(0, end_of)..end_of(row % GROUP))
        };
        find().ok_or_else(|| self.0.misshapen())
    }

    /// The value in `row`, as a list of row numbers.
    pub fn list(&self, row: u32) -> Result<Rows<'_>> {
        self.get(row).map(Rows::new)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::Table;
    use crate::{PartWriter, table};

    table! {
        /// A row.
        Sample, SampleBuilder, "sample.arrow" {
            /// Narrow.
            small: Bits<u8>,
            /// Of either sign.
            signed: Bits<i32>,
            /// Of every width.
            wide: Bits<u64>,
            /// Often empty.
            bytes: Strings,
        }
    }

    #[test]
    fn every_value_comes_back_at_every_width_and_length() {
        let mut random = fastrand::Rng::with_seed(1);
        for rows in [0, 1, 63, 64, 65, 66 * 64 + 7] {
            let row = |row: u32| {
                let wide = random.u64(..).unbounded_shr(row / GROUP);
                (wide as u8, wide as i32, wide, vec![row as u8; random.usize(..4) * (wide % 9) as usize])
            };
            let expected: Vec<_> = (0..rows).map(row).collect();
            let (mut builder, part) = (SampleBuilder::default(), PartWriter::in_memory());
            for (small, signed, wide, bytes) in &expected {
                builder.small.push(*small);
                builder.signed.push(*signed);
                builder.wide.push(*wide);
                builder.bytes.push(bytes);
            }
            part.write_table(builder).unwrap();
            let table = Sample::open(part.into_memory_part().blob(Sample::FILE).unwrap()).unwrap();
            let read = |row| -> Result<_> {
                Ok((table.small.get(row)?, table.signed.get(row)?, table.wide.get(row)?, table.bytes.get(row)?.into()))
            };
            assert_eq!((0..table.rows).map(read).collect::<Result<Vec<_>>>().unwrap(), expected);
            for some in [0..rows, rows / 3..rows / 2, rows..rows] {
                let expected = &expected[some.start as usize..some.end as usize];
                assert!(table.signed.read(some.clone()).unwrap().into_iter().eq(expected.iter().map(|row| row.1)));
                assert!(table.wide.read(some).unwrap().into_iter().eq(expected.iter().map(|row| row.2)));
            }
            assert!(table.wide.read(0..rows + 1).is_err());
            assert!(table.wide.get(rows).is_err() && table.bytes.get(rows).is_err());
        }
    }
}
