//! `snapdex bundle`.

use std::fmt;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use indicatif::BinaryBytes;
use serde::Serialize;
use snapdex_model::OneLine;
use snapdex_snapshot::Manifest;
use snapdex_transfer::Bundle;

use super::outgoing::Outgoing;
use crate::progress::Bar;
use crate::{output, source};

const EXAMPLES: &str = "Examples:
  snapdex bundle --out shop.tar.zst --with-binary
  snapdex bundle ./next --since ./snapshot --out update.tar.zst";

/// Pack a snapshot into one file, for a site with no network
///
/// Exits with 1 if the snapshot differs from its commit.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A snapshot's folder, or its id in the store [default: the current folder's]
    snapshot: Option<PathBuf>,
    /// The .tar.zst file to write, which must be new, empty or a bundle
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Add this program, and instructions
    #[arg(long)]
    with_binary: bool,
    /// Leave out the files of this snapshot, which the other side has
    #[arg(long, value_name = "SNAPSHOT")]
    since: Option<PathBuf>,
    /// Pack it even if it differs from its commit, or lost its vectors or history
    #[arg(long)]
    allow_dirty: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    id: String,
    path: PathBuf,
    size: u64,
    signed: bool,
    since: Option<String>,
}

pub fn run(arguments: Arguments) -> Result<()> {
    const LAST_RESORT: &str = "To pack it as it is, give --allow-dirty.";
    let path = arguments.out;
    ensure!(path.is_file() || !path.exists(), "{} is not a file\n  Give --out the name of a file.", path.one_line());
    let outgoing = Outgoing::prepare(arguments.snapshot.as_deref(), arguments.allow_dirty, LAST_RESORT)?;
    let Outgoing { folder, envelope, .. } = &outgoing;
    let since = arguments.since.map(|name| anyhow::Ok(Manifest::read(&source::named(&name)?)?)).transpose()?;
    let program = arguments.with_binary.then(std::env::current_exe).transpose().context("cannot find this program")?;
    let bundle = Bundle { folder, envelope, since: since.as_ref(), program: program.as_deref() };
    let size = bundle.write(&path, &Bar::of_bytes("packing"))?;
    let (id, since) = (envelope.manifest.id.clone(), since.map(|since| since.id));
    output::report(&Report { id, path, size, signed: envelope.is_signed(), since }, arguments.json)
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = if self.signed { "signed" } else { "unsigned" };
        write!(out, "Packed {kind} snapshot {} into {} ({})", self.id, self.path.one_line(), BinaryBytes(self.size))?;
        self.since.iter().try_for_each(|since| write!(out, "\n  Importing it needs snapshot {since}."))
    }
}
