//! Every query's candidates with their signals, as `snapdex eval --explain` gives them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::binary::Snapdex;
use crate::quality::Indexed;
use crate::{process, workspace};

#[derive(Default)]
pub struct Data {
    /// Each with its weights in the binary.
    pub signals: Vec<(String, [f32; 3])>,
    pub corpora: Vec<Corpus>,
}

pub struct Corpus {
    pub set: String,
    pub project: String,
    pub queries: Vec<Explained>,
}

#[derive(Deserialize)]
struct Evaluation {
    signals: Vec<(String, [f32; 3])>,
    results: Vec<Explained>,
}

#[derive(Deserialize)]
pub struct Explained {
    /// How far each of a signal's weights counts.
    pub blend: [f32; 3],
    /// For each thing that is needed, the files that have it.
    pub files: Vec<Vec<usize>>,
    pub candidates: Vec<Candidate>,
}

#[derive(Deserialize)]
pub struct Candidate {
    pub file: usize,
    /// Which of the things that are needed it is.
    pub answers: Vec<usize>,
    pub values: Vec<f32>,
}

impl Data {
    pub fn gather(snapdex: &Snapdex, sets: &[PathBuf], trees: Option<&Path>) -> Result<Self> {
        let mut data = Self::default();
        for folder in sets {
            let set = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let files = workspace::files(folder)?;
            let names = files.iter().filter_map(|file| file.to_str()?.strip_suffix(".jsonl"));
            let names = Vec::from_iter(names.filter(|name| !name.contains(['/', '\\'])));
            ensure!(!names.is_empty(), "{} has no NAME.jsonl", folder.display());
            for name in names {
                eprintln!("asking {set}: {name}");
                let tree = tree_of(trees.unwrap_or(folder), name, &set)?;
                let indexed = Indexed::open_or_build(snapdex, &tree)?;
                let mut eval = indexed.command(&["eval", "--json", "--explain"]);
                let output = process::output(eval.arg(folder.join(format!("{name}.jsonl"))))?;
                let Evaluation { signals, results } = serde_json::from_str(&output)?;
                let project = name.split(|letter: char| !letter.is_alphabetic()).next().unwrap_or(name).to_owned();
                data.corpora.push(Corpus { set: set.clone(), project, queries: results });
                data.signals = signals;
            }
        }
        Ok(data)
    }
}

fn tree_of(trees: &Path, name: &str, set: &str) -> Result<PathBuf> {
    let entries = fs::read_dir(trees).with_context(|| format!("cannot read {}", trees.display()))?;
    let is_own = |folder: &str| folder.starts_with(&format!("{name}-")) && folder.ends_with(&format!("-{set}"));
    let versioned = entries.flatten().find(|entry| is_own(&entry.file_name().to_string_lossy()));
    let tree = versioned.map_or_else(|| trees.join(name), |entry| entry.path());
    ensure!(tree.is_dir(), "{} has no folder for {name}. Put its source there, or give --trees.", trees.display());
    Ok(tree)
}
