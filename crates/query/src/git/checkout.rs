//! `status` and `branch`: where the checkout stands.

use snapdex_analysis::{Error, Result};
use snapdex_git::{ChangeKind, Commit, Divergence, FileStatus, Mailmap, Subtree};

use super::fuller::commit_line;
use super::row::{Base, Checkout, Logged, Row, Status};
use super::{Question, Rows};
use crate::text::listed;

impl Question<'_> {
    pub(super) fn status(&mut self, written: Option<&str>) -> Result<Rows> {
        let subtree = self.described_checkout()?;
        let within = self.path_inside(written.unwrap_or_default())?;
        let mut files = subtree.status(&within)?;
        files.sort_by_key(|file| file.unstaged != Some(ChangeKind::Conflicted));
        self.summary.target = Some(within).filter(|within| !within.is_empty());
        Ok(self.page(files.into_iter().map(status_row).collect()))
    }

    pub(super) fn branch(&mut self, written: Option<&str>) -> Result<Rows> {
        let subtree = self.described_checkout()?;
        let repository = subtree.repository();
        let name = if written.is_some() { written } else { repository.usual_base()? };
        let base = name.map(|name| repository.resolve(name)).transpose()?;
        let (Some(name), Some(base), Some(head)) = (name, base, repository.head()?) else {
            self.notes.push("There is nothing to compare. Make a commit, or give a branch as target.".to_owned());
            return Ok(Rows::default());
        };
        if !repository.shallow_commits()?.is_empty() {
            self.notes.push("The clone is shallow, so the counts and the merge base may be off.".to_owned());
        }
        let found = repository.divergence(&head, &base)?;
        let (commits, mailmap) =
            (repository.commits_since(&base, &head, self.scope.end())?, repository.mailmap(&head)?);
        let Divergence { merge_base, ahead, behind } = found;
        self.summary.base = Some(Base { name: name.to_owned(), merge_base, ahead, behind });
        Ok((self.scope.page(&commits).map(|commit| commit_row(commit, &mailmap)).collect(), ahead as usize))
    }

    /// The one checkout that the request can be about.
    pub(super) fn checkout(&mut self) -> Result<Subtree> {
        let (names, repositories) = (self.context.view.repositories(), self.lookup.repositories());
        let present: Vec<_> = repositories.clone().filter(|each| self.context.folders.contains_key(each)).collect();
        let repository = match present[..] {
            [] => repositories.start,
            [only] => only,
            _ => {
                let names = listed(&Vec::from_iter(present.iter().map(|&each| &names[each])), 20);
                return Err(Error::argument("repo", format!("this is about one checkout. Name one of {names}.")));
            }
        };
        self.summary.repo = names.get(repository).cloned();
        self.context.checkout_of(repository)
    }

    fn described_checkout(&mut self) -> Result<Subtree> {
        let subtree = self.checkout()?;
        let repository = subtree.repository();
        let (branch, commit, operation) = (repository.branch()?, repository.head()?, repository.operation());
        self.summary.checkout = Some(Checkout { branch, commit, operation });
        Ok(subtree)
    }
}

fn status_row(FileStatus { path, old_path, staged, unstaged }: FileStatus) -> Row {
    let (change, staged) = match (staged, unstaged) {
        (None, None) => ("untracked", "none"),
        (None, Some(kind)) => (kind.as_str(), "none"),
        (Some(kind), None) => (kind.as_str(), "all"),
        (Some(_), Some(kind @ ChangeKind::Deleted)) | (Some(kind), Some(_)) => (kind.as_str(), "part"),
    };
    Row::Status(Status { path, old_path, change, staged: Some(staged) })
}

fn commit_row(commit: &Commit, mailmap: &Mailmap) -> Row {
    Row::Commit(Logged { repo: None, commit: commit_line(commit, mailmap, false), old_path: None, body: String::new() })
}
