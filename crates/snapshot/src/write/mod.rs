//! Writing layers and snapshots.

mod edges;
mod layer;
mod names;
mod outside;
mod prepared;
mod snapshot;

pub use layer::LayerWriter;
pub use prepared::{FileHeader, PackedFacts, PreparedFile};
pub use snapshot::SnapshotWriter;

use crate::table::NO_ROW;
use crate::{Error, Result};

/// A count as a row number.
fn row(count: usize, what: &'static str) -> Result<u32> {
    u32::try_from(count).ok().filter(|&row| row < NO_ROW).ok_or(Error::TooLarge(what))
}

/// The positions `0..len` in the order of `key`.
fn order_by<K: Ord>(len: usize, key: impl Fn(usize) -> K) -> Vec<u32> {
    let mut keyed: Vec<_> = (0..len).map(|position| (key(position), position as u32)).collect();
    keyed.sort_unstable();
    keyed.into_iter().map(|(_, position)| position).collect()
}

/// For each position, its place in `order`.
fn ranks(order: &[u32]) -> Vec<u32> {
    let mut ranks = vec![0; order.len()];
    for (rank, &position) in order.iter().enumerate() {
        ranks[position as usize] = rank as u32;
    }
    ranks
}

/// Replaces each value by its rank.
fn renumber(values: &mut [u32], ranks: &[u32]) {
    values.iter_mut().for_each(|value| *value = ranks[*value as usize]);
}
