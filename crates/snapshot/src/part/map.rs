//! The one place that maps files.

#![allow(unsafe_code)]

use std::fs::File;
use std::path::Path;

use memmap2::Mmap;
use stable_deref_trait::StableDeref;

use super::blob::SharedBytes;
use crate::{Error, Result};

// SAFETY: the bytes belong to the blob behind its `Arc`. They are never changed, and stay where they are when the
// handle moves.
unsafe impl StableDeref for SharedBytes {}

/// Maps the regular file at `path` for reading.
pub(crate) fn map(path: &Path) -> Result<Mmap> {
    // Opening a FIFO would block.
    if !path.metadata().map_err(Error::reading(path))?.is_file() {
        return Err(Error::Missing(path.to_owned()));
    }
    let file = File::open(path).map_err(Error::reading(path))?;
    // SAFETY: a mapping is sound while its file is not changed in place. Snapshot files are written once, under
    // a temporary name, and are afterwards only linked, renamed or unlinked, which leaves mappings intact.
    unsafe { Mmap::map(&file) }.map_err(Error::io("map", path))
}
