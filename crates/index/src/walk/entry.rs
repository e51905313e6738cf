//! What a walk says about one path.

use std::fmt;
use std::fs::Metadata;
use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

use serde::de::value::{self, StrDeserializer};
use serde::{Deserialize, Serialize};
use snapdex_syntax::source::is_secret_file;

use super::attributes::Marks;
use crate::paths::is_scip;

const SECOND: i64 = 1_000_000_000;
/// File times advance in ticks of at most this, where they have fractions of a second at all.
const FINE_TICK: i64 = SECOND / 50;
const COARSE_TICK: i64 = 2 * SECOND;

/// A regular file to index.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct WalkedFile {
    /// Its path, relative to the root, with `/`.
    pub path: String,
    /// Its size and times, taken before anything read it.
    pub stamp: Stamp,
    /// What `.gitattributes` says about it.
    pub marks: Marks,
}

/// What changes when a file is written. While it stays the same, the file need not be read again.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    /// The size in bytes.
    pub size: u64,
    /// When the content was last written, in nanoseconds since 1970. Tools can set this at will.
    pub modified_ns: i64,
    /// When the inode last changed, which no tool can set; where there is no such time, when the file was created.
    pub changed_ns: i64,
    /// The inode's number, or 0 where there is none.
    pub inode: u64,
}

impl Stamp {
    /// The stamp of the file that `path` leads to, if there is one.
    pub fn at(path: &Path) -> Option<Self> {
        path.metadata().ok().map(|metadata| Self::of(&metadata))
    }

    /// Whether any write after `time` would change it. One in the same tick as the last write might not.
    pub(crate) fn is_settled_by(&self, time: SystemTime) -> bool {
        let written = self.changed_ns.max(self.modified_ns);
        let tick = if written % SECOND == 0 { COARSE_TICK } else { FINE_TICK };
        written.saturating_add(tick) < nanoseconds(time)
    }

    /// The stamp of a file with this metadata.
    pub fn of(metadata: &Metadata) -> Self {
        #[cfg(unix)]
        let (changed_ns, inode) = {
            use std::os::unix::fs::MetadataExt;
            (metadata.ctime().saturating_mul(1_000_000_000).saturating_add(metadata.ctime_nsec()), metadata.ino())
        };
        #[cfg(not(unix))]
        let (changed_ns, inode) = (metadata.created().map_or(0, nanoseconds), 0);
        Self { size: metadata.len(), modified_ns: metadata.modified().map_or(0, nanoseconds), changed_ns, inode }
    }
}

fn nanoseconds(time: SystemTime) -> i64 {
    time.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_nanos().try_into().unwrap_or(i64::MAX))
}

/// A path that is not in the index, and why.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Skipped {
    /// The path, relative to the root, with `/`.
    pub path: String,
    /// Why it was skipped.
    pub reason: SkipReason,
}

/// Why a path is not in the index.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SkipReason {
    /// It is not text. Only reading it shows this.
    Binary,
    /// It is a key, a file of credentials, or an environment file that git does not track.
    Secret,
    /// It is over the limit on size.
    TooLarge,
    /// It is a symbolic link. A target under the root is indexed at its own path.
    Symlink,
    /// It is a FIFO, a socket or a device.
    SpecialFile,
    /// Its name is not UTF-8.
    PathNotUtf8,
    /// The system would not list or read it.
    Unreadable,
    /// It is another worktree of a repository that is indexed already.
    LinkedWorktree,
    /// Git stores it encrypted.
    Encrypted,
    /// It is tracked, and a sparse checkout leaves it off the disk.
    SparseCheckout,
    /// It is a submodule that is not checked out.
    AbsentSubmodule,
}

impl SkipReason {
    pub(super) fn of(path: &str, metadata: &Metadata, max_file_size: u64) -> Option<Self> {
        if metadata.is_symlink() {
            Some(Self::Symlink)
        } else if !metadata.is_file() {
            Some(Self::SpecialFile)
        } else if is_secret_file(path, &[]) {
            Some(Self::Secret)
        } else if is_scip(path) {
            Some(Self::Binary)
        } else {
            (metadata.len() > max_file_size).then_some(Self::TooLarge)
        }
    }

    /// The reason with this name.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::deserialize(StrDeserializer::<value::Error>::new(name)).ok()
    }

    /// The name that manifests and answers use.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Binary => "binary",
            Self::Secret => "secret",
            Self::TooLarge => "too_large",
            Self::Symlink => "symlink",
            Self::SpecialFile => "special_file",
            Self::PathNotUtf8 => "path_not_utf8",
            Self::Unreadable => "unreadable",
            Self::LinkedWorktree => "linked_worktree",
            Self::Encrypted => "encrypted",
            Self::SparseCheckout => "sparse_checkout",
            Self::AbsentSubmodule => "absent_submodule",
        }
    }
}

impl fmt::Display for SkipReason {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}
