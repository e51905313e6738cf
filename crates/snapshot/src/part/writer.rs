//! Filling a part, and sealing it with its hashes.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;
use sha2::{Digest as _, Sha256};

use super::blob::{BLOCK, HASH, block_hashes};
use super::{BLOCKS, Blob, INDEX, Index, Part, files_under};
use crate::{Digest, Error, FileEntry, Result};

const BUFFER: usize = 16 * BLOCK;

/// Where a part's files go while it is written. Clones write to the same part.
#[derive(Debug, Clone)]
pub struct PartWriter(Place);

#[derive(Debug, Clone)]
enum Place {
    Folder(PathBuf),
    Memory(Arc<Mutex<BTreeMap<String, Blob>>>),
}

impl PartWriter {
    /// A part that never touches the disk.
    pub fn in_memory() -> Self {
        Self(Place::Memory(Arc::default()))
    }

    pub(crate) fn in_folder(folder: PathBuf) -> Result<Self> {
        fs::create_dir_all(&folder).map_err(Error::io("create", &folder))?;
        Ok(Self(Place::Folder(folder)))
    }

    /// Its folder, unless it is in memory. Whatever a library leaves there is sealed with the rest.
    pub fn folder(&self) -> Option<&Path> {
        match &self.0 {
            Place::Folder(folder) => Some(folder),
            Place::Memory(_) => None,
        }
    }

    /// Starts the file called `name`, which may lie in a subfolder.
    pub fn create(&self, name: &str) -> Result<PartFile> {
        let Some(folder) = self.folder() else {
            return Ok(PartFile { part: self.clone(), path: name.into(), sink: Sink::Memory(Vec::new()), len: 0 });
        };
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder)).map_err(Error::io("create", &path))?;
        let file = File::create_new(&path).map_err(Error::io("create", &path))?;
        Ok(PartFile { part: self.clone(), path, sink: Sink::File(BufWriter::with_capacity(BUFFER, file)), len: 0 })
    }

    /// Writes the whole file called `name`.
    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let mut file = self.create(name)?;
        file.append(bytes)?;
        file.close()
    }

    /// Ends a part in memory. A part on disk is ended by its [`SnapshotWriter`](crate::SnapshotWriter).
    pub fn into_memory_part(self) -> Part {
        let blobs = match self.0 {
            Place::Memory(blobs) => std::mem::take(&mut *blobs.lock().unwrap_or_else(PoisonError::into_inner)),
            Place::Folder(_) => BTreeMap::new(),
        };
        Part { blobs, disk: None, is_loose: true }
    }

    /// Hashes the files in `folder`, adds `blocks` and `part.json`, and gives the digest of the latter.
    pub(crate) fn seal(folder: &Path) -> Result<Digest> {
        let hashed = files_under(folder)?.into_par_iter().map(|name| {
            let path = folder.join(&name);
            hash_file(&path, name).map_err(Error::io("read", &path))
        });
        let (files, hashes): (Vec<_>, Vec<_>) = hashed.collect::<Result<Vec<_>>>()?.into_iter().unzip();
        let hashes = hashes.concat();
        let index = Index {
            files,
            blocks: FileEntry { path: BLOCKS.into(), size: hashes.len() as u64, sha256: Digest::of(&hashes) },
            block_hashes: block_hashes(&hashes).as_chunks::<HASH>().0.iter().copied().map(Digest).collect(),
        };
        let index = serde_json::to_vec(&index).map_err(|cause| Error::malformed(&folder.join(INDEX), cause))?;
        let writer = Self(Place::Folder(folder.to_owned()));
        writer.write(BLOCKS, &hashes)?;
        writer.write(INDEX, &index)?;
        Ok(Digest::of(&index))
    }
}

fn hash_file(path: &Path, name: String) -> io::Result<(FileEntry, Vec<u8>)> {
    let mut file = File::open(path)?;
    let (mut whole, mut blocks, mut size) = (Sha256::new(), Vec::new(), 0);
    let mut buffer = Vec::with_capacity(BUFFER);
    while (&mut file).take(BUFFER as u64).read_to_end(&mut buffer)? > 0 {
        whole.update(&buffer);
        blocks.extend(block_hashes(&buffer));
        size += buffer.len() as u64;
        buffer.clear();
    }
    Ok((FileEntry { path: name, size, sha256: Digest(whole.finalize().into()) }, blocks))
}

/// One file of a part while it is written. It counts only once [closed](Self::close).
#[derive(Debug)]
pub struct PartFile {
    part: PartWriter,
    path: PathBuf,
    sink: Sink,
    len: u64,
}

#[derive(Debug)]
enum Sink {
    File(BufWriter<File>),
    Memory(Vec<u8>),
}

impl PartFile {
    /// Where it is, for messages.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Appends `bytes`, and gives the file's new size.
    pub fn append(&mut self, bytes: &[u8]) -> Result<u64> {
        self.write_all(bytes).map_err(Error::io("write", &self.path))?;
        Ok(self.len)
    }

    /// Ends the file.
    pub fn close(self) -> Result<()> {
        match (self.sink, self.part.0) {
            (Sink::File(mut file), _) => file.flush().map_err(Error::io("write", &self.path))?,
            (Sink::Memory(bytes), Place::Memory(blobs)) => {
                let name = self.path.to_string_lossy().into_owned();
                blobs.lock().unwrap_or_else(PoisonError::into_inner).insert(name, Blob::owned(self.path, bytes));
            }
            (Sink::Memory(_), Place::Folder(_)) => {}
        }
        Ok(())
    }
}

impl Write for PartFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = match &mut self.sink {
            Sink::File(file) => file.write(bytes)?,
            Sink::Memory(memory) => memory.write(bytes)?,
        };
        self.len += written as u64;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        match &mut self.sink {
            Sink::File(file) => file.flush(),
            Sink::Memory(_) => Ok(()),
        }
    }
}
