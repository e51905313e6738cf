//! Support for tests, here and in other crates.

mod model;
mod server;

pub use model::{TinyModel, answer_embeddings};
pub use server::{MockRequest, MockResponse, MockServer};
