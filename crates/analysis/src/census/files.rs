//! Which files use each of some much used symbols.

use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::FxHashMap;
use snapdex_model::ReferenceKind;
use snapdex_snapshot::{FileId, StoredSymbol};

use super::Census;
use crate::walk::{Following, MOST_PLACES};
use crate::{Result, parallel};

impl<'a> Census<'a> {
    /// For each of some functions and types, what `measure` makes of the distinct files that hold its
    /// [uses](crate::walk::Walker::uses).
    pub fn using_files<Measure: Send>(
        &self,
        symbols: &[StoredSymbol<'a>],
        measure: impl Fn(&StoredSymbol<'a>, &mut dyn Iterator<Item = FileId>) -> Result<Measure> + Sync,
    ) -> Result<Vec<Measure>> {
        let (numbering, mut named) = (self.view.numbering()?, Vec::new());
        // By the number of what a reference names: whose use that is, and which references count.
        let mut meanings = FxHashMap::<u32, Vec<(usize, Following)>>::default();
        let stand_ins = parallel::map(symbols, |symbol| self.walker.stand_ins(symbol, Following::Everything))?;
        for (position, (symbol, others)) in symbols.iter().zip(stand_ins).enumerate() {
            for (id, following) in others.into_iter().chain([(symbol.id, Following::Everything)]) {
                meanings.entry(numbering.of(id)).or_default().push((position, following));
                named.push(id);
            }
        }
        let sweep = self.view.sweep_to(&named)?;
        let slots = FxHashMap::from_iter(sweep.files.iter().enumerate().map(|(slot, file)| (file.id, slot)));
        // A bit for each symbol and file, with the files of a symbol together.
        let words = sweep.files.len().div_ceil(64);
        let bits = Vec::from_iter(std::iter::repeat_with(AtomicU64::default).take(symbols.len() * words));
        let found = self.read(&sweep, |mentions: &mut Vec<_>, file| {
            let slot = slots[&file.id];
            for edge in sweep.edges(file)?.iter().filter(|edge| !edge.kind.is_hint()) {
                for &(position, _) in meanings[&edge.target].iter().filter(|(_, it)| it.includes(edge.kind)) {
                    let (word, bit, symbol) =
                        (&bits[position * words + slot / 64], 1 << (slot % 64), &symbols[position]);
                    if word.load(Ordering::Relaxed) & bit == 0 {
                        word.fetch_or(bit, Ordering::Relaxed);
                    }
                    if edge.kind == ReferenceKind::Value
                        && symbol.kind.is_callable()
                        && edge.target == numbering.of(symbol.id)
                    {
                        mentions.push((
                            position,
                            (file.layer(), edge.spelling),
                            (file.id, file.offset(edge.position)?),
                        ));
                    }
                }
            }
            Ok(())
        })?;
        let mut mentions = found.concat();
        mentions.sort_by_key(|&(position, spelling, _)| (position, spelling));
        parallel::map(&Vec::from_iter(symbols.iter().enumerate()), |&(position, symbol)| {
            self.codebase.stop.check()?;
            let own = bits[position * words..][..words].iter().map(|word| word.load(Ordering::Relaxed));
            let (own, mut further) = (Vec::from_iter(own), Vec::new());
            if symbol.kind.is_callable() {
                let later = mentions[mentions.partition_point(|it| it.0 < position)..].iter().take(MOST_PLACES);
                let places = later.take_while(|it| it.0 == position).map(|it| it.2);
                further.extend(self.walker.through_slots(symbol, places)?.iter().map(|link| link.site.file));
                further.sort_unstable();
                further.dedup();
                further.retain(|file| slots.get(file).is_none_or(|slot| own[slot / 64] >> (slot % 64) & 1 == 0));
            }
            let direct = own.iter().enumerate().flat_map(|(word, &bits)| ones(bits).map(move |bit| 64 * word + bit));
            measure(symbol, &mut direct.map(|slot| sweep.files[slot].id).chain(further))
        })
    }
}

/// The positions of the bits that are set.
fn ones(bits: u64) -> impl Iterator<Item = usize> {
    let without_lowest = |&bits: &u64| Some(bits & (bits - 1)).filter(|&rest| rest != 0);
    std::iter::successors((bits != 0).then_some(bits), without_lowest).map(|bits| bits.trailing_zeros() as usize)
}
