//! Keeps snapshots on disk, and moves them. It does not know what their tables mean.
//!
//! A snapshot is written into a [`Staging`] folder and then installed whole: in the [`Store`], where it becomes the
//! current one for a source folder, or at a place of the user's choice through an [`Output`]. Files are synced
//! before the rename that shows them, so a run that is killed at any moment leaves the previous snapshot in use.

#![deny(missing_docs)]

mod durable;
mod error;
mod lease;
mod output;
mod staging;
mod store;
#[cfg(test)]
mod tests;
mod usage;

pub use durable::write_atomically;
pub use error::Error;
pub use lease::Lease;
pub use output::Output;
pub use staging::Staging;
pub use store::{Current, Discarded, FolderLock, Garbage, Reason, Retention, Store, StoredSnapshot};
pub use usage::disk_usage;

/// The file that every snapshot has, and that lists the others.
const MANIFEST: &str = "manifest.json";
