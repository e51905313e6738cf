//! One file's share of the text index, made on any thread.

use std::cell::RefCell;

use smallvec::SmallVec;
use snapdex_model::{Name, Span};

use super::lexicon::Lexicon;
use super::words::{parts, words};

/// What one document of the index covers: a symbol's own text, or a stretch of a file outside any symbol.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Passage {
    /// The position of its symbol in the file's list. A long symbol has several passages.
    pub symbol: Option<u32>,
    /// Its text, in order. The gaps belong to the symbols inside it.
    pub pieces: Vec<Span>,
    /// What kind of text it is.
    pub role: Role,
}

/// What ranking must know of a passage before it reads the text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A project's own code.
    Code = 0,
    /// Documents, settings and data.
    Prose = 1,
    /// Tests and their support.
    Test = 2,
    /// Generated, minified or vendored text.
    Derived = 3,
}

impl Role {
    pub(super) fn from_code(code: u8) -> Self {
        [Self::Code, Self::Prose, Self::Test].get(usize::from(code)).copied().unwrap_or(Self::Derived)
    }
}

/// The two fields of a document.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Field {
    /// All its words.
    Text = 0,
    /// The words of its symbol's name.
    Name = 1,
}

/// The passages of one file, with their terms counted.
#[derive(Debug, Clone, Default)]
pub struct FileDocuments {
    pub(super) documents: Vec<Document>,
    pub(super) terms: Vec<Name>,
    /// Those of each document in turn.
    pub(super) counts: Vec<TermCount>,
}

#[derive(Debug, Clone)]
pub(super) struct Document {
    pub passage: Passage,
    /// The number of tokens in each field.
    pub lengths: [u32; 2],
    /// Where its entries in `counts` end.
    pub counts_end: usize,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct TermCount {
    /// A position in `terms`.
    pub term: u32,
    pub by_field: [u8; 2],
}

/// Where a term of the lexicon stands in the file being built. Entries left by other files fail the check for it.
#[derive(Clone, Copy, Default)]
struct Slot {
    term: u32,
    count: u32,
}

/// Adds documents to a [`FileDocuments`], one at a time.
pub struct DocumentBuilder<'a> {
    lexicon: &'a mut Lexicon,
    slots: &'a mut Vec<Slot>,
    /// The lexicon's number for each term of the file.
    numbers: Vec<u32>,
    lengths: [u32; 2],
    file: FileDocuments,
}

impl FileDocuments {
    /// The documents that `fill` adds. They must come in order of symbol, those with none first.
    pub fn build(fill: impl FnOnce(&mut DocumentBuilder)) -> Self {
        thread_local!(static SLOTS: RefCell<Vec<Slot>> = RefCell::default());
        let mut slots = SLOTS.take();
        let file = Lexicon::with(|lexicon| {
            let (numbers, file) = Default::default();
            let mut builder = DocumentBuilder { lexicon, slots: &mut slots, numbers, lengths: [0; 2], file };
            fill(&mut builder);
            let terms = builder.numbers.iter().map(|&number| builder.lexicon.text(number).into()).collect();
            Self { terms, ..builder.file }
        });
        SLOTS.set(slots);
        file
    }

    /// What each document covers.
    pub fn passages(&self) -> impl Iterator<Item = &Passage> {
        self.documents.iter().map(|document| &document.passage)
    }
}

impl DocumentBuilder<'_> {
    /// Adds the words of `text` to the current document, each `weight` times.
    pub fn add(&mut self, field: Field, text: &str, weight: u8) {
        words(text).for_each(|(_, word)| self.add_word(field, word, weight));
    }

    /// As [`add`](Self::add), but a name of three parts or more is found by those alone. Such names would be most
    /// of the dictionary, and where they are defined, the table of names finds them.
    pub fn add_in_parts(&mut self, field: Field, text: &str, weight: u8) {
        for (_, word) in words(text) {
            let pieces: SmallVec<[&str; 12]> = if word.is_ascii() { parts(word).collect() } else { SmallVec::new() };
            if pieces.len() < 3 {
                self.add_word(field, word, weight);
            } else {
                pieces.into_iter().for_each(|part| self.add_word(field, part, weight));
            }
        }
    }

    #[inline]
    fn add_word(&mut self, field: Field, word: &str, weight: u8) {
        let first = self.file.documents.last().map_or(0, |document| document.counts_end);
        let counts = &mut self.file.counts;
        for token in self.lexicon.tokens(word).iter().filter(|token| !token.is_stop) {
            if self.slots.len() <= token.term as usize {
                self.slots.resize(token.term as usize + 1, Slot::default());
            }
            let slot = &mut self.slots[token.term as usize];
            if self.numbers.get(slot.term as usize) != Some(&token.term) {
                slot.term = self.numbers.len() as u32;
                self.numbers.push(token.term);
            }
            let position = slot.count as usize;
            if position < first || counts.get(position).is_none_or(|count| count.term != slot.term) {
                slot.count = counts.len() as u32;
                counts.push(TermCount { term: slot.term, by_field: [0; 2] });
            }
            let count = &mut counts[slot.count as usize].by_field[field as usize];
            *count = count.saturating_add(weight);
            self.lengths[field as usize] += u32::from(!token.is_joined);
        }
    }

    /// Ends the current document.
    pub fn finish(&mut self, passage: Passage) {
        let lengths = std::mem::take(&mut self.lengths);
        self.file.documents.push(Document { passage, lengths, counts_end: self.file.counts.len() });
    }
}
