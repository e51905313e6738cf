//! The two versions of each file in a comparison.

use crate::{Access, ChangeKind, ChangedFile, Error, Side, Sides, Subtree};

/// A file's bytes before and after. A side that has no such file is `None`.
pub type Versions = [Option<Vec<u8>>; 2];

/// Why a file's versions can't be given.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unread {
    /// Git knows of a version and does not have it.
    NotFetched,
    /// Git stores it encrypted.
    Encrypted,
    /// It is a link or a special file, or has a name that can't be asked for.
    NotRegular,
    /// It is a submodule, whose files another repository has.
    Submodule,
}

impl Unread {
    /// The words that answers use.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::NotFetched => {
                "this partial clone lacks a version of it; `git diff` with the same revisions fetches that"
            }
            Self::Encrypted => "git stores it encrypted",
            Self::NotRegular => "not a regular file",
            Self::Submodule => "a submodule; ask in its own folder",
        }
    }
}

impl Subtree {
    /// The versions of these files, with one process for each side.
    pub fn versions(&self, sides: &Sides, files: &[&ChangedFile]) -> Result<Vec<Result<Versions, Unread>>, Error> {
        let (old_paths, paths): (Vec<&str>, Vec<&str>) =
            files.iter().map(|file| (&*file.old_path, &*file.path)).unzip();
        let (olds, mut news) = (self.files_at(&sides.old, &old_paths)?, self.files_at(&sides.new, &paths)?);
        let is_on_disk = |path: &str| self.repository.root().join(&self.prefix).join(path).symlink_metadata().is_ok();
        if sides.new == Side::Worktree {
            // A sparse checkout has these only in the index.
            let is_sparse =
                |&at: &usize| news[at].is_none() && files[at].kind != ChangeKind::Deleted && !is_on_disk(paths[at]);
            let sparse = Vec::from_iter((0..files.len()).filter(is_sparse));
            let staged = self.files_at(&Side::Index, &Vec::from_iter(sparse.iter().map(|&at| paths[at])))?;
            sparse.into_iter().zip(staged).for_each(|(at, bytes)| news[at] = bytes);
        }
        let access = self.access(&[old_paths, paths].concat())?;
        let judge = |(at, [old, new]): (usize, Versions)| {
            let ChangedFile { path, kind, .. } = files[at];
            let lacks_old = old.is_none() && *kind != ChangeKind::Added;
            let lacks_new = new.is_none() && *kind != ChangeKind::Deleted;
            let is_link = lacks_new && sides.new == Side::Worktree && is_on_disk(path);
            match *kind {
                _ if access[at] != Access::Open || access[files.len() + at] != Access::Open => Err(Unread::Encrypted),
                _ if files[at].is_submodule => Err(Unread::Submodule),
                ChangeKind::Conflicted => Ok([old, new]),
                _ if !lacks_old && !lacks_new => Ok([old, new]),
                _ if is_link || path.contains(['\n', '\r', char::REPLACEMENT_CHARACTER]) => Err(Unread::NotRegular),
                _ => Err(Unread::NotFetched),
            }
        };
        Ok(olds.into_iter().zip(news).map(Versions::from).enumerate().map(judge).collect())
    }
}
