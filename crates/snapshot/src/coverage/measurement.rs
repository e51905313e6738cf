//! What goes into a coverage part.

use std::collections::{BTreeMap, BTreeSet};

use snapdex_model::SymbolKey;

use super::tables::{MeasuredFilesBuilder, MeasuredFunctionsBuilder, MeasuredTestsBuilder, TestSetsBuilder};
use crate::history::fingerprint;
use crate::rows::RowsBuilder;
use crate::{Digest, PartWriter, Result};

/// What a run of the tests showed.
#[derive(Debug, Default)]
pub struct Measurement {
    /// The tests that files and functions give by position: a path, and a symbol unless the whole file is meant.
    /// One that is `None` is left out.
    pub tests: Vec<Option<(String, Option<SymbolKey>)>>,
    /// By [`path_key`].
    pub files: BTreeMap<u64, MeasuredFile>,
    /// By the number of their keys.
    pub functions: BTreeMap<u64, MeasuredFunction>,
}

/// A file as it was when the tests ran.
#[derive(Debug, Clone, Default)]
pub struct MeasuredFile {
    /// The [`fingerprint`] of its stored text.
    pub text: u64,
    /// Whether the reports are taken to be of all the tests in its language.
    pub is_whole_run: bool,
    /// The test files of which a report says what they ran in this one.
    pub watchers: Vec<u32>,
}

/// What ran of a function.
#[derive(Debug, Clone, Default)]
pub struct MeasuredFunction {
    /// The [`text_key`] of its text.
    pub text: u32,
    /// How many lines of its body ran.
    pub ran: u32,
    /// How many could have; 0 if that is not known.
    pub lines: u32,
    /// The tests that ran it.
    pub tests: Vec<u32>,
}

/// What stands for a file's path.
pub fn path_key(path: &str) -> u64 {
    fingerprint(Digest::of(path.as_bytes()))
}

/// What stands for a function's text.
pub fn text_key(text: &str) -> u32 {
    fingerprint(Digest::of(text.as_bytes())) as u32
}

impl Measurement {
    /// Writes the tables. Their bytes do not depend on the order of `tests`.
    pub fn write(&self, part: &PartWriter) -> Result<()> {
        let test = |position: &u32| {
            let (path, key) = self.tests.get(*position as usize)?.as_ref()?;
            Some((path.as_str(), key.map_or(0, |key| key.0)))
        };
        let lists = self.files.values().map(|file| &file.watchers).chain(self.functions.values().map(|it| &it.tests));
        let used = BTreeSet::from_iter(lists.flatten());
        let sorted = BTreeSet::from_iter(used.into_iter().filter_map(test));
        let mut tests = MeasuredTestsBuilder::default();
        for &(path, key) in &sorted {
            tests.path.push(path);
            tests.key.push(key);
        }
        let rows: BTreeMap<_, u32> = sorted.into_iter().zip(0..).collect();
        let (mut sets, mut set_rows) = (TestSetsBuilder::default(), BTreeMap::new());
        let mut set = |positions: &[u32]| {
            let members = BTreeSet::from_iter(positions.iter().filter_map(test).map(|test| rows[&test]));
            let next = set_rows.len() as u32;
            *set_rows.entry(members).or_insert_with_key(|members| {
                sets.tests.push(RowsBuilder::from_iter(members.iter().copied()).bytes());
                next
            })
        };
        let (mut files, mut functions) = (MeasuredFilesBuilder::default(), MeasuredFunctionsBuilder::default());
        for (&key, file) in &self.files {
            files.key.push(key);
            files.text.push(file.text);
            files.is_whole_run.push(file.is_whole_run.into());
            files.watchers.push(set(&file.watchers));
        }
        for (&key, function) in &self.functions {
            functions.key.push(key);
            functions.text.push(function.text);
            functions.ran.push(function.ran);
            functions.lines.push(function.lines);
            functions.tests.push(set(&function.tests));
        }
        part.write_table(files)?;
        part.write_table(functions)?;
        part.write_table(tests)?;
        part.write_table(sets)
    }
}
