//! A registry: snapshots in a folder or a bucket, as compressed objects that are named by their content.

mod access;
mod connect;
mod credentials;
mod failure;
mod fetch;
mod layout;
mod locks;
mod logins;
mod names;
mod partial;
mod proxy;
mod prune;
mod publish;
mod replace;

use std::cell::Cell;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use bytes::Bytes;
use futures::{TryStreamExt, stream};
use object_store::path::Path as Key;
use object_store::{GetResult, GetResultPayload, ObjectMeta, ObjectStore, ObjectStoreExt};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::runtime::Runtime;

pub use credentials::Credentials;
pub use layout::Reference;
pub use prune::{Pruned, RegistryRetention};
pub use publish::Publication;

use crate::Error;
use crate::error::Doing;
pub use access::Access;
use failure::{RETRIES, failure};

/// How many requests run at once.
const PARALLEL: usize = 8;
const FIRST_PAUSE: Duration = Duration::from_millis(100);

/// A connection to a registry. Its methods block, and run their requests in parallel.
pub struct Registry {
    address: String,
    store: Box<dyn ObjectStore>,
    /// Where it is, if it is a folder.
    folder: Option<PathBuf>,
    credentials: Credentials,
    runtime: Runtime,
    transferred: Cell<u64>,
}

impl Registry {
    /// Opens a folder, or a `file`, `s3`, `gs`, `az`, `http` or `https` URL. It makes no request yet.
    pub fn open(address: &str, access: Access, mut credentials: Credentials) -> Result<Self, Error> {
        let (store, folder) = connect::connect(address, access, &mut credentials)?;
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        let runtime = runtime.enable_all().build().doing("start the client for", Path::new(address))?;
        Ok(Self { address: address.to_owned(), store, folder, credentials, runtime, transferred: Cell::new(0) })
    }

    fn is_static_host(&self) -> bool {
        url::Url::parse(&self.address).is_ok_and(|url| matches!(url.scheme(), "http" | "https"))
    }

    /// The bytes at `key`, if there are any. It is an error if there are more than `limit`.
    async fn get(&self, key: &Key, limit: u64) -> Result<Option<Bytes>, Error> {
        tracing::debug!("reading {key}");
        let mut attempt = 0;
        loop {
            let response = match self.store.get(key).await {
                Err(object_store::Error::NotFound { .. }) => return Ok(None),
                response => response.map_err(|cause| self.failed(cause))?,
            };
            match self.body(response, limit).await {
                Ok(Some(bytes)) => return Ok(Some(bytes)),
                Ok(None) => return Err(self.damaged(format!("{key} has more bytes than it may"))),
                // The client retries a request, but a body that breaks off only where the server has ranges.
                Err(_) if attempt < RETRIES => tokio::time::sleep(FIRST_PAUSE * (1 << attempt)).await,
                Err(cause) => return Err(self.failed(cause)),
            }
            attempt += 1;
        }
    }

    async fn body(&self, response: GetResult, limit: u64) -> object_store::Result<Option<Bytes>> {
        if response.meta.size > limit {
            return Ok(None);
        }
        let mut bytes = Vec::with_capacity(response.meta.size as usize);
        let GetResultPayload::Stream(mut chunks) = response.payload else {
            return response.bytes().await.inspect(|bytes| self.count(bytes.len())).map(Some);
        };
        while let Some(chunk) = chunks.try_next().await? {
            self.count(chunk.len());
            if (bytes.len() + chunk.len()) as u64 > limit {
                return Ok(None);
            }
            bytes.extend_from_slice(&chunk);
        }
        Ok(Some(bytes.into()))
    }

    fn parse<T: DeserializeOwned>(&self, key: &Key, bytes: &[u8]) -> Result<T, Error> {
        serde_json::from_slice(bytes).map_err(|cause| self.damaged(format!("{key} is malformed: {cause}")))
    }

    async fn put(&self, key: &Key, bytes: Vec<u8>) -> Result<(), Error> {
        tracing::debug!("writing {key}");
        self.count(bytes.len());
        self.store.put(key, bytes.into()).await.map(drop).map_err(|cause| self.failed(cause))
    }

    async fn put_json(&self, key: &Key, value: &impl Serialize) -> Result<(), Error> {
        self.put(key, serde_json::to_vec(value).map_err(io::Error::from).doing("write", Path::new(key.as_ref()))?).await
    }

    async fn list(&self, folder: &str) -> Result<Vec<ObjectMeta>, Error> {
        self.store.list(Some(&folder.into())).try_collect().await.map_err(|cause| self.failed(cause))
    }

    /// One request for each key, since not every server takes several in one.
    async fn delete(&self, keys: impl IntoIterator<Item = &Key>) -> Result<(), Error> {
        let delete = async |key| match self.store.delete(key).await {
            Ok(()) | Err(object_store::Error::NotFound { .. }) => Ok(()),
            Err(cause) => Err(self.failed(cause)),
        };
        stream::iter(keys.into_iter().map(Ok)).try_for_each_concurrent(PARALLEL, delete).await
    }

    fn count(&self, bytes: usize) {
        self.transferred.set(self.transferred.get() + bytes as u64);
    }

    fn failed(&self, cause: object_store::Error) -> Error {
        failure(&self.address, &self.credentials, cause)
    }

    fn damaged(&self, problem: String) -> Error {
        let remedy = "Have it published again with `snapdex publish --force`.";
        Error::Refused { origin: self.address.clone().into(), problem: self.credentials.redact(problem), remedy }
    }
}

fn milliseconds_now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as u64)
}

/// Runs work for the CPU or the disk beside the requests.
async fn in_background<T: Send + 'static>(work: impl FnOnce() -> io::Result<T> + Send + 'static) -> io::Result<T> {
    tokio::task::spawn_blocking(work).await?
}
