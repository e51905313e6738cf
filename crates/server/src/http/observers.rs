//! Hands each finished request to the access log, the metrics and the traces.

use std::time::Duration;

use super::metrics::Metrics;
use super::paths::{HEALTH, READINESS};
use super::settings::Log;
use super::traces::Traces;
use super::visit::{Observer, Visit};

pub(super) struct Observers {
    pub access_log: Option<Log>,
    pub metrics: Metrics,
    pub traces: Option<Traces>,
}

impl Observer for Observers {
    fn record(&self, visit: &Visit, duration: Duration) {
        self.metrics.record(visit, duration);
        if matches!(visit.route, Some(HEALTH | READINESS)) {
            return;
        }
        if let Some(log) = self.access_log {
            log(&visit.log_entry(duration).to_string());
        }
        if let Some(traces) = &self.traces {
            traces.record(visit, duration);
        }
    }
}
