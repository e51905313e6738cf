//! Turns words into vectors, and says what a vector index must do. It knows nothing of code or of snapshots.
//!
//! A static model is a [`TokenTable`]: one row of numbers per token, and no inference. A word's vector is the
//! normalised sum of its tokens' rows, and a text's is a weighted sum of its words'.
//!
//! [`ModelCache`] downloads a model, or takes it from a folder, and converts it once into the single file that a
//! table reads and a snapshot carries. A [`ModelDescription`] is what the snapshot's manifest says about it.
//!
//! Neural models run elsewhere, behind an [`Endpoint`]: see [`EmbeddingClient`] and [`Reranker`].
//!
//! [`VectorStore`] is the interface of the index that holds a vector per symbol.

#![deny(missing_docs)]

mod cache;
mod convert;
mod description;
mod endpoint;
mod error;
pub mod http;
mod hub;
mod hub_files;
pub mod math;
mod memory;
mod proxy;
mod retry;
mod store;
mod table;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;

pub use cache::{DEFAULT_MODEL, Download, ModelCache, StaticModel};
pub use description::{InputRules, ModelDescription, ModelKind};
pub use endpoint::{EmbeddingClient, Endpoint, EndpointCache, Reranker};
pub use error::{BoxedError, Error, Result};
pub use hub::Hub;
pub use memory::MemoryIndex;
pub use store::{Neighbour, VECTOR_FOLDER, VectorBatch, VectorFilter, VectorIndex, VectorRow, VectorSink, VectorStore};
pub use table::{ByteSource, TABLE_FILE, TokenTable};
