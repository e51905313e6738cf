//! Hash tables of a file's members. A binary search among names waits for memory at every step.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use snapdex_model::facts::{DefId, Facts, Flags};

/// Finds a member of any declaration in an outline that has many.
pub(crate) struct MemberTable {
    /// Zero, or some bits of a hash of owner and name above the position of the first such member, counted from 1.
    slots: Box<[u32]>,
}

impl MemberTable {
    const POSITION: u32 = (1 << 24) - 1;
    /// The numbers of members for which a table pays, and is possible.
    const SIZES: std::ops::Range<usize> = 8..Self::POSITION as usize;

    pub fn covers(facts: Facts, owner: DefId) -> bool {
        facts.is_visible(owner) && Self::SIZES.contains(&facts.defs(facts.def(owner).members).len())
    }

    pub fn new(facts: Facts) -> Self {
        let owners = facts.visible_defs().filter(|&(owner, _)| Self::covers(facts, owner));
        let owners = Vec::from_iter(owners.map(|(owner, def)| (owner, facts.defs(def.members))));
        let count: usize = owners.iter().map(|(_, members)| members.len()).sum();
        let mut slots = vec![0; (count * 3 / 2).next_power_of_two()];
        for (owner, members) in owners {
            let mut previous = None;
            for (position, name) in (1..).zip(members.map(|member| facts.def(member).name)) {
                if previous.replace(name) != Some(name) {
                    let (tag, mut probes) = probes(owner, facts.name(name), slots.len());
                    if let Some(free) = probes.find(|&slot| slots[slot] == 0) {
                        slots[free] = tag | position;
                    }
                }
            }
        }
        Self { slots: slots.into() }
    }

    /// Where those called `name` start among the members of `owner`, or else a position past them all.
    pub fn position(&self, facts: Facts, owner: DefId, name: &str) -> usize {
        let (tag, probes) = probes(owner, name, self.slots.len());
        let filled = probes.map(|slot| self.slots[slot]).take_while(|&slot| slot != 0);
        let starts =
            filled.filter(|slot| slot & !Self::POSITION == tag).map(|slot| (slot & Self::POSITION) as usize - 1);
        // The slot of another name may point among the later namesakes.
        starts.filter(|&at| facts.members_from(owner, at, name).len() > 0).min().unwrap_or(usize::MAX)
    }
}

fn probes(owner: DefId, name: &str, slots: usize) -> (u32, impl Iterator<Item = usize> + use<>) {
    let hash = FxBuildHasher.hash_one((owner, name));
    (
        (hash >> 32) as u32 & !MemberTable::POSITION,
        (0..slots).map(move |step| (hash as usize).wrapping_add(step) & (slots - 1)),
    )
}

/// Finds the members of one name at any depth of an outline.
pub(crate) struct Namesakes(Box<[(u32, u32)]>);

impl Namesakes {
    pub fn new(facts: Facts) -> Self {
        let members = facts.visible_defs().filter(|(_, def)| def.flags.has(Flags::MEMBER));
        let mut hashed: Box<[_]> = members.map(|(id, def)| (short_hash(facts.name(def.name)), id.0)).collect();
        hashed.sort_unstable();
        Self(hashed)
    }

    pub fn called<'a>(&'a self, facts: Facts<'a>, name: &'a str) -> impl Iterator<Item = DefId> + 'a {
        let hash = short_hash(name);
        let alike = self.0[self.0.partition_point(|it| it.0 < hash)..].iter().take_while(move |it| it.0 == hash);
        alike.map(|it| DefId(it.1)).filter(move |&id| facts.name(facts.def(id).name) == name)
    }
}

fn short_hash(name: &str) -> u32 {
    FxBuildHasher.hash_one(name) as u32
}
