//! The flags of `serve --http`.

use std::net::{Ipv4Addr, SocketAddr};
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use snapdex_model::OneLine;
use snapdex_server::{HttpSettings, JwtSettings, KeySource, Limits, TlsFiles};
use url::{Host, Origin, Url};

use crate::output;

/// A flag would show the token to every user of the machine.
const TOKEN_VARIABLE: &str = "SNAPDEX_HTTP_TOKEN";

#[derive(clap::Args)]
#[command(next_help_heading = "HTTP")]
pub struct HttpArguments {
    /// Serve HTTP on a loopback port, or on IP:PORT. Any other than a loopback address needs authentication and TLS
    #[arg(long, value_name = "ADDR", num_args = 0..=1, default_missing_value = "8080", value_parser = address)]
    http: Option<SocketAddr>,
    /// Admit the bearer of a token in this file, which has one a line [env: SNAPDEX_HTTP_TOKEN, for one token]
    #[arg(long, value_name = "FILE", requires = "http")]
    token_file: Option<PathBuf>,
    /// Admit the bearer of a JWT that is signed by a key in this JSON Web Key Set
    #[arg(long, value_name = "URL|FILE", requires_all = ["http", "jwt_issuer", "jwt_audience"])]
    jwks: Option<KeySource>,
    /// The authorization server that a JWT must be from, exactly as its `iss` has it
    #[arg(long, value_name = "URL", requires = "jwks")]
    jwt_issuer: Option<String>,
    /// Whom a JWT must be for; usually this server's URL, with /mcp
    #[arg(long, value_name = "AUDIENCE", requires = "jwks")]
    jwt_audience: Option<String>,
    /// A scope that a JWT must grant
    #[arg(long, value_name = "SCOPE", requires = "jwks")]
    jwt_scope: Option<String>,
    /// This server's URL as clients know it, with /mcp [default: the audience]
    #[arg(long, value_name = "URL", requires = "jwks", value_parser = web_url)]
    public_url: Option<Url>,
    /// Serve HTTPS with this certificate chain, in PEM
    #[arg(long, value_name = "FILE", requires_all = ["http", "tls_key"])]
    tls_cert: Option<PathBuf>,
    /// The certificate's private key, in PEM
    #[arg(long, value_name = "FILE", requires = "tls_cert")]
    tls_key: Option<PathBuf>,
    /// Serve other machines without TLS, because a proxy or a service mesh in front encrypts
    #[arg(long, requires = "http", conflicts_with = "tls_cert")]
    plain_http: bool,
    /// Answer to this name, and to loopback ones; repeat it for several [default: any name, with authentication]
    #[arg(long, value_name = "NAME", requires = "http", value_parser = host)]
    allowed_host: Vec<Host>,
    /// Let web pages of this origin call the server; repeat it for several
    #[arg(long, value_name = "ORIGIN", requires = "http", value_parser = |text: &str| web_url(text).map(|url| url.origin()))]
    allowed_origin: Vec<Origin>,
    /// Refuse a larger request
    #[arg(long, value_name = "BYTES", requires = "http", default_value = "1048576")]
    max_body: NonZero<usize>,
    /// Refuse a request while this many are in progress
    #[arg(long, value_name = "N", requires = "http", default_value_t = 128, value_parser = value_parser!(u32).range(1..=512))]
    max_requests: u32,
    /// Accept no connection while this many are open
    #[arg(long, value_name = "N", requires = "http", default_value_t = 900, value_parser = value_parser!(u32).range(1..1 << 20))]
    max_connections: u32,
    /// Requests a minute from one JWT subject, or else from one address; 0 for no limit
    #[arg(long, value_name = "N", requires = "http", default_value_t = 6000)]
    rate_limit: u32,
    /// Drop a client that is idle, or takes this long to send a request or to read
    #[arg(long, value_name = "SECONDS", requires = "http", default_value_t = 30, value_parser = value_parser!(u32).range(1..))]
    client_timeout: u32,
    /// Log no requests
    #[arg(long, requires = "http")]
    no_access_log: bool,
}

impl HttpArguments {
    /// `None` without `--http`.
    pub fn settings(self) -> Result<Option<HttpSettings>> {
        let Some(address) = self.http else { return Ok(None) };
        Ok(Some(HttpSettings {
            address,
            tokens: self.tokens()?,
            jwt: self.jwt()?,
            hosts: self.allowed_host,
            origins: self.allowed_origin,
            tls: self.tls_cert.zip(self.tls_key).map(|(certificates, key)| TlsFiles { certificates, key }),
            allows_plain_http: self.plain_http,
            limits: Limits {
                body: self.max_body.get(),
                requests: self.max_requests,
                connections: self.max_connections,
                rate: NonZero::new(self.rate_limit),
                client_timeout: Duration::from_secs(self.client_timeout.into()),
            },
            log: |line| output::log(line),
            logs_access: !self.no_access_log,
        }))
    }

    /// An empty variable or file is an error, since whoever gave it meant to keep others out.
    fn tokens(&self) -> Result<Vec<String>> {
        let Some(path) = &self.token_file else {
            let token = std::env::var_os(TOKEN_VARIABLE).map(|token| token.to_string_lossy().trim().to_owned());
            return Ok(Vec::from_iter(token));
        };
        let text = std::fs::read_to_string(path).with_context(|| format!("could not read {}", path.one_line()))?;
        let tokens = Vec::from_iter(text.lines().map(str::trim).filter(|line| !line.is_empty()).map(str::to_owned));
        ensure!(!tokens.is_empty(), "{} holds no token. Write one a line.", path.one_line());
        Ok(tokens)
    }

    fn jwt(&self) -> Result<Option<JwtSettings>> {
        let (Some(keys), Some(issuer), Some(audience)) =
            (self.jwks.clone(), self.jwt_issuer.clone(), self.jwt_audience.clone())
        else {
            return Ok(None);
        };
        let resource = (self.public_url.clone().or_else(|| web_url(&audience).ok()))
            .context("the audience is not this server's URL, which clients need to get a token. Give --public-url.")?;
        Ok(Some(JwtSettings { keys, issuer, audience, scope: self.jwt_scope.clone(), resource }))
    }
}

fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let port = text.strip_prefix("localhost:").unwrap_or(text).parse::<u16>();
    let address = port.map(|port| (Ipv4Addr::LOCALHOST, port).into()).or_else(|_| text.parse());
    address.map_err(|_| "give a port, or an address such as 127.0.0.1:8080 or [::1]:8080")
}

fn host(text: &str) -> Result<Host, &'static str> {
    Host::parse(text).map_err(|_| "give a name with no scheme or port, such as code.example.com")
}

fn web_url(text: &str) -> Result<Url, &'static str> {
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    url.ok_or("give an address that starts with https:// or http://")
}
