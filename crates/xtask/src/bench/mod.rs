//! Times Snapdex beside baselines from the same run, so that the ratios hold from one machine to the next.

mod baseline;
mod fetching;
mod indexing;
pub mod load;
mod measure;
mod peer;
mod queries;
mod setting;
mod table;
mod workload;

use std::num::NonZero;
use std::process::Command;

use anyhow::Result;

use crate::binary::Snapdex;
use crate::corpus::Corpus;
use crate::{process, workspace};
use setting::{Bench, cores};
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
