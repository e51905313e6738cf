//! Finds files by where they lie from another.

use std::cmp::Reverse;

use super::{Engine, FileId};
use crate::paths;

impl Engine<'_> {
    /// The file at a path that starts from the folder of `from`.
    pub fn file_beside(&mut self, from: FileId, relative: &str) -> Option<FileId> {
        self.file_at(&paths::join(paths::folder(self.path(from)), relative)?)
    }

    /// How many leading parts the paths of two files share.
    pub fn nearness(&self, left: FileId, right: FileId) -> usize {
        paths::shared_depth(self.path(left), self.path(right))
    }

    /// The first of the files that are nearest to `from`.
    pub fn nearest(&self, from: FileId, files: impl IntoIterator<Item = FileId>) -> Option<FileId> {
        files.into_iter().min_by_key(|&file| Reverse(self.nearness(from, file)))
    }

    /// Of some files, those that share the most folders with `from`.
    pub fn all_nearest(&self, from: FileId, files: impl IntoIterator<Item = FileId>) -> Vec<FileId> {
        let nearness = |&file: &FileId| self.nearness(from, file);
        let mut files = Vec::from_iter(files);
        let most = files.iter().map(nearness).max();
        files.retain(|file| Some(nearness(file)) == most);
        files
    }
}
