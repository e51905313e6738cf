//! BERT's uncased WordPiece, on a vocabulary that is read where it lies.

use std::ops::Range;

use tokenizers::normalizers::BertNormalizer;
use tokenizers::pre_tokenizers::bert::BertPreTokenizer;
use tokenizers::{Normalizer, OffsetReferential, OffsetType, PreTokenizedString, PreTokenizer};

use super::layout::{HEADER_BYTES, ROW_MASK, SLOT_BYTES, piece_hash, probes};
use crate::{Error, Result};

/// A longer word is unknown, as in BERT.
pub(crate) const MAX_WORD_CHARS: usize = 100;

/// The slots of a table's vocabulary.
pub(super) struct Slots<'a> {
    /// Their size in bytes.
    pub size: usize,
    /// Gives a range of the table.
    pub read: &'a dyn Fn(Range<usize>) -> Result<&'a [u8]>,
}

/// The rows of the tokens of `text`, without those of unknown words.
pub(super) fn tokenize(slots: &Slots, text: &str) -> Result<Vec<u32>> {
    let mut rows = Vec::new();
    if text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        push_pieces(slots, &text.to_ascii_lowercase(), &mut rows)?;
        return Ok(rows);
    }
    let mut words = PreTokenizedString::from(text);
    words.normalize(|text| BertNormalizer::default().normalize(text)).map_err(Error::Source)?;
    BertPreTokenizer.pre_tokenize(&mut words).map_err(Error::Source)?;
    for (word, ..) in words.get_splits(OffsetReferential::Normalized, OffsetType::None) {
        push_pieces(slots, word, &mut rows)?;
    }
    Ok(rows)
}

/// Takes the longest known piece again and again. A word with a part that no piece covers yields nothing.
fn push_pieces(slots: &Slots, word: &str, rows: &mut Vec<u32>) -> Result<()> {
    if word.chars().nth(MAX_WORD_CHARS).is_some() {
        return Ok(());
    }
    let rows_before = rows.len();
    let mut rest = word;
    while !rest.is_empty() {
        let Some((row, after)) = longest_piece(slots, rest, rest.len() < word.len())? else {
            rows.truncate(rows_before);
            break;
        };
        rows.push(row);
        rest = after;
    }
    Ok(())
}

fn longest_piece<'a>(slots: &Slots, text: &'a str, continues_word: bool) -> Result<Option<(u32, &'a str)>> {
    for (piece, after) in (1..=text.len()).rev().filter_map(|end| text.split_at_checked(end)) {
        if let Some(row) = find(slots, piece_hash(piece, continues_word))? {
            return Ok(Some((row, after)));
        }
    }
    Ok(None)
}

fn find(slots: &Slots, hash: u64) -> Result<Option<u32>> {
    for slot in probes(hash, slots.size / SLOT_BYTES) {
        let start = HEADER_BYTES + slot * SLOT_BYTES;
        let entry =
            (slots.read)(start..start + SLOT_BYTES)?.first_chunk().map_or(0, |bytes| u64::from_le_bytes(*bytes));
        let Some(row) = (entry & ROW_MASK).checked_sub(1) else { break };
        if (entry ^ hash) & !ROW_MASK == 0 {
            return Ok(Some(row as u32));
        }
    }
    Ok(None)
}
