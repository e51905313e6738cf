//! Serves the query tools over the Model Context Protocol, from revision 2025-03-26 to 2026-07-28.
//!
//! A [`Server`] lists the tools and runs each call against a context from its [`Provider`]. It keeps nothing between
//! requests, and asks for no context until a tool is called, so the handshake never waits. [`serve_stdio`] runs one for
//! a single client, and [`serve_http`] for many.

#![deny(missing_docs)]

mod error;
mod handler;
mod http;
mod prompts;
mod resources;
mod stdio;
mod workers;

pub use error::{Error, KeysError};
pub use handler::Server;
pub use http::{HttpSettings, JwtSettings, KeySource, Limits, Log, TlsFiles, serve_http};
use snapdex_query::{Context, Reply, Stop};
pub use stdio::serve_stdio;

/// Why a [`Provider`] has no context. Agents are shown it with its causes, so it should say what to do.
pub type ProviderError = Box<dyn std::error::Error + Send + Sync>;

/// Knows which code a request is about.
pub trait Provider: Send + Sync + 'static {
    /// What `ask` makes of the context for one request. It is asked again if the code was replaced under it.
    ///
    /// This may block, and is called from many threads.
    fn answer(
        &self,
        stop: Stop,
        ask: &dyn Fn(&Context) -> Result<Reply, ProviderError>,
    ) -> Result<Reply, ProviderError>;

    /// The text of each snapshot's manifest, once it is open and trusted. This may block too.
    fn manifests(&self) -> Result<Vec<String>, ProviderError>;
}

/// An error with its causes.
fn explain(error: &(dyn std::error::Error + 'static)) -> String {
    Vec::from_iter(std::iter::successors(Some(error), |error| error.source()).map(ToString::to_string)).join(": ")
}
