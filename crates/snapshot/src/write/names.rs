//! Interning the strings that tables refer to by row.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;

use super::ranks;
use crate::layer::flags::compare_folded;
use crate::table::HeapBuilder;

/// Numbers strings in the order in which they arrive.
#[derive(Debug, Default)]
pub(super) struct Interner {
    strings: HeapBuilder,
    /// Each string's hash and number. With the hash at hand, the table grows without a look at the strings.
    numbers: HashTable<(u32, u32)>,
}

impl Interner {
    pub(super) fn number(&mut self, text: &str) -> u32 {
        let (hash, next) = (FxBuildHasher.hash_one(text) as u32, self.numbers.len() as u32);
        let widen = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let is_same = |known: &(u32, u32)| known.0 == hash && self.strings.get(known.1 as usize) == text.as_bytes();
        let entry = self.numbers.entry(widen(hash), is_same, |known| widen(known.0));
        let number = entry.or_insert((hash, next)).get().1;
        if number == next {
            self.strings.push(text);
        }
        number
    }

    /// The strings in the table's order, and for each number its row there.
    pub(super) fn into_sorted(self) -> (HeapBuilder, Vec<u32>) {
        let (count, strings) = ({ self.numbers }.len() as u32, self.strings);
        let text_of = |number: u32| strings.get(number as usize);
        // Most comparisons are settled by the first bytes, read as numbers, with no look at the strings.
        let head = |name: &[u8]| {
            let mut bytes = [0; 24];
            bytes.iter_mut().zip(name).for_each(|(to, from)| *to = from.to_ascii_lowercase());
            let words: &[[u8; 8]] = bytes.as_chunks().0;
            [0, 1, 2].map(|word| u64::from_be_bytes(words[word]))
        };
        let mut names = Vec::from_iter((0..count).map(|number| (head(text_of(number)), number)));
        names.par_sort_unstable_by(|&(left_head, left), &(right_head, right)| {
            left_head.cmp(&right_head).then_with(|| {
                let (left, right) = (text_of(left), text_of(right));
                compare_folded(left, right).then_with(|| left.cmp(right))
            })
        });
        let order = Vec::from_iter(names.into_iter().map(|(_, number)| number));
        let mut sorted = HeapBuilder::default();
        order.iter().for_each(|&number| sorted.push(text_of(number)));
        (sorted, ranks(&order))
    }
}
