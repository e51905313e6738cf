//! The files of Composer, pub, SwiftPM and Mix.

use serde_json::Value;

use super::reading::{Places, Read, strings, without_comments};
use crate::lines::Lines;
use crate::manifest;
use crate::packages::{Locked, Manifest, Need, Requirement};

pub(super) fn composer(text: &str) -> Read {
    let (root, places, mut requires) =
        (manifest::json(text, &["name", "type", "require", "require-dev"])?, Places::of(text), Vec::new());
    for (table, need) in [("require", Need::Runtime), ("require-dev", Need::Development)] {
        // A name with no vendor is PHP's own, or an extension's.
        let packages = root[table].as_object().into_iter().flatten().filter(|(name, _)| name.contains('/'));
        requires.extend(
            packages
                .filter_map(|(name, it)| Some(Requirement::new(name, it.as_str()?, need, places.line(table, name)))),
        );
    }
    Ok(Manifest { is_program: root["type"] == "project", ..Manifest::project(root["name"].as_str(), requires) })
}

pub(super) fn composer_lock(text: &str) -> Read {
    const LISTS: [&str; 2] = ["packages", "packages-dev"];
    let lock = manifest::json(text, &LISTS)?;
    let locked = |package: &Value| {
        let tables = ["psr-4", "psr-0"].into_iter().filter_map(|standard| package["autoload"][standard].as_object());
        let modules = tables.flat_map(|table| table.keys().cloned()).collect();
        Some(Locked { modules, ..Locked::new(package["name"].as_str()?, package["version"].as_str()?) })
    };
    Ok(Manifest::lock(LISTS.into_iter().filter_map(|list| lock[list].as_array()).flatten().filter_map(locked)))
}

pub(super) fn pubspec(text: &str) -> Read {
    let (root, places, mut requires) = (manifest::yaml(text)?, Places::of(text), Vec::new());
    for (table, need) in [("dependencies", Need::Runtime), ("dev_dependencies", Need::Development)] {
        for (name, source) in
            root[table].as_mapping().into_iter().flatten().filter_map(|(name, it)| Some((name.as_str()?, it)))
        {
            let version = source.as_str().or(source["version"].as_str()).unwrap_or_default();
            requires.push(
                Requirement::new(name, version, need, places.line(table, name)).in_folder(source["path"].as_str()),
            );
        }
    }
    Ok(Manifest::project(root["name"].as_str(), requires))
}

pub(super) fn pubspec_lock(text: &str) -> Read {
    let lock = manifest::yaml(text)?;
    let packages = lock["packages"].as_mapping().into_iter().flatten();
    Ok(Manifest::lock(packages.filter_map(|(name, it)| Some(Locked::new(name.as_str()?, it["version"].as_str()?)))))
}

/// A package goes by the last part of its address.
fn swift_name(address: &str) -> &str {
    address.trim_end_matches('/').rsplit('/').next().unwrap_or(address).trim_end_matches(".git")
}

pub(super) fn swift_package(text: &str) -> Read {
    let code = without_comments("swift", text);
    let lines = Lines::of(&code);
    let required = |found: regex::Captures| {
        let version = strings(&found[3]).next().map_or("", |(_, version)| version);
        let version =
            if found[3].contains("exact") || version.is_empty() { version.to_owned() } else { format!(">={version}") };
        let required = Requirement::new(
            swift_name(&found[2]),
            &version,
            Need::Runtime,
            lines.at(found.get_match().start() as u32),
        );
        required.in_folder((&found[1] == "path").then(|| &found[2]))
    };
    let packages =
        crate::pattern!(r#"\.package\(\s*(?:name:\s*"[^"]*",\s*)?(url|path):\s*"([^"]+)"([^)]*)"#).captures_iter(&code);
    let name = crate::pattern!(r#"Package\(\s*name:\s*"([^"]+)""#).captures(&code);
    let package = Manifest::project(name.as_ref().map(|found| &found[1]), packages.map(required).collect());
    Ok(Manifest { is_program: code.contains(".executable"), ..package })
}

pub(super) fn swift_lock(text: &str) -> Read {
    let lock = manifest::json(text, &["pins", "object"])?;
    let locked = |pin: &Value| {
        let address = pin["location"].as_str().or(pin["repositoryURL"].as_str())?;
        Some(Locked::new(swift_name(address), pin["state"]["version"].as_str()?))
    };
    Ok(Manifest::lock(
        lock["pins"].as_array().or(lock["object"]["pins"].as_array()).into_iter().flatten().filter_map(locked),
    ))
}

pub(super) fn mix(text: &str) -> Read {
    let code = without_comments("elixir", text);
    let lines = Lines::of(&code);
    let required = |found: regex::Captures| {
        let (version, line) = (found.get(2).map_or("", |it| it.as_str()), lines.at(found.get_match().start() as u32));
        let need =
            if found[3].contains("only:") && !found[3].contains(":prod") { Need::Development } else { Need::Runtime };
        Requirement::new(&found[1], version, need, line).in_folder(found[3].contains("in_umbrella").then_some(""))
    };
    let packages = crate::pattern!(r#"\{:(\w+),\s*(?:"([~><=\s]*\d[^"]*)"|in_umbrella|git|path)"#);
    let whole = crate::pattern!(r#"\{:(\w+),\s*(?:"([^"]*)")?([^{}]*)\}"#).captures_iter(&code);
    let name = crate::pattern!(r"\bapp:\s*:(\w+)").captures(&code);
    let requires = whole.filter(|found| packages.is_match(&found[0])).map(required).collect();
    Ok(Manifest { is_project: name.is_some(), ..Manifest::project(name.as_ref().map(|found| &found[1]), requires) })
}

pub(super) fn mix_lock(text: &str) -> Read {
    let entries = crate::pattern!(r#""(\w+)": \{:hex, :\w+, "([^"]+)""#).captures_iter(text);
    Ok(Manifest::lock(entries.map(|found| Locked::new(&found[1], &found[2]))))
}
