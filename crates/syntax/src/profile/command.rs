//! The command that runs a file's tests.

/// With more tests than this, all of their file or package is run.
const MOST_NAMES: usize = 8;

/// A command as words that are not yet quoted. Commands that differ only in `arguments` can be joined.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Command {
    /// Where to run it; empty for the root.
    pub folder: String,
    /// The program and its options.
    pub words: Vec<String>,
    /// What selects the tests of one file.
    pub arguments: Vec<String>,
}

/// Some tests of one file.
pub struct TestFile<'a> {
    /// Where the file is in its repository.
    pub path: &'a str,
    /// The tests; empty for all of them.
    pub tests: &'a [Test<'a>],
}

/// A definition in a test file.
pub struct Test<'a> {
    /// Its bare name.
    pub name: &'a str,
    /// Whether it is a function with an attribute or an annotation.
    pub is_marked: bool,
    /// The classes or modules of its file that it lies in, joined by `.`.
    pub container: &'a str,
}

/// The files of a repository, whose manifests show which runner it uses.
pub trait Project {
    /// The text of the file at `path`, if there is one.
    fn text(&self, path: &str) -> Option<String>;

    /// The paths of the files right in a folder, which is empty or ends in `/`.
    fn paths(&self, folder: &str) -> Vec<String>;
}

/// The folders around `path`, the innermost first. A folder is empty or ends in `/`.
pub(super) fn folders_around(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices('/').map(|(slash, _)| &path[..=slash]).chain([""])
}

impl dyn Project + '_ {
    /// The folders around `path` that have a file called `name`, the innermost first, each with that file's text.
    pub(super) fn above<'p>(&self, path: &'p str, name: &str) -> impl Iterator<Item = (&'p str, String)> {
        folders_around(path).filter_map(move |folder| Some((folder, self.text(&format!("{folder}{name}"))?)))
    }

    /// The innermost of those folders.
    pub(super) fn nearest<'p>(&self, path: &'p str, name: &str) -> Option<&'p str> {
        self.above(path, name).next().map(|(folder, _)| folder)
    }
}

impl Command {
    /// `program` is words with spaces between.
    pub(super) fn new(folder: &str, program: &str) -> Self {
        let words = program.split(' ').map(str::to_owned).collect();
        Self { folder: argument(folder), words, arguments: Vec::new() }
    }

    /// A program that is run in `folder`, and takes a file's path from there.
    pub(super) fn on_file(folder: &str, program: &str, path: &str) -> Self {
        Self::new(folder, program).selecting([argument(&path[folder.len()..])])
    }

    pub(super) fn with(mut self, words: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.words.extend(words.into_iter().map(Into::into));
        self
    }

    /// The same for a program that takes one file only.
    pub(super) fn on_one_file(folder: &str, program: &str, path: &str) -> Self {
        Self::new(folder, program).with([argument(&path[folder.len()..])])
    }

    pub(super) fn selecting(self, arguments: impl IntoIterator<Item = String>) -> Self {
        Self { arguments: arguments.into_iter().collect(), ..self }
    }
}

impl TestFile<'_> {
    /// The tests, if they are few and the runner can select each.
    pub(super) fn few(&self, is_case: fn(&Test) -> bool) -> Option<&[Test<'_>]> {
        ((1..=MOST_NAMES).contains(&self.tests.len()) && self.tests.iter().all(is_case)).then_some(self.tests)
    }
}

/// A path that no program takes for an option.
pub(super) fn argument(path: &str) -> String {
    if path.starts_with(['-', '@']) { format!("./{path}") } else { path.to_owned() }
}
