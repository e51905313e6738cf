//! Turns words into the terms of the index, once for each distinct word.

use std::cell::RefCell;
use std::hash::BuildHasher;
use std::ops::Range;

use rust_stemmers::{Algorithm, Stemmer};
use rustc_hash::{FxBuildHasher, FxHashMap};
use snapdex_model::Name;

use super::words::{is_stop_word, is_unspaced, parts, words};

/// A lexicon that has met more words than this starts afresh.
const MAX_WORDS: usize = 100_000;
/// Longer identifiers are found by their parts alone.
const MAX_JOINED_BYTES: usize = 32;

/// One way to find a word: a part of it, or all its parts joined. The numbers belong to one [`Lexicon`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Token {
    /// The number of its lower-case spelling.
    pub spelling: u32,
    /// The number of its stem, which is the term in the index.
    pub term: u32,
    /// A hash of that stem, which is the same in every lexicon.
    pub mark: u32,
    /// Whether it stands for the whole word, and so takes no position of its own.
    pub is_joined: bool,
    /// Whether it is too common to be indexed.
    pub is_stop: bool,
}

/// A cache from words to tokens. Code repeats itself, so few words are ever split or stemmed.
#[derive(Default)]
pub struct Lexicon {
    /// Where each word's tokens are. Most words are short, and are compared as two numbers.
    short_words: FxHashMap<(u64, u64), (u32, u32)>,
    long_words: FxHashMap<Name, (u32, u32)>,
    tokens: Vec<Token>,
    numbers: FxHashMap<Name, u32>,
    entries: Vec<Entry>,
    /// A bit for each number; all clear between calls.
    marks: Vec<u64>,
}

struct Entry {
    text: Name,
    /// The stem and whether it is a stop word, once the text has been met as a spelling.
    analysis: Option<(u32, bool)>,
}

impl Lexicon {
    /// Runs `work` with this thread's lexicon. Its numbers hold until `work` returns.
    pub fn with<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        thread_local!(static LEXICON: RefCell<Lexicon> = RefCell::default());
        let mut lexicon = LEXICON.take();
        let result = work(&mut lexicon);
        if lexicon.short_words.len() + lexicon.long_words.len() <= MAX_WORDS {
            LEXICON.set(lexicon);
        }
        result
    }

    /// The tokens of one of [`words`](super::words): its parts in order, then the joined form if it has several.
    #[inline]
    pub fn tokens(&mut self, word: &str) -> &[Token] {
        let positions = self.positions(word);
        &self.tokens[positions]
    }

    /// Where the [`tokens`](Self::tokens) of a word are, for a caller that needs the lexicon between them.
    #[inline]
    pub fn positions(&mut self, word: &str) -> Range<usize> {
        let known = match short_key(word) {
            Some(key) => self.short_words.get(&key),
            None => self.long_words.get(word),
        };
        let (start, end) = known.copied().unwrap_or_else(|| self.learn(word));
        start as usize..end as usize
    }

    /// The token at one of a word's [`positions`](Self::positions).
    #[inline]
    pub fn token(&self, position: usize) -> Token {
        self.tokens[position]
    }

    /// Fills `spellings` with those of the parts of the words of `text`, each once, and without stop words.
    pub(super) fn distinct_spellings(&mut self, text: &str, spellings: &mut Vec<u32>) {
        let mut marks = std::mem::take(&mut self.marks);
        spellings.clear();
        for (_, word) in words(text) {
            for token in self.tokens(word).iter().filter(|token| !token.is_stop && !token.is_joined) {
                let (word, bit) = (token.spelling as usize / 64, 1 << (token.spelling % 64));
                marks.resize(marks.len().max(word + 1), 0);
                spellings.extend((marks[word] & bit == 0).then_some(token.spelling));
                marks[word] |= bit;
            }
        }
        spellings.iter().for_each(|&spelling| marks[spelling as usize / 64] = 0);
        self.marks = marks;
    }

    /// The spelling or term with this number.
    #[inline]
    pub fn text(&self, number: u32) -> &str {
        self.entries.get(number as usize).map_or("", |entry| &entry.text)
    }

    /// One more than the highest number so far.
    pub fn size(&self) -> usize {
        self.entries.len()
    }

    #[cold]
    fn learn(&mut self, word: &str) -> (u32, u32) {
        let start = self.tokens.len();
        let mut joined = Name::default();
        for part in parts(word) {
            let spelling = Name::from_str_to_lowercase(part);
            joined.push_str(&spelling);
            self.push_token(&spelling, false);
        }
        if self.tokens.len() > start + 1 && joined.len() <= MAX_JOINED_BYTES {
            self.push_token(&joined, true);
        }
        // A pair of ideographs also stands for the first, so that one character can be searched for.
        if let Some(first) = word.chars().next().filter(|&first| is_unspaced(first) && first.len_utf8() < word.len()) {
            self.push_token(first.encode_utf8(&mut [0; 4]), true);
        }
        let range = (start as u32, self.tokens.len() as u32);
        match short_key(word) {
            Some(key) => self.short_words.insert(key, range),
            None => self.long_words.insert(word.into(), range),
        };
        range
    }

    fn push_token(&mut self, text: &str, is_joined: bool) {
        let spelling = self.number(text);
        let (term, is_stop) = self.entries[spelling as usize].analysis.unwrap_or_else(|| {
            let stem = stem(text);
            (if stem == text { spelling } else { self.number(&stem) }, is_stop_word(text))
        });
        self.entries[spelling as usize].analysis = Some((term, is_stop));
        let mark = FxBuildHasher.hash_one(self.text(term)) as u32;
        self.tokens.push(Token { spelling, term, mark, is_joined, is_stop });
    }

    fn number(&mut self, text: &str) -> u32 {
        *self.numbers.entry(text.into()).or_insert_with(|| {
            self.entries.push(Entry { text: text.into(), analysis: None });
            self.entries.len() as u32 - 1
        })
    }
}

/// All the bytes of a word of at most 15, with their number. The two loads overlap, which saves a loop.
#[inline]
fn short_key(word: &str) -> Option<(u64, u64)> {
    let bytes = word.as_bytes();
    let (first, last) = match bytes.len() {
        0 | 16.. => return None,
        8.. => (u64::from_le_bytes(*bytes.first_chunk()?), u64::from_le_bytes(*bytes.last_chunk()?) >> 8),
        4.. => (u32::from_le_bytes(*bytes.first_chunk()?).into(), u32::from_le_bytes(*bytes.last_chunk()?).into()),
        length => (u64::from(bytes[0]) | u64::from(bytes[length / 2]) << 8, bytes[length - 1].into()),
    };
    Some((first, last << 8 | bytes.len() as u64))
}

/// The term for a lower-case spelling: its English stem, where it could be English.
pub fn stem(spelling: &str) -> std::borrow::Cow<'_, str> {
    if spelling.len() > 2 && spelling.bytes().all(|byte| byte.is_ascii_lowercase()) {
        Stemmer::create(Algorithm::English).stem(spelling)
    } else {
        spelling.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn terms(word: &str) -> Vec<String> {
        Lexicon::with(|lexicon| {
            let tokens = lexicon.tokens(word).to_vec();
            tokens.iter().filter(|token| !token.is_stop).map(|token| lexicon.text(token.term).to_owned()).collect()
        })
    }

    #[test]
    fn words_that_differ_in_any_one_letter_stay_apart() {
        for length in 2..20 {
            for position in 0..length {
                let word = format!("{}q{}", "x".repeat(position), "x".repeat(length - position - 1));
                assert_eq!((terms(&"x".repeat(length)), terms(&word)), (vec!["x".repeat(length)], vec![word]));
            }
        }
    }

    #[test]
    fn words_meet_in_their_stems_and_joined_forms() {
        assert_eq!(terms("WebSockets"), ["web", "socket", "websocket"]);
        assert_eq!(terms("websocket"), ["websocket"]);
        assert_eq!(terms("is_verified"), ["verifi", "isverifi"]);
        assert_eq!(terms("数据"), ["数据", "数"]);
    }
}
