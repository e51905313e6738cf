//! What the readers of package manifests share. A manifest has no symbols: all that it says is in its settings.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;
use serde_json::value::RawValue;
use snapdex_model::Name;

use crate::lines::Lines;

/// The key of each package that a manifest depends on, and that comes from outside the repository.
pub const REQUIRES: &str = "requires";
/// The key of each name that a manifest gives to the repository's own code.
pub const PROVIDES: &str = "provides";
/// The key that a manifest has if the code in its folder sees only the projects that it refers to.
pub const PROJECT: &str = "project";
/// The key of the path of each of those projects' manifests.
pub const REFERENCE: &str = "reference";
/// The key of what is wrong with a manifest that can't be read.
pub const UNREADABLE: &str = "unreadable";

pub(crate) type Settings = Vec<(Name, Name)>;

/// Why a manifest can't be read.
#[derive(Debug)]
pub(crate) struct Unreadable {
    pub line: u32,
    reason: String,
}

impl Unreadable {
    pub fn new(line: usize, reason: impl Into<String>) -> Self {
        Self { line: line.max(1) as u32, reason: reason.into() }
    }

    fn at(text: &str, offset: usize, reason: impl Into<String>) -> Self {
        Self::new(Lines::of(text).at(offset as u32) as usize, reason)
    }

    /// The reason, and whatever looks like the package's name, which must not pass for another's.
    pub fn settings(&self, text: &str) -> Settings {
        static NAME: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"(?m)(?:\bname"?\s*[:=]\s*|^module\s+)["']?([\w@/.-]+)"#).expect("the pattern is valid")
        });
        let names = NAME.captures_iter(text).map(|found| (PROVIDES.into(), found[1].into()));
        names.chain([(UNREADABLE.into(), self.to_string().into())]).collect()
    }
}

impl std::fmt::Display for Unreadable {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "line {}: {}", self.line, self.reason)
    }
}

/// The values of some keys of a JSON object, which may have comments and trailing commas. An empty file has none.
pub(crate) fn json(text: &str, keys: &[&str]) -> Result<serde_json::Value, Unreadable> {
    let mut plain = text.to_owned();
    // What this stops at is no JSON either, and the parser says so better.
    let plain = if json_strip_comments::strip(&mut plain).is_ok() { &plain } else { text };
    let mut wanted = serde_json::Value::Null;
    if plain.trim().is_empty() {
        return Ok(wanted);
    }
    // Comments become blanks, line breaks too, so offsets hold where lines do not.
    let explain = |part: &str, error: serde_json::Error| {
        let before: usize = part.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let offset = part.as_ptr().addr() - plain.as_ptr().addr() + before + error.column().saturating_sub(1);
        Unreadable::at(text, offset, error.to_string().split(" at line ").next().unwrap_or_default())
    };
    // The other values are only passed over, since half a surrogate pair is valid JSON and no Rust string.
    let all: BTreeMap<String, &RawValue> = serde_json::from_str(plain).map_err(|error| explain(plain, error))?;
    for (key, value) in all.into_iter().filter(|(key, _)| keys.contains(&key.as_str())) {
        wanted[key] = serde_json::from_str(value.get()).map_err(|error| explain(value.get(), error))?;
    }
    Ok(wanted)
}

pub(crate) fn toml(text: &str) -> Result<toml::Value, Unreadable> {
    text.parse().map(toml::Value::Table).map_err(|error: toml::de::Error| {
        Unreadable::at(text, error.span().map_or(0, |span| span.start), error.message())
    })
}

pub(crate) fn yaml(text: &str) -> Result<serde_yaml_ng::Value, Unreadable> {
    /// The parser's time grows with the square of the depth of brackets.
    const MAX_BRACKETS: usize = 2_000;
    if let Some((offset, _)) = text.match_indices(['[', '{']).nth(MAX_BRACKETS) {
        return Err(Unreadable::at(text, offset, format!("more than {MAX_BRACKETS} brackets")));
    }
    serde_yaml_ng::from_str(text).map_err(|error| {
        let reason = error.to_string();
        Unreadable::new(
            error.location().map_or(1, |place| place.line()),
            reason.split(" at line ").next().unwrap_or_default(),
        )
    })
}

pub(crate) fn xml(text: &str) -> Result<roxmltree::Document<'_>, Unreadable> {
    /// The parser recurs into each element.
    const MAX_DEPTH: usize = 64;
    let mut depth = 0usize;
    for tag in
        crate::pattern!(r#"(?s)<!--.*?-->|<!\[CDATA\[.*?]]>|<\?.*?\?>|<(?:"[^"]*"|'[^']*'|[^>"'])*>"#).find_iter(text)
    {
        match tag.as_str().as_bytes() {
            [_, b'/', ..] => depth = depth.saturating_sub(1),
            [_, b'!' | b'?', ..] | [.., b'/', _] => {}
            _ if depth < MAX_DEPTH => depth += 1,
            _ => return Err(Unreadable::at(text, tag.start(), format!("elements nest more than {MAX_DEPTH} deep"))),
        }
    }
    roxmltree::Document::parse(text).map_err(|error| {
        Unreadable::new(error.pos().row as usize, error.to_string().split(" at ").next().unwrap_or_default())
    })
}
