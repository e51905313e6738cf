//! The tests that changed with a subject before.

use std::ops::Range;

use rustc_hash::FxHashMap;
use snapdex_snapshot::history::Hunk;
use snapdex_snapshot::{FileId, HistoryEnd};

use super::finder::TestFinder;
use super::subject::Subject;
use crate::Result;
use crate::history::MAX_FILES_IN_COMMIT;

const MOST_COMMITS: usize = 100;
/// A commit counts half when this many others have changed the file since.
const HALF_LIFE: f32 = 20.0;

/// How often a test file changed with a subject.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Company {
    /// The commits that changed it and the subject's file.
    pub commits: u32,
    /// Its share of those that changed any test with that file, between 0 and 1.
    pub with_file: f32,
    /// The same for the subject's own lines.
    pub with_lines: f32,
}

impl<'a> TestFinder<'a> {
    pub(super) fn company_of(&self, subject: &Subject<'a>) -> Result<FxHashMap<FileId, Company>> {
        let mut found = FxHashMap::<FileId, Company>::default();
        let Some(history) = self.codebase.history(subject.repository) else { return Ok(found) };
        let mut lines = subject.symbols.first().map_or(0..0, |it| it.start_line.saturating_sub(1)..it.end_line);
        // One commit alone is not yet a habit.
        let (mut file_total, mut lines_total) = (1.0, 1.0);
        for (later, change) in history.changes_of(subject.path)?.iter().take(MOST_COMMITS).enumerate() {
            let is_own = trace_back(&mut lines, &change.hunks()?.unwrap_or_default());
            // A repository's first commit holds whatever there was.
            let is_first = history.entry().end == HistoryEnd::Root && change.age + 1 == history.ages().end;
            if is_first || history.commit(change.age)?.files > MAX_FILES_IN_COMMIT {
                continue;
            }
            let mut tests = Vec::new();
            for other in history.changes_in(change.age)?.iter().filter(|other| other.path != change.path) {
                let file = match self.view.file_at(subject.repository, other.path)? {
                    None => history.current_path(other)?.map(|path| self.view.file_at(subject.repository, path)),
                    file => Some(Ok(file)),
                };
                if let Some(file) = file.transpose()?.flatten()
                    && self.view.traits(file)?.is_test
                    && self.is_runnable(file)?
                {
                    tests.push(file);
                }
            }
            let weight = if tests.is_empty() { 0.0 } else { 0.5_f32.powf(later as f32 / HALF_LIFE) };
            let (each, of_lines) = (weight / (tests.len() as f32).sqrt(), f32::from(is_own));
            (file_total, lines_total) = (file_total + weight, lines_total + weight * of_lines);
            for test in tests {
                let company = found.entry(test).or_default();
                company.commits += 1;
                company.with_file += each;
                company.with_lines += each * of_lines;
            }
        }
        for company in found.values_mut() {
            (company.with_file, company.with_lines) =
                (company.with_file / file_total, company.with_lines / lines_total);
        }
        Ok(found)
    }
}

/// Moves some lines to where they were before a commit, and says whether it changed any of them.
fn trace_back(lines: &mut Range<u32>, hunks: &[Hunk]) -> bool {
    let is_own =
        hunks.iter().any(|hunk| hunk.start < lines.end && hunk.start.saturating_add(hunk.added.max(1)) > lines.start);
    let before = |line: u32| {
        hunks.iter().filter(|hunk| hunk.start < line).fold(line, |moved, hunk| {
            moved.saturating_add(hunk.removed).saturating_sub(hunk.added.min(line - hunk.start))
        })
    };
    *lines = Some(before(lines.start)..before(lines.end)).filter(|lines| !lines.is_empty()).unwrap_or(0..0);
    is_own
}
