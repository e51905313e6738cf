//! Removing old pointers, and then the objects that no pointer leads to.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::time::{Duration, Instant};

use futures::{StreamExt, TryStreamExt, stream};
use object_store::ObjectMeta;
use object_store::path::Path as Key;
use serde::Serialize;
use snapdex_snapshot::{Digest, Manifest};

use super::layout::{COMMITS, OBJECTS, Pointer, REPOSITORIES, TAGS, file_of};
use super::locks::{PRUNE_LIFE, prune_lock};
use super::{PARALLEL, Registry, milliseconds_now};
use crate::Error;

/// How many objects go between two renewals of the lock.
const BATCH: usize = 256;

/// Which commits a registry keeps. Tags, and each repository's latest snapshot, always stay.
#[derive(Debug, Clone, Copy)]
pub struct RegistryRetention {
    /// How many of each repository's commits stay, by the time that they were published.
    pub commits: usize,
    /// Commits that were published longer ago go, however few they are.
    pub max_age: Option<Duration>,
}

/// What pruning removes.
#[derive(Debug, Default, Serialize)]
pub struct Pruned {
    /// The pointers of commits.
    pub pointers: Vec<String>,
    /// How many pointers stay.
    pub kept: usize,
    /// How many objects go.
    pub objects: usize,
    /// Their size.
    pub bytes: u64,
    /// Pointers come first, so that a run that is killed leaves no name without its files.
    #[serde(skip)]
    steps: [Vec<Key>; 2],
}

impl Registry {
    /// What [`Self::prune`] would remove. It changes nothing.
    pub fn garbage(&self, retention: RegistryRetention) -> Result<Pruned, Error> {
        self.runtime.block_on(self.survey(retention))
    }

    /// Removes what `retention` does not keep. Publishers wait meanwhile.
    pub fn prune(&self, retention: RegistryRetention) -> Result<Pruned, Error> {
        let lock = prune_lock();
        self.runtime.block_on(async {
            let pruned = self.prune_under(&lock, retention).await;
            let unlocked = self.delete([&lock]).await;
            pruned.and_then(|pruned| unlocked.map(|()| pruned))
        })
    }

    async fn prune_under(&self, lock: &Key, retention: RegistryRetention) -> Result<Pruned, Error> {
        let mut renewed = Instant::now();
        self.put(lock, b"{}".into()).await?;
        let pruned = self.survey(retention).await?;
        for batch in pruned.steps.iter().flat_map(|keys| keys.chunks(BATCH)) {
            if std::mem::replace(&mut renewed, Instant::now()).elapsed() > PRUNE_LIFE / 2 {
                let cause = "it answers so slowly that publishers may have stopped waiting".to_owned();
                return Err(Error::Transfer { registry: self.address.clone(), cause, remedy: "Run it again." });
            }
            self.put(lock, b"{}".into()).await?;
            self.delete(batch).await?;
        }
        Ok(pruned)
    }

    async fn survey(&self, retention: RegistryRetention) -> Result<Pruned, Error> {
        // A publisher writes its pointers before it drops its lock, so this order misses none.
        let (mut needed, expired_locks) = self.being_published().await?;
        let (kept, dropped) = sort_out(self.pointers().await?, retention);
        let mut files = stream::iter(&kept).map(|pointer| self.files_of(pointer)).buffer_unordered(PARALLEL);
        while let Some(files) = files.try_next().await? {
            needed.extend(files);
        }
        let mut objects = self.list(OBJECTS).await?;
        objects.retain(|object| file_of(&object.location).is_some_and(|file| !needed.contains(&file)));
        Ok(Pruned {
            pointers: dropped.iter().map(Key::to_string).collect(),
            kept: kept.len(),
            objects: objects.len(),
            bytes: objects.iter().map(|object| object.size).sum(),
            steps: [dropped, objects.into_iter().chain(expired_locks).map(|object| object.location).collect()],
        })
    }

    async fn pointers(&self) -> Result<Vec<(Key, Pointer)>, Error> {
        let listed = self.list(REPOSITORIES).await?.into_iter().chain(self.list(TAGS).await?);
        let read = |ObjectMeta { location, .. }| async move {
            Ok(self.pointer(&location).await?.map(|pointer| (location, pointer)))
        };
        let listed = listed.filter(|object| object.location.extension() == Some("json"));
        let pointers: Result<Vec<_>, Error> = stream::iter(listed).map(read).buffered(PARALLEL).try_collect().await;
        Ok(pointers?.into_iter().flatten().collect())
    }

    async fn files_of(&self, pointer: &Pointer) -> Result<HashSet<Digest>, Error> {
        let manifest = Manifest::parse(&self.manifest_of(pointer).await?, Path::new(&self.address))?;
        Ok(manifest.files.iter().map(|file| file.sha256).chain([pointer.manifest_sha256]).collect())
    }
}

/// The pointers that stay, and the keys of those that go.
fn sort_out(mut pointers: Vec<(Key, Pointer)>, retention: RegistryRetention) -> (Vec<Pointer>, Vec<Key>) {
    pointers.sort_by_key(|(_, pointer)| Reverse(pointer.published));
    let (mut seen, mut kept, mut dropped) = (BTreeMap::<String, usize>::new(), Vec::new(), Vec::new());
    for (key, pointer) in pointers {
        let age = Duration::from_millis(milliseconds_now().saturating_sub(pointer.published));
        let goes = match Vec::from_iter(key.as_ref().split('/'))[..] {
            [REPOSITORIES, repository, COMMITS, _] => {
                let rank = seen.entry(repository.to_owned()).and_modify(|rank| *rank += 1).or_default();
                *rank > 0 && (*rank >= retention.commits || retention.max_age.is_some_and(|max_age| age > max_age))
            }
            _ => false,
        };
        if goes { dropped.push(key) } else { kept.push(pointer) }
    }
    (kept, dropped)
}
