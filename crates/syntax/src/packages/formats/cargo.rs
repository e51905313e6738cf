//! `Cargo.toml`, and the lock files that are laid out as `Cargo.lock` is.

use toml::Value;

use super::pypi::values_at;
use super::reading::{Places, Read};
use crate::manifest;
use crate::packages::{Locked, Manifest, Need, Requirement};

const TABLES: [(&str, Need); 7] = [
    ("dependencies", Need::Runtime),
    ("target.*.dependencies", Need::Runtime),
    ("dev-dependencies", Need::Development),
    ("target.*.dev-dependencies", Need::Development),
    ("build-dependencies", Need::Development),
    ("target.*.build-dependencies", Need::Development),
    ("workspace.dependencies", Need::Version),
];

fn string<'v>(table: &'v Value, key: &str) -> Option<&'v str> {
    table.get(key)?.as_str()
}

pub(super) fn manifest(text: &str) -> Read {
    let (root, places, mut requires) = (manifest::toml(text)?, Places::of(text), Vec::new());
    for (path, need) in TABLES {
        for (name, source) in values_at(&root, path).into_iter().filter_map(Value::as_table).flatten() {
            let (real, line) = (string(source, "package"), places.line(path.rsplit('.').next().unwrap_or(path), name));
            let version = source.as_str().or(string(source, "version")).unwrap_or_default();
            let required =
                Requirement::new(real.unwrap_or(name), version, need, line).in_folder(string(source, "path"));
            requires.push(Requirement { alias: real.map(|_| name.clone()), ..required });
        }
    }
    let name = root.get("package").and_then(|package| string(package, "name"));
    let command = |bin| Some(format!("command {} = {}", string(bin, "name")?, string(bin, "path")?));
    let entries = Vec::from_iter(values_at(&root, "bin").into_iter().filter_map(command));
    Ok(Manifest {
        is_project: name.is_some(),
        is_program: !entries.is_empty(),
        entries,
        ..Manifest::project(name, requires)
    })
}

pub(super) fn lock(text: &str) -> Read {
    let root = manifest::toml(text)?;
    let packages = ["package", "packages"].into_iter().flat_map(|key| values_at(&root, key));
    Ok(Manifest::lock(packages.filter_map(|it| Some(Locked::new(string(it, "name")?, string(it, "version")?)))))
}
