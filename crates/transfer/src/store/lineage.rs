//! What lets signers trust a snapshot that this store built, and so nobody signed.
//!
//! The record lies in the folder's history, outside the snapshot, so no registry or bundle can bring one along.

use std::path::Path;

use serde::{Deserialize, Serialize};
use snapdex_snapshot::Digest;

use super::{FolderLock, Store, StoredSnapshot};
use crate::error::Doing;
use crate::signature::read_signature;
use crate::{Error, MANIFEST, Signers, Staging};

/// What a snapshot holds besides the user's own files. Each build passes it on to the next.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lineage {
    /// Nothing speaks for it, so it needs a signature of its own.
    Unvouched,
    /// Nothing else, in a folder that is used with signers.
    OwnFiles,
    /// A signed snapshot. The signature is checked at each use, so that taking a key off the list takes effect.
    Signed {
        /// The text of its manifest.
        manifest: String,
        /// The signature of that.
        signature: String,
    },
}

#[derive(Serialize, Deserialize)]
struct Record {
    /// Of the manifest that this is about.
    digest: Digest,
    lineage: Lineage,
}

impl Lineage {
    /// What says that the snapshot in `folder` has it.
    pub(super) fn record_for(self, folder: &Path) -> Result<Vec<u8>, Error> {
        let manifest = folder.join(MANIFEST);
        let digest = Digest::of(&std::fs::read(&manifest).doing("read", &manifest)?);
        serde_json::to_vec(&Record { digest, lineage: self }).map_err(Into::into).doing("record", &manifest)
    }
}

impl Store {
    /// As [`install`](Self::install), for a snapshot that was built here.
    pub fn install_built(
        &self,
        staging: Staging,
        id: &str,
        lock: &FolderLock,
        lineage: Lineage,
    ) -> Result<StoredSnapshot, Error> {
        let record = lineage.record_for(staging.path())?;
        let snapshot = self.add(staging, id)?;
        self.set_current(lock, &snapshot, &record)?;
        Ok(snapshot)
    }

    /// Accepts a snapshot that the signers signed, or that was built here on what they accept. Gives the lineage of a
    /// build on it. `manifest` has the bytes that the snapshot in `folder` was opened from.
    pub fn check_origin(&self, folder: &Path, manifest: &[u8], signers: &Signers) -> Result<Lineage, Error> {
        let Err(mut refusal) = signers.check_folder(folder, manifest) else { return own_signature(folder, manifest) };
        for lineage in self.lineages(folder, manifest)?.into_iter().flatten() {
            let checked = match &lineage {
                Lineage::Unvouched => continue,
                Lineage::OwnFiles => Ok(()),
                Lineage::Signed { manifest, signature } => {
                    signers.check(manifest.as_bytes(), Some(signature), folder).map(drop)
                }
            };
            match checked {
                Ok(()) => return Ok(lineage),
                Err(Error::Untrusted { origin, problem, signers }) => {
                    let problem = format!("it was built on another snapshot, and {problem}");
                    refusal = Error::Untrusted { origin, problem, signers };
                }
                Err(error) => return Err(error),
            }
        }
        Err(refusal)
    }

    /// The lineage of a build on the snapshot in `folder`, for a run that knows no signers, such as a git hook.
    ///
    /// A signature counts only on a snapshot that came from elsewhere. Where the builds are signed, each one has to be.
    pub fn inherited_lineage(&self, folder: &Path, manifest: &[u8]) -> Result<Lineage, Error> {
        let lineages = self.lineages(folder, manifest)?;
        let has_arrived = lineages.is_empty() || lineages.contains(&None);
        let own = has_arrived.then(|| own_signature(folder, manifest)).transpose()?;
        let mut all = own.into_iter().chain(lineages.into_iter().flatten());
        Ok(all.find(|lineage| *lineage != Lineage::Unvouched).unwrap_or(Lineage::Unvouched))
    }

    /// One for each source folder that has had this snapshot; `None` where it was not built for that folder.
    fn lineages(&self, folder: &Path, manifest: &[u8]) -> Result<Vec<Option<Lineage>>, Error> {
        let digest = Digest::of(manifest);
        let lineage = |bytes: Vec<u8>| {
            let record = serde_json::from_slice::<Record>(&bytes).ok()?;
            (record.digest == digest).then_some(record.lineage)
        };
        Ok(self.records_of(folder)?.into_iter().map(lineage).collect())
    }
}

fn own_signature(folder: &Path, manifest: &[u8]) -> Result<Lineage, Error> {
    let signed = |signature| Lineage::Signed { manifest: String::from_utf8_lossy(manifest).into_owned(), signature };
    Ok(read_signature(folder)?.map_or(Lineage::Unvouched, signed))
}
