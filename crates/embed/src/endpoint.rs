//! Models that run behind an HTTP endpoint.

mod cache;
mod embeddings;
mod rerank;
mod tokens;

use std::io::ErrorKind;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, SystemTime};

use serde::de::DeserializeOwned;
use serde_json::Value;
use ureq::Agent;

pub use self::cache::EndpointCache;
pub use self::embeddings::EmbeddingClient;
pub use self::rerank::Reranker;
use crate::{Error, Result, http};

const MAX_RESPONSE_BYTES: u64 = 256 << 20;
const MAX_QUOTED_CHARACTERS: usize = 200;
const FIRST_BACKOFF: Duration = Duration::from_millis(200);

/// How long to keep trying.
#[derive(Clone, Copy)]
struct Patience {
    silence: Duration,
    retries: u32,
    /// A server that asks for a longer wait has failed.
    longest_wait: Duration,
}

/// Someone waits for a query, and lexical ranking can answer it.
const FOR_QUERIES: Patience =
    Patience { silence: Duration::from_secs(10), retries: 1, longest_wait: Duration::from_secs(2) };
const FOR_INDEXING: Patience =
    Patience { silence: Duration::from_secs(300), retries: 5, longest_wait: Duration::from_secs(300) };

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

struct Failure {
    problem: String,
    is_transient: bool,
    retry_after: Option<Duration>,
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
        let mut retries = 0;
        let answer = loop {
            let failure = match self.attempt(&body) {
                Ok(answer) => break answer,
                Err(failure) => failure,
            };
            let wait = failure.retry_after.unwrap_or(FIRST_BACKOFF * 2u32.pow(retries));
            if !failure.is_transient || retries == self.patience.retries {
                return Err(self.error(failure.problem));
            }
            if wait > self.patience.longest_wait {
                return Err(self.error(format_args!(
                    "{}, and asks for a wait of {} s",
                    failure.problem,
                    wait.as_secs()
                )));
            }
            std::thread::sleep(wait);
            retries += 1;
        };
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
        Err(Failure {
            problem: format!("answered {}{}", head.status, explanation.unwrap_or_default()),
            is_transient: matches!(head.status.as_u16(), 408 | 429 | 500 | 502..=504),
            retry_after: head.headers.get("retry-after").and_then(|value| parse_retry_after(value.to_str().ok()?)),
        })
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
    Failure { problem: format!("did not answer ({error})"), is_transient, retry_after: None }
}

/// The header holds seconds or a date.
fn parse_retry_after(value: &str) -> Option<Duration> {
    let until = |date: SystemTime| date.duration_since(SystemTime::now()).unwrap_or_default();
    let seconds = value.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.or_else(|| httpdate::parse_http_date(value).ok().map(until))
}
