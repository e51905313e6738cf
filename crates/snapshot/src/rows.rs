//! Ascending lists of row numbers, stored as LEB128 differences.

use smallvec::SmallVec;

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
    pub bytes: SmallVec<[u8; 16]>,
    pub previous: u32,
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
