//! What a registry is opened for.

/// What a registry is opened for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// Fetching.
    Read,
    /// Adding snapshots. A folder is created if need be.
    Publish,
    /// Removing snapshots.
    Prune,
}
