//! The gate: each measure against its threshold, and against an earlier snapshot.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;
use snapdex_model::{Measure, SETTINGS_FILE};
use snapdex_snapshot::{FileId, SymbolId};

use super::finding::{Finding, Likelihood, Outcome, Severity, length};
use super::reading::Reading;
use super::survey::{Survey, is_function};
use super::{Check, boundaries};
use crate::text::{counted, push_line};
use crate::{Error, Result};

pub(super) fn check(survey: &Survey) -> Result<Outcome> {
    let (selection, attachments) = (survey.selection, &survey.context.attachments);
    let earlier = attachments
        .baseline
        .as_ref()
        .map(|baseline| Survey::new(baseline, selection, Check::Fitness, 0))
        .transpose()?;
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
            outcome.findings.extend(now.into_shown(survey, &reading, before)?);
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
    /// For a measure of size, each function or file with its own. Only those past the limit become findings.
    sizes: Vec<(u32, Item)>,
}

#[derive(Clone, Copy)]
enum Item {
    File(FileId),
    Function(SymbolId),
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
        Ok(Self { value: findings.clone().map(weight).sum(), findings: findings.cloned().collect(), sizes: Vec::new() })
    }

    /// The size of the largest function or file.
    fn largest(survey: &Survey, repo: &str, measure: Measure) -> Result<Self> {
        let view = survey.view;
        let files = Vec::from_iter(survey.code().filter(|file| view.repositories()[file.repository] == repo));
        let sizes = survey.gather(&files, |file| {
            if measure == Measure::FileLines {
                return Ok(vec![(file.lines, Item::File(file.id))]);
            }
            let size = |id| {
                let symbol = view.symbol(id)?;
                let size = if measure == Measure::Complexity { symbol.complexity.into() } else { length(&symbol) };
                Ok((size as u32, Item::Function(id)))
            };
            survey.symbols_in(file, is_function)?.into_iter().map(size).collect()
        })?;
        Ok(Self { value: sizes.iter().map(|&(size, _)| size as usize).max().unwrap_or(0), findings: Vec::new(), sizes })
    }

    /// What makes the measure fail, and what the baseline lacks.
    fn into_shown(self, survey: &Survey, reading: &Reading, before: Option<Self>) -> Result<Vec<Finding>> {
        let Self { mut findings, mut sizes, .. } = self;
        if !sizes.is_empty() {
            let (view, name) = (survey.view, reading.measure.as_str());
            sizes.retain(|&(size, _)| reading.limit().is_some_and(|most| size as usize > most));
            sizes.sort_by_key(|&(size, _)| Reverse(size));
            return survey.gather(&sizes, |&(size, item)| {
                let text = format!("{name} {size}");
                let finding = match item {
                    Item::File(id) => Finding::of_file(Check::Fitness, view, id, None, text)?,
                    Item::Function(id) => Finding::of_symbol(Check::Fitness, view, &view.symbol(id)?, text)?,
                };
                Ok([finding.with_count(name, size as usize)])
            });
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
        Ok(findings)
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
