//! The HTTP client's settings.

use std::net::IpAddr;
use std::time::Duration;

use ureq::http::Uri;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Proxy};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// A client for `url` that trusts the system's certificates, honours its proxy variables, gives up on a server that is
/// silent for `patience`, and leaves statuses to its caller. Redirects drop the `Authorization` header.
pub fn agent(url: &str, patience: Duration, max_redirects: u32) -> Agent {
    Agent::config_builder()
        .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
        .user_agent(concat!("snapdex/", env!("CARGO_PKG_VERSION")))
        .proxy(Proxy::try_from_env().filter(|_| !is_loopback(url)))
        .http_status_as_error(false)
        .max_redirects(max_redirects)
        .timeout_resolve(Some(CONNECT_TIMEOUT.min(patience)))
        .timeout_connect(Some(CONNECT_TIMEOUT.min(patience)))
        .timeout_per_read(Some(patience))
        .timeout_per_write(Some(patience))
        .build()
        .new_agent()
}

/// A proxy could not reach a server on this machine, and should not see what is sent to one.
pub fn is_loopback(url: &str) -> bool {
    let is_local = |host: &str| {
        host == "localhost" || host.trim_matches(['[', ']']).parse().is_ok_and(|address: IpAddr| address.is_loopback())
    };
    url.parse::<Uri>().is_ok_and(|uri| uri.host().is_some_and(is_local))
}

/// The host of an `http` or `https` address, for messages: the rest of it can hold a credential.
pub(crate) fn host(url: &str) -> Option<String> {
    let uri = url.parse::<Uri>().ok().filter(|uri| matches!(uri.scheme_str(), Some("http" | "https")))?;
    uri.authority()?.as_str().rsplit('@').next().map(str::to_owned)
}

/// The value of an environment variable that is set and not empty.
pub fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.trim().is_empty())
}
