//! Fits the weights of the ranking's signals, and scores them on projects that were left out of the fitting.

mod data;
mod newton;
mod problem;

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use self::data::Data;
use self::newton::Fit;
use self::problem::{Problem, Query, Ranks};
use crate::binary::Snapdex;

/// These weights say what must hold, such as that an exact name leads. They are set by rule, and not fitted.
const RULED: [&str; 6] = ["derived", "exact", "identifier", "prose", "test", "trace"];

#[derive(clap::Args)]
pub struct Args {
    /// Which weights to fit
    kind: Kind,
    /// Folders with a NAME.jsonl for each corpus, as `snapdex eval` reads them. The letters that NAME starts with are
    /// its project
    #[arg(required = true)]
    sets: Vec<PathBuf>,
    /// The folder of the corpora's sources or snapshots, each named NAME or NAME-VERSION-SET [default: the set's]
    #[arg(long, value_name = "DIR")]
    trees: Option<PathBuf>,
    /// Fit only these signals, and keep the others' weights
    #[arg(long, value_delimiter = ',', value_name = "SIGNALS")]
    only: Vec<String>,
    /// Also show how the left-out loss changes without each signal
    #[arg(long)]
    ablate: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// Those for brief queries and for sentences
    Questions,
    /// Those for reports
    Reports,
}

pub fn run(args: &Args) -> Result<()> {
    let data = Data::gather(&Snapdex::locate("release")?, &args.sets, args.trees.as_deref())?;
    for name in &args.only {
        ensure!(data.signals.iter().any(|(signal, _)| signal == name), "there is no signal `{name}`");
    }
    let is_free =
        |name: &str| if args.only.is_empty() { !RULED.contains(&name) } else { args.only.iter().any(|it| it == name) };
    let columns: &[usize] = match args.kind {
        Kind::Questions => &[0, 1],
        Kind::Reports => &[2],
    };
    let problem = Problem::new(&data, columns, &is_free);
    ensure!(!problem.queries.is_empty(), "these sets have no query of that kind");
    let fit = Fit::new(&problem, None, &problem.shipped);
    println!("{:<14} {:>14} {:>14}", "signal", "in the binary", "fitted");
    for (name, (shipped, fitted)) in
        problem.names.iter().zip(problem.shipped.chunks(columns.len()).zip(fit.weights.chunks(columns.len())))
    {
        let write = |weights: &[f32]| Vec::from_iter(weights.iter().map(|weight| format!("{weight:>5.1}"))).join(" ");
        println!("{name:<14} {:>14} {:>14}", write(shipped), write(fitted));
    }
    let shipped = Vec::from_iter(problem.queries.iter().map(|query| query.ranks(&problem.shipped)));
    print_figures("in the binary", &problem.queries, &shipped);
    print_figures("project left out", &problem.queries, &fit.left_out(true));
    if args.ablate {
        ablate(&problem, &fit, columns.len());
    }
    Ok(())
}

fn print_figures(title: &str, queries: &[Query], ranks: &[Ranks]) {
    println!("\n{title:<26} queries  MRR@10  function@10  file@5");
    for set in BTreeSet::from_iter(queries.iter().map(|query| &query.set)) {
        let own = Vec::from_iter(queries.iter().zip(ranks).filter(|(query, _)| query.set == *set));
        let projects = BTreeSet::from_iter(own.iter().map(|(query, _)| &query.project));
        for project in projects.into_iter().map(Some).chain([None]) {
            let rows = own.iter().filter(|(query, _)| project.is_none_or(|project| query.project == *project));
            let rows = Vec::from_iter(rows.map(|(_, ranks)| ranks));
            let mean =
                |figure: fn(&Ranks) -> f32| rows.iter().map(|ranks| figure(ranks)).sum::<f32>() / rows.len() as f32;
            let (label, mrr) = (format!("{set}: {}", project.map_or("all", String::as_str)), mean(|it| it.reciprocal));
            let (functions, files) = (mean(|it| it.has_functions.into()), mean(|it| it.has_files.into()));
            println!("{label:<26} {:>7} {mrr:>7.3} {functions:>12.3} {files:>7.3}", rows.len());
        }
    }
}

/// A signal earns its place if the loss on left-out projects rises without it.
fn ablate(problem: &Problem, fit: &Fit, columns: usize) {
    let loss = |fit: &Fit| {
        let losses = fit.left_out(false).into_iter().zip(&problem.queries).map(|(ranks, query)| ranks.loss * query.say);
        losses.sum::<f32>() / problem.queries.iter().map(|query| query.say).sum::<f32>()
    };
    let whole = loss(fit);
    println!("\nleft-out loss {whole:.4}, and its rise without each signal");
    for (position, name) in problem.names.iter().enumerate() {
        let own = position * columns..(position + 1) * columns;
        if fit.weights[own.clone()].iter().any(|weight| weight.abs() > 1e-3) {
            println!("{name:<14} {:>+8.4}", loss(&Fit::new(problem, Some(own), &fit.weights)) - whole);
        }
    }
}
