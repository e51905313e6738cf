//! Ascending lists of row numbers, stored as LEB128 differences.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::table::HeapBuilder;

/// The key of three bytes in the trigram table. ASCII letters count as lower case.
pub fn trigram(bytes: [u8; 3]) -> u32 {
    let [first, second, third] = bytes.map(|byte| byte.to_ascii_lowercase());
    u32::from_be_bytes([0, first, second, third])
}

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

    /// The bytes left to read: a cheap measure of length, between one and five for each row.
    pub fn byte_len(&self) -> usize {
        self.bytes.len()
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

    fn count(self) -> usize {
        self.bytes.iter().filter(|&&byte| byte < 0x80).count()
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
        let mut difference = row - self.previous;
        if difference == 0 && !self.bytes.is_empty() {
            return;
        }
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

/// Calls `each` with the encoded list of the positions in `groups` that hold 0, then 1, and so on below `count`.
pub(crate) fn invert(groups: &[u32], count: usize, mut each: impl FnMut(&[u8])) {
    let mut ends = vec![0u32; count + 1];
    for &group in groups {
        ends[group as usize + 1] += 1;
    }
    for group in 0..count {
        ends[group + 1] += ends[group];
    }
    let mut positions = vec![0u32; groups.len()];
    for (position, &group) in groups.iter().enumerate() {
        positions[ends[group as usize] as usize] = position as u32;
        ends[group as usize] += 1;
    }
    let mut start = 0;
    for &end in &ends[..count] {
        let mut rows = RowsBuilder::default();
        positions[start..end as usize].iter().for_each(|&row| rows.push(row));
        each(rows.bytes());
        start = end as usize;
    }
}
