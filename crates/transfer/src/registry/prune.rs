//! Removing old pointers, and then the objects that no pointer leads to.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use futures::{StreamExt, TryStreamExt, stream};
use object_store::ObjectMeta;
use object_store::path::Path as Key;
use serde::Serialize;
use snapdex_snapshot::Digest;

use super::failure::FREE_SPACE;
use super::layout::{COMMITS, OBJECTS, Pointer, REPOSITORIES, TAGS, file_of, folder_of};
use super::locks::{PRUNE_LIFE, prune_lock};
use super::{PARALLEL, Registry, milliseconds_now, partial};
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
    /// How many objects go, partial ones among them.
    pub objects: usize,
    /// Their size.
    pub bytes: u64,
    /// Pointers come first, so that a run that is killed leaves no name without its files.
    #[serde(skip)]
    steps: [Vec<Key>; 2],
    #[serde(skip)]
    partial: Vec<(PathBuf, u64)>,
}

impl Pruned {
    fn count(&mut self, partial: &[(PathBuf, u64)]) {
        self.objects += partial.len();
        self.bytes += partial.iter().map(|(_, size)| size).sum::<u64>();
    }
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
        let early = self.take_lock(lock, retention).await?;
        let mut pruned = self.survey(retention).await?;
        partial::remove(&pruned.partial)?;
        for batch in pruned.steps.iter().flat_map(|keys| keys.chunks(BATCH)) {
            if std::mem::replace(&mut renewed, Instant::now()).elapsed() > PRUNE_LIFE / 2 {
                let cause = "it answers so slowly that publishers may have stopped waiting".to_owned();
                return Err(Error::Transfer { registry: self.address.clone(), cause, remedy: "Run it again." });
            }
            self.delete(batch).await?;
            self.put(lock, Vec::new()).await?;
        }
        pruned.pointers.extend(early.pointers);
        pruned.count(&early.partial);
        Ok(pruned)
    }

    /// The lock is empty, so that a full disk has room for it. Where even that fails, pointers and partial files go
    /// first, since no publisher counts on those. Gives what went.
    async fn take_lock(&self, lock: &Key, retention: RegistryRetention) -> Result<Pruned, Error> {
        match self.put(lock, Vec::new()).await {
            Err(Error::Transfer { remedy: FREE_SPACE, .. }) => {}
            taken => return taken.map(|()| Pruned::default()),
        }
        let early = self.survey(retention).await?;
        partial::remove(&early.partial)?;
        self.delete(&early.steps[0]).await?;
        match self.put(lock, Vec::new()).await {
            Err(Error::Transfer { registry, cause, remedy: FREE_SPACE }) => {
                let remedy = "There is no room even for an empty file. Give a lower --keep, or remove another file.";
                Err(Error::Transfer { registry, cause, remedy })
            }
            taken => taken.map(|()| early),
        }
    }

    async fn survey(&self, retention: RegistryRetention) -> Result<Pruned, Error> {
        // A publisher writes its pointers before it drops its lock, so this order misses none.
        let (mut needed, expired_locks) = self.being_published().await?;
        let pointers = self.pointers().await?;
        let repositories = self.repositories_of(&pointers).await;
        let (kept, dropped) = sort_out(pointers, &repositories, retention);
        let mut files = stream::iter(&kept).map(|pointer| self.files_of(pointer)).buffer_unordered(PARALLEL);
        while let Some(files) = files.try_next().await? {
            needed.extend(files);
        }
        let mut objects = self.list(OBJECTS).await?;
        objects.retain(|object| file_of(&object.location).is_some_and(|file| !needed.contains(&file)));
        let mut pruned = Pruned {
            pointers: dropped.iter().map(Key::to_string).collect(),
            kept: kept.len(),
            objects: objects.len(),
            bytes: objects.iter().map(|object| object.size).sum(),
            steps: [dropped, objects.into_iter().chain(expired_locks).map(|object| object.location).collect()],
            partial: Vec::new(),
        };
        let partial = self.folder.as_deref().map(partial::abandoned).unwrap_or_default();
        pruned.count(&partial);
        Ok(Pruned { partial, ..pruned })
    }

    /// For each folder that may be that of another spelling of a name, the folder that the name has now.
    async fn repositories_of(&self, pointers: &[(Key, Pointer)]) -> BTreeMap<String, String> {
        let folders = pointers.iter().filter_map(|(key, _)| {
            key.as_ref().strip_prefix(REPOSITORIES)?.strip_prefix('/')?.strip_suffix("/latest.json")
        });
        let owner = async |folder: &str| Some((folder.to_owned(), folder_of(&self.latest_in(folder).await?.name)));
        let owners = stream::iter(folders.filter(|folder| folder.contains('_'))).map(owner);
        owners.buffer_unordered(PARALLEL).filter_map(std::future::ready).collect().await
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
        let manifest = self.parsed_manifest_of(pointer).await?;
        Ok(manifest.files.iter().map(|file| file.sha256).chain([pointer.manifest_sha256]).collect())
    }
}

/// The pointers that stay, and the keys of those that go.
fn sort_out(
    mut pointers: Vec<(Key, Pointer)>,
    repositories: &BTreeMap<String, String>,
    retention: RegistryRetention,
) -> (Vec<Pointer>, Vec<Key>) {
    pointers.sort_by_key(|(_, pointer)| Reverse(pointer.published));
    let (mut seen, mut kept, mut dropped) = (BTreeMap::<(String, bool), usize>::new(), Vec::new(), Vec::new());
    let mut rank = |folder: &str, is_commit| {
        let repository = repositories.get(folder).map_or(folder, String::as_str).to_owned();
        *seen.entry((repository, is_commit)).and_modify(|rank| *rank += 1).or_default()
    };
    for (key, pointer) in pointers {
        let age = Duration::from_millis(milliseconds_now().saturating_sub(pointer.published));
        let goes = match Vec::from_iter(key.as_ref().split('/'))[..] {
            [REPOSITORIES, folder, COMMITS, _] => {
                let rank = rank(folder, true);
                rank > 0 && (rank >= retention.commits || retention.max_age.is_some_and(|max_age| age > max_age))
            }
            [REPOSITORIES, folder, "latest.json"] => rank(folder, false) > 0,
            _ => false,
        };
        if goes { dropped.push(key) } else { kept.push(pointer) }
    }
    (kept, dropped)
}
