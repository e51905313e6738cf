//! Which frames of text hold each three bytes of a line.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use crate::gaps::{Gaps, GapsBuilder};
use crate::tables::{Trigrams, TrigramsBuilder};
use crate::{Layer, Result};

/// The key of three bytes in the trigram table. ASCII letters count as lower case.
pub fn trigram(bytes: [u8; 3]) -> u32 {
    let [first, second, third] = bytes.map(|byte| byte.to_ascii_lowercase());
    u32::from_be_bytes([0, first, second, third])
}

impl Layer {
    /// The rows of `frames` that hold a [`trigram`], through `read`.
    pub fn frames_with_trigram<R>(&self, trigram: u32, read: impl FnOnce(Gaps<'_>) -> R) -> Result<R> {
        let table = self.table::<Trigrams>()?;
        Ok(read(Gaps::new(table.key.find(trigram)?.map(|row| table.frames.get(row)).transpose()?.unwrap_or_default())))
    }
}

/// The positions of the bits that are set, from the lowest up.
#[inline]
fn positions(mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// The trigrams of `text`, each once. A match lies within a line, so those with a line end are left out.
pub(crate) fn distinct(text: &[u8]) -> Vec<u32> {
    // Without a skew, all first bytes would share the same few sets of the processor's cache.
    const SKEW: usize = 168;
    const WORDS: usize = (1 << 24) / 64 + 256 * SKEW;
    let word_of = |trigram: u32| trigram as usize / 64 + (trigram >> 16) as usize * SKEW;
    thread_local! {
        /// A bit for each trigram; all clear between frames.
        static SEEN: RefCell<Vec<u64>> = RefCell::new(vec![0; WORDS]);
    }
    let [first, second, rest @ ..] = text else { return Vec::new() };
    SEEN.with_borrow_mut(|seen| {
        let seen = &mut seen[..WORDS];
        let (mut distinct, mut window) = (Vec::new(), trigram([0, *first, *second]));
        for (start, chunk) in (0..).step_by(64).zip(rest.chunks(64)) {
            // Whether a trigram is new can't be predicted, so the loop only notes that in a bit.
            let mut fresh = 0u64;
            for (position, byte) in chunk.iter().enumerate() {
                window = (window << 8 | u32::from(byte.to_ascii_lowercase())) & 0xff_ffff;
                let word = &mut seen[word_of(window)];
                fresh |= (!*word >> (window % 64) & 1) << position;
                *word |= 1 << (window % 64);
            }
            let bytes_at = |position: u32| text[start + position as usize..].first_chunk().copied();
            distinct.extend(positions(fresh).filter_map(bytes_at).map(trigram));
        }
        distinct.retain(|&trigram| {
            seen[word_of(trigram)] = 0;
            !trigram.to_be_bytes().contains(&b'\n')
        });
        distinct
    })
}

/// Collects the trigrams of a layer's frames, which have to arrive in order.
#[derive(Debug, Default)]
pub(crate) struct TrigramWriter {
    lists: FxHashMap<u32, GapsBuilder>,
    /// A bit for each of the frames since `flushed`. This map fits in the processor's cache, and the lists do not.
    recent: FxHashMap<u32, u64>,
    flushed: u32,
    frames: u32,
}

impl TrigramWriter {
    pub(crate) fn add_frame(&mut self, trigrams: &[u32]) {
        let bit = 1 << (self.frames - self.flushed);
        trigrams.iter().for_each(|&trigram| *self.recent.entry(trigram).or_default() |= bit);
        self.frames += 1;
        if self.frames - self.flushed == u64::BITS {
            self.flush();
        }
    }

    fn flush(&mut self) {
        for (trigram, bits) in self.recent.drain() {
            let list = self.lists.entry(trigram).or_default();
            positions(bits).for_each(|position| list.push(self.flushed + position));
        }
        self.flushed = self.frames;
    }

    pub(crate) fn into_table(mut self) -> TrigramsBuilder {
        self.flush();
        let mut lists: Vec<_> = self.lists.into_iter().collect();
        lists.sort_unstable_by_key(|&(trigram, _)| trigram);
        let mut table = TrigramsBuilder::default();
        for (trigram, list) in lists {
            table.key.push(trigram);
            table.frames.push(list.to_bytes());
        }
        table
    }
}
