//! Central functions that no test runs, by the coverage where there is some and else by the graph.

use std::cmp::Reverse;

use snapdex_analysis::testing::{Age, Bounds, Measure, Standing, Subject, TestFinder};
use snapdex_snapshot::StoredSymbol;

use super::Check;
use super::finding::{Finding, Likelihood, Outcome, Related};
use super::hubs::{FEWEST_USERS, users};
use super::survey::Survey;
use crate::Result;
use crate::text::counted;

/// A function counts as tested when this share of its lines ran.
const ENOUGH_COVERAGE: f64 = 0.5;
/// This many of the functions in doubt are given their likeliest test files, and this many of those.
const HINTED: (usize, usize) = (20, 3);
const UNMEASURED: &str = "Nothing was measured: `snapdex index --coverage FILE` adds what the tests ran.";

pub(super) fn check(survey: &Survey) -> Result<Outcome> {
    let finder = TestFinder::new(survey.context);
    let mut central = survey.gather(&survey.functions()?, |symbol| {
        let users = users(survey, symbol)?.len();
        Ok(if users < FEWEST_USERS { None } else { Some((**symbol, users, telling_measure(&finder, symbol)?)) })
    })?;
    central.sort_by_key(|(symbol, users, _)| Reverse((*users, symbol.complexity)));
    let by_graph = Vec::from_iter(central.iter().filter(|it| it.2.is_none()).map(|it| it.0));
    let (mut standings, mut findings, mut in_doubt) = (finder.standings(&by_graph)?.into_iter(), Vec::new(), 0);
    for (symbol, users, measure) in &central {
        let (confidence, evidence) = match measure {
            Some(measure) if share(measure) >= ENOUGH_COVERAGE => continue,
            Some(measure) if measure.age == Age::Older => {
                (Likelihood::Medium, format!("{:.0}% of its lines ran, measured on older code", share(measure) * 100.0))
            }
            Some(measure) => (Likelihood::High, format!("{:.0}% of its lines ran", share(measure) * 100.0)),
            None => match standings.next() {
                Some(Standing::Untested) => (Likelihood::Medium, "no test reaches it".to_owned()),
                Some(Standing::Unknown) => (Likelihood::Low, "not known whether a test runs it".to_owned()),
                _ => continue,
            },
        };
        let text = format!("{}, complexity {}: {evidence}", counted(*users, "user"), symbol.complexity);
        let finding = Finding::of_symbol(Check::Untested, survey.view, symbol, text)?.with_count("fan_in", *users);
        let mut finding =
            Finding { confidence: Some(confidence), ..finding.with_count("complexity", symbol.complexity.into()) };
        in_doubt += usize::from(confidence == Likelihood::Low);
        if confidence == Likelihood::Low && in_doubt <= HINTED.0 {
            let ranking = finder.rank(&[Subject::new(survey.view, symbol.file, vec![*symbol])?], Bounds::BRIEF)?;
            let likeliest = ranking.files.iter().take(HINTED.1).map(|it| Related::new(survey.view, it.file.id, None));
            finding.related = likeliest.collect::<Result<_>>()?;
        }
        findings.push(measure.iter().fold(finding, |finding, it| finding.with_share("coverage", share(it))));
    }
    findings.sort_by_key(|finding| finding.confidence);
    let doubt = if in_doubt > 0 { format!(", and {in_doubt} in doubt") } else { String::new() };
    let all = counted(central.len(), "central function");
    let headline = format!("{} of {all} with no test{doubt}", findings.len() - in_doubt);
    let note = match (survey.has_coverage(), by_graph.len()) {
        (false, _) => Some(UNMEASURED.to_owned()),
        (true, 0) => None,
        (true, count) => {
            Some(format!("The coverage does not settle {}, so the graph decides.", counted(count, "function")))
        }
    };
    Ok(Outcome::new(headline, findings, Vec::from_iter(note)))
}

/// That little of a function ran says nothing if only some tests were measured, or if a newer test uses it.
fn telling_measure<'a>(finder: &TestFinder<'a>, symbol: &StoredSymbol<'a>) -> Result<Option<Measure>> {
    Ok(match finder.measure(symbol)? {
        Some(it) if share(&it) < ENOUGH_COVERAGE && (!it.is_whole_run || finder.has_newer_test(symbol)?) => None,
        measure => measure,
    })
}

/// A report that lists only the lines that ran tells no more than whether any did.
fn share(measure: &Measure) -> f64 {
    f64::from(measure.ran) / f64::from(measure.lines.unwrap_or(measure.ran).max(1))
}
