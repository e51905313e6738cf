//! `snapdex.toml`: a repository's settings, or a workspace's.
//!
//! A repository's own file comes with its code, so it is not trusted. No key here may ever name a command, a URL or
//! a key to trust, and only a file that the user names may point at other folders.

mod error;
mod problem;
#[cfg(test)]
mod tests;
mod values;

use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::Deserialize;
use snapdex_git::{Access, Repository, Screen, Subtree};
pub use snapdex_model::SETTINGS_FILE;
use snapdex_model::{HealthSettings, OneLine};
use snapdex_syntax::Limits;
use snapdex_syntax::source::decode;

use crate::walk::{DEFAULT_MAX_FILE_SIZE, WalkOptions, Walker};
pub use error::SettingsError;
use problem::Problem;

const MAX_SETTINGS_BYTES: u64 = 1 << 20;

/// What a settings file says. Every key is optional.
#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The name of the repository or workspace.
    #[serde(deserialize_with = "values::name")]
    pub name: Option<String>,
    /// Patterns of files to leave out, in the syntax of `.gitignore`.
    #[serde(deserialize_with = "values::patterns")]
    pub exclude: Vec<String>,
    /// Where reading and parsing stop.
    pub limits: LimitSettings,
    /// What `health` holds the code to.
    pub health: HealthSettings,
    /// A workspace's repositories.
    pub repositories: Vec<Member>,
}

/// The limits that were changed from their defaults.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table of limits")]
pub struct LimitSettings {
    /// A file of more bytes is skipped.
    #[serde(deserialize_with = "values::size")]
    pub file_size: Option<usize>,
    /// A file of more bytes is searchable, but not parsed.
    #[serde(deserialize_with = "values::size")]
    pub parse_size: Option<usize>,
    /// A file with a longer line, in bytes, is searchable, but not parsed.
    #[serde(deserialize_with = "values::size")]
    pub line_length: Option<usize>,
    /// The deepest level of a syntax tree that is read.
    #[serde(deserialize_with = "values::count")]
    pub nesting: Option<usize>,
    /// The most steps that the parser may take for each byte of a file.
    #[serde(deserialize_with = "values::count")]
    pub parse_effort: Option<usize>,
}

/// One repository of a workspace.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with a `path`")]
pub struct Member {
    /// Its name, if not the one that it gives itself.
    #[serde(default, deserialize_with = "values::name")]
    pub name: Option<String>,
    /// Its folder, with `~` expanded, and joined to the folder of the settings file.
    #[serde(deserialize_with = "values::path")]
    pub path: PathBuf,
}

impl Settings {
    /// The settings of the repository at `root`, or the defaults if it has none.
    pub fn load(root: &Path) -> Result<Self, SettingsError> {
        let path = root.join(SETTINGS_FILE);
        let settings = if path.symlink_metadata().is_ok() {
            Self::read(&path)?
        } else {
            outside_sparse_checkout(root)?.map(|bytes| Self::parse(bytes, &path)).transpose()?.unwrap_or_default()
        };
        if settings.repositories.is_empty() { Ok(settings) } else { Err(SettingsError::Workspace(path)) }
    }

    /// Reads a file that the user named: TOML, or the same keys in JSON.
    pub fn read(path: &Path) -> Result<Self, SettingsError> {
        Self::parse(read_bytes(path).map_err(|cause| SettingsError::Read { path: path.to_owned(), cause })?, path)
    }

    /// What these bytes would say in the file at `path`.
    pub(crate) fn parse(bytes: Vec<u8>, path: &Path) -> Result<Self, SettingsError> {
        let unreadable = |cause| SettingsError::Read { path: path.to_owned(), cause: io::Error::other(cause) };
        let text = decode(bytes).map_err(unreadable)?.0;
        let parsed: Result<Self, _> = if text.trim_start().starts_with('{') {
            serde_json::from_str(&text).map_err(|error| Problem::from_json(&error))
        } else {
            toml::from_str(&text).map_err(|error| Problem::from_toml(&error, &text))
        };
        let mut settings = parsed.map_err(|problem| problem.in_file(path, &text))?;
        for member in &mut settings.repositories {
            member.path = path.parent().unwrap_or(Path::new("")).join(&member.path);
        }
        Ok(settings)
    }

    /// The repository's name: the one given, or else that of the settings, of its origin, or of its folder.
    pub fn repository_name(&self, given: Option<&str>, root: &Path, repository: Option<&Repository>) -> String {
        let folder_name = || Some(root.canonicalize().ok()?.file_name()?.to_string_lossy().into_owned());
        let name = given.or(self.name.as_deref()).map(str::to_owned);
        name.or_else(|| repository?.origin_name())
            .or_else(folder_name)
            .map_or_else(|| "root".to_owned(), |name| name.one_line())
    }

    /// These settings within a workspace, whose patterns apply too, and whose limits are the defaults.
    pub fn inheriting(self, workspace: &Self) -> Self {
        let (own, outer) = (self.limits, workspace.limits);
        let limits = LimitSettings {
            file_size: own.file_size.or(outer.file_size),
            parse_size: own.parse_size.or(outer.parse_size),
            line_length: own.line_length.or(outer.line_length),
            nesting: own.nesting.or(outer.nesting),
            parse_effort: own.parse_effort.or(outer.parse_effort),
        };
        Self { exclude: [workspace.exclude.as_slice(), &self.exclude].concat(), limits, ..self }
    }

    /// `health` reads its limits from the snapshot's copy of the file, and would pass everything without one.
    pub(crate) fn check_health_is_kept(&self, walker: &Walker, root: &Path) -> Result<(), SettingsError> {
        let is_excluded = || walker.access(&[SETTINGS_FILE]).is_ok_and(|access| access == [Access::Excluded]);
        if self.health != HealthSettings::default() && is_excluded() {
            return Err(SettingsError::Excluded(root.join(SETTINGS_FILE)));
        }
        Ok(())
    }

    /// The limits for the parser.
    pub fn parse_limits(&self) -> Limits {
        let (limits, default) = (self.limits, Limits::default());
        Limits {
            size: limits.parse_size.unwrap_or(default.size),
            line_length: limits.line_length.unwrap_or(default.line_length),
            nesting: limits.nesting.unwrap_or(default.nesting),
            effort: limits.parse_effort.unwrap_or(default.effort),
        }
    }

    /// The options for a walk. The caller adds the folders that it writes to.
    pub fn walk_options(&self) -> WalkOptions {
        let max_file_size = self.limits.file_size.map_or(DEFAULT_MAX_FILE_SIZE, |size| size as u64);
        WalkOptions { exclude: self.exclude.clone(), skip_folders: Vec::new(), max_file_size }
    }
}

/// The settings of `root` as git has them, if a sparse checkout keeps them off the disk.
fn outside_sparse_checkout(root: &Path) -> Result<Option<Vec<u8>>, snapdex_git::Error> {
    let Some(subtree) = Subtree::at(root).filter(|it| it.repository().may_be_sparse()) else { return Ok(None) };
    let (path, tracked) = (format!("{}{SETTINGS_FILE}", subtree.prefix()), subtree.repository().tracked_files()?);
    if tracked.sparse().binary_search(&path).is_err() {
        return Ok(None);
    }
    subtree.repository().sparse_file(&tracked, &path)?.map(Some).ok_or(snapdex_git::Error::SparseRules(path))
}

fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() || metadata.len() > MAX_SETTINGS_BYTES {
        return Err(io::Error::other("it is not a regular file of at most 1 MiB"));
    }
    fs::read(path)
}
