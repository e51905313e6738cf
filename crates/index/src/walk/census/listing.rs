//! One folder of a census.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::time::SystemTime;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::open_folder::{Disk, OpenFolder};
use super::print::Print;
use crate::walk::Stamp;
use crate::walk::folder::{RULE_FILES, SNAPSHOT_ENTRIES};

/// No name has it.
const SEPARATOR: char = '/';

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(in crate::walk) struct Listing {
    pub(super) path: String,
    /// Of the folder itself, from before it was listed.
    own: Print,
    /// Each ends with the separator.
    names: String,
    prints: Vec<Print>,
    /// The walk did not take its entries one by one, so any change is one to the whole folder.
    is_whole: bool,
}

impl Listing {
    /// Begins one, before the folder is listed. Until it is filled, it has an entry that no later listing will match.
    pub(in crate::walk) fn begin(path: &str, location: &Path, since: SystemTime) -> Self {
        let own = Stamp::at(location).map_or(Print::DOUBTFUL, |stamp| Print::of(&stamp, since));
        Self { path: path.to_owned(), own, names: SEPARATOR.into(), prints: vec![Print::DOUBTFUL], is_whole: true }
    }

    /// Notes a folder's entries. `looked_at` has the stamps of those that the walk looked at, by position; it is
    /// `None` if the walk stayed out.
    pub(in crate::walk) fn fill(
        &mut self,
        entries: &[(OsString, fs::DirEntry)],
        looked_at: Option<&[Option<Stamp>]>,
        since: SystemTime,
    ) {
        (self.names, self.prints, self.is_whole) =
            (String::new(), Vec::with_capacity(entries.len()), looked_at.is_none());
        for (position, (name, entry)) in entries.iter().enumerate() {
            self.is_whole |= name.to_str().is_none();
            let print = match looked_at.and_then(|stamps| stamps[position].as_ref()) {
                Some(stamp) => Print::of(stamp, since),
                None if entry.file_type().is_ok_and(|kind| kind.is_dir()) => Print::FOLDER,
                // Rules hold even if they are ignored themselves.
                None if RULE_FILES.iter().any(|rules| name == rules) => {
                    Print::of_entry(entry.metadata().as_ref(), since)
                }
                None => Print::IGNORED,
            };
            self.push(&name.to_string_lossy(), print);
        }
    }

    /// Takes these prints for the entries that it has of their names.
    pub(super) fn correct(&mut self, found: &FxHashMap<&str, Print>) {
        for (name, print) in self.names.split_terminator(SEPARATOR).zip(&mut self.prints) {
            *print = found.get(name).copied().unwrap_or(*print);
        }
    }

    fn push(&mut self, name: &str, print: Print) {
        self.names.push_str(name);
        self.names.push(SEPARATOR);
        self.prints.push(print);
    }

    fn path_of(&self, name: &str) -> String {
        if self.path.is_empty() { name.to_owned() } else { [&self.path, "/", name].concat() }
    }

    /// Adds the paths that may have changed to `changed`, and takes note of how they are now.
    pub(super) fn sweep(&mut self, disk: &Disk, since: SystemTime, changed: &mut Vec<String>) {
        let open = disk.open(&self.path);
        let own = open.as_ref().map_or(Print::DOUBTFUL, |open| Print::of(&open.stamp, since));
        match open {
            Some(open) if self.own.vouches_for(own) && !self.is_whole => self.look_at_files(&open, since, changed),
            _ => {
                self.own = own;
                self.list_again(&disk.root.join(&self.path), since, changed);
            }
        }
    }

    fn look_at_files(&mut self, open: &OpenFolder, since: SystemTime, changed: &mut Vec<String>) {
        for (position, name) in self.names.split_terminator(SEPARATOR).enumerate() {
            let before = self.prints[position];
            if before != Print::FOLDER && before != Print::IGNORED {
                let now = open.stamp_of(name).map_or(Print::DOUBTFUL, |stamp| Print::of(&stamp, since));
                if !before.vouches_for(now) {
                    changed.push(self.path_of(name));
                    self.prints[position] = now;
                }
            }
        }
    }

    fn list_again(&mut self, location: &Path, since: SystemTime, changed: &mut Vec<String>) {
        let Ok(entries) = fs::read_dir(location).and_then(Iterator::collect::<Result<Vec<_>, _>>) else {
            self.own = Print::DOUBTFUL;
            return changed.push(self.path.clone());
        };
        let (names, prints) = (std::mem::take(&mut self.names), std::mem::take(&mut self.prints));
        let mut before = BTreeMap::from_iter(names.split_terminator(SEPARATOR).zip(prints));
        let mut different = Vec::new();
        for entry in entries {
            let raw = entry.file_name();
            let name = raw.to_string_lossy();
            self.is_whole |= raw.to_str().is_none();
            let known = before.remove(&*name);
            let now = match entry.file_type() {
                Ok(kind) if kind.is_dir() => Print::FOLDER,
                Ok(_) if known == Some(Print::IGNORED) => Print::IGNORED,
                _ => Print::of_entry(entry.metadata().as_ref(), since),
            };
            self.push(&name, now);
            different.extend((!known.is_some_and(|known| known.vouches_for(now))).then(|| name.into_owned()));
        }
        different.extend(before.into_keys().map(str::to_owned));
        // With other entries it may have become a snapshot's folder, or what git leaves of a submodule.
        let is_bare = self.names.split_terminator(SEPARATOR).all(|name| name.starts_with('.'));
        if different.iter().any(|name| self.is_whole || is_bare || SNAPSHOT_ENTRIES.contains(&name.as_str())) {
            changed.push(self.path.clone());
        } else {
            changed.extend(different.iter().map(|name| self.path_of(name)));
        }
    }
}
