//! Lists the tracked files, from git's index (see `gitformat-index(5)`).

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;

use crate::{EntryKind, Error, Repository, Side, Subtree, read_if_present};

/// The times, ids, mode and size that start an entry.
const STAT_BYTES: usize = 40;
const MODE_OFFSET: usize = 24;
const EXTENDED_FLAG: u16 = 0x4000;
/// Among the extended flags.
const SKIP_WORKTREE_FLAG: u16 = 0x4000;

/// The paths in git's index, relative to the checkout's top folder. A submodule is one path.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct TrackedFiles {
    sorted: Vec<String>,
    sparse: Vec<String>,
    /// Of all but the regular files.
    kinds: HashMap<String, EntryKind>,
}

impl TrackedFiles {
    /// Whether this file or submodule is tracked.
    pub fn contains(&self, path: &str) -> bool {
        self.sorted.binary_search_by(|tracked| tracked.as_str().cmp(path)).is_ok()
    }

    /// The paths that git does not expect on disk, as outside a sparse checkout's cone, in order.
    pub fn sparse(&self) -> &[String] {
        &self.sparse
    }

    /// Whether git tracks this path as that kind of entry, which is not [`EntryKind::File`].
    pub fn is(&self, path: &str, kind: EntryKind) -> bool {
        self.kinds.get(path) == Some(&kind)
    }

    fn push(&mut self, path: &[u8], mode: u32, is_sparse: bool) {
        let (path, kind) = (String::from_utf8_lossy(path).into_owned(), EntryKind::of_mode(mode));
        if kind != EntryKind::File {
            self.kinds.insert(path.clone(), kind);
        }
        self.sparse.extend(is_sparse.then(|| path.clone()));
        self.sorted.push(path);
    }

    /// Whether anything below this folder is tracked.
    pub fn has_any_in(&self, folder: &str) -> bool {
        let prefix = format!("{folder}/");
        let first = self.sorted.partition_point(|tracked| *tracked < prefix);
        self.sorted.get(first).is_some_and(|tracked| tracked.starts_with(&prefix))
    }
}

impl Repository {
    /// The tracked files. Only a split or a sparse index, or one of an unknown version, needs the `git` program.
    pub fn tracked_files(&self) -> Result<TrackedFiles, Error> {
        let Some(index) = read_if_present(&self.git_dir().join("index"))? else { return Ok(TrackedFiles::default()) };
        let mut files = match parse_index(&index, if self.uses_sha256() { 32 } else { 20 }) {
            Some(files) => files,
            None => {
                let (listing, mut files) = (self.run("ls-files", ["-z", "-t", "--stage"])?, TrackedFiles::default());
                let entries = listing.split(|&byte| byte == 0).filter_map(parse_listed);
                entries.for_each(|(path, mode, is_sparse)| files.push(path, mode, is_sparse));
                files
            }
        };
        for paths in [&mut files.sorted, &mut files.sparse] {
            paths.sort_unstable();
            paths.dedup();
        }
        Ok(files)
    }

    /// Whether any tracked file may be [sparse](TrackedFiles::sparse), which version 2 of the index has no flag for.
    pub fn may_be_sparse(&self) -> bool {
        let (index, mut header) = (self.git_dir().join("index"), [0; 8]);
        let has_header = index.is_file() && File::open(index).and_then(|mut file| file.read_exact(&mut header)).is_ok();
        has_header && (header[7] != 2 || self.git_dir().join("info/sparse-checkout").exists())
    }

    /// The bytes of a [sparse](TrackedFiles::sparse) file, or of what it links to. A partial clone may lack them.
    pub fn sparse_file(&self, tracked: &TrackedFiles, path: &str) -> Result<Option<Vec<u8>>, Error> {
        let top = Subtree { repository: self.clone(), prefix: String::new(), screen: None };
        // Git follows links only within a commit.
        if tracked.is(path, EntryKind::Link) {
            top.linked_file_at("HEAD", path)
        } else {
            top.file_at(&Side::Index, path)
        }
    }
}

/// The path, mode and sparseness in `S 100644 ID 0\tPATH`.
fn parse_listed(entry: &[u8]) -> Option<(&[u8], u32, bool)> {
    let mode = u32::from_str_radix(str::from_utf8(entry.get(2..8)?).ok()?, 8).ok()?;
    Some((entry.splitn(2, |&byte| byte == b'\t').nth(1)?, mode, entry.starts_with(b"S ")))
}

fn parse_index(index: &[u8], id_bytes: usize) -> Option<TrackedFiles> {
    let mut rest = index.strip_prefix(b"DIRC")?;
    let version = Some(u32::from_be_bytes(take(&mut rest)?)).filter(|version| (2..=4).contains(version))?;
    let count = u32::from_be_bytes(take(&mut rest)?);
    let (mut files, mut path) = (TrackedFiles::default(), Vec::new());
    for _ in 0..count {
        let entry_start = rest.len();
        let mode = u32::from_be_bytes(*rest.get(MODE_OFFSET..)?.first_chunk()?);
        rest = rest.get(STAT_BYTES + id_bytes..)?;
        let is_extended = u16::from_be_bytes(take(&mut rest)?) & EXTENDED_FLAG != 0;
        let is_sparse = is_extended && u16::from_be_bytes(take(&mut rest)?) & SKIP_WORKTREE_FLAG != 0;
        // Version 4 stores how much of the previous path to drop, and has no padding.
        let kept = if version == 4 { path.len().checked_sub(varint(&mut rest)?)? } else { 0 };
        let length = rest.iter().position(|&byte| byte == 0)?;
        path.truncate(kept);
        path.extend_from_slice(&rest[..length]);
        let padding = if version == 4 { 1 } else { 8 - (entry_start - rest.len() + length) % 8 };
        rest = rest.get(length + padding..)?;
        files.push(&path, mode, is_sparse);
    }
    (!is_abridged(rest.get(..rest.len().checked_sub(id_bytes)?)?)?).then_some(files)
}

/// Whether the extensions say that most entries are in another file, or that folders stand for their files.
fn is_abridged(mut extensions: &[u8]) -> Option<bool> {
    while !extensions.is_empty() {
        if matches!(&take(&mut extensions)?, b"link" | b"sdir") {
            return Some(true);
        }
        let size = u32::from_be_bytes(take(&mut extensions)?);
        extensions = extensions.get(size as usize..)?;
    }
    Some(false)
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    let (taken, rest) = bytes.split_first_chunk()?;
    *bytes = rest;
    Some(*taken)
}

fn varint(bytes: &mut &[u8]) -> Option<usize> {
    let mut value = 0_usize;
    loop {
        let [byte] = take(bytes)?;
        value |= usize::from(byte & 0x7f);
        if byte & 0x80 == 0 {
            return Some(value);
        }
        value = value.checked_add(1)?.checked_mul(0x80)?;
    }
}
