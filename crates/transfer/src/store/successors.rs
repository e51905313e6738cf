//! Snapshots that were made from another to leave the machine in its place.
//!
//! An id is only a claim, which a fetched snapshot can make too. So the store notes which one it made from which.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Current, Store, StoredSnapshot, short_digest};
use crate::durable::{children, write_atomically};
use crate::error::Doing;
use crate::{Error, MANIFEST, Staging};

impl Store {
    /// The snapshot that was [added](Self::add_successor) for the one with this manifest.
    pub fn successor(&self, manifest: &[u8]) -> Option<StoredSnapshot> {
        self.noted_in(&self.successors_dir().join(short_digest(manifest)))
    }

    /// Moves a finished snapshot into the store, as the successor of the one with this manifest.
    pub fn add_successor(&self, staging: Staging, id: &str, manifest: &[u8]) -> Result<StoredSnapshot, Error> {
        let snapshot = self.add(staging, id)?;
        let name = snapshot.path.file_name().unwrap_or_default();
        write_atomically(&self.successors_dir().join(short_digest(manifest)), name.as_encoded_bytes())?;
        Ok(snapshot)
    }

    /// Makes `new` current, and as trusted, for each source folder whose snapshot has this manifest.
    pub fn supersede(&self, manifest: &[u8], new: &StoredSnapshot) -> Result<(), Error> {
        let is_old =
            |current: &Current| fs::read(current.snapshot.path.join(MANIFEST)).is_ok_and(|bytes| bytes == manifest);
        for Current { folder, .. } in self.folders()?.into_iter().filter(is_old) {
            let lock = self.lock(&folder, || {})?;
            if let Some(old) = self.current_exactly(&folder)?.filter(is_old) {
                let lineage = self.inherited_lineage(&old.snapshot.path, manifest)?;
                self.set_current(&lock, new, &lineage.record_for(&new.path)?)?;
            }
        }
        Ok(())
    }

    pub(super) fn forget_missing_successors(&self) -> Result<(), Error> {
        let mut notes = children(&self.successors_dir())?.into_iter().filter(|note| self.noted_in(note).is_none());
        notes.try_for_each(|note| fs::remove_file(&note).doing("remove", &note))
    }

    fn noted_in(&self, note: &Path) -> Option<StoredSnapshot> {
        StoredSnapshot::at(self.snapshots_dir().join(fs::read_to_string(note).ok()?))
    }

    fn successors_dir(&self) -> PathBuf {
        self.root.join("successors")
    }
}
