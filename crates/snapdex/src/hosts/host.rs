//! Each host, and where it keeps its settings.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::entry::Entry;
use super::{json, toml};

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Host {
    #[value(alias = "claude")]
    ClaudeCode,
    Codex,
    Cursor,
    #[value(alias = "vs-code")]
    Vscode,
    Windsurf,
    #[value(alias = "gemini-cli")]
    Gemini,
    #[value(alias = "junie")]
    Jetbrains,
}

const CLAUDE_FOLDER: &str = "CLAUDE_CONFIG_DIR";
const WORKTREE: &str = "--worktree";

/// The variable that some hosts replace with the open project's folder.
pub const PROJECT_VARIABLE: &str = "${workspaceFolder}";

impl Host {
    pub fn name(self) -> String {
        clap::ValueEnum::to_possible_value(&self).map(|value| value.get_name().to_owned()).unwrap_or_default()
    }

    /// Its settings for one project, if it has any.
    pub fn project_file(self, project: &Path) -> Option<PathBuf> {
        Some(project.join(match self {
            Self::ClaudeCode => ".mcp.json",
            Self::Codex => ".codex/config.toml",
            Self::Cursor => ".cursor/mcp.json",
            Self::Vscode => ".vscode/mcp.json",
            Self::Windsurf => return None,
            Self::Gemini => ".gemini/settings.json",
            Self::Jetbrains => ".junie/mcp/mcp.json",
        }))
    }

    /// Its settings for all of the user's projects.
    pub fn user_file(self) -> Option<PathBuf> {
        let home = self.home()?;
        match self {
            Self::ClaudeCode => Some(named_by(CLAUDE_FOLDER).unwrap_or(home).join(".claude.json")),
            Self::Codex => Some(named_by("CODEX_HOME").unwrap_or(home.join(".codex")).join("config.toml")),
            Self::Vscode => Some(dirs::config_dir()?.join("Code/User/mcp.json")),
            Self::Windsurf => Some(home.join(".codeium/windsurf/mcp_config.json")),
            Self::Cursor | Self::Gemini | Self::Jetbrains => self.project_file(&home),
        }
    }

    /// The folder that holds its `skills`, and for Claude Code its hooks: a project's, or with `None` the user's.
    pub fn extras_folder(self, project: Option<&Path>) -> Option<PathBuf> {
        let name = match (self, project) {
            (Self::ClaudeCode, None) if let Some(folder) = named_by(CLAUDE_FOLDER) => return Some(folder),
            (Self::ClaudeCode, _) => ".claude",
            (Self::Codex | Self::Cursor | Self::Vscode | Self::Gemini, _) => ".agents",
            (Self::Windsurf, Some(_)) => ".windsurf",
            (Self::Windsurf, None) => ".codeium/windsurf",
            (Self::Jetbrains, _) => ".junie",
        };
        Some(project.map(Path::to_owned).or_else(|| self.home())?.join(name))
    }

    /// What it takes for the user's home.
    fn home(self) -> Option<PathBuf> {
        named_by("GEMINI_CLI_HOME").filter(|_| self == Self::Gemini).or_else(dirs::home_dir)
    }

    /// Whether this user or this project shows signs of it.
    pub fn is_in_use(self, project: &Path) -> bool {
        let levels = match self {
            Self::ClaudeCode => 0,
            Self::Jetbrains => 2,
            _ => 1,
        };
        let files = [self.project_file(project), self.user_file()];
        files.iter().flatten().any(|file| file.ancestors().nth(levels).is_some_and(Path::exists))
    }

    /// The arguments for an entry that has `found` now. Those stay, except for the path of another project.
    ///
    /// Terminal agents start the server in the project. Editors have to be told where that is.
    pub fn arguments(self, found: &[String], project: &Path) -> Vec<String> {
        let worktree = match self {
            Self::ClaudeCode | Self::Codex | Self::Gemini => None,
            Self::Cursor | Self::Vscode => Some(PROJECT_VARIABLE.to_owned()),
            Self::Windsurf | Self::Jetbrains => Some(project.to_string_lossy().into_owned()),
        };
        if found.is_empty() {
            let worktree = worktree.into_iter().flat_map(|folder| [WORKTREE.to_owned(), folder]);
            return ["serve".to_owned()].into_iter().chain(worktree).collect();
        }
        let is_elsewhere = |folder: &str| Path::new(folder).is_absolute() && !Path::new(folder).starts_with(project);
        let elsewhere = found.array_windows().position(|[flag, folder]| flag == WORKTREE && is_elsewhere(folder));
        let mut arguments = found.to_vec();
        if let Some((flag, folder)) = elsewhere.zip(worktree.filter(|folder| folder != PROJECT_VARIABLE)) {
            arguments[flag + 1] = folder;
        }
        arguments
    }

    /// Our entry in the text of its settings.
    pub fn read_entry(self, text: &str) -> Result<Option<Entry>> {
        if self == Self::Codex { toml::read_entry(text) } else { json::read_entry(text, self.list_key()) }
    }

    /// The text of its settings with our entry set, or with `None` removed. All else stays as it is.
    pub fn with_entry(self, text: &str, entry: Option<&Entry>) -> Result<String> {
        match self {
            Self::Codex => toml::with_entry(text, entry),
            _ => json::with_entry(text, self.list_key(), entry, matches!(self, Self::ClaudeCode | Self::Vscode)),
        }
    }

    fn list_key(self) -> &'static str {
        if self == Self::Vscode { "servers" } else { "mcpServers" }
    }
}

/// The folder that a variable names.
pub(super) fn named_by(variable: &str) -> Option<PathBuf> {
    std::env::var_os(variable).filter(|folder| !folder.is_empty()).map(PathBuf::from)
}
