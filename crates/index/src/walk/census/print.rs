//! What a census keeps of each entry: enough to tell that it has not changed.

use std::fs::Metadata;
use std::io::{Error, ErrorKind};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::walk::Stamp;

/// The digest of a stamp, or one of a few fixed values.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Print(#[serde(with = "postcard::fixint::le")] u64);

impl Print {
    /// It could not be looked at, or could be written again without its stamp showing that. It vouches for nothing.
    pub const DOUBTFUL: Self = Self(0);
    /// Nothing is there.
    pub const ABSENT: Self = Self(1);
    /// A folder, whose entries have a listing of their own if they count.
    pub const FOLDER: Self = Self(2);
    /// A file that the rules leave out, so that only its name counts.
    pub const IGNORED: Self = Self(3);

    /// The print of a stamp that was taken after `since`.
    pub fn of(stamp: &Stamp, since: SystemTime) -> Self {
        if !stamp.is_settled_by(since) {
            return Self::DOUBTFUL;
        }
        let fields = [stamp.size, stamp.modified_ns as u64, stamp.changed_ns as u64, stamp.inode];
        Self(xxh3_64(fields.map(u64::to_le_bytes).as_flattened()) | 1 << 63)
    }

    /// The print of a file or a folder, from a look at it after `since`.
    pub fn of_entry(metadata: Result<&Metadata, &Error>, since: SystemTime) -> Self {
        match metadata {
            Ok(metadata) if metadata.is_dir() => Self::FOLDER,
            Ok(metadata) => Self::of(&Stamp::of(metadata), since),
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Self::ABSENT,
            Err(_) => Self::DOUBTFUL,
        }
    }

    pub fn vouches_for(self, now: Self) -> bool {
        self == now && self != Self::DOUBTFUL
    }
}
