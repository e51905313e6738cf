//! `Cargo.toml`.

use toml::Value;

use crate::manifest::{self, Settings, Unreadable};

/// Gives the `package`'s name, its `edition` if that is the first, its library's `crate` name and `lib` path, and
/// a `root` for each other target that has a path. For each dependency it gives its name in code, a space and its
/// folder (`local`) or package (`dependency`); or the name alone, if the workspace describes it (`inherited`).
pub(super) fn read(text: &str) -> Result<Settings, Unreadable> {
    let manifest = manifest::toml(text)?;
    let string = |table: &str, key: &str| manifest.get(table)?.get(key)?.as_str();
    let mut settings = Vec::new();
    let mut set = |key: &str, value: &str| settings.push((key.into(), value.into()));
    if let Some(package) = string("package", "name") {
        set("package", package);
        let edition = manifest.get("package").and_then(|package| package.get("edition"));
        if edition.is_none_or(|edition| edition.as_str() == Some("2015")) {
            set("edition", "2015");
        }
        set("crate", &string("lib", "name").unwrap_or(package).replace('-', "_"));
        set("lib", string("lib", "path").unwrap_or("src/lib.rs"));
    }
    let targets = ["bin", "test", "bench", "example"].into_iter().filter_map(|kind| manifest.get(kind)?.as_array());
    targets.flatten().filter_map(|target| target.get("path")?.as_str()).for_each(|path| set("root", path));

    let platforms = manifest.get("target").and_then(Value::as_table).into_iter().flat_map(|table| table.values());
    for section in [&manifest].into_iter().chain(manifest.get("workspace")).chain(platforms) {
        let kinds = ["dependencies", "dev-dependencies", "build-dependencies"];
        for (name, source) in kinds.into_iter().filter_map(|kind| section.get(kind)?.as_table()).flatten() {
            let in_code = name.replace('-', "_");
            let string = |key: &str| source.get(key).and_then(Value::as_str);
            match string("path") {
                Some(folder) => set("local", &format!("{in_code} {folder}")),
                None if source.get("workspace").is_some() => set("inherited", &in_code),
                None => set("dependency", &format!("{in_code} {}", string("package").unwrap_or(name))),
            }
        }
    }
    Ok(settings)
}
