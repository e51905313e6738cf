//! The snapshot that the scenarios work on.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use tempfile::TempDir;

use crate::binary::Snapdex;
use crate::{process, workspace};

/// A snapshot of `fixtures/interop`, with the default model, made when first needed.
pub struct Sample {
    snapdex: Snapdex,
    scratch: TempDir,
    snapshot: OnceCell<PathBuf>,
}

impl Sample {
    pub fn new() -> Result<Self> {
        Ok(Self { snapdex: Snapdex::locate("dev")?, scratch: TempDir::new()?, snapshot: OnceCell::new() })
    }

    /// The `snapdex` binary.
    pub fn program(&self) -> &Path {
        self.snapdex.path()
    }

    /// The binary, with a store of its own in `home`.
    pub fn snapdex(&self, home: &Path) -> Command {
        self.snapdex.command(home)
    }

    /// `snapdex serve` on a snapshot alone.
    pub fn serve(&self, snapshot: &Path) -> Command {
        let mut command = self.snapdex.command(&self.scratch.path().join("home"));
        command.args(["serve", "--snapshot"]).arg(snapshot);
        command
    }

    /// The snapshot's folder. It has been moved since it was written, and its source is gone.
    pub fn snapshot(&self) -> Result<&Path> {
        if let Some(snapshot) = self.snapshot.get() {
            return Ok(snapshot);
        }
        let [home, source, built, moved] =
            ["home", "shop", "built", "moved"].map(|name| self.scratch.path().join(name));
        workspace::copy(&workspace::root().join("fixtures/interop"), &source)?;
        let models = workspace::cache("snapdex-interop/models")?;
        let snapdex = || {
            let mut command = self.snapdex.command(&home);
            command.env("SNAPDEX_MODEL_CACHE", &models);
            command
        };
        // `index` would go on without the model.
        process::output(snapdex().args(["model", "pull"]))?;
        process::output(snapdex().arg("index").arg(&source).arg("--out").arg(&built))?;
        std::fs::rename(built, &moved)?;
        std::fs::remove_dir_all(source)?;
        Ok(self.snapshot.get_or_init(|| moved))
    }
}
