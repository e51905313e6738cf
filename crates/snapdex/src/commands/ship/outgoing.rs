//! What a snapshot has to be before it leaves the machine.

use std::path::{Path, PathBuf};

use anyhow::Result;
use snapdex_snapshot::{Loss, Manifest, Repository};
use snapdex_transfer::{Envelope, Error, Lease};

use crate::commands::rebase::{needs_new_base, with_safe_bases};
use crate::output::at_commit;
use crate::source;

/// A snapshot that has been checked, and is kept from `gc`.
pub struct Outgoing {
    pub folder: PathBuf,
    pub envelope: Envelope,
    _lease: Option<Lease>,
}

impl Outgoing {
    /// The named snapshot or the current one, with a new base if it needs one. Unless `allow_dirty` is set, it has to
    /// be whole and its commit's, and `last_resort` says how to set that.
    pub fn prepare(name: Option<&Path>, allow_dirty: bool, last_resort: &'static str) -> Result<Self> {
        let found = Self::at(source::named_or_current(name)?)?;
        let refuse = |problem, remedy| Err(Error::Refused { origin: found.folder.clone(), problem, remedy }.into());
        let manifest = &found.envelope.manifest;
        if let Some(flaws) = flaws(manifest).filter(|_| !allow_dirty) {
            return refuse(flaws, last_resort);
        }
        if !needs_new_base(manifest) {
            return Ok(found);
        }
        if found.envelope.is_signed() {
            let problem = "it needs a new base, which its signature would not cover".to_owned();
            return refuse(problem, "Sign it with `snapdex sign`, or run `snapdex index --committed` before signing.");
        }
        Self::at(with_safe_bases(&found.folder)?)
    }

    fn at(folder: PathBuf) -> Result<Self> {
        Ok(Self { _lease: Lease::take(&folder), envelope: Envelope::of_whole(&folder)?, folder })
    }
}

/// Each way in which a snapshot is other than its commit's whole one, with its remedy.
fn flaws(manifest: &Manifest) -> Option<String> {
    let flaws = Vec::from_iter(manifest.repositories.iter().flat_map(flaws_of));
    let text = |(problem, remedy): &(String, &str)| format!("{problem}\n  {remedy}");
    (!flaws.is_empty()).then(|| Vec::from_iter(flaws.iter().map(text)).join("\n  Also, "))
}

pub fn flaws_of(repository: &Repository) -> Vec<(String, &'static str)> {
    let name = at_commit(&repository.name, repository.commit.as_deref());
    let Some(provenance) = &repository.provenance else {
        let problem = format!("format 1 does not say whether {name} holds uncommitted, deleted or excluded text");
        return vec![(problem, "Index it again, with `snapdex index --committed` in a checkout.")];
    };
    let difference = match provenance.differences.as_deref() {
        Some([]) => None,
        None => Some((
            format!("git could not compare {name} with its commit"),
            "See that `git status` works there, and run `snapdex index --committed`.",
        )),
        Some(differences) => {
            let files: String = differences.iter().map(|difference| format!("\n    {difference}")).collect();
            Some(match repository.commit {
                Some(_) => (
                    format!("{name} differs from that commit{files}"),
                    "Run `snapdex index --committed`, which takes only what HEAD holds.",
                ),
                None => (format!("{name} has no commit yet{files}"), "Commit, and run `snapdex index --committed`."),
            })
        }
    };
    let loss = |loss: &Loss| match loss {
        Loss::Vectors => (
            format!("{name} has no vectors, because the model could not be had"),
            "Index again after `snapdex model pull`, or with `--model none` to go without.",
        ),
        Loss::History => (
            format!("{name} has no history, because git could not give it"),
            "Index again once `git log` works there, or with `--history 0` to go without.",
        ),
    };
    difference.into_iter().chain(provenance.lost.iter().map(loss)).collect()
}
