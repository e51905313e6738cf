//! The gate: each measure against its threshold, and against an earlier snapshot.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;
use snapdex_model::{Measure, SETTINGS_FILE};

use super::finding::{Finding, Likelihood, Outcome, Severity, length};
use super::reading::Reading;
use super::survey::Survey;
use super::{Check, boundaries};
use crate::text::{counted, push_line};
use crate::{Error, Result};

pub(super) fn check(survey: &Survey) -> Result<Outcome> {
    let (selection, attachments) = (survey.selection, &survey.context.attachments);
    let earlier = attachments.baseline.as_ref().map(|baseline| Survey::new(baseline, selection)).transpose()?;
    // The graph's figure can't be compared with a measured one.
    let are_measured_alike = earlier.as_ref().is_none_or(|earlier| earlier.has_coverage() == survey.has_coverage());
    let mut outcome = Outcome { notes: boundaries::idle_patterns(survey)?, ..Outcome::default() };
    for (name, rules) in &selection.repositories {
        let earlier =
            earlier.as_ref().map(|earlier| Ok::<_, Error>((earlier, earlier_name(earlier, name)?))).transpose()?;
        for &measure in Measure::ALL {
            let earlier = earlier.filter(|_| measure != Measure::Untested || are_measured_alike);
            let before = earlier.map(|(earlier, name)| Measured::new(earlier, name, measure)).transpose()?;
            let now = Measured::new(survey, name, measure)?;
            let reading =
                Reading::new(name, measure, now.value, before.as_ref().map(|before| before.value), &rules.settings);
            outcome.findings.extend(now.into_shown(&reading, before));
            outcome.readings.push(reading);
        }
        if earlier.is_none() && !rules.settings.growth.is_empty() {
            outcome.notes.push("The limits on growth apply only with --baseline, on the command line.".to_owned());
        }
    }
    if !are_measured_alike {
        outcome.notes.push("`untested` is not compared, as only one of the snapshots has coverage.".to_owned());
    }
    let limits = outcome.readings.iter().filter(|reading| reading.limit().is_some()).count();
    let failed = outcome.readings.iter().filter(|reading| !reading.passed).count();
    outcome.headline = match (limits, failed) {
        (0, _) => "fitness: no limits are set".to_owned(),
        (_, 0) => format!("fitness passed: within {}", counted(limits, "limit")),
        _ => format!("fitness FAILED: past {failed} of {}", counted(limits, "limit")),
    };
    outcome
        .notes
        .extend((limits == 0).then(|| format!("Set [health.thresholds] in {SETTINGS_FILE} to make this a gate.")));
    Ok(outcome)
}

fn earlier_name<'a>(earlier: &Survey<'a>, name: &str) -> Result<&'a str> {
    let repository = earlier.selection.counterpart(earlier.view, name);
    let problem =
        || Error::argument("baseline", format!("it has no repository `{name}`. Give another, or choose with `repo`."));
    Ok(&earlier.view.repositories()[repository.ok_or_else(problem)?])
}

/// A measure's value, and the findings behind it.
struct Measured {
    value: usize,
    findings: Vec<Finding>,
}

impl Measured {
    fn new(survey: &Survey, repo: &str, measure: Measure) -> Result<Self> {
        let (check, weight): (Check, fn(&Finding) -> usize) = match measure {
            Measure::Complexity | Measure::FunctionLines | Measure::FileLines => {
                return Self::largest(survey, repo, measure);
            }
            Measure::Cycles => (Check::Cycles, |finding| finding.count("files")),
            Measure::Boundaries => (Check::Boundaries, |_| 1),
            Measure::Dead => (Check::Dead, |finding| usize::from(finding.confidence == Some(Likelihood::High))),
            Measure::Duplicates => (Check::Duplicates, |finding| finding.count("copies")),
            Measure::Untested => (Check::Untested, |finding| usize::from(finding.confidence != Some(Likelihood::Low))),
            Measure::Docs => (Check::Docs, |_| 1),
            Measure::Diagnostics => {
                (Check::Diagnostics, |finding| usize::from(finding.severity == Some(Severity::Error)))
            }
        };
        let findings =
            survey.outcome(check)?.findings.iter().filter(|finding| finding.repo == repo && weight(finding) > 0);
        Ok(Self { value: findings.clone().map(weight).sum(), findings: findings.cloned().collect() })
    }

    /// Its findings are the functions or files, the largest first.
    fn largest(survey: &Survey, repo: &str, measure: Measure) -> Result<Self> {
        let (view, name) = (survey.view, measure.as_str());
        let mut findings = if measure == Measure::FileLines {
            survey.gather(&Vec::from_iter(survey.code()), |file| {
                let (size, finding) =
                    (file.lines as usize, |text| Finding::of_file(Check::Fitness, view, file.id, None, text));
                Ok([finding(format!("{name} {size}"))?.with_count(name, size)])
            })?
        } else {
            survey.gather(&survey.functions()?, |symbol| {
                let size = if measure == Measure::Complexity { symbol.complexity.into() } else { length(symbol) };
                Ok([Finding::of_symbol(Check::Fitness, view, symbol, format!("{name} {size}"))?.with_count(name, size)])
            })?
        };
        findings.retain(|finding| finding.repo == repo);
        findings.sort_by_cached_key(|finding| Reverse(finding.count(name)));
        Ok(Self { value: findings.first().map_or(0, |finding| finding.count(name)), findings })
    }

    /// What makes the measure fail, and what the baseline lacks.
    fn into_shown(self, reading: &Reading, before: Option<Self>) -> Vec<Finding> {
        let mut findings = self.findings;
        if findings.first().is_some_and(|finding| finding.check == Check::Fitness) {
            let most = reading.limit().unwrap_or(usize::MAX);
            findings.retain(|finding| finding.count(reading.measure.as_str()) > most);
            return findings;
        }
        if let Some(before) = before {
            let known = FxHashSet::from_iter(before.findings.iter().map(|finding| (&finding.path, &finding.subject)));
            for finding in &mut findings {
                finding.is_new = !known.contains(&(&finding.path, &finding.subject));
            }
        }
        let is_past_threshold = reading.threshold.is_some_and(|threshold| reading.value > threshold);
        findings.retain(|finding| finding.is_new || is_past_threshold);
        findings.sort_by_key(|finding| !finding.is_new);
        findings
    }
}

pub(super) fn write_table(text: &mut String, readings: &[Reading]) {
    for of_one_repository in readings.chunk_by(|left, right| left.repo == right.repo) {
        if of_one_repository.len() < readings.len() {
            push_line!(text, "{}", of_one_repository[0].repo);
        }
        for reading in of_one_repository {
            push_line!(
                text,
                "{}",
                format!("  {:<14} {:>5}  {}", reading.measure, reading.value, reading.standing()).trim_end()
            );
        }
    }
}
