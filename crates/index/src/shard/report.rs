//! What building a shard did.

use serde::Serialize;

use crate::Work;

/// How a shard was made.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// Every file was parsed.
    Full,
    /// The earlier base was kept, with a layer of changes on it.
    Delta,
    /// A new base was written, and only changed files were parsed.
    Compacted,
    /// The earlier layers were kept as they are.
    Unchanged,
}

/// What building a shard did.
#[derive(Debug, Clone)]
pub struct ShardReport {
    /// How it was made.
    pub mode: Mode,
    /// Why the earlier base could not be kept.
    pub reason: Option<String>,
    /// How much work it took.
    pub work: Work,
    /// The calls that language servers resolved.
    pub lsp_answers: usize,
}
