//! The options of a shard in the manifest.

use serde::{Deserialize, Serialize};
use snapdex_snapshot::Digest;
use snapdex_syntax::Limits;

use crate::compiler::Record;
use crate::history::HistoryOptions;

/// What decides a shard's content besides the files, as the manifest records it.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Options {
    pub exclude: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ignore_files: Option<Digest>,
    pub file_size: u64,
    pub limits: Limits,
    #[serde(default)]
    pub history: HistoryOptions,
    #[serde(flatten)]
    pub evidence: Record,
}
