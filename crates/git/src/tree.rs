//! What a commit holds, and which files of the worktree may differ from it.

use std::collections::HashSet;

use crate::subtree::fields;
use crate::{Error, Repository, Subtree};

/// A path in a commit.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TreeEntry {
    /// Relative to the subtree.
    pub path: String,
    /// That of its blob, or of a submodule's commit.
    pub id: String,
    /// What it is.
    pub kind: EntryKind,
}

/// What a commit has at a path.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EntryKind {
    /// A regular file.
    File,
    /// A symbolic link.
    Link,
    /// A commit of another repository.
    Submodule,
}

impl EntryKind {
    pub(crate) fn of_mode(mode: u32) -> Self {
        match mode {
            0o120_000 => Self::Link,
            0o160_000 => Self::Submodule,
            _ => Self::File,
        }
    }
}

/// The paths at which git does not vouch that the worktree has a commit's bytes.
#[derive(Debug, Default)]
pub struct Doubts {
    /// All of them. Most are files that were only touched.
    pub paths: HashSet<String>,
    /// Those that are deleted, or no longer tracked.
    pub gone: HashSet<String>,
}

impl Subtree {
    /// Every path in a commit. No blob is read.
    pub fn entries(&self, commit: &str) -> Result<Vec<TreeEntry>, Error> {
        let listing = self.repository.run("ls-tree", ["-r", "-z", commit, "--", &self.pathspec("")?])?;
        let entry = |line: String| {
            let (about, path) = line.split_once('\t')?;
            let kind = EntryKind::of_mode(u32::from_str_radix(about.split(' ').next()?, 8).ok()?);
            Some(TreeEntry { path: self.relative(path)?, id: about.rsplit(' ').next()?.to_owned(), kind })
        };
        Ok(fields(&listing).filter_map(entry).collect())
    }

    /// Hands `each` the position and the bytes of each blob, or `None` if it is absent or over `max_size`.
    pub fn blobs(&self, ids: &[String], max_size: u64, each: impl FnMut(usize, Option<Vec<u8>>)) -> Result<(), Error> {
        self.repository.read_blobs(ids, max_size, each)
    }

    /// Where the worktree may differ from a commit. That goes beyond `git status`, which is silent about files that
    /// it was told to assume unchanged, and about whatever a filter takes out.
    pub fn doubts(&self, commit: &str) -> Result<Doubts, Error> {
        let (pathspec, mut doubts) = (self.pathspec("")?, Doubts::default());
        let changed =
            self.repository.run("diff-index", ["-z", "--name-status", "--no-renames", commit, "--", &pathspec])?;
        for [status, path] in Vec::from_iter(fields(&changed)).as_chunks().0 {
            doubts.paths.extend(self.relative(path));
            doubts.gone.extend(self.relative(path).filter(|_| status == "D"));
        }
        let listing = self.repository.run("ls-files", ["-z", "-v", "--", &pathspec])?;
        let lines = || listing.split_inclusive(|&byte| byte == 0);
        let unwatched = lines().filter(|line| !line.starts_with(b"H ")).filter_map(|line| line.get(2..));
        doubts.paths.extend(unwatched.flat_map(fields).filter_map(|path| self.relative(&path)));

        // LFS changes no byte, and is set up on many machines that have no other filter.
        if self.repository.filters()?.iter().any(|key| !key.starts_with("filter.lfs.")) {
            let paths = Vec::from_iter(lines().filter_map(|line| line.get(2..))).concat();
            let answers = self.repository.pipe("check-attr", &["-z", "--stdin", "filter"], &paths)?;
            for [path, _, filter] in Vec::from_iter(fields(&answers)).as_chunks().0 {
                doubts
                    .paths
                    .extend(self.relative(path).filter(|_| !["unspecified", "unset", "lfs"].contains(&&**filter)));
            }
        }
        Ok(doubts)
    }

    /// Whether git would ignore one of these paths if it were untracked. They need not exist.
    pub fn ignores_any<'a>(&self, paths: impl Iterator<Item = &'a str>) -> Result<bool, Error> {
        let input: String = paths.map(|path| format!("./{}{path}\0", self.prefix)).collect();
        match self.repository.pipe("check-ignore", &["-z", "--stdin", "--no-index"], input.as_bytes()) {
            Err(Error::Failed { message, .. }) if message.is_empty() => Ok(false),
            ignored => Ok(!ignored?.is_empty()),
        }
    }

    /// The bytes of a commit's file, or of the one that it links to in that commit.
    pub fn linked_file_at(&self, commit: &str, path: &str) -> Result<Option<Vec<u8>>, Error> {
        let name = format!("{commit}:{}{path}\n", self.prefix);
        let answer = self.repository.pipe("cat-file", &["--batch", "--follow-symlinks"], name.as_bytes())?;
        let Some(end) = answer.iter().position(|&byte| byte == b'\n') else { return Ok(None) };
        let is_blob = answer[..end].split(|&byte| byte == b' ').nth(1) == Some(b"blob");
        Ok(answer.get(end + 1..answer.len() - 1).filter(|_| is_blob).map(<[u8]>::to_vec))
    }
}

impl Repository {
    /// The output of a subcommand that reads plain paths or names from its input.
    pub(crate) fn pipe(&self, subcommand: &str, args: &[&str], input: &[u8]) -> Result<Vec<u8>, Error> {
        let mut command = self.command(subcommand)?;
        // `check-ignore` refuses this setting, and none of these reads patterns.
        command.args(args).env_remove("GIT_LITERAL_PATHSPECS");
        Self::exchange(subcommand, command, input, |output| {
            let mut bytes = Vec::new();
            output.read_to_end(&mut bytes).map(|_| bytes)
        })
    }
}
