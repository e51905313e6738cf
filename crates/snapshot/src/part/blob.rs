//! A file whose blocks are verified on first use.

use std::fmt;
use std::ops::{Deref, Range};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use stable_deref_trait::StableDeref;

use super::map::Mapping;
use crate::{Digest, Error, Result};

/// The bytes that one hash covers.
pub(crate) const BLOCK: usize = 16 * 1024;
pub(crate) const HASH: usize = 32;

/// The BLAKE3 hash of each block of `bytes`, end to end.
pub(crate) fn block_hashes(bytes: &[u8]) -> Vec<u8> {
    bytes.chunks(BLOCK).flat_map(|block| *blake3::hash(block).as_bytes()).collect()
}

/// One file of a [`Part`](crate::Part). Cloning it is cheap.
#[derive(Clone)]
pub struct Blob(Arc<Inner>);

struct Inner {
    path: PathBuf,
    bytes: Bytes,
}

enum Bytes {
    /// Made by this process, so there is nothing to check.
    Owned(Vec<u8>),
    Mapped {
        map: Mapping,
        hashes: Blob,
        first_hash: usize,
        checked: Box<[AtomicBool]>,
    },
}

impl Blob {
    pub(crate) fn owned(path: PathBuf, bytes: Vec<u8>) -> Self {
        Self(Arc::new(Inner { path, bytes: Bytes::Owned(bytes) }))
    }

    /// A mapped file, whose block hashes stand in `hashes` from number `first_hash` on.
    pub(crate) fn mapped(path: PathBuf, map: Mapping, hashes: Self, first_hash: usize) -> Self {
        let checked = (0..map.len().div_ceil(BLOCK)).map(|_| AtomicBool::new(false)).collect();
        Self(Arc::new(Inner { path, bytes: Bytes::Mapped { map, hashes, first_hash, checked } }))
    }

    /// Where it is, for messages.
    pub fn path(&self) -> &Path {
        &self.0.path
    }

    /// Its size in bytes.
    pub fn len(&self) -> usize {
        match &self.0.bytes {
            Bytes::Owned(bytes) => bytes.len(),
            Bytes::Mapped { map, .. } => map.len(),
        }
    }

    /// Whether it has no bytes.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The bytes in `range`, verified.
    #[inline(always)]
    pub fn slice(&self, range: Range<usize>) -> Result<&[u8]> {
        // Nearly every read is of a few bytes in a block that was verified before.
        let known = match &self.0.bytes {
            Bytes::Owned(bytes) => bytes.get(range.clone()),
            Bytes::Mapped { map, checked, .. } => {
                let (first, last) = (range.start / BLOCK, range.end.wrapping_sub(1) / BLOCK);
                let is_checked = first == last && checked.get(first).is_some_and(|it| it.load(Ordering::Relaxed));
                map.get(range.clone()).filter(|_| is_checked)
            }
        };
        known.map_or_else(|| self.verify(range), Ok)
    }

    #[cold]
    #[inline(never)]
    fn verify(&self, range: Range<usize>) -> Result<&[u8]> {
        let outside = || self.malformed("a range lies outside the file");
        match &self.0.bytes {
            Bytes::Owned(bytes) => bytes.get(range).ok_or_else(outside),
            Bytes::Mapped { map, hashes, first_hash, checked } => {
                let bytes = map.get(range.clone()).ok_or_else(outside)?;
                for block in range.start / BLOCK..range.end.div_ceil(BLOCK) {
                    if !checked[block].load(Ordering::Relaxed) {
                        self.check_block(map, block, hashes, first_hash + block)?;
                        checked[block].store(true, Ordering::Relaxed);
                    }
                }
                Ok(bytes)
            }
        }
    }

    /// The bytes in `range`, verified, with a handle that keeps them alive.
    pub(crate) fn shared(&self, range: Range<usize>) -> Result<SharedBytes> {
        self.slice(range.clone())?;
        Ok(SharedBytes { blob: self.clone(), range })
    }

    /// All of its bytes, verified.
    pub fn all(&self) -> Result<&[u8]> {
        self.slice(0..self.len())
    }

    /// An error saying that this file makes no sense.
    #[cold]
    pub fn malformed(&self, problem: impl ToString) -> Error {
        Error::malformed(self.path(), problem)
    }

    #[cold]
    fn check_block(&self, bytes: &[u8], block: usize, hashes: &Self, hash: usize) -> Result<()> {
        let mut expected = Digest::default();
        expected.0.copy_from_slice(hashes.slice(hash * HASH..(hash + 1) * HASH)?);
        let found = blake3::hash(&bytes[block * BLOCK..bytes.len().min((block + 1) * BLOCK)]);
        Digest(*found.as_bytes()).check(expected, self.path())
    }
}

/// A range of a [`Blob`] that has been verified.
pub(crate) struct SharedBytes {
    blob: Blob,
    range: Range<usize>,
}

impl Deref for SharedBytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match &self.blob.0.bytes {
            Bytes::Owned(bytes) => &bytes[self.range.clone()],
            Bytes::Mapped { map, .. } => &map[self.range.clone()],
        }
    }
}

// SAFETY: the bytes belong to the blob behind its `Arc`, and stay where they are when the handle moves.
#[allow(unsafe_code)]
unsafe impl StableDeref for SharedBytes {}

impl fmt::Debug for Blob {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Blob").field(&self.path()).finish()
    }
}
