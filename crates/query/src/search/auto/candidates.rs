//! Picks the few passages that are worth reading.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use snapdex_analysis::lookup::Written;
use snapdex_snapshot::text::{Field, Role, TextSegment};
use snapdex_snapshot::{FileId, StoredSymbol};
use snapdex_syntax::trace::Frame;

use super::bm25::Bm25;
use super::indexes::{Candidate, Indexes};
use super::question::Question;
use super::signals::Signal;
use super::trace;
use crate::search::symbol::{self, Likeness};
use crate::{Result, Stop};

/// How many passages each source proposes.
const BY_TEXT: usize = 80;
const BY_NAME: usize = 20;
const BY_MENTION: usize = 5;
/// A report has more to go by. Of this many, only the second number are tests and documents if there is enough code.
const BY_REPORT: usize = 160;
const BESIDE_CODE: usize = 12;
/// How many symbols with similar names are looked at.
const NAMESAKES_CONSIDERED: usize = 500;
/// Few scores are high enough, so this many are first tested together, with vector instructions.
const RUN: usize = 128;
/// BM25's saturation and its regard for length.
const PARAMETERS: (f32, f32) = (1.2, 0.5);

/// The best passages so far.
struct Best<'d> {
    /// Worst on top: the discounted score's bits, which order as it does, the layer's position, the row and the score.
    heap: BinaryHeap<(Reverse<u32>, usize, u32, u32)>,
    size: usize,
    discount: &'d dyn Fn(Role) -> f32,
    /// Whether scores are also discounted by [`substance`].
    prefers_bodies: bool,
}

impl<'d> Best<'d> {
    fn new(size: usize, discount: &'d dyn Fn(Role) -> f32) -> Self {
        Self { heap: BinaryHeap::new(), size, discount, prefers_bodies: false }
    }

    /// The score that a passage has to beat.
    fn floor(&self) -> f32 {
        self.heap.peek().filter(|_| self.heap.len() >= self.size).map_or(0.0, |worst| f32::from_bits(worst.0.0))
    }

    fn offer(&mut self, indexes: &Indexes, position: usize, rows: Range<u32>, scores: &[f32]) -> Result<()> {
        for (first, run) in rows.clone().step_by(RUN).zip(scores.chunks(RUN)) {
            let least = self.floor();
            if run.iter().fold(false, |is_any, &score| is_any | (score > least)) {
                self.keep(indexes, position, (first..rows.end).zip(run.iter().copied()))?;
            }
        }
        Ok(())
    }

    /// Tables are read only for the documents that could still be among the best.
    fn keep(&mut self, indexes: &Indexes, position: usize, scores: impl Iterator<Item = (u32, f32)>) -> Result<()> {
        let ((place, index), selection) = (&indexes.layers[position], indexes.selection);
        let (mut least, mut verdict) = (self.floor(), None);
        for (row, score) in scores {
            if score <= least {
                continue;
            }
            let mut discounted = score * (self.discount)(index.passages.role_of(row)?);
            if discounted <= least {
                continue;
            }
            let file = FileId { layer: place.index, row: index.passages.file.get(row)? };
            if verdict.is_none_or(|(judged, _)| judged != file) {
                verdict = Some((file, selection.has_file(file)?));
            }
            if verdict != Some((file, true)) {
                continue;
            }
            let symbol = selection.view.symbol_of_passage(file, &index.passages, row)?;
            if self.prefers_bodies {
                discounted *= substance(symbol.map(|id| selection.view.symbol(id)).transpose()?);
            }
            if discounted > least && selection.has_kind_of(symbol)? {
                self.heap.push((Reverse(discounted.to_bits()), position, row, score.to_bits()));
                if self.heap.len() > self.size {
                    self.heap.pop();
                }
                least = self.floor();
            }
        }
        Ok(())
    }

    fn top(&self) -> f32 {
        self.heap.iter().map(|&(.., score)| f32::from_bits(score)).fold(f32::MIN_POSITIVE, f32::max)
    }

    /// Best first, each with its score over `top`.
    fn into_candidates(self, indexes: &Indexes, top: f32) -> Vec<Candidate> {
        let candidate = |(_, position, row, score)| {
            let mut candidate = indexes.candidate(position, row);
            candidate.signals.set(Signal::Text, f32::from_bits(score) / top);
            candidate
        };
        self.heap.into_sorted_vec().into_iter().map(candidate).collect()
    }
}

/// At most 1, for a long function. A fault is seldom in a field or a getter, which BM25 favours for being short.
fn substance(symbol: Option<StoredSymbol>) -> f32 {
    match symbol.filter(|symbol| symbol.kind.is_callable()) {
        Some(function) => {
            (0.6 + 0.08 * (function.end_line.saturating_sub(function.start_line) as f32).ln_1p()).min(1.0)
        }
        None => 0.5,
    }
}

/// The passages that match a question's words best, and the definitions of its names.
pub(super) fn for_question(indexes: &Indexes, question: &Question, stop: &Stop) -> Result<Vec<Candidate>> {
    let (bm25, discount) = (Bm25::new(PARAMETERS, indexes.average_length()), |role| question.discount(role));
    let (mut best, mut scores) = (Best::new(BY_TEXT, &discount), Vec::new());
    for (position, (_, index)) in indexes.layers.iter().enumerate() {
        for segment in &index.segments {
            stop.check()?;
            score(&bm25, question, segment, &mut scores)?;
            best.offer(indexes, position, segment.rows.clone(), &scores)?;
        }
    }
    let top = best.top();
    let mut candidates = best.into_candidates(indexes, top);
    let names = question.identifier.iter().map(|name| (name, BY_NAME));
    for (name, most) in names.chain(question.mentions.iter().map(|name| (name, BY_MENTION))) {
        for (place, symbol) in indexes.selection.symbols(name)?.into_iter().take(most).enumerate() {
            if let Some(candidate) = indexes.add(&mut candidates, symbol.file, Some(symbol.id))? {
                candidate.named = Some(place);
            }
        }
    }
    for symbol in question.identifier.map(|name| by_prefix(indexes, name)).transpose()?.into_iter().flatten() {
        indexes.add(&mut candidates, symbol.file, Some(symbol.id))?;
    }
    Ok(candidates)
}

/// The passages with the best `scores`, and the score that the others are measured by. A report's snippet looks much
/// like a test and its prose like the docs, so code has places of its own.
pub(super) fn for_report(indexes: &Indexes, scores: &[Vec<f32>]) -> Result<(Vec<Candidate>, f32)> {
    let best = |size: usize, discount: &'static dyn Fn(Role) -> f32| -> Result<Best> {
        let mut best = Best { prefers_bodies: true, ..Best::new(size, discount) };
        for (position, scores) in scores.iter().enumerate() {
            best.offer(indexes, position, 0..scores.len() as u32, scores)?;
        }
        Ok(best)
    };
    let code = best(BY_REPORT - BESIDE_CODE, &|role| f32::from(role == Role::Code))?;
    let rest = best(BY_REPORT - code.heap.len(), &|role| f32::from(role != Role::Code))?;
    let top = code.top().max(rest.top() / 2.0);
    let mut candidates = code.into_candidates(indexes, top);
    candidates.extend(rest.into_candidates(indexes, top));
    Ok((candidates, top))
}

pub(super) fn add_frames(indexes: &Indexes, frames: &[Frame], candidates: &mut Vec<Candidate>) -> Result<()> {
    for (depth, (file, symbol)) in trace::locate(indexes.selection, frames)?.into_iter().enumerate() {
        if let Some(candidate) = indexes.add(candidates, file, symbol)? {
            candidate.signals.raise(Signal::Frame, 1.0 / (1.0 + depth as f32).sqrt());
        }
    }
    Ok(())
}

/// The likeliest symbols whose names start with this one, case aside.
fn by_prefix<'a>(indexes: &Indexes<'a>, name: &str) -> Result<Vec<StoredSymbol<'a>>> {
    let Written::Name(written) = Written::parse(name) else { return Ok(Vec::new()) };
    let symbols = symbol::gather(indexes.selection, &written, Likeness::Prefixed, NAMESAKES_CONSIDERED)?;
    let ranked = symbol::rank(indexes.selection.view, &written, symbols)?;
    Ok(ranked.into_iter().take(BY_NAME).map(|(_, symbol)| symbol).collect())
}

fn score(bm25: &Bm25, question: &Question, segment: &TextSegment, scores: &mut Vec<f32>) -> Result<()> {
    scores.clear();
    scores.resize(segment.rows.len(), 0.0);
    for probe in &question.probes {
        let weight = question.weight(probe.terms) * probe.strength;
        let mut add = |document: usize, score: f32| {
            if let Some(total) = scores.get_mut(document) {
                *total += weight * score;
            }
        };
        segment
            .postings(Field::Text, &probe.stem, |document, count, length| add(document, bm25.in_text(count, length)))?;
        segment.postings(Field::Name, &probe.stem, |document, _, length| add(document, bm25.in_name(length)))?;
    }
    Ok(())
}
