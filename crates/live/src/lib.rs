//! Opens snapshots, and follows them and their worktree. It writes nothing, and knows nothing of queries.
//!
//! A [`Follower`] [finds](locate) the snapshots that a request is about, and keeps them [`Opened`] until newer ones
//! come. For each repository of the worktree's [`Workspace`], a [`Drift`] follows how the files differ from the
//! snapshot, and an [`Overlay`] parses what differs into a layer. A [`Comparison`] is the view with those layers on top.
//! A project with no snapshot gets one [`InMemory`].

#![deny(missing_docs)]

mod drift;
mod error;
mod follower;
pub mod locate;
mod memory;
mod opened;
mod overlay;
mod pool;
mod project;
#[cfg(test)]
mod tests;
mod tripwire;
mod watcher;
mod workspace;
mod worktree;

pub use drift::{Drift, Tracking};
pub use error::{Error, Result};
pub use follower::Follower;
pub use memory::InMemory;
pub use opened::Opened;
pub use overlay::{MAX_OVERLAY_FILES, Overlay, Standing};
pub use project::is_home_or_above;
pub use workspace::{Naming, Shard, Workspace, committed_name_of, name_of};
pub use worktree::{Comparison, Lag, Worktree};
