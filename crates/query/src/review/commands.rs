//! The commands that run some test files.

use std::cell::RefCell;

use snapdex_model::Confidence;
use snapdex_snapshot::{RepositoryId, View};
use snapdex_syntax::profile::{self, Command, Profile, Project, Test};

use super::reach::TestFile;
use crate::Result;
use crate::text::quote;

/// The commands cover this many files, the nearest to the change.
const MOST_FILES: usize = 12;

struct Repository<'a> {
    view: &'a View,
    id: RepositoryId,
    /// Why a file could not be read, which a profile takes for its absence.
    failure: RefCell<Option<snapdex_snapshot::Error>>,
}

/// Candidates count only where there is nothing surer.
pub(super) fn for_tests(view: &View, repository: RepositoryId, tests: &[TestFile]) -> Result<Vec<String>> {
    let is_sure = |test: &TestFile| test.confidence != Confidence::Candidate;
    let tests = tests.iter().filter(|test| is_sure(test) || !is_sure(&tests[0]));
    let (project, mut commands) =
        (Repository { view, id: repository, failure: RefCell::default() }, Vec::<Command>::new());
    let tests = tests.filter(|test| test.file.repository == repository).take(MOST_FILES);
    for command in tests.filter_map(|test| project.command(test)) {
        match commands.iter_mut().find(|known| (&known.folder, &known.words) == (&command.folder, &command.words)) {
            Some(known) => known.arguments.extend(command.arguments),
            None => commands.push(command),
        }
    }
    project.failure.take().map_or(Ok(()), Err)?;
    Ok(commands.iter().map(line).collect())
}

fn line(Command { folder, words, arguments }: &Command) -> String {
    let words = Vec::from_iter(words.iter().chain(arguments).map(|word| quote(word))).join(" ");
    if folder.is_empty() { words } else { format!("cd {} && {words}", quote(folder)) }
}

impl Repository<'_> {
    fn command(&self, TestFile { file, tests, .. }: &TestFile) -> Option<Command> {
        let tests = Vec::from_iter(tests.iter().map(|test| Test {
            name: test.name,
            is_marked: test.is_decorated && test.kind.is_callable(),
            is_at_top: test.container.is_empty(),
        }));
        (Profile::of(file.language).tests.command)(self, &profile::TestFile { path: file.path, tests: &tests })
    }
}

impl Project for Repository<'_> {
    fn text(&self, path: &str) -> Option<String> {
        let text = self.view.file_at(self.id, path).and_then(|file| file.map(|file| self.view.text(file)).transpose());
        text.map_err(|error| self.failure.replace(Some(error))).ok()?
    }
}
