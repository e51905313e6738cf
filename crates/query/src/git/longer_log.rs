//! `log` from the checkout, where the snapshot's history does not reach.

use snapdex_analysis::Result;
use snapdex_snapshot::RepositoryId;

use super::fuller::{Fuller, PastEdit, steps};
use super::row::{LineCounts, Logged, Row, Status};
use super::target::Extent;
use super::{Question, Rows};

impl Question<'_> {
    /// `None` if the checkout can't say.
    pub(super) fn log_in_checkout(
        &mut self,
        checkout: &Fuller,
        repository: RepositoryId,
        extent: &Extent,
    ) -> Result<Option<Rows>> {
        let path = match extent {
            Extent::File(file, _) => file.path,
            Extent::Path(path) => path,
            Extent::Folder(path, _) => {
                let (rows, total) = self.commits_under(checkout, repository, Some(path))?;
                // Counting the lines would take a diff of every commit.
                (self.summary.commits, self.summary.churn) = (Some(total as u32), None);
                return Ok(Some((rows, total)));
            }
        };
        let Some(past) = checkout.past_of(path)? else { return Ok(None) };
        let (changes, churn) = if let Extent::File(file, Some(lines)) = extent {
            let Some(alignment) = checkout.align(self.context, file, &past)? else { return Ok(None) };
            (alignment.changes_to(lines.clone())?, None)
        } else {
            let hunks = past.iter().flat_map(|(_, edit)| edit.hunks.iter().flatten());
            let add = |sum: LineCounts, hunk: &snapdex_git::Hunk| LineCounts {
                added: sum.added + u64::from(hunk.added),
                removed: sum.removed + u64::from(hunk.removed),
            };
            (steps(&past), Some(hunks.fold(LineCounts::default(), add)))
        };
        (self.summary.commits, self.summary.churn) = (Some(changes.len() as u32), churn);
        let row = |&PastEdit(age, edit): &PastEdit| {
            let logged = self.logged(repository, checkout.line(&past[age as usize].0));
            Row::Commit(Logged { old_path: edit.old_path.clone(), ..logged })
        };
        Ok(Some((self.scope.page(&changes).map(row).collect(), changes.len())))
    }

    /// The commits that changed something in `folder`, or all of them.
    pub(super) fn commits_under(
        &self,
        checkout: &Fuller,
        repository: RepositoryId,
        folder: Option<&str>,
    ) -> Result<Rows> {
        let (ids, _) = checkout.subtree.ids_under(&checkout.head, folder)?;
        let commits = checkout.subtree.commits_with(&Vec::from_iter(self.scope.page(&ids).cloned()))?;
        Ok((
            commits.iter().map(|commit| Row::Commit(self.logged(repository, checkout.line(commit)))).collect(),
            ids.len(),
        ))
    }

    /// One commit in full, if it leads to a checkout's HEAD. Stashes and other branches are not shown.
    pub(super) fn commit_in_checkout(&mut self, id: &str) -> Result<Option<Rows>> {
        for repository in self.lookup.repositories() {
            let Some(checkout) = Fuller::of(self.context, repository, |_, _| true) else { continue };
            let (subtree, clone) = (&checkout.subtree, checkout.subtree.repository());
            let cuts = clone.shallow_commits()?;
            let is_shown = |found: &String| !cuts.contains(found) && clone.is_ancestor(found, &checkout.head);
            let Some(found) = clone.resolve(id).ok().filter(is_shown) else { continue };
            let commits = clone.first_parents(&found, 1)?;
            let (Some(commit), Some(edits)) = (commits.first(), subtree.edits(&commits, true)?.pop()) else { continue };
            // A snapshot of one folder does not tell what was done in the others.
            if edits.is_empty() && !subtree.prefix().is_empty() {
                continue;
            }
            let mut rows =
                vec![self.in_full(id, self.logged(repository, checkout.line(commit)), &checkout.message(commit))];
            rows.extend(edits.into_iter().map(|edit| {
                Row::Status(Status {
                    path: edit.path,
                    old_path: edit.old_path,
                    change: edit.kind.as_str(),
                    staged: None,
                })
            }));
            (self.summary.repo, self.summary.window) =
                (Some(self.context.view.repositories()[repository].clone()), None);
            return Ok(Some(self.page(rows)));
        }
        Ok(None)
    }
}
