//! The HTTP client's settings.

use std::net::IpAddr;
use std::time::Duration;

use ureq::config::RedirectAuthHeaders;
use ureq::http::{Request, Uri};
use ureq::middleware::MiddlewareNext;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, SendBody};

use crate::proxy;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// A client for `url` that trusts the system's certificates, honours its proxy variables, gives up on a server that is
/// silent for `patience`, and leaves statuses to its caller. A redirect keeps the `Authorization` header only on the
/// same host.
pub fn agent(url: &str, has_token: bool, patience: Duration, max_redirects: u32) -> Agent {
    let proxied = url.parse().ok().filter(|_| may_use_proxy(url, has_token));
    let config = match proxied.map_or(Ok(None), |url| proxy::choose(&url, variable)) {
        Ok(proxy) => Agent::config_builder().proxy(proxy),
        Err(problem) => Agent::config_builder()
            .middleware(move |_: Request<SendBody>, _: MiddlewareNext| Err(ureq::Error::Other(problem.clone().into()))),
    };
    config
        .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
        .user_agent(concat!("snapdex/", env!("CARGO_PKG_VERSION")))
        .http_status_as_error(false)
        .max_redirects(max_redirects)
        .redirect_auth_headers(RedirectAuthHeaders::SameHost)
        .timeout_resolve(Some(CONNECT_TIMEOUT.min(patience)))
        .timeout_connect(Some(CONNECT_TIMEOUT.min(patience)))
        .timeout_per_read(Some(patience))
        .timeout_per_write(Some(patience))
        .build()
        .new_agent()
}

/// A proxy can read all of a plain HTTP request, and an address can hold a credential too.
fn may_use_proxy(url: &str, has_token: bool) -> bool {
    let is_encrypted = url.parse::<Uri>().is_ok_and(|uri| uri.scheme_str() == Some("https"));
    !is_loopback(url) && (is_encrypted || !has_token && !url.contains(['@', '?']))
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

#[cfg(test)]
mod tests {
    use super::may_use_proxy;

    #[test]
    fn no_credential_goes_to_a_proxy_in_the_clear() {
        for (url, has_token, expected) in [
            ("https://host.invalid/v1?key=1", true, true),
            ("http://host.invalid/v1", false, true),
            ("http://host.invalid/v1", true, false),
            ("http://user:password@host.invalid/v1", false, false),
            ("http://host.invalid/v1?key=1", false, false),
            ("https://127.0.0.1/v1", false, false),
        ] {
            assert_eq!(may_use_proxy(url, has_token), expected, "{url}");
        }
    }
}
