//! Reading a bundle. A name in the archive is only ever looked up in the manifest, and never used as a path.

use std::cell::Cell;
use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use snapdex_snapshot::{Digest, MANIFEST, SIGNATURE, SUMS};
use tar::{Archive, Entries, Entry};

use super::{INSTRUCTIONS, PROGRAMS, SNAPSHOT};
use crate::assembly::{Assembly, digest};
use crate::envelope::MAX_MANIFEST;
use crate::error::Doing;
use crate::signature::MAX_SIGNATURE;
use crate::{Admitted, Error, Moved, Progress, Signers};

/// The most bytes between two entries, or after the last: headers, long names and padding.
const MAX_GAP: u64 = 1 << 20;
const MAX_PROGRAM: u64 = 4 << 30;

/// Fills the empty `folder` with the snapshot of the bundle at `path`, and checks every byte.
///
/// Files that one of the `neighbours` has are linked, whether or not the bundle has them too.
pub fn import(
    path: &Path,
    signers: Option<&Signers>,
    folder: &Path,
    neighbours: &[PathBuf],
    progress: Progress,
) -> Result<(Admitted, Moved), Error> {
    let (read, allowance) = (Cell::new(0), Cell::new(0));
    let file = File::open(path).doing("read", path)?;
    let total = file.metadata().doing("read", path)?.len();
    let counted = Watched(file, |count| {
        read.set(read.get() + count);
        progress(read.get(), total);
        Ok(())
    });
    let decoder = zstd::Decoder::new(counted).doing("read", path)?;
    let mut archive = Archive::new(Watched(decoder, |count| {
        let left = u64::checked_sub(allowance.get(), count);
        left.map(|left| allowance.set(left)).ok_or_else(|| io::Error::other("it has more bytes than it declares"))
    }));
    let entries = archive.entries().map_err(|cause| unreadable(path, &cause))?;
    let mut reader = Reader { path, entries, allowance: &allowance, seen: HashSet::new(), pending: None };
    let admitted = reader.admit(signers)?;
    let mut assembly = Assembly::new(&admitted, folder, neighbours)?;
    let bytes_reused = assembly.size();
    while let Some((name, entry)) = reader.next()? {
        reader.receive(&name, entry, &admitted, &mut assembly)?;
    }
    // The frame's checksum comes after the archive's end.
    let mut rest = Vec::new();
    archive.into_inner().read_to_end(&mut rest).map_err(|cause| unreadable(path, &cause))?;
    if rest.iter().any(|&byte| byte != 0) {
        return Err(refused(path, "it has bytes after the end of its archive".to_owned()));
    }
    if let Some(file) = assembly.missing().first() {
        let problem = format!("it lacks {}, and no snapshot here has that file", file.path);
        let remedy = "If it was made with --since, import that snapshot first or name its folder with --base.";
        return Err(Error::Refused { origin: path.to_owned(), problem, remedy });
    }
    assembly.finish()?;
    Ok((admitted, Moved { bytes_transferred: read.get(), bytes_reused }))
}

/// A reader that tells a function how many bytes each read gave, and fails if that does.
struct Watched<R, F: Fn(u64) -> io::Result<()>>(R, F);

impl<R: Read, F: Fn(u64) -> io::Result<()>> Read for Watched<R, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        self.1(count as u64).map(|()| count)
    }
}

type Named<'a, R> = (String, Entry<'a, R>);

struct Reader<'a, R: Read> {
    path: &'a Path,
    entries: Entries<'a, R>,
    /// How many more bytes may be decompressed. It keeps a header's claims from filling the memory.
    allowance: &'a Cell<u64>,
    seen: HashSet<String>,
    /// An entry that turned out not to be the signature.
    pending: Option<Named<'a, R>>,
}

impl<'a, R: Read> Reader<'a, R> {
    fn next(&mut self) -> Result<Option<Named<'a, R>>, Error> {
        if self.pending.is_some() {
            return Ok(self.pending.take());
        }
        self.allowance.set(MAX_GAP);
        let Some(entry) = self.entries.next() else { return Ok(None) };
        let entry = entry.map_err(|cause| unreadable(self.path, &cause))?;
        let (name, kind) = (String::from_utf8_lossy(&entry.path_bytes()).into_owned(), entry.header().entry_type());
        let problem = if name.starts_with(['/', '\\']) || name.contains(':') {
            "has an absolute path"
        } else if name.split(['/', '\\']).any(|part| part == "..") {
            "has `..` in its path"
        } else if kind.is_symlink() || kind.is_hard_link() {
            "is a link"
        } else if !kind.is_file() {
            "is not a regular file"
        } else if !self.seen.insert(name.clone()) {
            "is repeated"
        } else {
            self.allowance.set(entry.size());
            return Ok(Some((name, entry)));
        };
        Err(self.bad_entry(&name, problem))
    }

    fn admit(&mut self, signers: Option<&Signers>) -> Result<Admitted, Error> {
        let manifest = self.small_file(MANIFEST, MAX_MANIFEST)?;
        let manifest =
            manifest.ok_or_else(|| refused(self.path, format!("it does not start with {SNAPSHOT}{MANIFEST}")))?;
        let signature = self.small_file(SIGNATURE, MAX_SIGNATURE)?;
        let signature = signature.map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Admitted::new(manifest, signature, signers, self.path)
    }

    /// The bytes of the next entry, if that is the snapshot's file called `wanted`.
    fn small_file(&mut self, wanted: &str, limit: u64) -> Result<Option<Vec<u8>>, Error> {
        self.pending = self.next()?;
        let is_wanted = |(name, _): &mut Named<R>| name.strip_prefix(SNAPSHOT) == Some(wanted);
        let Some((name, mut entry)) = self.pending.take_if(is_wanted) else { return Ok(None) };
        if entry.size() > limit {
            return Err(self.bad_entry(&name, "is too large"));
        }
        let mut bytes = Vec::new();
        entry.read_to_end(&mut bytes).map_err(|cause| unreadable(self.path, &cause))?;
        Ok(Some(bytes))
    }

    fn receive<'m>(
        &self,
        name: &str,
        entry: Entry<R>,
        admitted: &'m Admitted,
        assembly: &mut Assembly<'m>,
    ) -> Result<(), Error> {
        let (manifest, inner) = (admitted.manifest(), name.strip_prefix(SNAPSHOT));
        let listed = inner.and_then(|path| manifest.file(path));
        let (size, expected) = match listed {
            Some(file) => (file.size, Some(file.sha256)),
            None if inner == Some(SUMS) => {
                let sums = manifest.sums(&admitted.envelope.bytes);
                (sums.len() as u64, Some(Digest::of(sums.as_bytes())))
            }
            None if name == INSTRUCTIONS || PROGRAMS.contains(&name) => (entry.size().min(MAX_PROGRAM), None),
            None => return Err(self.bad_entry(name, "is not listed in the manifest")),
        };
        if entry.size() != size {
            let problem = format!("has {} bytes, and the manifest declares {size}", entry.size());
            return Err(self.bad_entry(name, &problem));
        }
        let target = listed.filter(|file| !assembly.has(file)).map(|file| assembly.place(file)).transpose()?;
        let create = |path: PathBuf| File::create_new(&path).doing("create", &path).map(|file| (file, path));
        let mut target = target.map(create).transpose()?;
        let write =
            |bytes: &[u8]| target.iter_mut().try_for_each(|(file, path)| file.write_all(bytes).doing("write", path));
        let found = digest(entry, |cause| unreadable(self.path, &cause), write)?;
        if expected.is_some_and(|expected| expected != found) {
            return Err(self.bad_entry(name, "does not match its checksum"));
        }
        Ok(())
    }

    fn bad_entry(&self, name: &str, problem: &str) -> Error {
        refused(self.path, format!("its entry {:?} {problem}", String::from_iter(name.chars().take(200))))
    }
}

fn unreadable(path: &Path, cause: &io::Error) -> Error {
    refused(path, format!("it is damaged, cut short or no bundle ({cause})"))
}

fn refused(path: &Path, problem: String) -> Error {
    let remedy = "Copy it again, or make it again with `snapdex bundle`.";
    Error::Refused { origin: path.to_owned(), problem, remedy }
}
