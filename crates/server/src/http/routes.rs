//! Takes a request past the checks, to what it asks for.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Instant;

use axum::Json;
use axum::body::{Body, Bytes, HttpBody};
use axum::extract::Request;
use axum::http::request::Parts;
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures::StreamExt;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::streamable_http_server::{StreamableHttpServerConfig, StreamableHttpService};
use snapdex_query::Weight;
use tokio::sync::Semaphore;

use super::authentication::Authentication;
use super::metrics::{self, Metrics};
use super::observers::Observers;
use super::origin::{self, Sites};
use super::paths::{HEALTH, MCP, METRICS, READINESS};
use super::rate::{Account, RateLimit};
use super::refusal::Refusal;
use super::traces::Traces;
use super::visit::Visit;
use super::{HttpSettings, Limits, Log, jwt};
use crate::error::explain;
use crate::{Error, ProviderError, Server};

pub(super) struct Routes {
    server: Server,
    service: StreamableHttpService<Server, NeverSessionManager>,
    sites: Sites,
    authentication: Authentication,
    rate: Option<RateLimit>,
    /// One for each MCP request that may be in progress.
    places: Semaphore,
    /// Each heavy tool has as many again, so that the calls which wait their turn keep no others out.
    heavy_places: HashMap<&'static str, Semaphore>,
    limits: Limits,
    observers: Observers,
    log: Log,
}

impl Routes {
    pub fn new(server: Server, settings: HttpSettings, traces: Option<Traces>) -> Result<Self, Error> {
        let HttpSettings { limits, log, logs_access, .. } = settings;
        // `Sites` checks Host and Origin, for the other routes too.
        let config = StreamableHttpServerConfig::default()
            .with_legacy_session_mode(false)
            .with_json_response(true)
            .with_max_request_body_bytes(limits.body)
            .disable_allowed_hosts();
        let shared = server.clone();
        let places = || Semaphore::new(limits.requests as usize);
        let heavy = server.tools.iter().filter(|tool| tool.weight != Weight::Light);
        Ok(Self {
            heavy_places: heavy.map(|tool| (tool.name, places())).collect(),
            server,
            service: StreamableHttpService::new(move || Ok(shared.clone()), Arc::default(), config),
            sites: Sites::new(&settings),
            authentication: Authentication::new(&settings.tokens, settings.jwt, log)?,
            rate: limits.rate.map(RateLimit::new),
            places: places(),
            limits,
            observers: Observers { access_log: logs_access.then_some(log), metrics: Metrics::new(), traces },
            log,
        })
    }

    /// Opens the snapshot before the first caller has to wait for it, and then keeps the JWT keys current.
    pub async fn keep_warm(self: Arc<Self>) {
        if let Err(error) = self.open_snapshot().await {
            (self.log)(&format!("warning: not ready: {}", explain(error.as_ref())));
        }
        if let Some(verifier) = &self.authentication.jwt {
            Arc::clone(verifier).follow_keys().await;
        }
    }

    pub async fn answer(&self, request: Request, peer: IpAddr) -> Response {
        let (head, body) = request.into_parts();
        let route = route_of(head.uri.path());
        let mut visit = Visit::begin(&self.observers, route, &head, peer);
        // Probes come with no token and under any name, so they learn nothing but the status.
        let mut response = match route {
            Some(HEALTH) => "ok\n".into_response(),
            Some(READINESS) => match self.open_snapshot().await {
                Ok(()) => "ready\n".into_response(),
                Err(_) => (StatusCode::SERVICE_UNAVAILABLE, "not ready\n").into_response(),
            },
            _ => match self.sites.check(&head.headers) {
                Ok(()) => {
                    let mut response = self.dispatch(&head, body, &mut visit).await.into_response();
                    origin::share(&head.method, &head.headers, &mut response);
                    response
                }
                Err(refusal) => refusal.into_response(),
            },
        };
        response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
        visit.status = Some(response.status());
        response
    }

    async fn dispatch(&self, head: &Parts, body: Body, visit: &mut Visit<'_>) -> Result<Response, Refusal> {
        let only = |allowed: Method, problem: &str| {
            let refusal = Refusal::new(StatusCode::METHOD_NOT_ALLOWED, problem).with(header::ALLOW, allowed.as_str());
            if head.method == allowed { Ok(()) } else { Err(refusal) }
        };
        match (visit.route, &self.authentication.jwt) {
            (Some(_), _) if head.method == Method::OPTIONS => Ok(StatusCode::NO_CONTENT.into_response()),
            (Some(jwt::METADATA), Some(verifier)) => {
                only(Method::GET, "use GET")?;
                Ok(Json(verifier.metadata()).into_response())
            }
            (Some(METRICS), _) => {
                only(Method::GET, "use GET")?;
                visit.subject = self.authentication.check(&head.headers).await?;
                let taken = |places: &Semaphore| self.limits.requests as usize - places.available_permits();
                let in_progress = self.heavy_places.values().chain([&self.places]).map(taken).sum();
                Ok(([(header::CONTENT_TYPE, metrics::FORMAT)], self.observers.metrics.text(in_progress))
                    .into_response())
            }
            (Some(MCP), _) => {
                let method = only(Method::POST, "this server keeps no session and opens no stream. POST each message.");
                visit.subject = self.authentication.check(&head.headers).await?;
                method?;
                self.call(head, body, visit).await
            }
            _ => Err(Refusal::new(StatusCode::NOT_FOUND, format!("nothing is here. MCP is at {MCP}."))),
        }
    }

    async fn call(&self, head: &Parts, body: Body, visit: &mut Visit<'_>) -> Result<Response, Refusal> {
        self.check_rate(visit)?;
        // The body comes first, so that a slow client takes no place from a quick one.
        let body = tokio::time::timeout(self.limits.client_timeout, self.read(body))
            .await
            .map_err(|_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "the body did not arrive in time"))??;
        visit.note_message(&body, &self.server.tools);
        let places = visit.tool.and_then(|tool| self.heavy_places.get(tool)).unwrap_or(&self.places);
        let _place = places.try_acquire().map_err(|_| {
            Refusal::new(StatusCode::SERVICE_UNAVAILABLE, "the server is busy. Try again.").with(header::RETRY_AFTER, 1)
        })?;
        let (head, answer) =
            self.service.handle(Request::from_parts(head.clone(), Body::from(body))).await.into_parts();
        let answer = axum::body::to_bytes(Body::new(answer), usize::MAX)
            .await
            .map_err(|error| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, error.to_string()))?;
        visit.note_answer(&answer);
        Ok(Response::from_parts(head, answer.into()))
    }

    fn check_rate(&self, visit: &Visit) -> Result<(), Refusal> {
        let Some(rate) = &self.rate else { return Ok(()) };
        let account = visit.subject.clone().map_or(Account::Address(visit.peer), Account::Subject);
        rate.take(account, Instant::now()).map_err(|wait| {
            let seconds = wait.as_secs() + 1;
            Refusal::new(StatusCode::TOO_MANY_REQUESTS, format!("too many requests. Try again in {seconds} s."))
                .with(header::RETRY_AFTER, seconds)
        })
    }

    async fn read(&self, body: Body) -> Result<Bytes, Refusal> {
        let most = self.limits.body;
        let too_large = || {
            let problem = format!("a body may have at most {most} bytes. Send less, or raise the server's --max-body.");
            Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, problem)
        };
        if body.size_hint().lower() > most as u64 {
            return Err(too_large());
        }
        let (mut bytes, mut chunks) = (Vec::new(), body.into_data_stream());
        while let Some(chunk) = chunks.next().await {
            let chunk = chunk.map_err(|_| Refusal::new(StatusCode::BAD_REQUEST, "the body is cut short"))?;
            if chunk.len() > most - bytes.len() {
                return Err(too_large());
            }
            bytes.extend_from_slice(&chunk);
        }
        Ok(bytes.into())
    }

    async fn open_snapshot(&self) -> Result<(), ProviderError> {
        let provider = Arc::clone(&self.server.provider);
        tokio::task::spawn_blocking(move || provider.manifests().map(drop)).await?
    }
}

fn route_of(path: &str) -> Option<&'static str> {
    let is_metadata = path.strip_prefix(jwt::METADATA).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'));
    let path = if is_metadata { jwt::METADATA } else { path.trim_end_matches('/') };
    [MCP, HEALTH, READINESS, METRICS, jwt::METADATA].into_iter().find(|route| *route == path)
}
