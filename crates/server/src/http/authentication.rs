//! Who may call: the bearer of a fixed token or of a JWT, or anyone if neither is set up.

use std::sync::Arc;

use axum::http::StatusCode;
use axum::http::header::{AUTHORIZATION, HeaderMap, WWW_AUTHENTICATE};

use super::jwt::{Rejection, Verifier};
use super::refusal::Refusal;
use super::{JwtSettings, Log};
use crate::Error;

const MIN_TOKEN_LENGTH: usize = 16;

pub(super) struct Authentication {
    /// Hashes compare in constant time.
    tokens: Vec<blake3::Hash>,
    pub jwt: Option<Arc<Verifier>>,
}

impl Authentication {
    pub fn new(tokens: &[String], jwt: Option<JwtSettings>, log: Log) -> Result<Self, Error> {
        let is_strong =
            |token: &String| token.len() >= MIN_TOKEN_LENGTH && token.bytes().all(|byte| byte.is_ascii_graphic());
        if !tokens.iter().all(is_strong) {
            return Err(Error::WeakToken(MIN_TOKEN_LENGTH));
        }
        let jwt = jwt.map(|settings| Verifier::new(settings, log)).transpose().map_err(Error::Keys)?;
        Ok(Self { tokens: tokens.iter().map(|token| blake3::hash(token.as_bytes())).collect(), jwt: jwt.map(Arc::new) })
    }

    /// Admits a request, and gives the subject of its JWT if it has one.
    pub async fn check(&self, headers: &HeaderMap) -> Result<Option<String>, Refusal> {
        if self.tokens.is_empty() && self.jwt.is_none() {
            return Ok(None);
        }
        let Some(token) = bearer_token(headers) else {
            return Err(self.challenge(
                StatusCode::UNAUTHORIZED,
                None,
                "send a token as `Authorization: Bearer TOKEN`",
            ));
        };
        if self.tokens.contains(&blake3::hash(token.as_bytes())) {
            return Ok(None);
        }
        let verdict = match &self.jwt {
            Some(verifier) => verifier.verify(token).await,
            None => Err(Rejection::Foreign),
        };
        verdict.map_err(|rejection| {
            let (status, code) = match rejection {
                Rejection::Scope => (StatusCode::FORBIDDEN, "insufficient_scope"),
                _ => (StatusCode::UNAUTHORIZED, "invalid_token"),
            };
            self.challenge(status, Some(code), &rejection.to_string())
        })
    }

    /// A refusal as RFC 6750 has it, which tells a client where to get a token.
    fn challenge(&self, status: StatusCode, code: Option<&str>, problem: &str) -> Refusal {
        let jwt = self.jwt.as_deref();
        let parameters = [
            ("realm", Some("snapdex")),
            ("error", code),
            ("error_description", code.and(Some(problem))),
            ("scope", jwt.and_then(Verifier::scope)),
            ("resource_metadata", jwt.map(Verifier::metadata_url)),
        ];
        let parameters = parameters.into_iter().filter_map(|(name, value)| Some(format!("{name}={:?}", value?)));
        Refusal::new(status, problem)
            .with(WWW_AUTHENTICATE, format!("Bearer {}", Vec::from_iter(parameters).join(", ")))
    }
}

fn bearer_token(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}
