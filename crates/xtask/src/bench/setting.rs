//! What every timed step works on.

use std::cell::OnceCell;
use std::fs;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::Result;

use super::baseline;
use super::measure::mean;
use super::workload::Workload;
use crate::binary::Snapdex;
use crate::corpus::Corpus;
use crate::{process, workspace};

pub(super) const WORD_SEARCH: &str = "for `rg -w`";

/// A copy of a corpus, and a store for it.
pub(super) struct Bench {
    pub binary: Snapdex,
    pub workload: Workload,
    pub runs: usize,
    pub original: PathBuf,
    pub tree: PathBuf,
    /// Relative to the tree.
    pub files: Vec<PathBuf>,
    pub home: PathBuf,
    /// A file that is there while the tree is a true copy.
    seal: PathBuf,
    word_search: OnceCell<Duration>,
    regex_search: OnceCell<Duration>,
}

impl Bench {
    /// Copies the corpus to a place in `folder`, unless an earlier run left a true copy there.
    pub fn prepare(binary: Snapdex, workload: Workload, runs: usize, corpus: &str, folder: &Path) -> Result<Self> {
        let (original, place) = (Corpus::named(corpus)?.folder()?, folder.join(format!("bench-{corpus}")));
        let (tree, home, seal) = (place.join(corpus), place.join("store"), place.join("true-copy"));
        let (files, word_search, regex_search) = (workspace::files(&original)?, OnceCell::new(), OnceCell::new());
        let bench = Self { binary, workload, runs, original, tree, files, home, seal, word_search, regex_search };
        if !bench.seal.exists() {
            fs::create_dir_all(&place).and_then(|()| fs::remove_dir_all(&place))?;
            fs::create_dir_all(&bench.tree)?;
            // Indexing the tree while it is still empty downloads the model, which no timed run should do.
            process::output(&mut bench.snapdex("index"))?;
            fs::remove_dir_all(&bench.home).and_then(|()| fs::create_dir(&bench.home))?;
            workspace::copy(&bench.original, &bench.tree)?;
            fs::write(&bench.seal, "")?;
        }
        Ok(bench)
    }

    /// Runs a step that changes the tree, and undoes that if it succeeds.
    pub fn editing(&self, step: impl FnOnce() -> Result<()>) -> Result<()> {
        self.spoil()?;
        step()?;
        Ok(fs::write(&self.seal, "")?)
    }

    /// Notes that the tree is no longer a true copy.
    pub fn spoil(&self) -> Result<()> {
        Ok(if self.seal.exists() { fs::remove_file(&self.seal) } else { Ok(()) }?)
    }

    /// A subcommand that runs in the tree.
    pub fn snapdex(&self, subcommand: &str) -> Command {
        let mut command = self.binary.command(&self.home);
        command.arg(subcommand).current_dir(&self.tree);
        command
    }

    /// The wall time of `rg -w` for one of the workload's symbols.
    pub fn word_search(&self) -> Result<Duration> {
        self.ripgrep(&self.word_search, &["--word-regexp"], &self.workload.words())
    }

    /// The wall time of `rg` for one of its regexes.
    pub fn regex_search(&self) -> Result<Duration> {
        self.ripgrep(&self.regex_search, &[], &self.workload.regexes)
    }

    fn ripgrep(&self, known: &OnceCell<Duration>, flags: &[&str], patterns: &[impl AsRef<str>]) -> Result<Duration> {
        if let Some(time) = known.get() {
            return Ok(*time);
        }
        let time = mean(patterns, |pattern| baseline::ripgrep(&self.tree, flags, pattern.as_ref()))?;
        Ok(*known.get_or_init(|| time))
    }
}

pub(super) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}
