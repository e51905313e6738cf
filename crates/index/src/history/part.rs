//! Fills the tables of one history part.

use std::collections::{BTreeMap, BTreeSet};

use snapdex_git::{ChangeKind, Commit, FileEdit, Mailmap, Subtree};
use snapdex_snapshot::history::tables::{
    ChangedPathsBuilder, ChangesBuilder, CommitsBuilder, CommittedTextsBuilder, HunksBuilder,
};
use snapdex_snapshot::history::{ADDED, DELETED, NO_FILE, OPAQUE, OTHER_LINES, fingerprint};
use snapdex_snapshot::table::NO_ROW;
use snapdex_snapshot::{Digest, PartWriter, PostingsBuilder};
use snapdex_syntax::source::{commit_message, is_secret_file, name_without_host, text_with_lines_of_git};

use crate::Result;

/// The lines of a larger file are not attributed.
const MAX_FILE_SIZE: u64 = 16 << 20;

#[derive(Default)]
pub(super) struct Tables {
    commits: CommitsBuilder,
    changes: ChangesBuilder,
    hunks: HunksBuilder,
    paths: ChangedPathsBuilder,
    texts: CommittedTextsBuilder,
}

/// Every path that the edits name.
pub(super) fn paths_in(edits: &[Vec<FileEdit>]) -> BTreeSet<&str> {
    edits.iter().flatten().flat_map(|edit| edit.old_path.as_deref().into_iter().chain([&*edit.path])).collect()
}

impl Tables {
    /// The tables for as many of `commits` as there are `edits`.
    pub fn new(
        commits: &[Commit],
        edits: &[Vec<FileEdit>],
        mailmap: &Mailmap,
        emails: bool,
        is_subfolder: bool,
    ) -> Self {
        let rows: BTreeMap<&str, u32> = paths_in(edits).into_iter().zip(0..).collect();
        let (mut tables, mut changes_by_path) = (Self::default(), PostingsBuilder::default());
        for (commit, edits) in commits.iter().zip(edits) {
            for edit in edits {
                let (path, old_path) = (rows[&*edit.path], edit.old_path.as_deref().map(|path| rows[path]));
                for path in old_path.into_iter().chain([path]) {
                    changes_by_path.push(path, tables.changes.path.len() as u32);
                }
                tables.add_change(edit, path, old_path.unwrap_or(NO_ROW));
            }
            // A snapshot of one folder does not publish what was done in the others.
            let is_foreign = is_subfolder && edits.is_empty();
            let ((author, email), message) =
                if is_foreign { (("", ""), "") } else { (mailmap.author(commit), &*commit.message) };
            let table = &mut tables.commits;
            table.id.push(&commit.id);
            table.time.push(commit.time);
            table.author.push(if emails { author } else { name_without_host(author) });
            table.email.push(if emails { email } else { "" });
            table.message.push(commit_message(message, emails));
            table.changes_end.push(tables.changes.path.len() as u32);
        }
        rows.keys().for_each(|path| tables.paths.path.push(path));
        tables.paths.changes = changes_by_path.into_columns().1;
        tables
    }

    /// Notes what the commit `head` has at the `changed` paths, or at all. Says whether it has any such file.
    pub fn add_texts(&mut self, subtree: &Subtree, head: &str, changed: Option<&BTreeSet<&str>>) -> Result<bool> {
        let key = |path: &str| fingerprint(Digest::of(path.as_bytes()));
        let mut texts: BTreeMap<_, _> = changed.into_iter().flatten().map(|path| (key(path), NO_FILE)).collect();
        subtree.read_tree(head, changed, MAX_FILE_SIZE, |path, bytes| {
            texts.insert(key(path), bytes.and_then(|bytes| text_fingerprint(path, bytes)).unwrap_or(OTHER_LINES));
        })?;
        (self.texts.key, self.texts.text) = texts.into_iter().unzip();
        Ok(self.texts.text.iter().any(|&text| text != NO_FILE))
    }

    pub fn write(self, part: &PartWriter) -> Result<()> {
        part.write_table(self.commits)?;
        part.write_table(self.changes)?;
        part.write_table(self.hunks)?;
        part.write_table(self.paths)?;
        Ok(part.write_table(self.texts)?)
    }

    fn add_change(&mut self, edit: &FileEdit, path: u32, old_path: u32) {
        for hunk in edit.hunks.iter().flatten() {
            self.hunks.start.push(hunk.start);
            self.hunks.removed.push(hunk.removed);
            self.hunks.added.push(hunk.added);
        }
        let kind = match edit.kind {
            ChangeKind::Added => ADDED,
            ChangeKind::Deleted => DELETED,
            _ => 0,
        };
        self.changes.path.push(path);
        self.changes.old_path.push(old_path);
        self.changes.flags.push(if edit.hunks.is_some() { kind } else { kind | OPAQUE });
        self.changes.hunks_end.push(self.hunks.start.len() as u32);
    }
}

/// `None` unless the file would be stored, with the lines that git counts.
fn text_fingerprint(path: &str, bytes: Vec<u8>) -> Option<u64> {
    if is_secret_file(path, &bytes) {
        return None;
    }
    text_with_lines_of_git(path, bytes).map(|text| fingerprint(Digest::of(text.as_bytes())))
}
