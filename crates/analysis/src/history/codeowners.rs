//! The owners that a repository declares, as GitHub and GitLab read them.

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use snapdex_snapshot::{RepositoryId, View};

use crate::Result;

/// The first of these that exists counts.
const PLACES: [&str; 4] = [".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS"];

/// A `CODEOWNERS` file. It needs no history.
#[derive(Debug, Clone)]
pub struct CodeOwners {
    /// Where it is.
    pub path: &'static str,
    rules: Vec<Rule>,
    globs: GlobSet,
    /// The rule of each glob.
    rule_of_glob: Vec<usize>,
}

/// A line of that file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rule {
    /// Its number.
    pub line: u32,
    /// The paths that it is about.
    pub pattern: String,
    /// Users, teams and addresses. With none, the paths have no owner.
    pub owners: Vec<String>,
    /// The line of its GitLab section's heading, or 0.
    section: u32,
}

impl CodeOwners {
    /// The repository's file, if it has one.
    pub fn of(view: &View, repository: RepositoryId) -> Result<Option<Self>> {
        for path in PLACES {
            if let Some(file) = view.file_at(repository, path)? {
                return Ok(Some(Self::parse(path, &view.text(file)?)));
            }
        }
        Ok(None)
    }

    /// The owners of the file at `path`.
    pub fn owners(&self, path: &str) -> Vec<&str> {
        let mut owners = Vec::new();
        for owner in self.rules(path).into_iter().flat_map(|rule| &rule.owners) {
            if !owners.contains(&owner.as_str()) {
                owners.push(owner.as_str());
            }
        }
        owners
    }

    /// The rules that decide the file at `path`: the last that matches in each section.
    pub fn rules(&self, path: &str) -> Vec<&Rule> {
        let mut rules: Vec<_> =
            self.globs.matches(path).iter().map(|&glob| &self.rules[self.rule_of_glob[glob]]).collect();
        rules.sort_by_key(|rule| rule.line);
        rules.chunk_by(|left, right| left.section == right.section).filter_map(|rules| rules.last().copied()).collect()
    }

    /// A line that makes no sense is passed over, as the hosts do.
    fn parse(path: &'static str, text: &str) -> Self {
        let (mut rules, mut globs, mut rule_of_glob) = (Vec::new(), GlobSetBuilder::new(), Vec::new());
        let (mut section, mut defaults) = (0, Vec::new());
        for (text, line) in text.lines().map(str::trim).zip(1..) {
            if let Some((_, rest)) =
                text.trim_start_matches('^').strip_prefix('[').and_then(|text| text.rsplit_once(']'))
                && (rest.is_empty() || rest.starts_with(char::is_whitespace))
            {
                (section, defaults) = (line, words(rest));
                continue;
            }
            let mut owners = words(text);
            if owners.is_empty() {
                continue;
            }
            let pattern = owners.remove(0);
            for glob in globs_for(&pattern) {
                if let Ok(glob) = GlobBuilder::new(&glob).literal_separator(true).backslash_escape(true).build() {
                    globs.add(glob);
                    rule_of_glob.push(rules.len());
                }
            }
            rules.push(Rule {
                line,
                pattern,
                owners: if owners.is_empty() { defaults.clone() } else { owners },
                section,
            });
        }
        Self { path, rules, globs: globs.build().unwrap_or_default(), rule_of_glob }
    }
}

/// The words before a comment. A backslash keeps a space in its word.
fn words(text: &str) -> Vec<String> {
    let text = text.replace("\\ ", "\0");
    text.split_whitespace().take_while(|word| !word.starts_with('#')).map(|word| word.replace('\0', " ")).collect()
}

fn globs_for(pattern: &str) -> Vec<String> {
    let is_anchored = pattern.trim_end_matches('/').contains('/');
    let glob = format!("{}{}", if is_anchored { "" } else { "**/" }, pattern.trim_matches('/'));
    match pattern {
        "/" => vec!["**".to_owned()],
        _ if pattern.ends_with('/') => vec![format!("{glob}/**")],
        // Unlike in `.gitignore`, this leaves out the subfolders.
        _ if pattern.ends_with("/*") => vec![glob],
        _ => vec![format!("{glob}/**"), glob],
    }
}

#[cfg(test)]
mod tests {
    use super::CodeOwners;

    #[test]
    fn the_last_match_of_each_section_decides() {
        let text = "# all\n* @all\n*.js @js # front\n/build/logs/ @logs\ndocs/* @docs\napps/ @apps\n/apps/free\n\
            my\\ notes @me\n[Data][2] @data\n*.sql\n";
        let file = CodeOwners::parse("CODEOWNERS", text);
        for (path, owners) in [
            ("src/a.js", "@js"),
            ("build/logs/a/b.js", "@logs"),
            ("src/build/logs/a", "@all"),
            ("docs/a.md", "@docs"),
            ("docs/deep/a.md", "@all"),
            ("src/apps/a", "@apps"),
            ("apps/free/a", ""),
            ("my notes/a", "@me"),
            ("apps/a.sql", "@apps @data"),
        ] {
            assert_eq!(file.owners(path).join(" "), owners, "{path}");
        }
    }
}
