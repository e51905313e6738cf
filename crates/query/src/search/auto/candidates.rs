//! Picks the few passages that are worth reading.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use snapdex_analysis::lookup::Written;
use snapdex_analysis::scan::Selection;
use snapdex_snapshot::text::{Field, TextIndex, TextSegment};
use snapdex_snapshot::{FileId, StoredSymbol, SymbolId, ViewLayer};
use snapdex_syntax::trace::Frame;

use super::question::Question;
use super::trace;
use crate::search::symbol::{self, Likeness};
use crate::{Result, Stop};

/// How many passages each source proposes.
const BY_TEXT: usize = 80;
const BY_NAME: usize = 20;
const BY_MENTION: usize = 5;
/// How many symbols with similar names are looked at.
const NAMESAKES_CONSIDERED: usize = 500;
/// Few scores are high enough, so this many are first tested together, with vector instructions.
const RUN: usize = 128;

/// BM25's saturation and its regard for length, and what a match adds in a name of one word.
const K1: f32 = 1.2;
const B: f32 = 0.5;
const NAME_BONUS: f32 = 0.2;

pub(super) struct Candidate {
    pub index: Arc<TextIndex>,
    pub layer: u32,
    /// The row in the index's passages.
    pub row: u32,
    /// Its BM25 score over the best one.
    pub text: f32,
    /// 1 for the innermost frame of a trace, less for those further out, 0 for what is in none.
    pub frame: f32,
    /// Its place among the definitions of a name that the query writes out.
    pub named: Option<usize>,
}

/// The text indexes of a selection's layers. Their statistics are pooled, hidden documents included.
pub(super) struct Indexes<'a> {
    selection: &'a Selection<'a>,
    layers: Vec<(&'a ViewLayer, Arc<TextIndex>)>,
}

/// The best passages so far, worst on top: the score's bits, which order as it does, and the passage.
type Best = BinaryHeap<(Reverse<u32>, usize, u32, u32)>;

/// The score that a passage has to beat.
fn floor(best: &Best) -> f32 {
    best.peek().filter(|_| best.len() == BY_TEXT).map_or(0.0, |worst| f32::from_bits(worst.0.0))
}

impl<'a> Indexes<'a> {
    pub fn open(selection: &'a Selection<'a>) -> Result<Self> {
        let layers = selection.layers().map(|place| Ok((place, place.layer.text_index()?)));
        Ok(Self { selection, layers: layers.collect::<Result<_>>()? })
    }

    pub fn documents(&self) -> u64 {
        self.layers.iter().map(|(_, index)| u64::from(index.passages.rows)).sum()
    }

    pub fn frequency(&self, term: &str) -> Result<u64> {
        self.layers.iter().map(|(_, index)| Ok(index.frequency(Field::Text, term)?)).sum()
    }

    pub fn candidates(&self, question: &Question, frames: &[Frame], stop: &Stop) -> Result<Vec<Candidate>> {
        let mut candidates = self.by_text(question, stop)?;
        let names = question.identifier.iter().map(|name| (name, BY_NAME));
        for (name, most) in names.chain(question.mentions.iter().map(|name| (name, BY_MENTION))) {
            for (place, symbol) in self.selection.symbols(name)?.into_iter().take(most).enumerate() {
                if let Some(candidate) = self.add(&mut candidates, symbol.file, Some(symbol.id))? {
                    candidate.named = Some(place);
                }
            }
        }
        for symbol in question.identifier.map(|name| self.by_prefix(name)).transpose()?.into_iter().flatten() {
            self.add(&mut candidates, symbol.file, Some(symbol.id))?;
        }
        for (depth, (file, symbol)) in trace::locate(self.selection, frames)?.into_iter().enumerate() {
            if let Some(candidate) = self.add(&mut candidates, file, symbol)? {
                candidate.frame = candidate.frame.max(1.0 / (1.0 + depth as f32).sqrt());
            }
        }
        Ok(candidates)
    }

    fn by_text(&self, question: &Question, stop: &Stop) -> Result<Vec<Candidate>> {
        let tokens: f32 = self.layers.iter().map(|(_, index)| index.tokens(Field::Text) as f32).sum();
        let bm25 = Bm25::new(tokens / self.documents().max(1) as f32);
        let (mut best, mut scores) = (Best::new(), Vec::new());
        for (position, (_, index)) in self.layers.iter().enumerate() {
            for segment in &index.segments {
                stop.check()?;
                bm25.score(question, segment, &mut scores)?;
                for (first, run) in segment.rows.clone().step_by(RUN).zip(scores.chunks(RUN)) {
                    let least = floor(&best);
                    if run.iter().fold(false, |is_any, &score| is_any | (score > least)) {
                        self.keep_best(
                            question,
                            position,
                            (first..segment.rows.end).zip(run.iter().copied()),
                            &mut best,
                        )?;
                    }
                }
            }
        }
        let top = best.iter().map(|&(.., score)| f32::from_bits(score)).fold(f32::MIN_POSITIVE, f32::max);
        let candidate = |(_, position, row, score): (_, usize, _, _)| {
            let (place, index) = &self.layers[position];
            Candidate {
                index: index.clone(),
                layer: place.index,
                row,
                text: f32::from_bits(score) / top,
                frame: 0.0,
                named: None,
            }
        };
        Ok(best.into_sorted_vec().into_iter().map(candidate).collect())
    }

    /// Tables are read only for the documents that could still be among the best.
    fn keep_best(
        &self,
        question: &Question,
        position: usize,
        scores: impl Iterator<Item = (u32, f32)>,
        best: &mut Best,
    ) -> Result<()> {
        let (place, index) = &self.layers[position];
        let (mut least, mut verdict) = (floor(best), None);
        for (row, score) in scores {
            if score <= least {
                continue;
            }
            let discounted = score * question.discount(index.passages.role_of(row)?);
            if discounted <= least {
                continue;
            }
            let file = FileId { layer: place.index, row: index.passages.file.get(row)? };
            if verdict.is_none_or(|(judged, _)| judged != file) {
                verdict = Some((file, self.selection.has_file(file)?));
            }
            if verdict == Some((file, true))
                && self.selection.has_kind_of(self.selection.view.symbol_of_passage(file, &index.passages, row)?)?
            {
                best.push((Reverse(discounted.to_bits()), position, row, score.to_bits()));
                if best.len() > BY_TEXT {
                    best.pop();
                }
                least = floor(best);
            }
        }
        Ok(())
    }

    /// The likeliest symbols whose names start with this one, case aside.
    fn by_prefix(&self, name: &str) -> Result<Vec<StoredSymbol<'a>>> {
        let Written::Name(written) = Written::parse(name) else { return Ok(Vec::new()) };
        let symbols = symbol::gather(self.selection, &written, Likeness::Prefixed, NAMESAKES_CONSIDERED)?;
        let ranked = symbol::rank(self.selection.view, &written, symbols)?;
        Ok(ranked.into_iter().take(BY_NAME).map(|(_, symbol)| symbol).collect())
    }

    /// The candidate for a symbol, or for the text outside any. It is added if it is new.
    pub fn add<'c>(
        &self,
        candidates: &'c mut Vec<Candidate>,
        file: FileId,
        symbol: Option<SymbolId>,
    ) -> Result<Option<&'c mut Candidate>> {
        let Some((place, index)) = self.layers.iter().find(|(place, _)| place.index == file.layer) else {
            return Ok(None);
        };
        let first = place.layer.symbols_of(file.row)?.start;
        let rows = index.passages.rows_of(file.row, symbol.map(|symbol| symbol.row.saturating_sub(first)))?;
        let known = candidates.iter().position(|known| known.layer == file.layer && rows.contains(&known.row));
        let position = known.unwrap_or(candidates.len());
        if known.is_none() && !rows.is_empty() {
            candidates.push(Candidate {
                index: index.clone(),
                layer: file.layer,
                row: rows.start,
                text: 0.0,
                frame: 0.0,
                named: None,
            });
        }
        Ok(candidates.get_mut(position))
    }
}

/// BM25 on the text, and a bonus for a match in a short name. Both tables go by the code of a field's length.
struct Bm25 {
    saturation: [f32; 256],
    name_bonus: [f32; 256],
}

impl Bm25 {
    fn new(average_length: f32) -> Self {
        let length = |code: usize| TextIndex::length(code as u8) as f32;
        Self {
            saturation: std::array::from_fn(|code| K1 * (1.0 - B + B * length(code) / average_length.max(1.0))),
            name_bonus: std::array::from_fn(|code| NAME_BONUS / length(code).max(1.0).sqrt()),
        }
    }

    fn score(&self, question: &Question, segment: &TextSegment, scores: &mut Vec<f32>) -> Result<()> {
        scores.clear();
        scores.resize(segment.rows.len(), 0.0);
        for probe in &question.probes {
            let weight = question.weight(probe.terms) * probe.strength;
            let mut add = |document: usize, score: f32| {
                if let Some(total) = scores.get_mut(document) {
                    *total += weight * score;
                }
            };
            segment.postings(Field::Text, &probe.stem, |document, count, length| {
                add(document, count as f32 / (count as f32 + self.saturation[usize::from(length)]));
            })?;
            segment.postings(Field::Name, &probe.stem, |document, _, length| {
                add(document, self.name_bonus[usize::from(length)])
            })?;
        }
        Ok(())
    }
}
