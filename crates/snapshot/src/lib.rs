//! The snapshot format: writing it, mapping it and verifying it.
//!
//! A [`Snapshot`] is a folder with a [`Manifest`] and some [`Part`]s, each a folder of files with a hash for every
//! small block. A [`Blob`] is one mapped file, and checks each block before its first use. A [`Layer`] reads the
//! tables of a part where they lie, and a [`View`] stacks layers so that upper ones hide what they replace.
//! Most readers need only the `View`.
//!
//! [`LayerWriter`] fills a part, in memory or in the folder of a [`SnapshotWriter`]. Mapped files must not
//! change while open, so a snapshot is always written to a new folder.

#![deny(missing_docs)]

pub mod coverage;
mod digest;
mod error;
mod gaps;
pub mod history;
mod layer;
mod manifest;
mod packed;
mod part;
mod postings;
mod provenance;
mod rows;
mod snapshot;
pub mod table;
pub mod tables;
pub mod text;
mod trigrams;
mod verify;
mod version;
mod view;
mod write;

pub use digest::Digest;
pub use error::{Error, Result};
pub use gaps::Gaps;
pub use layer::{Frame, Layer};
pub use manifest::{
    Counts, FileEntry, HistoryEnd, HistoryEntry, MANIFEST, Manifest, Repository, SIGNATURE, SUMS, ScipCounts, name_key,
};
pub use packed::Packed;
pub use part::{Blob, Part, PartFile, PartWriter, lost_mappings};
pub use postings::{Postings, PostingsBuilder};
pub use provenance::{Difference, DifferenceKind, Loss, Provenance};
pub use rows::Rows;
pub use snapshot::Snapshot;
pub use trigrams::trigram;
pub use verify::{Verified, check_parts, verify};
pub use version::FORMAT_VERSION;
pub use view::{
    Edge, FileId, Numbering, OutsideName, RepositoryId, Shape, StoredFile, StoredImport, StoredOutsideUse,
    StoredReference, StoredRoute, StoredSymbol, Sweep, SweptFile, SymbolId, View, ViewLayer,
};
pub use write::{FileHeader, LayerWriter, PackedFacts, PreparedFile, SnapshotWriter};
