//! The form of a file of rules.

use std::collections::BTreeMap;

use serde::Deserialize;

/// The rules of one framework, or the customs of one ecosystem.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Framework {
    /// With none, its rules hold everywhere.
    pub signs: Option<Signs>,
    #[serde(default)]
    pub places: Vec<Place>,
    #[serde(default)]
    pub bases: Vec<Base>,
}

/// Any one of these shows that a framework is in use.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Signs {
    pub imports: Vec<String>,
    /// A file in a folder above, with text that it must hold.
    pub files: BTreeMap<String, String>,
}

/// Files that are loaded for where they lie.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Place {
    /// What such a file is, with its article.
    pub role: String,
    /// These match at any depth.
    pub files: Globs,
    /// The qualified names of the definitions that are looked for there.
    #[serde(default)]
    pub names: Globs,
    /// Whether the files are loaded in the ordinary way, so that only `names` are special.
    #[serde(default)]
    pub names_only: bool,
}

/// A base class of which it is known what it calls.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Base {
    /// As its heirs write it.
    pub written: Globs,
    /// The names of the methods that it calls or defines.
    pub calls: Globs,
}

/// Patterns with white space between them.
#[derive(Default, Deserialize)]
pub(crate) struct Globs(String);

impl Globs {
    /// Whether a pattern matches `text`, or its end from any `/` on.
    pub fn hold(&self, text: &str) -> bool {
        let mut ends = [text].into_iter().chain(text.match_indices('/').map(|(slash, _)| &text[slash + 1..]));
        ends.any(|end| self.0.split_whitespace().any(|pattern| fast_glob::glob_match(pattern, end)))
    }
}
