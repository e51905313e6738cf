//! Checking every byte of a snapshot at once.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::Path;

use rayon::prelude::*;

use crate::part::{files_under, map};
use crate::{Digest, Error, FileEntry, MANIFEST, Manifest, Result, SIGNATURE, SUMS, Snapshot};

/// What [`verify`] found.
#[derive(Debug)]
pub struct Verified {
    /// The snapshot's manifest.
    pub manifest: Manifest,
    /// The bytes that it was read from, which are what a signature covers.
    pub manifest_bytes: Vec<u8>,
    /// Each file that is missing, altered or extra. The snapshot is whole if there is none.
    pub problems: Vec<Error>,
}

/// Compares every file in `folder` with the manifest. It is an error if the manifest itself can't be trusted.
pub fn verify(folder: &Path) -> Result<Verified> {
    let (manifest, manifest_bytes) = Manifest::read_with_bytes(folder)?;
    let mut largest_first: Vec<_> = manifest.files.iter().collect();
    largest_first.sort_by_key(|entry| Reverse(entry.size));
    let checks = largest_first.into_iter().par_bridge().filter_map(|entry| check_file(folder, entry).err());
    let mut problems: Vec<_> = checks.collect();
    problems.sort_by_cached_key(ToString::to_string);

    let is_listed = |path: &str| [MANIFEST, SIGNATURE, SUMS].contains(&path) || manifest.file(path).is_some();
    let extra = files_under(folder)?.into_iter().filter(|path| !is_listed(path));
    problems.extend(extra.map(|path| Error::Extra(folder.join(path))));
    if problems.is_empty() {
        problems.extend(check_parts(folder).err());
    }
    Ok(Verified { manifest, manifest_bytes, problems })
}

fn check_file(folder: &Path, entry: &FileEntry) -> Result<()> {
    let path = folder.join(&entry.path);
    let bytes = map(&path)?;
    entry.check_size(bytes.len() as u64, &path)?;
    // One call maps every page, where faults would map sixteen at a time. An older kernel refuses, which is no harm.
    #[cfg(target_os = "linux")]
    let _ = bytes.advise(memmap2::Advice::PopulateRead);
    Digest::of(&bytes).check(entry.sha256, &path)
}

/// Checks that the tables open, and that the parts list the same files as the manifest does.
pub fn check_parts(folder: &Path) -> Result<()> {
    let snapshot = Snapshot::open(folder)?;
    let parts = snapshot.view().layers().iter().map(|place| place.layer.part()).chain(snapshot.model());
    let parts = parts.chain(snapshot.histories().values().flat_map(|history| history.parts()));
    let parts = parts.chain(snapshot.coverages().values().map(|coverage| coverage.part()));
    let mut listed = BTreeSet::new();
    for disk in parts.filter_map(|part| part.disk()) {
        listed.extend(disk.entries.iter().map(|entry| (disk.folder.join(&entry.path), entry.sha256)));
    }
    let expected = snapshot.manifest().files.iter().map(|entry| (folder.join(&entry.path), entry.sha256)).collect();
    match listed.symmetric_difference(&expected).next() {
        Some((path, _)) => Err(Error::malformed(path, "the manifest and its part's own list disagree about it")),
        None => Ok(()),
    }
}
