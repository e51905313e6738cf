//! `snapdex prune`.

use std::fmt;
use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::Result;
use indicatif::BinaryBytes;
use serde::Serialize;
use snapdex_query::text::counted;
use snapdex_transfer::{Access, Pruned, RegistryRetention};

use super::cloud::{CloudArguments, REGISTRY};
use crate::output;

/// Remove a registry's old snapshots, and the files that no other needs
///
/// Tags and each repository's newest snapshot always stay. It is safe while others publish.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  snapdex prune --from s3://bucket/snapdex --keep 50 --dry-run")]
pub struct Arguments {
    /// The registry: a folder, s3://BUCKET/PATH, gs://BUCKET/PATH or az://CONTAINER/PATH
    #[arg(long, value_name = "URL", env = REGISTRY, hide_env_values = true)]
    from: String,
    /// How many commits each repository keeps
    #[arg(long, value_name = "N", default_value = "100")]
    keep: NonZeroUsize,
    /// Remove commits that were published longer ago than this, however few they are
    #[arg(long, value_name = "DAYS")]
    max_age: Option<u32>,
    /// Say what would be removed, and remove nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    cloud: CloudArguments,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    dry_run: bool,
    #[serde(flatten)]
    pruned: Pruned,
}

pub fn run(Arguments { from, keep, max_age, dry_run, cloud, json }: Arguments) -> Result<()> {
    let registry = cloud.open(&from, Access::Prune)?;
    let max_age = max_age.map(|days| Duration::from_hours(24 * u64::from(days)));
    let retention = RegistryRetention { commits: keep.get(), max_age };
    let pruned = if dry_run { registry.garbage(retention)? } else { registry.prune(retention)? };
    output::report(&Report { dry_run, pruned }, json)
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Pruned { pointers, kept, objects, bytes, .. } = &self.pruned;
        let (remove, keep) = if self.dry_run { ("would remove", "would keep") } else { ("removed", "kept") };
        let (commits, objects) = (counted(pointers.len(), "commit"), counted(*objects, "object"));
        write!(out, "{remove} {commits} and {objects} ({}); {keep} {}", BinaryBytes(*bytes), counted(*kept, "pointer"))
    }
}
