//! `snapdex status`.

mod facts;
mod text;

use anyhow::Result;
use snapdex_query::Stop;
use snapdex_snapshot::Manifest;
use snapdex_transfer::Store;

use crate::outcome::Outcome;
use crate::output;
use crate::source::{Source, SourceArguments};
use facts::{Repository, Status};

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

pub fn run(arguments: Arguments) -> Result<Outcome> {
    let source = Source::of_snapshots(arguments.source)?;
    let context = source.open(Stop::default())?;
    let mut repositories = Vec::new();
    for folder in source.opened_folders() {
        let manifest = Manifest::read(&folder)?;
        for shard in &manifest.repositories {
            repositories.push(Repository::survey(&context.view, shard, &manifest, &folder)?);
        }
    }
    let options = context.worktree.as_ref().and_then(|folder| Store::locate().ok()?.options(folder));
    let unreadable = super::manifests::unreadable(&context.view)?;
    let status = Status {
        snapshot: context.evidence.snapshot,
        freshness: context.evidence.freshness,
        worktree: context.codebase.worktree.map(|folder| folder.display().to_string()),
        options: options.unwrap_or_default(),
        stale: context.evidence.stale_paths.iter().cloned().collect(),
        notes: [context.evidence.notes, unreadable].concat(),
        repositories,
        names_every_file: arguments.all,
    };
    output::report(&status, arguments.json)?;
    Ok(Outcome::Success)
}
