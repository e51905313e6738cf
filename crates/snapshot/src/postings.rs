//! A list of rows for each of many keys.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::rows::{Rows, RowsBuilder};
use crate::table::HeapBuilder;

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
