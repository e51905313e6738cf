//! The pipeline, from a folder to a snapshot. It knows nothing of queries.
//!
//! A [`Build`] [walks](walk) each [`Checkout`], and compares it with the previous snapshot through an [`Inventory`].
//! A [`LayerJob`] turns the [`Changes`] into a layer in two parallel passes: the first parses each file on its own,
//! and the second resolves names once every file's outline is known. A full build is the same job with nothing
//! below it, and so is the layer that holds uncommitted edits in memory.

#![deny(missing_docs)]

mod baseline;
mod build;
mod changes;
mod committed;
pub mod compiler;
mod coverage;
pub mod documents;
pub mod embedding;
mod error;
mod facts;
mod history;
mod id;
mod inputs;
mod layer;
mod link;
mod monitor;
mod ordered;
mod paths;
mod private_file;
mod provenance;
mod read;
mod rebase;
mod screen;
pub mod settings;
mod shard;
mod sparse;
mod stack;
mod stat_cache;
pub mod walk;

pub use baseline::Baseline;
pub use build::Built;
pub use changes::{Change, Changes, Inventory};
pub use committed::committed_name;
pub use error::{Error, Result};
pub use history::HistoryOptions;
pub use inputs::Build;
pub use layer::{CompilerEdges, LayerJob, Work};
pub use link::{LinkError, link};
pub use monitor::{Monitor, Progress};
pub use read::Identity;
pub use rebase::Rebase;
pub use screen::WorktreeRules;
pub use shard::{Checkout, Mode, ShardReport};
pub use stack::view_of;
pub use stat_cache::StatCache;
