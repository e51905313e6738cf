//! `snapdex publish`.

use std::fmt;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::builder::NonEmptyStringValueParser;
use indicatif::BinaryBytes;
use serde::Serialize;
use snapdex_transfer::{Access, Moved, Publication, Reference};

use super::cloud::{CloudArguments, REGISTRY};
use super::outgoing::Outgoing;
use crate::output;
use crate::progress::Bar;

const EXAMPLES: &str = "Examples:
  snapdex publish --to s3://bucket/snapdex
  snapdex publish ./snapshot --to /srv/registry --tag nightly";

/// Put a snapshot in a registry, under its repository's name and commit
///
/// Only the files that the registry lacks are sent. Credentials come from the cloud's usual variables.
/// Exits with 1 if the snapshot differs from its commit, or is no substitute for the one that it would replace.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A snapshot's folder, or its id in the store [default: the current folder's]
    snapshot: Option<PathBuf>,
    /// The registry: a folder, s3://BUCKET/PATH, gs://BUCKET/PATH or az://CONTAINER/PATH
    #[arg(long, value_name = "URL", env = REGISTRY, hide_env_values = true)]
    to: String,
    /// Publish it under this name instead; a snapshot of several repositories needs one
    #[arg(long, value_parser = NonEmptyStringValueParser::new())]
    tag: Option<String>,
    /// Publish it even if it differs from its commit, or lost its vectors or history
    #[arg(long, requires = "tag")]
    allow_dirty: bool,
    /// Send every file, which repairs a damaged registry
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    cloud: CloudArguments,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    id: String,
    reference: String,
    signed: bool,
    #[serde(flatten)]
    moved: Moved,
}

pub fn run(arguments: Arguments) -> Result<()> {
    const LAST_RESORT: &str = "To publish it as it is, give --allow-dirty with a --tag.";
    let outgoing = Outgoing::prepare(arguments.snapshot.as_deref(), arguments.allow_dirty, LAST_RESORT)?;
    let Outgoing { folder, envelope, .. } = &outgoing;
    let references =
        arguments.tag.map(|tag| vec![Reference::Tag(tag)]).or_else(|| Reference::all_of(&envelope.manifest));
    let references = &references.context("the snapshot is not of one repository, so it has no name\n  Give --tag.")?;
    let registry = arguments.cloud.open(&arguments.to, Access::Publish)?;
    let publication = Publication { folder, envelope, references, force: arguments.force };
    let on_wait = || output::log("waiting for a `snapdex prune` of this registry to finish");
    let moved = registry.publish(&publication, &Bar::of_bytes("sending"), on_wait)?;
    let (id, reference) = (envelope.manifest.id.clone(), references[0].to_string());
    output::report(&Report { id, reference, signed: envelope.is_signed(), moved }, arguments.json)
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Moved { bytes_transferred, bytes_reused } = self.moved;
        let kind = if self.signed { "signed" } else { "unsigned" };
        writeln!(out, "Published {kind} snapshot {} as {}", self.id, self.reference)?;
        write!(out, "  {} sent; {} were there already", BinaryBytes(bytes_transferred), BinaryBytes(bytes_reused))
    }
}
