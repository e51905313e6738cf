//! Keeps `prune` from removing an object that a running `publish` has found and counts on.
//!
//! Each side writes its own lock before it looks for the other's, so at least one sees the other. A publisher's lock
//! lists its files, which a pruner keeps. A pruner's lock makes publishers wait. Publishers never wait for one another.

use std::collections::HashSet;
use std::time::Duration;

use object_store::ObjectMeta;
use object_store::path::Path as Key;
use snapdex_snapshot::Digest;

use super::Registry;
use super::layout::LOCKS;
use crate::Error;
use crate::envelope::MAX_MANIFEST;

const PUBLISH: &str = "publish-";
const PRUNE: &str = "prune-";
/// How long the lock of a killed run counts.
const PUBLISH_LIFE: Duration = Duration::from_secs(24 * 60 * 60);
pub(super) const PRUNE_LIFE: Duration = Duration::from_secs(10 * 60);
const POLL: Duration = Duration::from_secs(1);

pub(super) fn publish_lock() -> Key {
    lock(PUBLISH)
}

pub(super) fn prune_lock() -> Key {
    lock(PRUNE)
}

fn lock(kind: &str) -> Key {
    Key::from(format!("{LOCKS}/{kind}{:032x}.json", fastrand::u128(..)))
}

fn is_kind(lock: &ObjectMeta, kind: &str) -> bool {
    lock.location.filename().is_some_and(|name| name.starts_with(kind))
}

impl Registry {
    pub(super) async fn wait_for_pruners(&self, on_wait: impl FnOnce()) -> Result<(), Error> {
        let mut on_wait = Some(on_wait);
        while self.locks().await?.0.iter().any(|lock| is_kind(lock, PRUNE)) {
            on_wait.take().into_iter().for_each(|on_wait| on_wait());
            tokio::time::sleep(POLL).await;
        }
        Ok(())
    }

    /// The files of the snapshots that are being published, and the locks that killed runs left.
    pub(super) async fn being_published(&self) -> Result<(HashSet<Digest>, Vec<ObjectMeta>), Error> {
        let ((live, expired), mut files) = (self.locks().await?, HashSet::new());
        for key in live.iter().filter(|lock| is_kind(lock, PUBLISH)).map(|lock| &lock.location) {
            if let Some(bytes) = self.get(key, MAX_MANIFEST).await? {
                files.extend(self.parse::<Vec<Digest>>(key, &bytes)?);
            }
        }
        Ok((files, expired))
    }

    /// The live locks and the expired ones.
    async fn locks(&self) -> Result<(Vec<ObjectMeta>, Vec<ObjectMeta>), Error> {
        let mut locks = self.list(LOCKS).await?;
        locks.retain(|lock| is_kind(lock, PUBLISH) || is_kind(lock, PRUNE));
        Ok(locks.into_iter().partition(|lock| {
            let life = if is_kind(lock, PRUNE) { PRUNE_LIFE } else { PUBLISH_LIFE };
            chrono::Utc::now() < lock.last_modified + life
        }))
    }
}
