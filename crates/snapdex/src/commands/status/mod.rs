//! `snapdex status`.

mod text;

use std::path::Path;

use anyhow::{Context, Result};
use serde::Serialize;
use serde_json::Value;
use snapdex_query::{Freshness, Stop};
use snapdex_snapshot::{Counts, Manifest, Repository as Shard, ScipCounts, View};
use snapdex_transfer::Store;

use crate::source::{Source, SourceArguments};
use crate::{Outcome, output};

/// Show what is indexed, how fresh it is, and which files were skipped or only partly parsed
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  snapdex status\n  snapdex status --all --snapshot ./snapshot")]
pub struct Arguments {
    /// Name every file, not only the first few for each reason
    #[arg(long)]
    all: bool,
    /// Print JSON, which names every file
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    source: SourceArguments,
}

#[derive(Serialize)]
struct Status {
    snapshot: String,
    freshness: Freshness,
    worktree: Option<String>,
    /// The flags that the worktree remembers for `index`.
    options: Vec<String>,
    /// The files whose text in the worktree is not what answers come from.
    stale: Vec<String>,
    notes: Vec<String>,
    repositories: Vec<Repository>,
    #[serde(skip)]
    names_every_file: bool,
}

/// One repository as queries see it, with any uncommitted edits.
#[derive(Serialize)]
struct Repository {
    name: String,
    commit: Option<String>,
    /// The folder of the snapshot that holds it.
    path: String,
    model: Option<Value>,
    counts: Counts,
    scip: Option<ScipCounts>,
    skipped: Vec<Gap>,
    /// Files that are searchable, but may lack symbols or calls.
    incomplete: Vec<Gap>,
    /// Files in which secrets were masked.
    masked: Vec<String>,
}

#[derive(Serialize)]
struct Gap {
    path: String,
    reason: String,
}

pub fn run(arguments: Arguments) -> Result<Outcome> {
    let source = Source::new(arguments.source)?;
    let context = source.open(Stop::default())?;
    let mut repositories = Vec::new();
    for folder in source.opened_folders() {
        let manifest = Manifest::read(&folder)?;
        for shard in &manifest.repositories {
            repositories.push(Repository::survey(&context.view, shard, &manifest, &folder)?);
        }
    }
    let options = context.worktree.as_ref().and_then(|folder| Store::locate().ok()?.options(folder));
    let status = Status {
        snapshot: context.evidence.snapshot,
        freshness: context.evidence.freshness,
        worktree: context.codebase.worktree.map(|folder| folder.display().to_string()),
        options: options.unwrap_or_default(),
        stale: context.evidence.stale_paths.iter().cloned().collect(),
        notes: context.evidence.notes,
        repositories,
        names_every_file: arguments.all,
    };
    output::report(&status, arguments.json)?;
    Ok(Outcome::Success)
}

impl Repository {
    fn survey(view: &View, shard: &Shard, manifest: &Manifest, folder: &Path) -> Result<Self> {
        let id = view.repository_named(&shard.name).context("the snapshot was replaced meanwhile; run this again")?;
        let gap = |(path, reason): (&str, &str)| Gap { path: path.to_owned(), reason: reason.to_owned() };
        let (mut incomplete, mut masked) = (Vec::new(), Vec::new());
        for (path, file) in view.files_with_prefix(id, "")? {
            let file = view.file(file)?;
            if file.status.is_incomplete() {
                incomplete.push(gap((path, file.status.as_str())));
            }
            if file.traits.has_masked_secrets {
                masked.push(path.to_owned());
            }
        }
        Ok(Self {
            name: shard.name.clone(),
            commit: shard.commit.clone(),
            path: folder.display().to_string(),
            model: manifest.model.clone(),
            counts: view.count(id)?,
            scip: shard.scip,
            skipped: view.skipped(id)?.into_iter().map(gap).collect(),
            incomplete,
            masked,
        })
    }
}
