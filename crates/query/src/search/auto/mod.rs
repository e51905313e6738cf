//! The mode `auto`: one ranking for names, phrases, questions, messages and stack traces.
//!
//! A [`Question`] weighs the query's terms. BM25 over the text index, names in the query and frames of a trace
//! propose [`Candidate`]s. Each is then read, and scored by a weighted sum of its [`Signal`]s.

mod candidates;
mod company;
mod endpoints;
mod judge;
mod literal;
mod question;
mod reading;
mod signals;
mod trace;

use rustc_hash::FxHashSet;
use snapdex_analysis::scan::Selection;
use snapdex_snapshot::text::{Lexicon, Passage};
use snapdex_snapshot::{FileId, StoredSymbol, View};

use self::candidates::Indexes;
use self::endpoints::Advice;
use self::question::{Question, TermSet};
use self::reading::Reader;
use self::signals::{Signal, Signals};
use super::hit::{Line, Share, shorten};
use super::{Hit, Mode, Request, Search, Summary, exact};
use crate::{Answer, Context, Result, Scope};

const MAX_MATCHED_LINES: usize = 2;

/// A definition, a section or a stretch of a file, with its score.
pub(crate) struct Ranked<'a> {
    pub file: FileId,
    pub symbol: Option<StoredSymbol<'a>>,
    pub passage: Passage,
    pub score: f32,
    /// The question's terms in its text and its name.
    terms: TermSet,
    signals: Signals,
    /// What endpoints added to the score.
    advice: Vec<Share>,
}

/// The results for one query, best first.
pub(crate) struct Ranking<'a, 'r> {
    pub results: Vec<Ranked<'a>>,
    /// What the endpoints could not do.
    advice_notes: Vec<String>,
    view: &'a View,
    reader: Reader<'r>,
}

pub(super) fn search(
    context: &Context,
    selection: &Selection,
    request: &Request,
    scope: &Scope,
) -> Result<Answer<Search>> {
    rank(context, selection, request.query.trim(), |mut ranking| {
        let results = std::mem::take(&mut ranking.results);
        // The index of words has no punctuation, stop words or translations.
        if (results.is_empty() || ranking.reader.question.is_mostly_unknown()) && !request.query.contains('\n') {
            let mut lines = exact::search_text(context, selection, request.query.trim(), scope)?;
            if lines.total > 0 {
                lines
                    .notes
                    .push("nothing ranks for these words, so these are the lines with this very text".to_owned());
                return Ok(lines);
            }
        }
        let hits = scope.page(&results).map(|ranked| ranking.hit(ranked, request.explain));
        let mut answer = Answer::new(Summary::of(Mode::Auto), hits.collect::<Result<_>>()?, results.len());
        answer.notes.extend(ranking.notes());
        Ok(answer)
    })
}

/// Ranks the selection for `query`, and hands the ranking to `finish`.
pub(crate) fn rank<'a, T>(
    context: &Context,
    selection: &Selection<'a>,
    query: &str,
    finish: impl FnOnce(Ranking<'a, '_>) -> Result<T>,
) -> Result<T> {
    let (frames, prose) = snapdex_syntax::trace::frames(query);
    let indexes = Indexes::open(selection)?;
    let (model, advice) = (context.models.token_table()?, Advice::ask(context, selection, query)?);
    Lexicon::with(|lexicon| {
        let question = Question::new(&prose, lexicon, model, indexes.documents(), &|term| indexes.frequency(term))?;
        let mut candidates = indexes.candidates(&question, &frames, &context.stop)?;
        for symbol in advice.proposals() {
            indexes.add(&mut candidates, symbol.file, Some(symbol.id))?;
        }
        let mut reader = Reader::new(&question, lexicon, model)?;
        let measured = candidates.iter().map(|candidate| judge::measure(selection.view, &mut reader, candidate));
        let mut results = measured.collect::<Result<Vec<_>>>()?;
        company::measure_files(&question, &mut results);
        company::measure_callers(selection.view, &question, &mut results)?;
        put_in_order(selection.view, &question, &mut results);
        let advice_notes = advice.blend(&mut results)?;
        finish(Ranking { results, advice_notes, view: selection.view, reader })
    })
}

/// Scores the results, and leaves the best passage of each symbol.
fn put_in_order(view: &View, question: &Question, results: &mut Vec<Ranked>) {
    let sort = |results: &mut [Ranked]| {
        results.iter_mut().for_each(|ranked| ranked.score = ranked.signals.score(question));
        results.sort_by(|left, right| right.score.total_cmp(&left.score));
    };
    // Ties go by place, which is the same whatever layer a file is in.
    results.sort_by_cached_key(|ranked| (view.path(ranked.file).ok(), ranked.symbol.map(|symbol| symbol.line)));
    sort(results);
    let (mut symbols, mut names) = (FxHashSet::default(), FxHashSet::default());
    results.retain(|ranked| symbols.insert((ranked.file, ranked.symbol.map(|symbol| symbol.id))));
    for ranked in results.iter_mut() {
        let is_new = names.insert((ranked.file, ranked.symbol.map(|symbol| symbol.name)));
        ranked.signals.set(Signal::Repeat, !is_new);
    }
    sort(results);
}

impl Ranking<'_, '_> {
    /// Says which words played no part, and which endpoints.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        let words = self.reader.question.unknown_words();
        let unknown = (!words.is_empty()).then(|| format!("found nowhere: {}", words.join(", ")));
        self.advice_notes.iter().cloned().chain(unknown)
    }

    /// Where a result is. Text outside any symbol is shown by the line that matches best.
    pub fn place(&mut self, ranked: &Ranked) -> Result<Hit> {
        if let Some(symbol) = &ranked.symbol {
            return Hit::of_symbol(self.view, symbol, ranked.score);
        }
        let line = match self.matched_lines(ranked)?.into_iter().next() {
            Some(line) => line,
            None => {
                let start = ranked.passage.pieces.first().map_or(0, |piece| piece.start);
                let line = self.view.line_at(ranked.file, start)?;
                Line { line, text: shorten(&self.view.line(ranked.file, line)?.1, 0) }
            }
        };
        Ok(Hit { score: ranked.score, ..Hit::of_line(self.view, ranked.file, None, line)? })
    }

    fn hit(&mut self, ranked: &Ranked, explain: bool) -> Result<Hit> {
        let mut hit = self.place(ranked)?;
        hit.matches = self.matched_lines(ranked)?;
        hit.matches.retain(|line| line.line != hit.line);
        hit.matches.sort_by_key(|line| line.line);
        if explain {
            hit.signals = ranked.signals.shares(self.reader.question).chain(ranked.advice.iter().cloned()).collect();
            hit.signals.sort_by(|left, right| right.share.abs().total_cmp(&left.share.abs()));
        }
        Ok(hit)
    }

    /// The line that holds most of the question, then the one that adds most to it.
    pub fn matched_lines(&mut self, ranked: &Ranked) -> Result<Vec<Line>> {
        let mut lines = Vec::new();
        for piece in &ranked.passage.pieces {
            let (first, text) =
                (self.view.line_at(ranked.file, piece.start)?, self.view.span_text(ranked.file, *piece)?);
            for (line, text) in (first..).zip(text.lines()) {
                if let Some((offset, terms)) = self.reader.terms_in(text) {
                    lines.push((terms, Line { line, text: shorten(text, offset) }));
                }
            }
        }
        let (mut chosen, mut covered) = (Vec::new(), 0);
        while chosen.len() < MAX_MATCHED_LINES {
            let gain = |terms: u32| self.reader.question.weight(terms & !covered);
            let best = lines.iter().rev().max_by(|left, right| gain(left.0).total_cmp(&gain(right.0)));
            let Some((terms, line)) = best.filter(|best| gain(best.0) > 0.0) else { break };
            covered |= terms;
            chosen.push(line.clone());
        }
        Ok(chosen)
    }
}
