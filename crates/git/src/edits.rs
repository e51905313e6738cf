//! Which lines each commit changed, from one stream of patches.

use std::io::{self, BufRead};

use crate::diff::ALGORITHM;
use crate::objects::is_object_id;
use crate::{ChangeKind, Commit, Error, Repository, Subtree};

/// What a commit did to one file, against its first parent.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FileEdit {
    /// Its path afterwards, or before if it is gone.
    pub path: String,
    /// Its path before, if it moved.
    pub old_path: Option<String>,
    /// What happened to it.
    pub kind: ChangeKind,
    /// In order. `None` if the lines are not known, as for a binary file. A deleted file has no hunks.
    pub hunks: Option<Vec<Hunk>>,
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

impl Subtree {
    /// The edits of each commit. Without `with_lines` no file's content is read, so a partial clone can answer,
    /// but only moves without edits count as renames.
    pub fn edits(&self, commits: &[Commit], with_lines: bool) -> Result<Vec<Vec<FileEdit>>, Error> {
        self.edits_at(commits, with_lines, None)
    }

    /// The same, or with a `path` only the edits there. A move to it then looks like an addition.
    pub(crate) fn edits_at(
        &self,
        commits: &[Commit],
        with_lines: bool,
        path: Option<&str>,
    ) -> Result<Vec<Vec<FileEdit>>, Error> {
        if commits.is_empty() {
            return Ok(Vec::new());
        }
        let pair = |commit: &Commit| match &commit.parent {
            Some(parent) => format!("{} {parent}\n", commit.id),
            None => format!("{}\n", commit.id),
        };
        let mut command = self.repository.command("diff-tree")?;
        // Attributes differ between checkouts, and would hide the lines of some text files.
        command.env("GIT_ATTR_SOURCE", self.repository.empty_tree()).env("GIT_FLUSH", "0");
        command.args(["--stdin", "--always", "--root", "--ignore-submodules=all"]).args(ALGORITHM);
        command.args(self.relative_option()).args(match with_lines {
            true => &["--patch", "--unified=0", "--no-prefix", "--full-index", "--irreversible-delete"][..],
            false => &["--raw", "--find-renames=100%"],
        });
        if let Some(path) = path {
            command.arg("--").arg(self.pathspec(path)?);
        }
        let input: String = commits.iter().map(pair).collect();
        let mut edits = Repository::exchange("diff-tree", command, input.as_bytes(), |output| {
            let edits = parse(output)?;
            if edits.len() == commits.len() { Ok(edits) } else { Err(io::Error::other("it skipped a commit")) }
        })?;
        self.sift(&mut edits)?;
        Ok(edits)
    }
}

/// With no context, each line of a file starts with `+` or `-`, so none can be taken for a header.
fn parse(output: &mut dyn BufRead) -> io::Result<Vec<Vec<FileEdit>>> {
    let (mut commits, mut line) = (Vec::<Vec<FileEdit>>::new(), Vec::new());
    while let Some(&first) = output.fill_buf()?.first() {
        if matches!(first, b'+' | b'-') {
            output.skip_until(b'\n')?;
            continue;
        }
        line.clear();
        output.read_until(b'\n', &mut line)?;
        let line = String::from_utf8_lossy(&line);
        let line = line.trim_end_matches('\n');
        if is_object_id(line) {
            commits.push(Vec::new());
        } else if let Some(edits) = commits.last_mut() {
            read_header(line, edits);
        }
    }
    Ok(commits)
}

fn read_header(line: &str, edits: &mut Vec<FileEdit>) {
    if let Some(paths) = line.strip_prefix("diff --git ") {
        // The two paths are the same, unless `rename` lines follow.
        let path = unquote(paths.get(..paths.len() / 2).unwrap_or_default());
        // A file that becomes a link, or the reverse, is written as deleted and then added.
        edits.pop_if(|last| last.path == path && last.kind == ChangeKind::Deleted);
        return edits.push(FileEdit { path, old_path: None, kind: ChangeKind::Modified, hunks: Some(Vec::new()) });
    }
    if line.starts_with(':') {
        return edits.extend(raw_edit(line));
    }
    let Some(edit) = edits.last_mut() else { return };
    if let (Some(hunk), Some(hunks)) = (hunk(line), &mut edit.hunks) {
        hunks.push(hunk);
    } else if let Some(path) = line.strip_prefix("rename from ") {
        (edit.kind, edit.old_path) = (ChangeKind::Renamed, Some(unquote(path)));
    } else if let Some(path) = line.strip_prefix("rename to ") {
        edit.path = unquote(path);
    } else if line.starts_with("new file mode") {
        edit.kind = ChangeKind::Added;
    } else if line.starts_with("deleted file mode") {
        edit.kind = ChangeKind::Deleted;
    } else if line.starts_with("Binary files") {
        edit.hunks = None;
    }
}

/// Reads `:100644 100644 OLD NEW R100<tab>old path<tab>new path`.
fn raw_edit(line: &str) -> Option<FileEdit> {
    let mut fields = line.split('\t');
    let kind = ChangeKind::from_letter(fields.next()?.rsplit(' ').next()?.bytes().next()?);
    let path = unquote(fields.next_back()?);
    Some(FileEdit { path, old_path: fields.next().map(unquote), kind, hunks: None })
}

/// Reads `@@ -3,2 +4 @@`.
fn hunk(line: &str) -> Option<Hunk> {
    let range = |text: &str| {
        let (line, count) = text.split_once(',').unwrap_or((text, "1"));
        Some((line.parse::<u32>().ok()?, count.parse::<u32>().ok()?))
    };
    let (old, rest) = line.strip_prefix("@@ -")?.split_once(" +")?;
    let ((_, removed), (first, added)) = (range(old)?, range(rest.split(' ').next()?)?);
    // An empty range names the line before it.
    Some(Hunk { start: if added == 0 { first } else { first.checked_sub(1)? }, removed, added })
}

/// Undoes the C-style quoting that git gives a path with a quote, a backslash or a control character.
fn unquote(path: &str) -> String {
    let Some(quoted) = path.strip_prefix('"').and_then(|path| path.strip_suffix('"')) else { return path.to_owned() };
    let (mut plain, mut rest) = (String::new(), quoted.chars());
    while let Some(character) = rest.next() {
        plain.push(match (character == '\\').then(|| rest.next()).flatten() {
            None => character,
            Some(first @ '0'..='3') => {
                let digits = [Some(first), rest.next(), rest.next()].map(|digit| digit?.to_digit(8));
                char::from(digits.into_iter().flatten().fold(0, |code, digit| code * 8 + digit as u8))
            }
            Some(letter) => "abtnvfr".find(letter).map_or(letter, |position| char::from(7 + position as u8)),
        });
    }
    plain
}
