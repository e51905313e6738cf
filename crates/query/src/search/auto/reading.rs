//! Reads a piece of text with a question in mind.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use snapdex_embed::{TokenTable, math};
use snapdex_snapshot::text::{Lexicon, Token, words};

use super::question::{MAX_TERMS, Question, TermSet, members};
use crate::Result;

/// What a shortened, corrected or compounded spelling is worth beside the word itself.
const NEAR: f32 = 0.7;
/// A shorter term stands by chance at the ends of too many words.
const MIN_COMPOUNDED_BYTES: usize = 4;
/// Unrelated words have cosines below this range, and synonyms reach its top.
const RELATED: std::ops::Range<f32> = 0.25..0.75;

/// What one spelling has to do with the question.
struct Word {
    /// The terms that it is, or may be short for, or is a compound of.
    terms: TermSet,
    /// Its cosine with each term.
    cosines: [f32; MAX_TERMS],
    vector: Option<Arc<[f32]>>,
    /// The last reading that counted it.
    reading: u32,
}

/// What a text holds of the question.
#[derive(Default)]
pub(super) struct Reading {
    number: u32,
    pub terms: TermSet,
    /// For each term, the best cosine with a word of the text.
    cosines: [f32; MAX_TERMS],
    /// The number of words, stop words and joined forms left out.
    pub length: u32,
    /// Its distinct words, as positions in the reader's.
    words: Vec<usize>,
    /// The position of each word that is in the question.
    hits: Vec<(u32, TermSet)>,
    /// The distinct pairs of neighbouring words that the question has too.
    pub pairs: Vec<(u32, u32)>,
}

pub(super) struct Reader<'a> {
    pub question: &'a Question<'a>,
    pub lexicon: &'a mut Lexicon,
    pub model: Option<&'a TokenTable>,
    /// Those of the question's terms.
    vectors: Vec<Option<Arc<[f32]>>>,
    /// Their weighted sum, of length one.
    direction: Vec<f32>,
    words: Vec<Word>,
    /// From the lexicon's number for a spelling to its position in `words`.
    positions: FxHashMap<u32, usize>,
    readings: u32,
}

impl<'a> Reader<'a> {
    pub fn new(question: &'a Question<'a>, lexicon: &'a mut Lexicon, model: Option<&'a TokenTable>) -> Result<Self> {
        let mut direction = vec![0.0; model.map_or(0, TokenTable::dimensions)];
        let mut vectors = Vec::new();
        for term in &question.terms {
            let vector = word_vector(model, &term.spelling, term.is_joined)?;
            vector.iter().for_each(|vector| math::add_scaled(&mut direction, term.weight, vector));
            vectors.push(vector);
        }
        math::normalise(&mut direction);
        let (words, positions) = (Vec::with_capacity(1 << 10), FxHashMap::default());
        Ok(Self { question, lexicon, model, vectors, direction, words, positions, readings: 0 })
    }

    pub fn read(&mut self, text: &str) -> Result<Reading> {
        self.readings += 1;
        let mut reading = Reading { number: self.readings, ..Reading::default() };
        self.read_on(&mut reading, text)?;
        Ok(reading)
    }

    /// Adds `text` to the latest reading.
    pub fn read_on(&mut self, reading: &mut Reading, text: &str) -> Result<()> {
        let mut previous = None;
        for (_, word) in words(text) {
            for position in self.lexicon.positions(word) {
                let token = self.lexicon.token(position);
                if !token.is_joined
                    && let Some(pair) = previous.replace(token.mark).map(|before| (before, token.mark))
                    && self.question.pairs.contains_key(&pair)
                    && !reading.pairs.contains(&pair)
                {
                    reading.pairs.push(pair);
                }
                if !token.is_stop {
                    self.count(token, reading)?;
                }
            }
        }
        Ok(())
    }

    /// The question's terms on a line, and where the first stands.
    pub fn terms_in(&mut self, line: &str) -> Option<(usize, TermSet)> {
        let mut found = None;
        for (offset, word) in words(line) {
            let tokens = self.lexicon.positions(word).map(|position| self.lexicon.token(position));
            let terms = tokens.filter(|token| !token.is_stop).fold(0, |terms, token| {
                let known = self.positions.get(&token.spelling).map(|&position| self.words[position].terms);
                terms | known.unwrap_or_else(|| self.likeness(token).into_iter().fold(0, |all, some| all | some))
            });
            if terms != 0 {
                found.get_or_insert((offset, 0)).1 |= terms;
            }
        }
        found
    }

    /// The cosine of the question and the sum of a text's distinct words; 0 without a model.
    pub fn cosine(&self, reading: &Reading) -> f32 {
        let mut sum = vec![0.0; self.direction.len()];
        for vector in reading.words.iter().filter_map(|&position| self.words[position].vector.as_ref()) {
            math::add_scaled(&mut sum, 1.0, vector);
        }
        if math::normalise(&mut sum) { math::dot(&sum, &self.direction) } else { 0.0 }
    }

    /// How far the question accounts for a text's words, similar ones included.
    pub fn precision(&self, reading: &Reading) -> f32 {
        let best = |&position: &usize| self.words[position].cosines.iter().copied().fold(0.0, f32::max);
        reading.words.iter().map(best).sum::<f32>() / reading.words.len().max(1) as f32
    }

    fn count(&mut self, token: Token, reading: &mut Reading) -> Result<()> {
        let position = match self.positions.get(&token.spelling) {
            Some(&position) => position,
            None => self.learn(token)?,
        };
        let word = &mut self.words[position];
        if std::mem::replace(&mut word.reading, reading.number) != reading.number {
            reading.terms |= word.terms;
            reading.words.extend((!token.is_joined).then_some(position));
            for (best, cosine) in reading.cosines.iter_mut().zip(&word.cosines[..self.vectors.len()]) {
                *best = best.max(*cosine);
            }
        }
        if word.terms != 0 {
            reading.hits.push((reading.length, word.terms));
        }
        reading.length += u32::from(!token.is_joined);
        Ok(())
    }

    /// The terms that a token is, and those that it is near to.
    fn likeness(&self, token: Token) -> [TermSet; 2] {
        let (spelling, stem) = (self.lexicon.text(token.spelling), self.lexicon.text(token.term));
        let (mut exact, mut near) = (0, 0);
        for probe in self.question.probes.iter().filter(|probe| probe.stem == stem) {
            *(if probe.is_guess { &mut near } else { &mut exact }) |= probe.terms;
        }
        for (position, term) in self.question.terms.iter().enumerate() {
            let may_be_inside = term.spelling.len() >= MIN_COMPOUNDED_BYTES && (!token.is_joined || term.is_joined);
            if may_be_inside && (spelling.starts_with(&term.spelling) || spelling.ends_with(&term.spelling)) {
                near |= 1 << position;
            }
        }
        [exact, near]
    }

    fn learn(&mut self, token: Token) -> Result<usize> {
        let vector = word_vector(self.model, self.lexicon.text(token.spelling), token.is_joined)?;
        let ([exact, near], mut cosines) = (self.likeness(token), [0.0f32; MAX_TERMS]);
        for (cosine, other) in cosines.iter_mut().zip(&self.vectors) {
            if let (Some(own), Some(other)) = (&vector, other) {
                *cosine = math::dot(own, other);
            }
        }
        members(near).for_each(|position| cosines[position] = cosines[position].max(NEAR));
        members(exact).for_each(|position| cosines[position] = 1.0);
        self.positions.insert(token.spelling, self.words.len());
        self.words.push(Word { terms: exact | near, cosines, vector, reading: 0 });
        Ok(self.words.len() - 1)
    }
}

/// A joined form means nothing to a model of words.
fn word_vector(model: Option<&TokenTable>, spelling: &str, is_joined: bool) -> Result<Option<Arc<[f32]>>> {
    Ok(model.filter(|_| !is_joined).map(|model| model.word_vector(spelling)).transpose()?.flatten())
}

impl Reading {
    /// The share of the question that the text holds, with related words counted in part.
    pub fn coverage(&self, question: &Question) -> f32 {
        let credit = |cosine: f32| ((cosine - RELATED.start) / (RELATED.end - RELATED.start)).clamp(0.0, 1.0);
        question.terms.iter().zip(self.cosines).map(|(term, cosine)| term.weight * credit(cosine)).sum()
    }

    /// The largest share of the question within `width` words.
    pub fn window(&self, question: &Question, width: u32) -> f32 {
        let from = |first: usize| {
            let inside = self.hits[first..].iter().take_while(|hit| hit.0 < self.hits[first].0 + width);
            question.weight(inside.fold(0, |terms, hit| terms | hit.1))
        };
        (0..self.hits.len()).map(from).fold(0.0, f32::max)
    }
}
