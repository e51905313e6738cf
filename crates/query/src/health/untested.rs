//! Central functions that no test reaches, by a coverage report if there is one and else by the graph.

use std::cmp::Reverse;
use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};
use snapdex_analysis::code::is_special_name;
use snapdex_analysis::walk::Following;
use snapdex_snapshot::{StoredSymbol, SymbolId};

use super::Check;
use super::finding::{Finding, Likelihood, Outcome};
use super::hubs::{FEWEST_USERS, users};
use super::survey::Survey;
use crate::coverage::Lines;
use crate::text::counted;
use crate::{Error, Result};

/// A function counts as tested when this share of its lines ran.
const ENOUGH_COVERAGE: f64 = 0.5;
const MOST_CANDIDATES: usize = 200;
const UNSEEN_TESTS: &str = "Tests that go through a framework, a process or reflection are not seen; --coverage on \
    the command line sees them.";

pub(super) fn check(survey: &Survey) -> Result<Outcome> {
    let covered = survey.context.attachments.coverage.as_ref().map(|coverage| coverage.by_file(&survey.everything));
    if covered.as_ref().is_some_and(FxHashMap::is_empty) {
        return Err(Error::argument(
            "coverage",
            "none of its paths is in the snapshot. Give this repository's report.",
        ));
    }
    let mut central = survey.gather(&survey.functions()?, |symbol| {
        let users = users(survey, symbol)?.len();
        Ok((users >= FEWEST_USERS).then_some((**symbol, users)))
    })?;
    central.sort_by_key(|(symbol, users)| Reverse((*users, symbol.complexity)));
    let (mut reach, mut findings, mut by_graph) = (Reach { survey, known: FxHashMap::default() }, Vec::new(), 0);
    for (symbol, users) in &central {
        let lines = covered.as_ref().and_then(|covered| covered.get(&symbol.file));
        let share = lines.map(|lines| share_run(survey, symbol, lines)).transpose()?.flatten();
        by_graph += usize::from(share.is_none());
        let (confidence, evidence) = match share {
            Some(share) if share < ENOUGH_COVERAGE => {
                (Likelihood::High, format!("{:.0}% of its lines ran", share * 100.0))
            }
            Some(_) => continue,
            None if reach.is_tested(symbol.id)? => continue,
            None if is_named_in_a_test(survey, symbol)? => {
                (Likelihood::Low, "a test has an unresolved use of its name".to_owned())
            }
            None => (Likelihood::Medium, "no test reaches it".to_owned()),
        };
        let text = format!("{}, complexity {}: {evidence}", counted(*users, "user"), symbol.complexity);
        let finding = Finding::of_symbol(Check::Untested, survey.view, symbol, text)?.with_count("fan_in", *users);
        let finding =
            Finding { confidence: Some(confidence), ..finding.with_count("complexity", symbol.complexity.into()) };
        findings.push(share.into_iter().fold(finding, |finding, share| finding.with_share("coverage", share)));
    }
    findings.sort_by_key(|finding| finding.confidence);
    let headline = format!("{} of {} with no test", findings.len(), counted(central.len(), "central function"));
    let note = match covered {
        Some(_) => (by_graph > 0)
            .then(|| format!("The report lacks {}, for which the graph decides.", counted(by_graph, "function"))),
        None => Some(UNSEEN_TESTS.to_owned()),
    };
    Ok(Outcome::new(headline, findings, Vec::from_iter(note)))
}

/// `None` if the report has none of its lines. Its header does not count, as that may run when its file loads.
fn share_run(survey: &Survey, symbol: &StoredSymbol, lines: &Lines) -> Result<Option<f64>> {
    let header_end = survey.view.line_at(symbol.file, symbol.signature.end.saturating_sub(1))?.max(symbol.line);
    let first = header_end.saturating_add(1).min(symbol.end_line);
    let body = lines.range(first..=symbol.end_line);
    let (ran, all) = body.fold((0, 0), |(ran, all), (_, &has_run)| (ran + u32::from(has_run), all + 1));
    Ok((all > 0).then(|| f64::from(ran) / f64::from(all)))
}

fn is_named_in_a_test(survey: &Survey, symbol: &StoredSymbol) -> Result<bool> {
    for site in survey.view.unresolved_named(symbol.name, MOST_CANDIDATES)? {
        if survey.walker.is_in_test(&site)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Searches from a symbol through its users for a test, at any depth, and remembers what each search showed.
struct Reach<'s, 'a> {
    survey: &'s Survey<'a>,
    known: FxHashMap<SymbolId, bool>,
}

impl Reach<'_, '_> {
    fn is_tested(&mut self, start: SymbolId) -> Result<bool> {
        let (mut seen, mut leads_to) = (FxHashSet::from_iter([start]), FxHashMap::default());
        let mut queue = VecDeque::from([start]);
        while let Some(id) = queue.pop_front() {
            self.survey.context.stop.check()?;
            let users = match self.known.get(&id) {
                Some(false) => continue,
                Some(true) => None,
                None => self.users_unless_tested(id)?,
            };
            let Some(users) = users else {
                self.known.extend(std::iter::successors(Some(id), |id| leads_to.get(id).copied()).map(|id| (id, true)));
                return Ok(true);
            };
            for user in users.into_iter().filter(|&user| seen.insert(user)) {
                leads_to.insert(user, id);
                queue.push_back(user);
            }
        }
        self.known.extend(seen.into_iter().map(|id| (id, false)));
        Ok(false)
    }

    /// What may run a symbol; `None` if a test does.
    fn users_unless_tested(&self, id: SymbolId) -> Result<Option<Vec<SymbolId>>> {
        let (view, walker) = (self.survey.view, &self.survey.walker);
        let (symbol, mut users) = (view.symbol(id)?, Vec::new());
        for link in walker.uses(&symbol, Following::Execution)? {
            if walker.is_in_test(&link.site)? {
                return Ok(None);
            }
            users.extend(link.site.from);
        }
        // A closure runs with the function around it, and a special method with its class.
        if let Some(parent) = symbol.parent {
            let runs_with_it = is_special_name(symbol.name) || view.symbol_kind(parent)?.is_callable();
            users.extend(runs_with_it.then_some(parent));
        }
        Ok(Some(users))
    }
}
