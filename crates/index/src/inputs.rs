//! What every step of a build is given.

use std::path::PathBuf;

use snapdex_snapshot::{Manifest, Snapshot};

use crate::Monitor;
use crate::embedding::Embedding;

/// How to build a snapshot.
pub struct Build<'a> {
    /// A snapshot whose layers and facts may be used again.
    pub previous: Option<&'a Snapshot>,
    /// What gives symbols their vectors.
    pub embedding: Option<&'a Embedding>,
    /// Whether vectors were asked for, and their model could not be had.
    pub has_lost_vectors: bool,
    /// Whether the snapshot is meant to leave the machine, so that a base which must not is replaced at once.
    pub is_outgoing: bool,
    /// Folders that are never indexed, such as the store.
    pub skip_folders: &'a [PathBuf],
    /// Whether edges between the repositories are left to [`link`](crate::link()).
    pub is_shard: bool,
    /// The number of threads.
    pub jobs: usize,
    /// Takes progress, timings and warnings.
    pub monitor: &'a Monitor<'a>,
}

impl Build<'_> {
    /// The model as the manifest describes it.
    pub(crate) fn model(&self) -> Option<serde_json::Value> {
        self.embedding.map(Embedding::manifest_entry)
    }
}

/// Where an earlier snapshot has the repository `name`. Parts hold no name, so a lone one serves under any.
pub(crate) fn position_of(manifest: &Manifest, name: &str) -> Option<usize> {
    match manifest.repositories.as_slice() {
        [_] => Some(0),
        several => several.iter().position(|repository| repository.is_named(name)),
    }
}
