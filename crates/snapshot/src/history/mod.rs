//! A repository's recent commits: a base part, and perhaps one of later commits on top.
//!
//! A commit's rows depend on that commit alone, and renames and lines are followed when a question is asked. So it
//! makes no difference to an answer how the commits are split into parts, and the base may keep commits that have
//! left the window.

mod follow;
pub mod tables;

use std::ops::Range;
use std::sync::Arc;

pub use follow::Committed;
use tables::{ChangedPaths, Changes, Commits, CommittedTexts, Hunks};

use crate::table::{NO_ROW, Table};
use crate::{Digest, Error, HistoryEntry, Part, Result};

/// The bit of [`Changes::flags`] for a new file.
pub const ADDED: u8 = 1;
/// The bit for a file that is gone.
pub const DELETED: u8 = 2;
/// The bit for a change whose lines are not known.
pub const OPAQUE: u8 = 4;
/// The value of [`CommittedTexts::text`] for a path that holds no file.
pub const NO_FILE: u64 = 0;
/// The value for a file whose stored text has other lines than git counts, or none.
pub const OTHER_LINES: u64 = 1;

/// What stands for a path or a text in [`CommittedTexts`].
pub fn fingerprint(digest: Digest) -> u64 {
    u64::from_le_bytes(digest.0.first_chunk().copied().unwrap_or_default())
}

/// One repository's history. Cloning it is cheap.
#[derive(Debug, Clone)]
pub struct History {
    entry: HistoryEntry,
    head: String,
    /// Newest first.
    runs: Arc<[Run]>,
}

/// One part's tables.
#[derive(Debug)]
struct Run {
    part: Part,
    /// The age of its first commit.
    first_age: u32,
    commits: Commits,
    changes: Changes,
    hunks: Hunks,
    paths: ChangedPaths,
    texts: CommittedTexts,
}

/// A commit in the window.
#[derive(Debug, Clone, Copy)]
pub struct Commit<'a> {
    /// How many commits came after it.
    pub age: u32,
    /// In hexadecimal.
    pub id: &'a str,
    /// When it was written, in seconds since 1970.
    pub time: i64,
    /// Its author's name.
    pub author: &'a str,
    /// Its author's address; usually empty.
    pub email: &'a str,
    /// The subject and the body.
    pub message: &'a str,
    /// How many files it changed.
    pub files: u32,
}

/// What a commit did to one file.
#[derive(Debug, Clone, Copy)]
pub struct Change<'a> {
    /// The commit's [age](Commit::age).
    pub age: u32,
    /// The file's path afterwards, or before if it is gone.
    pub path: &'a str,
    /// Its path before, if it moved.
    pub old_path: Option<&'a str>,
    flags: u8,
    run: &'a Run,
    row: u32,
}

/// Lines that took the place of others.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Hunk {
    /// How many lines come before it in the new version.
    pub start: u32,
    /// How many lines went.
    pub removed: u32,
    /// How many came.
    pub added: u32,
}

impl History {
    /// Reads `parts`, which are in the order of the entry's.
    pub(crate) fn open(entry: &HistoryEntry, head: &str, parts: Vec<Part>) -> Result<Self> {
        fn open<T: Table>(part: &Part) -> Result<T> {
            T::open(part.blob(T::FILE)?)
        }
        let (mut runs, mut first_age) = (Vec::new(), 0_u32);
        for part in parts.into_iter().rev() {
            let (commits, changes, hunks) = (open::<Commits>(&part)?, open(&part)?, open(&part)?);
            let (paths, texts, rows) = (open(&part)?, open(&part)?, commits.rows);
            runs.push(Run { part, first_age, commits, changes, hunks, paths, texts });
            first_age = first_age.checked_add(rows).ok_or(Error::TooLarge("commits"))?;
        }
        if first_age < entry.commits {
            return Err(Error::malformed(crate::MANIFEST.as_ref(), "it counts more commits than the history holds"));
        }
        Ok(Self { entry: entry.clone(), head: head.to_owned(), runs: runs.into() })
    }

    /// What the manifest says of it.
    pub fn entry(&self) -> &HistoryEntry {
        &self.entry
    }

    /// The commit that was checked out.
    pub fn head(&self) -> &str {
        &self.head
    }

    /// The [ages](Commit::age) of the commits in the window.
    pub fn ages(&self) -> Range<u32> {
        0..self.entry.commits
    }

    /// Its parts, the base first.
    pub fn parts(&self) -> impl Iterator<Item = &Part> {
        self.runs.iter().rev().map(|run| &run.part)
    }

    /// The id of the base's newest commit, and how many commits the base has.
    pub fn base(&self) -> Result<Option<(&str, u32)>> {
        let base = self.runs.last().map(|run| &run.commits).filter(|commits| commits.rows > 0);
        base.map(|commits| Ok((commits.id.get(0)?, commits.rows))).transpose()
    }

    /// The commit that `age` commits came after.
    pub fn commit(&self, age: u32) -> Result<Commit<'_>> {
        let (Run { commits, .. }, row) = self.row_of(age)?;
        Ok(Commit {
            age,
            id: commits.id.get(row)?,
            time: commits.time.get(row)?,
            author: commits.author.get(row)?,
            email: commits.email.get(row)?,
            message: commits.message.get(row)?,
            files: commits.changes_end.range_ending_at(row)?.len() as u32,
        })
    }

    /// What one commit changed.
    pub fn changes_in(&self, age: u32) -> Result<Vec<Change<'_>>> {
        let (run, row) = self.row_of(age)?;
        run.commits.changes_end.range_ending_at(row)?.map(|row| run.change(row)).collect()
    }

    fn row_of(&self, age: u32) -> Result<(&Run, u32)> {
        let run = self.runs.iter().rfind(|run| run.first_age <= age);
        let run = run.ok_or_else(|| Error::malformed(crate::MANIFEST.as_ref(), "a history has no part"))?;
        Ok((run, age - run.first_age))
    }
}

impl Run {
    fn change(&self, row: u32) -> Result<Change<'_>> {
        let old_path = Some(self.changes.old_path.get(row)?).filter(|&path| path != NO_ROW);
        Ok(Change {
            age: self.first_age + self.commits.changes_end.row_holding(row)?,
            path: self.paths.path.get(self.changes.path.get(row)?)?,
            old_path: old_path.map(|path| self.paths.path.get(path)).transpose()?,
            flags: self.changes.flags.get(row)?,
            run: self,
            row,
        })
    }
}

impl<'a> Commit<'a> {
    /// The first line of its message.
    pub fn subject(&self) -> &'a str {
        self.message.lines().next().unwrap_or_default()
    }
}

impl Change<'_> {
    /// Whether the commit made the file.
    pub fn is_added(&self) -> bool {
        self.flags & ADDED != 0
    }

    /// Whether the commit removed it.
    pub fn is_deleted(&self) -> bool {
        self.flags & DELETED != 0
    }

    /// Its hunks in order, unless they are not known, as for a binary file. A deleted file has none.
    pub fn hunks(&self) -> Result<Option<Vec<Hunk>>> {
        if self.flags & OPAQUE != 0 {
            return Ok(None);
        }
        let table = &self.run.hunks;
        let hunk = |row| {
            Ok(Hunk { start: table.start.get(row)?, removed: table.removed.get(row)?, added: table.added.get(row)? })
        };
        self.run.changes.hunks_end.range_ending_at(self.row)?.map(hunk).collect::<Result<_>>().map(Some)
    }
}
