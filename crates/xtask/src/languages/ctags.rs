//! The definitions that Universal Ctags finds.

use std::fmt;
use std::io::Write;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use serde::Deserialize;

use crate::process;
use crate::quality::json_lines;

/// How the names start that Ctags makes up for what has none.
const MADE_UP: [&str; 4] = ["__anon", "anonFunc", "AnonymousFunction", "AnonymousClass"];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Parser {
    language: String,
    /// Those of its kinds that are functions, methods or types.
    kinds: Vec<String>,
    /// Where it gives those kinds to other things too, the words of which one precedes a true definition's name.
    #[serde(default)]
    keywords: Vec<String>,
}

#[derive(Deserialize)]
pub struct Tag {
    pub path: String,
    pub line: u32,
    name: String,
    kind: String,
}

impl Parser {
    pub fn tags(&self, root: &Path, paths: &[&str]) -> Result<Vec<Tag>> {
        let mut list = tempfile::NamedTempFile::new()?;
        list.write_all(paths.join("\n").as_bytes())?;
        let mut ctags = Command::new("ctags");
        ctags.args(["--options=NONE", "--output-format=json", "--fields=NFnK", "--extras=-p", "--sort=no", "-f", "-"]);
        ctags.arg(format!("--language-force={}", self.language)).arg("-L").arg(list.path()).current_dir(root);
        let mut tags: Vec<Tag> = json_lines(&process::output(&mut ctags)?)?;
        tags.retain(|tag| self.kinds.contains(&tag.kind) && !MADE_UP.iter().any(|start| tag.name.starts_with(start)));
        if !self.keywords.is_empty() {
            tags.retain(|tag| {
                let text = std::fs::read_to_string(root.join(&tag.path)).unwrap_or_default();
                text.lines().nth(tag.line as usize - 1).is_none_or(|line| self.declares(line, &tag.name))
            });
        }
        Ok(tags)
    }

    fn declares(&self, line: &str, name: &str) -> bool {
        let before = line.rfind(name).map_or("", |start| &line[..start]);
        before.split_whitespace().any(|word| self.keywords.iter().any(|keyword| keyword == word))
    }
}

impl Tag {
    /// Whether it has this name, whatever qualifiers or type parameters either has and however it is spaced.
    pub fn is_named(&self, name: &str) -> bool {
        let bare = |name: &str| {
            let name = name.split_once('{').map_or(name, |(generic, _)| generic);
            let last = name.rsplit(['.', ':']).next().filter(|last| !last.is_empty()).unwrap_or(name);
            last.replace([' ', '(', ')', '`', '"'], "")
        };
        bare(&self.name) == bare(name)
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:{} {} {}", self.path, self.line, self.kind, self.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_match_without_qualifiers_or_spaces() {
        let tag = |name: &str| Tag { path: String::new(), line: 1, name: name.into(), kind: String::new() };
        assert!(tag("M.total").is_named("total") && tag("operator ==").is_named("operator=="));
        assert!(!tag("subtotal").is_named("total") && !tag("<:").is_named(">:"));
    }
}
