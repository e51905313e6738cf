//! What a language has built in.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;
use snapdex_model::Outline;
use snapdex_model::facts::{Facts, Flags};
use snapdex_syntax::{Extractor, Language, Limits};

/// Declarations of the built-in types that values of the project's types pass through, such as collections.
///
/// They are written in the language itself, all in one flat scope, and extracted on first use. Nothing has to be
/// complete: what a prelude lacks is external.
pub(crate) struct Prelude {
    language: &'static str,
    text: &'static str,
    outline: OnceLock<Outline>,
    member_names: OnceLock<FxHashSet<&'static str>>,
}

impl Prelude {
    pub const fn new(language: &'static str, text: &'static str) -> Self {
        Self { language, text, outline: OnceLock::new(), member_names: OnceLock::new() }
    }

    pub fn outline(&self) -> &Outline {
        self.outline.get_or_init(|| {
            let text = self.text.replace('\r', "");
            let extract = |language| Extractor::new().extract(language, &text, &Limits::default()).outline;
            Language::named(self.language).map(extract).unwrap_or_default()
        })
    }

    /// Whether anything built in has a member of this name.
    pub fn has_member(&'static self, name: &str) -> bool {
        let collect = || {
            let facts = Facts::of(self.outline());
            let members = facts.visible_defs().filter(|(_, def)| def.flags.has(Flags::MEMBER));
            members.map(|(_, def)| facts.name(def.name)).collect()
        };
        self.member_names.get_or_init(collect).contains(name)
    }
}
