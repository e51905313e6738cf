//! The files that say what a Python project is called, what it depends on, and where its imports start.

use snapdex_model::Name;
use snapdex_model::facts::Family;
use toml::Value;

use crate::language::{Files, Language, Method};
use crate::manifest::{self, PROVIDES, REQUIRES, Settings, Unreadable};
use crate::profile::languages as profiles;

pub(crate) static PYPROJECT: Language = Language {
    name: "toml",
    family: Family::Python,
    profile: &profiles::TOML,
    files: Files { names: &["pyproject.toml"], ..Files::NONE },
    method: Method::Manifest(read_pyproject),
};

pub(crate) static PIPFILE: Language = Language {
    name: "toml",
    family: Family::Python,
    profile: &profiles::TOML,
    files: Files { names: &["Pipfile"], ..Files::NONE },
    method: Method::Manifest(read_pipfile),
};

pub(crate) static SETUP_CFG: Language = Language {
    name: "ini",
    family: Family::Python,
    profile: &profiles::TOML,
    files: Files { names: &["setup.cfg"], ..Files::NONE },
    method: Method::Manifest(read_setup_cfg),
};

pub(crate) static REQUIREMENTS: Language = Language {
    name: "pip",
    family: Family::Python,
    profile: &profiles::TOML,
    files: Files {
        names: &[
            "requirements.txt",
            "requirements.in",
            "requirements-dev.txt",
            "requirements_dev.txt",
            "dev-requirements.txt",
            "requirements-test.txt",
            "test-requirements.txt",
        ],
        ..Files::NONE
    },
    method: Method::Manifest(|text| Ok(text.lines().filter_map(requirement).collect())),
};

/// The package that a line such as `Django>=4.2` names. Options, paths and comments name none.
fn requirement(line: &str) -> Option<(Name, Name)> {
    let line = line.trim();
    let end = line.find(|letter: char| !letter.is_alphanumeric() && !"-_.".contains(letter)).unwrap_or(line.len());
    let is_package = line.starts_with(char::is_alphanumeric) && !line[end..].starts_with(['/', ':', '+']);
    (is_package && !line.contains("file:")).then(|| (REQUIRES.into(), line[..end].into()))
}

/// The values at a dotted path, in which `*` is any key. A list stands for its items.
fn values_at<'v>(root: &'v Value, path: &str) -> Vec<&'v Value> {
    let step = |values: Vec<&'v Value>, key: &str| {
        let entries = values.into_iter().filter_map(Value::as_table).flatten();
        entries.filter(|(name, _)| key == "*" || *name == key).map(|(_, value)| value).collect()
    };
    let values = path.split('.').fold(vec![root], step).into_iter();
    values.flat_map(|value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)).collect()
}

/// The packages in tables of names and versions, but for those that are folders.
fn required_in(root: &Value, paths: &[&str]) -> Settings {
    let entries = paths.iter().flat_map(|path| values_at(root, path)).filter_map(Value::as_table).flatten();
    entries.filter(|(_, source)| source.get("path").is_none()).filter_map(|(name, _)| requirement(name)).collect()
}

/// Gives a `root` for each folder that the project's tools are told to import from.
fn read_pyproject(text: &str) -> Result<Settings, Unreadable> {
    const ROOTS: &[&str] = &[
        "tool.setuptools.package-dir.",
        "tool.setuptools.packages.find.where",
        "tool.pytest.ini_options.pythonpath",
        "tool.pyright.extraPaths",
        "tool.maturin.python-source",
    ];
    const NAMES: &[&str] = &["project.name", "tool.poetry.name", "tool.setuptools.packages"];
    const LISTS: &[&str] =
        &["project.dependencies", "project.optional-dependencies.*", "dependency-groups.*", "tool.uv.dev-dependencies"];
    const TABLES: &[&str] =
        &["tool.poetry.dependencies", "tool.poetry.dev-dependencies", "tool.poetry.group.*.dependencies"];
    let manifest = manifest::toml(text)?;
    let strings = |paths: &[&str]| {
        Vec::from_iter(paths.iter().flat_map(|path| values_at(&manifest, path)).filter_map(Value::as_str))
    };
    let mut settings = required_in(&manifest, TABLES);
    settings.extend(strings(LISTS).into_iter().filter_map(requirement));
    for (key, paths) in [("root", ROOTS), (PROVIDES, NAMES)] {
        settings.extend(strings(paths).into_iter().map(|value| (key.into(), value.into())));
    }
    Ok(settings)
}

fn read_pipfile(text: &str) -> Result<Settings, Unreadable> {
    Ok(required_in(&manifest::toml(text)?, &["packages", "dev-packages"]))
}

fn read_setup_cfg(text: &str) -> Result<Settings, Unreadable> {
    let (mut settings, mut section, mut key) = (Settings::new(), "", "");
    for (number, line) in (1..).zip(text.lines()) {
        let mut value = line.trim();
        if value.is_empty() || value.starts_with(['#', ';']) {
            continue;
        } else if let Some((name, _)) = line.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
            (section, key) = (name, "");
            continue;
        } else if !line.starts_with(char::is_whitespace) {
            let problem = || Unreadable::new(number, "it is neither a section nor a setting");
            (key, value) = line.split_once(['=', ':']).ok_or_else(problem)?;
        }
        match (section, key.trim()) {
            ("metadata", "name") => settings.push((PROVIDES.into(), value.trim().into())),
            ("options", "install_requires" | "tests_require") | ("options.extras_require", _) => {
                settings.extend(requirement(value))
            }
            _ => {}
        }
    }
    Ok(settings)
}
