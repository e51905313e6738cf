//! `snapdex doctor`.

mod check;
mod handshake;
mod hosts;

use std::fmt;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;
use snapdex_embed::DEFAULT_MODEL;
use snapdex_live::Workspace;
use snapdex_model::OneLine;
use snapdex_query::{Evidence, Freshness, Stop};
use snapdex_snapshot::{Manifest, verify};
use snapdex_transfer::Store;

use crate::models::model_cache;
use crate::outcome::Outcome;
use crate::output;
use crate::source::{Source, SourceArguments};
use check::{Check, Status};

/// Check the store, snapshot, model, git and host settings, and say how to fix what is wrong
///
/// Exits with 1 if a check fails. A warning is something that snapdex can do without.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  snapdex doctor\n  snapdex doctor --snapshot ./snapshot")]
pub struct Arguments {
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: SourceArguments,
}

#[derive(Serialize)]
struct Report {
    ok: bool,
    checks: Vec<Check>,
}

pub fn run(arguments: Arguments) -> Result<Outcome> {
    let is_about_project = arguments.source.are_default();
    let (project, source) = (std::env::current_dir()?, Source::new(arguments.source)?);
    let opened = source.open(Stop::default());
    let freshness = opened.as_ref().ok().map(|context| freshness(&context.evidence));
    let own_id = opened.as_ref().ok().filter(|_| is_about_project).map(|context| context.evidence.snapshot.clone());
    let is_in_memory = opened.is_ok() && source.opened_folders().is_empty();
    let if_wrong = if is_in_memory { Status::Warning } else { Status::Failed };
    let mut checks = vec![
        Check::new("store", Status::Failed, store()),
        Check::new("settings", Status::Failed, settings(&project)),
        Check::new("snapshot", if_wrong, opened.and_then(|_| snapshots(&source))),
    ];
    checks.extend(freshness.map(|found| Check::new("freshness", Status::Warning, found)));
    checks.extend([Check::new("model", Status::Warning, model(&source)), Check::new("git", Status::Warning, git())]);
    checks.extend(hosts::check(&project, own_id.as_deref()));
    let report = Report { ok: checks.iter().all(|check| check.status != Status::Failed), checks };
    output::report(&report, arguments.json)?;
    Ok(if report.ok { Outcome::Success } else { Outcome::FailedCheck })
}

fn store() -> Result<String> {
    let store = Store::locate()?;
    drop(store.stage()?);
    Ok(format!("{} can be written; snapshots: {}", store.root().one_line(), store.snapshots()?.len()))
}

fn settings(project: &Path) -> Result<String> {
    let workspace = Workspace::around_or_alone(project)?;
    Ok(Vec::from_iter(workspace.members.iter().map(|(name, _)| name.as_str())).join(", "))
}

fn snapshots(source: &Source) -> Result<String> {
    let mut ids = Vec::new();
    for folder in source.opened_folders() {
        let verified = verify(&folder)?;
        verified.problems.into_iter().next().map_or(Ok(()), Err)?;
        ids.push(output::short_id(&verified.manifest.id).to_owned());
    }
    ensure!(!ids.is_empty(), "there is none, so each query indexes the project in memory\n  Run `snapdex index`.");
    Ok(format!("every byte of {} matches its manifest", ids.join(", ")))
}

fn freshness(evidence: &Evidence) -> Result<String> {
    ensure!(!matches!(evidence.freshness, Freshness::Stale | Freshness::Unknown), "{}", evidence.notes.join("\n  "));
    Ok(evidence.freshness.as_str().to_owned())
}

fn model(source: &Source) -> Result<String> {
    let manifests = source.opened_folders().into_iter().filter_map(|folder| Manifest::read(&folder).ok());
    let names: Vec<_> = manifests.map(|manifest| Some(manifest.model?["name"].as_str()?.to_owned())).collect();
    let is_cached = || Ok::<_, anyhow::Error>(model_cache()?.get(DEFAULT_MODEL, None, &|_| ()).is_ok());
    match names.first() {
        Some(Some(name)) => Ok(format!("the snapshot has vectors from {name}")),
        Some(None) => bail!(
            "the snapshot has no vectors, so search ranks by words alone\n  Run `snapdex model pull`, then `snapdex index --model {DEFAULT_MODEL}`."
        ),
        None if is_cached()? => Ok(format!("{DEFAULT_MODEL} is downloaded")),
        None => bail!("{DEFAULT_MODEL} is not downloaded\n  `snapdex index` or `snapdex model pull` gets it."),
    }
}

fn git() -> Result<String> {
    let version = Command::new("git").arg("--version").output().ok().filter(|output| output.status.success());
    let version = version
        .context("git does not run, so history and `review` are limited\n  Install git, and put it on the PATH.")?;
    let version = String::from_utf8_lossy(&version.stdout).trim().to_owned();
    let mut numbers = version.split([' ', '.']).filter_map(|word| word.parse::<u32>().ok());
    if numbers.next().zip(numbers.next()).is_some_and(|found| found < (2, 30)) {
        bail!("{version} is too old for history and `review`\n  Install git 2.30 or later.");
    }
    Ok(version)
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Check { name, status, detail } in &self.checks {
            let status = match status {
                Status::Ok => "ok",
                Status::Warning => "warning",
                Status::Failed => "FAILED",
            };
            writeln!(out, "{status:8}{name}: {}", detail.replace('\n', "\n        "))?;
        }
        out.write_str(if self.ok { "No check failed." } else { "Fix what failed, and run this again." })
    }
}
