//! The commands that run some test files, by the framework that the manifests around them show.

use snapdex_analysis::code::{family, split_path, stem};
use snapdex_model::Confidence;
use snapdex_snapshot::{RepositoryId, View};

use super::reach::TestFile;
use crate::Result;
use crate::text::quote;

/// The commands cover this many files, the nearest to the change.
const MOST_FILES: usize = 12;
/// With more tests than this in a package, all of it is run.
const MOST_NAMES: usize = 8;
/// What a `package.json` may mention, and the command that this means.
const SCRIPT_RUNNERS: &[(&str, &str)] = &[
    ("vitest", "npx vitest run"),
    ("jest", "npx jest"),
    ("mocha", "npx mocha"),
    ("@playwright/test", "npx playwright test"),
    ("node --test", "node --test"),
    ("bun test", "bun test"),
];

/// A command, and the arguments that it takes after that for one file.
type Run = (String, Vec<String>);

struct Project<'a> {
    view: &'a View,
    repository: RepositoryId,
}

/// Candidates count only where there is nothing surer.
pub(super) fn for_tests(view: &View, repository: RepositoryId, tests: &[TestFile]) -> Result<Vec<String>> {
    let is_sure = |test: &TestFile| test.confidence != Confidence::Candidate;
    let tests = tests.iter().filter(|test| is_sure(test) || !is_sure(&tests[0]));
    let (project, mut runs) = (Project { view, repository }, Vec::<Run>::new());
    for test in tests.filter(|test| test.file.repository == repository).take(MOST_FILES) {
        let Some((command, arguments)) = project.run(test)? else { continue };
        match runs.iter_mut().find(|(known, _)| *known == command) {
            Some((_, known)) => known.extend(arguments),
            None => runs.push((command, arguments)),
        }
    }
    let line = |(command, arguments): Run| arguments.iter().fold(command, |line, word| line + " " + &quote(word));
    Ok(runs.into_iter().map(line).collect())
}

impl Project<'_> {
    fn run(&self, test: &TestFile) -> Result<Option<Run>> {
        let path = test.file.path;
        Ok(match family(test.file.language) {
            "python" if stem(path).contains("test") && stem(path) != "conftest" => Some(self.python(path)?),
            "javascript" => self.script(path)?,
            "rust" => self.rust(test)?,
            "go" => self.go(test)?,
            "java" => self.java(path)?,
            _ => None,
        })
    }

    fn python(&self, path: &str) -> Result<Run> {
        let module = |folder: &str| argument(&path[folder.len()..]).trim_end_matches(".py").replace('/', ".");
        let settings = ["pyproject.toml", "setup.cfg", "tox.ini"].map(|name| self.above(path, name));
        let mut has_pytest =
            !self.above(path, "pytest.ini")?.is_empty() || !self.above(path, "conftest.py")?.is_empty();
        for found in settings {
            has_pytest |= found?.iter().any(|(_, text)| text.contains("pytest"));
        }
        if !has_pytest {
            if let Some((folder, _)) = self.above(path, "runtests.py")?.first() {
                return Ok((
                    format!("python {}", quote(&argument(&format!("{folder}runtests.py")))),
                    vec![module(folder)],
                ));
            }
            if let Some((folder, _)) = self.above(path, "manage.py")?.first() {
                return Ok((in_folder(folder, "python manage.py test"), vec![module(folder)]));
            }
        }
        let is_unittest = !has_pytest && self.text(path)?.is_some_and(|text| text.contains("TestCase)"));
        Ok((format!("python -m {}", if is_unittest { "unittest" } else { "pytest" }), vec![argument(path)]))
    }

    fn script(&self, path: &str) -> Result<Option<Run>> {
        let manifests = self.above(path, "package.json")?;
        let named = manifests.iter().find_map(|(folder, text)| {
            SCRIPT_RUNNERS.iter().find(|(sign, _)| text.contains(sign)).map(|&(_, command)| (folder, command))
        });
        let runner = named.or(manifests.first().map(|(folder, _)| (folder, "npm test --")));
        Ok(runner.map(|(folder, command)| (in_folder(folder, command), vec![argument(&path[folder.len()..])])))
    }

    fn rust(&self, test: &TestFile) -> Result<Option<Run>> {
        let path = test.file.path;
        let Some((folder, _)) = self.above(path, "Cargo.toml")?.into_iter().next() else { return Ok(None) };
        let mut command = "cargo test".to_owned();
        if !folder.is_empty() {
            command += &format!(" --manifest-path {}", quote(&argument(&format!("{folder}Cargo.toml"))));
        }
        let names: Vec<String> = test.tests.iter().map(|test| test.name.to_owned()).collect();
        let are_cases = test.tests.iter().all(|test| test.is_decorated && test.kind.is_callable());
        if are_cases && (1..=MOST_NAMES).contains(&names.len()) {
            return Ok(Some((command + " --", names)));
        }
        // A file under `src` is a module, whose name is in the path of each of its tests.
        let module = stem(path);
        let is_module = path[folder.len()..].starts_with("src/") && !matches!(module, "lib" | "main" | "mod");
        Ok(Some(if is_module { (command + " --", vec![format!("{module}::")]) } else { (command, Vec::new()) }))
    }

    fn go(&self, test: &TestFile) -> Result<Option<Run>> {
        let path = test.file.path;
        let root = self.above(path, "go.mod")?.into_iter().next().map(|(folder, _)| folder).unwrap_or_default();
        let package = format!("./{}", split_path(&path[root.len()..]).0);
        let mut command = format!("go test {}", quote(&package));
        let names: Vec<&str> = test.tests.iter().map(|test| test.name).collect();
        let are_cases = test.tests.iter().all(|test| test.name.starts_with("Test") && test.container.is_empty());
        if are_cases && (1..=MOST_NAMES).contains(&names.len()) {
            command += &format!(" -run {}", quote(&format!("^({})$", names.join("|"))));
        }
        Ok(Some((in_folder(&root, &command), Vec::new())))
    }

    fn java(&self, path: &str) -> Result<Option<Run>> {
        if let Some((folder, _)) = self.above(path, "pom.xml")?.first() {
            let command = format!("mvn test {}", quote(&format!("-Dtest={}", stem(path))));
            return Ok(Some((in_folder(folder, &command), Vec::new())));
        }
        let builds = [self.above(path, "build.gradle")?, self.above(path, "build.gradle.kts")?].concat();
        let Some(folder) = builds.iter().map(|(folder, _)| folder).max_by_key(|folder| folder.len()) else {
            return Ok(None);
        };
        let program = if self.text("gradlew")?.is_some() { "./gradlew" } else { "gradle" };
        let project = if folder.is_empty() { String::new() } else { format!(" -p {}", quote(&argument(folder))) };
        Ok(Some((format!("{program}{project} test"), vec!["--tests".to_owned(), format!("*{}", stem(path))])))
    }

    /// The folders around `path` that have a file called `name`, the innermost first, each with that file's text.
    /// A folder is empty or ends in `/`.
    fn above(&self, path: &str, name: &str) -> Result<Vec<(String, String)>> {
        let mut found = Vec::new();
        for folder in path.rmatch_indices('/').map(|(slash, _)| &path[..=slash]).chain([""]) {
            found.extend(self.text(&format!("{folder}{name}"))?.map(|text| (folder.to_owned(), text)));
        }
        Ok(found)
    }

    fn text(&self, path: &str) -> Result<Option<String>> {
        Ok(self.view.file_at(self.repository, path)?.map(|file| self.view.text(file)).transpose()?)
    }
}

/// A path that no program takes for an option.
fn argument(path: &str) -> String {
    if path.starts_with(['-', '@']) { format!("./{path}") } else { path.to_owned() }
}

fn in_folder(folder: &str, command: &str) -> String {
    if folder.is_empty() { command.to_owned() } else { format!("cd {} && {command}", quote(&argument(folder))) }
}
