//! What is worked out once and serves every file that is resolved. None of it changes an answer.

use std::hash::{BuildHasher, Hash};
use std::sync::{Arc, PoisonError, RwLock};

use rustc_hash::{FxBuildHasher, FxHashMap};
use snapdex_model::LookupKey;
use snapdex_model::facts::{DefId, Facts};

use crate::FileNumber;

#[derive(Default)]
pub(crate) struct Shared {
    pub top_levels: Cache<FileNumber, TopLevel>,
    pub neighbours: Cache<FileNumber, Neighbours>,
}

pub(crate) struct Cache<K, V>(RwLock<FxHashMap<K, Arc<V>>>);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(RwLock::default())
    }
}

impl<K: Eq + Hash, V> Cache<K, V> {
    pub fn get_or(&self, key: K, make: impl FnOnce() -> V) -> Arc<V> {
        if let Some(known) = self.0.read().unwrap_or_else(PoisonError::into_inner).get(&key) {
            return known.clone();
        }
        let value = Arc::new(make());
        self.0.write().unwrap_or_else(PoisonError::into_inner).entry(key).or_insert(value).clone()
    }
}

/// The files that one file leads to, and the questions that finding them took.
pub(crate) struct Neighbours {
    /// Each with the position of the setting that names it.
    pub files: Vec<(FileNumber, usize)>,
    pub lookups: Vec<LookupKey>,
}

/// A hash table of a file's top-level names. A binary search of thousands waits for memory at every step.
pub(crate) struct TopLevel {
    /// Zero, or some bits of a name's hash above the position of its first member, counted from 1.
    slots: Box<[u32]>,
}

impl TopLevel {
    const POSITION: u32 = (1 << 24) - 1;
    /// The numbers of members for which a table pays, and is possible.
    pub const SIZES: std::ops::Range<usize> = 32..Self::POSITION as usize;

    pub fn new(facts: Facts) -> Self {
        let members = facts.defs(facts.def(DefId::ROOT).members);
        let (mut slots, mut previous) = (vec![0; (members.len() * 3 / 2).next_power_of_two()], None);
        for (position, name) in (1..).zip(members.map(|member| facts.def(member).name)) {
            if previous.replace(name) != Some(name) {
                let (tag, mut probes) = probes(facts.name(name), slots.len());
                if let Some(free) = probes.find(|&slot| slots[slot] == 0) {
                    slots[free] = tag | position;
                }
            }
        }
        Self { slots: slots.into() }
    }

    /// The positions among the members at which those called `name` may start.
    pub fn starts(&self, name: &str) -> impl Iterator<Item = usize> {
        let (tag, probes) = probes(name, self.slots.len());
        let filled = probes.map(|slot| self.slots[slot]).take_while(|&slot| slot != 0);
        filled.filter(move |slot| slot & !Self::POSITION == tag).map(|slot| (slot & Self::POSITION) as usize - 1)
    }
}

fn probes(name: &str, slots: usize) -> (u32, impl Iterator<Item = usize> + use<>) {
    let hash = FxBuildHasher.hash_one(name);
    (
        (hash >> 32) as u32 & !TopLevel::POSITION,
        (0..slots).map(move |step| (hash as usize).wrapping_add(step) & (slots - 1)),
    )
}
