//! pytest, unittest, and Django's runners.

use crate::profile::command::argument;
use crate::profile::modules::{split_path, stem};
use crate::profile::testing::{has_any, starts_a_line};
use crate::profile::{Command, Project, TestFile};

/// The files that hold pytest's settings, each with what starts those.
const SETTINGS: [(&str, &str); 5] = [
    ("pytest.ini", ""),
    ("pytest.toml", ""),
    ("pyproject.toml", "[tool.pytest"),
    ("tox.ini", "[pytest]"),
    ("setup.cfg", "[tool:pytest]"),
];

pub(crate) fn command(project: &dyn Project, &TestFile { path, .. }: &TestFile) -> Option<Command> {
    let text = project.text(path)?;
    if !stem(path).contains("test") || stem(path) == "conftest" {
        return None;
    }
    let holder = |(name, sign): (&str, &str)| Some(project.above(path, name).find(|(_, text)| text.contains(sign))?.0);
    let settings = SETTINGS.into_iter().filter_map(holder).max_by_key(|folder| folder.len());
    let has_pytest = settings.is_some()
        || project.nearest(path, "conftest.py").is_some()
        || starts_a_line(&text, &["import pytest", "from pytest"]);
    let module = |folder: &str| [argument(&path[folder.len()..]).trim_end_matches(".py").replace('/', ".")];
    if !has_pytest {
        if let Some(folder) = project.nearest(path, "runtests.py") {
            let script = argument(&format!("{folder}runtests.py"));
            return Some(Command::new("", "python").with([script]).selecting(module(folder)));
        }
        if let Some(folder) = project.nearest(path, "manage.py") {
            return Some(Command::new(folder, "python manage.py test").selecting(module(folder)));
        }
    }
    let folder = settings.or_else(|| project.nearest(path, "pyproject.toml")).unwrap_or_default();
    let names_pytest =
        |name| project.above(path, name).any(|(_, text)| has_any(&text, &["\"pytest", "\npytest", " pytest"]));
    let has_pytest = has_pytest || ["pyproject.toml", "setup.cfg", "tox.ini"].into_iter().any(names_pytest);
    if !has_pytest && has_any(&text, &["TestCase)", "import unittest"]) {
        return Some(Command::on_file(folder, "python -m unittest", path));
    }
    // pytest takes a bracket in a path for the start of a test's parameters, and has no way to escape one.
    Some(match path[folder.len()..].split_once('[') {
        Some((before, _)) => {
            let around = format!("./{}", split_path(before).0);
            Command::new(folder, "python -m pytest").with([&around, "-k", split_path(path).1])
        }
        None => Command::on_file(folder, "python -m pytest", path),
    })
}
