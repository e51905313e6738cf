//! `snapdex verify`.

use std::path::PathBuf;

use anyhow::Result;
use indicatif::BinaryBytes;
use serde::Serialize;
use snapdex_snapshot::{Manifest, Verified, verify};
use snapdex_transfer::Signer;

use crate::outcome::Outcome;
use crate::trust::{self, TrustArguments};
use crate::{output, source};

/// Check every byte of a snapshot against its manifest
///
/// Exits with 1 if a file is truncated, altered, missing or extra, or if signers are set and none of them signed it.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  snapdex verify\n  snapdex verify ./snapshot --allowed-signers signers")]
pub struct Arguments {
    /// A snapshot's folder, or its id in the store [default: the current folder's]
    snapshot: Option<PathBuf>,
    #[command(flatten)]
    trust: TrustArguments,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    ok: bool,
    /// Absent when the manifest itself is damaged.
    id: Option<String>,
    path: PathBuf,
    files: usize,
    size: u64,
    /// Absent when no signers are set, or none of them signed it.
    signer: Option<Signer>,
    problems: Vec<String>,
}

pub fn run(arguments: Arguments) -> Result<Outcome> {
    let path = source::named_or_current(arguments.snapshot.as_deref())?;
    let signers = arguments.trust.signers()?;
    let (manifest, problems) = match verify(&path) {
        Ok(Verified { manifest, manifest_bytes, problems }) => (Some((manifest, manifest_bytes)), problems),
        Err(error) if error.is_damage() => (None, vec![error]),
        Err(error) => return Err(error.into()),
    };
    let mut problems = Vec::from_iter(problems.iter().map(ToString::to_string));
    let (manifest, manifest_bytes) = manifest.unzip();
    let signed = signers.zip(manifest_bytes).map(|(signers, bytes)| signers.check_folder(&path, &bytes));
    let signer = signed.and_then(|signed| signed.map_err(|error| problems.push(error.to_string())).ok());
    let report = Report {
        ok: problems.is_empty(),
        path,
        files: manifest.as_ref().map_or(0, |manifest| manifest.files.len()),
        size: manifest.as_ref().map_or(0, Manifest::size),
        id: manifest.map(|manifest| manifest.id),
        signer,
        problems,
    };
    report.problems.iter().for_each(|problem| output::log(format_args!("error: {problem}")));
    if arguments.json {
        output::print(serde_json::to_string(&report)?)?;
    } else if let Report { ok: true, id: Some(id), files, size, .. } = &report {
        let size = BinaryBytes(*size);
        output::print(format_args!("Snapshot {id} is whole: {files} files, {size}."))?;
        output::print(trust::origin(report.signer.as_ref()))?;
    }
    Ok(if report.ok { Outcome::Success } else { Outcome::FailedCheck })
}
