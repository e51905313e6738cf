//! Where the answers ranked, and the figures over all queries.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;
use serde_json::{Value, json};

use super::case::{Case, Place};
use crate::search::Hit;
use crate::search::auto::signals::Weights;
use crate::text::{clip, counted, harmless, push_line};

/// An answer further down counts as a miss.
const PAGE: usize = 10;
const MAX_TITLE_CHARACTERS: usize = 100;
const NOTES_SHOWN: usize = 10;

/// The outcome of some queries.
pub struct Evaluation {
    outcomes: Vec<Outcome>,
    time: Duration,
    /// Each with the number of queries that it was said of.
    notes: BTreeMap<String, usize>,
    signals: Option<&'static [(&'static str, Weights)]>,
}

/// Ranks count from 1, and are missing where the results lack an answer.
#[derive(Serialize)]
pub(super) struct Outcome {
    /// Its first line.
    query: String,
    /// Of the first result that is an answer.
    first_rank: Option<usize>,
    /// Of the result by which all that is needed has been found.
    rank: Option<usize>,
    /// The same among the distinct files.
    file_rank: Option<usize>,
    #[serde(flatten)]
    explanation: Option<Explanation>,
}

/// What weights are fitted to. Files are numbered within one query.
#[derive(Serialize)]
pub(super) struct Explanation {
    /// How far each of a signal's weights counts for this query.
    pub blend: Weights,
    /// For each thing that is needed, the files that have it.
    pub files: Vec<Vec<usize>>,
    pub candidates: Vec<Candidate>,
}

#[derive(Serialize)]
pub(super) struct Candidate {
    pub file: usize,
    /// Which of the things that are needed it is.
    pub answers: Vec<usize>,
    /// One for each signal.
    pub values: Vec<f32>,
}

impl Outcome {
    pub fn of(case: &Case, results: &[Hit], explanation: Option<Explanation>) -> Self {
        let mut files: Vec<&Hit> = Vec::new();
        for hit in results {
            if files.iter().all(|known| (&known.repo, &known.path) != (&hit.repo, &hit.path)) {
                files.push(hit);
            }
        }
        let needs = case.needs();
        let ranks = |hits: &[&Hit], fits: &dyn Fn(&Place, &Hit) -> bool| -> Vec<Option<usize>> {
            let rank = |need: &Vec<Place>| hits.iter().position(|hit| need.iter().any(|place| fits(place, hit)));
            needs.iter().map(|need| rank(need).map(|position| position + 1)).collect()
        };
        let last = |ranks: &[Option<usize>]| ranks.iter().try_fold(0, |last, rank| rank.map(|rank| rank.max(last)));
        let found = ranks(&Vec::from_iter(results), &|place, hit| place.is(hit));
        Self {
            query: clip(case.query.trim().lines().next().unwrap_or_default(), MAX_TITLE_CHARACTERS).into_owned(),
            first_rank: found.iter().flatten().min().copied(),
            rank: last(&found),
            file_rank: last(&ranks(&files, &|place, hit| place.path == hit.path)),
            explanation,
        }
    }
}

impl Evaluation {
    pub(super) fn new(signals: Option<&'static [(&'static str, Weights)]>) -> Self {
        Self { outcomes: Vec::new(), time: Duration::ZERO, notes: BTreeMap::new(), signals }
    }

    pub(super) fn add(&mut self, outcome: Outcome, time: Duration, notes: Vec<String>) {
        self.outcomes.push(outcome);
        self.time += time;
        notes.into_iter().for_each(|note| *self.notes.entry(note).or_default() += 1);
    }

    /// The figures, with up to `misses` of the queries whose answers are not all on the first page.
    pub fn text(&self, misses: usize) -> String {
        let mut text = format!("{:<12} {}\n", "queries", self.outcomes.len());
        self.figures().into_iter().for_each(|(name, figure)| push_line!(text, "{name:<12} {figure:.3}"));
        push_line!(text, "{:<12} {:.1} ms a query", "time", self.milliseconds());
        for outcome in self.outcomes.iter().filter(|outcome| !is_within(outcome.rank, PAGE)).take(misses) {
            let place = outcome.rank.map_or("not found".to_owned(), |rank| format!("at {rank}"));
            push_line!(text, "missed ({place}): {}", outcome.query);
        }
        let notes = self.notes();
        notes.iter().take(NOTES_SHOWN).for_each(|note| push_line!(text, "note: {note}"));
        if notes.len() > NOTES_SHOWN {
            push_line!(text, "note: --json has {} more", counted(notes.len() - NOTES_SHOWN, "note"));
        }
        harmless(text.trim_end()).into_owned()
    }

    /// The figures, and each query's ranks.
    pub fn json(&self) -> serde_json::Result<String> {
        #[derive(Serialize)]
        struct Whole<'a> {
            #[serde(flatten)]
            figures: BTreeMap<&'a str, Value>,
            #[serde(skip_serializing_if = "Option::is_none")]
            signals: Option<&'a [(&'a str, Weights)]>,
            results: &'a [Outcome],
            notes: Vec<String>,
        }
        let rounded = self.figures().into_iter().chain([("milliseconds", self.milliseconds())]);
        let rounded = rounded.map(|(name, figure)| (name, json!((figure * 1e3).round() / 1e3)));
        let figures = rounded.chain([("queries", json!(self.outcomes.len()))]).collect();
        let whole = Whole { figures, signals: self.signals, results: &self.outcomes, notes: self.notes() };
        Ok(harmless(&serde_json::to_string(&whole)?).into_owned())
    }

    fn figures(&self) -> [(&'static str, f64); 6] {
        let mean = |score: &dyn Fn(&Outcome) -> f64| {
            self.outcomes.iter().fold(0.0, |sum, outcome| sum + score(outcome)) / self.outcomes.len().max(1) as f64
        };
        let files = |most| mean(&|outcome| is_within(outcome.file_rank, most).into());
        let functions = |most| mean(&|outcome| is_within(outcome.rank, most).into());
        let reciprocal =
            |outcome: &Outcome| outcome.first_rank.filter(|&it| it <= PAGE).map_or(0.0, |it| 1.0 / it as f64);
        [
            ("mrr", mean(&reciprocal)),
            ("function@1", functions(1)),
            ("function@5", functions(5)),
            ("function@10", functions(PAGE)),
            ("file@1", files(1)),
            ("file@5", files(5)),
        ]
    }

    fn milliseconds(&self) -> f64 {
        self.time.as_secs_f64() * 1e3 / self.outcomes.len().max(1) as f64
    }

    /// The commonest first, since an endpoint that is down makes every figure a different one.
    fn notes(&self) -> Vec<String> {
        let mut notes = Vec::from_iter(&self.notes);
        notes.sort_by_key(|&(_, &count)| std::cmp::Reverse(count));
        notes.into_iter().map(|(note, count)| format!("{note} ({count} of the queries)")).collect()
    }
}

fn is_within(rank: Option<usize>, most: usize) -> bool {
    rank.is_some_and(|rank| rank <= most)
}
