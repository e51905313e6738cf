//! What a walk has found, on its way and at its end.

use std::collections::BTreeSet;
use std::io;

use rayon::prelude::*;
use snapdex_git::Repository;
use snapdex_snapshot::Digest;

use super::census::Census;
use super::entry::{SkipReason, Skipped, WalkedFile};
use super::folder::Folder;

/// What a walk found. Every list is sorted by the bytes of its paths, which are relative to the root, with `/`.
#[derive(Debug, Default)]
pub struct Walk {
    /// The files to index.
    pub files: Vec<WalkedFile>,
    /// What no rule leaves out, yet cannot be indexed.
    pub skipped: Vec<Skipped>,
    /// The folders that hold an `index.scip`, whether or not it is ignored.
    pub scip_folders: Vec<String>,
    /// The checkout that the root is part of. A root that a checkout ignores is no part of it.
    pub repository: Option<Repository>,
    /// The submodules and nested clones below the root, whose files are in `files`.
    pub nested: Vec<(String, Repository)>,
    /// What it depended on, if it was [counted](Walker::walk_counting).
    pub census: Census,
    /// The digests of the `.snapdexignore` files that hold in each folder.
    pub(super) exclusions: BTreeSet<u64>,
}

/// What is still to be read, and what has been found.
#[derive(Default)]
pub(super) struct Progress {
    pub pending: Vec<Folder>,
    /// What a sparse checkout may leave off the disk.
    pub sparse: Vec<String>,
    pub walk: Walk,
}

impl Progress {
    pub fn skip(&mut self, path: String, reason: SkipReason) {
        self.walk.skipped.push(Skipped { path, reason });
    }

    /// What was deleted during the walk is simply not there.
    pub fn skip_unreadable(&mut self, path: String, error: &io::Error) {
        if error.kind() != io::ErrorKind::NotFound {
            self.skip(path, SkipReason::Unreadable);
        }
    }

    pub fn absorb(&mut self, other: Self) {
        self.pending.extend(other.pending);
        self.sparse.extend(other.sparse);
        self.walk.exclusions.extend(other.walk.exclusions);
        self.walk.census.listings.extend(other.walk.census.listings);
        self.walk.census.outside.extend(other.walk.census.outside);
        self.walk.files.extend(other.walk.files);
        self.walk.skipped.extend(other.walk.skipped);
        self.walk.scip_folders.extend(other.walk.scip_folders);
        self.walk.nested.extend(other.walk.nested);
    }
}

impl Walk {
    /// What changes whenever a `.snapdexignore` in a tracked folder does; `None` if there is none.
    pub(crate) fn ignore_files(&self) -> Option<Digest> {
        let digests = Vec::from_iter(
            self.exclusions.iter().filter(|&&digest| digest != 0).flat_map(|digest| digest.to_le_bytes()),
        );
        (!digests.is_empty()).then(|| Digest::of(&digests))
    }

    pub(super) fn sorted(mut self) -> Self {
        sort_by_path(&mut self.files, |file| &file.path);
        sort_by_path(&mut self.skipped, |skipped| &skipped.path);
        sort_by_path(&mut self.scip_folders, |path| path);
        sort_by_path(&mut self.nested, |(path, _)| path);
        self
    }
}

/// Paths that were asked for may overlap, so repeats are dropped.
fn sort_by_path<T: Send>(items: &mut Vec<T>, path: impl Fn(&T) -> &String + Sync) {
    items.par_sort_unstable_by(|left, right| path(left).cmp(path(right)));
    items.dedup_by(|left, right| path(left) == path(right));
}
