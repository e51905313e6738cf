//! `package.json` and `tsconfig.json`, as far as they say where imports lead.

use serde_json::Value;

use snapdex_model::facts::Family;

use crate::language::{Files, Language, Method};
use crate::manifest::{self, PROVIDES, REQUIRES, Settings, Unreadable};
use crate::profile::languages as profiles;

pub(crate) static PACKAGE_JSON: Language = Language {
    name: "json",
    family: Family::Script,
    profile: &profiles::JSON,
    files: Files { names: &["package.json"], ..Files::NONE },
    method: Method::Manifest(read_package),
};

pub(crate) static TSCONFIG: Language = Language {
    name: "json",
    family: Family::Script,
    profile: &profiles::JSON,
    files: Files { names: &["tsconfig.json", "jsconfig.json"], ..Files::NONE },
    method: Method::Manifest(read_tsconfig),
};

/// One that others extend or refer to, which may have any name.
pub(crate) static SHARED_TSCONFIG: Language = Language {
    name: "json",
    family: Family::Script,
    profile: &profiles::JSON,
    files: Files {
        extensions: &["json"],
        content: |text| text.contains("\"compilerOptions\"") && !text.trim_start().starts_with('['),
        ..Files::NONE
    },
    method: Method::Manifest(read_tsconfig),
};

/// Every string in a value, whatever lists and conditions it is under.
fn strings(value: &Value) -> Vec<&str> {
    match value {
        Value::String(string) => vec![string],
        Value::Array(items) => items.iter().flat_map(strings).collect(),
        Value::Object(conditions) => conditions.values().flat_map(strings).collect(),
        _ => Vec::new(),
    }
}

fn add(settings: &mut Settings, key: &str, value: &Value) {
    settings.extend(strings(value).into_iter().map(|string| (key.into(), string.into())));
}

/// Adds each pattern and target of a table, with a line break between them.
fn add_mappings(settings: &mut Settings, key: &str, table: &Value) {
    for (pattern, targets) in table.as_object().into_iter().flatten() {
        settings.extend(strings(targets).into_iter().map(|target| (key.into(), format!("{pattern}\n{target}").into())));
    }
}

/// Adds the packages of a table of dependencies, but for those whose version is a folder.
fn add_dependencies(settings: &mut Settings, table: &Value) {
    let is_local =
        |version: &str| ["workspace:", "file:", "link:", "portal:", "."].iter().any(|start| version.starts_with(start));
    for (name, version) in table.as_object().into_iter().flatten() {
        if !version.as_str().is_some_and(is_local) {
            let described = name.strip_prefix("@types/").filter(|name| !name.contains("__"));
            settings.push((REQUIRES.into(), described.unwrap_or(name).into()));
        }
    }
}

/// Gives `package`, each `main` file, the mappings of `exports` and `imports`, and the dependencies.
fn read_package(text: &str) -> Result<Settings, Unreadable> {
    const ENTRIES: [&str; 5] = ["source", "module", "main", "types", "typings"];
    const DEPENDENCIES: [&str; 4] = ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"];
    let manifest = manifest::json(text, &[&["name", "exports", "imports"][..], &ENTRIES, &DEPENDENCIES].concat())?;
    let mut settings = Settings::new();
    add(&mut settings, PROVIDES, &manifest["name"]);
    add(&mut settings, "package", &manifest["name"]);
    let exports = &manifest["exports"];
    match exports.as_object().is_some_and(|table| table.keys().any(|key| key.starts_with('.'))) {
        true => add_mappings(&mut settings, "exports", exports),
        false => add(&mut settings, "main", exports),
    }
    for key in ENTRIES {
        add(&mut settings, "main", &manifest[key]);
    }
    add_mappings(&mut settings, "imports", &manifest["imports"]);
    DEPENDENCIES.iter().for_each(|kind| add_dependencies(&mut settings, &manifest[kind]));
    Ok(settings)
}

/// Gives `extends`, `references`, the mappings of `paths`, and the options that name folders.
fn read_tsconfig(text: &str) -> Result<Settings, Unreadable> {
    let (manifest, mut settings) =
        (manifest::json(text, &["extends", "references", "compilerOptions"])?, Settings::new());
    add(&mut settings, "extends", &manifest["extends"]);
    for reference in manifest["references"].as_array().into_iter().flatten() {
        add(&mut settings, "references", &reference["path"]);
    }
    let options = &manifest["compilerOptions"];
    for key in ["baseUrl", "outDir", "rootDir"] {
        add(&mut settings, key, &options[key]);
    }
    add_mappings(&mut settings, "paths", &options["paths"]);
    Ok(settings)
}
