//! What the snapshot's coverage says of a subject.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use snapdex_snapshot::coverage::{Coverage, text_key};
use snapdex_snapshot::history::fingerprint;
use snapdex_snapshot::{FileId, StoredSymbol, SymbolId};

use super::evidence::Age;
use super::finder::{Node, TestFinder};
use super::subject::Subject;
use crate::Result;
use crate::walk::Following;

/// What ran of a function.
#[derive(Debug, Clone, Copy)]
pub struct Measure {
    /// How many lines of its body ran.
    pub ran: u32,
    /// How many could have, if the report said.
    pub lines: Option<u32>,
    /// Whether it has changed since.
    pub age: Age,
    /// Whether all the tests were measured, so that no other runs what did not run.
    pub is_whole_run: bool,
}

/// What is known of all the functions of a subject together.
pub(super) struct Sightings {
    pub has_run: bool,
    pub age: Age,
    pub is_whole_run: bool,
    /// The tests that ran one, by file. `None` stands for many or unknown tests of the file.
    pub tests: BTreeMap<FileId, Vec<Option<SymbolId>>>,
    /// The test files of which it is known whether they did.
    pub watchers: FxHashSet<FileId>,
}

impl<'a> TestFinder<'a> {
    fn coverage_of(&self, file: FileId) -> Result<Option<&'a Coverage>> {
        Ok(self.codebase.coverage(self.view.layer(file.layer)?.repository))
    }

    /// What ran of a function, if it was measured.
    pub fn measure(&self, symbol: &StoredSymbol) -> Result<Option<Measure>> {
        let Some(coverage) = self.coverage_of(symbol.file)? else { return Ok(None) };
        let Some(function) = coverage.function(symbol.key)? else { return Ok(None) };
        let is_whole_run = coverage.file(self.view.path(symbol.file)?)?.is_some_and(|file| file.is_whole_run);
        let age = if self.has_changed((symbol.file, Some(symbol.id)))? { Age::Older } else { Age::Current };
        Ok(Some(Measure { ran: function.ran, lines: Some(function.lines).filter(|&it| it > 0), age, is_whole_run }))
    }

    /// Whether a test that is new or has changed since the measurement uses a function.
    pub fn has_newer_test(&self, symbol: &StoredSymbol<'a>) -> Result<bool> {
        for link in self.walker.uses(symbol, Following::Execution)? {
            if self.walker.is_in_test(&link.site)? && self.has_changed((link.site.file, None))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether some code is not known to be as it was when the tests were measured.
    pub(super) fn has_changed(&self, (file, symbol): Node) -> Result<bool> {
        let Some(coverage) = self.coverage_of(file)? else { return Ok(true) };
        if coverage.text_of(self.view.path(file)?)? == Some(fingerprint(self.view.text_digest(file)?)) {
            return Ok(false);
        }
        let Some(symbol) = symbol.map(|id| self.view.symbol(id)).transpose()? else { return Ok(true) };
        Ok(match coverage.function(symbol.key)? {
            Some(function) => function.text != text_key(&self.view.span_text(file, symbol.span)?),
            // Only the product's functions have digests. Its types and values run nothing by themselves.
            None => symbol.kind.is_callable() || self.is_test_code((file, Some(symbol.id)))?,
        })
    }

    /// `None` unless the subject is functions that were measured, perhaps with the type that holds them.
    pub(super) fn sightings(&self, subject: &Subject<'a>) -> Result<Option<Sightings>> {
        let Some(coverage) = self.codebase.coverage(subject.repository) else { return Ok(None) };
        let Some(file) = coverage.file(subject.path)? else { return Ok(None) };
        let (mut has_run, mut age, mut numbers) = (None, Age::Current, Vec::new());
        for symbol in &subject.symbols {
            if let Some(function) = coverage.function(symbol.key)? {
                has_run = has_run.max(Some(function.ran > 0));
                age = if self.has_changed((symbol.file, Some(symbol.id)))? { Age::Older } else { age };
                numbers.extend(function.tests);
            }
        }
        let Some(has_run) = has_run else { return Ok(None) };
        numbers.sort_unstable();
        numbers.dedup();
        let (mut tests, mut watchers) = (BTreeMap::<_, Vec<_>>::new(), FxHashSet::default());
        for number in numbers {
            let (path, key) = coverage.test(number)?;
            if let Some(file) = self.view.file_at(subject.repository, path)? {
                let symbol = key.map(|key| self.view.symbol_with_key(subject.repository, key)).transpose()?;
                tests.entry(file).or_default().push(symbol.flatten());
            }
        }
        // A test may use a type, or a value beside the functions, and run none of them.
        let is_only_functions = subject.whole.is_none() && subject.symbols.iter().all(|it| it.kind.is_callable());
        for number in file.watchers.into_iter().filter(|_| is_only_functions) {
            watchers.extend(self.view.file_at(subject.repository, coverage.test(number)?.0)?);
        }
        Ok(Some(Sightings { has_run, age, is_whole_run: file.is_whole_run && is_only_functions, tests, watchers }))
    }
}
