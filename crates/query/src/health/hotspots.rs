//! Files that are both complex and often changed.

use std::cmp::Reverse;

use snapdex_analysis::history::churn;
use snapdex_snapshot::StoredSymbol;

use super::Check;
use super::finding::{Finding, Outcome};
use super::survey::{Survey, is_function};
use crate::Result;
use crate::text::{counted, listed};

pub(super) fn check(survey: &Survey) -> Result<Outcome> {
    let mut findings =
        survey.gather_by_file(is_function, |_, functions| Ok(Vec::from_iter(hotspot(survey, &functions)?)))?;
    findings.sort_by_cached_key(|finding| Reverse(finding.count("score")));
    let names = survey.selection.repositories.iter().map(|(name, _)| name);
    let history_of = |name: &str| survey.context.history(survey.view.repository_named(name)?);
    let commits: usize = names.clone().filter_map(|name| history_of(name)).map(|history| history.ages().len()).sum();
    let without = Vec::from_iter(names.filter(|name| history_of(name).is_none()));
    let headline = match commits {
        0 => format!("{} by complexity alone", counted(findings.len(), "file")),
        _ => format!(
            "{} by commits × complexity, over the last {}",
            counted(findings.len(), "file"),
            counted(commits, "commit")
        ),
    };
    let note = || {
        format!(
            "The snapshot has no history of {}, so churn is unknown. Index a git checkout to get it.",
            listed(&without, 3)
        )
    };
    Ok(Outcome::new(headline, findings, Vec::from_iter((!without.is_empty()).then(note))))
}

/// The finding for the file of these functions, unless its history shows no change.
fn hotspot(survey: &Survey, functions: &[StoredSymbol]) -> Result<Option<Finding>> {
    let Some(worst) = functions.iter().min_by_key(|function| Reverse(function.complexity)) else { return Ok(None) };
    let file = survey.view.file(worst.file)?;
    let complexity: usize = functions.iter().map(|function| usize::from(function.complexity)).sum();
    let text = format!("complexity {complexity}, most in {} ({})", worst.qualified_name(), worst.complexity);
    let finding = Finding::of_file(Check::Hotspots, survey.view, file.id, None, text)?;
    let mut finding = finding.with_count("complexity", complexity).with_count("lines", file.lines as usize);
    let Some(history) = survey.context.history(file.repository) else {
        return Ok(Some(finding.with_count("score", complexity)));
    };
    let churn = churn(history, file.path)?;
    let commits = churn.commits as usize;
    finding.text = format!("{} × {}", counted(commits, "commit"), finding.text);
    let finding =
        finding.with_count("commits", commits).with_count("changed_lines", (churn.added + churn.removed) as usize);
    Ok((commits > 0).then(|| finding.with_count("score", commits * complexity)))
}
