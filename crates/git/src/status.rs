//! Where a checkout stands: its changed files, an unfinished operation, and its branch.

use crate::subtree::fields;
use crate::{ChangeKind, Error, Repository, Side, Subtree};

/// The files and folders that git keeps while an operation waits for the user.
const OPERATIONS: &[(&str, &str)] = &[
    ("rebase-merge", "rebase"),
    ("rebase-apply", "rebase"),
    ("MERGE_HEAD", "merge"),
    ("CHERRY_PICK_HEAD", "cherry-pick"),
    ("REVERT_HEAD", "revert"),
    ("BISECT_LOG", "bisect"),
];

/// What a branch is compared with unless the user says, in order of preference.
const USUAL_BASES: &[&str] = &["origin/HEAD", "origin/main", "origin/master", "main", "master", "@{upstream}"];

/// A file that is not as `HEAD` has it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FileStatus {
    /// Its path.
    pub path: String,
    /// Where a staged rename took it from.
    pub old_path: Option<String>,
    /// How the index differs from `HEAD`.
    pub staged: Option<ChangeKind>,
    /// How the worktree differs from the index. With neither this nor `staged`, the file is untracked.
    pub unstaged: Option<ChangeKind>,
}

/// How `HEAD` stands to another commit.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Divergence {
    /// The newest commit that both descend from, unless they share none that this clone has.
    pub merge_base: Option<String>,
    /// How many commits only `HEAD` has.
    pub ahead: u32,
    /// How many only the other has.
    pub behind: u32,
}

impl Subtree {
    /// The changed and untracked files within the file or folder `within`, which may be empty.
    pub fn status(&self, within: &str) -> Result<Vec<FileStatus>, Error> {
        let options =
            ["-z", "--porcelain=v1", "--untracked-files=all", "--find-renames", "--", &self.pathspec(within)?];
        let output = self.repository.run("status", options)?;
        let (mut fields, mut files) = (fields(&output), Vec::new());
        while let Some(entry) = fields.next() {
            let (Some(&[staged, unstaged]), Some(path)) = (entry.as_bytes().first_chunk(), entry.get(3..)) else {
                continue;
            };
            let has_source = [staged, unstaged].iter().any(|letter| b"RC".contains(letter));
            let old_path = if has_source { fields.next().and_then(|path| self.relative(&path)) } else { None };
            let kind = |letter| (!b" ?".contains(&letter)).then(|| ChangeKind::from_letter(letter));
            let (staged, unstaged) = match [staged, unstaged] {
                [b'U', _] | [_, b'U'] | [b'A', b'A'] | [b'D', b'D'] => (None, Some(ChangeKind::Conflicted)),
                _ => (kind(staged), kind(unstaged)),
            };
            files.extend(self.relative(path).map(|path| FileStatus { path, old_path, staged, unstaged }));
        }
        let modified = files.iter().filter(|file| file.unstaged == Some(ChangeKind::Modified));
        let touched = self.unchanged_large_files(&Side::Index, modified.map(|file| file.path.clone()).collect())?;
        files.retain_mut(|file| {
            let is_touched = touched.contains(&file.path);
            file.unstaged.take_if(|_| is_touched);
            !is_touched || file.staged.is_some()
        });
        self.sift(std::slice::from_mut(&mut files))?;
        Ok(files)
    }
}

impl Repository {
    /// The operation that was begun and not finished, such as `merge`.
    pub fn operation(&self) -> Option<&'static str> {
        OPERATIONS.iter().find(|(file, _)| self.git_dir().join(file).exists()).map(|&(_, name)| name)
    }

    /// The branch that is checked out, unless `HEAD` is detached.
    pub fn branch(&self) -> Result<Option<String>, Error> {
        match self.run("symbolic-ref", ["--quiet", "--short", "HEAD"]) {
            Err(Error::Failed { message, .. }) if message.is_empty() => Ok(None),
            output => Ok(Some(String::from_utf8_lossy(&output?).trim().to_owned())),
        }
    }

    /// The name of the default branch as this clone last saw it, or else of the current branch's upstream.
    pub fn usual_base(&self) -> Result<Option<&'static str>, Error> {
        for base in USUAL_BASES {
            match self.resolve(base) {
                Err(Error::UnknownRevision(_)) => {}
                found => return found.map(|_| Some(*base)),
            }
        }
        Ok(None)
    }

    /// Compares two commits, given by their ids.
    pub fn divergence(&self, head: &str, base: &str) -> Result<Divergence, Error> {
        let output = self.run("rev-list", ["--count", "--left-right", &format!("{head}...{base}"), "--"])?;
        let output = String::from_utf8_lossy(&output);
        let mut counts = output.split_whitespace().map(|count| count.parse().unwrap_or_default());
        let (ahead, behind) = (counts.next().unwrap_or_default(), counts.next().unwrap_or_default());
        Ok(Divergence { merge_base: self.merge_base(head, base)?, ahead, behind })
    }
}
