//! A list of rows for each of many keys.

use crate::rows::{Rows, RowsBuilder};
use crate::table::HeapBuilder;

/// Collects the rows of each key. Sorting pairs at the end takes less time and memory than a hash table of lists.
#[derive(Debug, Default)]
pub struct PostingsBuilder<K> {
    keys: Vec<K>,
    /// A row, and how many keys in a run list it.
    runs: Vec<(u32, usize)>,
}

impl<K: Copy + Into<u64>> PostingsBuilder<K> {
    /// Lists `row` under `key`.
    #[inline]
    pub fn push(&mut self, key: K, row: u32) {
        self.keys.push(key);
        match self.runs.last_mut() {
            Some((last, count)) if *last == row => *count += 1,
            _ => self.runs.push((row, 1)),
        }
    }

    /// The sorted keys and their lists, as two columns of a table.
    pub fn into_columns(self) -> (Vec<K>, HeapBuilder) {
        let mut pairs = Vec::with_capacity(self.keys.len());
        let rows = self.runs.into_iter().flat_map(|(row, count)| std::iter::repeat_n(row, count));
        pairs.extend(self.keys.into_iter().zip(rows));
        pairs.sort_unstable_by_key(|&(key, row)| u128::from(key.into()) << 32 | u128::from(row));
        let (mut keys, mut lists) = (Vec::new(), HeapBuilder::default());
        for alike in pairs.chunk_by(|left, right| left.0.into() == right.0.into()) {
            keys.push(alike[0].0);
            lists.push(RowsBuilder::from_iter(alike.iter().map(|pair| pair.1)).bytes());
        }
        (keys, lists)
    }
}

/// The ascending rows of each key, where keys are hashes.
#[derive(Debug, Default)]
pub struct Postings {
    pub(crate) keys: Vec<u64>,
    pub(crate) lists: HeapBuilder,
    /// The range of hashes is cut into equal parts. This is where the keys of each end.
    ends: Vec<u32>,
}

impl From<PostingsBuilder<u64>> for Postings {
    fn from(builder: PostingsBuilder<u64>) -> Self {
        let (keys, lists) = builder.into_columns();
        let mut ends = vec![0; keys.len().div_ceil(4)];
        for &key in &keys {
            let part = part_of(key, ends.len());
            ends[part] += 1;
        }
        (1..ends.len()).for_each(|part| ends[part] += ends[part - 1]);
        Self { keys, lists, ends }
    }
}

impl Postings {
    /// The rows listed under `key`.
    pub fn get(&self, key: u64) -> Rows<'_> {
        let part = part_of(key, self.ends.len());
        let end_of = |part: Option<usize>| part.and_then(|part| self.ends.get(part)).map_or(0, |&end| end as usize);
        let start = end_of(part.checked_sub(1));
        let found = self.keys[start..end_of(Some(part))].binary_search(&key);
        found.map(|position| Rows::new(self.lists.get(start + position))).unwrap_or_default()
    }
}

fn part_of(hash: u64, parts: usize) -> usize {
    ((u128::from(hash) * parts as u128) >> 64) as usize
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_key_has_its_own_rows() {
        let mut random = fastrand::Rng::with_seed(1);
        for count in [0, 1, 5, 1_000] {
            let keys = Vec::from_iter([0, u64::MAX].into_iter().chain((0..).map(|_| random.u64(..))).take(count));
            let mut builder = PostingsBuilder::default();
            for (row, &key) in (0..).zip(&keys) {
                [row + 300, row, row].into_iter().for_each(|row| builder.push(key, row));
            }
            let postings = Postings::from(builder);
            for (row, &key) in (0..).zip(&keys) {
                assert_eq!(Vec::from_iter(postings.get(key)), [row, row + 300]);
            }
            assert_eq!(postings.get(7).count(), 0);
        }
    }
}
