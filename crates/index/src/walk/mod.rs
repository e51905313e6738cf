//! Lists the files to index.
//!
//! A file is left out, without a word, when the settings' `exclude` or a `.snapdexignore` matches it, or when it is
//! untracked and git would ignore it. A file that is wanted but cannot be indexed is [`Skipped`], with its reason.

mod allowance;
mod attributes;
mod census;
mod entry;
mod error;
mod folder;
mod found;
mod outside;
mod rules;
mod screen;
#[cfg(test)]
mod tests;

use std::collections::hash_map::Entry;
use std::ffi::OsString;
use std::fs::{self, DirEntry, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use snapdex_git::{Access, Repository, Screen};
use snapdex_model::is_within;
use snapdex_syntax::source::is_environment_file;

use crate::compiler::SCIP_FILE;
pub use allowance::Allowance;
pub use attributes::Marks;
pub use census::Census;
use census::{Listing, Outside};
pub use entry::{SkipReason, Skipped, Stamp, WalkedFile};
pub use error::WalkError;
use folder::{Entered, Folder};
pub use folder::{RULE_FILES, SNAPDEXIGNORE, is_rule_file};
use found::Progress;
pub use found::Walk;
pub use outside::outside_rules;
use screen::Descent;
pub use screen::StoredRules;

/// The size above which a file is skipped, unless the settings give another.
pub const DEFAULT_MAX_FILE_SIZE: u64 = 8 << 20;

/// What to leave out of a walk.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct WalkOptions {
    /// Patterns in the syntax of `.gitignore`, relative to the root.
    pub exclude: Vec<String>,
    /// Folders to stay out of, such as the store and the output folder. They need not exist.
    pub skip_folders: Vec<PathBuf>,
    /// The size in bytes above which a file is skipped.
    pub max_file_size: u64,
}

impl Default for WalkOptions {
    fn default() -> Self {
        Self { exclude: Vec::new(), skip_folders: Vec::new(), max_file_size: DEFAULT_MAX_FILE_SIZE }
    }
}

/// Lists the files under `root`.
pub fn walk(root: &Path, options: &WalkOptions) -> Result<Walk, WalkError> {
    Walker::new(root, options)?.walk()
}

/// Walks one root, whole or in part. It reads the rules anew each time, so it can be kept while they change.
#[derive(Debug, Clone)]
pub struct Walker {
    root: PathBuf,
    options: WalkOptions,
}

impl Walker {
    /// Checks that `root` is a readable folder.
    pub fn new(root: &Path, options: &WalkOptions) -> Result<Self, WalkError> {
        let canonical = fs::read_dir(root).and_then(|_| root.canonicalize());
        let root = canonical.map_err(|cause| WalkError::Root { path: root.to_owned(), cause })?;
        let skip_folders = options.skip_folders.iter().map(|folder| folder.canonicalize().unwrap_or(folder.clone()));
        Ok(Self { root, options: WalkOptions { skip_folders: skip_folders.collect(), ..options.clone() } })
    }

    /// The root, in its canonical form.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Lists everything under the root.
    pub fn walk(&self) -> Result<Walk, WalkError> {
        self.walk_paths([""])
    }

    /// Whether [`Self::walk`] would list this file.
    pub fn includes(&self, path: &str) -> Result<bool, WalkError> {
        Ok(self.walk_paths([path])?.files.first().is_some_and(|file| file.path == path))
    }

    /// The part of [`Self::walk`] that is at or below these paths, at a cost that follows their number.
    pub fn walk_paths<'a>(&self, paths: impl IntoIterator<Item = &'a str>) -> Result<Walk, WalkError> {
        self.walk_noticing(paths, &|_| {})
    }

    /// As [`Self::walk_paths`]. It calls `before_reading` with each folder, so that a watch set there misses nothing.
    pub fn walk_noticing<'a>(
        &self,
        paths: impl IntoIterator<Item = &'a str>,
        before_reading: &(dyn Fn(&str) + Sync),
    ) -> Result<Walk, WalkError> {
        self.run(Vec::from_iter(paths), before_reading, None)
    }

    /// As [`Self::walk_paths`], and takes a [`Census`] on the way.
    pub fn walk_counting<'a>(&self, paths: impl IntoIterator<Item = &'a str>) -> Result<Walk, WalkError> {
        let (paths, since) = (Vec::from_iter(paths), SystemTime::now());
        let above = paths.contains(&"").then(|| Outside::of(&self.root, "", since));
        let mut walk = self.run(paths, &|_| {}, Some(since))?;
        walk.census.outside.extend(above);
        walk.census.since = Some(since);
        Ok(walk)
    }

    /// `counted_since` is when a walk that takes a census began.
    fn run(
        &self,
        paths: Vec<&str>,
        before_reading: &(dyn Fn(&str) + Sync),
        counted_since: Option<SystemTime>,
    ) -> Result<Walk, WalkError> {
        let top = Folder::top(&self.root, &self.options.exclude)?;
        let repository = top.repository().cloned();
        let mut progress = Progress { sparse: top.sparse_paths()?, ..Progress::default() };
        let mut parents = FxHashMap::from_iter([("", top.clone().enter_by_probing()?.folder())]);
        for &path in &paths {
            if path.is_empty() {
                progress.pending.push(top.clone());
            } else if path.split('/').all(|part| !matches!(part, "" | "." | "..")) {
                self.visit_path(path, &mut parents, &mut progress)?;
            }
        }
        // Level by level, so that the depth of a tree costs no stack.
        while !progress.pending.is_empty() {
            let level =
                std::mem::take(&mut progress.pending).into_par_iter().inspect(|folder| before_reading(folder.path()));
            let parts = level.try_fold(Progress::default, |mut part, folder| {
                self.read(folder, counted_since, &mut part).map(|()| part)
            });
            for part in parts.collect::<Result<Vec<_>, _>>()? {
                progress.absorb(part);
            }
        }
        progress.sparse.retain(|path| paths.iter().any(|walked| is_within(path, walked)));
        self.add_sparse(top, &mut progress)?;
        Ok(Walk { repository, ..progress.walk }.sorted())
    }

    /// Lists as skipped the tracked files that a sparse checkout keeps off the disk.
    fn add_sparse(&self, top: Folder, progress: &mut Progress) -> Result<(), WalkError> {
        let (sparse, mut descent) = (std::mem::take(&mut progress.sparse), Descent::new(top));
        for path in sparse.iter().filter(|path| self.root.join(path).symlink_metadata().is_err()) {
            match (descent.access(path)?, path.strip_suffix('/')) {
                (Access::Excluded, _) => {}
                (_, Some(submodule)) => progress.skip(submodule.to_owned(), SkipReason::AbsentSubmodule),
                (Access::Open, None) => progress.skip(path.clone(), SkipReason::SparseCheckout),
                (Access::Encrypted, None) => progress.skip(path.clone(), SkipReason::Encrypted),
            }
        }
        progress.walk.exclusions.extend(descent.digests());
        Ok(())
    }

    /// Whether a nested checkout is a further worktree of a repository whose files the walk lists anyway.
    fn is_copy(&self, nested: &Repository) -> Result<bool, WalkError> {
        if !nested.has_linked_worktrees() {
            return Ok(false);
        }
        let top = Folder::top(&self.root, &self.options.exclude)?;
        if top.repository().is_some_and(|own| own.shares_history_with(nested)) {
            return Ok(true);
        }
        for other in nested.worktrees().iter().take_while(|other| *other != nested.root()) {
            let Some(path) = other.strip_prefix(&self.root).ok().and_then(Path::to_str) else { continue };
            let mut folder = Some(top.clone()).filter(|_| !other.starts_with(nested.root()));
            for name in path.split(std::path::is_separator) {
                let entered = folder.map(Folder::enter_by_probing).transpose()?.and_then(Entered::folder);
                folder = entered.map(|parent| self.subfolder(&parent, name)).transpose()?.flatten();
            }
            if folder.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn visit_path<'a>(
        &self,
        path: &'a str,
        parents: &mut FxHashMap<&'a str, Option<Folder>>,
        progress: &mut Progress,
    ) -> Result<(), WalkError> {
        let mut parent = parents[""].clone();
        let mut name_start = 0;
        for (end, _) in path.match_indices('/') {
            let Some(above) = parent else { return Ok(()) };
            parent = match parents.entry(&path[..end]) {
                Entry::Occupied(known) => known.get().clone(),
                Entry::Vacant(unknown) => {
                    unknown.insert(self.descend(&above, &path[name_start..end], progress)?).clone()
                }
            };
            name_start = end + 1;
        }
        let (Some(parent), Ok(metadata)) = (parent, self.root.join(path).symlink_metadata()) else { return Ok(()) };
        progress.walk.census.visited.push((path.to_owned(), metadata.clone()));
        self.visit(&parent, &path[name_start..], metadata.is_dir(), || Ok(metadata), progress)
    }

    fn descend(&self, parent: &Folder, name: &str, progress: &mut Progress) -> Result<Option<Folder>, WalkError> {
        if !parent.location().join(name).symlink_metadata().is_ok_and(|metadata| metadata.is_dir()) {
            return Ok(None);
        }
        match self.subfolder(parent, name)?.map(Folder::enter_by_probing).transpose()? {
            Some(Entered::Checkout(_, nested)) if self.is_copy(&nested)? => Ok(None),
            Some(Entered::Checkout(folder, _)) => {
                progress.sparse.extend(folder.sparse_paths()?);
                Ok(Some(folder))
            }
            entered => Ok(entered.and_then(Entered::folder)),
        }
    }

    fn subfolder(&self, parent: &Folder, name: &str) -> Result<Option<Folder>, WalkError> {
        let is_wanted = |folder: &Folder| !self.options.skip_folders.iter().any(|skip| skip == folder.location());
        Ok(parent.subfolder(name)?.filter(is_wanted))
    }

    fn read(
        &self,
        folder: Folder,
        counted_since: Option<SystemTime>,
        progress: &mut Progress,
    ) -> Result<(), WalkError> {
        let path = folder.path().to_owned();
        let counted = counted_since.map(|since| (Listing::begin(&path, folder.location(), since), since));
        let listed = fs::read_dir(folder.location())
            .and_then(|entries| entries.map(|entry| entry.map(|entry| (entry.file_name(), entry))).collect());
        let entries: Vec<_> = match listed {
            Ok(entries) => entries,
            Err(error) => {
                progress.walk.census.listings.extend(counted.map(|(listing, _)| listing));
                progress.skip_unreadable(path, &error);
                return Ok(());
            }
        };
        let Some((mut listing, since)) = counted else { return self.enter(folder, &entries, progress).map(drop) };
        if !path.is_empty() && entries.iter().any(|(name, entry)| Outside::is_led_to_by(name, entry)) {
            progress.walk.census.outside.push(Outside::of(&self.root, &path, since));
        }
        listing.fill(&entries, self.enter(folder, &entries, progress)?.as_deref(), since);
        progress.walk.census.listings.push(listing);
        Ok(())
    }

    /// Visits a folder's entries. Gives the stamp of each file that was wanted; `None` if the folder is left out.
    fn enter(
        &self,
        folder: Folder,
        entries: &[(OsString, DirEntry)],
        progress: &mut Progress,
    ) -> Result<Option<Vec<Option<Stamp>>>, WalkError> {
        let path = folder.path().to_owned();
        // Git leaves an empty folder for a submodule, in which a file manager may put a hidden file.
        let is_bare = !path.is_empty() && entries.iter().all(|(name, _)| name.as_encoded_bytes().starts_with(b"."));
        let folder = match folder.enter(&|name| entries.iter().any(|(entry_name, _)| entry_name == name))? {
            Entered::Folder(folder) if is_bare && folder.is_submodule(&path)? => {
                progress.skip(path, SkipReason::AbsentSubmodule);
                return Ok(None);
            }
            Entered::Folder(folder) => folder,
            Entered::Checkout(_, repository) if self.is_copy(&repository)? => {
                progress.skip(path, SkipReason::LinkedWorktree);
                return Ok(None);
            }
            Entered::Checkout(folder, repository) => {
                progress.walk.nested.push((path.clone(), repository));
                progress.sparse.extend(folder.sparse_paths()?);
                folder
            }
            Entered::Snapshot => return Ok(None),
        };
        progress.walk.exclusions.insert(folder.excludes_digest());
        if entries.iter().any(|(name, entry)| name == SCIP_FILE && entry.file_type().is_ok_and(|kind| kind.is_file())) {
            progress.walk.scip_folders.push(path);
        }
        let mut stamps = vec![None; entries.len()];
        for ((name, entry), stamp) in entries.iter().zip(&mut stamps) {
            let look = || {
                let metadata = entry.metadata();
                *stamp = Some(metadata.as_ref().map(Stamp::of).unwrap_or_default());
                metadata
            };
            let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
            match name.to_str() {
                Some(name) => self.visit(&folder, name, is_folder, look, progress)?,
                None => {
                    let path = folder.path_of(&name.to_string_lossy());
                    if folder.wants(&path, is_folder)? {
                        progress.skip(path, SkipReason::PathNotUtf8);
                    }
                }
            }
        }
        Ok(Some(stamps))
    }

    fn visit(
        &self,
        parent: &Folder,
        name: &str,
        is_folder: bool,
        metadata: impl FnOnce() -> io::Result<Metadata>,
        progress: &mut Progress,
    ) -> Result<(), WalkError> {
        if is_folder {
            progress.pending.extend(self.subfolder(parent, name)?);
            return Ok(());
        }
        let path = parent.path_of(name);
        if !parent.wants(&path, false)? {
            return Ok(());
        }
        let marks = parent.marks(&path);
        match metadata() {
            Err(error) => progress.skip_unreadable(path, &error),
            Ok(metadata) => match SkipReason::of(&path, &metadata, self.options.max_file_size) {
                _ if parent.encrypts(&marks) => progress.skip(path, SkipReason::Encrypted),
                Some(reason) => progress.skip(path, reason),
                None if is_environment_file(&path) && !parent.tracks(&path, false)? => {
                    progress.skip(path, SkipReason::Secret)
                }
                None => progress.walk.files.push(WalkedFile { path, stamp: Stamp::of(&metadata), marks }),
            },
        }
        Ok(())
    }
}

impl Screen for Walker {
    fn access(&self, paths: &[&str]) -> Result<Vec<Access>, String> {
        screen::access(Folder::top(&self.root, &self.options.exclude), paths)
    }
}
