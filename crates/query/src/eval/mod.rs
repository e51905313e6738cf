//! Scores `search` on queries whose answers are known.
//!
//! [`Case::read_lines`] reads a user's queries, and [`draw`] makes some from commits. [`evaluate`] gives the figures.

mod case;
mod commits;
mod figures;

use std::time::Instant;

use serde::Deserialize;
use serde_json::json;

pub use self::case::Case;
pub use self::commits::draw;
pub use self::figures::Evaluation;
use self::figures::{Candidate, Explanation, Outcome};
use crate::search::auto::{self, signals::WEIGHTS};
use crate::search::{Hit, Request, Search};
use crate::{Context, Error, Result, Scope, Tool};

/// How many results are looked at for each query.
const DEPTH: usize = 100;

/// How the queries are asked.
#[derive(Debug, Clone, Copy)]
pub struct Options<'a> {
    /// A mode of `search`.
    pub mode: &'a str,
    /// Whether to keep every candidate with its signals.
    pub explain: bool,
}

/// Asks `search` each query, and compares its results with the answers.
pub fn evaluate(context: &Context, cases: &[Case], options: Options) -> Result<Evaluation> {
    let scope =
        Scope { repo: None, offset: 0, limit: if options.explain { usize::MAX } else { DEPTH }, max_tokens: None };
    let mut evaluation = Evaluation::new(options.explain.then_some(WEIGHTS));
    for case in cases {
        let request = json!({"query": case.query, "mode": options.mode, "explain": options.explain});
        let request = Request::deserialize(request).map_err(|error| Error::argument("mode", error.to_string()))?;
        let mut context = context.clone();
        if let Some(earlier) = case.commit.as_ref().map(|id| context.histories.before(id)).transpose()?.flatten() {
            context.histories = earlier;
        }
        let start = Instant::now();
        let answer = Search::run(&context, &request, &scope)?;
        let time = start.elapsed();
        let mut notes = answer.notes;
        notes.retain(|note| !note.starts_with(auto::FOUND_NOWHERE));
        notes.extend(case.doubts(&context.view)?);
        let explanation = options.explain.then(|| explain(case, &answer.results));
        let results = &answer.results[..answer.results.len().min(DEPTH)];
        evaluation.add(Outcome::of(case, results, explanation), time, notes);
    }
    Ok(evaluation)
}

fn explain(case: &Case, results: &[Hit]) -> Explanation {
    let (needs, mut paths) = (case.needs(), Vec::new());
    let mut number = |path: &str| {
        let known = paths.iter().position(|known| known == path);
        paths.extend(known.is_none().then(|| path.to_owned()));
        known.unwrap_or(paths.len() - 1)
    };
    let files = needs.iter().map(|need| need.iter().map(|place| number(place.path)).collect()).collect();
    let mut candidate = |hit: &Hit| {
        let value = |name: &str| hit.signals.iter().find(|share| share.signal == name).map_or(0.0, |share| share.value);
        Candidate {
            file: number(&hit.path),
            answers: (0..needs.len()).filter(|&need| needs[need].iter().any(|place| place.is(hit))).collect(),
            values: WEIGHTS.iter().map(|(name, _)| (value(name) * 1e3).round() / 1e3).collect(),
        }
    };
    Explanation {
        blend: auto::blend(case.query.trim()),
        files,
        candidates: results.iter().map(&mut candidate).collect(),
    }
}
