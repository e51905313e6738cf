//! The `health` tool: checks of a whole repository or folder, and a gate on their figures.

mod boundaries;
mod coupling;
mod cycles;
mod dead;
mod dependencies;
mod dependency;
mod diagnostics;
mod docs;
mod duplicates;
mod finding;
mod fitness;
mod hotspots;
mod hubs;
mod reading;
mod report;
mod rules;
mod survey;
mod untested;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use snapdex_analysis::memo::remembered;

use self::finding::{Finding, Outcome};
use self::reading::Reading;
pub use self::report::HealthReport;
use self::survey::{Selection, Survey};
use crate::text::{listed, push_line};
use crate::{Answer, Context, Error, Page, Result, Scope, Tool};

const MOST_RELATED_SHOWN: usize = 5;

pub(crate) struct Health;

#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct Request {
    #[serde(default)]
    check: Check,
    /// A file or folder; the default is everything
    path: Option<String>,
}

/// The default is fitness
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Check {
    /// The main figures, held to the thresholds of snapdex.toml
    #[default]
    Fitness,
    /// The symbols with the most users and uses, and their k-core
    Hubs,
    /// Files by commits times complexity
    Hotspots,
    /// Symbols that nothing uses
    Dead,
    /// Functions that are nearly the same
    Duplicates,
    /// Central functions that no test reaches
    Untested,
    /// Files that import one another
    Cycles,
    /// Each folder's instability and abstractness
    Coupling,
    /// Dependencies that break a rule of snapdex.toml
    Boundaries,
    /// Paths in docs that do not exist
    Docs,
    /// Syntax errors, and what compilers reported
    Diagnostics,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Summary {
    /// The check that was run.
    check: Check,
    /// The file or folder that the answer is about; empty for everything.
    path: String,
    /// The outcome in a few words.
    headline: String,
    /// For `fitness`: whether every measure is within its limits.
    #[serde(skip_serializing_if = "Option::is_none")]
    passed: Option<bool>,
    /// For `fitness`: the id of the snapshot that it was compared with.
    #[serde(skip_serializing_if = "Option::is_none")]
    baseline: Option<String>,
    /// For `fitness`: each repository's figures.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    measures: Vec<Reading>,
}

impl Tool for Health {
    const NAME: &str = "health";
    const DESCRIPTION: &str = "Code health: dead code, duplicates, hubs, hotspots, untested code, cycles and more. \
        The default check, fitness, sums them up against the repository's thresholds.";
    const POSITIONAL: &[&str] = &["check", "path"];
    const EXAMPLES: &[&str] = &["dead src", "fitness --baseline ./main-snapshot", "untested --coverage lcov.info"];

    type Request = Request;
    type Summary = Summary;
    type Item = Finding;

    fn run(context: &Context, request: &Request, scope: &Scope) -> Result<Answer<Self>> {
        let (check, attachments) = (request.check, &*context.attachments);
        if attachments.baseline.is_some() && check != Check::Fitness {
            return Err(Error::argument("baseline", "only `fitness` compares snapshots. Run that, or leave it out."));
        }
        if attachments.has_report && !matches!(check, Check::Fitness | Check::Untested) {
            return Err(Error::argument(
                "coverage",
                "only `untested` and `fitness` read it. Run one, or leave it out.",
            ));
        }
        let selection = Selection::new(context, scope, request.path.as_deref())?;
        // What `fitness` shows of another check is among what it measures.
        let survey = Survey::new(context, &selection, check, if check == Check::Fitness { 0 } else { scope.end() })?;
        let outcome = survey.outcome(check)?;
        let passed = (check == Check::Fitness).then(|| outcome.passes());
        let summary = Summary {
            check,
            path: selection.path.clone(),
            headline: outcome.headline.clone(),
            passed,
            baseline: attachments.baseline.as_ref().map(|baseline| baseline.evidence.snapshot.clone()),
            measures: outcome.readings.clone(),
        };
        let answer = Answer::new(summary, scope.page(&outcome.findings).cloned().collect(), outcome.total());
        Ok(Answer { notes: outcome.notes.clone(), failed_check: passed == Some(false), ..answer })
    }

    fn text(page: &Page<Self>) -> String {
        let Summary { headline, path, measures, .. } = page.summary;
        let mut text = if path.is_empty() { format!("{headline}\n") } else { format!("{path}: {headline}\n") };
        if page.offset == 0 {
            fitness::write_table(&mut text, measures);
        }
        for finding in page.results {
            let place = |repo: &str, path: &str, line: Option<u32>| finding::at_line(&page.path(repo, path), line);
            let mut columns = vec![place(&finding.repo, &finding.path, finding.line)];
            columns.extend(finding.qualified_name.clone());
            columns.push(finding.marked_text());
            push_line!(text, "{}", columns.join("  "));
            if !finding.related.is_empty() {
                let related =
                    finding.related.iter().map(|other| other.label(&place(&other.repo, &other.path, other.line)));
                push_line!(text, "  {}", listed(&Vec::from_iter(related), MOST_RELATED_SHOWN));
            }
        }
        text
    }

    fn path(finding: &Finding) -> Option<&str> {
        Some(&finding.path)
    }
}

impl Survey<'_> {
    /// What a check finds. It runs when first asked for.
    fn outcome(&self, check: Check) -> Result<&Outcome> {
        remembered(&self.outcomes[check as usize], || match check {
            Check::Fitness => fitness::check(self),
            Check::Hubs => hubs::check(self),
            Check::Hotspots => hotspots::check(self),
            Check::Dead => dead::check(self),
            Check::Duplicates => duplicates::check(self),
            Check::Untested => untested::check(self),
            Check::Cycles => cycles::check(self),
            Check::Coupling => coupling::check(self),
            Check::Boundaries => boundaries::check(self),
            Check::Docs => docs::check(self),
            Check::Diagnostics => diagnostics::check(self),
        })
    }
}
