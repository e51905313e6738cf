//! The checkout's history, for a question that goes past either end of the snapshot's.

use snapdex_analysis::history::date;
use snapdex_analysis::{Error, Result};
use snapdex_git::{ChangeKind, Commit, FileEdit, Mailmap, Repository, Side, Subtree};
use snapdex_snapshot::history::{History, Hunk};
use snapdex_snapshot::{HistoryEnd, RepositoryId, StoredFile};
use snapdex_syntax::source::{commit_message, name_without_host, text_with_lines_of_git};

use super::lines::{Alignment, Step, hunks_between};
use super::row::{CommitLine, Window};
use super::{Question, Rows};
use crate::Context;

/// A checkout with the commit that it is at.
pub(super) struct Fuller {
    pub subtree: Subtree,
    pub head: String,
    mailmap: Mailmap,
    /// The snapshot keeps e-mail addresses, so they are shown from here too.
    shows_addresses: bool,
}

/// One of a file's [past](Subtree::past_of) edits, with its position among them.
#[derive(Clone, Copy)]
pub(super) struct PastEdit<'a>(pub u32, pub &'a FileEdit);

/// An answer from the snapshot's history, and whether older commits could add to this page of it.
pub(super) type Stored = (Rows, bool);

impl Step for PastEdit<'_> {
    fn age(&self) -> u32 {
        self.0
    }

    fn is_added(&self) -> bool {
        self.1.kind == ChangeKind::Added
    }

    fn hunks(&self) -> Result<Option<Vec<Hunk>>> {
        let convert = |&snapdex_git::Hunk { start, removed, added }: &_| Hunk { start, removed, added };
        Ok(self.1.hunks.as_ref().map(|hunks| hunks.iter().map(convert).collect()))
    }
}

impl Question<'_> {
    /// The `stored` answer, unless the checkout has commits that it lacks and `ask` can make an answer of them.
    /// Git takes far longer than the snapshot, so it is asked only then.
    pub(super) fn or_from_checkout(
        &mut self,
        repository: RepositoryId,
        stored: impl FnOnce(&mut Self) -> Result<Stored>,
        ask: impl FnOnce(&mut Self, &Fuller) -> Result<Option<Rows>>,
    ) -> Result<Rows> {
        let (earlier_notes, stored) = (self.notes.len(), stored(self));
        let wants_older = match &stored {
            Ok((_, wants_older)) => *wants_older,
            Err(Error::Unavailable { .. }) => true,
            Err(_) => return stored.map(|(rows, _)| rows),
        };
        let has_more = |fuller: &Fuller, history: &History| fuller.has_more_than(history, wants_older);
        let Some(fuller) = Fuller::of(self.context, repository, has_more) else { return stored.map(|(rows, _)| rows) };
        let (rows, chain) = std::thread::scope(|scope| {
            let chain = scope.spawn(|| fuller.subtree.ids_under(&fuller.head, None));
            (ask(self, &fuller), chain.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        });
        self.context.stop.check()?;
        match rows.and_then(|rows| Ok(rows.zip(Some(chain?)))) {
            Ok(Some((rows, (ids, is_cut)))) => {
                let end = if is_cut { HistoryEnd::Shallow } else { HistoryEnd::Root };
                self.notes.truncate(earlier_notes);
                self.describe(repository, Window { head: fuller.head, commits: ids.len() as u32, end });
                return Ok(rows);
            }
            Ok(None) => {}
            Err(error) => self.notes.push(format!("The checkout's further commits could not be read: {error}")),
        }
        stored.map(|(rows, _)| rows)
    }
}

impl Fuller {
    /// The repository's checkout, if it has one that `is_wanted`. A partial clone lacks the old versions of files, and
    /// whoever indexed with no history wants none shown.
    pub fn of(
        context: &Context,
        repository: RepositoryId,
        is_wanted: impl FnOnce(&Self, &History) -> bool,
    ) -> Option<Self> {
        let (history, subtree) = (context.history(repository)?, context.checkout_of(repository).ok()?);
        let head = subtree.repository().head().ok()??;
        let mut commits = history.ages().filter_map(|age| history.commit(age).ok());
        let shows_addresses =
            commits.find(|commit| !commit.author.is_empty()).is_some_and(|commit| !commit.email.is_empty());
        let fuller = Self { subtree, head, mailmap: Mailmap::default(), shows_addresses };
        let fuller =
            Some(fuller).filter(|fuller| is_wanted(fuller, history) && !fuller.subtree.repository().is_partial())?;
        Some(Self { mailmap: fuller.subtree.repository().mailmap(&fuller.head).ok()?, ..fuller })
    }

    /// A shallow clone has more only if it reaches back as far as the snapshot's history does.
    fn has_more_than(&self, history: &History, wants_older: bool) -> bool {
        let (clone, boundary) = (self.subtree.repository(), history.entry().boundary.as_ref());
        let has_moved = history.head() != self.head;
        let reaches = |cuts: Vec<String>| {
            cuts.is_empty() || boundary.is_some_and(|id| (has_moved || !cuts.contains(id)) && clone.resolve(id).is_ok())
        };
        (has_moved || wants_older && boundary.is_some()) && clone.shallow_commits().is_ok_and(reaches)
    }

    /// The edits of the file at `path`, newest first. `None` for a submodule's file, whose commits are not these.
    pub fn past_of(&self, path: &str) -> Result<Option<Vec<(Commit, FileEdit)>>> {
        let top = self.subtree.repository().root().join(self.subtree.prefix());
        let is_nested = path.match_indices('/').any(|(end, _)| Repository::open(&top.join(&path[..end])).is_some());
        Ok((!is_nested).then(|| self.subtree.past_of(&self.head, path)).transpose()?)
    }

    /// The way back from the view's text through `past`. `None` if git counts the file's lines otherwise.
    pub fn align<'p>(
        &self,
        context: &Context,
        file: &StoredFile,
        past: &'p [(Commit, FileEdit)],
    ) -> Result<Option<Alignment<PastEdit<'p>>>> {
        let bytes = self.subtree.file_at(&Side::Commit(self.head.clone()), file.path)?.unwrap_or_default();
        let committed = text_with_lines_of_git(file.path, bytes);
        let (text, changes) = (context.view.text(file.id)?, steps(past));
        Ok(committed.map(|committed| Alignment { uncommitted: hunks_between(&committed, &text), changes }))
    }

    pub fn line(&self, commit: &Commit) -> CommitLine {
        commit_line(commit, &self.mailmap, self.shows_addresses)
    }

    pub fn message(&self, commit: &Commit) -> String {
        commit_message(&commit.message, self.shows_addresses)
    }
}

pub(super) fn steps(past: &[(Commit, FileEdit)]) -> Vec<PastEdit<'_>> {
    past.iter().zip(0..).map(|((_, edit), age)| PastEdit(age, edit)).collect()
}

/// A commit from git, masked as one in a snapshot is.
pub(super) fn commit_line(commit: &Commit, mailmap: &Mailmap, shows_addresses: bool) -> CommitLine {
    let (author, email) = match mailmap.author(commit) {
        (name, email) if shows_addresses => (name, email),
        (name, _) => (name_without_host(name), ""),
    };
    let subject = commit_message(&commit.message, shows_addresses).lines().next().unwrap_or_default().to_owned();
    let (author, email) = (author.to_owned(), email.to_owned());
    CommitLine { commit: commit.id.clone(), date: date(commit.time), author, email, subject }
}
