//! The runners of JavaScript and TypeScript.

use serde_json::Value;

use crate::profile::command::argument;
use crate::profile::{Command, Project, TestFile};

struct Runner {
    /// The package that a manifest depends on.
    package: &'static str,
    /// The words of a script that start it.
    script: &'static str,
    /// The start of the name of its file of settings.
    settings: &'static str,
    /// The module that only its tests import.
    module: &'static str,
    program: &'static str,
    /// The options that make it take the files that follow, and run them once.
    options: &'static [&'static str],
    /// How it has to be given a path.
    spell: fn(&str) -> String,
}

const NONE: &str = "\0";
const ANY: Runner =
    Runner { package: NONE, script: NONE, settings: NONE, module: NONE, program: "", options: &[], spell: argument };

/// Where a package shows several, the first is taken.
const RUNNERS: &[Runner] = &[
    Runner {
        package: "vitest",
        script: "vitest",
        settings: "vitest.",
        module: "vitest",
        program: "npx vitest run",
        ..ANY
    },
    Runner {
        script: "react-scripts test",
        program: "npx react-scripts test",
        options: &["--watchAll=false", "--runTestsByPath"],
        ..ANY
    },
    Runner {
        package: "jest",
        script: "jest",
        settings: "jest.config.",
        module: "@jest/globals",
        program: "npx jest",
        options: &["--runTestsByPath"],
        ..ANY
    },
    Runner { package: "mocha", script: "mocha", settings: ".mocharc", program: "npx mocha", ..ANY },
    Runner { package: "ava", script: "ava", module: "ava", program: "npx ava", ..ANY },
    Runner { script: "node --test", module: "node:test", program: "node --test", ..ANY },
    Runner { script: "bun test", module: "bun:test", program: "bun test", spell: |path| format!("./{path}"), ..ANY },
    Runner {
        package: "@playwright/test",
        script: "playwright test",
        module: "@playwright/test",
        program: "npx playwright test",
        spell: |path| argument(&regex::escape(path)),
        ..ANY
    },
];

/// A folder with a `package.json`.
struct Package<'a> {
    folder: &'a str,
    manifest: Value,
    files: Vec<String>,
}

pub(crate) fn command(project: &dyn Project, &TestFile { path, .. }: &TestFile) -> Option<Command> {
    let command = of_runner(project, path)?;
    // npx hands `[id]` to a shell unquoted, which takes it for a pattern and may run another file.
    if command.words[0] == "npx" && path.contains('[') {
        let script = shlex::try_join(command.words[1..].iter().chain(&command.arguments).map(String::as_str)).ok()?;
        return Some(Command::new(&command.folder, "npx -c").with([script]));
    }
    Some(command)
}

fn of_runner(project: &dyn Project, path: &str) -> Option<Command> {
    let package = |(folder, text): (_, String)| Package {
        folder,
        manifest: serde_json::from_str(&text).unwrap_or_default(),
        files: project.paths(folder),
    };
    let (packages, text) = (Vec::from_iter(project.above(path, "package.json").map(package)), project.text(path)?);
    let is_imported = |runner: &&Runner| {
        ["from '%'", "from \"%\"", "require('%')", "require(\"%\")"]
            .iter()
            .any(|it| text.contains(&it.replace('%', runner.module)))
    };
    let imported = RUNNERS.iter().find(is_imported);
    let runners = || RUNNERS.iter().filter(|runner| imported.is_none_or(|it| it.program == runner.program));
    // A package may depend on a runner that a workspace above it is set up to start.
    let set_up = packages.iter().find_map(|package| {
        let runner = runners().find(|it| starts(package.test_script(), it));
        Some((package, runner.or_else(|| runners().find(|it| package.has_settings_of(it)))?))
    });
    let installed = packages.iter().find_map(|package| Some((package, runners().find(|it| package.depends_on(it))?)));
    let is_another = |(own, runner): &(&Package, &Runner)| {
        set_up.is_none_or(|(above, other)| own.folder.len() > above.folder.len() && runner.program != other.program)
    };
    let Some((package, runner)) = installed.filter(is_another).or(set_up).or(packages.first().zip(imported)) else {
        return match imported {
            Some(runner) => {
                Some(Command::new("", runner.program).with(runner.options.to_vec()).selecting([(runner.spell)(path)]))
            }
            None => Some(Command::on_file(packages.first()?.folder, "npm test --", path)),
        };
    };
    let (script, file) = (package.test_script(), (runner.spell)(&path[package.folder.len()..]));
    let words = Vec::from_iter(script.split_whitespace().filter(|_| starts(script, runner)));
    // What a script sets before it starts the runner, the tests may need.
    let is_one_command = !script.contains(['&', ';', '|', '*']) && !script.contains("watch");
    let is_prepared = words.first().is_some_and(|first| first.contains('=') || ["cross-env", "node"].contains(first));
    let command = match is_one_command && is_prepared && runner.package == "jest" {
        true => Command::new(package.folder, "npm test --"),
        false => Command::new(package.folder, runner.program).with(settings_among(&words)),
    };
    Some(command.with(runner.options.to_vec()).selecting([file]))
}

/// Whether a script starts a runner, by its name or by the path of its program.
fn starts(script: &str, runner: &Runner) -> bool {
    let words = script.split_whitespace().map(|word| word.rsplit('/').next().unwrap_or(word).trim_end_matches(".js"));
    let (mut words, mut wanted) = (words, runner.script.split(' '));
    wanted.all(|wanted| words.any(|word| word == wanted))
}

/// The options of a script that say how tests are loaded, with their values.
fn settings_among<'a>(words: &[&'a str]) -> Vec<&'a str> {
    const OPTIONS: [&str; 6] = ["--config", "--require", "-r", "--import", "--env", "--environment"];
    let mut found = Vec::new();
    for (position, word) in words.iter().enumerate() {
        match word.split_once('=') {
            Some((option, _)) => found.extend(OPTIONS.contains(&option).then_some(*word)),
            None if OPTIONS.contains(word) => found.extend(words.iter().skip(position).take(2)),
            None => {}
        }
    }
    found.into_iter().map(|word| word.trim_matches(['"', '\''])).collect()
}

impl Package<'_> {
    fn test_script(&self) -> &str {
        self.manifest["scripts"]["test"].as_str().unwrap_or_default()
    }

    fn has_settings_of(&self, runner: &Runner) -> bool {
        self.manifest.get(runner.package).is_some()
            || self.files.iter().any(|path| path[self.folder.len()..].starts_with(runner.settings))
    }

    fn depends_on(&self, runner: &Runner) -> bool {
        ["devDependencies", "dependencies"].iter().any(|list| self.manifest[list].get(runner.package).is_some())
    }
}
