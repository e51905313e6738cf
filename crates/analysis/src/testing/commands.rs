//! The commands that run some test files.

use std::cell::RefCell;

use snapdex_model::Confidence;
use snapdex_snapshot::{RepositoryId, View};
use snapdex_syntax::profile::{self, Command, Profile, Project, Test};

use super::evidence::TestFile;
use crate::Result;

/// The commands cover this many files, the likeliest.
const MOST_FILES: usize = 12;
/// Candidates are run only among this many of the first.
const MOST_WITH_CANDIDATES: usize = 5;

struct Repository<'a> {
    view: &'a View,
    id: RepositoryId,
    /// Why a file could not be read, which a profile takes for its absence.
    failure: RefCell<Option<snapdex_snapshot::Error>>,
}

/// The commands for the first of some ranked files that lie in a repository, from its root.
pub fn commands(view: &View, repository: RepositoryId, ranked: &[TestFile]) -> Result<Vec<Command>> {
    let is_run =
        |(rank, it): &(usize, &TestFile)| *rank < MOST_WITH_CANDIDATES || it.confidence != Confidence::Candidate;
    let files = ranked.iter().filter(|it| it.file.repository == repository).enumerate().filter(is_run);
    let (project, mut commands) =
        (Repository { view, id: repository, failure: RefCell::default() }, Vec::<Command>::new());
    for (_, file) in files.take(MOST_FILES) {
        let Some(command) = project.command(file)? else { continue };
        match commands.iter_mut().find(|known| (&known.folder, &known.words) == (&command.folder, &command.words)) {
            Some(known) => known.arguments.extend(command.arguments),
            None => commands.push(command),
        }
    }
    project.failure.take().map_or(Ok(commands), |error| Err(error.into()))
}

impl Repository<'_> {
    fn command(&self, TestFile { file, tests, is_whole, .. }: &TestFile) -> Result<Option<Command>> {
        let all = self.view.symbols_in(file.id)?.filter(|_| *is_whole);
        let ids = all.chain(tests.iter().filter_map(|link| link.site.from).filter(|_| !is_whole));
        let prefixes = Profile::of(file.language).tests.prefixes;
        let mut tests = Vec::new();
        for id in ids {
            let test = self.view.symbol(id)?;
            let is_marked = test.is_test && test.is_decorated;
            if test.kind.is_callable() && (is_marked || prefixes.iter().any(|start| test.name.starts_with(start))) {
                tests.push(Test { name: test.name, container: test.container, is_marked });
            }
        }
        Ok((Profile::of(file.language).tests.command)(self, &profile::TestFile { path: file.path, tests: &tests }))
    }

    fn kept<T>(&self, read: snapdex_snapshot::Result<T>) -> Option<T> {
        read.map_err(|error| self.failure.replace(Some(error))).ok()
    }
}

impl Project for Repository<'_> {
    fn text(&self, path: &str) -> Option<String> {
        self.kept(self.view.text(self.kept(self.view.file_at(self.id, path))??))
    }

    fn paths(&self, prefix: &str) -> Vec<String> {
        let files = self.kept(self.view.files_with_prefix(self.id, prefix)).unwrap_or_default();
        files
            .into_iter()
            .map(|(path, _)| path)
            .filter(|path| !path[prefix.len()..].contains('/'))
            .map(str::to_owned)
            .collect()
    }
}
