//! Which of some hundreds of words each frame may hold, so that one pass for them all can leave most frames unread.

use memchr::memmem::Finder;
use regex_syntax::hir::Hir;

use super::holders::rows_meeting;
use super::trigrams::Plan;
use crate::{Codebase, Result, parallel};

/// To ask the trigram index about more words than this costs as much as to read all the text.
const MOST_WORDS: usize = 2_048;
/// To search a frame for more words than this costs as much as to cut it into words.
const MOST_SEARCHES: usize = 24;

pub(super) struct Sieve<'w> {
    words: Vec<Finder<'w>>,
    /// For each 64 words, each layer and each frame: a bit for each word that it may hold.
    bits: Vec<Vec<Vec<u64>>>,
    /// For each 64 words, those that are still looked for.
    wanted: Vec<u64>,
}

impl<'w> Sieve<'w> {
    /// `None` if the words are too many for it to help.
    pub fn new(codebase: &Codebase, words: &[&'w str]) -> Result<Option<Self>> {
        if words.len() > MOST_WORDS {
            return Ok(None);
        }
        let bits = parallel::map(&Vec::from_iter(words.chunks(64)), |words| -> Result<_> {
            let mut of_layers = Vec::new();
            for layer in codebase.view.layers().iter().map(|place| &place.layer) {
                let mut frames = vec![0_u64; layer.frame_count() as usize];
                for (bit, word) in words.iter().enumerate() {
                    codebase.stop.check()?;
                    let rows = rows_meeting(layer, &Plan::of(&Hir::literal(word.as_bytes())), None)?;
                    for row in rows.unwrap_or_else(|| (0..layer.frame_count()).collect()) {
                        frames.get_mut(row as usize).into_iter().for_each(|frame| *frame |= 1 << bit);
                    }
                }
                of_layers.push(frames);
            }
            Ok(of_layers)
        })?;
        Ok(Some(Self {
            words: words.iter().map(|&word| Finder::new(word)).collect(),
            wanted: vec![u64::MAX; bits.len()],
            bits,
        }))
    }

    /// Stops looking for a word.
    pub fn give_up(&mut self, word: &str) {
        if let Some(position) = self.words.iter().position(|known| known.needle() == word.as_bytes()) {
            self.wanted[position / 64] &= !(1 << (position % 64));
        }
    }

    /// `None` if a frame has none of the words. Otherwise a test of its text, which fails only if that has none.
    pub fn test(&self, layer: u32, frame: u32) -> Option<impl Fn(&str) -> bool> {
        let mut likely = Vec::new();
        for (words, (bits, wanted)) in self.words.chunks(64).zip(self.bits.iter().zip(&self.wanted)) {
            let mut bits = bits[layer as usize][frame as usize] & wanted;
            while bits != 0 {
                likely.push(&words[bits.trailing_zeros() as usize]);
                bits &= bits - 1;
            }
        }
        (!likely.is_empty()).then_some(move |text: &str| {
            likely.len() > MOST_SEARCHES || likely.iter().any(|word| word.find(text.as_bytes()).is_some())
        })
    }
}
