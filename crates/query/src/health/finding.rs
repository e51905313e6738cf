//! What a check finds.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Number;
use snapdex_analysis::code::repository_of;
use snapdex_model::SymbolKind;
use snapdex_snapshot::{FileId, StoredSymbol, View};

use super::Check;
use super::reading::Reading;
use crate::Result;
use crate::text::is_false;

/// All that one check found, the worst first.
#[derive(Default)]
pub(super) struct Outcome {
    pub headline: String,
    pub findings: Vec<Finding>,
    /// How many more there are than anyone will read.
    pub unworded: usize,
    pub notes: Vec<String>,
    /// Only `fitness` has any.
    pub readings: Vec<Reading>,
}

impl Outcome {
    pub fn new(headline: String, findings: Vec<Finding>, notes: Vec<String>) -> Self {
        Self { headline, findings, notes, ..Self::default() }
    }

    pub fn total(&self) -> usize {
        self.findings.len() + self.unworded
    }

    pub fn passes(&self) -> bool {
        self.readings.iter().all(|reading| reading.passed)
    }
}

/// How likely a finding is to be right.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Likelihood {
    High,
    Medium,
    Low,
}

impl Likelihood {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::High => "high",
            Self::Medium => "medium",
            Self::Low => "low",
        }
    }
}

/// One thing that a check found.
#[derive(Clone, Default, Serialize, JsonSchema)]
pub(crate) struct Finding {
    /// The check that found it.
    pub(super) check: Check,
    pub(super) repo: String,
    /// A folder's path ends with `/`.
    pub(super) path: String,
    /// The line of a symbol's name, or of the fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) line: Option<u32>,
    /// The last line of a symbol.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) end_line: Option<u32>,
    /// A symbol's bare name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) name: Option<String>,
    /// That name after those of its containers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) qualified_name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) kind: Option<SymbolKind>,
    /// Given by `dead`, `untested` and `docs`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) confidence: Option<Likelihood>,
    /// Given by `diagnostics`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) severity: Option<Severity>,
    /// What was found, in words.
    pub(super) text: String,
    /// The check's figures, by name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) metrics: BTreeMap<&'static str, Number>,
    /// The other copies, the other files of a cycle, or what may not be used.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) related: Vec<Related>,
    /// Present when the baseline lacks it.
    #[serde(rename = "new", skip_serializing_if = "is_false")]
    pub(super) is_new: bool,
    /// Tells it from other findings of its file, whatever its line.
    #[serde(skip)]
    pub(super) subject: String,
}

/// How grave a diagnostic is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Severity {
    Error,
    Warning,
    Hint,
}

/// Another place that a finding concerns.
#[derive(Clone, Serialize, JsonSchema)]
pub(super) struct Related {
    pub repo: String,
    pub path: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub qualified_name: Option<String>,
}

impl Related {
    pub fn new(view: &View, file: FileId, line: Option<u32>) -> Result<Self> {
        let (repo, path) = (repository_of(view, file)?.to_owned(), view.path(file)?.to_owned());
        Ok(Self { repo, path, line, qualified_name: None })
    }

    /// Its place, as the caller writes that, and its name.
    pub fn label(&self, place: &str) -> String {
        self.qualified_name.as_ref().map_or_else(|| place.to_owned(), |name| format!("{place} {name}"))
    }
}

impl Finding {
    pub(super) fn of_file(check: Check, view: &View, file: FileId, line: Option<u32>, text: String) -> Result<Self> {
        let Related { repo, path, .. } = Related::new(view, file, line)?;
        Ok(Self { check, repo, path, line, text, ..Self::default() })
    }

    pub(super) fn of_symbol(check: Check, view: &View, symbol: &StoredSymbol, text: String) -> Result<Self> {
        Ok(Self {
            end_line: Some(symbol.end_line),
            name: Some(symbol.name.to_owned()),
            qualified_name: Some(symbol.qualified_name()),
            kind: Some(symbol.kind),
            subject: symbol.qualified_name(),
            ..Self::of_file(check, view, symbol.file, Some(symbol.line), text)?
        })
    }

    pub(super) fn with_count(mut self, name: &'static str, count: usize) -> Self {
        self.metrics.insert(name, count.into());
        self
    }

    /// A share is kept to two decimals.
    pub(super) fn with_share(mut self, name: &'static str, share: f64) -> Self {
        self.metrics.extend(Number::from_f64((share * 100.0).round() / 100.0).map(|number| (name, number)));
        self
    }

    /// One of its counts; 0 if it lacks that.
    pub(super) fn count(&self, name: &str) -> usize {
        self.metrics.get(name).and_then(Number::as_u64).unwrap_or_default() as usize
    }

    /// Its text, after whether it is new and how likely.
    pub(super) fn marked_text(&self) -> String {
        let marks = self.is_new.then_some("new").into_iter().chain(self.confidence.map(Likelihood::as_str));
        marks.flat_map(|mark| ["[", mark, "] "]).chain([self.text.as_str()]).collect()
    }
}

pub(super) fn at_line(path: &str, line: Option<u32>) -> String {
    line.map_or_else(|| path.to_owned(), |line| format!("{path}:{line}"))
}

/// The lines that a symbol spans.
pub(super) fn length(symbol: &StoredSymbol) -> usize {
    symbol.end_line.saturating_sub(symbol.start_line) as usize + 1
}
