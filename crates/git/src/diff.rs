//! Which files differ between two versions.

use crate::subtree::fields;
use crate::{Error, Side, Subtree};

/// Settles everything about a diff that configuration could change.
pub(crate) const ALGORITHM: &[&str] =
    &["-r", "--find-renames", "-l1000", "--diff-algorithm=myers", "--indent-heuristic", "--inter-hunk-context=0"];

/// What to compare, in a user's words.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Comparison<'a> {
    /// `HEAD` with the worktree.
    Uncommitted,
    /// `HEAD` with what is staged.
    Staged,
    /// The commit where `HEAD` left this revision, with the worktree.
    Base(&'a str),
    /// `A..B`, `A...B` from their merge base, or one commit with its first parent. A missing end is `HEAD`.
    Range(&'a str),
}

/// The two versions that a [`Comparison`] means.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sides {
    /// A commit, or nothing.
    pub old: Side,
    /// A commit, the index or the worktree.
    pub new: Side,
}

/// What happened to a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ChangeKind {
    /// It is new.
    Added,
    /// Its content or mode changed.
    Modified,
    /// It moved, perhaps with edits.
    Renamed,
    /// It is gone.
    Deleted,
    /// A merge left it unresolved.
    Conflicted,
}

/// A file that may differ. In the worktree, one that was only touched can be among them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ChangedFile {
    /// Its path in the new version, or in the old one if it is gone.
    pub path: String,
    /// Its path in the old version.
    pub old_path: String,
    /// What happened to it.
    pub kind: ChangeKind,
    /// Whether either version is a submodule, which is at another commit.
    pub is_submodule: bool,
}

impl Subtree {
    /// Checks and resolves the revisions of a comparison.
    pub fn sides(&self, comparison: Comparison) -> Result<Sides, Error> {
        let repository = &self.repository;
        let head = || Ok::<_, Error>(repository.head()?.map_or(Side::Nothing, Side::Commit));
        let resolve = |revision: &str| repository.resolve(if revision.is_empty() { "HEAD" } else { revision });
        let fork = |left: &str, right: &str| {
            let base = repository.merge_base(&resolve(left)?, &resolve(right)?)?;
            base.map(Side::Commit).ok_or_else(|| Error::NoMergeBase(left.to_owned()))
        };
        let (old, new) = match comparison {
            Comparison::Uncommitted => (head()?, Side::Worktree),
            Comparison::Staged => (head()?, Side::Index),
            Comparison::Base(base) => (fork(base, "HEAD")?, Side::Worktree),
            Comparison::Range(range) => match (range.split_once("..."), range.split_once("..")) {
                (Some((left, right)), _) => (fork(left, right)?, Side::Commit(resolve(right)?)),
                (_, Some((left, right))) => (Side::Commit(resolve(left)?), Side::Commit(resolve(right)?)),
                _ => {
                    let commit = resolve(range)?;
                    (self.parent_of(&commit)?, Side::Commit(commit))
                }
            },
        };
        Ok(Sides { old, new })
    }

    /// The files that differ within the file or folder `within`, which may be empty. In the worktree, untracked files
    /// come last, as added ones.
    pub fn changed_files(&self, sides: &Sides, within: &str) -> Result<Vec<ChangedFile>, Error> {
        // Finding a file that moved with edits takes its old bytes, which a partial clone may lack.
        let output =
            self.raw_diff(sides, within, &[]).or_else(|_| self.raw_diff(sides, within, &["--find-renames=100%"]))?;
        let (mut fields, mut files) = (fields(&output), Vec::new());
        while let (Some(status), Some(old_path)) = (fields.next(), fields.next()) {
            // As in `:100644 160000 OLD NEW T`.
            let is_submodule = status.split([':', ' ']).any(|word| word == "160000");
            let kind = ChangeKind::from_letter(status.rsplit(' ').flat_map(str::bytes).next().unwrap_or_default());
            let new_path = if kind == ChangeKind::Renamed { fields.next() } else { None };
            files.push(ChangedFile {
                path: new_path.unwrap_or_else(|| old_path.clone()),
                old_path,
                kind,
                is_submodule,
            });
        }
        if sides.new == Side::Worktree {
            let modified = files.iter().filter(|file| file.kind == ChangeKind::Modified);
            let touched = self.unchanged_large_files(&sides.old, modified.map(|file| file.path.clone()).collect())?;
            files.retain(|file| !touched.contains(&file.path));
            let added = |path: String| ChangedFile {
                old_path: path.clone(),
                path,
                kind: ChangeKind::Added,
                is_submodule: false,
            };
            files.extend(self.untracked(within)?.into_iter().map(added));
        }
        self.sift(std::slice::from_mut(&mut files))?;
        Ok(files)
    }

    fn raw_diff(&self, sides: &Sides, within: &str, further: &[&str]) -> Result<Vec<u8>, Error> {
        let tree = |side: &Side| match side {
            Side::Commit(id) => id.clone(),
            _ => self.repository.empty_tree(),
        };
        let (subcommand, versions) = match &sides.new {
            Side::Worktree => ("diff-index", vec![tree(&sides.old)]),
            Side::Index => ("diff-index", vec!["--cached".to_owned(), tree(&sides.old)]),
            new => ("diff-tree", vec![tree(&sides.old), tree(new)]),
        };
        let format = ["-z", "--raw", "--no-abbrev"];
        let options = ALGORITHM
            .iter()
            .chain(&format)
            .chain(further)
            .map(|&option| option.to_owned())
            .chain(self.relative_option());
        self.repository.run(subcommand, options.chain(versions).chain(["--".to_owned(), self.pathspec(within)?]))
    }

    /// Makes a diff leave out what lies outside the subtree, and write paths from there.
    pub(crate) fn relative_option(&self) -> Option<String> {
        (!self.prefix.is_empty()).then(|| format!("--relative={}", self.prefix))
    }

    fn parent_of(&self, commit: &str) -> Result<Side, Error> {
        if self.repository.shallow_commits()?.iter().any(|cut| cut == commit) {
            return Err(Error::Shallow(commit.to_owned()));
        }
        match self.repository.resolve(&format!("{commit}^")) {
            Err(Error::UnknownRevision(_)) => Ok(Side::Nothing),
            parent => parent.map(Side::Commit),
        }
    }
}

impl ChangeKind {
    pub(crate) fn from_letter(letter: u8) -> Self {
        match letter {
            b'A' => Self::Added,
            b'R' => Self::Renamed,
            b'D' => Self::Deleted,
            b'U' => Self::Conflicted,
            _ => Self::Modified,
        }
    }

    /// The word that answers use.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Added => "added",
            Self::Modified => "modified",
            Self::Renamed => "renamed",
            Self::Deleted => "deleted",
            Self::Conflicted => "conflicted",
        }
    }
}
