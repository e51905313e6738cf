//! Ascending lists of rows as Elias gamma codes of their gaps. Neighbouring text is alike, so most gaps are small.

/// Reads a list. Its rows are not checked against any table's length.
#[derive(Debug, Clone)]
pub struct Gaps<'a> {
    bytes: &'a [u8],
    position: usize,
    /// One more than the last row.
    reached: u32,
}

impl<'a> Gaps<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0, reached: 0 }
    }

    /// The bytes of the whole list: a cheap measure of its length.
    pub fn byte_len(&self) -> usize {
        self.bytes.len()
    }

    /// At least the next 57 bits, with zeros past the end.
    #[inline]
    fn peek(&self) -> u64 {
        let rest = self.bytes.get(self.position / 8..).unwrap_or_default();
        let short = || rest.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
        rest.first_chunk().map_or_else(short, |&word| u64::from_le_bytes(word)) >> (self.position % 8)
    }
}

impl Iterator for Gaps<'_> {
    type Item = u32;

    #[inline]
    fn next(&mut self) -> Option<u32> {
        let width = Some(self.peek().trailing_zeros()).filter(|&width| width < u32::BITS)?;
        self.position += width as usize + 1;
        let gap = 1 << width | self.peek() as u32 & ((1 << width) - 1);
        self.position += width as usize;
        self.reached = self.reached.checked_add(gap)?;
        Some(self.reached - 1)
    }
}

/// One list while it is built.
#[derive(Debug, Default)]
pub(crate) struct GapsBuilder {
    words: Vec<u64>,
    /// The bits that do not fill a word yet.
    tail: u64,
    tail_width: u32,
    reached: u32,
}

impl GapsBuilder {
    /// Appends a row, which has to be above the last.
    #[inline]
    pub(crate) fn push(&mut self, row: u32) {
        let gap = row + 1 - std::mem::replace(&mut self.reached, row + 1);
        let width = gap.ilog2();
        let code = (u64::from(gap ^ 1 << width) << 1 | 1) << width;
        let joined = u128::from(self.tail) | u128::from(code) << self.tail_width;
        (self.tail, self.tail_width) = (joined as u64, self.tail_width + 2 * width + 1);
        if self.tail_width >= u64::BITS {
            self.words.push(self.tail);
            (self.tail, self.tail_width) = ((joined >> 64) as u64, self.tail_width - u64::BITS);
        }
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(8 * (self.words.len() + 1));
        self.words.iter().for_each(|word| bytes.extend(word.to_le_bytes()));
        bytes.extend(&self.tail.to_le_bytes()[..self.tail_width.div_ceil(8) as usize]);
        bytes
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn lists_of_every_density_come_back() {
        let mut random = fastrand::Rng::with_seed(1);
        for (length, bits) in [0, 1, 2, 500].into_iter().flat_map(|length| (0..32).map(move |bits| (length, bits))) {
            let rows = BTreeSet::from_iter((0..length).map(|_| random.u32(..u32::MAX >> bits)));
            let mut list = GapsBuilder::default();
            rows.iter().for_each(|&row| list.push(row));
            assert_eq!(Vec::from_iter(Gaps::new(&list.to_bytes())), Vec::from_iter(rows));
        }
    }
}
