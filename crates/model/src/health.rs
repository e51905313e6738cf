//! The `health` table of `snapdex.toml`. `index` checks it, and queries read it again from the snapshot.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::coded::coded_enum;

/// The name of a repository's settings file.
pub const SETTINGS_FILE: &str = "snapdex.toml";

coded_enum! {
    /// A figure that `health fitness` holds to a threshold. Lower is better.
    Measure {
        /// The highest cyclomatic complexity of a function.
        Complexity = 0 "complexity",
        /// The lines of the longest function.
        FunctionLines = 1 "function_lines",
        /// The lines of the longest file.
        FileLines = 2 "file_lines",
        /// The files that are in an import cycle.
        Cycles = 3 "cycles",
        /// The dependencies that break a boundary rule.
        Boundaries = 4 "boundaries",
        /// The symbols that are dead with high confidence.
        Dead = 5 "dead",
        /// The functions that copy another.
        Duplicates = 6 "duplicates",
        /// The central functions with no test.
        Untested = 7 "untested",
        /// The paths in docs that lead nowhere.
        Docs = 8 "docs",
        /// The syntax errors and compilers' errors.
        Diagnostics = 9 "diagnostics",
    }
}

/// What a repository asks of its own code.
#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table of health settings")]
pub struct HealthSettings {
    /// Paths that get no findings.
    pub ignore: Vec<String>,
    /// Globs of the names of symbols that are never dead.
    pub keep: Vec<String>,
    /// The most that each measure may be.
    pub thresholds: BTreeMap<Measure, u32>,
    /// The most that each measure may rise over a baseline.
    pub growth: BTreeMap<Measure, u32>,
    /// Which code may use which.
    pub boundaries: Vec<BoundaryRule>,
}

/// What some paths may use.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `from`, and `deny` or `allow`")]
pub struct BoundaryRule {
    /// The paths that the rule binds.
    pub from: Vec<String>,
    /// What they may not use.
    #[serde(default)]
    pub deny: Vec<String>,
    /// All that they may use besides one another, if they are so limited.
    pub allow: Option<Vec<String>>,
    /// Shown with each violation.
    pub reason: Option<String>,
}
