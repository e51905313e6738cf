//! The table of the files that are read.

mod cargo;
mod gems;
mod go;
mod gradle;
mod maven;
mod npm;
pub(crate) mod nuget;
mod others;
pub(crate) mod pypi;
mod reading;

use self::reading::Read;
use super::{Ecosystem, Manifest};

/// A kind of manifest or lock file.
#[derive(Clone, Copy)]
pub struct Format {
    /// Whose packages it names.
    pub ecosystem: Ecosystem,
    /// Whether it lists what is installed. Such a file is large, and makes no project.
    pub is_lock: bool,
    read: fn(&str) -> Read,
}

impl Format {
    /// The format of the file at a path, and the folder that it speaks for.
    pub fn of(path: &str) -> Option<(Self, &str)> {
        use Ecosystem::*;
        let manifest = |ecosystem, read| Self { ecosystem, is_lock: false, read };
        let lock = |ecosystem, read| Self { ecosystem, is_lock: true, read };
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        let (outer, folder_name) = folder.rsplit_once('/').unwrap_or(("", folder));
        let format = match (name, name.rsplit_once('.').map_or("", |(_, extension)| extension)) {
            ("package.json", _) => manifest(Npm, npm::package),
            ("pnpm-workspace.yaml", _) => manifest(Npm, npm::catalogs),
            ("package-lock.json" | "npm-shrinkwrap.json", _) => lock(Npm, npm::npm_lock),
            ("yarn.lock", _) => lock(Npm, npm::yarn_lock),
            ("pnpm-lock.yaml", _) => lock(Npm, npm::pnpm_lock),
            ("bun.lock", _) => lock(Npm, npm::bun_lock),
            ("pyproject.toml", _) => manifest(PyPi, pypi::pyproject),
            ("Pipfile", _) => manifest(PyPi, pypi::pipfile),
            ("setup.cfg", _) => manifest(PyPi, pypi::setup_cfg),
            ("setup.py", _) => manifest(PyPi, pypi::setup_py),
            (_, "txt" | "in") if folder_name == "requirements" => {
                return Some((manifest(PyPi, pypi::requirements), outer));
            }
            (_, "txt" | "in") if name.contains("requirements") => manifest(PyPi, pypi::requirements),
            ("uv.lock" | "poetry.lock" | "pdm.lock" | "pylock.toml", _) => lock(PyPi, cargo::lock),
            ("Pipfile.lock", _) => lock(PyPi, pypi::pipfile_lock),
            ("Cargo.toml", _) => manifest(Cargo, cargo::manifest),
            ("Cargo.lock", _) => lock(Cargo, cargo::lock),
            ("go.mod", _) => manifest(Go, go::module),
            ("pom.xml", _) => manifest(Maven, maven::pom),
            ("build.sbt", _) => manifest(Maven, maven::sbt),
            ("build.gradle" | "build.gradle.kts", _) => manifest(Maven, gradle::build),
            ("gradle.properties", _) => manifest(Maven, gradle::properties),
            ("libs.versions.toml", _) if folder_name == "gradle" => {
                return Some((manifest(Maven, gradle::catalog), outer));
            }
            ("gradle.lockfile", _) => lock(Maven, gradle::lock),
            (_, "csproj" | "fsproj" | "vbproj") => manifest(NuGet, nuget::project),
            (
                "Directory.Packages.props" | "Directory.Build.props" | "Directory.Build.targets" | "packages.config",
                _,
            ) => manifest(NuGet, nuget::shared),
            ("packages.lock.json", _) => lock(NuGet, nuget::lock),
            ("Gemfile" | "gems.rb", _) | (_, "gemspec") => manifest(Gems, gems::manifest),
            ("Gemfile.lock" | "gems.locked", _) => lock(Gems, gems::lock),
            ("composer.json", _) => manifest(Composer, others::composer),
            ("composer.lock", _) => lock(Composer, others::composer_lock),
            ("pubspec.yaml", _) => manifest(Pub, others::pubspec),
            ("pubspec.lock", _) => lock(Pub, others::pubspec_lock),
            ("Package.swift", _) => manifest(Swift, others::swift_package),
            ("Package.resolved", _) => lock(Swift, others::swift_lock),
            ("mix.exs", _) => manifest(Hex, others::mix),
            ("mix.lock", _) => lock(Hex, others::mix_lock),
            _ => return None,
        };
        Some((format, folder))
    }

    /// What a text of this format says, or the line and the reason why it can't be read.
    pub fn read(self, text: &str) -> Result<Manifest, String> {
        (self.read)(text).map_err(|problem| problem.to_string())
    }
}
