//! Central functions that no test runs, by the coverage where there is some and else by the graph.

use std::cmp::Reverse;

use snapdex_analysis::testing::{Age, Bounds, Measure, Standing, Subject, TestFinder};
use snapdex_snapshot::{StoredSymbol, SymbolId};

use super::Check;
use super::finding::{Finding, Likelihood, Outcome, Related};
use super::hubs::FEWEST_USERS;
use super::survey::{Survey, is_function};
use crate::Result;
use crate::text::counted;

/// A function counts as tested when this share of its lines ran.
const ENOUGH_COVERAGE: f64 = 0.5;
/// This many of the functions in doubt are given their likeliest test files, and this many of those.
const HINTED: (usize, usize) = (20, 3);
const UNMEASURED: &str = "Nothing was measured: `snapdex index --coverage FILE` adds what the tests ran.";

/// A function with several users.
struct Central {
    id: SymbolId,
    users: u32,
    complexity: u16,
    measure: Option<Measure>,
}

pub(super) fn check(survey: &Survey) -> Result<Outcome> {
    let finder = TestFinder::new(survey.context);
    let central = central_functions(survey, &finder)?;
    let by_graph = Vec::from_iter(central.iter().filter(|it| it.measure.is_none()).map(|it| it.id));
    let mut standings = finder.standings(&survey.census, &by_graph)?.into_iter();
    let mut found = Vec::from_iter(central.iter().filter_map(|function| {
        let confidence = match &function.measure {
            Some(measure) if share(measure) >= ENOUGH_COVERAGE => return None,
            Some(measure) if measure.age == Age::Older => Likelihood::Medium,
            Some(_) => Likelihood::High,
            None => match standings.next()? {
                Standing::Untested => Likelihood::Medium,
                Standing::Unknown => Likelihood::Low,
                _ => return None,
            },
        };
        Some((confidence, function))
    }));
    found.sort_by_key(|&(confidence, _)| confidence);
    let sure = found.partition_point(|&(confidence, _)| confidence != Likelihood::Low);
    let worded = survey.most_shown.max(if survey.is_measured { sure } else { 0 });
    let findings =
        survey.gather(&Vec::from_iter(found.iter().enumerate().take(worded)), |&(rank, &(confidence, it))| {
            let symbol = survey.view.symbol(it.id)?;
            let mut finding = finding(survey, &symbol, it, confidence)?;
            if (sure..sure + HINTED.0).contains(&rank) {
                let ranking = finder.rank(&[Subject::new(survey.view, symbol.file, vec![symbol])?], Bounds::BRIEF)?;
                let likeliest =
                    ranking.files.iter().take(HINTED.1).map(|it| Related::new(survey.view, it.file.id, None));
                finding.related = likeliest.collect::<Result<_>>()?;
            }
            Ok([finding])
        })?;
    let doubt = if found.len() > sure { format!(", and {} in doubt", found.len() - sure) } else { String::new() };
    let headline = format!("{sure} of {} with no test{doubt}", counted(central.len(), "central function"));
    let note = match (survey.has_coverage(), by_graph.len()) {
        (false, _) => Some(UNMEASURED.to_owned()),
        (true, 0) => None,
        (true, count) => {
            Some(format!("The coverage does not settle {}, so the graph decides.", counted(count, "function")))
        }
    };
    Ok(Outcome { unworded: found.len() - findings.len(), ..Outcome::new(headline, findings, Vec::from_iter(note)) })
}

/// The most used first, and among equals the most complex.
fn central_functions<'a>(survey: &Survey<'a>, finder: &TestFinder<'a>) -> Result<Vec<Central>> {
    let (view, functions) = (survey.view, survey.symbols(is_function)?);
    let (users, mut central) = (survey.census.users(&functions)?, Vec::new());
    for (id, users) in functions.iter().enumerate().map(|(position, &id)| (id, users.tally(position).users)) {
        if users >= FEWEST_USERS {
            let complexity = view.layer(id.layer)?.layer.symbols.complexity.get(id.row)?;
            central.push(Central { id, users, complexity, measure: None });
        }
    }
    if survey.has_coverage() {
        let measures = survey.gather(&central, |it| Ok([telling_measure(finder, &view.symbol(it.id)?)?]))?;
        central.iter_mut().zip(measures).for_each(|(function, measure)| function.measure = measure);
    }
    central.sort_by_key(|it| Reverse((it.users, it.complexity)));
    Ok(central)
}

fn finding(survey: &Survey, symbol: &StoredSymbol, function: &Central, confidence: Likelihood) -> Result<Finding> {
    let (users, measured) = (function.users as usize, function.measure.as_ref().map(share));
    let evidence = match (measured.map(|share| share * 100.0), confidence) {
        (Some(percent), Likelihood::High) => format!("{percent:.0}% of its lines ran"),
        (Some(percent), _) => format!("{percent:.0}% of its lines ran, measured on older code"),
        (None, Likelihood::Low) => "not known whether a test runs it".to_owned(),
        (None, _) => "no test reaches it".to_owned(),
    };
    let text = format!("{}, complexity {}: {evidence}", counted(users, "user"), symbol.complexity);
    let finding = Finding::of_symbol(Check::Untested, survey.view, symbol, text)?.with_count("fan_in", users);
    let finding =
        Finding { confidence: Some(confidence), ..finding.with_count("complexity", symbol.complexity.into()) };
    Ok(measured.into_iter().fold(finding, |finding, share| finding.with_share("coverage", share)))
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
