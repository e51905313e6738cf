//! Generates `schemas/`: each tool's arguments and answer, the manifest, and the tables of a snapshot.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use snapdex_snapshot::{FORMAT_VERSION, Manifest, tables};

use crate::workspace;

#[derive(clap::Args)]
pub struct Args {
    /// Change nothing, and fail if a file is missing, outdated or left over
    #[arg(long)]
    check: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let folder = workspace::root().join("schemas");
    let wanted = generate(&folder)?;
    let outdated = outdated(&folder, &wanted)?;
    if args.check {
        let list: String = outdated.iter().map(|path| format!("\n  {}", path.display())).collect();
        ensure!(outdated.is_empty(), "these files are not current. Run `cargo xtask schemas`.{list}");
        return Ok(());
    }
    fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    for path in outdated {
        let changed = wanted.get(&path).map_or_else(|| fs::remove_file(&path), |text| fs::write(&path, text));
        changed.with_context(|| format!("cannot update {}", path.display()))?;
        eprintln!("updated {}", path.display());
    }
    Ok(())
}

/// The text of each file that the folder should hold.
fn generate(folder: &Path) -> Result<BTreeMap<PathBuf, String>> {
    let mut schemas = vec![
        ("manifest.schema.json".to_owned(), schemars::schema_for!(Manifest).to_value()),
        ("tables.json".to_owned(), table_schemas()),
    ];
    for tool in snapdex_query::tools() {
        schemas.push((format!("{}.arguments.schema.json", tool.name), tool.input_schema().into()));
        schemas.push((format!("{}.answer.schema.json", tool.name), tool.answer_schema().to_value()));
    }
    let file = |(name, schema)| Ok((folder.join(name), serde_json::to_string_pretty(&schema)? + "\n"));
    schemas.into_iter().map(file).collect()
}

fn table_schemas() -> Value {
    let tables = tables::schemas().into_iter().map(|table| {
        let columns = (table.columns.iter())
            .map(|(name, kind, about)| json!({"name": name, "type": kind.to_string(), "description": about.trim()}));
        let (description, columns) = (table.description.trim(), Vec::from_iter(columns));
        json!({"file": table.file, "description": description, "grouped": table.is_grouped, "columns": columns})
    });
    json!({"format_version": FORMAT_VERSION, "tables": Vec::from_iter(tables)})
}

/// The wanted files that differ from those on disk, and the JSON files that are not wanted.
fn outdated(folder: &Path, wanted: &BTreeMap<PathBuf, String>) -> Result<Vec<PathBuf>> {
    // A checkout may have been given other line ends.
    let is_current =
        |path: &Path, text: &str| fs::read_to_string(path).is_ok_and(|found| found.lines().eq(text.lines()));
    let mut outdated: Vec<PathBuf> =
        wanted.iter().filter(|(path, text)| !is_current(path, text)).map(|(path, _)| path.clone()).collect();
    if folder.is_dir() {
        for entry in fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))? {
            let path = entry?.path();
            if path.extension().is_some_and(|extension| extension == "json") && !wanted.contains_key(&path) {
                outdated.push(path);
            }
        }
    }
    Ok(outdated)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn missing_altered_and_left_over_files_are_outdated() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        let wanted = ["altered.json", "missing.json", "same.json"].map(|name| (path(name), "{}\n".to_owned())).into();
        for (name, text) in [("altered.json", "[]\n"), ("same.json", "{}\r\n"), ("extra.json", "{}\n")] {
            fs::write(path(name), text).unwrap();
        }
        assert_eq!(outdated(folder.path(), &wanted).unwrap(), ["altered.json", "missing.json", "extra.json"].map(path));
    }
}
