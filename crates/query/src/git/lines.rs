//! Following lines back through a file's changes. Lines count from 0 here.

use std::ops::Range;

use similar::DiffTag;
use snapdex_analysis::{Error, Result};
use snapdex_git::Side;
use snapdex_snapshot::history::{Change, Committed, History, Hunk, fingerprint};
use snapdex_snapshot::{Digest, FileId, StoredFile};
use snapdex_syntax::source::prepare;

use super::diff::line_diff;
use crate::Context;

/// What one commit did to a file.
pub(super) trait Step: Copy {
    /// Tells its commit from those of the file's other steps.
    fn age(&self) -> u32;
    fn is_added(&self) -> bool;
    /// `None` if they are not known.
    fn hunks(&self) -> Result<Option<Vec<Hunk>>>;
}

impl Step for Change<'_> {
    fn age(&self) -> u32 {
        self.age
    }

    fn is_added(&self) -> bool {
        Change::is_added(self)
    }

    fn hunks(&self) -> Result<Option<Vec<Hunk>>> {
        Ok(Change::hunks(self)?)
    }
}

/// The way from a file's text in the view back to its oldest known version.
pub(super) struct Alignment<S> {
    /// What the view has that the newest commit does not.
    pub uncommitted: Vec<Hunk>,
    /// Newest first.
    pub changes: Vec<S>,
}

/// Where a line was last changed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    Uncommitted,
    /// In the commit of this age.
    Commit(u32),
    /// At or before a change whose lines are not known.
    Unknown,
    Earlier,
}

impl<'a> Alignment<Change<'a>> {
    pub fn of(context: &Context, history: &'a History, file: &StoredFile) -> Result<Self> {
        Self::new(context, history, file, true)
    }

    /// For a ranking, which can do without a file sooner than wait for git.
    pub fn if_at_hand(context: &Context, history: &'a History, file: &StoredFile) -> Result<Option<Self>> {
        match Self::new(context, history, file, false) {
            Err(Error::Unavailable { .. }) => Ok(None),
            aligned => aligned.map(Some),
        }
    }

    fn new(context: &Context, history: &'a History, file: &StoredFile, may_ask_git: bool) -> Result<Self> {
        let path = file.path;
        if !history.entry().has_lines {
            let cause = "the history is from a partial clone, and does not say which lines changed";
            return Err(Error::unavailable(cause, "Index a clone that was made without --filter"));
        }
        let uncommitted = match history.committed(path)? {
            Committed::Text(text) if text == fingerprint(context.view.text_digest(file.id)?) => Vec::new(),
            Committed::Text(text) => match committed_text(context, history, file, text, may_ask_git)? {
                Some(old) => hunks_between(&old, &context.view.text(file.id)?),
                None => {
                    let cause = format!("{path} was indexed with edits that commit {:.8} lacks", history.head());
                    let remedy = "Ask with a --worktree that has that commit, or index a clean checkout";
                    return Err(Error::unavailable(cause, remedy));
                }
            },
            Committed::Nothing if is_in_other_repository(history, path)? => {
                let cause = format!("{path} is in a submodule, whose history the snapshot lacks");
                return Err(Error::unavailable(cause, "Index the submodule's folder"));
            }
            Committed::Nothing => vec![Hunk { start: 0, removed: 0, added: file.lines }],
            Committed::OtherLines => {
                let cause = format!("the lines of {path} can't be matched with git's");
                return Err(Error::unavailable(cause, "Ask for its `log`"));
            }
        };
        Ok(Self { uncommitted, changes: history.changes_of(path)? })
    }
}

impl<S: Step> Alignment<S> {
    /// The source of each of these lines.
    pub fn sources(&self, lines: Range<u32>) -> Result<Vec<Source>> {
        let mut sources = vec![Source::Earlier; lines.len()];
        let mut open: Vec<(usize, u32)> = lines.enumerate().collect();
        let mut step_back = |hunks: Option<&[Hunk]>, source| {
            let mut walk = hunks.map(Backwards::new);
            open.retain_mut(|(position, line)| {
                let old = walk.as_mut().and_then(|walk| walk.line(*line).ok());
                old.map_or_else(|| sources[*position] = source, |old| *line = old);
                old.is_some()
            });
        };
        step_back(Some(&self.uncommitted), Source::Uncommitted);
        for change in &self.changes {
            let hunks = change.hunks()?;
            let is_known = hunks.is_some() || change.is_added();
            step_back(hunks.as_deref(), if is_known { Source::Commit(change.age()) } else { Source::Unknown });
        }
        Ok(sources)
    }

    /// The changes within these lines, or within the lines whose place they took.
    pub fn changes_to(&self, lines: Range<u32>) -> Result<Vec<S>> {
        let (mut lines, mut found) = (Backwards::new(&self.uncommitted).range(lines), Vec::new());
        for change in &self.changes {
            if lines.is_empty() {
                break;
            }
            let Some(hunks) = change.hunks()? else {
                found.push(*change);
                break;
            };
            if hunks.iter().any(|hunk| touches(&written(hunk), &lines)) {
                found.push(*change);
            }
            lines = Backwards::new(&hunks).range(lines);
        }
        Ok(found)
    }

    /// Where the lines that the commit of this age wrote are now. An empty stretch is the place of a removal.
    pub fn lines_of(&self, age: u32) -> Result<Vec<Range<u32>>> {
        let Some(position) = self.changes.iter().position(|change| change.age() == age) else { return Ok(Vec::new()) };
        let mut stretches = Vec::from_iter(self.changes[position].hunks()?.iter().flatten().map(written));
        let later = self.changes[..position].iter().rev().map(S::hunks);
        for hunks in later.chain([Ok(Some(self.uncommitted.clone()))]) {
            let Some(undone) = hunks?.as_deref().map(inverted) else { return Ok(Vec::new()) };
            stretches.retain_mut(|lines| {
                let (mut walk, is_removal) = (Backwards::new(&undone), Range::is_empty(lines));
                // What a later commit wrote over is no longer this one's.
                let mut kept =
                    (lines.start..lines.end.max(lines.start.saturating_add(1))).filter_map(|line| walk.line(line).ok());
                let Some(first) = kept.next() else { return false };
                *lines = first..if is_removal { first } else { kept.last().unwrap_or(first).saturating_add(1) };
                true
            });
        }
        Ok(stretches)
    }
}

fn written(hunk: &Hunk) -> Range<u32> {
    hunk.start..hunk.start.saturating_add(hunk.added)
}

/// Whether a change to the first lines is one to the second. A removal counts only between two of them.
pub(super) fn touches(changed: &Range<u32>, lines: &Range<u32>) -> bool {
    changed.start < lines.end && lines.start < changed.end
}

/// The hunks that lead from the new version to the old one.
fn inverted(hunks: &[Hunk]) -> Vec<Hunk> {
    let mut shift = 0_u32;
    let invert = |hunk: &Hunk| {
        let start = hunk.start.wrapping_add(shift);
        shift = shift.wrapping_add(hunk.removed).wrapping_sub(hunk.added);
        Hunk { start, removed: hunk.added, added: hunk.removed }
    };
    hunks.iter().map(invert).collect()
}

/// Maps the lines of a new version to the old one. They have to be asked for in ascending order.
struct Backwards<'a> {
    hunks: &'a [Hunk],
    /// What the hunks already passed add to a line's number. It wraps, to stand for a subtraction.
    shift: u32,
}

impl<'a> Backwards<'a> {
    fn new(hunks: &'a [Hunk]) -> Self {
        Self { hunks, shift: 0 }
    }

    /// The same line in the old version, or else the lines that its hunk replaced.
    fn line(&mut self, line: u32) -> Result<u32, Range<u32>> {
        while let Some((hunk, rest)) = self.hunks.split_first().filter(|(hunk, _)| hunk.start <= line) {
            if line - hunk.start < hunk.added {
                let start = hunk.start.wrapping_add(self.shift);
                return Err(start..start.saturating_add(hunk.removed));
            }
            (self.hunks, self.shift) = (rest, self.shift.wrapping_add(hunk.removed).wrapping_sub(hunk.added));
        }
        Ok(line.wrapping_add(self.shift))
    }

    fn range(mut self, lines: Range<u32>) -> Range<u32> {
        let Some(last) = lines.clone().next_back() else { return lines };
        let start = self.line(lines.start).unwrap_or_else(|replaced| replaced.start);
        start..self.line(last).map_or_else(|replaced| replaced.end, |last| last.saturating_add(1))
    }
}

/// The text with this fingerprint: from a layer that an edit hides, or else from git.
fn committed_text(
    context: &Context,
    history: &History,
    file: &StoredFile,
    wanted: u64,
    may_ask_git: bool,
) -> Result<Option<String>> {
    let view = &context.view;
    for place in view.layers_of(file.repository) {
        if let Some(id) = place.layer.files.path.find(file.path)?.map(|row| FileId { layer: place.index, row })
            && fingerprint(view.text_digest(id)?) == wanted
        {
            return Ok(Some(view.text(id)?));
        }
    }
    let Some(Ok(checkout)) = may_ask_git.then(|| context.checkout_of(file.repository)) else { return Ok(None) };
    let Ok(commit) = checkout.repository().resolve(history.head()) else { return Ok(None) };
    let source = checkout.file_at(&Side::Commit(commit), file.path)?.and_then(|bytes| prepare(file.path, bytes).ok());
    Ok(source.map(|source| source.text).filter(|text| fingerprint(Digest::of(text.as_bytes())) == wanted))
}

/// A submodule is an entry of the commit at the path of its folder.
fn is_in_other_repository(history: &History, path: &str) -> Result<bool> {
    for (end, _) in path.match_indices('/') {
        if history.committed(&path[..end])? == Committed::OtherLines {
            return Ok(true);
        }
    }
    Ok(false)
}

pub(super) fn hunks_between(old: &str, new: &str) -> Vec<Hunk> {
    let diff = line_diff(old, new);
    let edits = diff.ops().iter().filter(|operation| operation.tag() != DiffTag::Equal);
    let (mut hunks, mut shift) = (Vec::new(), 0_u32);
    for edit in edits {
        let (removed, added) = (edit.old_range().len() as u32, edit.new_range().len() as u32);
        // Each kind of operation keeps an exact position only in the version where it has lines.
        let start = match added {
            0 => (edit.old_range().start as u32).wrapping_add(shift),
            _ => edit.new_range().start as u32,
        };
        shift = shift.wrapping_add(added).wrapping_sub(removed);
        hunks.push(Hunk { start, removed, added });
    }
    hunks
}

#[cfg(test)]
mod tests {
    use super::{Backwards, hunks_between, inverted};

    #[test]
    fn a_line_that_is_mapped_back_has_the_same_text() {
        let (mut random, mut mapped) = (fastrand::Rng::with_seed(7), 0);
        for _ in 0..500 {
            let mut text = || (0..random.usize(..12)).flat_map(|_| [random.char('a'..='e'), '\n']).collect::<String>();
            let (old, new) = (text(), text());
            let hunks = hunks_between(&old, &new);
            let mut walk = Backwards::new(&hunks);
            for (text, number) in new.lines().zip(0..) {
                if let Ok(line) = walk.line(number) {
                    assert_eq!(old.lines().nth(line as usize), Some(text), "{old:?} to {new:?}");
                    assert_eq!(Backwards::new(&inverted(&hunks)).line(line), Ok(number));
                    mapped += 1;
                }
            }
        }
        assert!(mapped > 500, "{mapped}");
    }
}
