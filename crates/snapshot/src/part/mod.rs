//! A part is a folder that is written once and shared whole between snapshots: a layer, or the model.
//!
//! The chain of trust runs from the manifest to `part.json`, from there to the blocks of `blocks`, and from
//! those to the blocks of every other file. Two levels keep the cost of opening flat.

mod blob;
mod map;
mod writer;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

pub use blob::Blob;
pub use map::lost_mappings;
pub(crate) use map::map;
pub use writer::{PartFile, PartWriter};

use crate::manifest::check_entries;
use crate::{Digest, Error, FileEntry, Result};

pub(crate) const INDEX: &str = "part.json";
const BLOCKS: &str = "blocks";

/// The contents of `part.json`.
#[derive(Debug, Serialize, Deserialize)]
struct Index {
    /// In the order of their hashes in `blocks`.
    files: Vec<FileEntry>,
    blocks: FileEntry,
    /// The hashes of the blocks of `blocks`.
    block_hashes: Vec<Digest>,
}

/// The files of one layer or model, on disk or in memory.
#[derive(Debug, Clone)]
pub struct Part {
    blobs: BTreeMap<String, Blob>,
    disk: Option<OnDisk>,
    /// It belongs to no snapshot, as a layer of uncommitted edits does not.
    pub(crate) is_loose: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct OnDisk {
    pub(crate) folder: PathBuf,
    /// Of `part.json`, and so of every byte.
    pub(crate) digest: Digest,
    /// Every file, `part.json` too.
    pub(crate) entries: Vec<FileEntry>,
}

impl Part {
    /// Maps every file at once, so that a part stays readable after its folder is removed.
    pub(crate) fn open(folder: &Path, digest: Digest) -> Result<Self> {
        let path = folder.join(INDEX);
        let bytes = map(&path)?;
        Digest::of(&bytes).check(digest, &path)?;
        let index: Index = serde_json::from_slice(&bytes).map_err(|cause| Error::malformed(&path, cause))?;
        check_entries(&index.files, &path)?;
        if index.blocks.path != BLOCKS {
            return Err(Error::malformed(&path, "it names no file of block hashes"));
        }
        let open = |entry: &FileEntry, hashes: &Blob, first_hash: usize| {
            let path = folder.join(&entry.path);
            let map = map(&path)?;
            entry.check_size(map.len() as u64, &path)?;
            Ok::<_, Error>(Blob::mapped(path, map, hashes.clone(), first_hash))
        };
        let top = Blob::owned(path.clone(), index.block_hashes.iter().flat_map(|hash| hash.0).collect());
        let hashes = open(&index.blocks, &top, 0)?;
        let (mut blobs, mut first_hash) = (BTreeMap::new(), 0);
        for entry in &index.files {
            let blob = open(entry, &hashes, first_hash)?;
            first_hash += blob.len().div_ceil(blob::BLOCK);
            blobs.insert(entry.path.clone(), blob);
        }
        let mut entries = index.files;
        entries.extend([index.blocks, FileEntry { path: INDEX.into(), size: bytes.len() as u64, sha256: digest }]);
        Ok(Self { blobs, disk: Some(OnDisk { folder: folder.to_owned(), digest, entries }), is_loose: false })
    }

    /// The file called `name`, if there is one.
    pub fn get(&self, name: &str) -> Option<&Blob> {
        self.blobs.get(name)
    }

    /// The file called `name`, which has to be there.
    pub fn blob(&self, name: &str) -> Result<&Blob> {
        self.get(name).ok_or_else(|| Error::Missing(self.folder().unwrap_or(Path::new("")).join(name)))
    }

    /// The files under the folder `name`, by their paths from there.
    pub fn blobs_under<'a>(&'a self, name: &'a str) -> impl Iterator<Item = (&'a str, &'a Blob)> {
        self.blobs.iter().filter_map(move |(path, blob)| Some((path.strip_prefix(name)?.strip_prefix('/')?, blob)))
    }

    /// Its folder, unless it is in memory.
    pub fn folder(&self) -> Option<&Path> {
        self.disk.as_ref().map(|disk| disk.folder.as_path())
    }

    /// The bytes of its files.
    pub fn size(&self) -> u64 {
        self.blobs.values().map(|blob| blob.len() as u64).sum()
    }

    /// Verifies the subfolder `name` whole, for a library that opens files by itself, and gives its path.
    /// Gives `None` if there is no such folder on disk.
    pub fn verified_folder(&self, name: &str) -> Result<Option<PathBuf>> {
        let Some(folder) = self.folder().filter(|_| self.blobs_under(name).next().is_some()) else {
            return Ok(None);
        };
        for (_, blob) in self.blobs_under(name) {
            blob.all()?;
        }
        let folder = folder.join(name);
        match files_under(&folder)?.into_iter().find(|path| self.get(&format!("{name}/{path}")).is_none()) {
            Some(extra) => Err(Error::Extra(folder.join(extra))),
            None => Ok(Some(folder)),
        }
    }

    pub(crate) fn disk(&self) -> Option<&OnDisk> {
        self.disk.as_ref()
    }
}

/// The sorted paths of all that is not a folder under `root`. Links are not followed.
pub(crate) fn files_under(root: &Path) -> Result<Vec<String>> {
    let (mut files, mut pending) = (Vec::new(), vec![(root.to_owned(), String::new())]);
    while let Some((folder, prefix)) = pending.pop() {
        for entry in fs::read_dir(&folder).map_err(Error::reading(&folder))? {
            let entry = entry.map_err(Error::io("read", &folder))?;
            let path = format!("{prefix}{}", entry.file_name().to_string_lossy());
            if entry.file_type().map_err(Error::io("read", &folder))?.is_dir() {
                pending.push((entry.path(), path + "/"));
            } else {
                files.push(path);
            }
        }
    }
    files.sort_unstable();
    Ok(files)
}
