//! What it costs to build, verify and update a snapshot.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use snapdex_transfer::disk_usage;

use super::measure::{Cost, cost, median, median_by};
use super::setting::{Bench, cores};
use super::{baseline, table};
use crate::binary::model_of;

/// The part of `index --json` that is needed here.
#[derive(Deserialize)]
struct Report {
    path: PathBuf,
    files: u64,
    parsed: u64,
    symbols: u64,
    stages: Vec<Stage>,
}

#[derive(Deserialize)]
struct Stage {
    name: String,
    cpu_seconds: f64,
}

/// A full index, which is the store's only snapshot.
pub struct Full {
    pub snapshot: PathBuf,
    pub cpu: Duration,
    pub wall: Duration,
    pub peak_memory: u64,
}

pub fn full(bench: &Bench) -> Result<Full> {
    let parsed = bench.files.iter().filter(|path| bench.workload.is_parsed(path));
    let parsed: Vec<_> = parsed.map(|path| bench.tree.join(path)).collect();
    let (mut runs, mut parses, mut snapshot) = (Vec::new(), Vec::new(), PathBuf::new());
    // They take turns, so that a busy spell of the machine falls on both.
    for _ in 0..bench.runs {
        fs::remove_dir_all(&bench.home)?;
        let (cost, report) = index(bench)?;
        snapshot.clone_from(&report.path);
        runs.push((cost, report));
        parses.push(baseline::bare_parse(&parsed)?);
    }
    let peak_memory = runs.iter().map(|(cost, _)| cost.peak_memory).max().unwrap_or_default();
    let peak_own_memory = runs.iter().filter_map(|(cost, _)| cost.peak_own_memory).max();
    let (Cost { cpu, wall, .. }, report) = median_by(runs, |(cost, _)| cost.cpu);
    println!("{} files, {} symbols; model: {}", report.files, report.symbols, model_of(&snapshot)?);

    table::heading("full index");
    table::times("CPU", cpu, &format!("to parse {} files", parsed.len()), median_by(parses, |time| *time));
    for Stage { name, cpu_seconds } in report.stages {
        let share = format!("{:.1}%", 100.0 * cpu_seconds / cpu.as_secs_f64());
        table::row(&format!("of that, {name}"), table::time(Duration::from_secs_f64(cpu_seconds)), "", share);
    }
    table::row("wall time", table::time(wall), "", "");
    table::row("cores busy", format!("{:.2}", cpu.div_duration_f64(wall)), format!("of {}", cores()), "");
    table::row("peak memory", table::size(peak_memory), "", "");
    if let Some(bytes) = peak_own_memory {
        table::row("peak memory, mapped files aside", table::size(bytes), "", "");
    }
    table::sizes("disk", disk_usage(&snapshot)?, "of source", disk_usage(&bench.tree)?);
    Ok(Full { snapshot, cpu, wall, peak_memory })
}

/// The folder of the tree's snapshot, which is made now if no earlier step or run has made it.
pub fn current(bench: &Bench) -> Result<PathBuf> {
    Ok(index(bench)?.1.path)
}

pub fn verify(bench: &Bench, snapshot: &Path) -> Result<()> {
    // Brings the snapshot back into the page cache, which it may have left during the bare parse.
    cost(bench.snapdex("verify").arg(snapshot))?;
    let cpu = median(bench.runs, |_| Ok(cost(bench.snapdex("verify").arg(snapshot))?.cpu))?;
    let hashing = median(bench.runs, |_| baseline::hashing(snapshot))?;
    table::heading("checking the snapshot");
    table::times("`verify`, CPU", cpu, "to hash it in memory", hashing);
    Ok(())
}

/// The tree must hold what the full index saw.
pub fn incremental(bench: &Bench, full: &Full) -> Result<()> {
    table::heading("later runs");
    // This one notes the new times of files that were restored.
    index(bench)?;
    let unchanged = median(bench.runs, |_| Ok(index(bench)?.0.cpu))?;
    table::times("no change, CPU", unchanged, "for a full index", full.cpu);
    let mut runs = Vec::new();
    for number in 0..bench.runs {
        let before = disk_usage(&bench.home)?;
        bench.workload.edit(&bench.tree.join(&bench.workload.edited), number)?;
        let (cost, report) = index(bench)?;
        ensure!(report.parsed > 0, "`index` did not see the edit of {}", bench.workload.edited.display());
        runs.push((cost.cpu, disk_usage(&bench.home)?.saturating_sub(before), before));
    }
    let (cpu, growth, before) = median_by(runs, |(cpu, ..)| *cpu);
    table::times("one file edited, CPU", cpu, "for a full index", full.cpu);
    table::sizes("one file edited, added to the store", growth, "before", before);
    Ok(())
}

fn index(bench: &Bench) -> Result<(Cost, Report)> {
    let cost = cost(bench.snapdex("index").arg("--json"))?;
    let report = serde_json::from_str(&cost.output).context("cannot read the report of `index --json`")?;
    Ok((cost, report))
}
