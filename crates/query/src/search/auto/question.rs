//! What a query asks: its terms, their weights, and what its form says about it.

use rustc_hash::FxHashMap;
use snapdex_embed::TokenTable;
use snapdex_snapshot::text::{Lexicon, Role, Token, parts, stem, words};

use super::bm25::rarity;
use crate::Result;
use crate::text::is_in_name;

/// A set of terms fits in one machine word. Words after that many distinct terms are passed over.
pub(super) const MAX_TERMS: usize = 32;
const MAX_WORDS: usize = 400;
const MAX_CORRECTED_WORDS: usize = 4;
const MAX_MENTIONS: usize = 4;
/// A query is brief up to the first length, and long from the second.
const PHRASE_WORDS: f32 = 7.0;
const SENTENCE_WORDS: f32 = 10.0;
/// A longer query that speaks of tests tells how something was found, unless it starts with them.
const MAX_TEST_REQUEST_WORDS: usize = 16;
const OPENING_WORDS: usize = 3;
/// What a match is worth for a shortened word, a corrected one, and two run together.
const ABBREVIATED: f32 = 0.3;
const CORRECTED: f32 = 0.9;
const RUN_TOGETHER: f32 = 0.3;
/// A word that stands nowhere in the index can still be related to one that does.
const UNKNOWN: f32 = 0.5;
const CODE_RARITY_POWER: f32 = 0.7;
const LANGUAGE_RARITY_POWER: f32 = 0.2;

/// Some of a question's terms, a bit for each.
pub(super) type TermSet = u32;

/// The marks of neighbouring words, stop words included, with what each pair is worth in a report.
pub(super) type Pairs = FxHashMap<(u32, u32), f32>;

/// The number of documents that hold a term.
pub(super) type Frequency<'a> = &'a dyn Fn(&str) -> Result<u64>;

pub(super) struct Term {
    pub spelling: String,
    pub stem: String,
    /// Its share of the question. The weights add up to one.
    pub weight: f32,
    pub is_joined: bool,
    frequency: u64,
}

/// A term of the index to look for, and the question's terms that it stands for.
pub(super) struct Probe {
    pub stem: String,
    pub terms: TermSet,
    /// Whether it is only a guess at them: a shortened or corrected spelling.
    pub is_guess: bool,
    /// What a match is worth beside a match of the terms themselves.
    pub strength: f32,
    frequency: u64,
}

#[derive(Default)]
pub(super) struct Question<'a> {
    /// The query as a name, if it is one word.
    pub identifier: Option<&'a str>,
    /// The words of a longer query that are written like code.
    pub mentions: Vec<&'a str>,
    pub terms: Vec<Term>,
    pub probes: Vec<Probe>,
    /// The positions in `terms` of neighbouring words, stop words left out.
    neighbours: Vec<(usize, usize)>,
    pub pairs: Pairs,
    /// 1 for a name or a few words, falling to 0 for a sentence.
    pub brevity: f32,
    pub is_report: bool,
    pub asks_for_tests: bool,
}

impl<'a> Question<'a> {
    pub fn new(
        text: &'a str,
        lexicon: &mut Lexicon,
        model: Option<&TokenTable>,
        documents: u64,
        frequency: Frequency,
    ) -> Result<Self> {
        let tokens: Vec<Token> =
            words(text).take(MAX_WORDS).flat_map(|(_, word)| lexicon.tokens(word).to_vec()).collect();
        let sequence: Vec<Token> = tokens.iter().copied().filter(|token| !token.is_joined).collect();
        let is_one_word = text.split_whitespace().count() == 1;
        let mut question = Self {
            identifier: is_one_word.then(|| text.trim()),
            mentions: text.split_whitespace().filter(|_| !is_one_word).filter_map(mention).take(MAX_MENTIONS).collect(),
            pairs: sequence.array_windows().map(|[first, second]| ((first.mark, second.mark), 0.0)).collect(),
            brevity: brevity(text),
            asks_for_tests: asks_for_tests(text),
            ..Self::default()
        };
        let mut previous = None;
        for token in tokens.iter().filter(|token| !token.is_stop) {
            let Some(position) = question.term(*token, lexicon).filter(|_| !token.is_joined) else { continue };
            question.neighbours.extend(previous.filter(|&before| before != position).map(|before| (before, position)));
            previous = Some(position);
        }
        question.add_probes(documents, frequency)?;
        question.weigh_terms(model, documents)?;
        Ok(question)
    }

    /// For a report, whose terms have been weighed among all its words. Each comes with its frequency.
    pub fn of_report(terms: impl Iterator<Item = (Token, f32, u64)>, pairs: Pairs, lexicon: &Lexicon) -> Self {
        let mut question = Self { pairs, is_report: true, ..Self::default() };
        for (token, weight, frequency) in terms {
            let Some(position) = question.term(token, lexicon) else { break };
            let term = &mut question.terms[position];
            term.weight = weight;
            let stem = term.stem.clone();
            question.probes.push(Probe { stem, terms: 1 << position, is_guess: false, strength: 1.0, frequency });
        }
        question.probes.retain(|probe| probe.frequency > 0);
        question.normalise();
        question
    }

    /// How much of the question's order of words is in these pairs of its own.
    pub fn phrasing(&self, pairs: &[(u32, u32)]) -> f32 {
        match self.is_report {
            true => pairs.iter().filter_map(|pair| self.pairs.get(pair)).sum::<f32>().sqrt(),
            false => pairs.len() as f32 / self.pairs.len().max(3) as f32,
        }
    }

    /// The sum of the weights of `terms`.
    pub fn weight(&self, terms: TermSet) -> f32 {
        members(terms).filter_map(|position| self.terms.get(position)).map(|term| term.weight).sum()
    }

    /// Keeps tests and documents, which repeat the code's words, from crowding it out of the candidates.
    pub fn discount(&self, role: Role) -> f32 {
        match (role, self.asks_for_tests) {
            (Role::Code, false) | (Role::Test, true) => 1.0,
            (Role::Code | Role::Prose, _) => 0.7,
            (Role::Test | Role::Derived, _) => 0.5,
        }
    }

    /// The words that neither stand in the index nor resemble one that does, and are not among `known`.
    pub fn unknown_words(&self, known: TermSet) -> Vec<&str> {
        let known = self.probes.iter().fold(known, |known, probe| known | probe.terms);
        let unknown =
            self.terms.iter().enumerate().filter(|&(position, term)| known >> position & 1 == 0 && !term.is_joined);
        unknown.map(|(_, term)| term.spelling.as_str()).collect()
    }

    pub fn is_mostly_unknown(&self, known: TermSet) -> bool {
        2 * self.unknown_words(known).len() > self.terms.iter().filter(|term| !term.is_joined).count()
    }

    /// How many documents hold its rarest term.
    pub fn least_frequency(&self) -> u64 {
        self.terms.iter().map(|term| term.frequency).min().unwrap_or_default()
    }

    fn term(&mut self, token: Token, lexicon: &Lexicon) -> Option<usize> {
        let stem = lexicon.text(token.term);
        let known = self.terms.iter().position(|term| term.stem == stem);
        if known.is_some() || self.terms.len() == MAX_TERMS {
            return known;
        }
        let spelling = lexicon.text(token.spelling).to_owned();
        self.terms.push(Term {
            spelling,
            stem: stem.to_owned(),
            weight: 0.0,
            is_joined: token.is_joined,
            frequency: 0,
        });
        Some(self.terms.len() - 1)
    }

    fn add_probes(&mut self, documents: u64, frequency: Frequency) -> Result<()> {
        let mut corrections_left = MAX_CORRECTED_WORDS;
        for (position, term) in self.terms.iter_mut().enumerate() {
            let probe = |stem: &str, strength: f32| -> Result<Probe> {
                Ok(Probe {
                    stem: stem.to_owned(),
                    terms: 1 << position,
                    is_guess: strength < 1.0,
                    strength,
                    frequency: frequency(stem)?,
                })
            };
            let own = probe(&term.stem, 1.0)?;
            let mut guesses = abbreviations(term).map(|stem| probe(stem, ABBREVIATED)).collect::<Result<Vec<_>>>()?;
            guesses.retain(|guess| guess.frequency < documents.max(100) / 10);
            if own.frequency == 0 && corrections_left > 0 {
                corrections_left -= 1;
                guesses.extend(correction(&term.spelling, frequency)?.map(|stem| probe(&stem, CORRECTED)).transpose()?);
            }
            term.frequency = own.frequency;
            self.probes.extend(guesses.into_iter().chain([own]));
        }
        // Prose writes apart what code runs together: `file name`.
        for &(first, second) in &self.neighbours {
            let stem = stem(&format!("{}{}", self.terms[first].spelling, self.terms[second].spelling)).into_owned();
            if self.probes.iter().all(|probe| probe.stem != stem) {
                let (terms, frequency) = (1 << first | 1 << second, frequency(&stem)?);
                self.probes.push(Probe { stem, terms, is_guess: false, strength: RUN_TOGETHER, frequency });
            }
        }
        self.probes.retain(|probe| probe.frequency > 0);
        Ok(())
    }

    /// A word counts for its rarity in the code and in the language: `instead` is rare only in code.
    fn weigh_terms(&mut self, model: Option<&TokenTable>, documents: u64) -> Result<()> {
        for term in &mut self.terms {
            let in_code = rarity(term.frequency.max(documents / 1_000), documents);
            let in_language = model.map_or(Ok(1.0), |model| model.rarity(&term.spelling))?;
            let presence = if term.frequency == 0 { UNKNOWN } else { 1.0 };
            term.weight = presence * in_code.powf(CODE_RARITY_POWER) * in_language.powf(LANGUAGE_RARITY_POWER);
        }
        self.normalise();
        Ok(())
    }

    fn normalise(&mut self) {
        let total: f32 = self.terms.iter().map(|term| term.weight).sum();
        self.terms.iter_mut().for_each(|term| term.weight /= total);
    }
}

pub(super) fn brevity(text: &str) -> f32 {
    ((SENTENCE_WORDS - words(text).count() as f32) / (SENTENCE_WORDS - PHRASE_WORDS)).clamp(0.0, 1.0)
}

/// `get_user`, `getUser`, `User.get`, `get()` or a word in backticks.
fn mention(word: &str) -> Option<&str> {
    let bare = word.split('(').next()?.trim_matches(|letter| !is_in_name(letter));
    let is_code = word.starts_with('`') || word.contains("()") || bare.contains(['.', ':']) || parts(bare).count() > 1;
    is_code.then_some(bare)
}

/// The positions in a set.
pub(super) fn members(mut terms: TermSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (terms != 0).then(|| terms.trailing_zeros() as usize)?;
        terms &= terms - 1;
        Some(position)
    })
}

/// Code cuts words short: `dir`, `cert`, `param`, `config`.
fn abbreviations(term: &Term) -> impl Iterator<Item = &str> {
    let is_word = !term.is_joined && term.spelling.bytes().all(|byte| byte.is_ascii_lowercase());
    let longest = if is_word { term.spelling.len().saturating_sub(3).min(6) } else { 0 };
    (3..=longest).map(|length| &term.spelling[..length]).filter(|short| *short != term.stem)
}

/// The commonest term that one slip of the finger turns into `spelling`.
fn correction(spelling: &str, frequency: Frequency) -> Result<Option<String>> {
    if !(5..=32).contains(&spelling.len()) || !spelling.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return Ok(None);
    }
    let mut edits = Vec::new();
    for at in 1..=spelling.len() {
        let (head, tail) = spelling.split_at(at);
        let (first, rest) = tail.split_at(tail.len().min(1));
        let (second, last) = rest.split_at(rest.len().min(1));
        edits.extend([[head, rest].concat(), [head, second, first, last].concat()]);
        for letter in ('a'..='z').map(String::from) {
            edits.extend([[head, &letter, tail].concat(), [head, &letter, rest].concat()]);
        }
    }
    let mut best = (0, None);
    for edit in edits {
        let stem = stem(&edit);
        let count = frequency(&stem)?;
        if count > best.0 {
            best = (count, Some(stem.into_owned()));
        }
    }
    Ok(best.1)
}

/// `tests for x`, `x test` and `is x tested` do; `the test client` and a sentence that ends `in my tests` do not.
fn asks_for_tests(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    let words: Vec<&str> = words(&text).map(|(_, word)| word).collect();
    let searched = if words.len() <= MAX_TEST_REQUEST_WORDS { words.len() } else { OPENING_WORDS };
    words.iter().enumerate().take(searched).any(|(position, word)| {
        let is_subject = words.get(position + 1).map_or(words.len() <= PHRASE_WORDS as usize, |next| {
            matches!(*next, "for" | "of" | "that" | "which" | "case" | "cases") || next.starts_with("cover")
        });
        matches!(*word, "test" | "tests") && is_subject || *word == "tested" || word.starts_with("test_")
    })
}
