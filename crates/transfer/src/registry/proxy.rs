//! Keeps credentials from proxies. A proxy only tunnels HTTPS, but it can read all of a plain HTTP request.

use futures::future::BoxFuture;
use object_store::ClientOptions;
use object_store::client::{
    HttpClient, HttpConnector, HttpError, HttpRequest, HttpResponse, HttpService, ReqwestConnector,
};

/// Every name and every address.
const ALL_HOSTS: &str = "*,0.0.0.0/0,::/0";

/// Makes clients that use a proxy for HTTPS alone, if they have credentials. That covers the requests for tokens too.
#[derive(Debug)]
pub(super) struct Connector {
    pub has_credentials: bool,
}

#[derive(Debug)]
struct ByScheme {
    encrypted: HttpClient,
    plain: HttpClient,
}

impl HttpConnector for Connector {
    fn connect(&self, options: &ClientOptions) -> object_store::Result<HttpClient> {
        let usual = ReqwestConnector::default().connect(options)?;
        if !self.has_credentials {
            return Ok(usual);
        }
        // The only way to turn the system's proxy off is to name another, which then serves no host.
        let direct = options.clone().with_proxy_url("http://127.0.0.1:0").with_proxy_excludes(ALL_HOSTS);
        Ok(HttpClient::new(ByScheme { encrypted: usual, plain: ReqwestConnector::default().connect(&direct)? }))
    }
}

impl HttpService for ByScheme {
    fn call<'own: 'call, 'call>(&'own self, request: HttpRequest) -> BoxFuture<'call, Result<HttpResponse, HttpError>> {
        let client = if request.uri().scheme_str() == Some("https") { &self.encrypted } else { &self.plain };
        Box::pin(client.execute(request))
    }
}
