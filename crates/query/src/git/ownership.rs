//! `cochange` and `owners`: what and whom a change to the target is likely to concern.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use snapdex_analysis::Result;
use snapdex_analysis::history::{CodeOwners, MAX_FILES_IN_COMMIT, Together, authors_of, date};
use snapdex_model::is_within;
use snapdex_snapshot::RepositoryId;

use super::row::{Companion, Owner, Row};
use super::target::{Extent, Target, ages};
use super::{Question, Rows};
use crate::text::counted;

impl Question<'_> {
    pub(super) fn cochange(&mut self, written: &str) -> Result<Rows> {
        let Target { repository, extent } = self.target(written)?;
        let history = self.history(repository)?;
        let own = match &extent {
            Extent::File(file, _) => file.path,
            Extent::Folder(path, _) | Extent::Path(path) => path,
        };
        let ages = ages(&self.changes(history, &extent)?);
        let together = Together::of(history, ages.into_iter(), |path| is_within(path, own))?;
        self.summary.commits = Some(together.commits);
        if together.large_commits > 0 {
            let commits = counted(together.large_commits as usize, "commit");
            self.notes.push(format!("Not counted: {commits} of over {MAX_FILES_IN_COMMIT} files."));
        }
        let repo = &self.context.view.repositories()[repository];
        let rows = together.files.iter().map(|file| {
            Row::Companion(Companion { repo: repo.clone(), path: file.path.to_owned(), commits: file.commits })
        });
        Ok(self.page(rows.collect()))
    }

    pub(super) fn owners(&mut self, written: &str) -> Result<Rows> {
        let Target { repository, extent } = self.target(written)?;
        let mut owners = self.declared_owners(repository, &extent)?;
        if self.context.history(repository).is_some() {
            let history = self.history(repository)?;
            let ages = ages(&self.changes(history, &extent)?);
            self.summary.commits = Some(ages.len() as u32);
            owners.extend(authors_of(history, ages.into_iter())?.into_iter().map(|author| Owner::History {
                author: author.name.to_owned(),
                email: author.email.to_owned(),
                commits: author.commits,
                date: date(author.last_time),
            }));
        } else {
            self.notes.push("The snapshot has no history, so the authors are not known.".to_owned());
        }
        Ok(self.page(owners.into_iter().map(Row::Owner).collect()))
    }

    /// The rules that decide the target's files, the one with the most files first.
    fn declared_owners(&mut self, repository: RepositoryId, extent: &Extent) -> Result<Vec<Owner>> {
        let view = &self.context.view;
        let Some(declared) = CodeOwners::of(self.context, repository)? else {
            let is_whole =
                self.context.prefix_of(repository).is_empty() || self.context.checkout_of(repository).is_ok();
            self.notes.push(match is_whole {
                true => "The repository has no CODEOWNERS file.".to_owned(),
                false => "The snapshot is of a subfolder, so only a checkout can show its CODEOWNERS.".to_owned(),
            });
            return Ok(Vec::new());
        };
        let paths = match extent {
            Extent::File(file, _) => vec![file.path],
            Extent::Folder(_, files) => files.iter().map(|&file| view.path(file)).collect::<Result<_, _>>()?,
            Extent::Path(path) => vec![path.as_str()],
        };
        let mut by_line = BTreeMap::new();
        for rule in paths.iter().flat_map(|path| declared.rules(path)) {
            by_line.entry(rule.line).or_insert((rule, 0)).1 += 1;
        }
        if by_line.is_empty() {
            self.notes.push(format!("No rule in {} covers this.", declared.path));
        }
        let mut rules: Vec<_> = by_line.into_values().collect();
        rules.sort_by_key(|&(_, files)| Reverse(files));
        let owners = rules.into_iter().map(|(rule, files)| Owner::Codeowners {
            repo: view.repositories()[repository].clone(),
            path: declared.path.clone(),
            line: rule.line,
            pattern: rule.pattern.clone(),
            owners: rule.owners.clone(),
            files,
        });
        Ok(owners.collect())
    }
}
