//! The mean reciprocal rank of each query's answer among the first ten results of `search`.

use std::collections::BTreeSet;

use anyhow::Result;
use serde::Deserialize;

use super::figures::Figures;
use super::indexed::{Indexed, json_lines};
use super::subject::Subject;
use crate::binary::{Snapdex, model_of};
use crate::{process, workspace};

const DEPTH: usize = 10;

#[derive(Deserialize)]
pub(super) struct Case {
    pub query: String,
    kind: String,
    pub path: String,
    /// With none, any result in the file answers the query.
    pub symbol: Option<String>,
    /// Other paths and symbols that answer it as well.
    #[serde(default)]
    also: Vec<(String, Option<String>)>,
}

#[derive(Deserialize)]
struct Reply {
    results: Vec<Hit>,
}

#[derive(Deserialize)]
struct Hit {
    path: String,
    name: Option<String>,
}

pub fn report(snapdex: &Snapdex, subjects: &[Subject], misses: usize, figures: &mut Figures) -> Result<()> {
    println!("{:<22}    MRR@{DEPTH} queries", "search");
    let (mut all, mut models) = (Vec::new(), BTreeSet::new());
    for Subject { corpus, answers } in subjects {
        let indexed = Indexed::build(snapdex, &corpus.folder()?, &[])?;
        models.insert(model_of(&indexed.snapshot)?);
        let mut scored = Vec::new();
        for case in json_lines::<Case>(&workspace::read(answers)?)? {
            let mut search = indexed.command(&["search", "--json", "--limit", &DEPTH.to_string()]);
            let reply: Reply = serde_json::from_str(&process::output(search.args(["--", &case.query]))?)?;
            scored.push((case.reciprocal_rank(&reply.results), case));
        }
        print_mean(&corpus.name, scored.iter());
        figures.note(
            "search",
            &corpus.name,
            "mrr",
            scored.iter().map(|(rank, _)| rank).sum::<f64>() / scored.len() as f64,
        );
        for (_, case) in scored.iter().filter(|(rank, _)| *rank == 0.0).take(misses) {
            println!("  missed  {} {}: {}", case.path, case.symbol.as_deref().unwrap_or_default(), case.query);
        }
        all.extend(scored);
    }
    for kind in all.iter().map(|(_, case)| &case.kind).collect::<BTreeSet<_>>() {
        print_mean(&format!("kind: {kind}"), all.iter().filter(|(_, case)| case.kind == *kind));
    }
    print_mean("all", all.iter());
    println!("model: {}", Vec::from_iter(models).join(", "));
    Ok(())
}

fn print_mean<'a>(label: &str, scored: impl Iterator<Item = &'a (f64, Case)>) {
    let (sum, count) = scored.fold((0.0, 0), |(sum, count), (rank, _)| (sum + rank, count + 1));
    println!("{label:<22} {:>9.3} {count:>7}", sum / f64::from(count));
}

impl Case {
    fn reciprocal_rank(&self, hits: &[Hit]) -> f64 {
        let position = hits.iter().take(DEPTH).position(|hit| self.is_answered_by(hit));
        position.map_or(0.0, |position| 1.0 / (position + 1) as f64)
    }

    fn is_answered_by(&self, hit: &Hit) -> bool {
        let is = |path: &str, symbol: &Option<String>| hit.path == path && (symbol.is_none() || hit.name == *symbol);
        is(&self.path, &self.symbol) || self.also.iter().any(|(path, symbol)| is(path, symbol))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_answer_within_the_depth_gives_the_rank() {
        let case = r#"{"query": "", "kind": "", "path": "a.py", "symbol": "total", "also": [["b.py", null]]}"#;
        let case: Case = serde_json::from_str(case).unwrap();
        let rank = |misses: usize, path: &str| {
            let hit = |path: &str, name: &str| Hit { path: path.into(), name: Some(name.into()) };
            let hits: Vec<_> = (0..misses).map(|_| hit("a.py", "other")).chain([hit(path, "total")]).collect();
            case.reciprocal_rank(&hits)
        };
        assert_eq!([rank(0, "a.py"), rank(3, "b.py"), rank(0, "c.py"), rank(DEPTH, "a.py")], [1.0, 0.25, 0.0, 0.0]);
    }
}
