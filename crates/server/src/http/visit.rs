//! What is recorded of a request.
//!
//! Every name in a record is one of the server's own, picked by what the request said and never copied from it. So
//! no query, source text or token reaches a log, and a caller can't multiply the metrics.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::{Duration, Instant, SystemTime};

use axum::http::StatusCode;
use axum::http::request::Parts;
use chrono::{DateTime, SecondsFormat, Utc};
use opentelemetry::propagation::TextMapPropagator;
use opentelemetry::trace::{SpanContext, TraceContextExt};
use opentelemetry_sdk::propagation::TraceContextPropagator;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};
use snapdex_query::Definition;

const OTHER: &str = "other";
const HTTP_METHODS: [&str; 6] = ["POST", "GET", "HEAD", "OPTIONS", "DELETE", "PUT"];
const METHODS: &[&str] = &[
    "tools/call",
    "tools/list",
    "initialize",
    "server/discover",
    "ping",
    "resources/list",
    "resources/read",
    "resources/templates/list",
    "prompts/list",
    "prompts/get",
    "notifications/initialized",
    "notifications/cancelled",
];
/// As nginx logs a client that hung up before its answer.
const ABANDONED: u16 = 499;

/// Is told of each request as it ends.
pub(super) trait Observer: Sync {
    fn record(&self, visit: &Visit, duration: Duration);
}

/// One request. It is reported when dropped, so that one whose client hangs up is counted too.
pub(super) struct Visit<'a> {
    observer: &'a dyn Observer,
    clock: Instant,
    pub start: SystemTime,
    pub peer: IpAddr,
    pub http_method: &'static str,
    pub route: Option<&'static str>,
    pub parent: Option<SpanContext>,
    /// Of a verified JWT.
    pub subject: Option<String>,
    pub method: Option<&'static str>,
    pub tool: Option<&'static str>,
    pub status: Option<StatusCode>,
    /// How an MCP request that got an answer failed.
    failure: Option<&'static str>,
    answer_bytes: Option<usize>,
}

impl<'a> Visit<'a> {
    pub fn begin(observer: &'a dyn Observer, route: Option<&'static str>, head: &Parts, peer: IpAddr) -> Self {
        Self {
            observer,
            clock: Instant::now(),
            start: SystemTime::now(),
            peer,
            http_method: HTTP_METHODS.into_iter().find(|known| head.method == *known).unwrap_or(OTHER),
            route,
            parent: head.headers.get("traceparent").and_then(|value| parent_span(value.to_str().ok()?)),
            subject: None,
            method: None,
            tool: None,
            status: None,
            failure: None,
            answer_bytes: None,
        }
    }

    pub fn note_message(&mut self, body: &[u8], tools: &[&'static Definition]) {
        let Ok(message) = serde_json::from_slice::<Value>(body) else { return };
        let parameters = &message["params"];
        self.method = METHODS.iter().copied().find(|known| message["method"] == *known).or(Some(OTHER));
        if self.method == Some("tools/call") {
            self.tool = tools.iter().map(|tool| tool.name).find(|known| parameters["name"] == *known);
        }
        self.parent = parameters["_meta"]["traceparent"].as_str().and_then(parent_span).or(self.parent.take());
    }

    pub fn note_answer(&mut self, body: &[u8]) {
        #[derive(Deserialize)]
        struct Answer {
            error: Option<IgnoredAny>,
            result: Option<ToolResult>,
        }
        #[derive(Deserialize)]
        struct ToolResult {
            #[serde(default, rename = "isError")]
            is_error: bool,
        }
        self.answer_bytes = Some(body.len());
        self.failure = match serde_json::from_slice(body) {
            Ok(Answer { error: Some(_), .. }) => Some("protocol_error"),
            Ok(Answer { result: Some(ToolResult { is_error: true }), .. }) => Some("tool_error"),
            _ => None,
        };
    }

    pub fn status_code(&self) -> u16 {
        self.status.map_or(ABANDONED, |status| status.as_u16())
    }

    /// In a word, how the request failed if it did.
    pub fn failure(&self) -> Option<&'static str> {
        match self.status {
            None => Some("abandoned"),
            Some(status) => self.failure.or((!status.is_success()).then_some("refused")),
        }
    }

    pub fn outcome(&self) -> &'static str {
        self.failure().unwrap_or("ok")
    }

    pub fn route_name(&self) -> &'static str {
        self.route.unwrap_or(OTHER)
    }

    pub fn log_entry(&self, duration: Duration) -> Value {
        json!({
            "time": DateTime::<Utc>::from(self.start).to_rfc3339_opts(SecondsFormat::Millis, true),
            "peer": self.peer,
            "subject": self.subject,
            "http_method": self.http_method,
            "route": self.route_name(),
            "method": self.method,
            "tool": self.tool,
            "status": self.status_code(),
            "outcome": self.outcome(),
            "bytes": self.answer_bytes,
            "duration_ms": duration.as_micros() as f64 / 1e3,
        })
    }
}

impl Drop for Visit<'_> {
    fn drop(&mut self) {
        self.observer.record(self, self.clock.elapsed());
    }
}

/// The caller's span. Its `tracestate` is left out, being text that the caller chose.
fn parent_span(traceparent: &str) -> Option<SpanContext> {
    let fields = HashMap::from([("traceparent".to_owned(), traceparent.to_owned())]);
    Some(TraceContextPropagator::new().extract(&fields).span().span_context().clone()).filter(SpanContext::is_valid)
}
