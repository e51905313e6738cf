//! The `linguist-*` attributes of `.gitattributes`.

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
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
        match name {
            "linguist-generated" => self.generated = value.map(|value| value != "false"),
            "linguist-vendored" => self.vendored = value.map(|value| value != "false"),
            "linguist-language" => self.language = value.filter(|&v| v != "true" && v != "false").map(Name::from),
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
        let (mut patterns, mut lines) = (GlobSetBuilder::new(), Vec::new());
        for line in text.lines().map(str::trim).filter(|line| line.contains("linguist-") && !line.starts_with('#')) {
            let parts = match line.strip_prefix('"') {
                Some(quoted) => quoted.split_once('"'),
                None => line.split_once([' ', '\t']),
            };
            let Some((pattern, attributes)) = parts else { continue };
            let anywhere = if pattern.contains('/') { "" } else { "**/" };
            let pattern = format!("{anywhere}{}", pattern.trim_start_matches('/'));
            if let Ok(glob) = GlobBuilder::new(&pattern).literal_separator(true).backslash_escape(true).build() {
                patterns.add(glob);
                lines.push(attributes.to_owned());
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
