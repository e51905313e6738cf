//! What every timed step works on.

use std::fs;
use std::num::NonZero;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use super::workload::Workload;
use crate::binary::Snapdex;
use crate::{process, workspace};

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
}

impl Bench {
    /// Indexing the tree while it is still empty downloads the model, which no timed run should do.
    pub fn prepare(&self) -> Result<()> {
        fs::create_dir(&self.tree)?;
        process::output(&mut self.snapdex("index"))?;
        workspace::copy(&self.original, &self.tree)
    }

    /// A subcommand that runs in the tree.
    pub fn snapdex(&self, subcommand: &str) -> Command {
        let mut command = self.binary.command(&self.home);
        command.arg(subcommand).current_dir(&self.tree);
        command
    }
}

pub(super) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}
