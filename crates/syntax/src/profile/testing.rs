//! How a language's runners find tests.

use super::command::{Command, Project, TestFile};

/// The conventions of a language's test runners.
pub struct Tests {
    /// The stems of the files that are for tests whatever they hold. A `*` at either end stands for any text.
    pub(crate) sure_files: &'static [&'static str],
    /// The stems of the files that a runner looks into. Product code has such names too, so the text decides.
    pub(crate) files: &'static [&'static str],
    /// Whether a file's text has tests that a runner would find, or loads the runner.
    pub(crate) is_in_text: fn(&str) -> bool,
    /// Whether tests commonly lie beside the code, so that a file's name is a fair guess without its text.
    pub(crate) lie_beside_code: bool,
    /// Where a definition that looks like a test is one.
    pub(crate) marks: Marks,
    /// How the names start of the functions that a runner calls without a mark.
    pub prefixes: &'static [&'static str],
    /// The command that runs these tests, if the project shows which it is.
    pub command: fn(&dyn Project, &TestFile) -> Option<Command>,
}

/// Where a definition is a test if its name, its base or its annotation says so.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Marks {
    /// A runner looks only into test files.
    InTestFiles,
    /// Product code has marks like these too, so another file must show that it uses a runner.
    WithRunner,
    /// They are part of the language.
    Anywhere,
}

impl Tests {
    /// Those of what no runner takes.
    pub(super) const NONE: Self = Self::named(&[], |_| false);

    /// Those of a language that has several runners, which agree only on the names of files.
    pub(super) const fn named(files: &'static [&'static str], is_in_text: fn(&str) -> bool) -> Self {
        Self {
            sure_files: &[],
            files,
            is_in_text,
            lie_beside_code: true,
            marks: Marks::Anywhere,
            prefixes: &["test", "Test"],
            command: |_, _| None,
        }
    }
}

pub(super) fn has_any(text: &str, signs: &[&str]) -> bool {
    signs.iter().any(|sign| text.contains(sign))
}

/// Whether a line starts with one of these, after its indentation.
pub(super) fn starts_a_line(text: &str, signs: &[&str]) -> bool {
    text.lines().map(str::trim_start).any(|line| signs.iter().any(|sign| line.starts_with(sign)))
}
