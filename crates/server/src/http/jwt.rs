//! Checks JWTs against an authorization server's keys, and follows those keys as they rotate.

use std::sync::{Arc, PoisonError, RwLock};
use std::time::{Duration, Instant};

use jsonwebtoken::errors::ErrorKind;
use jsonwebtoken::{Header, Validation};
use serde_json::{Value, json};
use tokio::sync::Mutex;

use super::keys::{Key, load};
use super::{JwtSettings, Log};
use crate::KeysError;
use crate::error::explain;

/// Where RFC 9728 puts a protected resource's metadata. The resource's own path follows.
pub(super) const METADATA: &str = "/.well-known/oauth-protected-resource";
/// How long a withdrawn key may go on working.
const RELOAD_INTERVAL: Duration = Duration::from_secs(300);
/// Anyone can name an unknown key, so that may cause a reload only this often.
const RELOAD_PAUSE: Duration = Duration::from_secs(30);

/// Why a token admits nobody. The caller is told.
#[derive(Debug, thiserror::Error)]
pub(super) enum Rejection {
    #[error("the token is not one that this server accepts")]
    Foreign,
    #[error("the token has expired")]
    Expired,
    #[error("the token is not valid yet")]
    Early,
    #[error("the token is from another issuer")]
    Issuer,
    #[error("the token is for another audience")]
    Audience,
    #[error("the token has no `{0}` claim")]
    Missing(String),
    #[error("the token does not grant the scope that this server needs")]
    Scope,
}

pub(super) struct Verifier {
    settings: JwtSettings,
    metadata_url: String,
    keys: RwLock<Vec<Arc<Key>>>,
    last_miss: Mutex<Option<Instant>>,
    log: Log,
}

impl Verifier {
    pub fn new(settings: JwtSettings, log: Log) -> Result<Self, KeysError> {
        let (origin, path) = (settings.resource.origin().ascii_serialization(), settings.resource.path());
        let metadata_url = format!("{origin}{METADATA}{}", path.trim_end_matches('/'));
        Ok(Self { keys: load(&settings.keys)?.into(), metadata_url, settings, last_miss: Mutex::default(), log })
    }

    pub fn scope(&self) -> Option<&str> {
        self.settings.scope.as_deref()
    }

    pub fn metadata_url(&self) -> &str {
        &self.metadata_url
    }

    /// What a client needs to know to get a token.
    pub fn metadata(&self) -> Value {
        let mut metadata = json!({
            "resource": self.settings.resource.as_str(),
            "resource_name": "Snapdex",
            "authorization_servers": [self.settings.issuer],
            "bearer_methods_supported": ["header"],
        });
        if let Some(scope) = self.scope() {
            metadata["scopes_supported"] = json!([scope]);
        }
        metadata
    }

    /// The subject of a good token, if it names one.
    pub async fn verify(self: &Arc<Self>, token: &str) -> Result<Option<String>, Rejection> {
        let header = jsonwebtoken::decode_header(token).map_err(|_| Rejection::Foreign)?;
        let mut keys = self.keys_for(&header);
        if keys.is_empty() {
            let mut last_miss = self.last_miss.lock().await;
            if last_miss.is_none_or(|last| last.elapsed() >= RELOAD_PAUSE) {
                *last_miss = Some(Instant::now());
                self.reload().await;
            }
            keys = self.keys_for(&header);
        }
        let claims = self.claims(token, &header, &keys)?;
        if self.scope().is_some_and(|scope| !grants(&claims["scope"], scope) && !grants(&claims["scp"], scope)) {
            return Err(Rejection::Scope);
        }
        Ok(claims["sub"].as_str().map(str::to_owned))
    }

    /// Runs for ever.
    pub async fn follow_keys(self: Arc<Self>) {
        loop {
            tokio::time::sleep(RELOAD_INTERVAL).await;
            self.reload().await;
        }
    }

    fn claims(&self, token: &str, header: &Header, keys: &[Arc<Key>]) -> Result<Value, Rejection> {
        let mut validation = Validation::new(header.alg);
        validation.set_issuer(&[&self.settings.issuer]);
        validation.set_audience(&[&self.settings.audience]);
        validation.set_required_spec_claims(&["exp", "iss", "aud"]);
        validation.validate_nbf = true;
        for key in keys {
            let decoded = jsonwebtoken::decode(token, &key.public, &validation);
            return Err(match decoded.map_err(|error| error.into_kind()) {
                Ok(decoded) => return Ok(decoded.claims),
                Err(ErrorKind::ExpiredSignature) => Rejection::Expired,
                Err(ErrorKind::ImmatureSignature) => Rejection::Early,
                Err(ErrorKind::InvalidIssuer) => Rejection::Issuer,
                Err(ErrorKind::InvalidAudience) => Rejection::Audience,
                Err(ErrorKind::MissingRequiredClaim(claim)) => Rejection::Missing(claim),
                Err(_) => continue,
            });
        }
        Err(Rejection::Foreign)
    }

    fn keys_for(&self, header: &Header) -> Vec<Arc<Key>> {
        let keys = self.keys.read().unwrap_or_else(PoisonError::into_inner);
        keys.iter().filter(|key| key.fits(header)).cloned().collect()
    }

    /// An authorization server that is down locks nobody out: its last keys stay.
    async fn reload(self: &Arc<Self>) {
        let this = Arc::clone(self);
        let reload = move || match load(&this.settings.keys) {
            Ok(keys) => *this.keys.write().unwrap_or_else(PoisonError::into_inner) = keys,
            Err(error) => (this.log)(&format!("warning: keeping the last keys of --jwks: {}", explain(&error))),
        };
        // A panic has been printed already.
        let _ = tokio::task::spawn_blocking(reload).await;
    }
}

/// Servers write scopes as a list, or as one string with spaces.
fn grants(claim: &Value, scope: &str) -> bool {
    match claim {
        Value::String(granted) => granted.split(' ').any(|granted| granted == scope),
        Value::Array(granted) => granted.iter().any(|granted| granted == scope),
        _ => false,
    }
}
