//! `package.json` and `tsconfig.json`, as far as they say where imports lead.

use serde_json::Value;
use snapdex_model::Name;
use snapdex_model::facts::Family;

use crate::language::{Files, Language, Method};
use crate::profile::languages as profiles;

type Settings = Vec<(Name, Name)>;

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
    files: Files { extensions: &["json"], content: |text| text.contains("\"compilerOptions\""), ..Files::NONE },
    method: Method::Manifest(read_tsconfig),
};

fn parse(text: &str) -> Value {
    /// The parser recurses, so what could nest deeper than any real manifest is not read.
    const MAX_NESTING: usize = 100;
    let mut depths = text.bytes().scan(0_usize, |depth, byte| {
        *depth = match byte {
            b'[' | b'{' => *depth + 1,
            b']' | b'}' => depth.saturating_sub(1),
            _ => *depth,
        };
        Some(*depth)
    });
    if depths.any(|depth| depth > MAX_NESTING) {
        return Value::Null;
    }
    jsonc_parser::parse_to_serde_value(text, &Default::default()).ok().flatten().unwrap_or_default()
}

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

/// Gives `package`, each `main` file, and the mappings of `exports` and `imports`.
fn read_package(text: &str) -> Settings {
    let (manifest, mut settings) = (parse(text), Settings::new());
    add(&mut settings, "package", &manifest["name"]);
    let exports = &manifest["exports"];
    match exports.as_object().is_some_and(|table| table.keys().any(|key| key.starts_with('.'))) {
        true => add_mappings(&mut settings, "exports", exports),
        false => add(&mut settings, "main", exports),
    }
    for key in ["source", "module", "main", "types", "typings"] {
        add(&mut settings, "main", &manifest[key]);
    }
    add_mappings(&mut settings, "imports", &manifest["imports"]);
    settings
}

/// Gives `extends`, `references`, the mappings of `paths`, and the options that name folders.
fn read_tsconfig(text: &str) -> Settings {
    let (manifest, mut settings) = (parse(text), Settings::new());
    add(&mut settings, "extends", &manifest["extends"]);
    for reference in manifest["references"].as_array().into_iter().flatten() {
        add(&mut settings, "references", &reference["path"]);
    }
    let options = &manifest["compilerOptions"];
    for key in ["baseUrl", "outDir", "rootDir"] {
        add(&mut settings, key, &options[key]);
    }
    add_mappings(&mut settings, "paths", &options["paths"]);
    settings
}
