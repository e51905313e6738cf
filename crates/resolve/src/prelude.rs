//! What a language has built in.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;
use snapdex_model::Outline;
use snapdex_model::facts::{Facts, Flags};
use snapdex_syntax::{Extractor, Language, Limits};

/// How the names start of the classes that describe what frameworks add, and so are not built in.
const OF_FRAMEWORKS: &str = "Implied";

/// Declarations of the built-in types that values of the project's types pass through, such as collections.
///
/// They are written in the language itself, all in one flat scope, and extracted on first use. Nothing has to be
/// complete. The other names that need no import are only listed, and an unbound name that is in neither place is a
/// candidate.
pub(crate) struct Prelude {
    language: &'static str,
    text: &'static str,
    /// With space between them. One that ends in `*` stands for all that start so.
    names: &'static str,
    /// The members of the standard library's common types, with space between them.
    common_members: &'static str,
    common_member_set: OnceLock<FxHashSet<&'static str>>,
    name_set: OnceLock<(FxHashSet<&'static str>, Vec<&'static str>)>,
    outline: OnceLock<Outline>,
    member_names: OnceLock<FxHashSet<&'static str>>,
}

impl Prelude {
    pub const fn new(language: &'static str, text: &'static str, names: &'static str) -> Self {
        Self {
            language,
            text,
            names,
            common_members: "",
            common_member_set: OnceLock::new(),
            name_set: OnceLock::new(),
            outline: OnceLock::new(),
            member_names: OnceLock::new(),
        }
    }

    /// The same with the names of more members, which it need not describe.
    pub const fn with_members(mut self, names: &'static str) -> Self {
        self.common_members = names;
        self
    }

    /// Whether a value that is asked for this member may well be one of the language's own.
    pub fn is_common_member(&'static self, name: &str) -> bool {
        !name.starts_with(|first: char| first.is_alphabetic() || first == '_' || first == '@')
            || name.starts_with("__")
            || self.common_member_set.get_or_init(|| self.common_members.split_whitespace().collect()).contains(name)
            || self.has_member(name)
    }

    /// One that describes no types.
    pub const fn of_names(names: &'static str) -> Self {
        Self::new("", "", names)
    }

    /// Whether the language or its standard library has this name.
    pub fn has_name(&self, name: &str) -> bool {
        let words = || self.names.split_whitespace();
        let (names, starts) = self
            .name_set
            .get_or_init(|| (words().collect(), words().filter_map(|word| word.strip_suffix('*')).collect()));
        names.contains(name) || starts.iter().any(|start| name.starts_with(start))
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
            let members = members.filter(|(_, def)| !facts.name(facts.def(def.parent).name).starts_with(OF_FRAMEWORKS));
            members.map(|(_, def)| facts.name(def.name)).collect()
        };
        self.member_names.get_or_init(collect).contains(name)
    }
}
