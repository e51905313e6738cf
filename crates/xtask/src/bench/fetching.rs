//! What it costs to get a snapshot from a registry instead of building it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::Value;

use super::indexing::Full;
use super::measure::{cost, median_by};
use super::setting::Bench;
use super::table;
use crate::process;

const COMMITS: usize = 50;

/// A registry, and the store of a developer who shares the tree with its publisher.
struct Scene<'a> {
    bench: &'a Bench,
    registry: PathBuf,
    reader: PathBuf,
}

/// Makes the tree a git repository, so it comes last.
pub fn run(bench: &Bench, full: &Full) -> Result<()> {
    let scene =
        Scene { bench, registry: bench.home.with_file_name("registry"), reader: bench.home.with_file_name("reader") };
    for arguments in [&["init"][..], &["add", "--force", "."], &["commit", "--message", "Start"]] {
        process::output(scene.git().args(arguments))?;
    }
    process::output(bench.snapdex("index").arg("--full"))?;
    scene.publish()?;
    let into_empty_store = |_| {
        fs::create_dir_all(&scene.reader).and_then(|()| fs::remove_dir_all(&scene.reader))?;
        scene.fetch()
    };
    let (cpu, whole) = median_by((0..bench.runs).map(into_empty_store).collect::<Result<_>>()?, |(cpu, _)| *cpu);
    table::heading("fetch");
    table::times("into an empty store, CPU", cpu, "for a full index", full.cpu);
    table::sizes("into an empty store, moved", whole, "on disk", snapdex_transfer::disk_usage(&scene.reader)?);
    for (number, path) in bench.workload.files_to_edit(&bench.files, COMMITS + 1).into_iter().enumerate() {
        scene.commit(path, number)?;
        // A delta holds every change since its base, so the commits between need not be published.
        if [0, COMMITS - 1, COMMITS].contains(&number) {
            scene.publish()?;
            let moved = scene.fetch()?.1;
            match number {
                0 => table::sizes("the next one-file commit, moved", moved, "at first", whole),
                COMMITS => table::sizes(&format!("a commit after {COMMITS} such, moved"), moved, "at first", whole),
                _ => {}
            }
        }
    }
    Ok(())
}

impl Scene<'_> {
    fn git(&self) -> Command {
        let mut git = process::git(&self.bench.tree);
        git.args(["-c", "gc.auto=0"]);
        git
    }

    fn commit(&self, path: &Path, number: usize) -> Result<()> {
        self.bench.workload.edit(&self.bench.tree.join(path), self.bench.runs + number)?;
        process::output(self.git().args(["commit", "--message", "Add a function", "--"]).arg(path)).map(drop)
    }

    fn publish(&self) -> Result<()> {
        process::output(&mut self.bench.snapdex("index"))?;
        process::output(self.bench.snapdex("publish").arg("--to").arg(&self.registry)).map(drop)
    }

    /// The CPU time and the bytes moved.
    fn fetch(&self) -> Result<(Duration, u64)> {
        let mut fetch = self.bench.snapdex("fetch");
        let cost = cost(fetch.env("SNAPDEX_HOME", &self.reader).args(["--json", "--from"]).arg(&self.registry))?;
        let report: Value = serde_json::from_str(&cost.output)?;
        Ok((cost.cpu, report["bytes_transferred"].as_u64().context("`fetch` reported no bytes_transferred")?))
    }
}
