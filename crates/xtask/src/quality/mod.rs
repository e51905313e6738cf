//! Scores the call graph and the search ranking against expected answers.

mod calls;
mod search;
pub mod tokens;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use tempfile::TempDir;

use crate::binary::Snapdex;
use crate::corpus::Corpus;
use crate::{process, workspace};

#[derive(clap::Args)]
pub struct Args {
    /// What to score [default: both]
    set: Option<Set>,
    /// The corpora to score, with or without their versions [default: all]
    corpora: Vec<String>,
    /// List up to this many failures for each corpus
    #[arg(long, value_name = "N", default_value_t = 0)]
    misses: usize,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Set {
    /// Precision and recall of calls, against a compiler's
    Calls,
    /// Mean reciprocal rank of the answers to queries
    Search,
}

pub fn run(args: &Args) -> Result<()> {
    let snapdex = Snapdex::locate("release")?;
    for set in args.set.map_or(vec![Set::Calls, Set::Search], |set| vec![set]) {
        match set {
            Set::Calls => calls::report(&snapdex, &subjects("calls", &args.corpora)?, args.misses)?,
            Set::Search => search::report(&snapdex, &subjects("search", &args.corpora)?, args.misses)?,
        }
    }
    Ok(())
}

/// A corpus, and the file of the answers that are expected on it.
struct Subject {
    corpus: Corpus,
    answers: PathBuf,
}

fn subjects(set: &str, wanted: &[String]) -> Result<Vec<Subject>> {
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

/// A corpus's snapshot in a temporary store.
pub struct Indexed<'a> {
    snapdex: &'a Snapdex,
    home: TempDir,
    snapshot: PathBuf,
}

impl<'a> Indexed<'a> {
    pub fn build(snapdex: &'a Snapdex, source: &Path, flags: &[&str]) -> Result<Self> {
        let home = TempDir::new()?;
        let snapshot = home.path().join("out");
        process::output(snapdex.command(home.path()).arg("index").arg(source).args(flags).arg("--out").arg(&snapshot))?;
        Ok(Self { snapdex, home, snapshot })
    }

    /// The rows that `export` prints of a table.
    pub fn export<T: DeserializeOwned>(&self, table: &str) -> Result<Vec<T>> {
        json_lines(&process::output(&mut self.command(&["export", table]))?)
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.snapdex.command(self.home.path());
        command.args(arguments).arg("--snapshot").arg(&self.snapshot);
        command
    }
}

pub fn json_lines<T: DeserializeOwned>(text: &str) -> Result<Vec<T>> {
    text.lines().map(|line| serde_json::from_str(line).with_context(|| format!("cannot parse {line}"))).collect()
}
