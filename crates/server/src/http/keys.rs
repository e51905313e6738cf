//! Reads the public keys that may sign JWTs, from a JSON Web Key Set.

use std::sync::Arc;
use std::time::Duration;

use jsonwebtoken::jwk::{AlgorithmParameters, Jwk, PublicKeyUse};
use jsonwebtoken::{DecodingKey, Header};
use serde::Deserialize;
use serde_json::{Value, json};

use super::KeySource;
use crate::KeysError;

const PATIENCE: Duration = Duration::from_secs(10);

pub(super) struct Key {
    id: Option<String>,
    algorithm: Option<String>,
    pub public: DecodingKey,
}

impl Key {
    /// The token chooses among the keys, but each key decides its own algorithms.
    pub fn fits(&self, header: &Header) -> bool {
        (header.kid.is_none() || self.id == header.kid)
            && self.public.family() == header.alg.family()
            && self.algorithm.as_ref().is_none_or(|own| json!(header.alg) == *own)
    }
}

/// There is at least one.
pub(super) fn load(source: &KeySource) -> Result<Vec<Arc<Key>>, KeysError> {
    let bytes = match source {
        KeySource::File(path) => std::fs::read(path).map_err(|error| KeysError::File(path.clone(), error))?,
        KeySource::Url(url) => {
            let mut response = snapdex_embed::http::agent(url.as_str(), false, PATIENCE, 0).get(url.as_str()).call()?;
            if !response.status().is_success() {
                return Err(KeysError::Status(response.status()));
            }
            response.body_mut().read_to_vec()?
        }
    };
    let set: Value = serde_json::from_slice(&bytes).map_err(KeysError::NotJson)?;
    let keys: Vec<_> = set["keys"].as_array().into_iter().flatten().filter_map(signing_key).collect();
    if keys.is_empty() {
        return Err(KeysError::NoSigningKey);
    }
    Ok(keys)
}

/// A set may hold keys of other kinds and for other uses. A shared secret is none: whoever reads it could sign.
fn signing_key(entry: &Value) -> Option<Arc<Key>> {
    let jwk = Jwk::deserialize(entry).ok()?;
    let is_for_signing = matches!(jwk.common.public_key_use, None | Some(PublicKeyUse::Signature));
    if !is_for_signing || matches!(jwk.algorithm, AlgorithmParameters::OctetKey(_)) {
        return None;
    }
    let (public, algorithm) = (DecodingKey::from_jwk(&jwk).ok()?, entry["alg"].as_str().map(str::to_owned));
    Some(Arc::new(Key { id: jwk.common.key_id, algorithm, public }))
}
