//! Files and folders by their paths, or by the ends of them.

use std::path::Path;

use snapdex_model::{OneLine, is_within};
use snapdex_snapshot::{FileId, RepositoryId};
use snapdex_syntax::Profile;

use super::nearest::Mistaken;
use super::{Lookup, MOST_CHOICES};
use crate::code::{folder_prefix, normal_path, path_ends_with, shown_path, split_path};
use crate::{Error, Result};

const MOST_SUGGESTIONS: usize = 5;

/// What a path leads to.
#[derive(Debug, Clone)]
pub enum Place {
    /// One file.
    File(FileId),
    /// A folder, and all files below it by repository and path.
    Folder {
        /// Within its repository; empty for the root.
        path: String,
        /// Never empty, but for the root.
        files: Vec<FileId>,
    },
}

impl Place {
    /// The files that it covers.
    pub fn files(&self) -> &[FileId] {
        match self {
            Self::File(file) => std::slice::from_ref(file),
            Self::Folder { files, .. } => files,
        }
    }
}

impl Lookup<'_> {
    /// The file or folder at a path, else the one file whose path ends so, else that module's file.
    pub fn place(&self, written: &str) -> Result<Place> {
        if let Some(place) = self.exact_place(written)? {
            return Ok(place);
        }
        let path = self.relative(written);
        let files = self.all_files()?;
        let module = path.replace("::", "/").replace('.', "/");
        let tests: [&dyn Fn(&str) -> bool; 3] =
            [&|file| is_spelled_out(file, written), &|file| path_ends_with(file, &path), &|file| {
                is_module(file, &module)
            }];
        for test in tests {
            let found = files.iter().filter(|(file, _)| test(file)).map(|&(_, id)| id).collect();
            if let Some(file) = self.only_file(written, found)? {
                return Ok(Place::File(file));
            }
        }
        self.exact_place(&module)?.map_or_else(|| Err(self.no_file(&path, &files)?), Ok)
    }

    /// As [`place`](Self::place), where a folder will not do.
    pub fn file(&self, written: &str) -> Result<FileId> {
        match self.place(written)? {
            Place::File(file) => Ok(file),
            Place::Folder { .. } => Err(Error::folder(written)),
        }
    }

    /// The file or folder at exactly this path, which may start with its repository's name.
    pub fn exact_place(&self, written: &str) -> Result<Option<Place>> {
        let path = self.relative(written);
        let mut readings = vec![self.repositories().map(|repository| (repository, path.as_str())).collect::<Vec<_>>()];
        readings.extend(
            self.repositories().filter_map(|repository| {
                self.without_repository(repository, &path).map(|path| vec![(repository, path)])
            }),
        );
        for reading in readings {
            let (mut exact, mut below) = (Vec::new(), Vec::new());
            for &(repository, path) in &reading {
                exact.extend(self.view.file_at(repository, path)?);
                below.extend(self.view.files_with_prefix(repository, &folder_prefix(path))?.iter().map(|file| file.1));
            }
            if let Some(file) = self.only_file(written, exact)? {
                return Ok(Some(Place::File(file)));
            }
            if let Some(&(_, path)) = reading.first().filter(|(_, path)| path.is_empty() || !below.is_empty()) {
                return Ok(Some(Place::Folder { path: path.to_owned(), files: below }));
            }
        }
        Ok(None)
    }

    /// Whether `written` names this file, the end of its path, or a folder above it.
    pub(super) fn covers(&self, written: &str, file: FileId) -> Result<bool> {
        if is_spelled_out(self.view.path(file)?, written) {
            return Ok(true);
        }
        let (written, shown) = (self.relative(written), shown_path(self.view, file)?);
        Ok(path_ends_with(&shown, &written)
            || is_within(&shown, &written)
            || is_within(self.view.path(file)?, &written))
    }

    /// Agents often give absolute paths. Those inside the worktree are understood.
    fn relative(&self, written: &str) -> String {
        let inside = self.codebase.worktree.as_ref().and_then(|root| Path::new(written.trim()).strip_prefix(root).ok());
        normal_path(inside.and_then(Path::to_str).unwrap_or(written))
    }

    fn without_repository<'path>(&self, repository: RepositoryId, path: &'path str) -> Option<&'path str> {
        let name = self.view.repositories().get(repository).filter(|name| is_within(path, name))?;
        Some(path[name.len()..].trim_start_matches('/'))
    }

    fn all_files(&self) -> Result<Vec<(&str, FileId)>> {
        let each = self.repositories().map(|repository| self.view.files_with_prefix(repository, ""));
        Ok(each.collect::<Result<Vec<_>, _>>()?.concat())
    }

    fn only_file(&self, written: &str, found: Vec<FileId>) -> Result<Option<FileId>> {
        if found.len() < 2 {
            return Ok(found.first().copied());
        }
        let mut choices = found.iter().map(|&file| shown_path(self.view, file)).collect::<Result<Vec<_>>>()?;
        choices.sort_by_key(|path| path.matches('/').count());
        choices.truncate(MOST_CHOICES);
        Err(Error::Ambiguous { name: written.to_owned(), count: found.len(), choices })
    }

    fn no_file(&self, path: &str, files: &[(&str, FileId)]) -> Result<Error> {
        for repository in self.repositories() {
            let skipped = self.view.skipped(repository)?;
            if let Some((_, reason)) =
                skipped.iter().find(|(left_out, _)| is_within(path, left_out.trim_end_matches('/')))
            {
                let cause = format!("`{path}` was left out of the index ({reason})");
                return Ok(Error::unavailable(cause, "Read it from the checkout"));
            }
        }
        let mistaken = Mistaken::new(split_path(path).1);
        let mut near: Vec<_> = (files.iter())
            .filter(|(file, _)| mistaken.distance(split_path(file).1.as_bytes()).is_some())
            .map(|&(file, id)| (strsim::levenshtein(path, file), id))
            .collect();
        near.sort_unstable();
        let nearest = near.iter().take(MOST_SUGGESTIONS).map(|&(_, file)| shown_path(self.view, file));
        Ok(Error::not_found("file", path, nearest.collect::<Result<_>>()?))
    }
}

/// Whether `written` is `path` as answers show it, with its control characters spelled out.
fn is_spelled_out(path: &str, written: &str) -> bool {
    written.contains('\\') && path_ends_with(written, &path.one_line()) && path.one_line() != path
}

/// Whether `path` is the file of the module written `a/b`: `a/b.py`, `a/b/__init__.py`, `src/a/b/mod.rs`.
fn is_module(path: &str, module: &str) -> bool {
    let bare = path.rsplit_once('.').map_or(path, |(bare, _)| bare);
    let folder = split_path(path).0;
    path_ends_with(bare, module) || (path_ends_with(folder, module) && Profile::stands_for_folder(path))
}
