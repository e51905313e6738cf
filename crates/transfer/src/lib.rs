//! Keeps snapshots on disk, and moves them. It does not know what their tables mean.
//!
//! A snapshot is written into a [`Staging`] folder and then installed whole: in the [`Store`], where it becomes the
//! current one for a source folder, or at a place of the user's choice through an [`Output`]. Files are synced
//! before the rename that shows them, so a run that is killed at any moment leaves the previous snapshot in use.
//!
//! A [`SigningKey`] signs a snapshot, and a [`Registry`] or a [`Bundle`] carries it. On the other side its manifest is
//! [`Admitted`] first, against the [`Signers`] if any are set, and each file is then checked against that manifest.

#![deny(missing_docs)]

mod assembly;
mod bundle;
mod durable;
mod envelope;
mod error;
mod lease;
mod output;
mod registry;
mod signature;
mod staging;
mod store;
#[cfg(test)]
mod tests;
mod usage;

pub use assembly::{Moved, Progress};
pub use bundle::{Bundle, import};
pub use durable::write_atomically;
pub use envelope::{Admitted, Envelope};
pub use error::Error;
pub use lease::Lease;
pub use output::Output;
pub use registry::{Access, Credentials, Pruned, Publication, Reference, Registry, RegistryRetention};
pub use signature::{Signer, Signers, SigningKey};
pub use staging::Staging;
pub use store::{Current, Discarded, FolderLock, Garbage, Lineage, Reason, Retention, Store, StoredSnapshot};
pub use usage::disk_usage;

use snapdex_snapshot::MANIFEST;

/// The zstd level of registries and bundles. Most of a snapshot is compressed already, so a higher one gains little.
const COMPRESSION: i32 = 3;
