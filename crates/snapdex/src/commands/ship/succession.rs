//! Whether a snapshot may take another's place. A signature binds a snapshot to its repository and commit, but
//! nothing binds `latest`, a tag or a bundle's file name to a snapshot.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::Result;
use snapdex_git::Repository as Checkout;
use snapdex_model::OneLine;
use snapdex_snapshot::{Repository, Snapshot};
use snapdex_transfer::Error;

use crate::output::{at_commit, short_id};

/// The check of a snapshot that was not asked for by its commit.
#[derive(Clone, Copy)]
pub struct Succession<'a> {
    /// The registry or the bundle.
    pub origin: &'a Path,
    /// It may know both commits.
    pub checkout: Option<&'a Checkout>,
    pub allow_older: bool,
}

/// A snapshot is older than the one that it would replace.
#[derive(Debug)]
pub struct Older {
    origin: PathBuf,
    new: String,
    held: String,
}

impl Succession<'_> {
    /// Compares the snapshots in two folders. `is_own` says that the new one is known to be of the right repository,
    /// under whatever name. There is nothing to protect if the held one does not open.
    pub fn check(&self, held: &Path, new: &Path, is_own: bool) -> Result<()> {
        let Ok(held) = Snapshot::open(held) else { return Ok(()) };
        let new = Snapshot::open(new)?;
        let (before, after) = (&held.manifest().repositories, &new.manifest().repositories);
        let pairs = match (&before[..], &after[..]) {
            ([before], [after]) if is_own => vec![(before, after)],
            _ => Vec::from_iter(
                after
                    .iter()
                    .filter_map(|after| Some((before.iter().find(|before| before.is_named(&after.name))?, after))),
            ),
        };
        let is_elsewhere = |(before, after): &(&Repository, &Repository)| {
            before.folder().zip(after.folder()).is_some_and(|(before, after)| before != after)
        };
        let is_other = pairs.is_empty() && !before.is_empty() || before.len() > 1 && after.len() == 1;
        if is_other && !is_own || pairs.iter().any(is_elsewhere) {
            let (place, before, after) = (held.folder().one_line(), contents(before), contents(after));
            let problem = format!("it is of {after}, and would replace that of {before} in {place}");
            let remedy = "Give --out another folder, or remove that one first.";
            return Err(Error::Refused { origin: self.origin.to_owned(), problem, remedy }.into());
        }
        for (before, after) in pairs.into_iter().filter(|_| !self.allow_older) {
            if let (Some(held_commit), Some(commit)) = (&before.commit, &after.commit)
                && self.is_older((&new, after), (&held, before), commit, held_commit)
            {
                let (new, held) = (at_commit(&after.name, Some(commit)), short_id(held_commit).to_owned());
                return Err(Older { origin: self.origin.to_owned(), new, held }.into());
            }
        }
        Ok(())
    }

    /// Ancestry decides where it is known, since clocks can be wrong.
    fn is_older(&self, new: Side, held: Side, commit: &str, held_commit: &str) -> bool {
        if commit == held_commit || self.descends(new, held_commit) {
            return false;
        }
        let time = |(_, repository): Side| repository.provenance.as_ref().map(|provenance| provenance.commit_time);
        // Format 1 has no time, and came before.
        self.descends(held, commit) || time(new) < time(held) && time(new) != Some(None)
    }

    fn descends(&self, (snapshot, repository): Side, ancestor: &str) -> bool {
        let in_history = snapshot.histories().get(&repository.name).is_some_and(|history| {
            history.entry().boundary.as_deref() == Some(ancestor)
                || history.ages().any(|age| history.commit(age).is_ok_and(|commit| commit.id == ancestor))
        });
        let base = repository.provenance.as_ref().and_then(|provenance| provenance.base_commit.as_deref());
        let in_checkout =
            || self.checkout.zip(repository.commit.as_ref()).is_some_and(|(git, own)| git.is_ancestor(ancestor, own));
        in_history || base == Some(ancestor) || in_checkout()
    }
}

type Side<'a> = (&'a Snapshot, &'a Repository);

fn contents(repositories: &[Repository]) -> String {
    match repositories {
        [only] => match only.folder() {
            None | Some("") => only.name.clone(),
            Some(folder) => format!("{folder} in {}", only.name),
        },
        several => format!("{} repositories", several.len()),
    }
}

impl fmt::Display for Older {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { origin, new, held } = self;
        let origin = origin.one_line();
        write!(out, "{origin} has {new}, which is older than the snapshot of {held} that is here\n  ")?;
        write!(out, "Nothing was installed. To go back, give --allow-older.")
    }
}

impl std::error::Error for Older {}
