//! What a run of the tests showed: which functions ran, and in which tests.
//!
//! It is kept by the symbols' keys and apart from the layers, so it outlives edits and goes from one snapshot to the
//! next unchanged. The digests of the texts of that time tell what has changed since.

mod measurement;
pub mod tables;

use std::sync::Arc;

pub use measurement::{MeasuredFile, MeasuredFunction, Measurement, path_key, text_key};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use snapdex_model::{OneLine, SymbolKey};
use tables::{MeasuredFiles, MeasuredFunctions, MeasuredTests, TestSets};

use crate::table::Table;
use crate::{Part, Result};

/// What the manifest says of a repository's coverage.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct CoverageEntry {
    /// The name of its part's folder under `coverage/`.
    pub part: String,
    /// The commit that was checked out when the reports were read, if any.
    pub commit: Option<String>,
    /// How the reports fared.
    #[serde(flatten)]
    pub counts: CoverageCounts,
}

/// How much of some coverage reports was used.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct CoverageCounts {
    /// The files whose lines were used.
    pub matched: usize,
    /// The files whose lines do not fit their text.
    pub stale: usize,
    /// The paths that are no indexed file's.
    pub unmatched: usize,
    /// The test files that were credited with what they ran.
    pub test_files: usize,
    /// The names of tests that were not found.
    pub unmatched_tests: usize,
}

impl std::fmt::Display for CoverageEntry {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let CoverageCounts { matched, stale, unmatched, test_files, unmatched_tests } = self.counts;
        let commit = self.commit.as_ref().map(|commit| format!(" at {:.10}", commit.one_line())).unwrap_or_default();
        write!(out, "files with coverage{commit}: {matched} matched, {stale} stale, {unmatched} unmatched")?;
        match (test_files, unmatched_tests) {
            (0, 0) => write!(out, "; no test is named"),
            (_, 0) => write!(out, "; test files: {test_files}"),
            _ => write!(out, "; test files: {test_files}, tests not found: {unmatched_tests}"),
        }
    }
}

/// One repository's coverage. Cloning it is cheap.
#[derive(Debug, Clone)]
pub struct Coverage(Arc<Tables>);

#[derive(Debug)]
struct Tables {
    part: Part,
    files: MeasuredFiles,
    functions: MeasuredFunctions,
    tests: MeasuredTests,
    sets: TestSets,
}

impl Coverage {
    /// Reads a part that a [`Measurement`] wrote.
    pub fn open(part: Part) -> Result<Self> {
        fn open<T: Table>(part: &Part) -> Result<T> {
            T::open(part.blob(T::FILE)?)
        }
        let (files, functions, tests, sets) = (open(&part)?, open(&part)?, open(&part)?, open(&part)?);
        Ok(Self(Arc::new(Tables { part, files, functions, tests, sets })))
    }

    /// Its files.
    pub fn part(&self) -> &Part {
        &self.0.part
    }

    /// The [`fingerprint`](crate::history::fingerprint) of the text that the file at `path` had, if it was code.
    pub fn text_of(&self, path: &str) -> Result<Option<u64>> {
        self.0.files.key.find(path_key(path))?.map(|row| self.0.files.text.get(row)).transpose()
    }

    /// The file at `path`, if it was code when the tests ran.
    pub fn file(&self, path: &str) -> Result<Option<MeasuredFile>> {
        self.0.files.key.find(path_key(path))?.map(|row| self.file_in(row)).transpose()
    }

    /// The function with this key, if it was measured.
    pub fn function(&self, key: SymbolKey) -> Result<Option<MeasuredFunction>> {
        self.0.functions.key.find(key.0)?.map(|row| self.function_in(row)).transpose()
    }

    /// The test that a file or a function gives by this number: a path, and a symbol unless the whole file is meant.
    pub fn test(&self, number: u32) -> Result<(&str, Option<SymbolKey>)> {
        let key = self.0.tests.key.get(number)?;
        Ok((self.0.tests.path.get(number)?, (key != 0).then_some(SymbolKey(key))))
    }

    /// The numbers of all its tests.
    pub fn tests(&self) -> std::ops::Range<u32> {
        0..self.0.tests.rows
    }

    /// All that it holds, to write again.
    pub fn measurement(&self) -> Result<Measurement> {
        let Tables { files, functions, .. } = &*self.0;
        let test = |number| self.test(number).map(|(path, key)| Some((path.to_owned(), key)));
        let file = |row| Ok((files.key.get(row)?, self.file_in(row)?));
        let function = |row| Ok((functions.key.get(row)?, self.function_in(row)?));
        Ok(Measurement {
            tests: self.tests().map(test).collect::<Result<_>>()?,
            files: (0..files.rows).map(file).collect::<Result<_>>()?,
            functions: (0..functions.rows).map(function).collect::<Result<_>>()?,
        })
    }

    fn file_in(&self, row: u32) -> Result<MeasuredFile> {
        let table = &self.0.files;
        let watchers = self.set(table.watchers.get(row)?)?;
        Ok(MeasuredFile { text: table.text.get(row)?, is_whole_run: table.is_whole_run.get(row)? != 0, watchers })
    }

    fn function_in(&self, row: u32) -> Result<MeasuredFunction> {
        let table = &self.0.functions;
        let (text, ran, lines) = (table.text.get(row)?, table.ran.get(row)?, table.lines.get(row)?);
        Ok(MeasuredFunction { text, ran, lines, tests: self.set(table.tests.get(row)?)? })
    }

    fn set(&self, row: u32) -> Result<Vec<u32>> {
        Ok(self.0.sets.tests.list(row)?.collect())
    }
}
