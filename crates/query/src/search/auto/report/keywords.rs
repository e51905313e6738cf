//! Weighs every word of a report, and scores every passage by them.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use snapdex_embed::TokenTable;
use snapdex_snapshot::ViewLayer;
use snapdex_snapshot::text::{Field, Lexicon, Role, TextIndex, Token, words};

use super::parts::{Part, Report, is_commonplace};
use crate::search::auto::bm25::{Bm25, rarity};
use crate::search::auto::indexes::Indexes;
use crate::search::auto::question::{MAX_TERMS, Pairs, Question};
use crate::{Result, Stop};

/// BM25's saturation and its regard for length, for a passage and for a whole file.
const PASSAGE: (f32, f32) = (1.5, 0.65);
const FILE: (f32, f32) = (1.2, 0.75);
const TYPICAL_FILE_BYTES: f32 = 12_000.0;
/// The rarest words are looked up first, and the rest are passed over once this many postings have been read.
const MAX_POSTINGS: u64 = 2_000_000;

/// What a word's weight is multiplied by for standing in the title, and for being quoted.
const IN_TITLE: f32 = 2.5;
const QUOTED: f32 = 1.2;
/// The same for a word that any report has, for a name whose parts count too, and for a word that no code has.
const COMMONPLACE: f32 = 0.65;
const JOINED: f32 = 0.65;
const NOT_IN_CODE: f32 = 0.4;
/// The powers of one more than its count in prose and in snippets.
const PROSE_POWER: f32 = 0.37;
const CODE_POWER: f32 = 0.2;
/// The powers of its rarity in code and in the language, and of how much likelier code is to have it than other text.
const RARITY_POWER: f32 = 0.95;
const LANGUAGE_POWER: f32 = 0.2;
const AFFINITY_POWER: f32 = 0.2;
/// A word that the project names things with is a subject, and one that only its comments have is small talk.
const NAMING: f32 = 0.9;

struct Keyword {
    token: Token,
    /// How often each [`Part`] has it.
    counts: [u32; 4],
    weight: f32,
    /// For each layer and [`Field`], in order of row.
    postings: Vec<[Vec<Posting>; 2]>,
}

struct Posting {
    row: u32,
    count: u8,
    /// The code of the field's length.
    length: u8,
}

pub struct Keywords {
    list: Vec<Keyword>,
    /// The terms of neighbouring words.
    pairs: Vec<(u32, u32)>,
    /// For each layer, each passage's BM25 score.
    pub scores: Vec<Vec<f32>>,
}

/// Which of a layer's passages are the project's own code.
struct CodeRows {
    is_code: Vec<bool>,
    count: u64,
}

impl CodeRows {
    fn of(place: &ViewLayer, index: &TextIndex) -> Result<Arc<Self>> {
        place.layer.cached(|| {
            let rows = (0..index.passages.rows).map(|row| Ok(index.passages.role_of(row)? == Role::Code));
            let is_code = rows.collect::<Result<Vec<_>>>()?;
            Ok(Self { count: is_code.iter().filter(|&&is_code| is_code).count() as u64, is_code })
        })
    }
}

impl Keywords {
    pub fn new(
        report: &Report,
        indexes: &Indexes,
        lexicon: &mut Lexicon,
        model: Option<&TokenTable>,
        stop: &Stop,
    ) -> Result<Self> {
        let mut keywords = Self::count(report, lexicon);
        keywords.look_up(indexes, lexicon, stop)?;
        let code =
            indexes.layers.iter().map(|(place, index)| CodeRows::of(place, index)).collect::<Result<Vec<_>>>()?;
        for keyword in &mut keywords.list {
            let in_language = model.map_or(Ok(1.0), |model| model.rarity(lexicon.text(keyword.token.spelling)))?;
            keyword.weight = keyword.emphasis(lexicon)
                * keyword.specificity(&code, indexes.documents())
                * in_language.powf(LANGUAGE_POWER);
        }
        let length = keywords.list.iter().map(|keyword| keyword.weight.powi(2)).sum::<f32>().sqrt();
        keywords.list.iter_mut().for_each(|keyword| keyword.weight /= length);
        keywords.list.sort_by(|left, right| right.weight.total_cmp(&left.weight));
        keywords.score(indexes);
        Ok(keywords)
    }

    /// The question that candidates are read with: the heaviest words, and every pair of neighbours.
    pub fn question(&self, lexicon: &Lexicon) -> Question<'static> {
        let weights: FxHashMap<u32, f32> = self.list.iter().map(|it| (it.token.mark, it.weight)).collect();
        let weight = |mark| weights.get(&mark).copied().unwrap_or_default();
        let pairs: Pairs = self.pairs.iter().map(|&pair| (pair, weight(pair.0) * weight(pair.1))).collect();
        Question::of_report(
            self.list.iter().take(MAX_TERMS).map(|it| (it.token, it.weight, it.frequency())),
            pairs,
            lexicon,
        )
    }

    /// BM25 of the title for some rows of a layer taken as one text of this many bytes.
    pub fn title_score(&self, layer: usize, rows: Range<u32>, bytes: u32) -> f32 {
        let saturation = FILE.0 * (1.0 - FILE.1 + FILE.1 * bytes as f32 / TYPICAL_FILE_BYTES);
        let (mut score, mut most) = (0.0, f32::MIN_POSITIVE);
        for keyword in self.list.iter().filter(|keyword| keyword.counts[Part::Title as usize] > 0) {
            let Some([postings, _]) = keyword.postings.get(layer) else { continue };
            let within = postings[postings.partition_point(|it| it.row < rows.start)..].iter();
            let count: f32 = within.take_while(|it| it.row < rows.end).map(|it| f32::from(it.count)).sum();
            score += keyword.weight * count / (count + saturation);
            most += keyword.weight;
        }
        score / most
    }

    fn count(report: &Report, lexicon: &mut Lexicon) -> Self {
        let mut keywords = Self { list: Vec::new(), pairs: Vec::new(), scores: Vec::new() };
        let mut positions = FxHashMap::default();
        let mut add = |token: Token, part: Part| {
            let position = *positions.entry(token.term).or_insert(keywords.list.len());
            if position == keywords.list.len() {
                keywords.list.push(Keyword { token, counts: [0; 4], weight: 0.0, postings: Vec::new() });
            }
            keywords.list[position].counts[part as usize] += 1;
        };
        for (part, text) in report.parts() {
            let (mut previous, mut last_word) = (None, None::<(usize, &str)>);
            for (offset, word) in words(text) {
                for &token in lexicon.tokens(word) {
                    if !token.is_joined && part != Part::Quoted {
                        keywords.pairs.extend(previous.replace(token.mark).map(|before| (before, token.mark)));
                    }
                    if !token.is_stop {
                        add(token, part);
                    }
                }
                // Code runs together what a flag writes with a hyphen, and what a title writes apart.
                if let Some((start, before)) = last_word.replace((offset, word))
                    && (part == Part::Title || text.get(start + before.len()..offset) == Some("-"))
                    && let Some(&token) = lexicon.tokens(&format!("{before}_{word}")).last()
                    && token.is_joined
                    && !token.is_stop
                {
                    add(token, part);
                }
            }
        }
        keywords
    }

    /// Reads the postings. A word that the index lacks stays only if it is prose, which a related word may answer.
    fn look_up(&mut self, indexes: &Indexes, lexicon: &Lexicon, stop: &Stop) -> Result<()> {
        let mut order = Vec::new();
        for keyword in std::mem::take(&mut self.list) {
            let frequency = indexes.frequency(lexicon.text(keyword.token.term))?;
            let [title, prose, ..] = keyword.counts;
            if frequency > 0 || title + prose > 0 && !keyword.token.is_joined {
                order.push((title == 0, frequency, keyword));
            }
        }
        order.sort_by_key(|&(is_minor, frequency, _)| (is_minor, frequency));
        let mut read = 0;
        for (_, frequency, mut keyword) in order {
            stop.check()?;
            if read > MAX_POSTINGS {
                break;
            }
            read += frequency;
            let term = lexicon.text(keyword.token.term);
            for (_, index) in indexes.layers.iter().filter(|_| frequency > 0) {
                keyword.postings.push([postings(index, Field::Text, term)?, postings(index, Field::Name, term)?]);
            }
            self.list.push(keyword);
        }
        Ok(())
    }

    fn score(&mut self, indexes: &Indexes) {
        let bm25 = Bm25::new(PASSAGE, indexes.average_length());
        self.scores = indexes.layers.iter().map(|(_, index)| vec![0.0; index.passages.rows as usize]).collect();
        for keyword in &self.list {
            for ([text, name], scores) in keyword.postings.iter().zip(&mut self.scores) {
                let mut add = |row: u32, score: f32| {
                    if let Some(total) = scores.get_mut(row as usize) {
                        *total += keyword.weight * score;
                    }
                };
                text.iter().for_each(|it| add(it.row, bm25.in_text(it.count.into(), it.length)));
                name.iter().for_each(|it| add(it.row, bm25.in_name(it.length)));
            }
        }
    }
}

impl Keyword {
    /// How many passages hold it.
    fn frequency(&self) -> u64 {
        self.postings.iter().map(|[text, _]| text.len() as u64).sum()
    }

    /// How much the report makes of it.
    fn emphasis(&self, lexicon: &Lexicon) -> f32 {
        let [title, prose, quoted, code] = self.counts;
        let factors = [
            (title > 0, IN_TITLE),
            (quoted > 0, QUOTED),
            (self.token.is_joined, JOINED),
            (is_commonplace(lexicon.text(self.token.term)), COMMONPLACE),
        ];
        let marked: f32 = factors.into_iter().filter(|&(holds, _)| holds).map(|(_, factor)| factor).product();
        marked * (1.0 + prose as f32).powf(PROSE_POWER) * (1.0 + code as f32).powf(CODE_POWER)
    }

    /// How well it tells one piece of the project's code from another.
    fn specificity(&self, code: &[Arc<CodeRows>], documents: u64) -> f32 {
        let in_code = |field: Field| -> u64 {
            let is_code = |rows: &CodeRows, posting: &Posting| rows.is_code.get(posting.row as usize) == Some(&true);
            let layers = self.postings.iter().zip(code);
            layers
                .map(|(fields, rows)| fields[field as usize].iter().filter(|it| is_code(rows, it)).count() as u64)
                .sum()
        };
        let anywhere = self.frequency();
        let (holders, passages) = (in_code(Field::Text), code.iter().map(|rows| rows.count).sum::<u64>());
        if holders == 0 {
            return NOT_IN_CODE * rarity(anywhere.max(documents / 1_000), documents).powf(RARITY_POWER);
        }
        let affinity = (holders as f32 / passages as f32) / (anywhere as f32 / documents as f32);
        let naming = (in_code(Field::Name) as f32 / (holders + 1) as f32).sqrt();
        rarity(holders, passages).powf(RARITY_POWER) * (affinity + 0.1).powf(AFFINITY_POWER) * (NAMING * naming).exp()
    }
}

fn postings(index: &TextIndex, field: Field, term: &str) -> Result<Vec<Posting>> {
    let mut postings = Vec::new();
    for segment in &index.segments {
        segment.postings(field, term, |document, count, length| {
            let row = segment.rows.start.saturating_add(document as u32);
            postings.push(Posting { row, count: count.min(u8::MAX.into()) as u8, length });
        })?;
    }
    Ok(postings)
}
