//! Ascending lists of row numbers, stored as LEB128 differences.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::table::HeapBuilder;

/// The rows of one list, in ascending order. They are not checked against any table's length.
#[derive(Debug, Clone, Default)]
pub struct Rows<'a> {
    bytes: &'a [u8],
    previous: u32,
}

impl<'a> Rows<'a> {
    /// Reads a stored list.
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, previous: 0 }
    }
}

impl Iterator for Rows<'_> {
    type Item = u32;

    #[inline]
    fn next(&mut self) -> Option<u32> {
        let (mut difference, mut shift) = (0u32, 0u32);
        loop {
            let (&byte, rest) = self.bytes.split_first()?;
            self.bytes = rest;
            difference |= u32::from(byte & 0x7f).wrapping_shl(shift);
            if byte < 0x80 {
                self.previous = self.previous.wrapping_add(difference);
                return Some(self.previous);
            }
            shift = shift.wrapping_add(7);
        }
    }
}

/// One list while it is built.
#[derive(Debug, Clone, Default)]
pub(crate) struct RowsBuilder {
    bytes: SmallVec<[u8; 16]>,
    previous: u32,
}

impl RowsBuilder {
    /// Appends a row, unless it repeats the last one.
    #[inline]
    pub(crate) fn push(&mut self, row: u32) {
        if row != self.previous || self.bytes.is_empty() {
            self.push_repeating(row);
        }
    }

    /// Appends a number that may equal the last one.
    #[inline]
    pub(crate) fn push_repeating(&mut self, row: u32) {
        let mut difference = row.wrapping_sub(self.previous);
        self.previous = row;
        while difference >= 0x80 {
            self.bytes.push(difference as u8 | 0x80);
            difference >>= 7;
        }
        self.bytes.push(difference as u8);
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

impl FromIterator<u32> for RowsBuilder {
    fn from_iter<I: IntoIterator<Item = u32>>(rows: I) -> Self {
        let mut list = Self::default();
        rows.into_iter().for_each(|row| list.push(row));
        list
    }
}

/// A list of rows for each key. Rows have to arrive in ascending order.
#[derive(Debug, Default)]
pub struct PostingsBuilder<K>(FxHashMap<K, RowsBuilder>);

impl<K: Copy + Ord + Hash> PostingsBuilder<K> {
    /// Lists `row` under `key`.
    #[inline]
    pub fn push(&mut self, key: K, row: u32) {
        self.0.entry(key).or_default().push(row);
    }

    /// The rows listed under `key`.
    pub fn get(&self, key: K) -> Rows<'_> {
        self.0.get(&key).map(|rows| Rows::new(rows.bytes())).unwrap_or_default()
    }

    /// The sorted keys and their lists, as two columns of a table.
    pub fn into_columns(self) -> (Vec<K>, HeapBuilder) {
        let mut sorted: Vec<_> = self.0.iter().map(|(&key, rows)| (key, rows)).collect();
        sorted.sort_unstable_by_key(|&(key, _)| key);
        let mut lists = HeapBuilder::default();
        sorted.iter().for_each(|(_, rows)| lists.push(rows.bytes()));
        (sorted.iter().map(|&(key, _)| key).collect(), lists)
    }
}

/// Calls `each` with the ascending positions in `values` that hold 0, then 1, and so on below `count`.
pub(crate) fn invert(values: &[u32], count: usize, mut each: impl FnMut(&[u32])) {
    let mut ends = vec![0u32; count + 1];
    for &value in values {
        ends[value as usize + 1] += 1;
    }
    for value in 0..count {
        ends[value + 1] += ends[value];
    }
    let mut positions = vec![0u32; values.len()];
    for (position, &value) in values.iter().enumerate() {
        positions[ends[value as usize] as usize] = position as u32;
        ends[value as usize] += 1;
    }
    let mut start = 0;
    for &end in &ends[..count] {
        each(&positions[start..end as usize]);
        start = end as usize;
    }
}
