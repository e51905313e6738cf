//! Finds a repository's pointers, whatever the letter case of its name.
//!
//! They are written under the name in lower case. Release 0.1.0 gave each spelling a folder, and those are still read.

use futures::{StreamExt, stream};
use object_store::path::Path as Key;
use snapdex_snapshot::Repository;

use super::layout::{Pointer, REPOSITORIES, folder_of, segment, slug};
use super::{PARALLEL, Reference, Registry};
use crate::Error;

type Found<'a> = Option<(&'a Reference, Pointer)>;

impl Registry {
    /// The first of `candidates` that has a pointer. They are all of one repository, or one tag.
    pub(super) async fn first_pointer<'a>(&self, candidates: &'a [Reference]) -> Result<Found<'a>, Error> {
        let Some(name) = candidates.first().and_then(Reference::repository) else {
            return self.first_in("", candidates).await;
        };
        let (own, mut tried) = (folder_of(name), vec![segment(name)]);
        let mut outcome = self.first_in(&own, candidates).await;
        // A bucket that may not be listed denies what it lacks.
        if !matches!(outcome, Ok(None) | Err(Error::Denied { .. })) {
            return outcome;
        }
        tried.extend(self.other_spellings(name).await);
        for folder in tried.iter().filter(|folder| **folder != own) {
            match self.first_in(folder, candidates).await {
                Err(Error::Denied { .. }) => {}
                Ok(None) => outcome = Ok(None),
                found => return found,
            }
        }
        outcome
    }

    async fn first_in<'a>(&self, folder: &str, candidates: &'a [Reference]) -> Result<Found<'a>, Error> {
        let probe =
            |reference: &'a Reference| async move { (reference, self.pointer(&reference.key_in(folder)).await) };
        let mut probes = stream::iter(candidates).map(probe).buffered(PARALLEL);
        let mut has_access = false;
        while let Some((reference, pointer)) = probes.next().await {
            match (pointer, reference) {
                // A pointer that must be there tells a denial from an absence.
                (Err(Error::Denied { .. }), Reference::Commit { repository, .. }) if !has_access => {
                    self.pointer(&Reference::Latest(repository.clone()).key_in(folder)).await?;
                    has_access = true;
                }
                (Err(Error::Denied { .. }), Reference::Commit { .. }) | (Ok(None), _) => {}
                (pointer, _) => return Ok(pointer?.map(|pointer| (reference, pointer))),
            }
        }
        Ok(None)
    }

    /// The folders of the name's other spellings, if the registry can be listed.
    async fn other_spellings(&self, name: &str) -> Vec<String> {
        if self.is_static_host() {
            return Vec::new();
        }
        let Ok(listed) = self.store.list_with_delimiter(Some(&REPOSITORIES.into())).await else { return Vec::new() };
        let (start, known, mut found) = (format!("{}_", slug(name)), [folder_of(name), segment(name)], Vec::new());
        for folder in listed.common_prefixes.iter().filter_map(Key::filename) {
            if folder.starts_with(&start)
                && known.iter().all(|known| known != folder)
                && self.latest_in(folder).await.is_some_and(|repository| repository.is_named(name))
            {
                found.push(folder.to_owned());
            }
        }
        found
    }

    /// Whose pointers a folder holds. Its name does not say: `a/b` and `a-b` start alike.
    pub(super) async fn latest_in(&self, folder: &str) -> Option<Repository> {
        let pointer = self.pointer(&Reference::Latest(String::new()).key_in(folder)).await.ok()??;
        self.parsed_manifest_of(&pointer).await.ok()?.repositories.pop()
    }
}
