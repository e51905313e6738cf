//! A tiny model.

use std::path::Path;

use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{MockRequest, MockResponse};
use crate::cache::{TENSORS_FILE, TOKENIZER_FILE, write_atomically};
use crate::{Result, StaticModel, TokenTable};

const DIMENSIONS: usize = 48;

/// A model2vec model in which the words of a group mean the same, and any other word is spelled letter by letter.
pub struct TinyModel {
    /// The content of `tokenizer.json`.
    pub tokenizer: Value,
    /// The content of `model.safetensors`.
    pub tensors: Vec<u8>,
}

impl TinyModel {
    /// The model with these groups of lower-case synonyms.
    pub fn new(synonyms: &[&[&str]]) -> Self {
        let letters = ('a'..='z').chain('0'..='9').flat_map(|letter| [letter.to_string(), format!("##{letter}")]);
        let mut tokens: Vec<(String, usize)> = std::iter::once("[UNK]".to_owned()).chain(letters).zip(0..).collect();
        for group in synonyms {
            let meaning = tokens.len();
            tokens.extend(group.iter().map(|&word| (word.to_owned(), meaning)));
        }
        let vocab: Value = tokens.iter().enumerate().map(|(row, (token, _))| (token.as_str(), row)).collect();
        let tokenizer = json!({
            "version": "1.0",
            "added_tokens": [],
            "normalizer": {"type": "BertNormalizer", "clean_text": true, "handle_chinese_chars": true, "lowercase": true},
            "pre_tokenizer": {"type": "BertPreTokenizer"},
            "model": {
                "type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##",
                "max_input_chars_per_word": 100, "vocab": vocab,
            },
        });
        let data: Vec<u8> =
            tokens.iter().flat_map(|&(_, meaning)| random_row(meaning)).flat_map(f32::to_le_bytes).collect();
        let header = json!({"embeddings": {"dtype": "F32", "shape": [tokens.len(), DIMENSIONS], "data_offsets": [0, data.len()]}});
        let header = header.to_string();
        Self { tokenizer, tensors: [&(header.len() as u64).to_le_bytes(), header.as_bytes(), &data].concat() }
    }

    /// Writes it as a model2vec folder.
    pub fn write(&self, folder: &Path) -> Result<()> {
        write_atomically(folder, TOKENIZER_FILE, self.tokenizer.to_string().as_bytes())?;
        write_atomically(folder, TENSORS_FILE, &self.tensors)
    }

    /// Converts it, under the name `tiny`.
    pub fn convert(&self) -> Result<StaticModel> {
        StaticModel::convert("tiny", self.tokenizer.to_string().as_bytes(), &self.tensors)
    }
}

fn random_row(seed: usize) -> [f32; DIMENSIONS] {
    std::array::from_fn(|column| f32::from(xxh3_64_with_seed(&[column as u8], seed as u64) as i16) / 32_768.0)
}

/// Answers a request of the embeddings API from `table`, with the last input first, as a server may.
pub fn answer_embeddings(table: &TokenTable, request: &MockRequest) -> MockResponse {
    let inputs = request.body["input"].as_array().into_iter().flatten().enumerate();
    let item = |(index, input): (usize, &Value)| {
        let words = input.as_str().unwrap_or_default().split(|character: char| !character.is_alphabetic());
        json!({"index": index, "embedding": table.text_vector(words.map(|word| (word, 1.0))).ok().flatten()})
    };
    let mut data: Vec<Value> = inputs.map(item).collect();
    data.reverse();
    MockResponse::new(200, json!({"data": data}).to_string())
}
