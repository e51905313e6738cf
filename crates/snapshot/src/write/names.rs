//! Interning the strings that tables refer to by row.

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use snapdex_model::Name;

use super::ranks;
use crate::layer::flags::compare_folded;
use crate::table::HeapBuilder;

/// Numbers strings in the order in which they arrive.
#[derive(Debug, Default)]
pub(super) struct Interner(FxHashMap<Name, u32>);

impl Interner {
    pub(super) fn number(&mut self, text: &str) -> u32 {
        if let Some(&number) = self.0.get(text) {
            return number;
        }
        let number = self.0.len() as u32;
        self.0.insert(text.into(), number);
        number
    }

    /// The strings in the table's order, and for each number its row there.
    pub(super) fn into_sorted(self) -> (HeapBuilder, Vec<u32>) {
        // Most comparisons are settled by the first bytes, read as one number, with no look at the heap.
        let head = |name: &str| {
            let mut bytes = [0; 16];
            bytes.iter_mut().zip(name.bytes()).for_each(|(to, from)| *to = from.to_ascii_lowercase());
            u128::from_be_bytes(bytes)
        };
        let mut names: Vec<_> = self.0.into_iter().map(|(name, number)| (head(&name), name, number)).collect();
        names.par_sort_unstable_by(|(left_head, left, _), (right_head, right, _)| {
            let in_full = || compare_folded(left.as_bytes(), right.as_bytes()).then_with(|| left.cmp(right));
            left_head.cmp(right_head).then_with(in_full)
        });
        let mut text = HeapBuilder::default();
        names.iter().for_each(|(_, name, _)| text.push(name));
        (text, ranks(&names.iter().map(|&(.., number)| number).collect::<Vec<_>>()))
    }
}
