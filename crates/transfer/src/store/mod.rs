//! The folder in which a user's snapshots are kept.
//!
//! ```text
//! snapshots/<id>.<digest of the manifest>/   whole snapshots, which never change
//! folders/<digest of a path>/                for a source folder: current.json, history/, options.json, stat-cache, baseline, lock
//! successors/<digest of a manifest>          the snapshot that was made from it, with a new base
//! pins/<id>   models/   tmp/   lock
//! ```

mod collect;
mod folders;
mod lineage;
mod successors;

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use sha2::{Digest, Sha256};
use snapdex_snapshot::{Manifest, SIGNATURE};

pub use collect::{Discarded, Garbage, Reason, Retention};
pub use folders::{Current, FolderLock};
pub use lineage::Lineage;

use crate::durable::{children, create_folder, write_atomically};
use crate::error::Doing;
use crate::{Error, MANIFEST, Staging, staging};

const STAGING_PREFIX: &str = "staging-";

/// A store. Nothing is created until something is written, and readers never wait.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Store {
    root: PathBuf,
}

/// A snapshot in the store.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StoredSnapshot {
    /// What was indexed. Two builds of the same input have one id, and may have two folders.
    pub id: String,
    /// Its folder.
    pub path: PathBuf,
    /// When it was written.
    pub installed: SystemTime,
}

impl Store {
    /// The store at `$SNAPDEX_HOME`, or else in the platform's data folder.
    pub fn locate() -> Result<Self, Error> {
        let named = std::env::var_os("SNAPDEX_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
        let root = named.or_else(|| Some(dirs::data_local_dir()?.join("snapdex"))).ok_or(Error::NoHome)?;
        Ok(Self::at(std::path::absolute(&root).doing("find", &root)?))
    }

    /// The store in this folder.
    pub fn at(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into() }
    }

    /// The store's folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Where downloaded models are kept.
    pub fn models_dir(&self) -> PathBuf {
        self.root.join("models")
    }

    fn snapshots_dir(&self) -> PathBuf {
        self.root.join("snapshots")
    }

    fn temporary_dir(&self) -> PathBuf {
        self.root.join("tmp")
    }

    /// Every snapshot, newest first.
    pub fn snapshots(&self) -> Result<Vec<StoredSnapshot>, Error> {
        let mut snapshots: Vec<_> =
            children(&self.snapshots_dir())?.into_iter().filter_map(StoredSnapshot::at).collect();
        snapshots.sort_by_key(|snapshot| std::cmp::Reverse(snapshot.installed));
        Ok(snapshots)
    }

    /// The snapshot whose id starts with `prefix`. Of several with that id, the newest.
    pub fn find(&self, prefix: &str) -> Result<StoredSnapshot, Error> {
        let mut found = self.snapshots()?;
        found.retain(|snapshot| !prefix.is_empty() && snapshot.id.starts_with(&prefix.to_ascii_lowercase()));
        let mut ids: Vec<_> = found.iter().map(|snapshot| snapshot.id.clone()).collect();
        ids.sort();
        ids.dedup();
        if ids.len() > 1 {
            return Err(Error::AmbiguousId { prefix: prefix.to_owned(), ids });
        }
        found.into_iter().next().ok_or_else(|| Error::UnknownSnapshot(prefix.to_owned()))
    }

    /// The folder of the snapshot that a user named, by its folder or by its id.
    pub fn resolve(&self, snapshot: &Path) -> Result<PathBuf, Error> {
        if snapshot.is_dir() { Ok(snapshot.to_owned()) } else { Ok(self.find(&snapshot.to_string_lossy())?.path) }
    }

    /// Makes a temporary folder from which files can be renamed or hard-linked into the store.
    pub fn stage(&self) -> Result<Staging, Error> {
        Staging::create(&self.temporary_dir(), STAGING_PREFIX)
    }

    /// As [`Self::stage`], with what earlier runs had downloaded of this manifest's files.
    pub fn stage_download(&self, manifest: &Manifest) -> Result<Staging, Error> {
        let staging = self.stage()?;
        let wanted: HashSet<OsString> = manifest.files.iter().map(|file| file.sha256.to_string().into()).collect();
        for leftover in staging::leftovers(&self.temporary_dir(), STAGING_PREFIX)? {
            if staging.adopt_downloads(&leftover, |path| path.file_name().is_some_and(|name| wanted.contains(name))) {
                // What can't be removed now is left to `gc`.
                let _ = fs::remove_dir_all(leftover);
            }
        }
        Ok(staging)
    }

    /// Moves a finished snapshot into the store, where it is current for no folder.
    pub fn add(&self, staging: Staging, id: &str) -> Result<StoredSnapshot, Error> {
        let manifest = staging.path().join(MANIFEST);
        let digest = short_digest(&fs::read(&manifest).doing("read", &manifest)?);
        let path = self.snapshots_dir().join(format!("{}.{digest}", checked_id(id)?));
        create_folder(&self.snapshots_dir())?;
        // A folder of that name should hold the same bytes, but it may be damaged, so it is replaced. Its signature still
        // holds for the same manifest.
        let signature = staging.path().join(SIGNATURE);
        if path.join(SIGNATURE).is_file() && !signature.exists() {
            fs::copy(path.join(SIGNATURE), &signature).doing("write", &signature)?;
        }
        staging.install(&path)?;
        StoredSnapshot::at(path).ok_or_else(|| Error::UnknownSnapshot(id.to_owned()))
    }

    /// Sets whether the snapshots with this id are kept however old they are.
    pub fn set_pinned(&self, id: &str, is_pinned: bool) -> Result<(), Error> {
        let path = self.pin(checked_id(id)?);
        if is_pinned {
            return write_atomically(&path, b"");
        }
        match fs::remove_file(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            result => result.doing("remove", &path),
        }
    }

    /// Whether this id is pinned.
    pub fn is_pinned(&self, id: &str) -> bool {
        is_id(id) && self.pin(id).exists()
    }

    fn pin(&self, id: &str) -> PathBuf {
        self.root.join("pins").join(id)
    }
}

impl StoredSnapshot {
    fn at(path: PathBuf) -> Option<Self> {
        let (id, _) = path.file_name()?.to_str()?.split_once('.').filter(|&(id, digest)| is_id(id) && is_id(digest))?;
        let metadata = path.symlink_metadata().ok().filter(fs::Metadata::is_dir)?;
        Some(Self { id: id.to_owned(), installed: metadata.modified().ok()?, path })
    }
}

fn is_id(text: &str) -> bool {
    (1..=128).contains(&text.len()) && text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
}

fn checked_id(id: &str) -> Result<&str, Error> {
    if is_id(id) { Ok(id) } else { Err(Error::MalformedId(id.to_owned())) }
}

fn short_digest(bytes: &[u8]) -> String {
    hex::encode(&Sha256::digest(bytes)[..8])
}
