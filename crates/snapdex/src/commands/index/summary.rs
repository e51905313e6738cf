//! What `index` says when it is done.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use cpu_time::ProcessTime;
use indicatif::{BinaryBytes, HumanCount};
use serde::Serialize;
use snapdex_index::{Built, Mode, Monitor, Work};
use snapdex_model::OneLine;
use snapdex_snapshot::coverage::CoverageEntry;
use snapdex_snapshot::{HistoryEnd, HistoryEntry, Provenance, ScipCounts, Snapshot};

use crate::commands::manifests;
use crate::output;

#[derive(Serialize)]
pub struct Summary {
    id: String,
    path: PathBuf,
    files: u64,
    parsed: usize,
    resolved: usize,
    symbols: u64,
    references: u64,
    secrets_masked: usize,
    size: u64,
    model: Option<serde_json::Value>,
    repositories: Vec<Shard>,
    skipped: Vec<Skipped>,
    warnings: Vec<String>,
    seconds: f64,
    stages: Vec<Stage>,
}

#[derive(Serialize)]
struct Shard {
    name: String,
    commit: Option<String>,
    provenance: Option<Provenance>,
    mode: Mode,
    reason: Option<String>,
    history: Option<HistoryEntry>,
    coverage: Option<CoverageEntry>,
    scip: Option<ScipCounts>,
    /// The calls that language servers resolved.
    lsp_answers: usize,
}

#[derive(Serialize)]
struct Skipped {
    repo: String,
    path: String,
    reason: String,
}

#[derive(Serialize)]
struct Stage {
    name: &'static str,
    cpu_seconds: f64,
}

impl Summary {
    /// Reads what was skipped from the snapshot in its final place, which also shows that it opens.
    pub fn new(built: &Built, folder: &Path, monitor: &Monitor, elapsed: Duration) -> Result<Self> {
        let (manifest, snapshot) = (&built.manifest, Snapshot::open(folder)?);
        let mut skipped = Vec::new();
        for (position, repo) in snapshot.view().repositories().iter().enumerate() {
            let entry =
                |(path, reason): (&str, &str)| Skipped { repo: repo.clone(), path: path.into(), reason: reason.into() };
            skipped.extend(snapshot.view().skipped(position)?.into_iter().map(entry));
        }
        let shards = manifest.repositories.iter().zip(&built.reports).map(|(repository, report)| Shard {
            name: repository.name.clone(),
            commit: repository.commit.clone(),
            provenance: repository.provenance.clone(),
            mode: report.mode,
            reason: report.reason.clone(),
            history: repository.history.clone(),
            coverage: repository.coverage.clone(),
            scip: repository.scip,
            lsp_answers: report.lsp_answers,
        });
        let sum = |count: fn(&Work) -> usize| built.reports.iter().map(|report| count(&report.work)).sum();
        Ok(Self {
            id: manifest.id.clone(),
            path: folder.to_owned(),
            files: manifest.counts.files,
            parsed: sum(|work| work.parsed),
            resolved: sum(|work| work.resolved),
            symbols: manifest.counts.symbols,
            references: manifest.counts.references,
            secrets_masked: sum(|work| work.secrets_masked),
            size: manifest.size(),
            model: manifest.model.clone(),
            repositories: shards.collect(),
            skipped,
            warnings: [monitor.take_warnings(), manifests::unreadable(snapshot.view())?].concat(),
            seconds: elapsed.as_secs_f64(),
            stages: stages(monitor),
        })
    }

    pub fn print(&self, as_json: bool) -> Result<()> {
        self.warnings.iter().for_each(|warning| output::log(format_args!("warning: {warning}")));
        output::report(self, as_json)
    }
}

fn stages(monitor: &Monitor) -> Vec<Stage> {
    let total = ProcessTime::try_now().map(|time| time.as_duration()).unwrap_or_default();
    let other = total.saturating_sub(monitor.stages().map(|(_, time)| time).sum());
    monitor
        .stages()
        .chain([("other", other)])
        .map(|(name, time)| Stage { name, cpu_seconds: time.as_secs_f64() })
        .collect()
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [files, symbols, parsed] = [self.files, self.symbols, self.parsed as u64].map(HumanCount);
        writeln!(out, "Indexed {files} files and {symbols} symbols in {:.1} s ({parsed} parsed)", self.seconds)?;
        for Shard { name, mode, reason, history, coverage, scip, lsp_answers, .. } in &self.repositories {
            let how = match mode {
                Mode::Full => "a full build",
                Mode::Delta => "changes laid over the earlier base",
                Mode::Compacted => "a new base from the earlier facts",
                Mode::Unchanged => "no file changed",
            };
            let why = reason.as_ref().map(|reason| format!(", because {reason}")).unwrap_or_default();
            writeln!(out, "  {}: {how}{}", name.one_line(), why.one_line())?;
            if let Some(HistoryEntry { commits, end, .. }) = history {
                let cut = if *end == HistoryEnd::Shallow { ", since the clone is shallow" } else { "" };
                writeln!(out, "  commits of history: {commits}{cut}")?;
            }
            coverage.iter().try_for_each(|coverage| writeln!(out, "  {coverage}"))?;
            scip.iter().try_for_each(|counts| writeln!(out, "  {counts}"))?;
            if *lsp_answers > 0 {
                writeln!(out, "  calls resolved by language servers: {lsp_answers}")?;
            }
        }
        let mut reasons = BTreeMap::<&str, usize>::new();
        self.skipped.iter().for_each(|entry| *reasons.entry(&entry.reason).or_default() += 1);
        if !reasons.is_empty() {
            let counts: Vec<_> = reasons.iter().map(|(reason, count)| format!("{count} {reason}")).collect();
            writeln!(out, "  skipped: {} (`snapdex status` lists them)", counts.join(", "))?;
        }
        if self.secrets_masked > 0 {
            writeln!(out, "  secrets masked: {}", self.secrets_masked)?;
        }
        let vectors = if self.model.is_some() { "" } else { ", no vectors" };
        write!(out, "Snapshot {} ({}{vectors})\n  {}", self.id, BinaryBytes(self.size), self.path.one_line())
    }
}
