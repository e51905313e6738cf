//! `snapdex gc`.

use std::fmt;
use std::time::Duration;

use anyhow::Result;
use indicatif::HumanBytes;
use serde::Serialize;
use snapdex_query::text::counted;
use snapdex_transfer::{Discarded, Garbage, Reason, Retention, Store};

use crate::outcome::Outcome;
use crate::output::{self, short_id};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);

/// Remove old snapshots, those of folders that are gone, and what killed runs left
///
/// A snapshot always stays while it is current for a folder that exists, pinned, or open in a running server.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  snapdex gc --dry-run\n  snapdex gc --keep 0")]
pub struct Arguments {
    /// Say what would be removed, and remove nothing
    #[arg(long)]
    dry_run: bool,
    /// How many earlier snapshots each folder keeps
    #[arg(long, value_name = "N", default_value_t = 2)]
    keep: usize,
    /// Remove earlier snapshots that are older than this, however few they are
    #[arg(long, value_name = "DAYS", default_value_t = 14)]
    max_age: u32,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    dry_run: bool,
    #[serde(flatten)]
    garbage: Garbage,
}

pub fn run(Arguments { dry_run, keep, max_age, json }: Arguments) -> Result<Outcome> {
    let store = Store::locate()?;
    let retention = Retention { earlier: keep, max_age: DAY * max_age };
    let on_wait = || output::log("waiting for the runs that are writing to the store");
    let garbage = if dry_run { store.garbage(retention)? } else { store.collect(retention, on_wait)? };
    output::report(&Report { dry_run, garbage }, json)?;
    Ok(Outcome::Success)
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Garbage { snapshots, kept, leftovers, bytes, .. } = &self.garbage;
        let (remove, keep) = if self.dry_run { ("would remove", "would keep") } else { ("removed", "kept") };
        write!(out, "{remove} {}", counted(snapshots.len(), "snapshot"))?;
        if *leftovers > 0 {
            write!(out, " and {}", counted(*leftovers, "leftover"))?;
        }
        write!(out, " ({}); {keep} {kept}", HumanBytes(*bytes))?;
        for Discarded { id, reason } in snapshots {
            let why = match reason {
                Reason::FolderGone => "its folder is gone",
                Reason::Superseded => "its folder has newer ones",
                Reason::Old => "older than --max-age",
            };
            write!(out, "\n  {}  {why}", short_id(id))?;
        }
        Ok(())
    }
}
