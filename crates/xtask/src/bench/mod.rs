//! Times Snapdex beside baselines from the same run, so that the ratios hold from one machine to the next.

mod baseline;
mod commands;
mod fetching;
mod history;
mod indexing;
pub mod load;
mod measure;
mod peer;
mod queries;
mod recall;
mod setting;
mod table;
mod workload;

use std::num::NonZero;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::binary::Snapdex;
use crate::process;
use setting::{Bench, cores};
use workload::Workload;

#[derive(clap::Args)]
pub struct Args {
    /// A name from crates/xtask/data/workloads.toml
    #[arg(default_value = "django-5.2.7")]
    corpus: String,
    /// Run only these parts
    #[arg(long, value_name = "PARTS", value_delimiter = ',')]
    only: Vec<Part>,
    /// How often to index, and to run each command; the median counts
    #[arg(long, value_name = "N", default_value = "3")]
    runs: NonZero<usize>,
    /// Keep the corpus's copy and its store in this folder, so that a later run of other parts need not index
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
    /// For `history`: a full git clone; repeat it for several
    #[arg(long = "checkout", value_name = "DIR")]
    checkouts: Vec<PathBuf>,
    /// For `recall`: a snapshot of the corpus [default: the benchmark's own]
    #[arg(long, value_name = "DIR")]
    snapshot: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Part {
    /// A full index, beside a bare parse
    Index,
    /// `verify`, beside hashing
    Verify,
    /// A full index by codegraph; brings `index` with it
    Peer,
    /// Whole-tree answers from the command line
    Commands,
    /// First, new and warm answers over MCP
    Answers,
    /// Answers with the file watcher off
    NoWatch,
    /// Answers after 50 files are edited
    Edits,
    /// What the approximate vector search misses
    Recall,
    /// Later runs of `index`; brings `index` with it
    Later,
    /// `fetch` from a registry; brings `index` with it
    Fetch,
    /// What the default history adds to the index of each --checkout
    History,
}

impl Args {
    fn wants(&self, part: Part) -> bool {
        self.only.is_empty() || self.only.contains(&part)
    }
}

pub fn run(args: &Args) -> Result<()> {
    ensure!(!args.only.contains(&Part::History) || !args.checkouts.is_empty(), "`history` needs a --checkout DIR");
    let (workload, binary) = (Workload::of(&args.corpus)?, Snapdex::locate("release")?);
    let is_standalone = |part: &Part| *part == Part::History || (*part == Part::Recall && args.snapshot.is_some());
    if let Some(snapshot) = args.snapshot.as_ref().filter(|_| args.wants(Part::Recall)) {
        recall::run(&binary, &workload, snapshot)?;
    }
    if args.wants(Part::History) {
        history::run(&binary, &args.checkouts, args.runs.get())?;
    }
    if args.only.is_empty() || !args.only.iter().all(is_standalone) {
        let scratch = tempfile::tempdir()?;
        let folder = std::path::absolute(args.keep.as_deref().unwrap_or(scratch.path()))?;
        on_corpus(args, &Bench::prepare(binary, workload, args.runs.get(), &args.corpus, &folder)?)?;
    }
    Ok(())
}

/// The parts that leave the tree as it was come first.
fn on_corpus(args: &Args, bench: &Bench) -> Result<()> {
    let ripgrep = process::output(Command::new("rg").arg("--version"))?;
    println!("\n{} on {} cores, beside {}", args.corpus, cores(), ripgrep.lines().next().unwrap_or_default());
    let is_timed = [Part::Index, Part::Peer, Part::Later, Part::Fetch].into_iter().any(|part| args.wants(part));
    let full = is_timed.then(|| indexing::full(bench)).transpose()?;
    let snapshot = indexing::current(bench)?;
    let part = |part, run: &dyn Fn() -> Result<()>| if args.wants(part) { run() } else { Ok(()) };
    part(Part::Verify, &|| indexing::verify(bench, &snapshot))?;
    part(Part::Commands, &|| commands::run(bench))?;
    part(Part::Answers, &|| queries::watched(bench, &snapshot))?;
    part(Part::NoWatch, &|| queries::unwatched(bench))?;
    if args.snapshot.is_none() {
        part(Part::Recall, &|| recall::run(&bench.binary, &bench.workload, &snapshot))?;
    }
    part(Part::Edits, &|| bench.editing(|| queries::edited(bench)))?;
    let Some(full) = full else { return Ok(()) };
    part(Part::Peer, &|| bench.editing(|| peer::run(bench, &full)))?;
    part(Part::Later, &|| bench.spoil().and_then(|()| indexing::incremental(bench, &full)))?;
    part(Part::Fetch, &|| bench.spoil().and_then(|()| fetching::run(bench, &full)))
}
