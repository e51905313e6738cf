//! `snapdex fetch`.

use std::fmt::Display;
use std::num::NonZeroUsize;

use anyhow::{Context, Result, bail};
use clap::builder::NonEmptyStringValueParser;
use serde_json::json;
use snapdex_git::Repository;
use snapdex_transfer::{Access, Admitted, Reference, Registry, Signers};

use super::arrival::ArrivalArguments;
use super::cloud::{CloudArguments, REGISTRY};
use super::here::Here;
use super::succession::Older;
use crate::output;
use crate::progress::Bar;

const EXAMPLES: &str = "Examples:
  snapdex fetch --from https://snapshots.example.com --allowed-signers ~/.config/snapdex/signers
  snapdex fetch --from s3://bucket/snapdex --name acme/shop --out ./snapshot
  snapdex fetch --latest --if-published && snapdex index";

/// Get a snapshot from a registry, check it and install it
///
/// In a checkout it takes that of the nearest published ancestor of HEAD, and makes it current. Elsewhere it takes the
/// latest. Exits with 1 if the snapshot is refused. A static host's token goes in SNAPDEX_REGISTRY_TOKEN.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The registry: a folder, https://HOST/PATH, s3://BUCKET/PATH, gs://BUCKET/PATH or az://CONTAINER/PATH
    #[arg(long, value_name = "URL", env = REGISTRY, hide_env_values = true)]
    from: String,
    /// The repository's name [default: from its settings, its `origin` remote or its folder]
    #[arg(long, conflicts_with = "tag", value_parser = NonEmptyStringValueParser::new())]
    name: Option<String>,
    /// Take the snapshot of exactly this commit; in a checkout, any revision
    #[arg(long, value_name = "SHA", group = "choice")]
    commit: Option<String>,
    /// Take the repository's last published snapshot, whatever its commit
    #[arg(long, group = "choice")]
    latest: bool,
    /// Take the snapshot that was published with this tag
    #[arg(long, group = "choice", value_parser = NonEmptyStringValueParser::new())]
    tag: Option<String>,
    /// How many ancestors to look for
    #[arg(long, value_name = "N", default_value = "1000", conflicts_with = "choice")]
    depth: NonZeroUsize,
    /// Succeed, and install nothing, if no such snapshot is published, or it is older than the one here
    #[arg(long)]
    if_published: bool,
    #[command(flatten)]
    cloud: CloudArguments,
    #[command(flatten)]
    arrival: ArrivalArguments,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let (arrival, here) = (&arguments.arrival, Here::find()?);
    let (signers, registry) = (arrival.trust.signers()?, arguments.cloud.open(&arguments.from, Access::Read)?);
    let nothing =
        |why: &dyn Display| if arrival.json { output::print(json!({"id": null})) } else { output::print(why) };
    let admitted = match arguments.search(&here, &registry, signers.as_ref())? {
        Ok(admitted) => admitted,
        Err(absence) if !arguments.if_published => bail!("{} has no snapshot of {absence}", arguments.from),
        Err(absence) => return nothing(&format!("There is no snapshot of {absence}")),
    };
    let (neighbours, mut landing) = (arrival.neighbours()?, arrival.landing(Some(admitted.manifest()))?);
    let moved = registry.download(&admitted, landing.staging(), &neighbours, &Bar::of_bytes("fetching"))?;
    let manifest = admitted.manifest();
    // An ancestor of HEAD is this checkout's under any name. A fork has its commits too, and a tag may lead to one.
    let is_ancestor = arguments.ancestry(&here).is_some();
    let may_have_other_name = arguments.tag.is_none() || here.current().is_none();
    let is_ours = is_ancestor || here.is_source_of(manifest) || may_have_other_name && here.has_commit_of(manifest);
    let source = is_ours.then(|| here.folder_of(manifest)).flatten();
    let is_unbound = !is_ancestor && arguments.commit.is_none();
    let succession = is_unbound.then(|| arrival.succession(arguments.from.as_ref(), &here));
    match landing.install(&admitted, moved, source, succession) {
        Err(error) if arguments.if_published && error.is::<Older>() => nothing(&error),
        installed => output::report(&installed?, arrival.json),
    }
}

impl Arguments {
    /// The snapshot, or else what there is none of and what to do about it.
    fn search(&self, here: &Here, registry: &Registry, signers: Option<&Signers>) -> Result<Result<Admitted, String>> {
        let exactly = |reference: Reference, remedy: &str| {
            let absence = format!("{reference}\n  {remedy}");
            Ok(registry.find(&[reference], signers)?.ok_or(absence))
        };
        if let Some(tag) = &self.tag {
            return exactly(Reference::Tag(tag.clone()), "Check the address and the tag.");
        }
        let name = self.name.clone().map_or_else(|| here.name(), Ok)?;
        let at = |commit: &str| Reference::Commit { repository: name.clone(), commit: commit.to_owned() };
        if let Some(revision) = &self.commit {
            let commit = whole_id(revision, here.checkout.as_ref())?;
            return exactly(at(&commit), "Check the name (--name), or leave --commit out to take another commit's.");
        }
        let Some((checkout, head)) = self.ancestry(here) else {
            return exactly(
                Reference::Latest(name),
                "Check the address, and give --name if it has another name there.",
            );
        };
        // The usual case needs no git program.
        if let Some(admitted) = registry.find(&[at(&head)], signers)? {
            return Ok(Ok(admitted));
        }
        let listed = checkout.run("rev-list", ["--skip=1", &format!("--max-count={}", self.depth), &head, "--"])?;
        let ancestors = Vec::from_iter(String::from_utf8_lossy(&listed).lines().map(at));
        Ok(registry.find(&ancestors, signers)?.ok_or_else(|| {
            format!(
                "{name} at HEAD or the {} commits before it\n  Check the name (--name), deepen a shallow clone, or \
                 take the last published snapshot with --latest.",
                ancestors.len()
            )
        }))
    }

    /// The checkout and its HEAD, if the snapshot is to be that of an ancestor.
    fn ancestry<'a>(&self, here: &'a Here) -> Option<(&'a Repository, String)> {
        let checkout =
            here.checkout.as_ref().filter(|_| !self.latest && self.commit.is_none() && self.tag.is_none())?;
        Some((checkout, checkout.head().ok()??))
    }
}

fn whole_id(revision: &str, checkout: Option<&Repository>) -> Result<String> {
    if matches!(revision.len(), 40 | 64) && revision.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return Ok(revision.to_ascii_lowercase());
    }
    checkout
        .and_then(|checkout| checkout.resolve(revision).ok())
        .with_context(|| format!("`{revision}` names no commit in this folder\n  Give --commit a commit's whole id."))
}
