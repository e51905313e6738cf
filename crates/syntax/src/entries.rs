//! The commands and entry files that package manifests declare.

/// For the name of a manifest, what describes each entry point in its text.
pub fn manifest_entries(file_name: &str) -> Option<fn(&str) -> Vec<String>> {
    match file_name {
        "pyproject.toml" => Some(python_scripts),
        "package.json" => Some(package_entries),
        _ => None,
    }
}

/// A manifest that cannot be read declares nothing.
fn python_scripts(manifest: &str) -> Vec<String> {
    let manifest: toml::Table = manifest.parse().unwrap_or_default();
    let scripts = manifest.get("project").and_then(|project| project.get("scripts")?.as_table());
    let command = |(name, target): (&String, &toml::Value)| Some(format!("command {name} = {}", target.as_str()?));
    scripts.into_iter().flatten().filter_map(command).collect()
}

fn package_entries(manifest: &str) -> Vec<String> {
    let manifest: serde_json::Value = serde_json::from_str(manifest).unwrap_or_default();
    let commands = manifest["bin"].as_object().into_iter().flatten();
    let commands = commands.filter_map(|(name, file)| Some(format!("command {name} = {}", file.as_str()?)));
    let files = ["bin", "main"].into_iter().filter_map(|key| Some(format!("{key} = {}", manifest[key].as_str()?)));
    commands.chain(files).collect()
}
