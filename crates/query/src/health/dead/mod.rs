//! Symbols that nothing uses.
//!
//! The graph only names suspects. Each is then cleared by its language's conventions, or by its name's appearing
//! anywhere in the snapshot's text, so that a use which the resolver missed does not make it look dead.

mod conventions;
mod mentions;

use std::cmp::Reverse;

use rustc_hash::FxHashSet;
use snapdex_analysis::code::{family, shown_path, split_path};
use snapdex_model::{Confidence, SymbolKind, Visibility};
use snapdex_snapshot::{StoredReference, StoredSymbol};

use self::mentions::{Mention, Mentions};
use super::Check;
use super::finding::{Finding, Likelihood, Outcome, length};
use super::survey::Survey;
use crate::Result;
use crate::text::counted;

/// With more references than this, some are surely from outside the symbol itself.
const MOST_SELF_REFERENCES: usize = 30;

/// A reason to think that a symbol with no references is in use after all.
enum Doubt {
    /// It is likely enough that the symbol is not reported.
    Clears,
    Lowers(Likelihood, String),
}

pub(super) fn check(survey: &Survey) -> Result<Outcome> {
    let suspects = survey.gather(survey.symbols()?, |symbol| Ok(is_suspect(survey, symbol)?.then_some(*symbol)))?;
    let mentions = Mentions::find(survey, &suspects)?;
    let mut dead =
        survey.gather(&suspects, |symbol| Ok(verdict(survey, &mentions, symbol)?.map(|verdict| (*symbol, verdict))))?;
    let cleared = suspects.len() - dead.len();
    let reported = FxHashSet::from_iter(dead.iter().map(|(symbol, _)| symbol.id));
    dead.retain(|(symbol, _)| !symbol.parent.is_some_and(|parent| reported.contains(&parent)));
    dead.sort_by_key(|(symbol, (confidence, _))| (*confidence, Reverse(length(symbol))));
    let findings = survey.gather(&dead, |(symbol, (confidence, reason))| {
        let text = format!("unused {}, {}: {reason}", symbol.kind, counted(length(symbol), "line"));
        let finding = Finding::of_symbol(Check::Dead, survey.view, symbol, text)?.with_count("lines", length(symbol));
        Ok([Finding { confidence: Some(*confidence), ..finding }])
    })?;
    let counts = [Likelihood::High, Likelihood::Medium, Likelihood::Low].map(|level| {
        format!("{} {}", findings.iter().filter(|finding| finding.confidence == Some(level)).count(), level.as_str())
    });
    let headline = format!("{}; confidence: {}", counted(findings.len(), "unused symbol"), counts.join(", "));
    let mut notes = vec!["Uses from outside the index are not seen, and a use by a test counts.".to_owned()];
    let reasons = "a decorator, a base type, a string, a document or an unresolved use may account for";
    notes.extend(
        (cleared > 0).then(|| format!("Left out: {} that {reasons}.", counted(cleared, "unreferenced symbol"))),
    );
    Ok(Outcome::new(headline, findings, notes))
}

fn is_suspect(survey: &Survey, symbol: &StoredSymbol) -> Result<bool> {
    let (view, file) = (survey.view, survey.view.file(symbol.file)?);
    if !conventions::needs_a_user(symbol, &file)
        || view.estimate_references_to(symbol.id)? > MOST_SELF_REFERENCES
        || survey.rules(file.repository).is_some_and(|rules| rules.keeps(symbol))
    {
        return Ok(false);
    }
    let is_used = !survey.references_from_outside(symbol)?.is_empty();
    let overrides = || Ok::<_, crate::Error>(!survey.walker.supertypes(&[*symbol], 1)?.links.is_empty());
    Ok(!(is_used || symbol.kind == SymbolKind::Method && overrides()?))
}

/// How likely a suspect is to be dead, and why; `None` if it is cleared.
fn verdict(survey: &Survey, mentions: &Mentions, symbol: &StoredSymbol) -> Result<Option<(Likelihood, String)>> {
    let Some(places) = mentions.of(symbol.name) else { return Ok(None) };
    let file = survey.view.file(symbol.file)?;
    let mut doubts = conventions::doubts(survey, symbol, &file)?;
    for mention in places {
        if doubts.iter().any(|doubt| matches!(doubt, Doubt::Clears)) {
            break;
        }
        doubts.extend(doubt_from(survey, symbol, mention)?);
    }
    if let Some(part) = mentions.part_of(symbol.name, family(file.language)) {
        doubts.push(Doubt::Lowers(Likelihood::Low, format!("names are put together from `{part}`")));
    }
    let mut verdict = (Likelihood::High, "nothing names it".to_owned());
    for doubt in doubts {
        match doubt {
            Doubt::Clears => return Ok(None),
            Doubt::Lowers(level, reason) if level > verdict.0 => verdict = (level, reason),
            Doubt::Lowers(..) => {}
        }
    }
    Ok(Some(verdict))
}

/// What one appearance of a suspect's name says.
fn doubt_from(survey: &Survey, symbol: &StoredSymbol, mention: &Mention) -> Result<Option<Doubt>> {
    let (view, &Mention { file, offset, line, is_in_comment, is_in_prose }) = (survey.view, mention);
    let sites = || view.references_between(file, offset..offset.saturating_add(1));
    if file == symbol.file && (symbol.span.contains(offset) || symbol.doc.contains(offset)) {
        // Where types need not say so, a wrapper's method is called by whatever calls that of the thing it wraps.
        let is_duck_typed = !matches!(family(survey.language(file)?), "rust" | "go" | "java" | "c");
        let leads_elsewhere = |site: &StoredReference| site.target.is_none() || site.confidence > Confidence::Resolved;
        let is_passed_on = is_duck_typed && symbol.kind == SymbolKind::Method && sites()?.iter().any(leads_elsewhere);
        return Ok(
            is_passed_on.then(|| Doubt::Lowers(Likelihood::Low, "it passes the call on to a namesake".to_owned()))
        );
    }
    let lowers =
        |level, reason: &str| Ok(Some(Doubt::Lowers(level, format!("{reason} at {}:{line}", shown_path(view, file)?))));
    if is_in_prose && symbol.visibility == Visibility::Public {
        return Ok(Some(Doubt::Clears));
    }
    if is_in_prose || is_in_comment {
        return lowers(Likelihood::Medium, "mentioned");
    }
    let around = view.symbol_at_offset(file, offset)?.map(|id| view.symbol(id)).transpose()?;
    if let Some(namesake) = around.filter(|around| around.name_offset == offset) {
        return if namesake.is_declaration { lowers(Likelihood::Medium, "declared") } else { Ok(None) };
    }
    let bound = sites()?.into_iter().find(|site| site.confidence <= Confidence::Resolved);
    let Some(other) = bound.map(|site| view.target_of(&site)).transpose()?.flatten() else {
        return Ok(Some(Doubt::Clears));
    };
    let other = view.symbol(other)?;
    // Of the definitions for several platforms or versions, references lead to only one.
    let is_beside = split_path(view.path(other.file)?).0 == split_path(view.path(symbol.file)?).0;
    // A name that leads to one of another spelling was followed through the suspect, as to an inherited constructor.
    if (is_beside && other.container == symbol.container) || other.name != symbol.name {
        Ok(Some(Doubt::Clears))
    } else if symbol.kind == SymbolKind::Method {
        lowers(Likelihood::Low, "a namesake is used")
    } else {
        lowers(Likelihood::Medium, "a namesake is used")
    }
}
