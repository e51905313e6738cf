//! Reading a token table.

pub(crate) mod layout;
pub(crate) mod wordpiece;

use std::ops::Range;
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use rustc_hash::FxHashMap;
use tokenizers::Tokenizer;

use self::layout::{HEADER_BYTES, Header, TokenizerKind};
use self::wordpiece::Slots;
use crate::{BoxedError, Error, Result, math};

/// The name of a token table's file, in the model cache and in a snapshot's `model` folder.
pub const TABLE_FILE: &str = "tokens.bin";

/// The cache of word vectors starts afresh at this size, about 32 MiB.
const MAX_CACHED_WORDS: usize = 32_768;

/// Where a table's bytes come from.
pub trait ByteSource: Send + Sync {
    /// The bytes in `range`, or an error if they are missing or damaged.
    fn slice(&self, range: Range<usize>) -> Result<&[u8], BoxedError>;
}

impl ByteSource for Vec<u8> {
    fn slice(&self, range: Range<usize>) -> Result<&[u8], BoxedError> {
        self.get(range).ok_or_else(|| Error::MalformedTable("it is cut short".to_owned()).into())
    }
}

/// A word's vector, of length one; `None` if the model has no token for it.
type WordVector = Option<Arc<[f32]>>;

/// A static model. Opening one reads 32 bytes, and a word reads only its own rows.
pub struct TokenTable {
    source: Arc<dyn ByteSource>,
    header: Header,
    json_tokenizer: OnceLock<Tokenizer>,
    words: RwLock<FxHashMap<Box<str>, WordVector>>,
}

impl TokenTable {
    /// Opens the table in `source`.
    pub fn open(source: Arc<dyn ByteSource>) -> Result<Self> {
        let header = Header::parse(source.slice(0..HEADER_BYTES).map_err(Error::Source)?)?;
        Ok(Self { source, header, json_tokenizer: OnceLock::new(), words: RwLock::default() })
    }

    /// The length of its vectors.
    pub fn dimensions(&self) -> usize {
        self.header.dimensions as usize
    }

    /// The vector of a word, of length one; `None` if the model has no token for it. Repeated words are cached.
    /// Split identifiers into words first, and do not stem them.
    pub fn word_vector(&self, word: &str) -> Result<Option<Arc<[f32]>>> {
        if let Some(known) = self.words.read().unwrap_or_else(PoisonError::into_inner).get(word) {
            return Ok(known.clone());
        }
        let mut sum = vec![0.0; self.dimensions()];
        for row in self.tokenize(word)? {
            self.add_row(row, &mut sum)?;
        }
        let vector: WordVector = math::normalise(&mut sum).then(|| sum.into());
        let mut words = self.words.write().unwrap_or_else(PoisonError::into_inner);
        if words.len() >= MAX_CACHED_WORDS {
            words.clear();
        }
        words.insert(word.into(), vector.clone());
        Ok(vector)
    }

    /// How rare a word is in the model's language, above 0 and at most 1. Vocabularies list common words first.
    pub fn rarity(&self, word: &str) -> Result<f32> {
        Ok(match self.tokenize(word)?.as_slice() {
            [row] => (*row as f32 + 1.0) / self.header.rows.max(1) as f32,
            _ => 1.0,
        })
    }

    /// The weighted sum of the vectors of `words`, scaled to length one; `None` if the model knows none of them.
    pub fn text_vector<W: AsRef<str>>(&self, words: impl IntoIterator<Item = (W, f32)>) -> Result<Option<Vec<f32>>> {
        self.short_text_vector(words, self.dimensions())
    }

    /// As [`text_vector`](Self::text_vector), in the first `dimensions` alone.
    pub fn short_text_vector<W: AsRef<str>>(
        &self,
        words: impl IntoIterator<Item = (W, f32)>,
        dimensions: usize,
    ) -> Result<Option<Vec<f32>>> {
        let mut sum = vec![0.0; dimensions.min(self.dimensions())];
        let mut add = |vector: &WordVector, weight| vector.iter().for_each(|it| math::add_scaled(&mut sum, weight, it));
        // One lock serves many words, so that threads seldom write to the same memory.
        let lock = || self.words.read().unwrap_or_else(PoisonError::into_inner);
        let mut known = lock();
        for (word, weight) in words {
            if let Some(vector) = known.get(word.as_ref()) {
                add(vector, weight);
            } else {
                drop(known);
                add(&self.word_vector(word.as_ref())?, weight);
                known = lock();
            }
        }
        Ok(math::normalise(&mut sum).then_some(sum))
    }

    pub(crate) fn tokenize(&self, word: &str) -> Result<Vec<u32>> {
        if self.header.tokenizer == TokenizerKind::UncasedWordPiece {
            let read = |range| self.read(range);
            return wordpiece::tokenize(&Slots { size: self.header.tokenizer_bytes as usize, read: &read }, word);
        }
        // A tokenizer fails on what its vocabulary can't spell when it has no unknown token.
        let Ok(encoding) = self.json_tokenizer()?.encode_fast(word, false) else { return Ok(Vec::new()) };
        Ok(encoding.get_ids().iter().copied().filter(|&row| row != self.header.unknown).collect())
    }

    fn json_tokenizer(&self) -> Result<&Tokenizer> {
        if let Some(tokenizer) = self.json_tokenizer.get() {
            return Ok(tokenizer);
        }
        let tokenizer = Tokenizer::from_bytes(self.read(self.header.tokenizer_range())?)
            .map_err(|error| Error::MalformedTable(format!("its tokenizer does not load ({error})")))?;
        Ok(self.json_tokenizer.get_or_init(|| tokenizer))
    }

    fn add_row(&self, row: u32, sum: &mut [f32]) -> Result<()> {
        let missing = || Error::MalformedTable(format!("token {row} has no row"));
        if row >= self.header.rows {
            return Err(missing());
        }
        let (factor, values) = self.read(self.header.row_range(row))?.split_first_chunk().ok_or_else(missing)?;
        let factor = f32::from_le_bytes(*factor);
        for (total, value) in sum.iter_mut().zip(values) {
            *total += factor * f32::from(value.cast_signed());
        }
        Ok(())
    }

    fn read(&self, range: Range<usize>) -> Result<&[u8]> {
        self.source.slice(range).map_err(Error::Source)
    }
}
