//! What was found in each file of a worktree, so that a file whose stamp is unchanged need not be read again.

use std::path::Path;
use std::time::SystemTime;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::walk::{Marks, SkipReason, Stamp, WalkedFile};
use crate::{Identity, private_file};

/// What reading a file showed.
pub type Finding = Result<Identity, SkipReason>;

/// Findings by path. It says nothing about any snapshot, so it serves them all, and losing it costs only time.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct StatCache {
    entries: FxHashMap<String, (Stamp, Marks, Finding)>,
}

impl StatCache {
    /// The cache in the file at `path`; an empty one if that is missing, damaged or from another release.
    pub fn load(path: &Path) -> Self {
        private_file::load(path).unwrap_or_default()
    }

    /// What [`load`](Self::load) reads.
    pub fn to_bytes(&self) -> Vec<u8> {
        private_file::to_bytes(self)
    }

    pub(crate) fn get(&self, file: &WalkedFile) -> Option<&Finding> {
        let (stamp, marks, finding) = self.entries.get(&file.path)?;
        (*stamp == file.stamp && *marks == file.marks).then_some(finding)
    }

    /// Keeps what was found in a file that was read after `read_after`, unless the file could change again without
    /// its stamp showing it.
    pub(crate) fn insert(&mut self, file: &WalkedFile, finding: &Finding, read_after: SystemTime) {
        if file.stamp.is_settled_by(read_after) && *finding != Err(SkipReason::Unreadable) {
            self.entries.insert(file.path.clone(), (file.stamp, file.marks.clone(), finding.clone()));
        }
    }

    /// Forgets all but these files, which are sorted by path.
    pub(crate) fn keep_only(&mut self, files: &[WalkedFile]) {
        if self.entries.len() > files.len() {
            self.entries.retain(|path, _| files.binary_search_by(|file| file.path.cmp(path)).is_ok());
        }
    }
}
