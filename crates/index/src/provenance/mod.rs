//! Works out how a shard's files stand to their commit, and whether its base may leave the machine.

mod base;
mod differences;

use std::path::Path;
use std::time::SystemTime;

use snapdex_git::{Access, Screen, Subtree};
use snapdex_snapshot::{Provenance, Repository, View};

use crate::committed::Committed;
use crate::walk::{Walk, Walker};
use crate::{Error, Result};

/// A shard whose layers have been written, and the folder that they were made from.
pub(crate) struct Indexed<'a> {
    pub view: &'a View,
    pub walker: &'a Walker,
    pub walk: &'a Walk,
    /// When the walk began.
    pub started: SystemTime,
    pub max_file_size: u64,
    /// The user's folder, which is not the walker's if the files are [committed](Self::committed).
    pub root: &'a Path,
    pub commit: Option<&'a str>,
    pub committed: Option<&'a Committed>,
}

impl Indexed<'_> {
    /// `kept` is the earlier entry whose base the shard still has. `is_unchanged` says that all else is the same too.
    pub fn provenance(&self, kept: Option<&Repository>, is_unchanged: bool) -> Result<Provenance> {
        let subtree = self.walk.repository.as_ref().and_then(|_| Subtree::at(self.root));
        let folder = subtree.as_ref().map_or("", Subtree::prefix).to_owned();
        let kept = kept.and_then(|kept| Some((kept.commit.as_deref(), kept.provenance.as_ref()?)));
        let kept = kept.filter(|(_, earlier)| earlier.folder == folder);
        if let Some((commit, earlier)) = kept
            && is_unchanged
            && commit.is_some()
            && commit == self.commit
            && earlier.is_clean()
        {
            return Ok(earlier.clone());
        }

        let mut provenance = Provenance { folder, ..Provenance::default() };
        match (self.committed, &subtree) {
            (Some(committed), _) => {
                provenance.differences = Some(Vec::new());
                provenance.absent_submodules.clone_from(&committed.absent_submodules);
            }
            (None, Some(subtree)) => match self.differences(subtree) {
                Ok((differences, absent)) => {
                    (provenance.differences, provenance.absent_submodules) = (Some(differences), absent)
                }
                // Queries need no git, so they are not denied a snapshot. It can't be published.
                Err(Error::Git(_)) => {}
                Err(error) => return Err(error),
            },
            (None, None) => provenance.differences = self.walk.repository.is_none().then(Vec::new),
        }
        let folders = provenance.absent_submodules.iter().map(|path| format!("{path}/"));
        let wanted = self.split_excluded(folders.collect())?.0;
        provenance.absent_submodules = wanted.iter().map(|folder| folder.trim_end_matches('/').to_owned()).collect();
        provenance.absent_submodules.sort();
        let at_commit = subtree.as_ref().zip(self.commit);
        provenance.commit_time =
            at_commit.and_then(|(subtree, commit)| subtree.repository().commit_time(commit).ok()?);
        if self.view.layers().len() == 1 && provenance.is_clean() {
            provenance.base_commit = self.commit.map(str::to_owned);
        } else {
            provenance.base_commit = at_commit.zip(kept).and_then(|((subtree, commit), (earlier_commit, earlier))| {
                // A shallow clone can't see far back, but the earlier snapshot has made the same check.
                let is_ancestor = |ancestor: &str| subtree.repository().is_ancestor(ancestor, commit);
                earlier.base_commit.clone().filter(|base| earlier_commit.is_some_and(is_ancestor) || is_ancestor(base))
            });
            let objection = self.objection_to_base(subtree.as_ref(), provenance.base_commit.as_deref())?;
            provenance.needs_new_base = objection.map(str::to_owned);
        }
        Ok(provenance)
    }

    /// The paths that the rules let in, and those that they exclude. None has to exist.
    fn split_excluded(&self, paths: Vec<String>) -> Result<(Vec<String>, Vec<String>)> {
        if paths.is_empty() {
            return Ok(Default::default());
        }
        let access = self.walker.access(&Vec::from_iter(paths.iter().map(String::as_str)));
        let mut access = access.map_err(snapdex_git::Error::Rules)?.into_iter();
        Ok(paths.into_iter().partition(|_| access.next() != Some(Access::Excluded)))
    }
}
