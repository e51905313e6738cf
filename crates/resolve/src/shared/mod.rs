//! What is worked out once and serves every file that is resolved. None of it depends on which file asked first.

mod kept;
mod members;

use std::hash::Hash;
use std::sync::{PoisonError, RwLock};

use rustc_hash::FxHashMap;
use snapdex_model::LookupKey;
use snapdex_model::facts::{DefId, ExprId, Flags};

pub(crate) use kept::{KeptDef, KeptShape, KeptType};
pub(crate) use members::{MemberTable, Namesakes};

use crate::FileNumber;

#[derive(Default)]
pub(crate) struct Shared {
    pub members: Cache<FileNumber, MemberTable>,
    pub namesakes: Cache<FileNumber, Namesakes>,
    pub neighbours: Cache<FileNumber, Neighbours>,
    /// By the flags that hide a glob from the asker.
    pub hubs: Cache<(FileNumber, Flags), Hub>,
    /// The type that a parameter or a field gets from use, by how far values are followed back.
    pub presumed: Cache<(FileNumber, DefId, u8), (KeptType, Vec<LookupKey>)>,
}

/// Nothing is ever removed, so values can be lent.
pub(crate) struct Cache<K, V> {
    positions: RwLock<FxHashMap<K, usize>>,
    values: boxcar::Vec<V>,
}

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self { positions: RwLock::default(), values: boxcar::Vec::new() }
    }
}

impl<K: Eq + Hash, V> Cache<K, V> {
    pub fn get_or(&self, key: K, make: impl FnOnce() -> V) -> &V {
        let known = self.positions.read().unwrap_or_else(PoisonError::into_inner).get(&key).copied();
        &self.values[known.unwrap_or_else(|| {
            let value = make();
            let mut positions = self.positions.write().unwrap_or_else(PoisonError::into_inner);
            *positions.entry(key).or_insert_with(|| self.values.push(value))
        })]
    }
}

/// The files that one file leads to, and the questions that finding them took.
pub(crate) struct Neighbours {
    /// Each with the position of the setting that names it.
    pub files: Vec<(FileNumber, usize)>,
    pub lookups: Vec<LookupKey>,
}

/// All that the globs of a file lead to, directly or through other globs.
#[derive(Default)]
pub(crate) struct Hub {
    pub sources: Vec<HubSource>,
    /// The hash of each name that a source declares, with the position of that source. Sorted.
    pub names: Vec<(u64, u32)>,
    /// The positions of the sources that are no modules of the project, and so may have any name.
    pub others: Vec<u32>,
    pub lookups: Vec<LookupKey>,
    /// Whether the search came to its end.
    pub is_whole: bool,
}

pub(crate) struct HubSource {
    pub ty: KeptType,
    pub hidden: Flags,
    pub scope: KeptDef,
    pub glob: ExprId,
}
