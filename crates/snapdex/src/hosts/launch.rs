//! In which folder, and with which variables, each host starts a server.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use serde_json::Value;
use snapdex_live::is_home_or_above;
use snapdex_live::locate::has_snapshot;

use super::entry::Entry;
use super::host::{Host, PROJECT_VARIABLE, named_by};

/// The variables that decide which snapshot a server uses, whether it trusts it, and which endpoints it asks.
pub const SETTINGS: [&str; 8] = [
    "SNAPDEX_HOME",
    "SNAPDEX_ALLOWED_SIGNERS",
    "SNAPDEX_EMBEDDINGS_URL",
    "SNAPDEX_EMBEDDINGS_TOKEN",
    "SNAPDEX_RERANK_URL",
    "SNAPDEX_RERANK_MODEL",
    "SNAPDEX_RERANK_TOKEN",
    "XDG_DATA_HOME",
];
/// Those that say where git's excludes are, how an endpoint is reached, and what is logged.
const SURROUNDINGS: [&str; 7] =
    ["SNAPDEX_LOG", "XDG_CONFIG_HOME", "HTTPS_PROXY", "https_proxy", "NO_PROXY", "no_proxy", "SSL_CERT_FILE"];

/// All that Codex passes on by itself.
const CODEX_KEEPS: &[&str] = if cfg!(windows) {
    &["PATH", "PATHEXT", "SYSTEMROOT", "USERNAME", "USERDOMAIN", "USERPROFILE", "TEMP", "TMP"]
} else {
    &["HOME", "LOGNAME", "PATH", "SHELL", "USER", "LANG", "LC_ALL", "TERM", "TMPDIR", "TZ"]
};
/// Gemini CLI drops each variable that has one of these in its name.
const GEMINI_DROPS: [&str; 10] =
    ["TOKEN", "SECRET", "PASSWORD", "PASSWD", "KEY", "AUTH", "CREDENTIAL", "CREDS", "PRIVATE", "CERT"];
const CLAUDE_PROJECT: &str = "CLAUDE_PROJECT_DIR";

/// The folder that a command which a host has started is about. That is the current one, unless the host names a
/// project, and the current folder is neither part of that nor an indexed project itself.
pub fn project_folder() -> Option<PathBuf> {
    let Some(named) = named_by(CLAUDE_PROJECT).and_then(|folder| folder.canonicalize().ok()) else {
        return std::env::current_dir().ok();
    };
    let is_meant = |here: &PathBuf| here.starts_with(&named) || has_snapshot(here) && !is_home_or_above(here);
    Some(Path::new(".").canonicalize().ok().filter(is_meant).unwrap_or(named))
}

/// How a host would start an entry's command.
pub struct Launch {
    pub arguments: Vec<String>,
    pub folder: PathBuf,
    /// The whole environment.
    pub variables: BTreeMap<OsString, OsString>,
}

impl Host {
    /// Makes an entry pass on the variables that a server reads and that this host would drop. It names no value.
    pub fn pass_variables(self, entry: &mut Entry) {
        if self == Self::Codex {
            let is_missing = |name: &&str| !entry.env_vars.iter().any(|passed| passed == name);
            let missing = Vec::from_iter(SETTINGS.into_iter().chain(SURROUNDINGS).filter(is_missing));
            entry.env_vars.extend(missing.into_iter().map(str::to_owned));
        } else {
            for name in Vec::from_iter(SETTINGS.into_iter().filter(|name| !self.passes(name, entry))) {
                entry.env.entry(name.to_owned()).or_insert(format!("${name}").into());
            }
        }
    }

    /// Whether a variable of the host's own reaches the server, unless the entry sets it.
    fn passes(self, name: &str, entry: &Entry) -> bool {
        let upper = name.to_ascii_uppercase();
        match self {
            Self::Codex => CODEX_KEEPS.contains(&&*upper) || entry.env_vars.iter().any(|passed| passed == name),
            Self::Gemini => !GEMINI_DROPS.iter().any(|part| upper.contains(part)),
            _ => true,
        }
    }

    /// How it would start `entry` with `project` open, if it had this process's variables.
    pub fn launch(self, entry: &Entry, project: &Path, is_users: bool) -> Launch {
        let starts_in_project = match self {
            Self::ClaudeCode | Self::Codex | Self::Gemini => true,
            Self::Vscode => !is_users,
            Self::Cursor | Self::Windsurf | Self::Jetbrains => false,
        };
        let home = dirs::home_dir().filter(|home| !starts_in_project && home.is_dir());
        let mut folder = home.unwrap_or_else(|| project.to_owned());
        folder.extend(entry.cwd.iter().filter(|_| self != Self::ClaudeCode).map(|cwd| self.fill_in(cwd, project)));

        let is_passed = |name: &OsString| name != CLAUDE_PROJECT && self.passes(&name.to_string_lossy(), entry);
        let mut variables = BTreeMap::from_iter(std::env::vars_os().filter(|(name, _)| is_passed(name)));
        variables.extend((self == Self::ClaudeCode).then(|| (CLAUDE_PROJECT.into(), project.into())));
        for (name, value) in &entry.env {
            match value {
                Value::Null => variables.remove(&OsString::from(name)),
                Value::String(text) => variables.insert(name.into(), self.fill_in(text, project).into()),
                other => variables.insert(name.into(), other.to_string().into()),
            };
        }
        let arguments = entry.args.iter().map(|argument| self.fill_in(argument, project)).collect();
        Launch { arguments, folder, variables }
    }

    /// Replaces the references to variables that this host knows, each of which has a syntax of its own.
    fn fill_in(self, text: &str, project: &Path) -> String {
        let (mut text, forms): (_, &[(&str, &str)]) = match self {
            Self::Codex | Self::Jetbrains => return text.to_owned(),
            Self::ClaudeCode => (text.to_owned(), &[("${", "}")]),
            Self::Gemini => (text.to_owned(), &[("${", "}"), ("$", "")]),
            Self::Windsurf => (text.to_owned(), &[("${env:", "}")]),
            Self::Cursor | Self::Vscode => {
                let text = text.replace("${userHome}", &dirs::home_dir().unwrap_or_default().to_string_lossy());
                (text.replace(PROJECT_VARIABLE, &project.to_string_lossy()), &[("${env:", "}")])
            }
        };
        for (open, close) in forms {
            let mut pieces = text.split(open);
            let first = pieces.next().unwrap_or_default().to_owned();
            text = pieces.fold(first, |filled, piece| {
                let ends_name = |letter: char| !letter.is_ascii_alphanumeric() && letter != '_';
                let (reference, rest) = match *close {
                    "" => piece.split_at(piece.find(ends_name).unwrap_or(piece.len())),
                    close => piece.split_once(close).unwrap_or((piece, "")),
                };
                let (name, default) = reference.split_once(":-").unwrap_or((reference, ""));
                filled + std::env::var(name).as_deref().unwrap_or(default) + rest
            });
        }
        text
    }
}
