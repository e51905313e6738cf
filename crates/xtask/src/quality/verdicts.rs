//! Whether `ready` and dead are kept from code that an application ran, and said of code that nothing can use.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};
use serde::Deserialize;
use tempfile::TempDir;

use super::figures::Figures;
use super::indexed::{Indexed, json_lines};
use super::planting;
use super::subject::Subject;
use super::thing::Thing;
use crate::binary::Snapdex;
use crate::{process, workspace};

const FLAGS: &[&str] = &["--model", "none", "--no-scip"];

#[derive(Deserialize)]
struct Preflight {
    verdict: String,
}

#[derive(Deserialize)]
struct Page {
    results: Vec<Finding>,
    cursor: Option<String>,
}

#[derive(Deserialize)]
struct Finding {
    path: String,
    line: usize,
    confidence: String,
}

struct Judged {
    thing: Thing,
    is_ready: bool,
    is_dead: bool,
}

pub fn report(snapdex: &Snapdex, subjects: &[Subject], misses: usize, figures: &mut Figures) -> Result<()> {
    println!("{:<22} {:<16} {:>6} {:>6} {:>6}", "verdicts", "", "things", "ready", "dead");
    let mut all: BTreeMap<&str, Vec<Judged>> = BTreeMap::new();
    for Subject { corpus, answers } in subjects {
        let (source, ran) = (corpus.folder()?, json_lines::<Thing>(&workspace::read(answers)?)?);
        let indexed = Indexed::build(snapdex, &source, FLAGS)?;
        let copy = TempDir::new()?;
        workspace::copy(&source, copy.path())?;
        let planted = planting::plant(copy.path(), &indexed.export("symbols")?, &ran)?;
        let with_planted = Indexed::build(snapdex, copy.path(), FLAGS)?;
        for (sort, is_used, judged) in [
            ("ran", true, judge(&indexed, ran)?),
            ("planted function", false, judge(&with_planted, planted.functions)?),
            ("planted method", false, judge(&with_planted, planted.methods)?),
        ] {
            print_counts(&corpus.name, sort, &judged);
            let failures = judged.iter().filter(|it| it.is_ready == is_used || it.is_dead == is_used);
            let right = 1.0 - failures.clone().count() as f64 / judged.len().max(1) as f64;
            figures.note("verdicts", &corpus.name, sort, right);
            for Judged { thing, is_ready, is_dead } in failures.take(misses) {
                println!("  {} {}: ready {is_ready}, dead {is_dead}", thing.place(), thing.name);
            }
            all.entry(sort).or_default().extend(judged);
        }
    }
    for (sort, judged) in &all {
        print_counts("all", sort, judged);
    }
    Ok(())
}

fn print_counts(corpus: &str, sort: &str, judged: &[Judged]) {
    let (ready, dead) = (judged.iter().filter(|it| it.is_ready).count(), judged.iter().filter(|it| it.is_dead).count());
    println!("{corpus:<22} {sort:<16} {:>6} {ready:>6} {dead:>6}", judged.len());
}

fn judge(indexed: &Indexed, things: Vec<Thing>) -> Result<Vec<Judged>> {
    let dead = surely_dead(indexed)?;
    let judge_one = |thing: Thing| {
        // `blocked` exits with 1, so only an answer without a verdict is a failure.
        let mut command = indexed.command(&["preflight", "delete", &thing.place(), "--json"]);
        let output = command.output().with_context(|| process::cannot_start(&command))?;
        let Preflight { verdict } = serde_json::from_slice(&output.stdout)
            .with_context(|| format!("{command:?} gave no verdict: {}", String::from_utf8_lossy(&output.stderr)))?;
        Ok(Judged { is_ready: verdict == "ready", is_dead: dead.contains(&thing.place()), thing })
    };
    things.into_iter().map(judge_one).collect()
}

/// The places that `health dead` lists with high or medium confidence, on all its pages.
fn surely_dead(indexed: &Indexed) -> Result<BTreeSet<String>> {
    let (mut places, mut cursor) = (BTreeSet::new(), None::<String>);
    loop {
        let mut command = indexed.command(&["health", "dead", "--json", "--limit", "1000"]);
        command.args(cursor.iter().flat_map(|cursor| ["--cursor", cursor]));
        let page: Page = serde_json::from_str(&process::output(&mut command)?)?;
        let sure = page.results.iter().filter(|finding| finding.confidence != "low");
        places.extend(sure.map(|finding| format!("{}:{}", finding.path, finding.line)));
        cursor = page.cursor;
        if cursor.is_none() {
            return Ok(places);
        }
    }
}
