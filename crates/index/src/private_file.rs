//! The form of the files that only save time, and that one release alone reads.

use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use snapdex_syntax::EXTRACTOR_VERSION;

/// Changes with the layout of any of them.
const LAYOUT: u32 = 2;

/// `None` if the file is missing, damaged or from another release.
pub(crate) fn load<T: DeserializeOwned>(path: &Path) -> Option<T> {
    let bytes = std::fs::read(path).ok()?;
    let (content, checksum) = bytes.split_last_chunk()?;
    (checksum_of(content) == *checksum).then(|| postcard::from_bytes(content).ok())?
}

pub(crate) fn to_bytes(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = postcard::to_stdvec(value).unwrap_or_default();
    bytes.extend(checksum_of(&bytes));
    bytes
}

fn checksum_of(content: &[u8]) -> [u8; 8] {
    xxhash_rust::xxh3::xxh3_64_with_seed(content, u64::from(LAYOUT) << 32 | u64::from(EXTRACTOR_VERSION)).to_le_bytes()
}
