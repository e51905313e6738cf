//! Dependencies that break a rule of the settings.

use snapdex_analysis::code::snippet;
use snapdex_model::SETTINGS_FILE;

use super::Check;
use super::finding::{Finding, Outcome, Related};
use super::rules::Paths;
use super::survey::Survey;
use crate::Result;
use crate::text::counted;

pub(super) fn check(survey: &Survey) -> Result<Outcome> {
    let rules: usize = survey.selection.repositories.iter().map(|(_, rules)| rules.boundaries.len()).sum();
    if rules == 0 {
        let note = format!("Add [[health.boundaries]] to {SETTINGS_FILE} to say which code may use which.");
        return Ok(Outcome::new("no boundary rules".to_owned(), Vec::new(), vec![note]));
    }
    let (view, dependencies, mut findings) = (survey.view, survey.dependencies()?, Vec::new());
    for file in survey.code() {
        let boundaries = survey.rules(file.repository).iter().flat_map(|rules| &rules.boundaries).collect::<Vec<_>>();
        let binding = Vec::from_iter(boundaries.into_iter().filter(|boundary| boundary.from.hold(file.path)));
        let mut last_line = None;
        for dependency in dependencies.distinct(file.id).filter(|_| !binding.is_empty()) {
            let target = view.file(dependency.target)?;
            let broken = binding.iter().find(|boundary| boundary.forbids(target.path));
            // One import of a package leads to each of its files.
            let is_counted = target.repository == file.repository && last_line != Some(dependency.line);
            let Some(broken) = broken.filter(|_| is_counted) else { continue };
            last_line = Some(dependency.line);
            let reason = broken.rule.reason.as_ref().map(|reason| format!(" ({reason})")).unwrap_or_default();
            let line = snippet(view, file.id, dependency.line, 0)?;
            let text = format!("{} may not use this{reason}: {line}", broken.rule.from.join(", "));
            findings.push(Finding {
                related: vec![Related::new(view, target.id, None)?],
                subject: target.path.to_owned(),
                ..Finding::of_file(Check::Boundaries, view, file.id, Some(dependency.line), text)?
            });
        }
    }
    let headline = format!("{} of {}", counted(findings.len(), "violation"), counted(rules, "boundary rule"));
    Ok(Outcome::new(headline, findings, idle_patterns(survey)?))
}

/// A rule with a mistyped path would pass for ever.
pub(super) fn idle_patterns(survey: &Survey) -> Result<Vec<String>> {
    let mut notes = Vec::new();
    for repository in 0..survey.view.repositories().len() {
        for boundary in survey.rules(repository).iter().flat_map(|rules| &rules.boundaries) {
            for pattern in boundary.rule.from.iter().chain(&boundary.rule.deny) {
                let paths = Paths::new(std::slice::from_ref(pattern))?;
                if !survey.everything()?.iter().any(|file| file.repository == repository && paths.hold(file.path)) {
                    notes.push(format!("The boundary path `{pattern}` matches no file."));
                }
            }
        }
    }
    Ok(notes)
}
