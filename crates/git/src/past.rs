//! The whole past of one file or folder, along first parents. A shallow clone's last commit seems to add every
//! file, so it is left out of all of this.

use crate::{ChangeKind, Commit, Error, FileEdit, Subtree};

impl Subtree {
    /// What each commit from `head` back did to the file that is at `path` there, under its earlier names too.
    pub fn past_of(&self, head: &str, path: &str) -> Result<Vec<(Commit, FileEdit)>, Error> {
        let (cuts, mut past) = (self.repository.shallow_commits()?, Vec::new());
        let mut next = Some((head.to_owned(), path.to_owned()));
        while let Some((head, path)) = next.take() {
            let selection = ["--first-parent", "--remove-empty", &head, "--", &self.pathspec(&path)?];
            let mut commits = self.repository.commits(&selection, usize::MAX)?;
            commits.retain(|commit| !cuts.contains(&commit.id));
            let own = |edits: Vec<FileEdit>| edits.into_iter().find(|edit| edit.path == path);
            for (edits, commit) in self.edits_at(&commits, true, Some(&path))?.into_iter().zip(commits) {
                let Some(edit) = own(edits) else { continue };
                if edit.kind != ChangeKind::Added {
                    past.push((commit, edit));
                    continue;
                }
                // Only the commit's other files show whether it was moved here.
                let whole = commit.parent.is_some().then(|| self.edits(std::slice::from_ref(&commit), true));
                let edit = whole.transpose()?.and_then(|mut edits| own(edits.pop()?)).unwrap_or(edit);
                next = commit.parent.clone().zip(edit.old_path.clone());
                past.push((commit, edit));
                break;
            }
        }
        Ok(past)
    }

    /// The ids of the commits from `head` back that changed something in `folder`, or with `None` of all of them.
    /// Also says whether the clone's cut was met.
    pub fn ids_under(&self, head: &str, folder: Option<&str>) -> Result<(Vec<String>, bool), Error> {
        let pathspec = folder.map(|folder| self.pathspec(folder)).transpose()?;
        let output =
            self.repository.run("rev-list", ["--first-parent", head, "--"].into_iter().chain(pathspec.as_deref()))?;
        let mut ids = Vec::from_iter(String::from_utf8_lossy(&output).lines().map(str::to_owned));
        let cuts = self.repository.shallow_commits()?;
        let is_cut = ids.pop_if(|last| cuts.contains(last)).is_some();
        Ok((ids, is_cut))
    }

    /// The commits with these ids, in their order.
    pub fn commits_with(&self, ids: &[String]) -> Result<Vec<Commit>, Error> {
        // Windows limits a command line to 32,767 characters.
        const AT_ONCE: usize = 400;
        let mut commits = Vec::new();
        for ids in ids.chunks(AT_ONCE) {
            // A count turns `--no-walk` off again, so this has to come after it.
            let selection = ["--no-walk=unsorted"].into_iter().chain(ids.iter().map(String::as_str)).chain(["--"]);
            commits.extend(self.repository.commits(&Vec::from_iter(selection), ids.len())?);
        }
        Ok(commits)
    }
}
