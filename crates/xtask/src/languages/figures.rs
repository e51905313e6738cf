//! What an index of one package holds for one language. The last figures are kept in `data/languages/`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::ctags::Tag;
use super::entry::Entry;
use crate::binary::Snapdex;
use crate::corpus::Corpus;
use crate::quality::Indexed;
use crate::workspace;

#[derive(Serialize, Deserialize)]
pub struct Figures {
    pub corpus: String,
    pub files: usize,
    pub files_without_errors: usize,
    pub symbols: usize,
    pub tags: usize,
    pub tags_found: usize,
    pub calls: usize,
    pub calls_resolved: usize,
    pub calls_external: usize,
}

#[derive(Deserialize)]
struct File {
    path: String,
    language: Option<String>,
    status: String,
}

#[derive(Deserialize)]
struct Symbol {
    path: String,
    name: String,
    start_line: u32,
    end_line: u32,
}

#[derive(Deserialize)]
struct Call {
    path: String,
    target_path: Option<String>,
    confidence: String,
}

impl Figures {
    /// The figures, and the definitions that only Ctags finds.
    pub fn measure(snapdex: &Snapdex, name: &str, entry: &Entry, corpus: &str) -> Result<(Self, Vec<Tag>)> {
        let root = Corpus::named(corpus)?.folder()?;
        let indexed = Indexed::build(snapdex, &root, &["--model", "none", "--no-scip"])?;
        let mut files: Vec<File> = indexed.export("files")?;
        files.retain(|file| file.language.as_ref().is_some_and(|language| entry.covers(name, language)));
        ensure!(!files.is_empty(), "{corpus} has no file that was read as {name}");
        let paths: BTreeSet<_> = files.iter().map(|file| file.path.as_str()).collect();

        let mut symbols = BTreeMap::<_, Vec<_>>::new();
        for symbol in indexed.export::<Symbol>("symbols")?.into_iter().filter(|each| paths.contains(&*each.path)) {
            symbols.entry(symbol.path.clone()).or_default().push(symbol);
        }
        let mut calls: Vec<Call> = indexed.export("calls")?;
        calls.retain(|call| paths.contains(&*call.path));
        let known = calls.iter().filter(|call| call.confidence != "candidate");

        let tags = entry.ctags.as_ref().map(|parser| parser.tags(&root, &Vec::from_iter(paths)));
        let is_found = |tag: &Tag| {
            let is_it =
                |each: &Symbol| (each.start_line..=each.end_line).contains(&tag.line) && tag.is_named(&each.name);
            symbols.get(&tag.path).is_some_and(|symbols| symbols.iter().any(is_it))
        };
        let (found, missed): (Vec<_>, Vec<_>) = tags.transpose()?.into_iter().flatten().partition(is_found);
        let figures = Self {
            corpus: corpus.to_owned(),
            files: files.len(),
            files_without_errors: files.iter().filter(|file| file.status == "parsed").count(),
            symbols: symbols.values().map(Vec::len).sum(),
            tags: found.len() + missed.len(),
            tags_found: found.len(),
            calls: calls.len(),
            calls_resolved: known.clone().filter(|call| call.target_path.is_some()).count(),
            calls_external: known.filter(|call| call.target_path.is_none()).count(),
        };
        Ok((figures, missed))
    }

    /// The last figures of a language, if it has been measured.
    pub fn load(name: &str) -> Result<Option<Self>> {
        let path = path_of(name);
        path.exists().then(|| Ok(toml::from_str(&workspace::read(&path)?)?)).transpose()
    }

    pub fn save(&self, name: &str) -> Result<()> {
        let path = path_of(name);
        fs::create_dir_all(path.parent().unwrap_or(&path))?;
        fs::write(&path, toml::to_string(self)?).with_context(|| format!("cannot write {}", path.display()))
    }
}

fn path_of(name: &str) -> PathBuf {
    workspace::data().join(format!("languages/{name}.toml"))
}
