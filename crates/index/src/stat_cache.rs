//! What was found in each file of a worktree, so that a file whose stamp is unchanged need not be read again.

use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use snapdex_syntax::EXTRACTOR_VERSION;

use crate::Identity;
use crate::walk::{Marks, SkipReason, Stamp, WalkedFile};

/// Changes with the layout of the entries.
const LAYOUT: u32 = 2;
const SECOND: i64 = 1_000_000_000;
/// File times advance in ticks of at most this, where they have fractions of a second at all.
const FINE_TICK: i64 = SECOND / 50;
const COARSE_TICK: i64 = 2 * SECOND;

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
        let parse = |bytes: Vec<u8>| {
            let (content, checksum) = bytes.split_last_chunk()?;
            (checksum_of(content) == *checksum).then(|| postcard::from_bytes(content).ok())?
        };
        std::fs::read(path).ok().and_then(parse).unwrap_or_default()
    }

    /// What [`load`](Self::load) reads.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = postcard::to_stdvec(self).unwrap_or_default();
        bytes.extend(checksum_of(&bytes));
        bytes
    }

    pub(crate) fn get(&self, file: &WalkedFile) -> Option<&Finding> {
        let (stamp, marks, finding) = self.entries.get(&file.path)?;
        (*stamp == file.stamp && *marks == file.marks).then_some(finding)
    }

    /// Keeps what was found in a file that was read after `read_after`, unless the file could change again without
    /// its stamp showing it.
    pub(crate) fn insert(&mut self, file: &WalkedFile, finding: &Finding, read_after: SystemTime) {
        let now = read_after.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_nanos() as i64);
        let written = file.stamp.changed_ns.max(file.stamp.modified_ns);
        let tick = if written % SECOND == 0 { COARSE_TICK } else { FINE_TICK };
        if written.saturating_add(tick) < now && *finding != Err(SkipReason::Unreadable) {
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

fn checksum_of(content: &[u8]) -> [u8; 8] {
    xxhash_rust::xxh3::xxh3_64_with_seed(content, u64::from(LAYOUT) << 32 | u64::from(EXTRACTOR_VERSION)).to_le_bytes()
}
