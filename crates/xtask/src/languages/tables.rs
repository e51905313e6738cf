//! The generated tables of the page: what is supported, and what was measured.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use snapdex_frameworks::Summary;
use snapdex_syntax::Language;

use super::entry::Entry;
use super::figures::Figures;

const SUPPORT: &str = "| language | `language` | files | imports are found by |\n| --- | --- | --- | --- |\n";
const FRAMEWORKS: &str = "| framework | its rules give | file |\n| --- | --- | --- |\n";
const MEASURED: &str = "| language | package | files | parsed whole | symbols | of Ctags' definitions \
                        | calls | resolved | external | candidates |\n\
                        | --- | --- | --: | --: | --: | --: | --: | --: | --: | --: |\n";

/// The page with the rows under each of the two headers written anew.
pub fn fill(page: &str, entries: &BTreeMap<String, Entry>) -> Result<String> {
    for Language { name, .. } in sources() {
        let is_listed = entries.iter().any(|(listed, entry)| entry.covers(listed, name));
        ensure!(is_listed, "the language `{name}` needs an entry in crates/xtask/data/languages.toml");
    }
    let mut entries = Vec::from_iter(entries);
    entries.sort_by_key(|(_, entry)| entry.title.to_lowercase());
    let (mut support, mut measured) = (Vec::new(), Vec::new());
    for (name, entry) in entries {
        support.push(support_row(name, entry)?);
        measured.extend(Figures::load(name)?.map(|figures| measured_row(entry, &figures)));
    }
    with_rows(&with_rows(page, SUPPORT, &support)?, MEASURED, &measured)
}

/// The page with a row for each framework.
pub fn fill_frameworks(page: &str) -> Result<String> {
    let row = |it: &Summary| format!("| {} | {} | `{}.toml` |", it.title, it.gives.join(", "), it.file);
    with_rows(page, FRAMEWORKS, &Vec::from_iter(snapdex_frameworks::summaries().iter().map(row)))
}

fn sources() -> impl Iterator<Item = &'static Language> {
    Language::all().filter(|language| !language.is_manifest())
}

fn with_rows(page: &str, header: &str, rows: &[String]) -> Result<String> {
    let (before, rest) = page.split_once(header).with_context(|| format!("the page lacks this header:\n{header}"))?;
    let after: String = rest.split_inclusive('\n').skip_while(|line| line.starts_with('|')).collect();
    Ok(format!("{before}{header}{}\n{after}", rows.join("\n")))
}

fn support_row(name: &str, entry: &Entry) -> Result<String> {
    let rows = || sources().filter(|language| entry.covers(name, language.name));
    ensure!(rows().next().is_some(), "languages.toml lists `{name}`, which is no language");
    let names = quoted(rows().map(|language| language.name.to_owned()));
    Ok(format!("| {} | {names} | {} | {} |", entry.title, quoted(rows().flat_map(Language::patterns)), entry.imports))
}

fn quoted(words: impl Iterator<Item = String>) -> String {
    let mut distinct = Vec::new();
    for word in words.map(|word| format!("`{word}`")) {
        if !distinct.contains(&word) {
            distinct.push(word);
        }
    }
    distinct.join(" ")
}

pub fn measured_row(entry: &Entry, figures: &Figures) -> String {
    let Figures { corpus, files, files_without_errors, symbols, tags, calls, .. } = figures;
    let found = match tags {
        0 => String::new(),
        _ => format!("{:.1}% of {tags}", 100.0 * figures.tags_found as f64 / *tags as f64),
    };
    let share = |part: usize| match calls {
        0 => String::new(),
        _ => format!("{:.0}%", 100.0 * part as f64 / *calls as f64),
    };
    let (resolved, external) = (figures.calls_resolved, figures.calls_external);
    let shares = [resolved, external, calls - resolved - external].map(share).join(" | ");
    format!(
        "| {} | {corpus} | {files} | {files_without_errors} | {symbols} | {found} | {calls} | {shares} |",
        entry.title
    )
}
