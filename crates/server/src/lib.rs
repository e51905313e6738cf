//! Serves the query tools over the Model Context Protocol, from revision 2025-03-26 to 2026-07-28.
//!
//! A [`Server`] lists the tools and runs each call against a context from its [`Provider`]. It keeps nothing between
//! requests, and asks for no context until a tool is called, so the handshake never waits. [`serve_stdio`] runs one.

#![deny(missing_docs)]

mod handler;
mod stdio;

pub use handler::Server;
use snapdex_query::{Context, Stop};
pub use stdio::{Error, serve_stdio};

/// Why a [`Provider`] has no context. Agents are shown it with its causes, so it should say what to do.
pub type ProviderError = Box<dyn std::error::Error + Send + Sync>;

/// Knows which code a request is about.
pub trait Provider: Send + Sync + 'static {
    /// The context for one request. This may block, and is called from many threads.
    fn context(&self, stop: Stop) -> Result<Context, ProviderError>;
}
