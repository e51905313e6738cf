//! Keeps the files that a repository excludes out of all that a subtree says.

use std::sync::Arc;

use crate::screen::{Access, Screen};
use crate::{ChangeKind, ChangedFile, Error, FileEdit, FileStatus, Subtree};

/// What happened to a file, which may have been a move.
pub(crate) trait Entry {
    /// Its path before and after.
    fn paths(&self) -> [&str; 2];
    /// Makes a move the addition of the new path, or the deletion of the old one.
    fn halve(&mut self, half: ChangeKind);
}

impl Subtree {
    /// The same subtree, which then lists no excluded file, and reads no encrypted one.
    pub fn screened(self, screen: Option<Arc<dyn Screen>>) -> Self {
        Self { screen, ..self }
    }

    pub(crate) fn access(&self, paths: &[&str]) -> Result<Vec<Access>, Error> {
        let Some(screen) = &self.screen else { return Ok(vec![Access::Open; paths.len()]) };
        screen.access(paths).map_err(Error::Rules)
    }

    /// Drops the entries of excluded files. Of a move into or out of those, only the other half is left.
    pub(crate) fn sift<T: Entry>(&self, lists: &mut [Vec<T>]) -> Result<(), Error> {
        let access = self.access(&Vec::from_iter(lists.iter().flatten().flat_map(T::paths)))?;
        let mut pairs = access.as_chunks::<2>().0.iter().map(|pair| pair.map(|access| access != Access::Excluded));
        let mut keep = |entry: &mut T| {
            let [old, new] = pairs.next().unwrap_or_default();
            if old != new {
                entry.halve(if new { ChangeKind::Added } else { ChangeKind::Deleted });
            }
            old || new
        };
        lists.iter_mut().for_each(|list| list.retain_mut(&mut keep));
        Ok(())
    }
}

impl Entry for ChangedFile {
    fn paths(&self) -> [&str; 2] {
        [&self.old_path, &self.path]
    }

    fn halve(&mut self, kind: ChangeKind) {
        let path = if kind == ChangeKind::Added { self.path.clone() } else { self.old_path.clone() };
        *self = Self { old_path: path.clone(), path, kind, is_submodule: self.is_submodule };
    }
}

impl Entry for FileEdit {
    fn paths(&self) -> [&str; 2] {
        [self.old_path.as_ref().unwrap_or(&self.path), &self.path]
    }

    fn halve(&mut self, kind: ChangeKind) {
        let path = self.paths()[usize::from(kind == ChangeKind::Added)].to_owned();
        *self = Self { path, old_path: None, kind, hunks: (kind == ChangeKind::Deleted).then(Vec::new) };
    }
}

impl Entry for FileStatus {
    fn paths(&self) -> [&str; 2] {
        [self.old_path.as_ref().unwrap_or(&self.path), &self.path]
    }

    fn halve(&mut self, kind: ChangeKind) {
        let path = self.paths()[usize::from(kind == ChangeKind::Added)].to_owned();
        let unstaged = self.unstaged.filter(|_| kind == ChangeKind::Added);
        *self = Self { path, old_path: None, staged: Some(kind), unstaged };
    }
}
