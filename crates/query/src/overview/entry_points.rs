//! Where programs start, and where libraries are entered.

use rustc_hash::FxHashSet;
use snapdex_analysis::code::{is_product, split_path, stem};
use snapdex_snapshot::{StoredFile, View};

use super::{Entry, Section};
use crate::Result;
use crate::text::clip;

const MOST_ENTRY_POINTS: usize = 20;
const LONGEST_DECLARATION: usize = 160;

/// The shallowest first, as deep ones tend to be examples and scripts.
pub(super) fn entries(view: &View, files: &[StoredFile]) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    let mut product = FxHashSet::default();
    for file in files.iter().filter(|file| is_product(file.traits)) {
        product.insert(file.id);
        for text in roles(view, file)? {
            entries.push(Entry::of_file(Section::EntryPoint, view, file.id, clip(&text, LONGEST_DECLARATION).into())?);
        }
    }
    for id in [view.symbols_named("main")?, view.symbols_named("Main")?].concat() {
        let symbol = view.symbol(id)?;
        if product.contains(&symbol.file) && symbol.kind.is_callable() && !symbol.is_test && !symbol.is_declaration {
            entries.push(Entry::of_symbol(Section::EntryPoint, view, &symbol)?);
        }
    }
    entries.sort_by_cached_key(|entry| (entry.path.matches('/').count(), entry.path.clone()));
    entries.truncate(MOST_ENTRY_POINTS);
    Ok(entries)
}

/// What a file is by its language's conventions, or the entry points that it declares.
fn roles(view: &View, file: &StoredFile) -> Result<Vec<String>> {
    let (folder, name) = split_path(file.path);
    let is_at_top = matches!(split_path(folder).1, "" | "src");
    let role = match name {
        "pyproject.toml" => return Ok(python_scripts(&view.text(file.id)?)),
        "package.json" => return Ok(package_entries(&view.text(file.id)?)),
        "__main__.py" => "run by python -m",
        "__init__.py" if matches!(split_path(folder).0, "" | "src") => "package root",
        "lib.rs" if is_at_top => "crate root",
        _ if is_at_top && stem(name) == "index" && snapdex_analysis::code::family(file.language) == "javascript" => {
            "package root"
        }
        _ => return Ok(Vec::new()),
    };
    Ok(vec![role.to_owned()])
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
