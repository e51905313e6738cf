//! A worktree's rules on what stays out, for the tools that ask git.

use std::path::PathBuf;

use snapdex_git::{Access, Screen};

use crate::settings::Settings;
use crate::walk::Walker;

/// The rules as they are on disk whenever they are asked.
#[derive(Debug)]
pub struct WorktreeRules {
    /// The repository's folder.
    pub root: PathBuf,
    /// The settings of its workspace.
    pub inherited: Settings,
}

impl Screen for WorktreeRules {
    fn access(&self, paths: &[&str]) -> Result<Vec<Access>, String> {
        let settings = Settings::load(&self.root).map_err(|error| error.to_string())?.inheriting(&self.inherited);
        Walker::new(&self.root, &settings.walk_options()).map_err(|error| error.to_string())?.access(paths)
    }
}
