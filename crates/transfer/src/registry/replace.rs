//! What a publication may take the place of.

use std::slice;

use snapdex_snapshot::Manifest;

use super::{Publication, Reference, Registry};
use crate::Error;
use crate::signature::is_signature;

impl Registry {
    /// Refuses a publication if one of its names now leads to a snapshot that it is no substitute for.
    pub(super) async fn check_replaceable(&self, publication: &Publication<'_>) -> Result<(), Error> {
        let new = publication.envelope;
        for reference in publication.references {
            let refuse = |problem: String, remedy| {
                let problem = format!("{problem} that {} has for {reference}", self.address);
                Err(Error::Refused { origin: publication.folder.to_owned(), problem, remedy })
            };
            let Some((_, old)) = unless_damaged(self.first_pointer(slice::from_ref(reference)).await)?.flatten() else {
                continue;
            };
            if is_signature(old.signature.as_deref()) && !is_signature(new.signature.as_deref()) {
                let remedy = "Sign it with `snapdex sign`, or publish it under a --tag of its own.";
                return refuse("it is unsigned, and would replace the signed snapshot".to_owned(), remedy);
            }
            let old = unless_damaged(self.parsed_manifest_of(&old).await)?;
            if let Some(problem) = old.and_then(|old| mismatch(reference, &old, &new.manifest)) {
                let remedy = "Give it a name of its own, with `index --name` or `name` in snapdex.toml, or publish it \
                    under a --tag of its own.";
                return refuse(problem, remedy);
            }
        }
        Ok(())
    }
}

/// Publishing again is how damage is repaired.
fn unless_damaged<T>(result: Result<T, Error>) -> Result<Option<T>, Error> {
    match result {
        Err(error) if error.is_refusal() => Ok(None),
        result => result.map(Some),
    }
}

/// Why `new` is about other files than `old`, though it has the same name.
fn mismatch(reference: &Reference, old: &Manifest, new: &Manifest) -> Option<String> {
    new.repositories.iter().find_map(|new| {
        let old = old.repositories.iter().find(|old| old.is_named(&new.name))?;
        if matches!(reference, Reference::Latest(_)) && old.commit.is_some() && new.commit.is_none() {
            return Some("it is of no commit, and would replace the snapshot of a commit".to_owned());
        }
        let folder = new.folder().filter(|folder| !folder.is_empty() && old.folder() != Some(*folder))?;
        let replaced = match old.folder() {
            None => "a format 1 snapshot, which may be the whole repository's,".to_owned(),
            Some("") => "the whole repository's snapshot".to_owned(),
            Some(other) => format!("the snapshot of {other}"),
        };
        Some(format!("it is of the subfolder {folder}, and would replace {replaced}"))
    })
}
