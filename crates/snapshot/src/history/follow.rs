//! Following a file through its renames.

use super::{Change, History, NO_FILE, OTHER_LINES, fingerprint};
use crate::{Digest, Result};

/// What the newest commit has at a path.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Committed {
    /// No file.
    Nothing,
    /// A submodule, or a file whose lines can't be matched with git's: it is large, or has lone carriage returns.
    OtherLines,
    /// Text with this [`fingerprint`].
    Text(u64),
}

impl History {
    /// The changes to the file that is now at `path`, or last was, newest first and under its earlier names too.
    pub fn changes_of(&self, path: &str) -> Result<Vec<Change<'_>>> {
        let (mut changes, mut pending) = (Vec::new(), self.touching(path)?.into_iter());
        while let Some(change) = pending.next() {
            changes.push(change);
            if change.is_added() {
                break;
            }
            if let Some(old_path) = change.old_path {
                let mut earlier = self.touching(old_path)?;
                earlier.retain(|earlier| earlier.age > change.age);
                pending = earlier.into_iter();
            }
        }
        Ok(changes)
    }

    /// The changes to paths that start with `prefix`, newest first. Files that have since gone are among them.
    pub fn changes_under(&self, prefix: &str) -> Result<Vec<Change<'_>>> {
        let mut changes = Vec::new();
        for run in self.runs.iter() {
            let mut rows = Vec::new();
            for path in run.paths.path.with_prefix(prefix)? {
                rows.extend(run.paths.changes.rows(path)?);
            }
            rows.sort_unstable();
            rows.dedup();
            changes.extend(rows.into_iter().map(|row| run.change(row)).collect::<Result<Vec<_>>>()?);
        }
        changes.retain(|change| self.ages().contains(&change.age));
        Ok(changes)
    }

    /// Where the file that a change left behind is now, unless it has been deleted.
    pub fn current_path<'a>(&'a self, change: &Change<'a>) -> Result<Option<&'a str>> {
        let mut last = *change;
        while !last.is_deleted() {
            let ends_path = |later: &Change| later.age < last.age && (later.is_deleted() || later.path != last.path);
            match self.touching(last.path)?.into_iter().rfind(ends_path) {
                Some(later) => last = later,
                None => return Ok(Some(last.path)),
            }
        }
        Ok(None)
    }

    /// What the newest commit has at `path`.
    pub fn committed(&self, path: &str) -> Result<Committed> {
        let key = fingerprint(Digest::of(path.as_bytes()));
        for run in self.runs.iter() {
            if let Some(row) = run.texts.key.find(key)? {
                return Ok(match run.texts.text.get(row)? {
                    NO_FILE => Committed::Nothing,
                    OTHER_LINES => Committed::OtherLines,
                    text => Committed::Text(text),
                });
            }
        }
        Ok(Committed::Nothing)
    }

    /// The changes that have `path` as their path or their old path, newest first.
    fn touching(&self, path: &str) -> Result<Vec<Change<'_>>> {
        let mut changes = Vec::new();
        for run in self.runs.iter() {
            let Some(path) = run.paths.path.find(path)? else { continue };
            for row in run.paths.changes.rows(path)? {
                changes.push(run.change(row)?);
            }
        }
        changes.retain(|change| self.ages().contains(&change.age));
        Ok(changes)
    }
}
