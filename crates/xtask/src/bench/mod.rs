//! Times Snapdex beside baselines from the same run, so that the ratios hold from one machine to the next.

mod baseline;
mod fetching;
mod indexing;
pub mod load;
mod measure;
mod peer;
mod queries;
mod table;
mod workload;

use std::fs;
use std::num::NonZero;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::binary::Snapdex;
use crate::corpus::Corpus;
use crate::{process, workspace};
use workload::Workload;

#[derive(clap::Args)]
pub struct Args {
    /// A name from crates/xtask/data/workloads.toml
    #[arg(default_value = "django-5.2.7")]
    corpus: String,
    /// How often to index; the median counts
    #[arg(long, value_name = "N", default_value = "3")]
    runs: NonZero<usize>,
}

/// A copy of a corpus, and a store for it.
struct Bench {
    binary: Snapdex,
    workload: Workload,
    runs: usize,
    original: PathBuf,
    tree: PathBuf,
    /// Relative to the tree.
    files: Vec<PathBuf>,
    home: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    let workload = Workload::of(&args.corpus)?;
    let ripgrep = process::output(Command::new("rg").arg("--version"))?;
    let original = Corpus::named(&args.corpus)?.folder()?;
    let scratch = tempfile::tempdir()?;
    let bench = Bench {
        binary: Snapdex::locate("release")?,
        workload,
        runs: args.runs.get(),
        files: workspace::files(&original)?,
        original,
        tree: scratch.path().join(&args.corpus),
        home: scratch.path().join("store"),
    };
    bench.prepare()?;
    println!("{} on {} cores, beside {}", args.corpus, cores(), ripgrep.lines().next().unwrap_or_default());
    let full = indexing::full(&bench)?;
    indexing::verify(&bench, &full)?;
    peer::run(&bench, &full)?;
    queries::run(&bench, &full.snapshot)?;
    indexing::incremental(&bench, &full)?;
    fetching::run(&bench, &full)
}

impl Bench {
    /// Indexing the tree while it is still empty downloads the model, which no timed run should do.
    fn prepare(&self) -> Result<()> {
        fs::create_dir(&self.tree)?;
        process::output(&mut self.snapdex("index"))?;
        workspace::copy(&self.original, &self.tree)
    }

    /// A subcommand that runs in the tree.
    fn snapdex(&self, subcommand: &str) -> Command {
        let mut command = self.binary.command(&self.home);
        command.arg(subcommand).current_dir(&self.tree);
        command
    }
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}
