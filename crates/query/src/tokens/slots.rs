//! The layout of the vocabulary and of its hash table, shared with the build script.
//!
//! The vocabulary lists the tokens by rank, each after a byte that gives its length. A slot of the table holds
//! where a token starts, or 0. Starts are ordered as ranks are, so they serve as ranks.

const BITS: u32 = 18;
pub const COUNT: usize = 1 << BITS;

/// The slots that may hold `token`, in the order to try them.
pub fn probe(token: &[u8]) -> impl Iterator<Item = usize> + use<> {
    let hash = token.iter().fold(1, |hash: u64, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let first = (hash >> (64 - BITS)) as usize;
    (first..first + COUNT).map(|slot| slot % COUNT)
}

/// The token that starts at `start`.
pub fn token_at(vocabulary: &[u8], start: u32) -> Option<&[u8]> {
    let (&length, rest) = vocabulary.get((start as usize).checked_sub(1)?..)?.split_first()?;
    rest.get(..length.into())
}
