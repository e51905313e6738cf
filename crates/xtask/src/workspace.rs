//! Where things are.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// The repository's top folder.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this crate is in crates/")
}

/// The pinned corpora's table, and the answers that are expected on them.
pub fn data() -> PathBuf {
    root().join("crates/xtask/data")
}

/// A folder in the user's cache that outlives the run. It is created if need be.
pub fn cache(name: &str) -> Result<PathBuf> {
    let folder = dirs::cache_dir().context("this user has no cache folder")?.join(name);
    fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    Ok(folder)
}

pub fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}
