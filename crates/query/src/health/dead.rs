//! Symbols that nothing uses.
//!
//! A missing edge only makes a suspect. It is reported with confidence if the rest of its usage is empty too.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use snapdex_analysis::code::shown_path;
use snapdex_analysis::usage::{Entry, Usage, Usages, Weight, Why};
use snapdex_model::{SymbolKind, Visibility};
use snapdex_snapshot::{Shape, StoredFile, StoredSymbol, SymbolId};
use snapdex_syntax::Profile;
use snapdex_syntax::profile::Reach;

use super::Check;
use super::finding::{Finding, Likelihood, Outcome, length};
use super::survey::Survey;
use crate::text::counted;
use crate::{Result, wording};

/// With more references than this, some are surely from outside the symbol itself.
const MOST_SELF_REFERENCES: usize = 30;

pub(super) fn check(survey: &Survey) -> Result<Outcome> {
    let mut usages = Usages::new(survey.context);
    // Files are taken one by one, as the symbols of one share the text that is read.
    let unreferenced = survey.gather(&Vec::from_iter(survey.code()), |file| {
        let (profile, mut found) = (Profile::of(file.language), Vec::new());
        for id in survey.symbols_in(file, |shape| is_checked(shape, profile))? {
            if let Some(symbol) = unreferenced(survey, file, id)? {
                found.push(usages.own_entries(&symbol)?.iter().all(|entry| is_guess(entry, &symbol)).then_some(symbol));
            }
        }
        Ok(found)
    })?;
    let suspects = Vec::from_iter(unreferenced.iter().flatten().copied());
    let suspects = usages.prepare(&suspects)?;
    let mut dead = survey.gather(&suspects, |symbol| {
        Ok(verdict(survey, symbol, &usages.of_deletion(&[*symbol])?)?.map(|verdict| (*symbol, verdict)))
    })?;
    let cleared = unreferenced.len() - dead.len();
    // What lies in a dead symbol goes with it, unless it is the surer of the two.
    let reported = FxHashMap::from_iter(dead.iter().map(|(symbol, (confidence, _))| (symbol.id, *confidence)));
    let around = |symbol: &StoredSymbol| symbol.parent.and_then(|parent| reported.get(&parent).copied());
    dead.retain(|(symbol, (own, _))| around(symbol).is_none_or(|it| it == Likelihood::Low && *own != Likelihood::Low));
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
    let reasons = "a framework, the language, a string, a document or an unresolved use may account for";
    notes.extend(
        (cleared > 0).then(|| format!("Left out: {} that {reasons}.", counted(cleared, "unreferenced symbol"))),
    );
    Ok(Outcome::new(headline, findings, notes))
}

fn is_checked(shape: Shape, profile: &Profile) -> bool {
    let is_of_a_kind = match shape.kind {
        SymbolKind::Function | SymbolKind::Method => true,
        SymbolKind::Variable | SymbolKind::Constant => shape.visibility >= Visibility::Internal,
        // A macro for the preprocessor may be a switch that a build or a header of the system reads.
        SymbolKind::Macro => profile.usage.privacy_holds,
        kind => kind.is_type(),
    };
    is_of_a_kind && !shape.is_declaration
}

/// The symbol, if nothing outside it refers to it and the settings do not keep it.
fn unreferenced<'a>(survey: &Survey<'a>, file: &StoredFile, id: SymbolId) -> Result<Option<StoredSymbol<'a>>> {
    if survey.view.estimate_references_to(id)? > MOST_SELF_REFERENCES {
        return Ok(None);
    }
    let symbol = survey.view.symbol(id)?;
    let is_kept = survey.rules(file.repository).is_some_and(|rules| rules.keeps(&symbol));
    Ok((!is_kept && survey.walker.references_from_outside(&symbol)?.is_empty()).then_some(symbol))
}

/// Whether an entry is so seldom taken that the symbol is still worth a look.
fn is_guess(entry: &Entry, symbol: &StoredSymbol) -> bool {
    match entry {
        Entry::OutsideBase(_) => symbol.visibility == Visibility::Private,
        Entry::Written(reach) => matches!(reach, Reach::KnownInterface | Reach::AnyInterface),
        Entry::Heir(_) | Entry::HandedOver(_) | Entry::StandsIn(_) | Entry::Joined(..) | Entry::DecoratedOwner => true,
        Entry::Test | Entry::Overrides(_) | Entry::Place(_) | Entry::InLoadedModule(_) => false,
        Entry::Runs | Entry::NoModule | Entry::Served => false,
    }
}

/// How likely a suspect is to be dead, and why; `None` if something may well use it.
fn verdict(survey: &Survey, symbol: &StoredSymbol, usage: &Usage) -> Result<Option<(Likelihood, String)>> {
    let (view, file) = (survey.view, survey.view.file(symbol.file)?);
    let is_documented = symbol.visibility == Visibility::Public && usage.mentions.iter().any(|it| it.why == Why::Docs);
    let is_named = !usage.edges.is_empty() || !usage.candidates.is_empty() || usage.doubts().next().is_some();
    if is_named || is_documented || usage.entries.iter().any(|entry| !is_guess(entry, symbol)) {
        return Ok(None);
    }
    if !usage.is_unused() {
        let entry = usage.entries.first().map(|entry| wording::entry(view, entry)).transpose()?;
        return Ok(entry.or(wording::blind_spots(&usage.blind_spots).pop()).map(|reason| (Likelihood::Low, reason)));
    }
    let conventions = Profile::of(file.language).usage;
    let is_open = symbol.visibility <= Visibility::Protected;
    let reason = if (conventions.is_published)(file.path, is_open) {
        "it is public, so other projects may use it".to_owned()
    } else if !conventions.are_complete {
        "its language's conventions are not all known".to_owned()
    } else if file.status.is_incomplete() {
        "its file was not parsed whole".to_owned()
    } else if let Some(mention) = usage.mentions.iter().find(|mention| mention.weight == Weight::None) {
        let what = match mention.why {
            Why::Namesake => "a namesake is used",
            Why::Declaration => "declared",
            _ => "mentioned",
        };
        format!("{what} at {}:{}", shown_path(view, mention.site.file)?, mention.site.line)
    } else {
        return Ok(Some((Likelihood::High, "nothing names it".to_owned())));
    };
    Ok(Some((Likelihood::Medium, reason)))
}
