//! Support for tests, here and in other crates.

mod model;
mod server;

pub use model::TinyModel;
pub use server::{MockRequest, MockResponse, MockServer};
