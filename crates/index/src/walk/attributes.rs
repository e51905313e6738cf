//! The `linguist-*` and `filter` attributes of `.gitattributes`.

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use snapdex_model::{FileTraits, Name};

/// What a repository's authors say about a file. It overrides what is guessed from its path and text.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marks {
    /// `linguist-generated`.
    pub generated: Option<bool>,
    /// `linguist-vendored`.
    pub vendored: Option<bool>,
    /// `linguist-language`, as written.
    pub language: Option<Name>,
    /// The `filter` that git passes the file through.
    pub filter: Option<Name>,
}

impl Marks {
    /// The guessed traits, corrected by these marks.
    pub fn apply(&self, guessed: FileTraits) -> FileTraits {
        FileTraits {
            is_generated: self.generated.unwrap_or(guessed.is_generated),
            is_vendored: self.vendored.unwrap_or(guessed.is_vendored),
            ..guessed
        }
    }

    /// Takes in one attribute: `name`, `name=value`, `-name` or `!name`.
    fn set(&mut self, attribute: &str) {
        let (name, value) = match (attribute.strip_prefix('-'), attribute.strip_prefix('!')) {
            (Some(name), _) => (name, Some("false")),
            (_, Some(name)) => (name, None),
            _ => attribute.split_once('=').map_or((attribute, Some("true")), |(name, value)| (name, Some(value))),
        };
        let named = || value.filter(|&value| value != "true" && value != "false").map(Name::from);
        match name {
            "linguist-generated" => self.generated = value.map(|value| value != "false"),
            "linguist-vendored" => self.vendored = value.map(|value| value != "false"),
            "linguist-language" => self.language = named(),
            "filter" => self.filter = named(),
            _ => {}
        }
    }
}

/// The lines of one `.gitattributes` that concern us.
pub(super) struct Attributes {
    patterns: GlobSet,
    lines: Vec<String>,
}

impl Attributes {
    /// Gives `None` if no line concerns us. As in git, a malformed pattern matches nothing.
    pub(super) fn parse(text: &str) -> Option<Self> {
        Self::parse_with(text, &["linguist-", "filter"])
    }

    /// For a file that only this machine has: it may keep a file out, and must not change how one is indexed.
    pub(super) fn parse_filters(text: &str) -> Option<Self> {
        Self::parse_with(text, &["filter"])
    }

    fn parse_with(text: &str, wanted: &[&str]) -> Option<Self> {
        let (mut patterns, mut lines, mut macros) = (GlobSetBuilder::new(), Vec::new(), FxHashMap::default());
        for line in text.lines().map(str::trim).filter(|line| !line.starts_with('#')) {
            let parts = match line.strip_prefix('"') {
                Some(quoted) => quoted.split_once('"'),
                None => line.split_once([' ', '\t']),
            };
            let Some((pattern, attributes)) = parts else { continue };
            if let Some(name) = pattern.strip_prefix("[attr]") {
                macros.insert(name, attributes);
                continue;
            }
            let expanded = attributes
                .split_whitespace()
                .flat_map(|name| macros.get(name).copied().unwrap_or(name).split_whitespace());
            let is_wanted = |attribute: &&str| {
                wanted.iter().any(|start| attribute.trim_start_matches(['-', '!']).starts_with(start))
            };
            let attributes = Vec::from_iter(expanded.filter(is_wanted)).join(" ");
            if attributes.is_empty() {
                continue;
            }
            let anywhere = if pattern.contains('/') { "" } else { "**/" };
            let pattern = format!("{anywhere}{}", pattern.trim_start_matches('/'));
            if let Ok(glob) = GlobBuilder::new(&pattern).literal_separator(true).backslash_escape(true).build() {
                patterns.add(glob);
                lines.push(attributes);
            }
        }
        Some(Self { patterns: patterns.build().ok()?, lines }).filter(|attributes| !attributes.lines.is_empty())
    }

    /// Applies the lines that match `path`, which is relative to this file's folder, in their order.
    pub(super) fn mark(&self, path: &str, marks: &mut Marks) {
        for line in self.patterns.matches(path) {
            self.lines[line].split_whitespace().for_each(|attribute| marks.set(attribute));
        }
    }
}
