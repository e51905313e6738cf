//! Hashes that name things across layers and builds.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Names a symbol by where it is and what it is called, so that it survives edits around it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SymbolKey(pub u64);

impl SymbolKey {
    /// The part of a key that a file's text decides. `overload` tells namesakes in one file apart: it is empty
    /// for a name that is defined once, else the parameters, and an ordinal too where even those repeat.
    pub fn local(qualified_name: &str, overload: &str) -> u64 {
        hash_parts(0, &[qualified_name, overload])
    }

    /// The key of the symbol with this [local](Self::local) key in the file at `path`.
    pub fn new(path: &str, local: u64) -> Self {
        Self(hash_parts(1, &[path]) ^ local)
    }

    /// The local key that this one was made from, given its file's path.
    pub fn local_in(self, path: &str) -> u64 {
        Self::new(path, self.0).0
    }
}

/// Names a question that the resolver asked about other files, such as "who defines `total`?".
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct LookupKey(pub u64);

impl LookupKey {
    /// The key for the kind of question numbered `kind`, asked about `parts`.
    pub fn new(kind: u16, parts: &[&str]) -> Self {
        Self(hash_parts(kind.into(), parts))
    }
}

fn hash_parts(seed: u64, parts: &[&str]) -> u64 {
    parts.iter().fold(seed, |seed, part| xxh3_64_with_seed(part.as_bytes(), seed))
}
