//! How a worktree differs from what some layers hold.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::SystemTime;

use rayon::prelude::*;
use snapdex_model::is_within;
use snapdex_snapshot::{Repository, View};

use crate::read::read;
use crate::stat_cache::Finding;
use crate::walk::{Marks, SkipReason, Skipped, Stamp, Walk, WalkedFile, Walker};
use crate::{Identity, Result, StatCache, sparse};

/// What a new layer has to say about a path.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Change {
    /// A file that is new or different, with what it holds if that is known yet.
    File(WalkedFile, Option<Identity>),
    /// A path that is left out.
    Skipped(SkipReason),
    /// A path that is gone.
    Removed,
}

/// Changes by path.
pub type Changes = BTreeMap<String, Change>;

/// A walk, with what each of its files holds.
#[derive(Debug)]
pub struct Inventory<'a> {
    walk: &'a Walk,
    findings: Vec<Finding>,
    /// What is known of the tracked files that are off the disk.
    held: BTreeMap<String, Finding>,
}

impl<'a> Inventory<'a> {
    /// Reads the files that `cache` does not vouch for, and adds them to it.
    pub fn take(root: &Path, walk: &'a Walk, cache: &mut StatCache) -> Self {
        let start = SystemTime::now();
        let examine = |file| match cache.get(file) {
            Some(known) => (known.clone(), false),
            None => (read(root, file).map(|read| read.identity), true),
        };
        let examined: Vec<_> = walk.files.par_iter().map(examine).collect();
        let remember = |(file, (finding, is_new))| {
            if is_new {
                cache.insert(file, &finding, start);
            }
            finding
        };
        Self { walk, findings: walk.files.iter().zip(examined).map(remember).collect(), held: BTreeMap::new() }
    }

    /// Takes the word of `view`, which `entry` describes, for the unchanged files that git keeps off the disk.
    pub fn trusting(self, walker: &Walker, view: &View, entry: &Repository) -> Result<Self> {
        Ok(Self { held: sparse::still_held(walker, self.walk, view, entry)?, ..self })
    }

    /// What differs from a view of one repository, at and below the paths that were walked. The root is `""`.
    pub fn compare(&self, view: &View, walked: &[&str]) -> Result<Changes> {
        let mut files = Vec::new();
        for &path in walked {
            files.extend(view.file_at(0, path)?.map(|id| (path, id)));
            files.extend(view.files_with_prefix(0, &if path.is_empty() { String::new() } else { format!("{path}/") })?);
        }
        files.sort();
        files.dedup();
        // Both lists are in order of path, so they are compared in one pass.
        let (mut files, mut unmatched) = (files.into_iter().peekable(), Vec::new());
        let was_walked = |(path, _): &(&str, &str)| walked.iter().any(|folder| is_within(path, folder));
        let mut skipped: BTreeMap<_, _> = view.skipped(0)?.into_iter().filter(was_walked).collect();

        let mut changes = Changes::new();
        let mut skip = |path: &String, reason: SkipReason, changes: &mut Changes| {
            if skipped.remove(path.as_str()) != Some(reason.as_str()) {
                changes.insert(path.clone(), Change::Skipped(reason));
            }
        };
        for (file, finding) in self.walk.files.iter().zip(&self.findings) {
            match finding {
                Err(reason) => skip(&file.path, *reason, &mut changes),
                Ok(identity) => {
                    unmatched.extend(std::iter::from_fn(|| files.next_if(|&(path, _)| path < file.path.as_str())));
                    let stored = files.next_if(|&(path, _)| path == file.path);
                    let stored = stored.map(|(_, id)| Identity::stored(view, id)).transpose()?;
                    if stored.as_ref() != Some(identity) {
                        changes.insert(file.path.clone(), Change::File(file.clone(), Some(identity.clone())));
                    }
                }
            }
        }
        for Skipped { path, reason } in self.walk.skipped.iter().filter(|skipped| !self.holds(&skipped.path)) {
            skip(path, *reason, &mut changes);
        }
        for (path, finding) in &self.held {
            match finding {
                Err(reason) => skip(path, *reason, &mut changes),
                Ok(identity) => {
                    if view.file_at(0, path)?.map(|id| Identity::stored(view, id)).transpose()?.as_ref()
                        != Some(identity)
                    {
                        // It is never read, since the layers that it was found in are among the earlier ones.
                        let file = WalkedFile { path: path.clone(), stamp: Stamp::default(), marks: Marks::default() };
                        changes.insert(path.clone(), Change::File(file, Some(identity.clone())));
                    }
                }
            }
        }
        let gone =
            unmatched.into_iter().chain(files).map(|(path, _)| path).filter(|path| !self.held.contains_key(*path));
        for path in gone.chain(skipped.into_keys()) {
            changes.entry(path.to_owned()).or_insert(Change::Removed);
        }
        Ok(changes)
    }

    /// Whether something is held at this path, or below it.
    fn holds(&self, path: &str) -> bool {
        let is_below = |folder: String| self.held.range(folder..).next().is_some_and(|(held, _)| is_within(held, path));
        !self.held.is_empty() && (self.held.contains_key(path) || is_below(format!("{path}/")))
    }
}

/// Everything that a walk found, as changes to nothing. No file is read.
pub(crate) fn everything(walk: &Walk) -> Changes {
    let files = walk.files.iter().map(|file| (file.path.clone(), Change::File(file.clone(), None)));
    files.chain(walk.skipped.iter().map(|entry| (entry.path.clone(), Change::Skipped(entry.reason)))).collect()
}
