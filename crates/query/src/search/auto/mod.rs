//! The mode `auto`: one ranking for names, phrases, questions, messages and stack traces.
//!
//! A [`Question`] weighs the query's terms, and a long query is first read as a [`Report`]. BM25 over the text index,
//! names, frames of a trace, commits and the graph propose candidates. Each is then read, and scored by a weighted
//! sum of its [signals].

mod bm25;
mod candidates;
mod company;
mod endpoints;
mod flow;
mod indexes;
mod judge;
mod literal;
mod past;
mod pipeline;
mod question;
mod ranked;
mod readers;
mod reading;
mod report;
pub(crate) mod signals;
mod trace;
mod verbatim;

use snapdex_analysis::scan::Selection;
use snapdex_snapshot::View;
use snapdex_snapshot::text::Lexicon;

use self::endpoints::Advice;
use self::indexes::Indexes;
use self::past::Past;
use self::question::{Question, TermSet};
pub(crate) use self::ranked::Ranked;
use self::reading::Reader;
use self::report::{Clues, Keywords, Report};
use self::signals::Signal;
use super::hit::{Line, shorten};
use super::{Hit, Mode, Request, Search, Summary, exact};
use crate::{Answer, Context, Result, Scope};

const MAX_MATCHED_LINES: usize = 2;
/// Starts the note on words that played no part.
pub(crate) const FOUND_NOWHERE: &str = "found nowhere";

/// The results for one query, best first.
pub(crate) struct Ranking<'a, 'r> {
    pub results: Vec<Ranked<'a>>,
    /// What the endpoints could not do.
    advice_notes: Vec<String>,
    /// The terms that commit messages have.
    remembered: TermSet,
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
        let is_unranked = results.is_empty() || ranking.reader.question.is_mostly_unknown(ranking.remembered);
        if is_unranked && !ranking.is_of_report() && !request.query.contains('\n') {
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
    let (indexes, report, stop) = (Indexes::open(selection)?, Report::read(&prose), &context.stop);
    let (model, advice) = (context.models.token_table()?, Advice::ask(context, selection, query)?);
    Lexicon::with(|lexicon| {
        let keywords;
        let (question, mut candidates, clues) = if let Some(report) = &report {
            keywords = Keywords::new(report, &indexes, lexicon, model, stop)?;
            let (mut candidates, best) = candidates::for_report(&indexes, &keywords.scores)?;
            let clues = Clues::new(selection, query, report, &keywords)?;
            for (symbol, _) in &clues.mentioned {
                indexes.add(&mut candidates, symbol.file, Some(symbol.id))?;
            }
            (keywords.question(lexicon), candidates, Some((clues, best)))
        } else {
            let question = Question::new(&prose, lexicon, model, indexes.documents(), &|term| indexes.frequency(term))?;
            let mut candidates = candidates::for_question(&indexes, &question, stop)?;
            verbatim::add_places(&indexes, &question, query, &mut candidates)?;
            (question, candidates, None)
        };
        candidates::add_frames(&indexes, &frames, &mut candidates)?;
        let past = Past::recall(context, selection, &question)?;
        for &(file, symbol, share) in &past.functions {
            let candidate = indexes.add(&mut candidates, file, Some(symbol))?;
            candidate.into_iter().for_each(|candidate| candidate.signals.raise(Signal::History, share));
        }
        for symbol in advice.proposals() {
            indexes.add(&mut candidates, symbol.file, Some(symbol.id))?;
        }
        let mut reader = Reader::new(&question, lexicon, model)?;
        let mut results = pipeline::results(context, (selection, &indexes), &mut reader, candidates, clues)?;
        let advice_notes = advice.blend(&mut results)?;
        finish(Ranking { results, advice_notes, remembered: past.terms, view: selection.view, reader })
    })
}

/// How far each of a signal's weights counts for `query`.
pub(crate) fn blend(query: &str) -> signals::Weights {
    let (_, prose) = snapdex_syntax::trace::frames(query);
    signals::blend(Report::read(&prose).is_some(), question::brevity(&prose))
}

impl Ranking<'_, '_> {
    /// Whether the query was read as a report.
    pub fn is_of_report(&self) -> bool {
        self.reader.question.is_report
    }

    /// Says which words played no part, and which endpoints.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        let question = self.reader.question;
        let words = question.unknown_words(self.remembered);
        // Any report has some, but one in another language has little else.
        let is_telling =
            if question.is_report { question.is_mostly_unknown(self.remembered) } else { !words.is_empty() };
        let unknown = is_telling.then(|| format!("{FOUND_NOWHERE}: {}", words.join(", ")));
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
        if let Some(offset) = ranked.verbatim {
            let line = self.view.line_at(ranked.file, offset)?;
            let (start, text) = self.view.line(ranked.file, line)?;
            covered = self.reader.terms_in(&text).map_or(0, |(_, terms)| terms);
            chosen.push(Line { line, text: shorten(&text, offset.saturating_sub(start) as usize) });
        }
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
