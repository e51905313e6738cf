//! Puts a snapshot together from files that arrive, and files that are here already.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use sha2::{Digest as _, Sha256};
use snapdex_snapshot::{Digest, FileEntry, MANIFEST, Manifest, SIGNATURE, SUMS, check_parts};

use crate::durable::create_folder;
use crate::error::Doing;
use crate::{Admitted, Envelope, Error};

const BUFFER: usize = 128 << 10;

/// A snapshot on its way into an empty folder.
pub(crate) struct Assembly<'a> {
    envelope: &'a Envelope,
    folder: PathBuf,
    /// The paths that hold checked bytes.
    placed: HashSet<&'a str>,
}

impl<'a> Assembly<'a> {
    /// Starts with every file that one of the `neighbours`, which are snapshots, has undamaged.
    pub fn new(admitted: &'a Admitted, folder: &Path, neighbours: &[PathBuf]) -> Result<Self, Error> {
        let mut assembly = Self { envelope: &admitted.envelope, folder: folder.to_owned(), placed: HashSet::new() };
        let mut copies: HashMap<Digest, Vec<PathBuf>> =
            admitted.manifest().files.iter().map(|entry| (entry.sha256, Vec::new())).collect();
        for neighbour in neighbours {
            for entry in Manifest::read(neighbour).map(|manifest| manifest.files).unwrap_or_default() {
                copies.entry(entry.sha256).and_modify(|paths| paths.push(neighbour.join(&entry.path)));
            }
        }
        assembly.take_copies(|entry| copies[&entry.sha256].clone())?;
        Ok(assembly)
    }

    /// The files that are still to come.
    pub fn missing(&self) -> Vec<&'a FileEntry> {
        self.envelope.manifest.files.iter().filter(|entry| !self.has(entry)).collect()
    }

    pub fn has(&self, entry: &FileEntry) -> bool {
        self.placed.contains(entry.path.as_str())
    }

    /// The bytes of the files that are in place.
    pub fn size(&self) -> u64 {
        self.envelope.manifest.files.iter().filter(|entry| self.has(entry)).map(|entry| entry.size).sum()
    }

    /// Links each missing file to the first of its `candidates` that has the listed bytes.
    pub fn take_copies(&mut self, candidates: impl Fn(&FileEntry) -> Vec<PathBuf> + Sync) -> Result<(), Error> {
        let find = |entry| Some((entry, candidates(entry).into_iter().find(|path| holds(path, entry))?));
        for (entry, copy) in self.missing().into_par_iter().filter_map(find).collect::<Vec<_>>() {
            let path = self.place(entry)?;
            // Links can't cross file systems, and some have none.
            if fs::hard_link(&copy, &path).is_err() {
                File::open(&copy)
                    .and_then(|mut copy| io::copy(&mut copy, &mut File::create_new(&path)?))
                    .doing("write", &path)?;
            }
        }
        Ok(())
    }

    /// Where to create a missing file. The caller checks its bytes, or gives the assembly up.
    pub fn place(&mut self, entry: &'a FileEntry) -> Result<PathBuf, Error> {
        let path = self.folder.join(&entry.path);
        create_folder(path.parent().unwrap_or(&self.folder))?;
        self.placed.insert(&entry.path);
        Ok(path)
    }

    /// Adds the manifest, and checks that the snapshot opens.
    pub fn finish(self) -> Result<(), Error> {
        let Envelope { manifest, bytes, signature } = self.envelope;
        let write = |name: &str, bytes: &[u8]| {
            let path = self.folder.join(name);
            fs::write(&path, bytes).doing("write", &path)
        };
        write(SUMS, manifest.sums(bytes).as_bytes())?;
        signature.iter().try_for_each(|signature| write(SIGNATURE, signature.as_bytes()))?;
        write(MANIFEST, bytes)?;
        Ok(check_parts(&self.folder)?)
    }
}

/// Whether `path` is a regular file with the entry's bytes.
fn holds(path: &Path, entry: &FileEntry) -> bool {
    path.symlink_metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() == entry.size)
        && File::open(path).is_ok_and(|file| digest(file, drop, |_| Ok(())) == Ok(entry.sha256))
}

/// The digest of what `reader` gives, which also goes to `consume`.
pub(crate) fn digest<E>(
    mut reader: impl Read,
    unreadable: impl Fn(io::Error) -> E,
    mut consume: impl FnMut(&[u8]) -> Result<(), E>,
) -> Result<Digest, E> {
    let (mut hasher, mut buffer) = (Sha256::new(), Vec::with_capacity(BUFFER));
    while (&mut reader).take(BUFFER as u64).read_to_end(&mut buffer).map_err(&unreadable)? > 0 {
        hasher.update(&buffer);
        consume(&buffer)?;
        buffer.clear();
    }
    Ok(Digest(hasher.finalize().into()))
}

/// What it took to move a snapshot.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize)]
pub struct Moved {
    /// Compressed bytes that were sent or received.
    pub bytes_transferred: u64,
    /// Bytes of the snapshot that the other side had already.
    pub bytes_reused: u64,
}

/// Is told how many of how many bytes are done.
pub type Progress<'a> = &'a dyn Fn(u64, u64);
