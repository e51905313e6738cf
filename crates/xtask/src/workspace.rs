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

/// Copies the regular files below `from` into `to`, which may exist. Links are left out.
pub fn copy(from: &Path, to: &Path) -> Result<()> {
    for path in files(from)? {
        let target = to.join(&path);
        fs::create_dir_all(target.parent().unwrap_or(to))?;
        fs::copy(from.join(&path), target).with_context(|| format!("cannot copy {}", path.display()))?;
    }
    Ok(())
}

/// The regular files below a folder, relative to it and sorted.
pub fn files(root: &Path) -> Result<Vec<PathBuf>> {
    let (mut files, mut pending) = (Vec::new(), vec![PathBuf::new()]);
    while let Some(folder) = pending.pop() {
        let absolute = root.join(&folder);
        for entry in fs::read_dir(&absolute).with_context(|| format!("cannot read {}", absolute.display()))? {
            let entry = entry?;
            let kind = entry.file_type()?;
            if kind.is_dir() {
                pending.push(folder.join(entry.file_name()));
            } else if kind.is_file() {
                files.push(folder.join(entry.file_name()));
            }
        }
    }
    files.sort();
    Ok(files)
}
