//! `package.json`, and the lock files of npm, Yarn, pnpm and Bun.

use serde_json::Value;

use super::reading::{Places, Read};
use crate::manifest;
use crate::packages::{Locked, Manifest, Need, Requirement};

const TABLES: [(&str, Need); 4] = [
    ("dependencies", Need::Runtime),
    ("optionalDependencies", Need::Runtime),
    ("peerDependencies", Need::Runtime),
    ("devDependencies", Need::Development),
];

fn entries(table: &Value) -> impl Iterator<Item = (&String, &Value)> {
    table.as_object().into_iter().flatten()
}

/// The two parts of `@scope/name@1.2.3`.
fn name_and_version(text: &str) -> Option<(&str, &str)> {
    let (at, _) = text.match_indices('@').find(|&(at, _)| at > 0)?;
    Some((&text[..at], &text[at + 1..]))
}

pub(super) fn package(text: &str) -> Read {
    let keys = [&["name", "bin", "main", "scripts", "workspaces"][..], &TABLES.map(|(key, _)| key)].concat();
    let (package, places) = (manifest::json(text, &keys)?, Places::of(text));
    let mut requires = Vec::new();
    for (table, need) in TABLES {
        for (name, written) in entries(&package[table]) {
            let (written, line) = (written.as_str().unwrap_or_default(), places.line(table, name));
            requires.push(match written.split_once(':') {
                Some(("npm", real)) => {
                    let (real, version) = name_and_version(real).unwrap_or((real, ""));
                    Requirement { alias: Some(name.clone()), ..Requirement::new(real, version, need, line) }
                }
                Some(("catalog", catalog)) => Requirement::new(name, &format!("${{{catalog}:{name}}}"), need, line),
                Some(("workspace", _)) => Requirement::new(name, "", need, line).in_folder(Some("")),
                Some(("file" | "link" | "portal", folder)) => {
                    Requirement::new(name, "", need, line).in_folder(Some(folder))
                }
                _ => Requirement::new(name, written, need, line).in_folder(written.starts_with('.').then_some(written)),
            });
        }
    }
    let commands =
        entries(&package["bin"]).filter_map(|(name, file)| Some(format!("command {name} = {}", file.as_str()?)));
    let files = ["bin", "main"].into_iter().filter_map(|key| Some(format!("{key} = {}", package[key].as_str()?)));
    let start = ["start", "dev"]
        .into_iter()
        .find_map(|key| Some(format!("script {key} = {}", package["scripts"][key].as_str()?)));
    let gathers = !package["workspaces"].is_null();
    Ok(Manifest {
        is_project: !gathers && (package["name"].is_string() || !requires.is_empty()),
        is_program: !package["bin"].is_null()
            || (package["main"].is_null() && start.is_some())
            || package["scripts"]["start"].is_string(),
        entries: commands.chain(files).chain(start).collect(),
        ..Manifest::project(package["name"].as_str(), requires)
    })
}

/// `pnpm-workspace.yaml`, whose versions become the properties `CATALOG:NAME`.
pub(super) fn catalogs(text: &str) -> Read {
    let (workspace, mut properties) = (manifest::yaml(text)?, Vec::new());
    let named =
        workspace["catalogs"].as_mapping().into_iter().flatten().filter_map(|(name, it)| Some((name.as_str()?, it)));
    for (catalog, versions) in ["", "default"].map(|name| (name, &workspace["catalog"])).into_iter().chain(named) {
        let versions = versions.as_mapping().into_iter().flatten();
        properties.extend(
            versions.filter_map(|(name, it)| Some((format!("{catalog}:{}", name.as_str()?), it.as_str()?.to_owned()))),
        );
    }
    Ok(Manifest { properties, ..Manifest::default() })
}

pub(super) fn npm_lock(text: &str) -> Read {
    let lock = manifest::json(text, &["packages", "dependencies"])?;
    let by_place = entries(&lock["packages"]).filter_map(|(place, package)| {
        let (folder, name) = place.rsplit_once("node_modules/")?;
        let locked = Locked::new(package["name"].as_str().unwrap_or(name), package["version"].as_str()?);
        Some(Locked { folder: Some(folder.trim_end_matches('/').to_owned()), ..locked })
    });
    let first_version = entries(&lock["dependencies"]).filter(|_| lock["packages"].is_null());
    Ok(Manifest::lock(
        by_place.chain(first_version.filter_map(|(name, it)| Some(Locked::new(name, it["version"].as_str()?)))),
    ))
}

pub(super) fn bun_lock(text: &str) -> Read {
    let lock = manifest::json(text, &["packages", "workspaces"])?;
    let locked = |(place, package): (&String, &Value)| {
        let (name, version) = name_and_version(package[0].as_str()?).filter(|(_, version)| !version.contains(':'))?;
        let folder = match place.strip_suffix(name)?.strip_suffix('/') {
            Some(owner) => {
                entries(&lock["workspaces"]).find(|(_, it)| it["name"] == owner).map(|(folder, _)| folder.clone())
            }
            None => Some(String::new()),
        };
        Some(Locked { folder, ..Locked::new(name, version) })
    };
    Ok(Manifest::lock(entries(&lock["packages"]).filter_map(locked)))
}

/// Both of Yarn's formats, of which the first is not YAML.
pub(super) fn yarn_lock(text: &str) -> Read {
    let entry = |found: regex::Captures| {
        let wanted = Vec::from_iter(found[1].split(", ").filter_map(|it| name_and_version(it.trim_matches('"'))));
        let (name, first) = wanted.first().filter(|(_, range)| !range.starts_with("workspace:"))?;
        let real = first.strip_prefix("npm:").and_then(name_and_version).map_or(*name, |(real, _)| real);
        let ranges = wanted.iter().filter_map(|(_, range)| range.trim_start_matches("npm:").rsplit('@').next());
        Some(Locked { ranges: ranges.map(str::to_owned).collect(), ..Locked::new(real, &found[2]) })
    };
    let entries = crate::pattern!(r#"(?m)^([^\s#].*):\n(?:  .*\n)*?  version:? "?([^"\n]+)"#).captures_iter(text);
    Ok(Manifest::lock(entries.filter_map(entry)))
}

/// It is read by its fixed indentation, since it has far more brackets than the parser of YAML is trusted with.
pub(super) fn pnpm_lock(text: &str) -> Read {
    let (mut keys, mut locked) = (Vec::new(), Vec::new());
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        let (key, value) = line.split_once(": ").unwrap_or((line.trim_end_matches(':'), ""));
        keys.truncate((key.len() - key.trim_start().len()) / 2);
        keys.push(key.trim_start().trim_matches(['\'', '"']));
        let (name, version, folder) = match keys[..] {
            ["importers", folder, _, name, "version"] => (name, value, Some(if folder == "." { "" } else { folder })),
            ["dependencies" | "devDependencies", name, "version"] => (name, value, Some("")),
            ["packages", key] => {
                let key = key.trim_start_matches('/');
                let before_peers = key.split(['(', '_']).next().unwrap_or(key);
                let older = before_peers
                    .rsplit_once('/')
                    .filter(|(_, version)| version.starts_with(char::is_numeric) && !version.contains('@'));
                let Some((name, version)) = older.or(name_and_version(key)) else { continue };
                (name, version, None)
            }
            _ => continue,
        };
        let version =
            version.trim_matches('\'').split('(').next().filter(|version| version.starts_with(char::is_numeric));
        locked
            .extend(version.map(|version| Locked { folder: folder.map(str::to_owned), ..Locked::new(name, version) }));
    }
    Ok(Manifest::lock(locked))
}
