//! A figure of `fitness`, with its limits.

use schemars::JsonSchema;
use serde::Serialize;
use snapdex_model::{HealthSettings, Measure};

/// One measure of one repository.
#[derive(Clone, Serialize, JsonSchema)]
pub(super) struct Reading {
    pub repo: String,
    pub measure: Measure,
    pub value: usize,
    /// The most that it may be.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub threshold: Option<usize>,
    /// Its value in the baseline.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline: Option<usize>,
    /// The most that it may rise over the baseline.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub growth: Option<usize>,
    pub passed: bool,
}

impl Reading {
    pub fn new(repo: &str, measure: Measure, value: usize, baseline: Option<usize>, settings: &HealthSettings) -> Self {
        let growth = settings.growth.get(&measure).filter(|_| baseline.is_some()).map(|&growth| growth as usize);
        // A boundary rule is there to be kept, unless the settings tolerate some violations or their number so far.
        let is_binding = measure == Measure::Boundaries && !settings.boundaries.is_empty() && growth.is_none();
        let threshold = settings.thresholds.get(&measure).map(|&most| most as usize).or(is_binding.then_some(0));
        let reading = Self { repo: repo.to_owned(), measure, value, threshold, baseline, growth, passed: true };
        Self { passed: reading.limit().is_none_or(|limit| value <= limit), ..reading }
    }

    /// The lower of its limits.
    pub fn limit(&self) -> Option<usize> {
        self.baseline
            .zip(self.growth)
            .map(|(baseline, growth)| baseline + growth)
            .into_iter()
            .chain(self.threshold)
            .min()
    }

    /// Its change and its limit in words; empty if it has neither.
    pub fn standing(&self) -> String {
        let change = self.baseline.filter(|&baseline| baseline != self.value).map(|baseline| format!("was {baseline}"));
        let verdict = if self.passed { "ok" } else { "FAILED" };
        Vec::from_iter(change.into_iter().chain(self.limit().map(|limit| format!("at most {limit}: {verdict}"))))
            .join(", ")
    }
}
