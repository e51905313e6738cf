//! The version of the format.

/// The version of the layout that this release writes.
pub const FORMAT_VERSION: u64 = 2;
