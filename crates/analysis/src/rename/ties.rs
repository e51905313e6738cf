//! What is tied to a name without spelling it, so that a search for the name would miss it.

use std::collections::BTreeSet;

use regex::RegexBuilder;
use snapdex_model::{ReferenceKind, Wire};
use snapdex_snapshot::{StoredFile, StoredReference};
use snapdex_syntax::Profile;

use super::edits::MOST_CANDIDATES;
use super::plan::{Plan, Remark};
use crate::code::profile_of;
use crate::scan::{self, Bounds};
use crate::usage::Usages;
use crate::{Codebase, Result, Spot};

/// A route's declaration names its handler within so many lines.
const NEAR_LINES: u32 = 8;

pub(super) fn of<'a>(codebase: &'a Codebase, plan: &Plan<'a>) -> Result<Vec<(Spot, Remark)>> {
    let profile = profile_of(&codebase.view, plan.kin[0].file)?;
    let mut ties = short_forms(codebase, plan, profile)?;
    if profile.names.ignores_case {
        ties.extend(in_other_cases(codebase, plan, profile)?.into_iter().map(|spot| (spot, Remark::OtherSpelling)));
    }
    if plan.kin[0].kind.is_type() {
        ties.extend(handlers(codebase, plan)?.into_iter().map(|spot| (spot, Remark::Counterpart)));
    }
    ties.extend(wired(codebase, plan)?.into_iter().map(|spot| (spot, Remark::Wired)));
    ties.retain(|&(spot, _)| !plan.covers(spot));
    Ok(ties)
}

/// The edges that a framework makes. One that is only another view of a written name, or of a decorator, follows it.
fn wired(codebase: &Codebase, plan: &Plan) -> Result<Vec<Spot>> {
    let (view, mut spots) = (&codebase.view, Vec::new());
    for symbol in &plan.kin {
        let uses = view.references_to(symbol.id)?;
        for site in uses.iter().filter(|site| site.via.is_some()) {
            let is_written = || {
                uses.iter().any(|it| {
                    it.file == site.file && it.line.abs_diff(site.line) < NEAR_LINES && plan.covers(it.into())
                })
            };
            let is_on_it = site.file == symbol.file && symbol.span.contains(site.offset);
            spots.extend((site.via != Some(Wire::Route) || !(is_on_it || is_written())).then(|| Spot::from(site)));
        }
    }
    Ok(spots)
}

/// The unresolved uses that may be written in a short form, and a definition beside it that has that as its name.
fn short_forms(codebase: &Codebase, plan: &Plan, profile: &Profile) -> Result<Vec<(Spot, Remark)>> {
    let (view, symbol, mut ties) = (&codebase.view, &plan.kin[0], Vec::new());
    let forms = profile.names.short_forms.iter().filter_map(|form| form(symbol.name));
    for form in forms.filter(|form| form != symbol.name) {
        let unresolved = view.unresolved_named(symbol.name, MOST_CANDIDATES)?;
        ties.extend(unresolved.iter().map(|site| (site.into(), Remark::OtherSpelling)));
        for id in view.symbols_named(&form)? {
            let other = view.symbol(id)?;
            let is_beside = (other.file, other.container) == (symbol.file, symbol.container);
            ties.extend(is_beside.then(|| ((&other).into(), Remark::Counterpart)));
        }
    }
    Ok(ties)
}

/// The uses with no known target whose letters differ from the name's only in their case.
fn in_other_cases(codebase: &Codebase, plan: &Plan, profile: &Profile) -> Result<Vec<Spot>> {
    let (view, symbol, pattern) = (&codebase.view, &plan.kin[0], regex::escape(plan.kin[0].name));
    let parsed = regex_syntax::ParserBuilder::new().case_insensitive(true).build().parse(&pattern);
    let (Ok(parsed), Ok(regex)) = (parsed, RegexBuilder::new(&pattern).case_insensitive(true).build()) else {
        return Ok(Vec::new());
    };
    let bounds = Bounds { frames: usize::MAX, finds: usize::MAX, trusts_text_index: false };
    let is_wanted = |file: &StoredFile| Profile::of(file.language).group == profile.group;
    let found = scan::scan(codebase, &scan::Plan::of(&parsed), bounds, is_wanted, |file, frame| {
        let others = regex.find_iter(frame.text.as_str()).filter(|found| found.as_str() != symbol.name);
        others.map(|found| (file, frame.offset + found.start() as u32)).collect()
    })?;
    let may_be_it = |site: &&StoredReference| {
        let fits = if symbol.kind.is_type() { !site.is_member } else { site.kind == ReferenceKind::Call };
        fits && !symbol.kind.is_value() && site.target.is_none() && site.name.eq_ignore_ascii_case(symbol.name)
    };
    let mut spots = Vec::new();
    for (file, offset) in found.items {
        spots.extend(view.references_between(file, offset..offset + 1)?.iter().filter(may_be_it).map(Spot::from));
    }
    Ok(spots)
}

/// The functions, such as `visit_Tuple`, that end in a type's name and are found by putting a name together.
fn handlers<'a>(codebase: &'a Codebase, plan: &Plan<'a>) -> Result<Vec<Spot>> {
    let (view, usages, mut spots) = (&codebase.view, Usages::new(codebase), Vec::new());
    let letters = |name: &str| name.replace('_', "").to_lowercase();
    let (home, name) = (view.file(plan.kin[0].file)?, letters(plan.kin[0].name));
    let mut files = BTreeSet::from_iter(plan.files.iter().map(|replacements| replacements[0].spot.file));
    files.extend(view.importers_of(home.repository, home.path)?.iter().map(|import| import.file));
    for file in files {
        codebase.stop.check()?;
        for id in view.symbols_in(file)? {
            let other = view.symbol(id)?;
            let is_named_after_it = || letters(other.name).strip_suffix(&name).is_some_and(|start| !start.is_empty());
            if other.kind.is_callable() && !other.is_test && is_named_after_it() && usages.is_joined(&other)? {
                spots.push((&other).into());
            }
        }
    }
    Ok(spots)
}
