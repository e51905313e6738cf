//! Scores the call graph, the routes, the search ranking and the verdicts against expected answers.

mod calls;
mod figures;
mod indexed;
mod planting;
mod routes;
mod search;
mod subject;
mod thing;
pub mod tokens;
mod verdicts;

use anyhow::Result;

use crate::binary::Snapdex;
use figures::Figures;
use subject::subjects;

pub use indexed::{Indexed, json_lines};

#[derive(clap::Args)]
pub struct Args {
    /// What to score [default: all]
    set: Option<Set>,
    /// The corpora to score, with or without their versions [default: all]
    corpora: Vec<String>,
    /// List up to this many failures for each corpus
    #[arg(long, value_name = "N", default_value_t = 0)]
    misses: usize,
    /// Fail if a corpus drops below its figures in crates/xtask/data/quality.toml
    #[arg(long)]
    check: bool,
    /// Write the figures to that file
    #[arg(long, conflicts_with = "check")]
    record: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Set {
    /// Precision and recall of calls, against a compiler's
    Calls,
    /// Precision and recall of routes, against the frameworks' own lists
    Routes,
    /// Mean reciprocal rank of the answers to queries
    Search,
    /// How often code that ran, and planted code, is ready to delete or dead
    Verdicts,
}

pub fn run(args: &Args) -> Result<()> {
    let snapdex = Snapdex::locate("release")?;
    let mut figures = Figures::default();
    for set in args.set.map_or(vec![Set::Calls, Set::Routes, Set::Search, Set::Verdicts], |set| vec![set]) {
        match set {
            Set::Calls => calls::report(&snapdex, &subjects("calls", &args.corpora)?, args.misses, &mut figures)?,
            Set::Routes => routes::report(&snapdex, &subjects("routes", &args.corpora)?, args.misses, &mut figures)?,
            Set::Search => search::report(&snapdex, &subjects("search", &args.corpora)?, args.misses, &mut figures)?,
            Set::Verdicts => {
                verdicts::report(&snapdex, &subjects("verdicts", &args.corpora)?, args.misses, &mut figures)?
            }
        }
    }
    match (args.check, args.record) {
        (true, _) => figures.check(),
        (_, true) => figures.record(),
        _ => Ok(()),
    }
}
