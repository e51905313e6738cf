//! The tables of a history part, which holds a run of commits along first parents.

use crate::table;
use crate::table::{Bytes, Table, TableSchema, Text};

/// The schemas of all tables that a history part holds.
pub(crate) fn schemas() -> [TableSchema; 5] {
    [Commits::schema(), Changes::schema(), Hunks::schema(), ChangedPaths::schema(), CommittedTexts::schema()]
}

table! {
    /// A commit of a history part, newest first.
    Commits, CommitsBuilder, "commits.arrow" {
        /// In hexadecimal.
        id: Text,
        /// When it was written, in seconds since 1970.
        time: i64,
        /// The author's name, after `.mailmap`.
        author: Text,
        /// The author's address, after `.mailmap`; empty unless addresses were asked for.
        email: Text,
        /// The subject and the body, with secrets masked.
        message: Text,
        /// Its rows in `changes`.
        changes_end: u32,
    }
}

table! {
    /// What a commit did to one file, against its first parent.
    Changes, ChangesBuilder, "changes.arrow" {
        /// A row of `changed_paths`: the path afterwards, or before if the file is gone.
        path: u32,
        /// A row of `changed_paths`: the path before, if the file moved.
        old_path: u32,
        /// Bits: 1 added, 2 deleted, 4 its lines are not known.
        flags: u8,
        /// Its rows in `hunks`.
        hunks_end: u32,
    }
}

table! {
    /// Lines that took the place of others, by change and position.
    Hunks, HunksBuilder, "hunks.arrow" {
        /// How many lines come before it in the new version.
        start: u32,
        /// How many lines went.
        removed: u32,
        /// How many came.
        added: u32,
    }
}

table! {
    /// A path that a commit of the part changed, by path.
    ChangedPaths, ChangedPathsBuilder, "changed_paths.arrow" {
        /// Relative to the repository, with `/`.
        path: Text,
        /// The list of the rows in `changes` that have it as their path or old path.
        changes: Bytes,
    }
}

table! {
    /// A file as the part's newest commit has it, by key. An upper part lists only the paths that it changed.
    CommittedTexts, CommittedTextsBuilder, "committed_texts.arrow" {
        /// The first 8 bytes of the SHA-256 of its path, as a little-endian number.
        key: u64,
        /// The same of its stored text. 0 if there is no such file; 1 for a submodule, or lines that are not git's.
        text: u64,
    }
}
