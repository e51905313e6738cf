//! What is known of a language before it is measured.

use serde::Deserialize;

use super::ctags;

/// An entry of `data/languages.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Entry {
    /// What people call it.
    pub title: String,
    /// How its imports are found, if it has any.
    #[serde(default)]
    pub imports: String,
    /// What it is measured on.
    pub corpus: Option<String>,
    /// Other languages of the table that count as this one.
    #[serde(default)]
    pub includes: Vec<String>,
    pub ctags: Option<ctags::Parser>,
}

impl Entry {
    pub fn covers(&self, name: &str, language: &str) -> bool {
        name == language || self.includes.iter().any(|included| included == language)
    }
}
