//! All that a walk depended on, so that a later look can say what to walk again without walking.
//!
//! A sweep asks the system for one stamp for each folder and each wanted file. It applies no rules and builds no paths.

mod listing;
mod open_folder;
mod print;
#[cfg(test)]
mod tests;

use std::ffi::OsStr;
use std::fs::{DirEntry, Metadata};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

pub(super) use self::listing::Listing;
use self::open_folder::Disk;
use self::print::Print;
use super::folder::{GIT, RULE_FILES};
use super::outside::outside_rules;
use crate::settings::SETTINGS_FILE;

/// The folders that walks have read, and the files of rules outside them.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Census {
    pub(super) listings: Vec<Listing>,
    pub(super) outside: Vec<Outside>,
    /// What a walk of some paths found at them. A sweep saw them earlier, and they may have changed in between.
    #[serde(skip)]
    pub(super) visited: Vec<(String, Metadata)>,
    #[serde(skip)]
    pub(super) since: Option<SystemTime>,
}

/// The rules that come with a folder and may lie anywhere.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Outside {
    folder: String,
    files: Vec<(PathBuf, Print)>,
}

impl Outside {
    /// Take it before the rules are read.
    pub(super) fn of(root: &Path, folder: &str, since: SystemTime) -> Self {
        let with_print = |file: PathBuf| {
            let print = print_of(&file, since);
            (file, print)
        };
        Self { folder: folder.to_owned(), files: Self::files(root, folder).map(with_print).collect() }
    }

    /// Whether a folder's entry of this name and kind may bring such rules.
    pub(super) fn is_led_to_by(name: &OsStr, entry: &DirEntry) -> bool {
        let is_link = || entry.file_type().is_ok_and(|kind| kind.is_symlink());
        name == GIT || (RULE_FILES.iter().any(|rules| name == *rules) && is_link())
    }

    /// The folder's own files are among them, since a listing does not follow links.
    fn files(root: &Path, folder: &str) -> impl Iterator<Item = PathBuf> {
        let mut files = outside_rules(root, folder);
        files.extend(RULE_FILES.map(|name| root.join(folder).join(name)).into_iter().filter(|file| file.is_symlink()));
        files.extend(folder.is_empty().then(|| root.join(SETTINGS_FILE)));
        // A checkout may begin here or above, and counts from when it has its HEAD.
        for place in root.join(folder).ancestors().take(if folder.is_empty() { usize::MAX } else { 1 }) {
            let (git, head) = (place.join(GIT), place.join(GIT).join("HEAD"));
            files.push(if git.is_dir() && !head.exists() { head } else { git });
        }
        files.into_iter()
    }
}

/// Users point git at `/dev/null` to turn a file off, and its times say nothing.
fn print_of(file: &Path, since: SystemTime) -> Print {
    match file.metadata() {
        Ok(metadata) if !metadata.is_file() && !metadata.is_dir() => Print::IGNORED,
        metadata => Print::of_entry(metadata.as_ref(), since),
    }
}

impl Census {
    /// The paths that may have changed since the walk or the last sweep; `None` if anything may have.
    ///
    /// Walk those next, and [`update`](Self::update) the census with what that gives.
    pub fn sweep(&mut self, root: &Path) -> Option<Vec<String>> {
        self.sweep_trusting(root, true)
    }

    fn sweep_trusting(&mut self, root: &Path, trusts_folders: bool) -> Option<Vec<String>> {
        let since = SystemTime::now();
        let mut files = self.outside.iter().flat_map(|outside| &outside.files);
        if !files.all(|(file, print)| print.vouches_for(print_of(file, since))) {
            return None;
        }
        let disk = Disk::at(root, trusts_folders);
        let sweep = |mut changed, listing: &mut Listing| {
            listing.sweep(&disk, since, &mut changed);
            changed
        };
        Some(self.listings.par_iter_mut().fold(Vec::new, sweep).flatten_iter().collect())
    }

    /// Takes the census of a later walk of these paths in place of what was known at and below them.
    pub fn update(&mut self, walked: &[&str], newer: Self) {
        let mut found = FxHashMap::<&str, FxHashMap<&str, Print>>::default();
        let since = newer.since.unwrap_or(SystemTime::UNIX_EPOCH);
        let visited = newer.visited.iter().map(|(path, it)| (path.as_str(), Print::of_entry(Ok(it), since)));
        for (path, print) in walked.iter().map(|&path| (path, Print::DOUBTFUL)).chain(visited) {
            let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
            found.entry(folder).or_default().insert(name, print);
        }
        let walked = FxHashSet::from_iter(walked.iter().copied());
        let is_walked = |path: &str| {
            let above = path.match_indices('/').map(|(end, _)| &path[..end]);
            above.chain(["", path]).any(|folder| walked.contains(folder))
        };
        self.listings.retain(|listing| !is_walked(&listing.path));
        self.outside.retain(|outside| !is_walked(&outside.folder));
        for listing in &mut self.listings {
            found.get(listing.path.as_str()).into_iter().for_each(|found| listing.correct(found));
        }
        self.listings.extend(newer.listings);
        self.outside.extend(newer.outside);
    }

    /// Whether this process takes git's rules from the same files as the one that made the census.
    pub(crate) fn has_same_rules(&self, root: &Path) -> bool {
        let is_same = |Outside { folder, files }: &Outside| {
            Outside::files(root, folder).eq(files.iter().map(|(file, _)| file.clone()))
        };
        self.outside.iter().all(is_same)
    }
}
