//! Counts tokens as cl100k_base does, from tables that lie in the binary and need no loading.
//!
//! The vocabulary is that of OpenAI's tiktoken (MIT licence). A test checks it against tiktoken-rs.

mod pieces;
mod slots;

use rustc_hash::FxHashMap;

static VOCABULARY: &[u8] = include_bytes!("cl100k_base.bin");
static TABLE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/token_slots.bin"));

/// Merging takes quadratic time, so a longer unbroken run is counted as a token a byte, which is never too few.
const LONGEST_MERGED_PIECE: usize = 4096;
const NOT_A_TOKEN: u32 = u32::MAX;

/// The number of cl100k_base tokens in `text`.
pub fn count_tokens(text: &str) -> usize {
    let mut parts = Vec::new();
    pieces::pieces(text).map(|piece| count_piece(piece.as_bytes(), &mut parts)).sum()
}

/// Counts as [`count_tokens`] does, and sooner in drafts of one text: each piece is looked up and merged once.
#[derive(Default)]
pub(crate) struct Counter {
    known: FxHashMap<Box<str>, usize>,
    parts: Vec<Part>,
}

impl Counter {
    pub(crate) fn count(&mut self, text: &str) -> usize {
        let count = |piece: &str| {
            if piece.len() == 1 {
                return 1;
            }
            self.known.get(piece).copied().unwrap_or_else(|| {
                *self.known.entry(piece.into()).or_insert(count_piece(piece.as_bytes(), &mut self.parts))
            })
        };
        pieces::pieces(text).map(count).sum()
    }
}

/// Some bytes of a piece that have been merged into one token.
struct Part {
    start: usize,
    rank_with_next: u32,
}

fn count_piece(piece: &[u8], parts: &mut Vec<Part>) -> usize {
    if piece.len() == 1 || piece.len() > LONGEST_MERGED_PIECE {
        return piece.len();
    }
    if rank(piece) != NOT_A_TOKEN {
        return 1;
    }
    parts.clear();
    parts.extend(
        (0..=piece.len())
            .map(|start| Part { start, rank_with_next: piece.get(start..start + 2).map_or(NOT_A_TOKEN, rank) }),
    );
    while let Some(best) = best_merge(parts) {
        parts.remove(best + 1);
        for changed in best.saturating_sub(1)..=best {
            let merged = parts.get(changed + 2).map(|after| &piece[parts[changed].start..after.start]);
            parts[changed].rank_with_next = merged.map_or(NOT_A_TOKEN, rank);
        }
    }
    parts.len() - 1
}

fn best_merge(parts: &[Part]) -> Option<usize> {
    let (position, part) = parts.iter().enumerate().min_by_key(|(_, part)| part.rank_with_next)?;
    (part.rank_with_next != NOT_A_TOKEN).then_some(position)
}

fn rank(bytes: &[u8]) -> u32 {
    let (table, _) = TABLE.as_chunks();
    slots::probe(bytes)
        .map(|slot| u32::from_le_bytes(table[slot]))
        .take_while(|&start| start != 0)
        .find(|&start| slots::token_at(VOCABULARY, start) == Some(bytes))
        .unwrap_or(NOT_A_TOKEN)
}

#[cfg(test)]
mod tests {
    use tiktoken_rs::cl100k_base_singleton;

    use super::*;

    #[test]
    fn the_vocabulary_is_that_of_tiktoken() {
        let tokens = cl100k_base_singleton()._decode_native_and_split((0..100_256).collect());
        let expected: Vec<u8> = tokens.flat_map(|token| [vec![token.len() as u8], token].concat()).collect();
        assert!(VOCABULARY == expected);
    }

    #[test]
    fn counts_agree_with_tiktoken() {
        let fragments: Vec<&str> = concat!(
            " |  |\t|\n|\r\n|\n\n|\u{a0}|\u{85}|\u{2028}|\u{b}|'|'s|'LL|'Re|'ſ|'v|_|(|):|->|…|·|\"|{|\0|\u{1b}|1|2024|½|Ⅷ|٣|",
            "a|get|QuerySet|xqzjk|é|e\u{301}|हिन्दी|日本語|Привет|🦀|<|endoftext|>|=====",
        )
        .split('|')
        .collect();
        let mut random = fastrand::Rng::with_seed(1);
        let mut mixture = |_| (0..random.usize(0..24)).map(|_| fragments[random.usize(..fragments.len())]).collect();
        let mixtures: Vec<String> = (0..3000).map(&mut mixture).collect();
        let mut counter = Counter::default();
        for text in mixtures.iter().map(String::as_str).chain([include_str!("pieces.rs"), include_str!("mod.rs")]) {
            assert_eq!(count_tokens(text), cl100k_base_singleton().encode_ordinary(text).len(), "{text:?}");
            assert_eq!(counter.count(text), count_tokens(text), "{text:?}");
        }
    }
}
