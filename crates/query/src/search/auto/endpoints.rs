//! What neural models add to the ranking, where the user has named their endpoints. One that fails leaves a note.

use snapdex_analysis::scan::Selection;
use snapdex_snapshot::{StoredSymbol, View};

use super::ranked::Ranked;
use crate::search::hit::Share;
use crate::search::meaning::{Nearest, Target, fallback_note, gist_text};
use crate::{Context, Result};

/// How many symbols the vectors propose, and how many results the reranker judges.
const PROPOSED: usize = 30;
const RERANKED: usize = 20;
/// What each adds to the result that it likes best. The least liked gets nothing.
const MEANING_WEIGHT: f32 = 0.5;
const RERANK_WEIGHT: f32 = 0.5;

/// The endpoints' part in one ranking.
pub(super) struct Advice<'a, 'q> {
    context: &'q Context,
    /// `None` for a name, which is found by its spelling.
    question: Option<&'q str>,
    nearest: Vec<(StoredSymbol<'a>, f32)>,
    notes: Vec<String>,
}

impl<'a, 'q> Advice<'a, 'q> {
    /// Searches the vectors that came from an endpoint, if there are any.
    pub fn ask(context: &'q Context, selection: &Selection<'a>, query: &'q str) -> Result<Self> {
        let question = query.contains(|letter: char| letter.is_whitespace() || !letter.is_ascii()).then_some(query);
        let found = match question.filter(|_| context.models.has_endpoint_model()) {
            Some(question) => Nearest::find(context, selection, Target::Question(question), |model| !model.is_static()),
            None => Ok(Nearest::default()),
        };
        let (nearest, notes) = match found {
            Ok(found) => (found.symbols, found.notes),
            Err(error) => (Vec::new(), vec![fallback_note(error)?]),
        };
        Ok(Self { context, question, nearest, notes })
    }

    /// Symbols to judge even if they share no word with the query.
    pub fn proposals(&self) -> impl Iterator<Item = &StoredSymbol<'a>> {
        self.nearest.iter().take(PROPOSED).map(|(symbol, _)| symbol)
    }

    /// Adds to the scores of `results`, which are best first before and after, and gives the notes for the answer.
    pub fn blend(mut self, results: &mut [Ranked]) -> Result<Vec<String>> {
        let cosines: Vec<f32> = self.nearest.iter().map(|(_, cosine)| *cosine).collect();
        for ((symbol, _), value) in self.nearest.iter().zip(spread(&cosines)) {
            let same = results.iter_mut().find(|ranked| ranked.symbol.is_some_and(|own| own.id == symbol.id));
            same.into_iter().for_each(|ranked| ranked.credit("meaning", value, MEANING_WEIGHT));
        }
        sort(results);
        if let (Some(reranker), Some(question), 2..) = (&self.context.services.reranker, self.question, results.len()) {
            self.context.stop.check()?;
            let texts = results.iter().take(RERANKED).map(|ranked| ranked.text(&self.context.view));
            match reranker.scores(question, &texts.collect::<Result<Vec<_>>>()?) {
                Ok(scores) => {
                    let judged = results.iter_mut().zip(spread(&scores));
                    judged.for_each(|(ranked, value)| ranked.credit("rerank", value, RERANK_WEIGHT));
                    sort(results);
                }
                Err(error) => self.notes.push(format!("not reranked: {error}")),
            }
        }
        Ok(self.notes)
    }
}

impl Ranked<'_> {
    fn credit(&mut self, signal: &'static str, value: f32, weight: f32) {
        self.score += value * weight;
        self.advice.push(Share { signal, value, share: value * weight });
    }

    fn text(&self, view: &View) -> Result<String> {
        if let Some(symbol) = &self.symbol {
            return gist_text(view, symbol);
        }
        let start = self.passage.pieces.first().copied().unwrap_or_default();
        Ok(format!("{}\n{}", view.path(self.file)?, view.span_text(self.file, start)?))
    }
}

/// Maps the least value to 0 and the greatest to 1, since each model has a scale of its own.
fn spread(values: &[f32]) -> impl Iterator<Item = f32> {
    let bound = |pick: fn(f32, f32) -> f32| f64::from(values.iter().copied().reduce(pick).unwrap_or_default());
    let (least, most) = (bound(f32::min), bound(f32::max));
    values
        .iter()
        .map(move |&value| if most > least { ((f64::from(value) - least) / (most - least)) as f32 } else { 1.0 })
}

fn sort(results: &mut [Ranked]) {
    results.sort_by(|left, right| right.score.total_cmp(&left.score));
}
