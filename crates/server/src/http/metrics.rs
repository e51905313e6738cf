//! Counts requests, in Prometheus's text format.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use super::visit::Visit;

pub(super) const FORMAT: &str = "text/plain; version=0.0.4; charset=utf-8";
/// In seconds.
const BUCKETS: [f64; 13] = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0, 30.0];

pub(super) struct Metrics {
    started: Duration,
    counts: Mutex<Counts>,
}

/// Label values are the server's own names, which need no escaping.
#[derive(Clone, Default)]
struct Counts {
    /// By route and status.
    http: BTreeMap<(&'static str, u16), u64>,
    /// By method, tool and outcome.
    mcp: BTreeMap<[&'static str; 3], u64>,
    /// By tool.
    durations: BTreeMap<&'static str, Histogram>,
}

#[derive(Clone, Default)]
struct Histogram {
    at_most: [u64; BUCKETS.len()],
    count: u64,
    sum: Duration,
}

impl Metrics {
    pub fn new() -> Self {
        Self { started: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default(), counts: Mutex::default() }
    }

    pub fn record(&self, visit: &Visit, duration: Duration) {
        let mut counts = self.counts.lock().unwrap_or_else(PoisonError::into_inner);
        *counts.http.entry((visit.route_name(), visit.status_code())).or_default() += 1;
        if let Some(method) = visit.method {
            *counts.mcp.entry([method, visit.tool.unwrap_or_default(), visit.outcome()]).or_default() += 1;
        }
        if let Some(tool) = visit.tool.filter(|_| visit.status_code() < 500) {
            let histogram = counts.durations.entry(tool).or_default();
            let first = BUCKETS.partition_point(|bound| *bound < duration.as_secs_f64());
            histogram.at_most[first..].iter_mut().for_each(|count| *count += 1);
            histogram.count += 1;
            histogram.sum += duration;
        }
    }

    pub fn text(&self, in_progress: usize) -> String {
        let Counts { http, mcp, durations } = self.counts.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let http =
            http.iter().map(|((route, status), count)| format!(r#"{{route="{route}",status="{status}"}} {count}"#));
        let mcp = mcp.iter().map(|([method, tool, outcome], count)| {
            format!(r#"{{method="{method}",tool="{tool}",outcome="{outcome}"}} {count}"#)
        });
        let durations = durations.iter().flat_map(|(tool, histogram)| histogram.samples(tool));
        let version = format!(r#"{{version="{}"}} 1"#, env!("CARGO_PKG_VERSION"));
        let (in_progress, started) = (format!(" {in_progress}"), format!(" {}", self.started.as_secs()));
        [
            family("snapdex_http_requests_total", "counter", "HTTP requests that have ended.", http),
            family("snapdex_mcp_requests_total", "counter", "MCP messages that have been dealt with.", mcp),
            family("snapdex_tool_duration_seconds", "histogram", "How long tool calls took.", durations),
            family("snapdex_mcp_requests_in_progress", "gauge", "MCP requests being answered.", [in_progress]),
            family("snapdex_build_info", "gauge", "The server's version.", [version]),
            family("process_start_time_seconds", "gauge", "When the server started, in Unix time.", [started]),
        ]
        .concat()
    }
}

impl Histogram {
    fn samples(&self, tool: &str) -> Vec<String> {
        let bounds = BUCKETS.iter().map(f64::to_string).zip(self.at_most).chain([("+Inf".to_owned(), self.count)]);
        let buckets = bounds.map(|(bound, count)| format!(r#"_bucket{{tool="{tool}",le="{bound}"}} {count}"#));
        let sum = format!(r#"_sum{{tool="{tool}"}} {}"#, self.sum.as_secs_f64());
        buckets.chain([sum, format!(r#"_count{{tool="{tool}"}} {}"#, self.count)]).collect()
    }
}

/// Each sample is what follows the name on its line.
fn family(name: &str, kind: &str, help: &str, samples: impl IntoIterator<Item = String>) -> String {
    let header = format!("# HELP {name} {help}\n# TYPE {name} {kind}\n");
    samples.into_iter().fold(header, |text, sample| text + name + &sample + "\n")
}
