//! Narrows results by path, language and kind. Each argument is a list with commas, and `!` excludes a path.

use globset::{GlobBuilder, GlobMatcher};
use snapdex_model::{SymbolKind, is_within};
use snapdex_syntax::Language;

use crate::code::normal_path;
use crate::{Error, Result};

/// Which files and symbols a request is about. The default lets all through.
#[derive(Debug, Default)]
pub struct Filter {
    included: Vec<PathPattern>,
    excluded: Vec<PathPattern>,
    languages: Vec<String>,
    kinds: Vec<SymbolKind>,
}

#[derive(Debug)]
struct PathPattern {
    /// A file or folder. It is tried for globs too, as real paths hold brackets: `app/[id]`.
    literal: String,
    glob: Option<GlobMatcher>,
}

impl Filter {
    /// Reads the `path`, `language` and `kind` arguments.
    pub fn new(path: Option<&str>, language: Option<&str>, kind: Option<&str>) -> Result<Self> {
        let mut filter = Self::default();
        for pattern in entries(path) {
            match pattern.strip_prefix('!') {
                Some(pattern) => filter.excluded.push(PathPattern::new(pattern)?),
                None => filter.included.push(PathPattern::new(pattern)?),
            }
        }
        filter.languages = entries(language).map(Language::stored_name).collect();
        filter.kinds = entries(kind).map(symbol_kind).collect::<Result<_>>()?;
        Ok(filter)
    }

    /// Whether some files are kept out.
    pub fn narrows_files(&self) -> bool {
        !(self.included.is_empty() && self.excluded.is_empty() && self.languages.is_empty())
    }

    /// The kinds asked for; empty for all.
    pub fn kinds(&self) -> &[SymbolKind] {
        &self.kinds
    }

    /// Whether the file at `path`, written in `language`, is let through.
    pub fn allows_file(&self, path: &str, language: &str) -> bool {
        let is_language = |wanted: &String| Language::includes(wanted, language);
        (self.languages.is_empty() || self.languages.iter().any(is_language))
            && (self.included.is_empty() || self.included.iter().any(|pattern| pattern.matches(path)))
            && !self.excluded.iter().any(|pattern| pattern.matches(path))
    }

    /// Whether symbols of this kind are let through.
    pub fn allows_kind(&self, kind: SymbolKind) -> bool {
        self.kinds.is_empty() || self.kinds.contains(&kind)
    }
}

impl PathPattern {
    /// As in `.gitignore`, a glob with no slash matches at any depth, and one that matches a folder matches all in it.
    fn new(pattern: &str) -> Result<Self> {
        let literal = normal_path(pattern);
        if !literal.contains(['*', '?', '[', '{']) {
            return Ok(Self { literal, glob: None });
        }
        let anchored = if literal.contains('/') { literal.clone() } else { format!("**/{literal}") };
        let glob = GlobBuilder::new(&anchored).literal_separator(true).build().map_err(|error| {
            Error::argument("path", format!("{}. Give a folder, or a glob such as src/**/*.py.", error.kind()))
        })?;
        Ok(Self { literal, glob: Some(glob.compile_matcher()) })
    }

    fn matches(&self, path: &str) -> bool {
        let mut folders = path.match_indices('/').map(|(end, _)| &path[..end]);
        is_within(path, &self.literal)
            || self.glob.as_ref().is_some_and(|glob| glob.is_match(path) || folders.any(|folder| glob.is_match(folder)))
    }
}

/// Splits at the commas that are outside braces.
fn entries(list: Option<&str>) -> impl Iterator<Item = &str> {
    let mut depth = 0_usize;
    let is_separator = move |character| {
        match character {
            '{' => depth += 1,
            '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        character == ',' && depth == 0
    };
    list.unwrap_or_default().split(is_separator).map(str::trim).filter(|entry| !entry.is_empty())
}

fn symbol_kind(name: &str) -> Result<SymbolKind> {
    SymbolKind::from_name(&name.to_ascii_lowercase()).ok_or_else(|| {
        let kinds: Vec<&str> = SymbolKind::ALL.iter().map(|kind| kind.as_str()).collect();
        Error::argument("kind", format!("`{name}` is not one of {}.", kinds.join(", ")))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_folders_or_globs() {
        let paths = ["app/[id]/page.ts", "src/a.py", "src/db/b.py", "src/db/c.rs", "src2/d.py"];
        for (pattern, expected) in [
            ("./src/", "src/a.py src/db/b.py src/db/c.rs"),
            ("*.py", "src/a.py src/db/b.py src2/d.py"),
            ("src/*.py", "src/a.py"),
            ("src/**/*.{py,rs}, !src/db/b.py", "src/a.py src/db/c.rs"),
            ("**/db", "src/db/b.py src/db/c.rs"),
            ("app/[id]", "app/[id]/page.ts"),
        ] {
            let filter = Filter::new(Some(pattern), None, None).unwrap();
            let allowed: Vec<&str> = paths.into_iter().filter(|path| filter.allows_file(path, "")).collect();
            assert_eq!(allowed.join(" "), expected, "{pattern}");
        }
    }

    #[test]
    fn languages_and_kinds_take_lists() {
        let filter = Filter::new(None, Some("TS,go"), Some("class, Method")).unwrap();
        assert!(filter.allows_file("a", "tsx") && filter.allows_file("a", "go") && !filter.allows_file("a", "c"));
        assert!(filter.allows_kind(SymbolKind::Method) && !filter.allows_kind(SymbolKind::Function));
        assert!(Filter::new(None, None, Some("klass")).is_err() && Filter::new(Some("a/{b"), None, None).is_err());
    }
}
