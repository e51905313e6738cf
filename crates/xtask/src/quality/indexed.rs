//! A corpus that has been indexed, and what its tables hold.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;
use tempfile::TempDir;

use crate::binary::Snapdex;
use crate::process;

/// A corpus's snapshot in a temporary store.
pub struct Indexed<'a> {
    snapdex: &'a Snapdex,
    home: TempDir,
    pub snapshot: PathBuf,
}

impl<'a> Indexed<'a> {
    pub fn build(snapdex: &'a Snapdex, source: &Path, flags: &[&str]) -> Result<Self> {
        let home = TempDir::new()?;
        let snapshot = home.path().join("out");
        process::output(snapdex.command(home.path()).arg("index").arg(source).args(flags).arg("--out").arg(&snapshot))?;
        Ok(Self { snapdex, home, snapshot })
    }

    /// A snapshot as it is, or that of a source tree.
    pub fn open_or_build(snapdex: &'a Snapdex, folder: &Path) -> Result<Self> {
        match folder.join("manifest.json").is_file() && folder.join("layers").is_dir() {
            true => Ok(Self { snapdex, home: TempDir::new()?, snapshot: folder.to_owned() }),
            false => Self::build(snapdex, folder, &[]),
        }
    }

    /// The rows that `export` prints of a table.
    pub fn export<T: DeserializeOwned>(&self, table: &str) -> Result<Vec<T>> {
        json_lines(&process::output(&mut self.command(&["export", table]))?)
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.snapdex.command(self.home.path());
        command.args(arguments).arg("--snapshot").arg(&self.snapshot);
        command
    }
}

pub fn json_lines<T: DeserializeOwned>(text: &str) -> Result<Vec<T>> {
    text.lines().map(|line| serde_json::from_str(line).with_context(|| format!("cannot parse {line}"))).collect()
}
