//! Exports a span for each request as OTLP over HTTP, as OpenTelemetry's standard variables say.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use opentelemetry::trace::{Span, SpanBuilder, SpanKind, Status, TraceContextExt, TracerProvider};
use opentelemetry::{Context, InstrumentationScope, KeyValue};
use opentelemetry_http::{Bytes, HttpClient, HttpError, Request, Response};
use opentelemetry_otlp::{Protocol, SpanExporter, WithExportConfig, WithHttpConfig};
use opentelemetry_sdk::Resource;
use opentelemetry_sdk::resource::{EnvResourceDetector, ResourceDetector};
use opentelemetry_sdk::trace::{SdkTracer, SdkTracerProvider};
use percent_encoding::percent_decode_str;
use snapdex_embed::http::{agent, variable};

use super::Log;
use super::visit::Visit;

const PATIENCE: Duration = Duration::from_secs(10);
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Turns visits into spans.
#[derive(Clone)]
pub(super) struct Traces {
    provider: SdkTracerProvider,
    tracer: SdkTracer,
}

impl Traces {
    /// Nothing is exported unless a variable names an endpoint.
    pub fn from_environment(log: Log) -> Option<Self> {
        let is = |name, value: &str| variable(name).is_some_and(|set| set.eq_ignore_ascii_case(value));
        if option("ENDPOINT").is_none() || is("OTEL_SDK_DISABLED", "true") || is("OTEL_TRACES_EXPORTER", "none") {
            return None;
        }
        let protocol = match option("PROTOCOL").map(|name| name.to_ascii_lowercase()).as_deref() {
            Some("grpc") => {
                log(
                    "warning: no traces are sent over gRPC. Name the collector's HTTP port, with the protocol http/json.",
                );
                return None;
            }
            Some("http/protobuf") => Protocol::HttpBinary,
            _ => Protocol::HttpJson,
        };
        let collector = Collector { agent: OnceLock::new(), is_failing: AtomicBool::new(false), log };
        let exporter = SpanExporter::builder().with_http().with_protocol(protocol).with_http_client(collector).build();
        // The error quotes the address, which may hold a credential.
        let refuse =
            |_: &_| log("warning: no traces are sent, as the OTLP endpoint is not a URL. Correct its variable.");
        let exporter = exporter.inspect_err(refuse).ok()?;
        let provider = SdkTracerProvider::builder().with_resource(resource()).with_batch_exporter(exporter).build();
        let tracer = provider.tracer_with_scope(InstrumentationScope::builder("snapdex").with_version(VERSION).build());
        Some(Self { provider, tracer })
    }

    pub fn record(&self, visit: &Visit, duration: Duration) {
        let parent = visit.parent.clone().map(|parent| Context::new().with_remote_span_context(parent));
        let mut span = describe(visit).start_with_context(&self.tracer, &parent.unwrap_or_default());
        if visit.failure().is_some() {
            span.set_status(Status::error(""));
        }
        span.end_with_timestamp(visit.start + duration);
    }

    /// Sends what is left.
    pub fn finish(self) {
        // The collector's failure has been logged already.
        let _ = self.provider.shutdown_with_timeout(PATIENCE);
    }
}

/// A setting for traces, or else for all signals.
fn option(name: &str) -> Option<String> {
    variable(&format!("OTEL_EXPORTER_OTLP_TRACES_{name}")).or_else(|| variable(&format!("OTEL_EXPORTER_OTLP_{name}")))
}

fn resource() -> Resource {
    let given = EnvResourceDetector::new().detect();
    // The specification has these values percent-encoded, and the SDK leaves them so.
    let decoded = given.iter().map(|(key, value)| {
        KeyValue::new(key.clone(), percent_decode_str(&value.as_str()).decode_utf8_lossy().into_owned())
    });
    Resource::builder_empty()
        .with_service_name("snapdex")
        .with_attribute(KeyValue::new("service.version", VERSION))
        .with_attributes(decoded)
        .with_attributes(variable("OTEL_SERVICE_NAME").map(|name| KeyValue::new("service.name", name)))
        .build()
}

/// Names follow OpenTelemetry's conventions for HTTP and MCP servers.
fn describe(visit: &Visit) -> SpanBuilder {
    let name = match (visit.method, visit.tool) {
        (Some(method), Some(tool)) => format!("{method} {tool}"),
        (Some(method), None) => method.to_owned(),
        (None, _) => format!("{} {}", visit.http_method, visit.route_name()),
    };
    let always = [
        KeyValue::new("http.request.method", visit.http_method),
        KeyValue::new("http.response.status_code", i64::from(visit.status_code())),
        KeyValue::new("client.address", visit.peer.to_string()),
    ];
    let if_known = [
        ("http.route", visit.route),
        ("mcp.method.name", visit.method),
        ("gen_ai.tool.name", visit.tool),
        ("error.type", visit.failure()),
    ];
    let known = if_known.into_iter().filter_map(|(key, value)| Some(KeyValue::new(key, value?)));
    let span = SpanBuilder::from_name(name).with_kind(SpanKind::Server).with_start_time(visit.start);
    span.with_attributes(always.into_iter().chain(known))
}

/// Sends by the rules for certificates and proxies that all of Snapdex's requests follow.
#[derive(Debug)]
struct Collector {
    agent: OnceLock<ureq::Agent>,
    is_failing: AtomicBool,
    log: Log,
}

#[async_trait::async_trait]
impl HttpClient for Collector {
    /// Blocks, since the SDK exports on a thread of its own.
    async fn send_bytes(&self, request: Request<Bytes>) -> Result<Response<Bytes>, HttpError> {
        let agent =
            self.agent.get_or_init(|| agent(&request.uri().to_string(), option("HEADERS").is_some(), PATIENCE, 0));
        let answer = agent.run(request.map(Vec::from));
        let problem = match &answer {
            Ok(answer) => (!answer.status().is_success()).then(|| format!("it answered {}", answer.status())),
            Err(error) => Some(error.to_string()),
        };
        if let (false, Some(problem)) = (self.is_failing.swap(problem.is_some(), Ordering::Relaxed), problem) {
            (self.log)(&format!("warning: traces are dropped until the collector takes them: {problem}"));
        }
        Ok(answer?.map(|_| Bytes::new()))
    }
}
