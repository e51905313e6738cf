//! Reads a piece of text with a question in mind.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use snapdex_embed::{TokenTable, math};
use snapdex_snapshot::text::{Lexicon, Token, words};

use super::question::{MAX_TERMS, Question, TermSet, members};
use crate::Result;

/// What one spelling has to do with the question.
struct Affinity {
    exact: TermSet,
    /// Those that it may be short for, or part of a compound with.
    near: TermSet,
    /// Its cosine with each term.
    cosines: [f32; MAX_TERMS],
    /// The last reading that counted it.
    reading: u32,
}

/// What a text holds of the question.
#[derive(Default)]
pub(super) struct Reading {
    pub exact: TermSet,
    pub near: TermSet,
    /// For each term, the best cosine with a word of the text.
    pub cosines: [f32; MAX_TERMS],
    /// The number of words, stop words and joined forms left out.
    pub length: u32,
    /// How many of those are in the question.
    pub matched: f32,
    /// The position of each word that is in the question.
    pub hits: Vec<(u32, TermSet)>,
    /// The distinct pairs of neighbouring words that the question has too.
    pub pairs: Vec<(u32, u32)>,
    /// The offset of each occurrence of those.
    pub pair_offsets: Vec<usize>,
}

pub(super) struct Reader<'a> {
    pub question: &'a Question<'a>,
    lexicon: &'a mut Lexicon,
    model: Option<&'a TokenTable>,
    vectors: Vec<Option<Arc<[f32]>>>,
    affinities: FxHashMap<u32, Affinity>,
    readings: u32,
    tokens: Vec<Token>,
}

impl<'a> Reader<'a> {
    pub fn new(question: &'a Question<'a>, lexicon: &'a mut Lexicon, model: Option<&'a TokenTable>) -> Result<Self> {
        let mut vectors = Vec::new();
        for term in &question.terms {
            let vector = model.filter(|_| !term.is_joined).map(|model| model.word_vector(&term.spelling));
            vectors.push(vector.transpose()?.flatten());
        }
        let (affinities, tokens) = Default::default();
        Ok(Self { question, lexicon, model, vectors, affinities, readings: 0, tokens })
    }

    pub fn read(&mut self, text: &str) -> Result<Reading> {
        self.readings += 1;
        let mut reading = Reading::default();
        let mut previous = u32::MAX;
        let mut tokens = std::mem::take(&mut self.tokens);
        for (offset, word) in words(text) {
            self.lexicon.tokens(word).clone_into(&mut tokens);
            for &token in &tokens {
                if !token.is_joined {
                    let pair = (std::mem::replace(&mut previous, token.term), token.term);
                    if self.question.pairs.contains(&pair) {
                        reading.pair_offsets.push(offset);
                        reading.pairs.extend((!reading.pairs.contains(&pair)).then_some(pair));
                    }
                }
                if !token.is_stop {
                    self.count(token, &mut reading)?;
                }
            }
        }
        self.tokens = tokens;
        Ok(reading)
    }

    /// The question's terms on one line, and where the first stands.
    pub fn terms_in(&mut self, line: &str) -> Result<Option<(usize, TermSet)>> {
        let mut found = None;
        for (offset, word) in words(line) {
            let affinities = self.lexicon.tokens(word).iter().filter_map(|token| self.affinities.get(&token.spelling));
            let terms = affinities.fold(0, |terms, affinity| terms | affinity.exact | affinity.near);
            if terms != 0 {
                found.get_or_insert((offset, 0)).1 |= terms;
            }
        }
        Ok(found)
    }

    fn count(&mut self, token: Token, reading: &mut Reading) -> Result<()> {
        if !self.affinities.contains_key(&token.spelling) {
            let affinity = self.affinity(token)?;
            self.affinities.insert(token.spelling, affinity);
        }
        let Some(affinity) = self.affinities.get_mut(&token.spelling) else { return Ok(()) };
        if std::mem::replace(&mut affinity.reading, self.readings) != self.readings {
            reading.exact |= affinity.exact;
            reading.near |= affinity.near;
            for (best, cosine) in reading.cosines.iter_mut().zip(affinity.cosines) {
                *best = best.max(cosine);
            }
        }
        let terms = affinity.exact | affinity.near;
        if terms != 0 {
            reading.hits.push((reading.length, terms));
        }
        if !token.is_joined {
            reading.length += 1;
            reading.matched += if affinity.exact != 0 { 1.0 } else { f32::from(terms != 0) * 0.7 };
        }
        Ok(())
    }

    fn affinity(&self, token: Token) -> Result<Affinity> {
        let (spelling, stem) = (self.lexicon.text(token.spelling), self.lexicon.text(token.term));
        let vector = self.model.filter(|_| !token.is_joined).map(|model| model.word_vector(spelling));
        let own = vector.transpose()?.flatten();
        let mut affinity = Affinity { exact: 0, near: 0, cosines: [0.0; MAX_TERMS], reading: 0 };
        for probe in self.question.probes.iter().filter(|probe| probe.stem == stem) {
            *(if probe.is_guess { &mut affinity.near } else { &mut affinity.exact }) |= probe.terms;
        }
        for (position, (term, vector)) in self.question.terms.iter().zip(&self.vectors).enumerate() {
            let is_inside = spelling.starts_with(&term.spelling) || spelling.ends_with(&term.spelling);
            if is_inside && term.spelling.len() >= 4 && (!token.is_joined || term.is_joined) {
                affinity.near |= 1 << position;
            }
            if let (Some(own), Some(other)) = (&own, vector) {
                affinity.cosines[position] = math::dot(own, other);
            }
        }
        members(affinity.near).for_each(|position| affinity.cosines[position] = affinity.cosines[position].max(0.6));
        members(affinity.exact).for_each(|position| affinity.cosines[position] = 1.0);
        Ok(affinity)
    }

    /// How much of the best string literal in `text` the question repeats, as a pasted message would.
    pub fn literal(&mut self, text: &str, reading: &Reading) -> f32 {
        let (mut best, mut done) = (0f32, 0);
        for &offset in &reading.pair_offsets {
            if offset < done || reading.pairs.len() < 2 {
                continue;
            }
            let start = text[..offset].rfind('\n').map_or(0, |end| end + 1);
            done = text[offset..].find('\n').map_or(text.len(), |length| offset + length);
            best = literals(&text[start..done]).map(|literal| self.repeated_share(literal)).fold(best, f32::max);
        }
        best
    }

    fn repeated_share(&mut self, literal: &str) -> f32 {
        let (mut pairs, mut found, mut previous) = (0f32, 0f32, None);
        for (offset, word) in words(literal) {
            let before = &literal[..offset];
            let is_placeholder = before.ends_with(['%', '$', '\\'])
                || before.ends_with("%(")
                || before.rfind(['{', '}']).is_some_and(|brace| before[brace..].starts_with('{'));
            if is_placeholder {
                previous = None;
                continue;
            }
            for token in self.lexicon.tokens(word).iter().filter(|token| !token.is_joined) {
                if let Some(before) = previous.replace(token.term) {
                    pairs += 1.0;
                    found += f32::from(self.question.pairs.contains(&(before, token.term)));
                }
            }
        }
        found / pairs.max(1.0) * ((found - 1.0) / 3.0).clamp(0.0, 1.0)
    }
}

/// What stands between quotes on a line. A literal may go on to the next line, and an apostrophe opens none.
fn literals(mut line: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let opens = |&(at, quote): &(usize, &str)| {
            quote != "'" || !line[at + 1..].starts_with(['s', 't']) || !line[..at].ends_with(char::is_alphabetic)
        };
        let (at, quote) = line.match_indices(['"', '\'', '`']).find(opens)?;
        let (literal, rest) = line[at + 1..].split_once(quote).unwrap_or((&line[at + 1..], ""));
        line = rest;
        Some(literal)
    })
}

impl Reading {
    /// The share of the question that the text holds.
    pub fn coverage(&self, question: &Question) -> f32 {
        question.weight(self.exact) + 0.7 * question.weight(self.near & !self.exact)
    }

    /// The same, with similar words counted by their cosines.
    pub fn likeness(&self, question: &Question) -> f32 {
        question.terms.iter().zip(self.cosines).map(|(term, cosine)| term.weight * cosine).sum()
    }

    /// The share of the text that the question holds.
    pub fn precision(&self) -> f32 {
        self.matched / self.length.max(1) as f32
    }

    /// The largest share of the question within `width` words.
    pub fn window(&self, question: &Question, width: u32) -> f32 {
        let from = |first: usize| {
            let inside = self.hits[first..].iter().take_while(|hit| hit.0 < self.hits[first].0 + width);
            question.weight(inside.fold(0, |terms, hit| terms | hit.1))
        };
        (0..self.hits.len()).map(from).fold(0.0, f32::max)
    }

    /// The share of the question's neighbouring terms that stand in that order here, at most one word apart.
    pub fn neighbours(&self, question: &Question) -> f32 {
        let mut followers = [0; MAX_TERMS];
        for (index, &(position, terms)) in self.hits.iter().enumerate() {
            let next = self.hits[index + 1..].iter().take_while(|hit| hit.0 <= position + 2);
            let next = next.fold(0, |terms, hit| terms | hit.1);
            members(terms).for_each(|term| followers[term] |= next);
        }
        let weight = |&(first, second): &(usize, usize)| question.weight(1 << first | 1 << second);
        let found = question.neighbours.iter().filter(|&&(first, second)| followers[first] >> second & 1 == 1);
        found.map(weight).sum::<f32>() / question.neighbours.iter().map(weight).sum::<f32>().max(f32::EPSILON)
    }
}
