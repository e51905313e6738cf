//! What an operator chooses about an HTTP server.

use std::net::SocketAddr;
use std::num::NonZero;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use snapdex_embed::http::is_loopback;
use url::Url;

/// Writes one line for the operator.
pub type Log = fn(&str);

/// Where to listen, whom to answer, and how much.
pub struct HttpSettings {
    /// Any but a loopback address needs `tokens` or `jwt`, and `tls` or `allows_plain_http`.
    pub address: SocketAddr,
    /// Names that a `Host` header may have besides the loopback ones. With none, a server that authenticates takes any.
    pub hosts: Vec<url::Host>,
    /// Web origins whose pages may call the server.
    pub origins: Vec<url::Origin>,
    /// Bearer tokens, any of which admits a caller.
    pub tokens: Vec<String>,
    /// Admits the bearers of an authorization server's JWTs.
    pub jwt: Option<JwtSettings>,
    /// Serves HTTPS.
    pub tls: Option<TlsFiles>,
    /// Other machines may be served without TLS, since something in front of the server encrypts.
    pub allows_plain_http: bool,
    /// How much a caller may ask.
    pub limits: Limits,
    /// Takes notices, warnings and the access log.
    pub log: Log,
    /// Whether each request is logged.
    pub logs_access: bool,
}

impl HttpSettings {
    pub(super) fn authenticates(&self) -> bool {
        !self.tokens.is_empty() || self.jwt.is_some()
    }
}

/// What makes a JWT good.
pub struct JwtSettings {
    /// The public keys that may have signed it.
    pub keys: KeySource,
    /// Its `iss`, which is also where clients are sent for a token.
    pub issuer: String,
    /// One of its `aud`.
    pub audience: String,
    /// A scope that it must grant.
    pub scope: Option<String>,
    /// The MCP endpoint's address as clients see it.
    pub resource: Url,
}

/// Where a JSON Web Key Set is.
#[derive(Clone)]
pub enum KeySource {
    /// On a server that nobody between can speak for.
    Url(Url),
    /// In a file.
    File(PathBuf),
}

impl FromStr for KeySource {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match Url::parse(text) {
            _ if !text.contains("://") => Ok(Self::File(text.into())),
            Ok(url) if url.scheme() == "https" || url.scheme() == "http" && is_loopback(text) => Ok(Self::Url(url)),
            _ => Err("keys must come from a file or over https, or anyone on the way could swap them"),
        }
    }
}

/// A server's identity, in PEM.
pub struct TlsFiles {
    /// Its certificate, and then those of the authorities between it and a root.
    pub certificates: PathBuf,
    /// The private key.
    pub key: PathBuf,
}

/// What keeps one caller from using up the server.
#[derive(Clone, Copy)]
pub struct Limits {
    /// The bytes of a request's body.
    pub body: usize,
    /// MCP requests in progress. More are refused.
    pub requests: u32,
    /// Open connections. More wait.
    pub connections: u32,
    /// MCP requests a minute from one caller.
    pub rate: Option<NonZero<u32>>,
    /// How long a client may take over a handshake, a head or a body, stay idle, or leave an answer unread.
    pub client_timeout: Duration,
}
