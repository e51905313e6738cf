//! `snapdex sign`.

use std::fmt;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::Serialize;
use snapdex_snapshot::{Manifest, SIGNATURE};
use snapdex_transfer::SigningKey;

use crate::commands::rebase::with_safe_bases_in_place;
use crate::{output, source};

const KEY: &str = "SNAPDEX_SIGNING_KEY";

/// Sign a snapshot with an OpenSSH Ed25519 key
///
/// Every file is checked first. The signature covers the manifest, and through it every byte.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  snapdex sign ./snapshot --key ci_key\n  SNAPDEX_SIGNING_KEY=\"$SECRET\" snapdex sign"
)]
pub struct Arguments {
    /// A snapshot's folder, or its id in the store [default: the current folder's]
    snapshot: Option<PathBuf>,
    /// The private key's file [default: the key whose text is in SNAPDEX_SIGNING_KEY]
    #[arg(long, value_name = "FILE")]
    key: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    id: String,
    signature: PathBuf,
    fingerprint: String,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let key = match &arguments.key {
        // The error for a missing file would print it.
        Some(path) if path.to_string_lossy().contains("PRIVATE KEY") => {
            anyhow::bail!("--key takes the name of a file\n  Put a key's text in {KEY}.")
        }
        Some(path) => SigningKey::read(path)?,
        None => {
            let text = std::env::var(KEY).ok().filter(|text| !text.is_empty());
            let text = text.with_context(|| format!("there is no key to sign with\n  Give --key, or set {KEY}."))?;
            SigningKey::parse(&text, KEY)?
        }
    };
    let folder = with_safe_bases_in_place(&source::named_or_current(arguments.snapshot.as_deref())?)?;
    let Manifest { id, format_version, .. } = key.sign(&folder)?.manifest;
    if format_version == 1 {
        output::log(
            "note: format 1 can't be published or bundled as a commit's snapshot; run `snapdex index --committed`",
        );
    }
    output::report(&Report { id, signature: folder.join(SIGNATURE), fingerprint: key.fingerprint() }, arguments.json)
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Signed snapshot {} with the key {}", self.id, self.fingerprint)
    }
}
