//! The bytes of a token table. All numbers are little-endian.
//!
//! | part | content |
//! | --- | --- |
//! | header | `SDXTOKEN`, then six `u32`: version, tokenizer, its length in bytes, rows, dimensions, unknown row |
//! | tokenizer | for WordPiece, a hash table of `u64` slots; otherwise the text of a `tokenizer.json` |
//! | rows | per token, an `f32` factor and a signed byte per dimension |
//!
//! The hash table has a power of two of slots, probed linearly from the low bits of a piece's XXH3-64. A slot
//! holds the hash's upper 40 bits above 24 bits of the row plus one, or zero. The hash's seed is 1 for a piece
//! that continues a word, and 0 otherwise.

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::{Error, Result};

/// Changes with the layout, and with the arithmetic that fills it.
pub(crate) const VERSION: u32 = 1;
pub(crate) const HEADER_BYTES: usize = 32;
pub(crate) const SLOT_BYTES: usize = 8;
pub(crate) const MAX_DIMENSIONS: usize = 256;
/// The bits of a slot that hold a row.
pub(crate) const ROW_MASK: u64 = (1 << 24) - 1;
const MAGIC: &[u8] = b"SDXTOKEN";

/// How a word is cut into tokens.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum TokenizerKind {
    /// BERT's WordPiece, without case or accents.
    UncasedWordPiece = 0,
    /// Whatever the embedded `tokenizer.json` says.
    Json = 1,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Header {
    pub tokenizer: TokenizerKind,
    pub tokenizer_bytes: u32,
    pub rows: u32,
    pub dimensions: u32,
    /// The token that stands for what has no token, or `u32::MAX`. It adds nothing to a vector.
    pub unknown: u32,
}

impl Header {
    pub fn to_bytes(self) -> Vec<u8> {
        let fields = [VERSION, self.tokenizer as u32, self.tokenizer_bytes, self.rows, self.dimensions, self.unknown];
        [MAGIC, fields.map(u32::to_le_bytes).as_flattened()].concat()
    }

    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let malformed = |reason: &str| Err(Error::MalformedTable(reason.to_owned()));
        let fields = bytes.strip_prefix(MAGIC).and_then(|rest| <[_; 6]>::try_from(rest.as_chunks().0).ok());
        let Some([VERSION, tokenizer, tokenizer_bytes, rows, dimensions, unknown]) =
            fields.map(|fields| fields.map(u32::from_le_bytes))
        else {
            return malformed("its header is not one that this version knows");
        };
        let has_slots = tokenizer_bytes.is_power_of_two() && tokenizer_bytes as usize >= SLOT_BYTES;
        let tokenizer = match tokenizer {
            0 if has_slots => TokenizerKind::UncasedWordPiece,
            1 => TokenizerKind::Json,
            _ => return malformed("its tokenizer is not one that this version knows"),
        };
        if !(1..=MAX_DIMENSIONS).contains(&(dimensions as usize)) {
            return malformed("its number of dimensions is out of range");
        }
        Ok(Self { tokenizer, tokenizer_bytes, rows, dimensions, unknown })
    }

    pub fn tokenizer_range(self) -> Range<usize> {
        HEADER_BYTES..HEADER_BYTES + self.tokenizer_bytes as usize
    }

    pub fn row_range(self, row: u32) -> Range<usize> {
        let width = size_of::<f32>() + self.dimensions as usize;
        let start = self.tokenizer_range().end + row as usize * width;
        start..start + width
    }
}

pub(crate) fn piece_hash(piece: &str, continues_word: bool) -> u64 {
    xxh3_64_with_seed(piece.as_bytes(), continues_word.into())
}

/// The slots where a piece with this hash may be, in order.
pub(crate) fn probes(hash: u64, slots: usize) -> impl Iterator<Item = usize> {
    (0..slots).map(move |step| (hash as usize).wrapping_add(step) & (slots - 1))
}
