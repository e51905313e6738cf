//! The `snapdex` binary that a task works on.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use serde_json::Value;

use crate::{process, workspace};

const MODEL_CACHE: &str = "SNAPDEX_MODEL_CACHE";

pub struct Snapdex {
    path: PathBuf,
    /// Outlives the run, so that a model is downloaded once.
    models: PathBuf,
}

impl Snapdex {
    /// The binary in `$SNAPDEX`, or else one built with this cargo profile (`dev` or `release`).
    pub fn locate(profile: &str) -> Result<Self> {
        let path = match env::var_os("SNAPDEX").filter(|path| !path.is_empty()).map(PathBuf::from) {
            Some(path) => {
                path.canonicalize().with_context(|| format!("SNAPDEX names {}, which is not there", path.display()))?
            }
            None => build(profile)?,
        };
        let models = env::var_os(MODEL_CACHE)
            .map_or_else(|| workspace::cache("snapdex-corpora/models"), |set| Ok(set.into()))?;
        Ok(Self { path, models })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A command that keeps its store in `home`, so that the user's own is left alone.
    pub fn command(&self, home: &Path) -> Command {
        let mut command = Command::new(&self.path);
        command.env("SNAPDEX_HOME", home).env(MODEL_CACHE, &self.models);
        command
    }
}

/// The name of the model that made a snapshot's vectors, or `none`. Figures mean little without it.
pub fn model_of(snapshot: &Path) -> Result<String> {
    let manifest: Value = serde_json::from_str(&workspace::read(&snapshot.join("manifest.json"))?)?;
    Ok(manifest["model"]["name"].as_str().unwrap_or("none").to_owned())
}

/// Builds the whole workspace, since choosing one package would compile the dependencies again with other features.
fn build(profile: &str) -> Result<PathBuf> {
    let mut cargo = process::cargo();
    cargo.args(["build", "--workspace", "--bin", "snapdex", "--message-format=json-render-diagnostics"]);
    let messages = process::output(cargo.args(["--profile", profile]).stderr(Stdio::inherit()))?;
    let executable = |line| Some(PathBuf::from(serde_json::from_str::<Value>(line).ok()?["executable"].as_str()?));
    messages.lines().rev().find_map(executable).context("cargo built no snapdex binary")
}
