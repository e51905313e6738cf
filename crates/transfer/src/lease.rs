//! Lets a reader tell `gc` that a snapshot is in use.

use std::fs::File;
use std::path::Path;

use crate::MANIFEST;
use crate::durable::is_locked;

/// Keeps `gc` from removing a snapshot, until it is dropped or its process ends.
///
/// It is a shared advisory lock on the manifest. Taking it writes nothing, never waits and holds up no other process.
#[derive(Debug)]
pub struct Lease {
    _manifest: File,
}

impl Lease {
    /// Gives `None` where the file system has no locks. Reading works all the same.
    pub fn take(snapshot: &Path) -> Option<Self> {
        let manifest = File::open(snapshot.join(MANIFEST)).ok()?;
        manifest.try_lock_shared().ok().map(|()| Self { _manifest: manifest })
    }

    pub(crate) fn is_held(snapshot: &Path) -> bool {
        is_locked(&snapshot.join(MANIFEST))
    }
}
