//! A worktree's changes as a layer in memory. It writes nothing, and knows nothing of queries.
//!
//! [`Drift`] follows how a worktree differs from a snapshot. [`Overlay`] parses what differs into a layer, and lays
//! that over the snapshot's own.

#![deny(missing_docs)]

mod drift;
mod overlay;
#[cfg(test)]
mod tests;
mod watcher;

pub use drift::{Drift, Tracking};
pub use overlay::{MAX_OVERLAY_FILES, Overlay, Standing};
