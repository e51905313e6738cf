//! `diff`. Each version of a file is decoded and masked whole before the two are compared: a hunk alone does not
//! show that its lines lie inside a private key.

use std::time::Duration;

use similar::{ChangeTag, TextDiff};
use snapdex_analysis::{Error, Result};
use snapdex_git::{ChangeKind, ChangedFile, Comparison, Side, Sides, Subtree, Unread, Versions};
use snapdex_syntax::source::{is_environment_file, is_secret_file, prepare};

use super::row::{LineCounts, Patch, Row, Status};
use super::{Question, Request, Rows};
use crate::text::push_line;

const CONTEXT_LINES: usize = 3;
const MAX_FILE_SIZE: usize = 4 << 20;
/// Bounds the memory that the files' bytes take.
const FILES_AT_ONCE: usize = 200;
/// After this long, the rest of a file counts as replaced.
const TIME_PER_FILE: Duration = Duration::from_secs(2);

pub(super) fn line_diff<'a>(old: &'a str, new: &'a str) -> TextDiff<'a, 'a, 'a, str> {
    TextDiff::configure().timeout(TIME_PER_FILE).diff_lines(old, new)
}

impl Question<'_> {
    pub(super) fn diff(&mut self, written: Option<&str>, request: &Request) -> Result<Rows> {
        let subtree = self.checkout()?;
        let (sides, within) = self.compared(&subtree, written, request)?;
        if let Some(operation) = subtree.repository().operation().filter(|_| !matches!(sides.new, Side::Commit(_))) {
            self.notes.push(format!("A {operation} is in progress; `status` lists its conflicts."));
        }
        let files = subtree.changed_files(&sides, &within)?;
        let (mut rows, mut total, mut sums) = (Vec::new(), 0, LineCounts::default());
        for files in files.chunks(FILES_AT_ONCE) {
            for (file, versions) in files.iter().zip(subtree.versions(&sides, &Vec::from_iter(files))?) {
                self.context.stop.check()?;
                let Some(mut patch) = patch(file, versions) else { continue };
                sums =
                    LineCounts { added: sums.added + patch.counts.added, removed: sums.removed + patch.counts.removed };
                let count = patch.text.lines().count();
                let shown = patch.text.lines().take(self.scope.end().saturating_sub(total));
                patch.text =
                    shown.skip(self.scope.offset.saturating_sub(total)).map(|line| self.shown_line(line)).collect();
                rows.extend((!patch.text.is_empty()).then_some(Row::Patch(patch)));
                total += count;
            }
        }
        self.summary.churn = Some(sums);
        Ok((rows, total))
    }

    /// The versions to compare, and the file or folder to keep to.
    fn compared(&mut self, subtree: &Subtree, written: Option<&str>, request: &Request) -> Result<(Sides, String)> {
        let mut within = self.path_inside(written.unwrap_or_default())?;
        let mut comparison = match (request.base.as_deref(), request.range.as_deref(), request.staged) {
            (None, None, false) => Comparison::Uncommitted,
            (None, None, true) => Comparison::Staged,
            (Some(base), None, false) => Comparison::Base(base),
            (None, Some(range), false) => Comparison::Range(range),
            _ => return Err(Error::argument("base", "give only one of base, range and staged.")),
        };
        let mut sides = subtree.sides(comparison)?;
        let exists = subtree.repository().root().join(subtree.prefix()).join(&within).exists();
        if let Some(written) = written.filter(|_| !exists)
            && subtree.changed_files(&sides, &within)?.is_empty()
        {
            if comparison != Comparison::Uncommitted {
                return Err(Error::argument("target", format!("`{written}` is no path in the worktree or the diff.")));
            }
            comparison = if written.contains("..") { Comparison::Range(written) } else { Comparison::Base(written) };
            (sides, within) = (subtree.sides(comparison)?, String::new());
        }
        let place = if within.is_empty() { String::new() } else { format!(" in {within}") };
        self.summary.target = Some(format!("{} to {}{place}", name_of(&sides.old), name_of(&sides.new)));
        Ok((sides, within))
    }
}

fn name_of(side: &Side) -> String {
    match side {
        Side::Nothing => "nothing".to_owned(),
        Side::Commit(id) => format!("{id:.8}"),
        Side::Index => "staged".to_owned(),
        Side::Worktree => "worktree".to_owned(),
    }
}

/// `None` if the file's bytes are the same.
fn patch(file: &ChangedFile, versions: Result<Versions, Unread>) -> Option<Patch> {
    let is_same = versions.as_ref().is_ok_and(|[old, new]| old == new);
    if is_same && file.kind == ChangeKind::Modified {
        return None;
    }
    let text_of = |path: &str, bytes: Option<Vec<u8>>| match bytes.unwrap_or_default() {
        bytes if is_secret_file(path, &bytes) || (file.kind == ChangeKind::Added && is_environment_file(path)) => {
            Err("a file of secrets is not shown")
        }
        bytes if bytes.len() > MAX_FILE_SIZE => Err("too large to show"),
        bytes => prepare(path, bytes).map(|source| source.text).map_err(|_| "binary"),
    };
    let (mut text, mut counts) = (String::new(), LineCounts::default());
    let texts_of = |[old, new]: Versions| Ok((text_of(&file.old_path, old)?, text_of(&file.path, new)?));
    match versions.map_err(Unread::as_str).and_then(texts_of) {
        _ if file.kind == ChangeKind::Conflicted => push_line!(text, "[not resolved]"),
        _ if is_same => push_line!(text, "[same content]"),
        Err(reason) => push_line!(text, "[{reason}]"),
        Ok((old, new)) if old.is_empty() && new.is_empty() => push_line!(text, "[empty]"),
        Ok((old, new)) if old == new => push_line!(text, "[only line ends, the encoding or masked secrets differ]"),
        Ok((old, new)) => {
            let diff = line_diff(&old, &new);
            let count = |tag| diff.iter_all_changes().filter(|change| change.tag() == tag).count() as u64;
            counts = LineCounts { added: count(ChangeTag::Insert), removed: count(ChangeTag::Delete) };
            text = diff.unified_diff().context_radius(CONTEXT_LINES).to_string();
        }
    }
    let old_path = (file.kind == ChangeKind::Renamed).then(|| file.old_path.clone());
    Some(Patch {
        file: Status { path: file.path.clone(), old_path, change: file.kind.as_str(), staged: None },
        counts,
        text,
    })
}
