//! Puts functions whose shingles are nearly the same into groups, without comparing each with each.

use rustc_hash::FxHashMap;
use snapdex_analysis::Stop;
use snapdex_model::Span;
use snapdex_snapshot::{FileId, SymbolId};

use crate::Result;

const LEAST_SIMILARITY: f64 = 0.8;
/// Functions are compared if they share one of their lowest hashes, as similar ones all but surely do.
const KEYS: usize = 6;
/// Bounds the work on a common hash. The latest groups are the nearest in size.
const MOST_COMPARED: usize = 64;

/// Where a function is.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub id: SymbolId,
    pub file: FileId,
    pub span: Span,
    pub lines: u32,
}

pub(super) struct Function {
    place: Place,
    /// Sorted and distinct.
    pub shingles: Box<[u32]>,
    /// Each shingle flips one bit, so two functions differ in at least as many shingles as their sketches do in bits.
    sketch: [u64; 4],
}

/// Each copy is similar to the first function, so a chain of small edits does not join unlike ones.
pub(super) struct Group {
    pub first: Place,
    pub copies: Vec<Place>,
    pub least_similarity: f64,
}

impl Function {
    pub fn new(place: Place, shingles: &[u32]) -> Self {
        let mut sketch = [0; 4];
        shingles.iter().for_each(|&shingle| sketch[shingle as usize / 64 % 4] ^= 1 << (shingle % 64));
        Self { place, shingles: shingles.into(), sketch }
    }

    /// The most shingles that only one of two similar functions can have, rounded up.
    fn most_differences(&self, other: &Self) -> usize {
        const SHARE: f64 = (1.0 - LEAST_SIMILARITY) / (1.0 + LEAST_SIMILARITY);
        ((self.shingles.len() + other.shingles.len()) as f64 * SHARE) as usize + 1
    }

    /// Rules out nearly every unlike function without reading its shingles.
    fn may_resemble(&self, other: &Self) -> bool {
        let bits: u32 = std::iter::zip(self.sketch, other.sketch).map(|(own, other)| (own ^ other).count_ones()).sum();
        (bits as usize).max(self.shingles.len().abs_diff(other.shingles.len())) <= self.most_differences(other)
    }

    /// The Jaccard index of the two sets, if it is high enough.
    fn similarity(&self, other: &Self) -> Option<f64> {
        let (own, theirs, most) = (&self.shingles, &other.shingles, self.most_differences(other));
        let (mut left, mut right, mut shared) = (0, 0, 0);
        while left < own.len() && right < theirs.len() && left + right - 2 * shared <= most {
            let (ours, other) = (own[left], theirs[right]);
            shared += usize::from(ours == other);
            left += usize::from(ours <= other);
            right += usize::from(ours >= other);
        }
        Some(shared as f64 / (own.len() + theirs.len() - shared) as f64).filter(|&it| it >= LEAST_SIMILARITY)
    }
}

/// The groups that have copies. The functions come largest first.
pub(super) fn group(stop: &Stop, functions: &[Function]) -> Result<Vec<Group>> {
    // A group goes by the position of its first function.
    let (mut groups, mut by_key) = (FxHashMap::<u32, Group>::default(), FxHashMap::<u32, Vec<u32>>::default());
    let mut copies_in_file = FxHashMap::<(u32, FileId), Vec<Span>>::default();
    for (position, function) in (0..).zip(functions) {
        stop.check()?;
        let (place, keys) = (function.place, &function.shingles[..KEYS]);
        let sharing =
            keys.iter().filter_map(|key| by_key.get(key)).flat_map(|known| known.iter().rev().take(MOST_COMPARED));
        let mut likely = Vec::from_iter(sharing.copied().filter(|&it| functions[it as usize].may_resemble(function)));
        likely.sort_unstable();
        likely.dedup();
        let scored = likely.into_iter().filter_map(|it| Some((it, functions[it as usize].similarity(function)?)));
        let Some((known, similarity)) = scored.max_by(|left, right| left.1.total_cmp(&right.1)) else {
            keys.iter().for_each(|&key| by_key.entry(key).or_default().push(position));
            continue;
        };
        // A function that is most of the one around it is no copy of that.
        let (first, near) = (functions[known as usize].place, copies_in_file.entry((known, place.file)).or_default());
        let mut around = near.iter().chain((first.file == place.file).then_some(&first.span));
        if !around.any(|outer| outer.contains(place.span.start)) {
            near.push(place.span);
            let group = groups.entry(known).or_insert(Group { first, copies: Vec::new(), least_similarity: 1.0 });
            group.copies.push(place);
            group.least_similarity = group.least_similarity.min(similarity);
        }
    }
    let mut groups = Vec::from_iter(groups);
    groups.sort_unstable_by_key(|&(first, _)| first);
    Ok(groups.into_iter().map(|(_, group)| group).collect())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_shortcuts_lose_no_similar_pair() {
        let mut random = fastrand::Rng::with_seed(3);
        let (id, file) = (SymbolId { layer: 0, row: 0 }, FileId { layer: 0, row: 0 });
        let place = Place { id, file, span: Span::default(), lines: 0 };
        for _ in 0..2_000 {
            let (size, odds) = (random.usize(40..400), random.u8(1..60));
            let all = Vec::from_iter((0..size).map(|_| random.u32(..)));
            let sets = [(); 2].map(|()| BTreeSet::from_iter(all.iter().copied().filter(|_| random.u8(..) >= odds)));
            let exact = (&sets[0] & &sets[1]).len() as f64 / (&sets[0] | &sets[1]).len() as f64;
            let [left, right] = sets.map(|set| Function::new(place, &Vec::from_iter(set)));
            let found = left.similarity(&right).filter(|_| left.may_resemble(&right));
            assert_eq!(found, Some(exact).filter(|&it| it >= LEAST_SIMILARITY));
        }
    }
}
