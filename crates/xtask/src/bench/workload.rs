//! What the benchmark asks and edits on one corpus, as `data/workloads.toml` lists it.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::workspace;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Workload {
    /// The extensions of the files that the bare parse reads.
    pub parsed: Vec<String>,
    /// Names to look up, and to find the callers of. Each must name one symbol, which has callers.
    pub symbols: Vec<String>,
    /// Names with one mistake each.
    pub misspelled: Vec<String>,
    /// The folder for a check of one folder.
    pub folder: String,
    /// Queries for `auto` search.
    pub questions: Vec<String>,
    /// More of those, and whole bug reports, each of which a server is asked only once.
    pub new_questions: Vec<String>,
    pub reports: Vec<String>,
    /// More questions, for the recall of the vector search.
    #[serde(default)]
    pub meanings: Vec<String>,
    /// Selective patterns.
    pub regexes: Vec<String>,
    /// The file that a one-file edit changes. The other edited files have its extension.
    pub edited: PathBuf,
    /// What an edit appends: a function, with `{}` for a number in its name.
    addition: String,
}

impl Workload {
    pub fn of(corpus: &str) -> Result<Self> {
        let mut table = Self::table()?;
        let names = table.keys().map(String::as_str).collect::<Vec<_>>().join(", ");
        table.remove(corpus).with_context(|| format!("there is no workload for `{corpus}`: choose from {names}"))
    }

    fn table() -> Result<BTreeMap<String, Self>> {
        Ok(toml::from_str(&workspace::read(&workspace::data().join("workloads.toml"))?)?)
    }

    pub fn is_parsed(&self, path: &Path) -> bool {
        self.parsed.iter().any(|extension| path.extension() == Some(OsStr::new(extension)))
    }

    /// `count` of the corpus's files: the one of a one-file edit, and others at even steps.
    pub fn files_to_edit<'a>(&'a self, files: &'a [PathBuf], count: usize) -> Vec<&'a PathBuf> {
        let is_other = |path: &&PathBuf| path.extension() == self.edited.extension() && **path != self.edited;
        let step = (files.iter().filter(is_other).count() / count).max(1);
        [&self.edited].into_iter().chain(files.iter().filter(is_other).step_by(step)).take(count).collect()
    }

    /// The words that someone would give ripgrep for the symbols: `Type.name` is `name`.
    pub fn words(&self) -> Vec<&str> {
        self.symbols.iter().filter_map(|symbol| symbol.rsplit('.').next()).collect()
    }

    pub fn edit(&self, path: &Path, number: usize) -> Result<()> {
        let addition = self.addition.replace("{}", &number.to_string());
        let edited = fs::read(path).and_then(|bytes| fs::write(path, [&bytes, addition.as_bytes()].concat()));
        edited.with_context(|| format!("cannot edit {}", path.display()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::corpus::Corpus;

    #[test]
    fn edits_are_distinct_files_of_one_language_from_all_over_the_corpus() {
        let workload = Workload::of("django-5.2.7").unwrap();
        let others = (0..500).flat_map(|number| ["py", "txt"].map(|end| PathBuf::from(format!("{number:03}.{end}"))));
        let files: Vec<_> = [workload.edited.clone()].into_iter().chain(others).collect();
        let edited = workload.files_to_edit(&files, 5);
        assert_eq!(edited[0], &workload.edited);
        assert_eq!(edited[1..], ["000.py", "100.py", "200.py", "300.py"].map(Path::new));
    }

    #[test]
    fn every_workload_has_a_corpus() {
        for name in Workload::table().unwrap().keys() {
            assert!(Corpus::named(name).is_ok(), "{name}");
        }
    }
}
