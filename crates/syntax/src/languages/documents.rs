//! Documents and settings files. They have no names to resolve, and the indexer outlines them by their sections.

use snapdex_model::facts::Family;

use crate::language::{Files, Language, Method};

pub(super) static JSON: Language = document("json", &["json", "jsonc", "json5"]);
pub(super) static MARKDOWN: Language = document("markdown", &["md", "markdown", "mdx"]);
pub(super) static TOML: Language = document("toml", &["toml"]);
pub(super) static YAML: Language = document("yaml", &["yaml", "yml"]);

const fn document(name: &'static str, extensions: &'static [&'static str]) -> Language {
    Language { name, family: Family::None, files: Files { extensions, ..Files::NONE }, method: Method::Text }
}
