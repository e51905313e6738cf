//! The corpora that have expected answers.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::corpus::Corpus;
use crate::workspace;

/// A corpus, and the file of the answers that are expected on it.
pub(super) struct Subject {
    pub corpus: Corpus,
    pub answers: PathBuf,
}

pub(super) fn subjects(set: &str, wanted: &[String]) -> Result<Vec<Subject>> {
    let folder = workspace::data().join(set);
    let files = workspace::files(&folder)?;
    let names: Vec<_> = files.iter().filter_map(|file| file.to_str()?.strip_suffix(".jsonl")).collect();
    let is_called =
        |name: &str, word: &str| name == word || name.rsplit_once('-').is_some_and(|(bare, _)| bare == word);
    for word in wanted {
        let is_known = names.iter().any(|name| is_called(name, word));
        ensure!(is_known, "the {set} set has no corpus `{word}`: choose from {}", names.join(", "));
    }
    let chosen = names.iter().filter(|name| wanted.is_empty() || wanted.iter().any(|word| is_called(name, word)));
    chosen
        .map(|name| Ok(Subject { corpus: Corpus::named(name)?, answers: folder.join(format!("{name}.jsonl")) }))
        .collect()
}
