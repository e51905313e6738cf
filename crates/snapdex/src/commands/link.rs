//! `snapdex link`.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;
use snapdex_index::{Monitor, link};
use snapdex_model::OneLine;
use snapdex_query::text::counted;
use snapdex_snapshot::Snapshot;

use super::destination::Destination;
use super::rebase::with_safe_bases;
use crate::outcome::Outcome;
use crate::progress::Bar;
use crate::{output, source};

/// Join shards into one workspace snapshot, with the edges between their repositories
///
/// Nothing is parsed again, and no checkout is needed.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  snapdex link shard-0 shard-1 shard-2 --out ./snapshot")]
pub struct Arguments {
    /// Each shard's folder, or its id in the store
    #[arg(required = true, value_name = "SNAPSHOT")]
    shards: Vec<PathBuf>,
    /// Write the snapshot to this folder [default: the store, as the current folder's]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<Outcome> {
    let open = |name: &PathBuf| {
        let folder = source::named(name)?;
        Ok(Snapshot::open(&if arguments.out.is_some() { with_safe_bases(&folder)? } else { folder })?)
    };
    let shards: Vec<_> = arguments.shards.iter().map(open).collect::<Result<_>>()?;
    let (jobs, bar) = (std::thread::available_parallelism().map_or(1, usize::from), Bar::new());
    let monitor = Monitor::new(&bar);
    let waiting = "waiting for another run in this folder to finish";
    let destination = Destination::claim(arguments.out.as_deref(), ".".as_ref(), waiting)?;
    let manifest = link(&shards, destination.path(), jobs, &monitor)?;
    let path = destination.install(&manifest.id)?;
    let warnings = monitor.take_warnings();
    drop(bar);
    warnings.iter().for_each(|warning| output::log(format_args!("warning: {warning}")));
    let names: Vec<_> = manifest.repositories.iter().map(|repository| &repository.name).collect();
    let (id, counts) = (&manifest.id, &manifest.counts);
    if arguments.json {
        output::print(
            json!({"id": id, "path": path, "repositories": names, "files": counts.files, "symbols": counts.symbols}),
        )?;
    } else {
        let (shards, repositories) = (counted(shards.len(), "shard"), names.len());
        output::print(format_args!(
            "Linked {shards}; repositories: {repositories}\nSnapshot {id}\n  {}",
            path.one_line()
        ))?;
    }
    Ok(Outcome::Success)
}
