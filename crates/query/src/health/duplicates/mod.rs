//! Functions that are the same but for names, literals, comments and a few edits.

mod grouping;
mod tokens;

use std::cmp::Reverse;

use snapdex_model::Span;
use snapdex_snapshot::{StoredFile, StoredSymbol};
use snapdex_syntax::Profile;

use self::grouping::{Function, Group, Place, group};
use self::tokens::Tokens;
use super::Check;
use super::finding::{Finding, Outcome, Related, length};
use super::survey::{Survey, is_function};
use crate::Result;
use crate::text::counted;

const FEWEST_LINES: usize = 6;
const FEWEST_SHINGLES: usize = 40;

pub(super) fn check(survey: &Survey) -> Result<Outcome> {
    let mut functions = survey.gather_by_file(is_function, |file, symbols| read(survey, file, symbols))?;
    functions.sort_by_key(|function| Reverse(function.shingles.len()));
    let mut groups = group(&survey.context.stop, &functions)?;
    drop(functions);
    groups.sort_by_cached_key(|group| Reverse(group.copies.iter().map(|copy| copy.lines as usize).sum::<usize>()));
    let findings = survey.gather(&groups, |group| Ok([finding(survey, group)?]))?;
    let lines = counted(findings.iter().map(|finding| finding.count("lines")).sum(), "line");
    let headline = format!("{} of near-duplicate functions, repeating {lines}", counted(findings.len(), "group"));
    Ok(Outcome::new(
        headline,
        findings,
        vec![format!("Tests and functions under {FEWEST_LINES} lines are not compared.")],
    ))
}

/// Those functions of one file that are long enough to compare.
fn read(survey: &Survey, file: &StoredFile, mut symbols: Vec<StoredSymbol>) -> Result<Vec<Function>> {
    symbols.retain(|symbol| length(symbol) >= FEWEST_LINES);
    if symbols.is_empty() {
        return Ok(Vec::new());
    }
    let (text, mut tokens) = (survey.view.text(file.id)?, Tokens::default());
    let regions = Vec::from_iter(Profile::of(file.language).lexis.regions(&text));
    let functions = symbols.iter().map(|symbol| {
        let after_name =
            Span { start: symbol.name_offset.saturating_add(symbol.name.len() as u32), end: symbol.span.end };
        let place = Place { id: symbol.id, file: file.id, span: symbol.span, lines: length(symbol) as u32 };
        tokens.read(&text, after_name, &regions);
        Function::new(place, tokens.shingles())
    });
    Ok(functions.filter(|function| function.shingles.len() >= FEWEST_SHINGLES).collect())
}

fn finding(survey: &Survey, Group { first, copies, least_similarity }: &Group) -> Result<Finding> {
    let text =
        format!("{} lines, {:.0}% like {}", first.lines, least_similarity * 100.0, counted(copies.len(), "other"));
    let mut finding = Finding::of_symbol(Check::Duplicates, survey.view, &survey.view.symbol(first.id)?, text)?;
    for copy in copies {
        let copy = survey.view.symbol(copy.id)?;
        let place = Related::new(survey.view, copy.file, Some(copy.line))?;
        finding.subject += &format!("\n{} {}", place.path, copy.qualified_name());
        finding.related.push(Related { qualified_name: Some(copy.qualified_name()), ..place });
    }
    let lines = copies.iter().map(|copy| copy.lines as usize).sum();
    let finding = finding.with_count("copies", copies.len()).with_count("lines", lines);
    Ok(finding.with_share("similarity", *least_similarity))
}
