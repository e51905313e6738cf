//! The programs that run agents, and where each keeps its list of MCP servers.

mod entry;
mod host;
pub mod json;
mod launch;
mod toml;

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use snapdex_model::OneLine;

pub use entry::Entry;
pub use host::{Host, PROJECT_VARIABLE};
pub use launch::{Launch, SETTINGS, project_folder};

/// The text of a file; `None` if there is none.
pub fn read_if_present(path: &Path) -> Result<Option<String>> {
    match std::fs::read_to_string(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        text => text.map(Some).with_context(|| format!("cannot read {}", path.one_line())),
    }
}

/// Whether a command is some snapdex binary, and neither a wrapper nor a path that the host fills in.
pub fn is_snapdex(command: &str) -> bool {
    matches!(command.rsplit(['/', '\\']).next(), Some("snapdex" | "snapdex.exe")) && !command.contains('$')
}

/// The file that a command's name stands for.
pub fn find_program(command: &str) -> Option<PathBuf> {
    which::which(command).ok()?.canonicalize().ok()
}
