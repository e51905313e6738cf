//! `snapdex verify`.

use std::path::PathBuf;

use anyhow::Result;
use indicatif::BinaryBytes;
use serde::Serialize;
use snapdex_snapshot::{Manifest, Verified, verify};

use crate::{Outcome, output, source};

/// Check every byte of a snapshot against its manifest
///
/// Exits with 1 if a file is truncated, altered, missing or extra.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  snapdex verify\n  snapdex verify ./snapshot")]
pub struct Arguments {
    /// A snapshot's folder, or its id in the store [default: the current folder's]
    snapshot: Option<PathBuf>,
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
    problems: Vec<String>,
}

pub fn run(arguments: Arguments) -> Result<Outcome> {
    let path = source::named_or_current(arguments.snapshot.as_deref())?;
    let (manifest, problems) = match verify(&path) {
        Ok(Verified { manifest, problems }) => (Some(manifest), problems),
        Err(error) if error.is_damage() => (None, vec![error]),
        Err(error) => return Err(error.into()),
    };
    let report = Report {
        ok: problems.is_empty(),
        path,
        files: manifest.as_ref().map_or(0, |manifest| manifest.files.len()),
        size: manifest.as_ref().map_or(0, Manifest::size),
        id: manifest.map(|manifest| manifest.id),
        problems: problems.iter().map(ToString::to_string).collect(),
    };
    report.problems.iter().for_each(|problem| output::log(format_args!("error: {problem}")));
    if arguments.json {
        output::print(serde_json::to_string(&report)?)?;
    } else if let Report { ok: true, id: Some(id), files, size, .. } = &report {
        let size = BinaryBytes(*size);
        output::print(format_args!("Snapshot {id} is whole: {files} files, {size}."))?;
        output::print("Its integrity was checked, and its origin was not.")?;
    }
    Ok(if report.ok { Outcome::Success } else { Outcome::FailedCheck })
}
