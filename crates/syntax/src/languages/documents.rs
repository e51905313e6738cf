//! Documents and settings files. They have no names to resolve, and the indexer outlines them by their sections.

use snapdex_model::facts::Family;

use crate::language::{Files, Language, Method};
use crate::profile::Profile;
use crate::profile::languages as profiles;

pub(super) static JSON: Language = document("json", &profiles::JSON, &["json", "jsonc", "json5"]);
pub(super) static MARKDOWN: Language = document("markdown", &profiles::MARKDOWN, &["md", "markdown", "mdx"]);
pub(super) static TOML: Language = document("toml", &profiles::TOML, &["toml"]);
pub(super) static YAML: Language = document("yaml", &profiles::YAML, &["yaml", "yml"]);

const fn document(name: &'static str, profile: &'static Profile, extensions: &'static [&'static str]) -> Language {
    Language { name, family: Family::None, profile, files: Files { extensions, ..Files::NONE }, method: Method::Text }
}
