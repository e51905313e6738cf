//! What the rules say of paths that need not be on disk: those of a diff, of old commits, or outside a sparse checkout.

use rustc_hash::FxHashMap;
use snapdex_git::{Access, Screen};
use snapdex_snapshot::{RepositoryId, View};

use super::error::WalkError;
use super::folder::{Entered, Folder};

/// The rules that a snapshot holds, for when there is no worktree.
#[derive(Debug)]
pub struct StoredRules {
    /// The snapshot.
    pub view: View,
    /// Whose rules they are.
    pub repository: RepositoryId,
    /// The patterns of the settings that it was indexed with.
    pub exclude: Vec<String>,
}

impl Screen for StoredRules {
    fn access(&self, paths: &[&str]) -> Result<Vec<Access>, String> {
        access(Folder::stored(self.view.only(self.repository), &self.exclude), paths)
    }
}

pub(super) fn access(top: Result<Folder, WalkError>, paths: &[&str]) -> Result<Vec<Access>, String> {
    let judged = top.map(Descent::new).and_then(|mut descent| paths.iter().map(|path| descent.access(path)).collect());
    judged.map_err(|error: WalkError| error.to_string())
}

/// Reads the rules of each folder on the way to some paths once.
pub(super) struct Descent<'a> {
    top: Folder,
    /// `None` for a folder that is excluded.
    entered: FxHashMap<&'a str, Option<Folder>>,
}

impl<'a> Descent<'a> {
    pub fn new(top: Folder) -> Self {
        Self { top, entered: FxHashMap::default() }
    }

    pub fn access(&mut self, path: &'a str) -> Result<Access, WalkError> {
        let parent = path.rsplit_once('/').map_or("", |(parent, _)| parent);
        if !self.entered.contains_key(parent) {
            self.enter_above(path)?;
        }
        Ok(match self.entered.get(parent).and_then(Option::as_ref) {
            Some(folder) if folder.excludes(path, false) => Access::Excluded,
            Some(folder) if folder.encrypts(&folder.marks(path)) => Access::Encrypted,
            Some(_) => Access::Open,
            None => Access::Excluded,
        })
    }

    /// Those of the `.snapdexignore` files that were met.
    pub fn digests(&self) -> impl Iterator<Item = u64> {
        self.entered.values().flatten().map(Folder::excludes_digest)
    }

    fn enter_above(&mut self, path: &'a str) -> Result<(), WalkError> {
        let mut above: Option<Folder> = None;
        for end in [0].into_iter().chain(path.match_indices('/').map(|(end, _)| end)) {
            let (folder, name) = (&path[..end], path[..end].rsplit('/').next().unwrap_or_default());
            if !self.entered.contains_key(folder) {
                let is_wanted = |above: &Folder| name != ".." && !above.excludes(folder, true);
                let next = if end == 0 {
                    Some(self.top.clone())
                } else {
                    above.filter(is_wanted).map(|above| above.child(name))
                };
                self.entered.insert(folder, next.map(Folder::enter_by_probing).transpose()?.and_then(Entered::folder));
            }
            above = self.entered[folder].clone();
        }
        Ok(())
    }
}
