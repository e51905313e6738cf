//! Cursors hold all their state, so that any replica can continue an answer.

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::{Error, Evidence, Result};

/// Makes and reads the cursors of one request over one state of the code. A cursor is an offset and two short
/// hashes, which catch mistakes and guard nothing secret.
pub(super) struct Cursors {
    code: String,
    request: String,
}

impl Cursors {
    pub fn new(evidence: &Evidence, request: &[u8]) -> Self {
        let short = |hash: u64| format!("{:06x}", hash >> 40);
        Self {
            code: short(xxh3_64_with_seed(evidence.snapshot.as_bytes(), evidence.edits_digest)),
            request: short(xxh3_64(request)),
        }
    }

    pub fn at(&self, offset: usize) -> String {
        format!("{offset}-{}{}", self.code, self.request)
    }

    pub fn offset(&self, cursor: &str) -> Result<usize> {
        let (offset, code, request) = parse(cursor.trim()).ok_or_else(|| {
            Error::argument("cursor", "this is not a cursor. Copy it from the last answer, or leave it out.")
        })?;
        if code != self.code {
            Err(Error::CursorOutdated)
        } else if request != self.request {
            Err(Error::CursorMismatch)
        } else {
            Ok(offset as usize)
        }
    }
}

fn parse(cursor: &str) -> Option<(u32, &str, &str)> {
    let (offset, hashes) = cursor.split_once('-').filter(|(_, hashes)| hashes.len() == 12)?;
    let (code, request) = hashes.split_at_checked(6)?;
    Some((offset.parse().ok()?, code, request))
}
