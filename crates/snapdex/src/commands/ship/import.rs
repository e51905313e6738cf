//! `snapdex import`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use snapdex_model::OneLine;
use snapdex_transfer::import;

use super::arrival::ArrivalArguments;
use super::here::Here;
use crate::output;
use crate::progress::Bar;

const EXAMPLES: &str = "Examples:
  snapdex import shop.tar.zst --allowed-signers signers
  snapdex import update.tar.zst --out ./snapshot";

/// Check a bundle and install its snapshot
///
/// In a checkout of the snapshot's repository, it becomes the current one. Exits with 1 if the bundle is refused.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A file that `snapdex bundle` wrote
    file: PathBuf,
    #[command(flatten)]
    arrival: ArrivalArguments,
}

pub fn run(Arguments { file, arrival }: Arguments) -> Result<()> {
    ensure!(!file.is_dir(), "{} is a folder\n  Give a file that `snapdex bundle` wrote.", file.one_line());
    let (signers, neighbours, here) = (arrival.trust.signers()?, arrival.neighbours()?, Here::find()?);
    let mut landing = arrival.landing(None)?;
    let folder = landing.staging().path();
    let (admitted, moved) = import(&file, signers.as_ref(), folder, &neighbours, &Bar::of_bytes("unpacking"))?;
    let source = here.is_source_of(admitted.manifest()).then(|| here.folder_of(admitted.manifest())).flatten();
    let succession = Some(arrival.succession(&file, &here));
    output::report(&landing.install(&admitted, moved, source, succession)?, arrival.json)
}
