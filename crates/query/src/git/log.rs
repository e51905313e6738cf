//! `log` and `search`: commits from the snapshot, which the checkout may add to.

use std::cmp::Reverse;

use snapdex_analysis::history::churn_of;
use snapdex_analysis::{Error, Result};
use snapdex_snapshot::RepositoryId;
use snapdex_snapshot::history::{Change, Commit, History};

use super::fuller::{Fuller, Stored};
use super::row::{CommitLine, LineCounts, Logged, Row, Status};
use super::target::{Extent, Target, ages};
use super::{Question, Rows};
use crate::text::clip;

/// Git's shortest abbreviation by default.
const SHORTEST_ID: usize = 7;
const LONGEST_MATCH: usize = 200;
/// A commit's own row can't be split over pages, so under a budget its body is cut.
const LONGEST_BODY: usize = 1_500;

impl<'a> Question<'a> {
    pub(super) fn log(&mut self, written: Option<&str>) -> Result<Rows> {
        let Some(written) = written else { return self.whole_log() };
        let Target { repository, extent } = match self.target(written) {
            Err(Error::NotFound { .. })
                if written.len() >= SHORTEST_ID && written.bytes().all(|byte| byte.is_ascii_hexdigit()) =>
            {
                let id = written.to_ascii_lowercase();
                return match self.one_commit(&id) {
                    Err(absent @ Error::Unavailable { .. }) => self.commit_in_checkout(&id)?.ok_or(absent),
                    found => found,
                };
            }
            target => target?,
        };
        let from_checkout = |this: &mut Self, checkout: &Fuller| this.log_in_checkout(checkout, repository, &extent);
        self.or_from_checkout(repository, |this| this.stored_log(repository, &extent), from_checkout)
    }

    fn whole_log(&mut self) -> Result<Rows> {
        let stored = |this: &mut Self| {
            let commits = this.all_commits()?;
            let rows =
                this.scope.page(&commits).map(|&(repository, commit)| Row::Commit(this.logged(repository, commit)));
            Ok(((rows.collect(), commits.len()), this.scope.end() >= commits.len()))
        };
        let repositories = self.lookup.repositories();
        if repositories.len() != 1 {
            return stored(self).map(|(rows, _)| rows);
        }
        self.or_from_checkout(repositories.start, stored, |this, checkout| {
            let folder = (!checkout.subtree.prefix().is_empty()).then_some("");
            this.commits_under(checkout, repositories.start, folder).map(Some)
        })
    }

    fn stored_log(&mut self, repository: RepositoryId, extent: &Extent<'a>) -> Result<Stored> {
        let history = self.history(repository)?;
        let changes = self.changes(history, extent)?;
        let ages = ages(&changes);
        self.summary.commits = Some(ages.len() as u32);
        if history.entry().has_lines && !matches!(extent, Extent::File(_, Some(_))) {
            let churn = churn_of(&changes)?;
            self.summary.churn = Some(LineCounts { added: churn.added, removed: churn.removed });
        }
        let mut rows = Vec::new();
        for (position, &age) in self.scope.page(ages.iter().enumerate()) {
            let old_path = changes[position].old_path.filter(|_| !matches!(extent, Extent::Folder(..)));
            let logged = self.logged(repository, history.commit(age)?);
            rows.push(Row::Commit(Logged { old_path: old_path.map(str::to_owned), ..logged }));
        }
        let is_whole = match extent {
            Extent::File(file, _) => history.changes_of(file.path)?.last().is_some_and(Change::is_added),
            Extent::Path(_) => changes.last().is_some_and(Change::is_added),
            Extent::Folder(..) => false,
        };
        // The rows of several definitions follow one another, so each one's count has to be the same on every page.
        let reaches_end = self.scope.end() >= ages.len() || self.meant.is_some();
        Ok(((rows, ages.len()), reaches_end && !is_whole))
    }

    /// Commits with every word in their subject come first, and then the newest.
    pub(super) fn search(&mut self, query: &str) -> Result<Rows> {
        self.summary.target = Some(query.to_owned());
        let words: Vec<String> = query.split_whitespace().map(str::to_lowercase).collect();
        let words_in = |text: &str| {
            let text = text.to_lowercase();
            words.iter().filter(|word| text.contains(word.as_str())).count()
        };
        let mut found = self.all_commits()?;
        found.retain(|(_, commit)| words_in(&format!("{}\n{}", commit.message, commit.author)) == words.len());
        found.sort_by_cached_key(|(_, commit)| words_in(commit.subject()) < words.len());
        let row = |&(repository, commit): &(RepositoryId, Commit)| {
            let lines = commit.message.lines().skip(1).filter(|_| words_in(commit.subject()) < words.len());
            let best = lines.filter(|line| words_in(line) > 0).min_by_key(|line| Reverse(words_in(line)));
            let body = clip(best.unwrap_or_default().trim(), LONGEST_MATCH).into_owned();
            Row::Commit(Logged { body, ..self.logged(repository, commit) })
        };
        Ok((self.scope.page(&found).map(row).collect(), found.len()))
    }

    /// The commit with its whole message, and then its files.
    fn one_commit(&mut self, id: &str) -> Result<Rows> {
        let mut found = self.all_commits()?;
        found.retain(|(_, commit)| commit.id.starts_with(id));
        let (repository, commit) = match found[..] {
            [only] => only,
            [] => {
                let cause = format!("the snapshot's history, which follows first parents, has no commit {id}");
                return Err(Error::unavailable(cause, "In a checkout, ask for `diff` with it as range"));
            }
            _ => {
                let choices = found.iter().map(|(_, commit)| commit.id.to_owned()).collect();
                return Err(Error::Ambiguous { name: id.to_owned(), count: found.len(), choices });
            }
        };
        let mut rows = vec![self.in_full(id, self.logged(repository, commit), commit.message)];
        let changes = self.context.history(repository).map(|history| history.changes_in(commit.age)).transpose()?;
        rows.extend(changes.iter().flatten().map(file_row));
        Ok(self.page(rows))
    }

    /// Makes the answer one about a single commit, and gives its row.
    pub(super) fn in_full(&mut self, id: &str, logged: Logged, message: &str) -> Row {
        self.notes.clear();
        self.summary.target = Some(format!("commit {id}"));
        let body = message.split_once('\n').map_or("", |(_, body)| body.trim());
        let body = clip(body, self.scope.max_tokens.map_or(usize::MAX, |_| LONGEST_BODY)).into_owned();
        Row::Commit(Logged { body, ..logged })
    }

    /// The commits of every repository that has a history, newest first.
    fn all_commits(&mut self) -> Result<Vec<(RepositoryId, Commit<'a>)>> {
        let (context, repositories) = (self.context, self.lookup.repositories());
        let known = repositories.clone().filter_map(|repository| Some((repository, context.history(repository)?)));
        let mut histories: Vec<(_, &History)> = known.collect();
        if histories.len() > 1 {
            self.notes.push("Each repository's history holds a window of commits. Give `repo` to see its size.".into());
        } else if let Some(only) = histories.first().map(|&(only, _)| only).or(repositories.clone().next()) {
            histories = vec![(only, self.history(only)?)];
        }
        let mut commits = Vec::new();
        for &(repository, history) in &histories {
            context.stop.check()?;
            for age in history.ages() {
                let commit = history.commit(age)?;
                if commit.files > 0 || history.entry().folder.is_empty() {
                    commits.push((repository, commit));
                }
            }
        }
        if histories.len() > 1 {
            commits.sort_by_key(|(_, commit)| Reverse(commit.time));
        }
        Ok(commits)
    }

    pub(super) fn logged(&self, repository: RepositoryId, commit: impl Into<CommitLine>) -> Logged {
        let repo = Some(self.context.view.repositories()[repository].clone());
        Logged { repo, commit: commit.into(), old_path: None, body: String::new() }
    }
}

fn file_row(change: &Change) -> Row {
    let kind = match change.old_path {
        Some(_) => "renamed",
        None if change.is_added() => "added",
        None if change.is_deleted() => "deleted",
        None => "modified",
    };
    let (path, old_path) = (change.path.to_owned(), change.old_path.map(str::to_owned));
    Row::Status(Status { path, old_path, change: kind, staged: None })
}
