//! The owners that a repository declares, as GitHub and GitLab read them.

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use snapdex_git::{Side, Subtree};
use snapdex_snapshot::RepositoryId;

use crate::{Codebase, Result};

/// The first of these that exists counts.
const PLACES: [&str; 4] = [".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS"];
const GITLAB_PIPELINE: &str = ".gitlab-ci.yml";

/// A `CODEOWNERS` file. It needs no history.
#[derive(Debug, Clone)]
pub struct CodeOwners {
    /// Where it is, from the indexed folder.
    pub path: String,
    /// What stands before the index's paths in those of the rules.
    prefix: String,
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
    /// The number of its GitLab section, or 0.
    section: usize,
}

impl CodeOwners {
    /// The repository's file, if it has one. That of a subfolder lies above what was indexed, in the checkout.
    pub fn of(codebase: &Codebase, repository: RepositoryId) -> Result<Option<Self>> {
        let subtree = codebase.folders.get(&repository).and_then(|folder| Subtree::at(folder));
        if let Some(subtree) = subtree.filter(|subtree| !subtree.prefix().is_empty())
            && let Some(top) = Subtree::at(subtree.repository().root())
            && let Some(found) = Self::find(subtree.prefix(), |path| {
                Ok(top.file_at(&Side::Worktree, path)?.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()))
            })?
        {
            return Ok(Some(found));
        }
        let view = &codebase.view;
        Self::find("", |path| {
            Ok(view.file_at(repository, path)?.map(|file| view.text(file)).transpose()?.map(|text| text.to_string()))
        })
    }

    fn find(prefix: &str, read: impl Fn(&str) -> Result<Option<String>>) -> Result<Option<Self>> {
        for place in PLACES {
            let Some(text) = read(place)? else { continue };
            let text = text.trim_start_matches('\u{feff}');
            // Both hosts look in the top folder and in `docs`, and they read the same line differently.
            let has_gitlab_syntax = || text.lines().any(|line| line.starts_with('!') || heading(line).is_some());
            let is_gitlab = place.starts_with(".gitlab")
                || !place.starts_with(".github") && (has_gitlab_syntax() || read(GITLAB_PIPELINE)?.is_some());
            let path = format!("{}{place}", "../".repeat(prefix.matches('/').count()));
            return Ok(Some(Self::parse(path, prefix, text, is_gitlab)));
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

    /// The rules that decide the file at `path`: in each section the last that matches, or else one that excludes it.
    pub fn rules(&self, path: &str) -> Vec<&Rule> {
        let matches = self.globs.matches(format!("{}{path}", self.prefix));
        let mut rules = Vec::from_iter(matches.iter().map(|&glob| &self.rules[self.rule_of_glob[glob]]));
        rules.sort_by_key(|rule| (rule.section, rule.pattern.starts_with('!'), rule.line));
        rules.chunk_by(|left, right| left.section == right.section).filter_map(|rules| rules.last().copied()).collect()
    }

    /// A line that makes no sense is passed over, as the hosts do.
    fn parse(path: String, prefix: &str, text: &str, is_gitlab: bool) -> Self {
        let (mut rules, mut globs, mut rule_of_glob) = (Vec::new(), GlobSetBuilder::new(), Vec::new());
        let (mut names, mut section, mut defaults) = (Vec::new(), 0, Vec::new());
        for (text, line) in text.lines().map(str::trim).zip(1..) {
            if let Some((name, rest)) = heading(text) {
                // Sections with one name, in any letter case, are one.
                names.push(name.to_lowercase());
                section = 1 + names.iter().position(|known| Some(known) == names.last()).unwrap_or_default();
                defaults = words(rest);
                continue;
            }
            let mut owners = words(text);
            if owners.is_empty() || text.starts_with('!') && !is_gitlab {
                continue;
            }
            let pattern = owners.remove(0);
            for glob in if is_gitlab { vec![gitlab_glob(&pattern)] } else { github_globs(&pattern) } {
                if let Ok(glob) = GlobBuilder::new(&glob).literal_separator(true).backslash_escape(true).build() {
                    globs.add(glob);
                    rule_of_glob.push(rules.len());
                }
            }
            let owners = match owners {
                _ if pattern.starts_with('!') => Vec::new(),
                none if none.is_empty() => defaults.clone(),
                owners => owners,
            };
            rules.push(Rule { line, pattern, owners, section });
        }
        Self { path, prefix: prefix.to_owned(), rules, globs: globs.build().unwrap_or_default(), rule_of_glob }
    }
}

/// The name of the GitLab section that a line starts, and the text with its default owners.
fn heading(line: &str) -> Option<(&str, &str)> {
    let (inside, rest) = line.trim_start_matches('^').strip_prefix('[')?.rsplit_once(']')?;
    (rest.is_empty() || rest.starts_with(char::is_whitespace)).then_some((inside.split(']').next()?, rest))
}

/// The words before a comment. A backslash keeps a space in its word.
fn words(text: &str) -> Vec<String> {
    let text = text.replace("\\ ", "\0");
    text.split_whitespace().take_while(|word| !word.starts_with('#')).map(|word| word.replace('\0', " ")).collect()
}

/// Only a leading `/` ties a pattern to the top, and only a final one makes it a folder.
fn gitlab_glob(pattern: &str) -> String {
    let pattern = pattern.strip_prefix('!').unwrap_or(pattern);
    let glob = pattern.strip_prefix('/').map_or_else(|| format!("**/{pattern}"), str::to_owned);
    if pattern.ends_with('/') { format!("{glob}**") } else { glob }
}

fn github_globs(pattern: &str) -> Vec<String> {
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

    #[track_caller]
    fn check(files: &[(&str, &str)], expected: &[(&str, &str)]) {
        let read = |path: &str| Ok(files.iter().find(|file| file.0 == path).map(|file| file.1.to_owned()));
        let file = CodeOwners::find("", read).unwrap().unwrap();
        for (path, owners) in expected {
            assert_eq!(file.owners(path).join(" "), *owners, "{path}");
        }
    }

    #[test]
    fn on_github_the_last_match_decides() {
        let text = "# all\n* @all\n*.js @js # front\n/build/logs/ @logs\ndocs/* @docs\napps/ @apps\n/apps/free\n\
            my\\ notes @me\n";
        let expected = [
            ("src/a.js", "@js"),
            ("build/logs/a/b.js", "@logs"),
            ("src/build/logs/a", "@all"),
            ("docs/a.md", "@docs"),
            ("docs/deep/a.md", "@all"),
            ("src/docs/a.md", "@all"),
            ("src/apps/a", "@apps"),
            ("apps/free/a", ""),
            ("my notes/a", "@me"),
        ];
        check(&[("CODEOWNERS", text)], &expected);
    }

    #[test]
    fn on_gitlab_each_section_decides_and_can_exclude() {
        let text = "* @all\n!/free/\nfree/a @late\nlib/x.py @x\n/top @top\n[Data][2] @data\n*.sql\n!old.sql\n\
            [Docs]\n*.md @docs\n^[DATA] @new\n/db/\n";
        let expected = [
            ("deep/lib/x.py", "@x"),
            ("free/a", ""),
            ("top/a", "@all"),
            ("a.sql", "@all @data"),
            ("db/a.sql", "@all @new"),
            ("db/old.sql", "@all"),
        ];
        check(&[("CODEOWNERS", text)], &expected);
    }

    #[test]
    fn the_place_or_the_pipeline_tells_the_host() {
        let (rule, path) = ("lib/x.py @x\n", "deep/lib/x.py");
        check(&[(".gitlab/CODEOWNERS", rule)], &[(path, "@x")]);
        check(&[("docs/CODEOWNERS", rule), (".gitlab-ci.yml", "")], &[(path, "@x")]);
        check(&[(".github/CODEOWNERS", rule), (".gitlab-ci.yml", "")], &[(path, "")]);
    }
}
