//! Changes to the user's files. All are worked out before any is made, so a file that can't be read stops them all.

use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use anyhow::{Context, Result, anyhow};
use serde::Serialize;
use similar::TextDiff;

use crate::hosts::read_if_present;

#[derive(Serialize)]
pub(super) struct Edits {
    dry_run: bool,
    changes: Vec<Edit>,
}

#[derive(Serialize)]
struct Edit {
    path: PathBuf,
    action: &'static str,
    /// With no lines of context, since a host's settings may hold tokens.
    diff: String,
    #[serde(skip)]
    text: String,
}

impl Edits {
    pub fn new(dry_run: bool) -> Self {
        Self { dry_run, changes: Vec::new() }
    }

    /// Plans to give a file the text that `change` makes of it. Empty text stands for no file.
    pub fn change(&mut self, path: &Path, change: impl FnOnce(&str) -> Result<String>) -> Result<()> {
        let old = read_if_present(path)?.unwrap_or_default();
        let text = change(&old).map_err(|error| {
            anyhow!(
                "cannot edit {}: {error:#}\n  Nothing was changed. Correct that file, and run this again.",
                path.display()
            )
        })?;
        if text != old && !self.changes.iter().any(|edit| edit.path == path) {
            let action = match (old.is_empty(), text.is_empty()) {
                (true, _) => "create",
                (_, true) => "delete",
                _ => "update",
            };
            let diff = TextDiff::from_lines(&old, &text).unified_diff().context_radius(0).to_string();
            self.changes.push(Edit { path: path.to_owned(), action, diff, text });
        }
        Ok(())
    }

    pub fn apply(&self) -> Result<()> {
        for Edit { path, text, action, .. } in self.changes.iter().filter(|_| !self.dry_run) {
            let done = if text.is_empty() { fs::remove_file(path) } else { replace(path, text) };
            done.with_context(|| format!("cannot {action} {}", path.display()))?;
        }
        Ok(())
    }
}

/// Writes through a link, keeps the file's permissions, and leaves the old text if it fails.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    let old_permissions = path.metadata().ok().map(|old| old.permissions());
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let usual = if text.starts_with("#!") { 0o777 } else { 0o666 };
        builder.permissions(old_permissions.clone().unwrap_or(fs::Permissions::from_mode(usual)));
    }
    let mut file = builder.prefix(".snapdex-").tempfile_in(folder)?;
    io::Write::write_all(&mut file, text.as_bytes())?;
    // The umask has narrowed those that it was created with. Some file systems have none to set.
    if let Some(permissions) = old_permissions.filter(|_| cfg!(unix)) {
        let _ = file.as_file().set_permissions(permissions);
    }
    file.as_file().sync_all()?;
    file.persist(&path).map(drop).map_err(|failure| failure.error)
}

impl fmt::Display for Edits {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Edit { path, action, diff, .. } in &self.changes {
            match self.dry_run {
                true => writeln!(out, "would {action} {}\n{}", path.display(), diff.trim_end().replace('\r', ""))?,
                false => writeln!(out, "{action}d {}", path.display())?,
            }
        }
        out.write_str(match (self.changes.is_empty(), self.dry_run) {
            (true, _) => "Nothing needed changing.",
            (false, true) => "Nothing was changed.",
            (false, false) => "Restart the host to load this. `snapdex doctor` checks it.",
        })
    }
}
