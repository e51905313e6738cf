//! The files that say what a Python project is called, what it depends on, and where its imports start.

use snapdex_model::facts::Family;
use toml::Value;

use crate::language::{Files, Language, Method};
use crate::manifest::{self, PROVIDES, REQUIRES, Settings, Unreadable};
use crate::packages::{Manifest, pypi};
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
    method: Method::Manifest(|text| pypi::pipfile(text).map(settings)),
};

pub(crate) static SETUP_CFG: Language = Language {
    name: "ini",
    family: Family::Python,
    profile: &profiles::TOML,
    files: Files { names: &["setup.cfg"], ..Files::NONE },
    method: Method::Manifest(|text| pypi::setup_cfg(text).map(settings)),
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
    method: Method::Manifest(|text| pypi::requirements(text).map(settings)),
};

/// The project's name, and the packages that it needs, but for those that are folders.
fn settings(manifest: Manifest) -> Settings {
    let outside = manifest.requires.into_iter().filter(|required| required.folder.is_none());
    let name = manifest.name.map(|name| (PROVIDES.into(), name.into()));
    outside.map(|required| (REQUIRES.into(), required.package.into())).chain(name).collect()
}

/// Also gives a `root` for each folder that the project's tools are told to import from.
fn read_pyproject(text: &str) -> Result<Settings, Unreadable> {
    const PATHS: [(&str, &str); 6] = [
        ("root", "tool.setuptools.package-dir."),
        ("root", "tool.setuptools.packages.find.where"),
        ("root", "tool.pytest.ini_options.pythonpath"),
        ("root", "tool.pyright.extraPaths"),
        ("root", "tool.maturin.python-source"),
        (PROVIDES, "tool.setuptools.packages"),
    ];
    let (manifest, mut settings) = (manifest::toml(text)?, settings(pypi::pyproject(text)?));
    for (key, path) in PATHS {
        let strings = pypi::values_at(&manifest, path).into_iter().filter_map(Value::as_str);
        settings.extend(strings.map(|value| (key.into(), value.into())));
    }
    Ok(settings)
}
