//! Serves the query tools over the Model Context Protocol, from revision 2025-03-26 to 2026-07-28.
//!
//! A [`Server`] lists the tools and runs each call against a context from its [`Provider`]. It keeps no answer between
//! requests, and asks for no context until a tool is called, so the handshake never waits. [`serve_stdio`] runs one for
//! a single client, and [`serve_http`] for many.

#![deny(missing_docs)]

mod calls;
mod error;
mod handler;
mod http;
mod prompts;
mod provider;
mod resources;
mod stdio;

pub use error::{Error, KeysError};
pub use handler::Server;
pub use http::{HttpSettings, JwtSettings, KeySource, Limits, Log, TlsFiles, serve_http};
pub use stdio::serve_stdio;

pub use provider::{Provider, ProviderError};
