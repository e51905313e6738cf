//! Turns a `tokenizer.json` into the tokenizer part of a token table.

use serde_json::Value;
use tokenizers::{Model, Tokenizer};

use super::problem::Problem;
use crate::table::layout::{ROW_MASK, TokenizerKind, piece_hash, probes};
use crate::table::wordpiece::MAX_WORD_CHARS;

pub(super) struct Vocabulary {
    pub kind: TokenizerKind,
    pub bytes: Vec<u8>,
    pub unknown: Option<u32>,
}

impl Vocabulary {
    pub fn parse(json: &[u8], rows: usize) -> Result<Self, Problem> {
        let broken = |error: &dyn std::fmt::Display| format!("its tokenizer does not load ({error})");
        let mut settings: serde_json::Map<String, Value> = serde_json::from_slice(json).map_err(|e| broken(&e))?;
        // Padding would add tokens to every word.
        settings.insert("padding".to_owned(), Value::Null);
        settings.insert("truncation".to_owned(), Value::Null);
        let settings = Value::Object(settings);
        let json = settings.to_string().into_bytes();
        let tokenizer = Tokenizer::from_bytes(&json).map_err(|error| broken(&error))?;
        if let Some(last) = tokenizer.get_vocab(true).into_values().max().filter(|&last| last as usize >= rows) {
            return Err(format!("its tokenizer has a token numbered {last}, but its embeddings have {rows} rows"));
        }
        let model = &settings["model"];
        let named_unknown = model["unk_token"].as_str().and_then(|token| tokenizer.token_to_id(token));
        let unknown = named_unknown.or_else(|| model["unk_id"].as_u64()?.try_into().ok());
        if !is_uncased_wordpiece(&settings) {
            return Ok(Self { kind: TokenizerKind::Json, bytes: json, unknown });
        }
        let pieces = tokenizer.get_model().get_vocab().into_iter().map(|(piece, row)| (row, piece)).collect();
        Ok(Self { kind: TokenizerKind::UncasedWordPiece, bytes: hash_table(pieces), unknown })
    }
}

/// Whether the table's own WordPiece cuts words as this tokenizer does.
fn is_uncased_wordpiece(settings: &Value) -> bool {
    let (model, normalizer) = (&settings["model"], &settings["normalizer"]);
    let adds_words =
        settings["added_tokens"].as_array().is_some_and(|added| added.iter().any(|t| t["special"] != true));
    model["type"] == "WordPiece"
        && model["continuing_subword_prefix"] == "##"
        && model["max_input_chars_per_word"] == MAX_WORD_CHARS
        && normalizer["type"] == "BertNormalizer"
        && ["clean_text", "handle_chinese_chars", "lowercase"].iter().all(|&option| normalizer[option] == true)
        && normalizer["strip_accents"] != false
        && settings["pre_tokenizer"]["type"] == "BertPreTokenizer"
        && !adds_words
}

fn hash_table(mut pieces: Vec<(u32, String)>) -> Vec<u8> {
    pieces.sort_unstable();
    let mut slots = vec![0; (2 * pieces.len()).next_power_of_two()];
    for (row, piece) in pieces {
        let hash = piece.strip_prefix("##").map_or_else(|| piece_hash(&piece, false), |rest| piece_hash(rest, true));
        if let Some(free) = probes(hash, slots.len()).find(|&slot| slots[slot] == 0) {
            slots[free] = hash & !ROW_MASK | u64::from(row + 1);
        }
    }
    slots.into_iter().flat_map(u64::to_le_bytes).collect()
}
