//! Where a file's imports stand, and when they run.

use std::cmp::Reverse;

use snapdex_model::Span;

use super::Builder;
use crate::lines::Lines;

/// What a change or a cycle has to know of a file's imports, and resolving does not.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ImportPlaces {
    /// The statements that do nothing but import or export, by start.
    pub statements: Vec<Span>,
    /// The lines, ascending, none of whose imports runs as the file is loaded. Functions are not taken into account.
    pub deferred_lines: Vec<u32>,
}

impl Builder<'_> {
    /// Notes a statement that does nothing but import or export. Any other counts as code.
    pub fn import_statement(&mut self, statement: impl Into<Span>) {
        self.import_statements.extend((!self.is_quiet).then(|| statement.into()));
    }

    /// Notes that the imports within `code` are for types alone, or do not run as the file is loaded.
    pub fn defer_imports(&mut self, code: impl Into<Span>) {
        self.deferred.push(code.into());
    }

    pub(super) fn import_places(&mut self, lines: &Lines) -> ImportPlaces {
        let mut statements = std::mem::take(&mut self.import_statements);
        statements.sort_by_key(|statement| (statement.start, Reverse(statement.end)));
        statements.dedup_by(|inner, outer| inner.end <= outer.end);
        self.deferred.sort_by_key(|code| code.start);
        self.deferred.dedup_by(|inner, outer| inner.end <= outer.end);
        let is_deferred = |offset: u32| {
            let before = &self.deferred[..self.deferred.partition_point(|code| code.start <= offset)];
            before.last().is_some_and(|code| code.contains(offset))
        };
        let offsets = self.imports.iter().map(|&(.., offset)| offset).filter(|_| !self.deferred.is_empty());
        let mut by_line = Vec::from_iter(offsets.map(|offset| (lines.at(offset), is_deferred(offset))));
        // An import that runs comes first among those of its line.
        by_line.sort_unstable();
        by_line.dedup_by_key(|(line, _)| *line);
        let deferred_lines =
            by_line.into_iter().filter_map(|(line, is_deferred)| is_deferred.then_some(line)).collect();
        ImportPlaces { statements, deferred_lines }
    }
}
