//! Changes to the user's files. All are worked out before any is made, so a file that can't be read stops them all.

use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use anyhow::{Context, Result, anyhow};
use serde::Serialize;
use similar::TextDiff;
use snapdex_model::OneLine;

use super::links::{follow_links, has_other_names};
use crate::hosts::read_if_present;

const DELETE: &str = "delete";

#[derive(Serialize)]
pub(super) struct Edits {
    dry_run: bool,
    changes: Vec<Edit>,
    /// What was found and left as it is, or changed in a way that the user should know of.
    notes: Vec<String>,
}

#[derive(Serialize)]
struct Edit {
    path: PathBuf,
    action: &'static str,
    /// With no lines of context, since a host's settings may hold tokens.
    diff: String,
    /// Where `path` leads.
    #[serde(skip)]
    file: PathBuf,
    #[serde(skip)]
    text: String,
}

impl Edits {
    pub fn new(dry_run: bool) -> Self {
        Self { dry_run, changes: Vec::new(), notes: Vec::new() }
    }

    pub fn note(&mut self, note: String) {
        self.notes.push(note);
    }

    /// Plans to give a file the text that `change` makes of it. Empty text stands for no file, but a link always stays.
    pub fn change(&mut self, path: &Path, change: impl FnOnce(&str) -> Result<String>) -> Result<()> {
        let refuse = |error: anyhow::Error| {
            anyhow!(
                "cannot edit {}: {error:#}\n  Nothing was changed. Correct that file, and run this again.",
                path.one_line()
            )
        };
        let (old, file) = (read_if_present(path)?, follow_links(path).map_err(|error| refuse(error.into()))?);
        // Several hosts or hooks may lead to one file.
        let planned = self.changes.iter().position(|edit| edit.file == file).map(|at| self.changes.remove(at));
        let (is_new, old) = (old.is_none(), old.unwrap_or_default());
        let text = change(planned.as_ref().map_or(&old, |edit| &edit.text)).map_err(refuse)?;
        if text != old {
            let action = match (is_new, text.is_empty() && !path.is_symlink()) {
                (true, _) => "create",
                (_, true) => DELETE,
                _ => "update",
            };
            let diff = TextDiff::from_lines(&old, &text).unified_diff().context_radius(0).to_string();
            self.changes.push(Edit { path: path.to_owned(), action, diff, file, text });
        }
        Ok(())
    }

    pub fn apply(&self) -> Result<()> {
        for Edit { path, file, text, action, .. } in self.changes.iter().filter(|_| !self.dry_run) {
            let done = if *action == DELETE { fs::remove_file(file) } else { replace(file, text) };
            done.with_context(|| format!("cannot {action} {}", path.one_line()))?;
        }
        Ok(())
    }
}

/// Keeps the file's permissions, and leaves the old text if it fails. One with hard links can only be written in place.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    if has_other_names(path) {
        return fs::write(path, text);
    }
    let folder = path.parent().unwrap_or(path);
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
    file.persist(path).map(drop).map_err(|failure| failure.error)
}

impl fmt::Display for Edits {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Edit { path, action, diff, .. } in &self.changes {
            match self.dry_run {
                true => writeln!(out, "would {action} {}\n{}", path.one_line(), diff.trim_end().replace('\r', ""))?,
                false => writeln!(out, "{action}d {}", path.one_line())?,
            }
        }
        self.notes.iter().try_for_each(|note| writeln!(out, "note: {note}"))?;
        out.write_str(match (self.changes.is_empty(), self.dry_run) {
            (true, _) => "Nothing needed changing.",
            (false, true) => "Nothing was changed.",
            (false, false) => "Restart the host to load this. `snapdex doctor` checks it.",
        })
    }
}
