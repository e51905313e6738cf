//! What the default history adds to a full index. Packages have no history, so the user names the checkouts.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use snapdex_snapshot::Manifest;

use super::measure::{cost, median_by};
use super::table;
use crate::binary::Snapdex;
use crate::process;

pub fn run(binary: &Snapdex, checkouts: &[PathBuf], runs: usize) -> Result<()> {
    if checkouts.is_empty() {
        println!("\nno --checkout was given, so the cost of history was not measured");
        return Ok(());
    }
    table::heading("full index with history, CPU");
    for checkout in checkouts {
        let is_shallow = process::output(process::git(checkout).args(["rev-parse", "--is-shallow-repository"]))?;
        ensure!(is_shallow.trim() == "false", "{} is shallow: run `git fetch --unshallow` there", checkout.display());
        // This run downloads the model, and brings the files and git's objects into the page cache.
        let repository = index(binary, checkout, &[])?.1.repositories.remove(0);
        let commits = repository.history.with_context(|| format!("{} has no history", checkout.display()))?.commits;
        // They take turns, so that a busy spell of the machine falls on both.
        let pair = |_| Ok((index(binary, checkout, &[])?.0, index(binary, checkout, &["--history", "0"])?.0));
        let (with, without): (Vec<_>, Vec<_>) = (0..runs).map(pair).collect::<Result<_>>()?;
        let name = checkout.canonicalize()?.file_name().unwrap_or_default().to_owned();
        let label = format!("{} at `{:.8}`, {commits} commits", name.display(), repository.commit.unwrap_or_default());
        table::times(&label, median_by(with, |time| *time), "with none", median_by(without, |time| *time));
    }
    Ok(())
}

/// The CPU time counts git's processes.
fn index(binary: &Snapdex, checkout: &Path, flags: &[&str]) -> Result<(Duration, Manifest)> {
    let scratch = tempfile::tempdir()?;
    let (mut command, snapshot) = (binary.command(&scratch.path().join("store")), scratch.path().join("snapshot"));
    let cpu = cost(command.arg("index").arg(checkout).args(flags).arg("--out").arg(&snapshot))?.cpu;
    Ok((cpu, Manifest::read(&snapshot)?))
}
