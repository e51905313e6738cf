//! Why a server did not start, or stopped before its clients did.

use std::net::SocketAddr;
use std::path::PathBuf;

use rmcp::service::ServerInitializeError;

/// Why the server did not start, or stopped early.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The system refused what the server needs to run.
    #[error("could not start the server")]
    Start(#[from] std::io::Error),
    /// The client did not open the session as the protocol says.
    #[error("the MCP handshake failed. This command is for an MCP client to run")]
    Handshake(#[source] Box<ServerInitializeError>),
    /// The task that reads requests ended abnormally.
    #[error("the server stopped unexpectedly")]
    Stopped(#[from] tokio::task::JoinError),
    /// The address is taken, or is not this machine's.
    #[error("could not listen on {0}. Give --http another address")]
    Listen(SocketAddr, #[source] std::io::Error),
    /// Anyone who could reach the address could read the code.
    #[error(
        "other machines can reach {0}, so it needs authentication. Set SNAPDEX_HTTP_TOKEN, or give --token-file or --jwks."
    )]
    Unprotected(SocketAddr),
    /// Anyone on the way could read the tokens and the code.
    #[error(
        "other machines can reach {0}, and tokens and code would travel in the clear. Give --tls-cert and --tls-key, or \
         --plain-http if a proxy in front of this server encrypts."
    )]
    Unencrypted(SocketAddr),
    /// A bearer token could be guessed, or could not be sent.
    #[error("a bearer token needs at least {0} characters, all visible ASCII. `openssl rand -hex 32` makes one.")]
    WeakToken(usize),
    /// The keys that sign JWTs could not be had.
    #[error("could not load the keys of --jwks")]
    Keys(#[source] KeysError),
    /// A certificate or its key can't be used.
    #[error("could not use {} for TLS. Give a certificate chain and its unencrypted key, both in PEM", .0.display())]
    Tls(PathBuf, #[source] Box<dyn std::error::Error + Send + Sync>),
}

/// Why a JSON Web Key Set can't be used.
#[derive(Debug, thiserror::Error)]
pub enum KeysError {
    /// Its file could not be read.
    #[error("{}", .0.display())]
    File(PathBuf, #[source] std::io::Error),
    /// Its server could not be reached.
    #[error(transparent)]
    Request(#[from] ureq::Error),
    /// Its server did not give it.
    #[error("the server answered {0}")]
    Status(ureq::http::StatusCode),
    /// It is something else, such as a page to log in.
    #[error("it is not JSON")]
    NotJson(#[source] serde_json::Error),
    /// None of its keys can check a signature.
    #[error("it has no public signing key under \"keys\". Give the issuer's `jwks_uri`")]
    NoSigningKey,
}

/// An error with its causes.
pub(crate) fn explain(error: &(dyn std::error::Error + 'static)) -> String {
    Vec::from_iter(std::iter::successors(Some(error), |error| error.source()).map(ToString::to_string)).join(": ")
}
