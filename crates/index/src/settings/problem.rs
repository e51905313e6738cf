//! Turns a parser's complaint into a line, a message and a remedy.

use std::path::Path;

use super::error::SettingsError;

pub(super) struct Problem {
    line: usize,
    message: String,
}

impl Problem {
    pub(super) fn from_toml(error: &toml::de::Error, text: &str) -> Self {
        let before = text.bytes().take(error.span().map_or(0, |span| span.start));
        Self { line: before.filter(|&byte| byte == b'\n').count() + 1, message: error.message().trim().to_owned() }
    }

    pub(super) fn from_json(error: &serde_json::Error) -> Self {
        let message = error.to_string();
        let message = message.rsplit_once(" at line ").map_or(message.as_str(), |(message, _)| message).to_owned();
        Self { line: error.line(), message }
    }

    pub(super) fn in_file(self, path: &Path, text: &str) -> SettingsError {
        let source = text.lines().nth(self.line.saturating_sub(1)).unwrap_or_default();
        let (message, remedy) = match self.unknown_key() {
            Some(explained) => explained,
            None if source.contains('\\') => (self.message, "Write paths with `/`, or double each `\\`.".to_owned()),
            None if source.contains(['“', '”', '‘', '’']) => (self.message, "Use straight quotes.".to_owned()),
            None => (self.message, "Correct that line; docs/settings.md describes each key.".to_owned()),
        };
        SettingsError::Invalid { path: path.to_owned(), line: self.line, message, remedy }
    }

    /// Serde says "unknown field `a`, expected one of `b`, `c`".
    fn unknown_key(&self) -> Option<(String, String)> {
        let (key, expected) = self.message.strip_prefix("unknown field `")?.rsplit_once("`, expected ")?;
        let known: Vec<_> = expected.split('`').skip(1).step_by(2).collect();
        let likeness = |candidate: &str| strsim::normalized_damerau_levenshtein(&key.to_lowercase(), candidate);
        let nearest = known.iter().max_by(|left, right| likeness(left).total_cmp(&likeness(right)))?;
        let remedy = format!("The nearest key is `{nearest}`. The keys here are: {}.", known.join(", "));
        Some((format!("unknown key `{}`", key.escape_debug()), remedy))
    }
}
