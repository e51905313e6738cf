//! Compares `export calls` with the calls that a compiler bound.
//!
//! An edge is right if the compiler gives its site that target, and wrong if the compiler gives its site only other
//! targets. Edges at sites that the compiler left out are not judged. Candidates and unresolved calls claim nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use anyhow::Result;
use serde::Deserialize;

use super::figures::Figures;
use super::indexed::{Indexed, json_lines};
use super::subject::Subject;
use crate::binary::Snapdex;
use crate::workspace;

/// Path, line, called name, the target's path (none outside the corpus), and the lines that may stand for the target.
#[derive(Deserialize)]
struct Expected(String, u32, String, Option<String>, Vec<u32>);

#[derive(Deserialize)]
struct Edge {
    path: String,
    line: u32,
    name: String,
    target_path: Option<String>,
    target_line: Option<u32>,
    confidence: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Site<'a> {
    path: &'a str,
    line: u32,
    name: &'a str,
}

/// A site with one of its targets: a line may call two things of one name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Call<'a> {
    site: Site<'a>,
    target_path: &'a str,
    target_lines: &'a [u32],
}

#[derive(Default)]
struct Score<'a> {
    right: BTreeSet<Call<'a>>,
    wrong: BTreeSet<Call<'a>>,
    missed: BTreeSet<Call<'a>>,
    unjudged: BTreeSet<Call<'a>>,
}

pub fn report(snapdex: &Snapdex, subjects: &[Subject], misses: usize, figures: &mut Figures) -> Result<()> {
    println!("{:<22} precision  recall   right   wrong  missed  unjudged", "calls");
    for Subject { corpus, answers } in subjects {
        let indexed = Indexed::build(snapdex, &corpus.folder()?, &["--model", "none", "--no-scip"])?;
        let edges = indexed.export("calls")?;
        let expected = json_lines(&workspace::read(answers)?)?;
        let score = Score::of(&edges, &expected);
        let [right, wrong, missed, unjudged] = score.counts();
        let (precision, recall) = (share(right, wrong), share(right, missed));
        println!("{:<22} {precision:>9.3} {recall:>7.3} {right:>7} {wrong:>7} {missed:>7} {unjudged:>9}", corpus.name);
        figures.note("calls", &corpus.name, "precision", precision);
        figures.note("calls", &corpus.name, "recall", recall);
        score.wrong.iter().take(misses).for_each(|call| println!("  wrong   {call}"));
        score.missed.iter().take(misses).for_each(|call| println!("  missed  {call}"));
    }
    Ok(())
}

fn share(part: usize, rest: usize) -> f64 {
    part as f64 / (part + rest).max(1) as f64
}

impl<'a> Score<'a> {
    fn of(edges: &'a [Edge], expected: &'a [Expected]) -> Self {
        let mut bound: BTreeMap<Site, Vec<Call>> = BTreeMap::new();
        for Expected(path, line, name, target_path, target_lines) in expected {
            let site = Site { path, line: *line, name };
            let call = target_path.as_deref().map(|target_path| Call { site, target_path, target_lines });
            bound.entry(site).or_default().extend(call);
        }
        let mut score = Self { missed: bound.values().flatten().copied().collect(), ..Self::default() };
        for claim in edges.iter().filter_map(Edge::claim) {
            let Some(calls) = bound.get(&claim.site) else {
                score.unjudged.insert(claim);
                continue;
            };
            let confirmed: Vec<_> = calls.iter().filter(|call| call.confirms(&claim)).collect();
            if confirmed.is_empty() {
                score.wrong.insert(claim);
            }
            for call in confirmed {
                score.missed.remove(call);
                score.right.insert(*call);
            }
        }
        score
    }

    fn counts(&self) -> [usize; 4] {
        [&self.right, &self.wrong, &self.missed, &self.unjudged].map(BTreeSet::len)
    }
}

impl Edge {
    fn claim(&self) -> Option<Call<'_>> {
        let site = Site { path: &self.path, line: self.line, name: &self.name };
        let call = Call { site, target_path: self.target_path.as_deref()?, target_lines: self.target_line.as_slice() };
        (self.confidence.as_deref() != Some("candidate")).then_some(call)
    }
}

impl Call<'_> {
    fn confirms(&self, claim: &Call) -> bool {
        self.target_path == claim.target_path && claim.target_lines.iter().any(|line| self.target_lines.contains(line))
    }
}

impl fmt::Display for Call<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Site { path, line, name } = self.site;
        write!(out, "{path}:{line} {name} -> {} {:?}", self.target_path, self.target_lines)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const EXPECTED: &str = r#"["app.py", 1, "total", "billing.py", [10, 12]]
        ["app.py", 2, "len", null, []]"#;

    /// The counts of right, wrong, missed and unjudged calls, for edges given as line, name, target line, confidence.
    fn counts(edges: &[(u32, &str, u32, &str)]) -> [usize; 4] {
        let edge = |&(line, name, target_line, confidence): &(u32, &str, u32, &str)| Edge {
            path: "app.py".into(),
            line,
            name: name.into(),
            target_path: Some("billing.py".into()),
            target_line: Some(target_line),
            confidence: Some(confidence.into()),
        };
        Score::of(&edges.iter().map(edge).collect::<Vec<_>>(), &json_lines(EXPECTED).unwrap()).counts()
    }

    #[test]
    fn a_target_counts_once_whichever_of_its_lines_are_named() {
        assert_eq!(counts(&[(1, "total", 10, "resolved"), (1, "total", 12, "inferred")]), [1, 0, 0, 0]);
    }

    #[test]
    fn another_target_is_wrong_and_so_is_binding_an_external_call() {
        assert_eq!(counts(&[(1, "total", 11, "resolved"), (2, "len", 10, "inferred")]), [0, 2, 1, 0]);
    }

    #[test]
    fn candidates_and_unknown_sites_earn_nothing() {
        assert_eq!(counts(&[(1, "total", 10, "candidate"), (3, "total", 10, "resolved")]), [0, 0, 1, 1]);
    }
}
