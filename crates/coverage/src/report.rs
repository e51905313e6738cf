//! A report as it was read, whatever its format.

use std::collections::BTreeMap;
use std::path::PathBuf;

use rustc_hash::FxHashMap;

/// Which lines ran, by the paths of the machine that ran them.
#[derive(Debug, Default)]
pub struct Report {
    /// Its own file.
    pub(crate) path: PathBuf,
    /// The test or package that all of it is credited to, if the user named one.
    pub(crate) credited: Option<String>,
    /// The folders that its paths may start from.
    pub(crate) roots: Vec<String>,
    pub(crate) files: BTreeMap<String, FileReport>,
    pub(crate) tests: TestNumbers,
    /// Whether it leaves out the lines that could have run and did not.
    pub(crate) lists_only_what_ran: bool,
}

/// What a report says of one file.
#[derive(Debug, Default, Clone)]
pub(crate) struct FileReport {
    pub lines: BTreeMap<u32, Line>,
    pub functions: Vec<Function>,
}

#[derive(Debug, Default, Clone)]
pub(crate) struct Line {
    pub ran: bool,
    /// Those that ran it, by their numbers.
    pub tests: Vec<u32>,
}

/// A function as the report knows it.
#[derive(Debug, Clone)]
pub(crate) struct Function {
    /// Perhaps qualified, or made up by a compiler.
    pub name: String,
    /// One of its lines: as a rule the first.
    pub line: u32,
    /// Whether it was entered, if `line` is its first and the report says.
    pub ran: Option<bool>,
}

/// Gives each name of a test a number.
#[derive(Debug, Default)]
pub(crate) struct TestNumbers(pub FxHashMap<String, u32>);

impl TestNumbers {
    /// What runs outside any test has an empty name, and no number.
    pub fn of(&mut self, name: &str) -> Option<u32> {
        let next = self.0.len() as u32;
        let add = |numbers: &mut FxHashMap<_, _>| *numbers.entry(name.to_owned()).or_insert(next);
        (!name.is_empty()).then(|| self.0.get(name).copied().unwrap_or_else(|| add(&mut self.0)))
    }
}

impl Report {
    pub(crate) fn file(&mut self, path: &str) -> &mut FileReport {
        self.files.entry(path.to_owned()).or_default()
    }
}

impl FileReport {
    /// Compilers give line 0 to code that they made up.
    pub fn add(&mut self, line: u32, ran: bool, test: Option<u32>) {
        if line > 0 {
            let known = self.lines.entry(line).or_default();
            known.ran |= ran;
            known.tests.extend(test.filter(|test| ran && known.tests.last() != Some(test)));
        }
    }
}
