//! Lists the tracked files, from git's index.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;

use gix_index::entry::Flags;

use crate::{EntryKind, Error, Repository, Side, Subtree};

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
    /// The tracked files. Only a sparse index, in which a folder stands for its files, needs the `git` program.
    pub fn tracked_files(&self) -> Result<TrackedFiles, Error> {
        let (path, mut files) = (self.git_dir().join("index"), TrackedFiles::default());
        if !path.is_file() {
            return Ok(files);
        }
        let (skips_checksum, options) =
            (true, gix_index::decode::Options { thread_limit: Some(1), ..Default::default() });
        let index =
            gix_index::File::at(&path, self.hash_kind(), skips_checksum, options).map_err(|cause| match cause
                .downcast_any_ref::<std::io::Error>(
            ) {
                Some(refusal) => Error::Read { path: path.clone(), cause: refusal.kind().into() },
                None => Error::damaged(&path, cause),
            })?;
        if index.is_sparse() {
            let listing = self.run("ls-files", ["-z", "-t", "--stage"])?;
            let entries = listing.split(|&byte| byte == 0).filter_map(parse_listed);
            entries.for_each(|(path, mode, is_sparse)| files.push(path, mode, is_sparse));
        } else {
            for entry in index.entries() {
                files.push(entry.path(&index), entry.mode.bits(), entry.flags.contains(Flags::SKIP_WORKTREE));
            }
        }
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
