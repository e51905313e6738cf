//! Compares what a shard holds with what its commit holds.
//!
//! Git says which files it has doubts about, and for those the stored text is compared with the commit's. So a file
//! counts only if it makes the snapshot differ: line ends do not, nor does an untracked file that was skipped.

use std::collections::BTreeMap;
use std::fs;
use std::time::Duration;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use snapdex_git::{EntryKind, Side, Subtree, lfs_digest};
use snapdex_model::is_within;
use snapdex_snapshot::DifferenceKind::{self, Deleted, Missing, Modified, Untracked};
use snapdex_snapshot::{Difference, Digest, FileId};
use snapdex_syntax::source::{is_secret_file, prepare};

use super::Indexed;
use crate::Result;
use crate::paths::{folders_above, folders_of, is_scip};
use crate::settings::SETTINGS_FILE;
use crate::walk::{SkipReason, Stamp};

/// File times lag the clock by less than this.
const TICK: Duration = Duration::from_secs(2);

struct Comparison<'a> {
    indexed: &'a Indexed<'a>,
    /// The stored files that no commit has accounted for yet.
    unmatched: FxHashMap<&'a str, FileId>,
    skipped: FxHashMap<&'a str, Option<SkipReason>>,
    found: BTreeMap<DifferenceKind, Vec<String>>,
    absent_submodules: Vec<String>,
}

impl Indexed<'_> {
    /// The differences, and the submodules that are not checked out.
    pub(super) fn differences(&self, subtree: &Subtree) -> Result<(Vec<Difference>, Vec<String>)> {
        let skipped = self.view.skipped(0)?.into_iter().map(|(path, reason)| (path, SkipReason::from_name(reason)));
        let mut comparison = Comparison {
            indexed: self,
            unmatched: self.view.files_with_prefix(0, "")?.into_iter().collect(),
            skipped: skipped.collect(),
            found: BTreeMap::new(),
            absent_submodules: Vec::new(),
        };
        if let Some(commit) = self.commit {
            comparison.compare(subtree, commit, "")?;
        }
        let Comparison { unmatched, mut found, absent_submodules, .. } = comparison;
        unmatched.into_keys().for_each(|path| found.entry(Untracked).or_default().push(path.to_owned()));
        Ok((found.into_iter().map(|(kind, paths)| Difference::new(kind, paths)).collect(), absent_submodules))
    }

    fn is_skipped_as(&self, path: &str, reason: SkipReason) -> bool {
        let found = self.walk.skipped.binary_search_by(|skipped| skipped.path.as_str().cmp(path));
        found.is_ok_and(|position| self.walk.skipped[position].reason == reason)
    }

    /// The files that were written after the walk. Git vouches for one again only once its index is written too.
    fn rewritten(&self, subtree: &Subtree) -> FxHashSet<&str> {
        let written = fs::metadata(subtree.repository().git_dir().join("index")).and_then(|index| index.modified());
        if written.is_ok_and(|time| time + TICK < self.started) {
            return FxHashSet::default();
        }
        let (root, files) = (self.root, self.walk.files.par_iter());
        let stamp = |path: &str| root.join(path).symlink_metadata().ok().map(|metadata| Stamp::of(&metadata));
        files.filter(|file| stamp(&file.path) != Some(file.stamp)).map(|file| file.path.as_str()).collect()
    }

    /// Whether a commit's `blob` gives what is stored at `path`, which is nothing if that was skipped.
    fn is_stored(&self, path: &str, blob: Option<Vec<u8>>, stored: Option<FileId>) -> Result<bool> {
        let large_file = blob.as_deref().and_then(lfs_digest).map(str::to_owned);
        let blob = blob.filter(|bytes| !is_scip(path) && !is_secret_file(path, bytes));
        let Some(stored) = stored else {
            return Ok(large_file.is_some() || blob.is_none_or(|bytes| prepare(path, bytes).is_err()));
        };
        let (Some(bytes), source) = (blob, self.view.source_digest(stored)?) else { return Ok(false) };
        let is_on_disk =
            |digest| fs::read(self.root.join(path)).is_ok_and(|file| Digest::of(&file).to_string() == digest);
        if Digest::of(&bytes) == source || large_file.is_some_and(is_on_disk) {
            return Ok(true);
        }
        let text = self.view.text_digest(stored)?;
        Ok(prepare(path, bytes).is_ok_and(|source| Digest::of(source.text.as_bytes()) == text))
    }
}

impl Comparison<'_> {
    /// `prefix` is where `subtree` lies below the root: empty, or a submodule's path and `/`.
    fn compare(&mut self, subtree: &Subtree, commit: &str, prefix: &str) -> Result<()> {
        let (indexed, doubts) = (self.indexed, subtree.doubts(commit)?);
        let rewritten = if prefix.is_empty() { indexed.rewritten(subtree) } else { FxHashSet::default() };
        let (mut doubtful, mut blobs, mut absent) = (Vec::new(), Vec::new(), Vec::new());
        for entry in subtree.entries(commit)? {
            let path = format!("{prefix}{}", entry.path);
            let (stored, skipped) = (self.unmatched.remove(&*path), self.skipped.get(&*path).copied());
            match (entry.kind, stored, skipped) {
                (EntryKind::Submodule, Some(_), _) => self.note(Modified, path),
                (_, None, Some(Some(SkipReason::Unreadable | SkipReason::SparseCheckout))) => self.note(Missing, path),
                (EntryKind::Submodule, ..) => self.compare_submodule(path, &entry.id)?,
                (_, None, None) => absent.push(path),
                (_, None, Some(Some(SkipReason::Encrypted | SkipReason::PathNotUtf8))) | (EntryKind::Link, None, _) => {
                }
                // It is off the disk, and was kept because git vouches for it.
                _ if indexed.is_skipped_as(&path, SkipReason::SparseCheckout) => {}
                _ if doubts.paths.contains(&entry.path) || rewritten.contains(&*path) => {
                    doubtful.push((path, stored));
                    blobs.push(entry.id);
                }
                _ => {}
            }
        }
        let mut verdicts = Vec::new();
        subtree.blobs(&blobs, indexed.max_file_size, |position, blob| {
            verdicts.push(indexed.is_stored(&doubtful[position].0, blob, doubtful[position].1));
        })?;
        for ((path, _), is_same) in doubtful.into_iter().zip(verdicts) {
            if !is_same? {
                self.note(Modified, path);
            }
        }
        let (absent, excluded) = indexed.split_excluded(absent)?;
        for path in absent {
            let is_gone = doubts.gone.contains(&path[prefix.len()..]);
            self.note_absence(path, is_gone);
        }
        self.compare_rules(subtree, commit, prefix, &excluded)
    }

    fn compare_submodule(&mut self, path: String, commit: &str) -> Result<()> {
        let is_checked_out = self.indexed.walk.nested.iter().any(|(nested, _)| *nested == path);
        match is_checked_out.then(|| Subtree::at(&self.indexed.root.join(&path))).flatten() {
            None if self.indexed.is_skipped_as(&path, SkipReason::AbsentSubmodule) => self.accept_held(&path),
            None => self.absent_submodules.push(path),
            Some(inner) if inner.repository().resolve(commit).is_ok() => {
                self.compare(&inner, commit, &format!("{path}/"))?
            }
            Some(_) => {
                self.unmatched.retain(|file, _| !is_within(file, &path));
                self.note(Modified, path);
            }
        }
        Ok(())
    }

    /// What is stored of a submodule that is off the disk was kept because git vouches for it.
    fn accept_held(&mut self, submodule: &str) {
        self.unmatched.retain(|file, _| !is_within(file, submodule));
        for (&path, reason) in self.skipped.iter().filter(|(path, _)| is_within(path, submodule)) {
            match reason {
                Some(SkipReason::AbsentSubmodule) => self.absent_submodules.push(path.to_owned()),
                Some(SkipReason::Unreadable | SkipReason::SparseCheckout) => {
                    self.found.entry(Missing).or_default().push(path.to_owned())
                }
                _ => {}
            }
        }
    }

    /// Rules that leave committed files out have to be the commit's, even those that are not in the snapshot.
    fn compare_rules(&mut self, subtree: &Subtree, commit: &str, prefix: &str, excluded: &[String]) -> Result<()> {
        let folders = folders_of(excluded.iter().map(|path| &path[prefix.len()..]));
        let in_folder = |folder: &str| format!("{folder}/.snapdexignore").trim_start_matches('/').to_owned();
        let settings = (prefix.is_empty() && !excluded.is_empty()).then(|| SETTINGS_FILE.to_owned());
        for rules in folders.into_iter().map(in_folder).chain(settings) {
            let path = format!("{prefix}{rules}");
            if self.indexed.view.file_at(0, &path)?.is_some() {
                continue;
            }
            let Some(on_disk) = subtree.file_at(&Side::Worktree, &rules)? else { continue };
            let text = |bytes| prepare(&path, bytes).ok().map(|source| source.text);
            match subtree.file_at(&Side::Commit(commit.to_owned()), &rules)? {
                None => self.note(Untracked, path),
                Some(committed) => {
                    if text(committed) != text(on_disk) {
                        self.note(Modified, path);
                    }
                }
            }
        }
        Ok(())
    }

    /// A committed file that no rule excludes and the walk did not meet. One that is on disk lies in a folder of ours.
    fn note_absence(&mut self, path: String, is_gone: bool) {
        let skipped_above = folders_above(&path).find_map(|folder| self.skipped.get(folder).copied());
        match skipped_above {
            Some(Some(SkipReason::PathNotUtf8)) => {}
            Some(_) => self.note(Missing, path),
            None if is_gone || self.indexed.root.join(&path).symlink_metadata().is_err() => self.note(Deleted, path),
            None => {}
        }
    }

    fn note(&mut self, kind: DifferenceKind, path: String) {
        self.found.entry(kind).or_default().push(path);
    }
}
