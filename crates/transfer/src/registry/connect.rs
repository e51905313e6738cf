//! From a registry's URL to a client for it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use object_store::aws::AmazonS3Builder;
use object_store::azure::MicrosoftAzureBuilder;
use object_store::gcp::GoogleCloudStorageBuilder;
use object_store::http::HttpBuilder;
use object_store::local::LocalFileSystem;
use object_store::path::Path as Key;
use object_store::prefix::PrefixStore;
use object_store::{ClientOptions, HeaderMap, HeaderValue, ObjectStore, RetryConfig};
use url::{Host, Url};

use super::access::Access;
use super::credentials::{Cloud, Credentials, TOKEN};
use super::failure::{RETRIES, cause_of};
use super::proxy::Connector;
use crate::Error;
use crate::durable::create_folder;
use crate::error::Doing;

const SILENCE: Duration = Duration::from_secs(120);
const LONGEST_REQUEST: Duration = Duration::from_secs(600);

/// A client, with the registry's place if that is a folder.
type Connection = (Box<dyn ObjectStore>, Option<PathBuf>);

/// Errors never quote a URL that has not passed this function, as it may hold a password.
pub(super) fn connect(address: &str, access: Access, credentials: &mut Credentials) -> Result<Connection, Error> {
    if !address.contains("://") {
        return folder(Path::new(address), access);
    }
    let url = Url::parse(address).map_err(|_| Error::BadRegistry("is not a valid URL"))?;
    if !url.username().is_empty() || url.password().is_some() || url.query().is_some() || url.fragment().is_some() {
        return Err(Error::BadRegistry("has a user, a password or a query; credentials go in the environment"));
    }
    if let Some(cloud) = Cloud::of_scheme(url.scheme()) {
        credentials.complete(cloud)?;
    }
    let credentials = &*credentials;
    // No request has been made yet.
    let failed = |cause| Error::Login {
        problem: format!("the settings for {address} can't be used: {}", cause_of(credentials, &cause)),
        remedy: "Check that cloud's variables, and the files that they name.",
    };
    let prefix = Key::from_url_path(url.path()).map_err(|_| Error::BadRegistry("has a malformed path"))?;
    let bucket = || url.host_str().ok_or(Error::BadRegistry("names no bucket"));
    let retry = RetryConfig { max_retries: RETRIES, ..RetryConfig::default() };
    // An endpoint is plain HTTP only where the user has written that.
    let options = ClientOptions::new().with_allow_http(true).with_timeout(LONGEST_REQUEST).with_read_timeout(SILENCE);
    macro_rules! cloud {
        ($builder:ident, $with_bucket:ident, $cloud:expr) => {{
            let connector = Connector { has_credentials: !credentials.are_anonymous($cloud) };
            let mut builder = $builder::new().with_client_options(options).with_retry(retry);
            for (key, value) in credentials.settings($cloud)? {
                builder = builder.with_config(key, value);
            }
            // It comes last, so that no variable names another.
            let builder = builder.$with_bucket(bucket()?).with_http_connector(connector);
            Ok((Box::new(PrefixStore::new(builder.build().map_err(failed)?, prefix)), None))
        }};
    }
    match url.scheme() {
        "file" => folder(&url.to_file_path().map_err(|()| Error::BadRegistry("is no file:///absolute/path"))?, access),
        "s3" if credentials.endpoint_has_other_bucket(bucket()?) => Err(Error::OtherBucket(bucket()?.to_owned())),
        "s3" => cloud!(AmazonS3Builder, with_bucket_name, Cloud::Amazon),
        "gs" => cloud!(GoogleCloudStorageBuilder, with_bucket_name, Cloud::Google),
        "az" => cloud!(MicrosoftAzureBuilder, with_container_name, Cloud::Azure),
        "http" | "https" if access != Access::Read => Err(Error::BadRegistry("is a static host, which is only read")),
        "http" | "https" => {
            let options = options.with_allow_http(url.scheme() == "http");
            let options = options.with_default_headers(authorization(&url, credentials)?);
            let builder = HttpBuilder::new().with_url(address.trim_end_matches('/')).with_client_options(options);
            let connector = Connector { has_credentials: credentials.get(TOKEN).is_some() };
            Ok((Box::new(builder.with_retry(retry).with_http_connector(connector).build().map_err(failed)?), None))
        }
        _ => Err(Error::BadRegistry("has an unknown scheme")),
    }
}

fn folder(path: &Path, access: Access) -> Result<Connection, Error> {
    if path.as_os_str().is_empty() {
        return Err(Error::BadRegistry("is empty"));
    }
    if access == Access::Publish {
        create_folder(path)?;
    }
    let path: PathBuf = path.canonicalize().doing("find the registry", path)?;
    let store = LocalFileSystem::new_with_prefix(&path).map_err(std::io::Error::from).doing("open", &path)?;
    Ok((Box::new(store.with_fsync(true)), Some(path)))
}

fn authorization(url: &Url, credentials: &Credentials) -> Result<HeaderMap, Error> {
    let mut headers = HeaderMap::new();
    let Some(token) = credentials.get(TOKEN) else { return Ok(headers) };
    let is_loopback = match url.host() {
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        host => host == Some(Host::Domain("localhost")),
    };
    if url.scheme() == "http" && !is_loopback {
        return Err(Error::BadRegistry("is plain HTTP, over which SNAPDEX_REGISTRY_TOKEN is not sent"));
    }
    let mut value = HeaderValue::from_str(&format!("Bearer {}", token.trim()))
        .map_err(|_| Error::BadRegistry("cannot be sent SNAPDEX_REGISTRY_TOKEN, which has a control character"))?;
    value.set_sensitive(true);
    headers.insert("authorization", value);
    Ok(headers)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// It only makes headers, and sends nothing.
    #[test]
    fn a_token_never_crosses_a_network_in_the_clear() {
        let credentials = Credentials::new([(TOKEN.to_owned(), "token\n".to_owned())], false);
        let headers = |url: &str| authorization(&url.parse().unwrap(), &credentials);
        for url in ["https://host.invalid", "http://127.0.0.1:1", "http://[::1]", "http://localhost"] {
            assert_eq!(headers(url).unwrap()["authorization"], "Bearer token");
        }
        assert!(headers("http://localhost.invalid").is_err());
    }
}
