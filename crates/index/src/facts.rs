//! Facts as a layer keeps them: postcard in a zstd frame, and no bytes at all where there is nothing to say.

use std::io;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use snapdex_snapshot::{Error, Packed, Result};

pub(crate) fn pack<T: Serialize + Default + PartialEq>(path: &str, facts: &T) -> Result<Packed> {
    if *facts == T::default() {
        return Ok(Packed::default());
    }
    let bytes = postcard::to_stdvec(facts).map_err(io::Error::other);
    bytes.and_then(|bytes| Packed::new(&bytes)).map_err(Error::io("store the facts of", Path::new(path)))
}

pub(crate) fn unpack<T: DeserializeOwned + Default>(path: &str, packed: &Packed) -> Result<T> {
    let malformed = |cause: String| Error::malformed(Path::new("facts.zst"), format!("the facts of {path}: {cause}"));
    let bytes = packed.unpack().map_err(|cause| malformed(cause.to_string()))?;
    if bytes.is_empty() {
        return Ok(T::default());
    }
    postcard::from_bytes(&bytes).map_err(|cause| malformed(cause.to_string()))
}
