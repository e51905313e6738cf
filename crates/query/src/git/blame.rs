//! `blame`: the commit that last changed each line.

use snapdex_analysis::{Error, Result};
use snapdex_snapshot::HistoryEnd;

use super::lines::{Alignment, Source};
use super::row::{Lines, Origin, Row};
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
        let (view, history) = (&self.context.view, self.history(repository)?);
        let total = lines.len();
        let [start, end] = [self.scope.offset, self.scope.end()].map(|count| lines.start + count.min(total) as u32);
        let sources = Alignment::of(self.context, history, &file)?.sources(start..end)?;
        let text = if start < end { view.lines(file.id, start + 1..=end)? } else { String::new() };
        let (mut text, mut rows, mut line) = (text.lines(), Vec::new(), start + 1);
        for run in sources.chunk_by(|left, right| left == right) {
            let (origin, commit) = match run[0] {
                Source::Commit(age) => (Origin::Commit, Some(history.commit(age)?.into())),
                Source::Uncommitted => (Origin::Uncommitted, None),
                Source::Earlier if history.entry().end == HistoryEnd::Window => (Origin::BeforeWindow, None),
                Source::Earlier if history.entry().end == HistoryEnd::Shallow => (Origin::Shallow, None),
                Source::Earlier | Source::Unknown => (Origin::Unknown, None),
            };
            rows.push(Row::Lines(Lines {
                repo: view.repositories()[repository].clone(),
                path: file.path.to_owned(),
                line,
                end_line: line + run.len() as u32 - 1,
                origin,
                commit,
                text: run.iter().map(|_| self.shown_line(text.next().unwrap_or_default())).collect(),
            }));
            line += run.len() as u32;
        }
        Ok((rows, total))
    }
}
