//! `blame`: the commit that last changed each line.

use snapdex_analysis::{Error, Result};
use snapdex_snapshot::{HistoryEnd, StoredFile};

use super::fuller::Fuller;
use super::lines::{Alignment, Source};
use super::row::{CommitLine, Lines, Origin, Row};
use super::target::{Extent, Target};
use super::{Question, Rows};

impl Question<'_> {
    pub(super) fn blame(&mut self, written: &str) -> Result<Rows> {
        let Target { repository, extent } = self.target(written)?;
        let (file, lines) = match extent {
            Extent::File(file, lines) => (file, lines.unwrap_or(0..file.lines)),
            Extent::Folder(..) => return Err(Error::folder(written)),
            Extent::Path(path) => {
                return Err(Error::unavailable(format!("{path} is not in the index"), "Ask for its `log`"));
            }
        };
        let total = lines.len();
        let [start, end] = [self.scope.offset, self.scope.end()].map(|count| lines.start + count.min(total) as u32);
        let stored = |this: &mut Self| {
            let history = this.history(repository)?;
            let sources = Alignment::of(this.context, history, &file)?.sources(start..end)?;
            let rows = this.runs(&file, start, &sources, history.entry().end, |age| Ok(history.commit(age)?.into()))?;
            Ok(((rows, total), sources.contains(&Source::Earlier)))
        };
        let from_checkout = |this: &mut Self, checkout: &Fuller| {
            let Some(past) = checkout.past_of(file.path)? else { return Ok(None) };
            let Some(alignment) = checkout.align(this.context, &file, &past)? else { return Ok(None) };
            let commit = |age: u32| Ok(checkout.line(&past[age as usize].0));
            // Nothing else leaves a line without its commit.
            Ok(Some((this.runs(&file, start, &alignment.sources(start..end)?, HistoryEnd::Shallow, commit)?, total)))
        };
        self.or_from_checkout(repository, stored, from_checkout)
    }

    /// A row for each run of lines from one source. `start` lines come before them, and the history has this `end`.
    fn runs(
        &self,
        file: &StoredFile,
        start: u32,
        sources: &[Source],
        end: HistoryEnd,
        commit_of: impl Fn(u32) -> Result<CommitLine>,
    ) -> Result<Vec<Row>> {
        let (view, last) = (&self.context.view, start + sources.len() as u32);
        let text = if start < last { view.lines(file.id, start + 1..=last)? } else { String::new() };
        let (mut text, mut rows, mut line) = (text.lines(), Vec::new(), start + 1);
        for run in sources.chunk_by(|left, right| left == right) {
            let (origin, commit) = match run[0] {
                Source::Commit(age) => (Origin::Commit, Some(commit_of(age)?)),
                Source::Uncommitted => (Origin::Uncommitted, None),
                Source::Earlier if end == HistoryEnd::Window => (Origin::BeforeWindow, None),
                Source::Earlier if end == HistoryEnd::Shallow => (Origin::Shallow, None),
                Source::Earlier | Source::Unknown => (Origin::Unknown, None),
            };
            rows.push(Row::Lines(Lines {
                repo: view.repositories()[file.repository].clone(),
                path: file.path.to_owned(),
                line,
                end_line: line + run.len() as u32 - 1,
                origin,
                commit,
                text: run.iter().map(|_| self.shown_line(text.next().unwrap_or_default())).collect(),
            }));
            line += run.len() as u32;
        }
        Ok(rows)
    }
}
