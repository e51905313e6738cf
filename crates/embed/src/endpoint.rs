//! Models that run behind an HTTP endpoint.

mod cache;
mod embeddings;
mod rerank;
mod tokens;

use std::io::ErrorKind;
use std::sync::{Arc, OnceLock};

use serde::de::DeserializeOwned;
use serde_json::Value;
use ureq::Agent;

pub use self::cache::EndpointCache;
pub use self::embeddings::EmbeddingClient;
pub use self::rerank::Reranker;
use crate::retry::{FOR_INDEXING, FOR_QUERIES, Failure, Outlook, Patience};
use crate::{Error, Result, http};

const MAX_RESPONSE_BYTES: u64 = 256 << 20;
const MAX_QUOTED_CHARACTERS: usize = 200;

/// A server that the user named. It gets source text, so redirects are not followed.
#[derive(Clone)]
pub struct Endpoint {
    purpose: &'static str,
    url: String,
    host: String,
    token: Option<String>,
    patience: Patience,
    agent: Arc<OnceLock<Agent>>,
}

impl Endpoint {
    /// An OpenAI-compatible embeddings endpoint, by its full address or that of its API, such as `…/v1`.
    pub fn embeddings(url: &str, token: Option<String>) -> Result<Self> {
        Self::new("embeddings", url, token)
    }

    /// A Cohere-compatible rerank endpoint, by its full address or that of its API.
    pub fn rerank(url: &str, token: Option<String>) -> Result<Self> {
        Self::new("rerank", url, token)
    }

    /// The same endpoint, with the long timeouts and many retries that suit an index run.
    pub fn for_indexing(self) -> Self {
        Self { patience: FOR_INDEXING, agent: Arc::default(), ..self }
    }

    fn new(purpose: &'static str, url: &str, token: Option<String>) -> Result<Self> {
        let problem = "needs an address that starts with http:// or https://".to_owned();
        let host = http::host(url).ok_or(Error::Endpoint { purpose, problem })?;
        let url = url.trim_end_matches('/');
        let is_complete = url.contains('?') || url.rsplit('/').next() == Some(purpose);
        let url = if is_complete { url.to_owned() } else { format!("{url}/{purpose}") };
        let token = token.map(|token| token.trim().to_owned()).filter(|token| !token.is_empty());
        Ok(Self { purpose, url, host, token, patience: FOR_QUERIES, agent: Arc::default() })
    }

    fn error(&self, problem: impl std::fmt::Display) -> Error {
        Error::Endpoint { purpose: self.purpose, problem: format!("at {} {problem}", self.host) }
    }

    fn post<T: DeserializeOwned>(&self, body: &Value) -> Result<T> {
        let body = body.to_string();
        let answer = self.patience.persist(|| self.attempt(&body)).map_err(|problem| self.error(problem))?;
        let unexpected = |error: serde_json::Error| self.quote(error.to_string().as_bytes());
        serde_json::from_slice(&answer)
            .map_err(|error| self.error(format_args!("answered in another format ({})", unexpected(error))))
    }

    fn attempt(&self, body: &str) -> Result<Vec<u8>, Failure> {
        let agent = self.agent.get_or_init(|| http::agent(&self.url, self.token.is_some(), self.patience.silence, 0));
        let mut request = agent.post(&self.url).content_type("application/json");
        if let Some(token) = &self.token {
            request = request.header("Authorization", format!("Bearer {token}"));
        }
        let (head, body) = request.send(body).map_err(unreachable)?.into_parts();
        let body = body.into_with_config().limit(MAX_RESPONSE_BYTES).read_to_vec().map_err(unreachable)?;
        if head.status.is_success() {
            return Ok(body);
        }
        let explanation = Some(self.quote(&body)).filter(|text| !text.is_empty()).map(|text| format!(" ({text})"));
        Err(Failure::of_answer(format!("answered {}{}", head.status, explanation.unwrap_or_default()), &head))
    }

    /// A server's words as one short line. Some servers repeat the token that they reject.
    fn quote(&self, text: &[u8]) -> String {
        let mut text = String::from_utf8_lossy(text).into_owned();
        if let Some(token) = &self.token {
            text = text.replace(token, "[token]");
        }
        let printable = |character: char| if character.is_control() { ' ' } else { character };
        text.trim().chars().map(printable).take(MAX_QUOTED_CHARACTERS).collect()
    }

    /// Puts the answers in the order of the `count` inputs, each of which needs exactly one.
    fn in_order<T>(&self, mut answers: Vec<(usize, T)>, count: usize) -> Result<Vec<T>> {
        answers.sort_by_key(|answer| answer.0);
        if !answers.iter().map(|answer| answer.0).eq(0..count) {
            return Err(self.error(format_args!("did not answer each of {count} inputs once")));
        }
        Ok(answers.into_iter().map(|answer| answer.1).collect())
    }
}

fn unreachable(error: ureq::Error) -> Failure {
    let is_transient = matches!(&error, ureq::Error::Io(cause) if cause.kind() != ErrorKind::ConnectionRefused);
    Failure::new(format!("did not answer ({error})"), if is_transient { Outlook::Passing } else { Outlook::Lasting })
}
