//! Exports a span for each request as OTLP over HTTP, in JSON, as OpenTelemetry's standard variables say.

use std::collections::BTreeMap;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant, SystemTime};

use serde_json::{Value, json};
use snapdex_embed::http::{agent, variable};

use super::Log;
use super::visit::Visit;

/// Spans beyond this are dropped, so that a collector that is down costs no memory and no time.
const QUEUE: usize = 2048;
const BATCH: usize = 512;
const DELAY: Duration = Duration::from_secs(5);
const PATIENCE: Duration = Duration::from_secs(10);
const SPAN_KIND_SERVER: u8 = 2;
const STATUS_ERROR: u8 = 2;

/// Turns visits into spans.
pub(super) struct Traces {
    /// `None` ends the export.
    queue: SyncSender<Option<Value>>,
    follows_parent: bool,
    ratio: f64,
}

/// The thread that sends spans.
pub(super) struct Exporter {
    queue: SyncSender<Option<Value>>,
    thread: JoinHandle<()>,
}

struct Collector {
    url: String,
    headers: BTreeMap<String, String>,
    resource: Value,
    log: Log,
}

impl Traces {
    /// Nothing is exported unless a variable names an endpoint.
    pub fn from_environment(log: Log) -> Option<(Self, Exporter)> {
        let collector = Collector::from_environment(log)?;
        let sampler = variable("OTEL_TRACES_SAMPLER").unwrap_or_else(|| "parentbased_always_on".to_owned());
        let ratio = match sampler.trim_start_matches("parentbased_") {
            "always_off" => 0.0,
            "traceidratio" => variable("OTEL_TRACES_SAMPLER_ARG").and_then(|ratio| ratio.parse().ok()).unwrap_or(1.0),
            _ => 1.0,
        };
        let (queue, spans) = sync_channel(QUEUE);
        let exporter = Exporter { queue: queue.clone(), thread: std::thread::spawn(move || collector.export(&spans)) };
        Some((Self { queue, follows_parent: sampler.starts_with("parentbased_"), ratio }, exporter))
    }

    pub fn record(&self, visit: &Visit, duration: Duration) {
        let trace = visit.parent.map_or_else(|| fastrand::u128(1..), |parent| parent.trace);
        let is_sampled = match visit.parent.filter(|_| self.follows_parent) {
            Some(parent) => parent.is_sampled,
            None => f64::from(trace as u32) < self.ratio * 2f64.powi(32),
        };
        if is_sampled {
            let _ = self.queue.try_send(Some(span(visit, trace, duration)));
        }
    }
}

impl Exporter {
    /// Sends what is left.
    pub fn finish(self) {
        if self.queue.send(None).is_ok() {
            // A panic has been printed already.
            let _ = self.thread.join();
        }
    }
}

impl Collector {
    fn from_environment(log: Log) -> Option<Self> {
        let is = |name, value: &str| variable(name).is_some_and(|set| set.eq_ignore_ascii_case(value));
        let option = |name| {
            variable(&format!("OTEL_EXPORTER_OTLP_TRACES_{name}")).or(variable(&format!("OTEL_EXPORTER_OTLP_{name}")))
        };
        let base = variable("OTEL_EXPORTER_OTLP_ENDPOINT").map(|base| base.trim_end_matches('/').to_owned());
        let url = variable("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT").or(base.map(|base| base + "/v1/traces"))?;
        if is("OTEL_SDK_DISABLED", "true") || is("OTEL_TRACES_EXPORTER", "none") {
            return None;
        }
        if option("PROTOCOL").as_deref() == Some("grpc") {
            log("warning: no traces are sent over gRPC. Name the collector's HTTP port, with the protocol http/json.");
            return None;
        }
        let mut resource = pairs(variable("OTEL_RESOURCE_ATTRIBUTES"));
        resource.extend(variable("OTEL_SERVICE_NAME").map(|name| ("service.name".to_owned(), name)));
        resource.entry("service.name".to_owned()).or_insert_with(|| "snapdex".to_owned());
        resource.entry("service.version".to_owned()).or_insert_with(|| env!("CARGO_PKG_VERSION").to_owned());
        let attributes = Vec::from_iter(resource.iter().map(|(key, value)| attribute(key, value)));
        Some(Self { url, headers: pairs(option("HEADERS")), resource: json!({"attributes": attributes}), log })
    }

    fn export(&self, spans: &Receiver<Option<Value>>) {
        let agent = agent(&self.url, !self.headers.is_empty(), PATIENCE, 0);
        let (mut is_last, mut was_failing) = (false, false);
        while !is_last {
            let (mut batch, due) = (Vec::new(), Instant::now() + DELAY);
            while batch.len() < BATCH && !is_last {
                match spans.recv_timeout(due.saturating_duration_since(Instant::now())) {
                    Ok(Some(span)) => batch.push(span),
                    Ok(None) | Err(RecvTimeoutError::Disconnected) => is_last = true,
                    Err(RecvTimeoutError::Timeout) => break,
                }
            }
            if !batch.is_empty() {
                let problem = self.send(&agent, &batch).err();
                if let (Some(problem), false) = (&problem, was_failing) {
                    (self.log)(&format!("warning: traces are dropped until the collector takes them: {problem}"));
                }
                was_failing = problem.is_some();
            }
        }
    }

    fn send(&self, agent: &ureq::Agent, spans: &[Value]) -> Result<(), ureq::Error> {
        let scope = json!({"scope": {"name": "snapdex", "version": env!("CARGO_PKG_VERSION")}, "spans": spans});
        let body = json!({"resourceSpans": [{"resource": self.resource, "scopeSpans": [scope]}]});
        let request = agent.post(&self.url).content_type("application/json");
        let request = self.headers.iter().fold(request, |request, (name, value)| request.header(name, value));
        let status = request.send(body.to_string())?.status();
        if status.is_success() { Ok(()) } else { Err(ureq::Error::StatusCode(status.as_u16())) }
    }
}

/// Names follow OpenTelemetry's conventions for HTTP and MCP servers.
fn span(visit: &Visit, trace: u128, duration: Duration) -> Value {
    let name = match (visit.method, visit.tool) {
        (Some(method), Some(tool)) => format!("{method} {tool}"),
        (Some(method), None) => method.to_owned(),
        (None, _) => format!("{} {}", visit.http_method, visit.route_name()),
    };
    let peer = visit.peer.to_string();
    let texts = [
        ("http.request.method", Some(visit.http_method)),
        ("http.route", visit.route),
        ("client.address", Some(peer.as_str())),
        ("mcp.method.name", visit.method),
        ("gen_ai.tool.name", visit.tool),
        ("error.type", visit.failure()),
    ];
    let status = json!({"key": "http.response.status_code", "value": {"intValue": visit.status_code().to_string()}});
    let attributes = texts.into_iter().filter_map(|(key, value)| Some(attribute(key, value?))).chain([status]);
    let start = visit.start.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    json!({
        "traceId": format!("{trace:032x}"),
        "spanId": format!("{:016x}", fastrand::u64(1..)),
        "parentSpanId": visit.parent.map(|parent| format!("{:016x}", parent.span)).unwrap_or_default(),
        "name": name,
        "kind": SPAN_KIND_SERVER,
        "startTimeUnixNano": start.as_nanos().to_string(),
        "endTimeUnixNano": (start + duration).as_nanos().to_string(),
        "attributes": Vec::from_iter(attributes),
        "status": {"code": visit.failure().map_or(0, |_| STATUS_ERROR)},
    })
}

fn attribute(key: &str, value: &str) -> Value {
    json!({"key": key, "value": {"stringValue": value}})
}

/// A list like `a=1,b=x%20y`. Unlike in a form, `+` and `&` stand for themselves.
fn pairs(list: Option<String>) -> BTreeMap<String, String> {
    let form = list.unwrap_or_default().replace('+', "%2B").replace('&', "%26").replace(',', "&");
    let pairs = url::form_urlencoded::parse(form.as_bytes());
    pairs.map(|(key, value)| (key.trim().to_owned(), value.trim().to_owned())).collect()
}
