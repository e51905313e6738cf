//! Keeps web pages out: `Host` tells of DNS rebinding, and `Origin` of a call from another site.

use axum::http::header::{self, HeaderMap, HeaderValue};
use axum::http::uri::Authority;
use axum::http::{Method, StatusCode};
use axum::response::Response;
use url::{Host, Origin, Url};

use super::HttpSettings;
use super::refusal::Refusal;

pub(super) struct Sites {
    /// Besides the loopback ones. `None` admits any: a page that rebinds a name still has no token.
    hosts: Option<Vec<Host>>,
    origins: Vec<Origin>,
}

impl Sites {
    pub fn new(settings: &HttpSettings) -> Self {
        let checks_host = !settings.hosts.is_empty() || !settings.authenticates();
        Self { hosts: checks_host.then(|| settings.hosts.clone()), origins: settings.origins.clone() }
    }

    pub fn check(&self, headers: &HeaderMap) -> Result<(), Refusal> {
        let authority = headers.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
        let Some((host, authority)) = authority.and_then(|found| Some((Host::parse(found.host()).ok()?, found))) else {
            return Err(Refusal::new(StatusCode::BAD_REQUEST, "the request needs a valid Host header"));
        };
        if !is_loopback(&host) && self.hosts.as_ref().is_some_and(|hosts| !hosts.contains(&host)) {
            let problem = format!("this server does not answer to the name {host}. Start it with --allowed-host.");
            return Err(Refusal::new(StatusCode::FORBIDDEN, problem));
        }
        let is_own = |origin: &str| {
            is_loopback(&host) && origin.split_once("://").is_some_and(|(_, rest)| rest == authority.as_str())
        };
        let is_allowed = |origin: &HeaderValue| {
            let is_listed = |origin| Url::parse(origin).is_ok_and(|url| self.origins.contains(&url.origin()));
            origin.to_str().is_ok_and(|origin| is_own(origin) || is_listed(origin))
        };
        if !headers.get_all(header::ORIGIN).iter().all(is_allowed) {
            let problem = "pages of this origin may not call the server. Start it with --allowed-origin.";
            return Err(Refusal::new(StatusCode::FORBIDDEN, problem));
        }
        Ok(())
    }
}

/// Lets a page whose origin has passed the check read the response.
pub(super) fn share(method: &Method, request: &HeaderMap, response: &mut Response) {
    let Some(origin) = request.get(header::ORIGIN) else { return };
    let headers = response.headers_mut();
    headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin.clone());
    headers.insert(header::VARY, HeaderValue::from_static("origin"));
    headers.insert(header::ACCESS_CONTROL_EXPOSE_HEADERS, HeaderValue::from_static("www-authenticate, retry-after"));
    if let (&Method::OPTIONS, Some(wanted)) = (method, request.get(header::ACCESS_CONTROL_REQUEST_HEADERS)) {
        headers.insert(header::ACCESS_CONTROL_ALLOW_HEADERS, wanted.clone());
    }
}

fn is_loopback(host: &Host) -> bool {
    match host {
        Host::Domain(name) => name == "localhost",
        Host::Ipv4(address) => address.is_loopback(),
        Host::Ipv6(address) => address.is_loopback(),
    }
}
