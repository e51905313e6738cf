//! A repository's health settings, read from the `snapdex.toml` in its snapshot.

use std::fs;

use globset::{Glob, GlobSet};
use serde::Deserialize;
use snapdex_analysis::{Codebase, Filter};
use snapdex_model::{BoundaryRule, HealthSettings, SETTINGS_FILE};
use snapdex_snapshot::{RepositoryId, StoredSymbol};
use snapdex_syntax::source::prepare;

use crate::{Error, Result};

pub(super) struct Rules {
    pub settings: HealthSettings,
    pub ignored: Paths,
    pub boundaries: Vec<Boundary>,
    kept: GlobSet,
}

pub(super) struct Boundary {
    pub rule: BoundaryRule,
    pub from: Paths,
    pub deny: Paths,
    pub allow: Option<Paths>,
}

/// A list of path patterns. An empty one holds nothing.
pub(super) struct Paths(Option<Filter>);

/// The other keys are `index`'s.
#[derive(Deserialize)]
struct SettingsFile {
    #[serde(default)]
    health: HealthSettings,
}

impl Rules {
    pub fn load(codebase: &Codebase, repository: RepositoryId) -> Result<Self> {
        let settings = parse(&settings_text(codebase, repository)?)?.health;
        let globs = settings.keep.iter().map(|pattern| Glob::new(pattern)).collect::<Result<Vec<_>, _>>();
        Ok(Self {
            ignored: Paths::new(&settings.ignore)?,
            boundaries: settings.boundaries.iter().map(Boundary::new).collect::<Result<_>>()?,
            kept: globs.and_then(GlobSet::new).map_err(invalid)?,
            settings,
        })
    }

    /// Whether the settings say that a symbol is in use.
    pub fn keeps(&self, symbol: &StoredSymbol) -> bool {
        !self.kept.is_empty() && (self.kept.is_match(symbol.name) || self.kept.is_match(symbol.qualified_name()))
    }
}

impl Boundary {
    fn new(rule: &BoundaryRule) -> Result<Self> {
        if rule.from.is_empty() || (rule.deny.is_empty() && rule.allow.is_none()) {
            return Err(invalid("a boundary needs paths in `from`, and `deny` or `allow`"));
        }
        let allow = rule.allow.as_deref().map(Paths::new).transpose()?;
        Ok(Self { from: Paths::new(&rule.from)?, deny: Paths::new(&rule.deny)?, allow, rule: rule.clone() })
    }

    /// Whether the files that it binds may not use the file at `path`.
    pub fn forbids(&self, path: &str) -> bool {
        let is_unlisted = self.allow.as_ref().is_some_and(|allow| !allow.hold(path));
        !self.from.hold(path) && (self.deny.hold(path) || is_unlisted)
    }
}

impl Paths {
    pub fn new(patterns: &[String]) -> Result<Self> {
        let list = patterns.join(",");
        let filter =
            Filter::new(Some(&list), None, None).map_err(|_| invalid(format!("`{list}` has a malformed glob")))?;
        Ok(Self(filter.narrows_files().then_some(filter)))
    }

    pub fn hold(&self, path: &str) -> bool {
        self.0.as_ref().is_some_and(|filter| filter.allows_file(path, ""))
    }
}

/// Empty if there are no settings. Those that the snapshot lacks must not be taken for none, or the gate would pass.
fn settings_text(codebase: &Codebase, repository: RepositoryId) -> Result<String> {
    let view = &codebase.view;
    if let Some(file) = view.file_at(repository, SETTINGS_FILE)? {
        return Ok(view.text(file)?);
    }
    let on_disk = codebase.folders.get(&repository).and_then(|folder| fs::read(folder.join(SETTINGS_FILE)).ok());
    if let Some(source) = on_disk.and_then(|bytes| prepare(SETTINGS_FILE, bytes).ok()) {
        return Ok(source.text);
    }
    match view.skipped(repository)?.iter().find(|(path, _)| *path == SETTINGS_FILE) {
        Some((_, reason)) => Err(Error::unavailable(
            format!("the snapshot lacks {SETTINGS_FILE} ({reason}), which may set the limits"),
            "Ask in a checkout that has the file, or make it a plain file and index again",
        )),
        None => Ok(String::new()),
    }
}

fn parse(text: &str) -> Result<SettingsFile> {
    if text.trim_start().starts_with('{') {
        return serde_json::from_str(text).map_err(invalid);
    }
    toml::from_str(text).map_err(|error| {
        let before = text.bytes().take(error.span().map_or(0, |span| span.start));
        invalid(format!("line {}: {}", before.filter(|&byte| byte == b'\n').count() + 1, error.message().trim()))
    })
}

fn invalid(problem: impl std::fmt::Display) -> Error {
    let remedy = "Correct its `health` table; docs/settings.md describes each key";
    Error::unavailable(format!("{SETTINGS_FILE}: {problem}"), remedy)
}
