//! The form of a file of rules.

mod catalogue;
pub(crate) mod implied;
mod names;
mod routing;
mod rpc;
mod uses;

use std::collections::BTreeMap;

use glob::{MatchOptions, Pattern, PatternError};
use serde::Deserialize;
use snapdex_model::facts::Family;
use snapdex_model::wiring::Code;

pub(crate) use self::catalogue::{Catalogue, FRAMEWORKS, Rule};
pub(crate) use self::names::{Argument, Names};
pub(crate) use self::routing::{CallRule, Does, On, PageRule, Routing};
pub(crate) use self::rpc::Registration;
pub use self::rpc::{RpcRole, rpc_role};
pub(crate) use self::uses::{RequestRule, UseRule};

/// The rules of one framework, or the customs of one ecosystem.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Framework {
    /// That of its file.
    #[serde(skip)]
    pub name: &'static str,
    /// What the manual calls it.
    pub title: Option<String>,
    /// The languages whose code its rules read.
    pub language: Option<Family>,
    /// With none, its rules hold everywhere.
    pub signs: Option<Signs>,
    #[serde(default)]
    pub places: Vec<Place>,
    #[serde(default)]
    pub bases: Vec<Base>,
    #[serde(default)]
    pub routing: Routing,
    #[serde(default)]
    pub uses: Vec<UseRule>,
    #[serde(default)]
    pub requests: Vec<RequestRule>,
    #[serde(default)]
    pub rpc: rpc::Rpc,
    #[serde(default)]
    pub implies: Vec<implied::Implication>,
    #[serde(default)]
    pub templates: Vec<implied::Templates>,
}

impl Framework {
    /// Whether a file imports it, or a manifest requires it.
    pub fn is_shown_by(&self, code: &Code) -> bool {
        let Some(signs) = &self.signs else { return false };
        let is_within = |module: &str, sign: &str| {
            module.split_at_checked(sign.len()).is_some_and(|(start, rest)| {
                start.eq_ignore_ascii_case(sign) && (rest.is_empty() || rest.starts_with(['.', '/', '\\', ':']))
            })
        };
        signs.imports.iter().any(|sign| code.modules.iter().any(|module| is_within(module, sign)))
            || (!code.terms.is_empty() && signs.words.iter().any(|word| code.text.contains(word)))
    }

    /// Whether code uses it without importing it.
    pub fn is_implicit(&self) -> bool {
        self.signs.as_ref().is_none_or(|signs| signs.is_implicit)
    }
}

/// Any one of these shows that a framework is in use.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Signs {
    pub imports: Vec<String>,
    /// A file in a folder above, with text that it must hold.
    pub files: BTreeMap<String, String>,
    /// Text in code, where that imports nothing by name.
    pub words: Vec<String>,
    /// Its rules also read files that show no sign, and count if another file does.
    pub is_implicit: bool,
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

/// Patterns that match a whole text, or its end from any `/` on. They are written with white space between them.
///
/// A request tries each only a few times, so they are interpreted and not compiled into an automaton.
#[derive(Default, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Globs(Vec<Pattern>);

impl TryFrom<String> for Globs {
    type Error = PatternError;

    fn try_from(written: String) -> Result<Self, PatternError> {
        let patterns = written.split_whitespace().flat_map(alternatives);
        Ok(Self(patterns.map(|pattern| Pattern::new(&format!("**/{pattern}"))).collect::<Result<_, _>>()?))
    }
}

impl Globs {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn hold(&self, text: &str) -> bool {
        let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
        self.0.iter().any(|pattern| pattern.matches_with(text, options))
    }
}

/// `a.{js,ts}` stands for `a.js` and `a.ts`.
fn alternatives(pattern: &str) -> Vec<String> {
    let Some((start, (list, end))) =
        pattern.split_once('{').and_then(|(start, rest)| Some((start, rest.split_once('}')?)))
    else {
        return vec![pattern.to_owned()];
    };
    list.split(',').flat_map(|item| alternatives(&format!("{start}{item}{end}"))).collect()
}
