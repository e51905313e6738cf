//! Functions that are the same but for names, literals, comments and a few edits.

mod tokens;

use std::cmp::{Ordering, Reverse};

use rustc_hash::FxHashMap;
use snapdex_model::Span;
use snapdex_snapshot::StoredSymbol;
use snapdex_syntax::Profile;

use super::Check;
use super::finding::{Finding, Outcome, Related, length};
use super::survey::Survey;
use crate::Result;
use crate::text::counted;

const FEWEST_LINES: usize = 6;
const FEWEST_SHINGLES: usize = 40;
const LEAST_SIMILARITY: f64 = 0.8;
/// Functions are compared if they share one of their lowest hashes, as similar ones all but surely do.
const KEYS: usize = 6;
/// Bounds the work on a common hash. The latest groups are the nearest in size.
const MOST_COMPARED: usize = 64;

struct Function<'a> {
    symbol: StoredSymbol<'a>,
    shingles: Vec<u32>,
}

/// Each copy is similar to the first function, so a chain of small edits does not join unlike ones.
struct Group<'a> {
    first: Function<'a>,
    copies: Vec<StoredSymbol<'a>>,
    least_similarity: f64,
}

pub(super) fn check(survey: &Survey) -> Result<Outcome> {
    let mut long = survey.functions()?;
    long.retain(|symbol| length(symbol) >= FEWEST_LINES);
    let by_file = Vec::from_iter(long.chunk_by(|left, right| left.file == right.file));
    let mut functions = survey.gather(&by_file, |symbols| read(survey, symbols))?;
    functions.sort_by_key(|function| Reverse(function.shingles.len()));
    let mut groups = group(survey, functions)?;
    groups.sort_by_key(|group| Reverse(group.copies.iter().map(length).sum::<usize>()));
    let findings = survey.gather(&groups, |group| Ok([finding(survey, group)?]))?;
    let lines = counted(findings.iter().map(|finding| finding.count("lines")).sum(), "line");
    let headline = format!("{} of near-duplicate functions, repeating {lines}", counted(findings.len(), "group"));
    Ok(Outcome::new(
        headline,
        findings,
        vec![format!("Tests and functions under {FEWEST_LINES} lines are not compared.")],
    ))
}

/// The functions of one file.
fn read<'a>(survey: &Survey, symbols: &[&StoredSymbol<'a>]) -> Result<Vec<Function<'a>>> {
    let text = survey.view.text(symbols[0].file)?;
    let regions = Vec::from_iter(Profile::of(survey.language(symbols[0].file)?).lexis.regions(&text));
    let functions = symbols.iter().map(|&&symbol| {
        let after_name =
            Span { start: symbol.name_offset.saturating_add(symbol.name.len() as u32), end: symbol.span.end };
        Function { symbol, shingles: tokens::shingles(&text, after_name, &regions) }
    });
    Ok(functions.filter(|function| function.shingles.len() >= FEWEST_SHINGLES).collect())
}

/// The groups that have copies. The functions come largest first.
fn group<'a>(survey: &Survey, functions: Vec<Function<'a>>) -> Result<Vec<Group<'a>>> {
    let (mut groups, mut by_key) = (Vec::<Group>::new(), FxHashMap::<u32, Vec<usize>>::default());
    for function in functions {
        survey.context.stop.check()?;
        let (symbol, keys) = (function.symbol, &function.shingles[..KEYS]);
        let sharing =
            keys.iter().filter_map(|key| by_key.get(key)).flat_map(|known| known.iter().rev().take(MOST_COMPARED));
        let mut sharing = Vec::from_iter(sharing.copied());
        sharing.sort_unstable();
        sharing.dedup();
        let scored =
            sharing.into_iter().map(|known| (known, similarity(&groups[known].first.shingles, &function.shingles)));
        match scored.filter(|&(_, score)| score >= LEAST_SIMILARITY).max_by(|left, right| left.1.total_cmp(&right.1)) {
            Some((known, score)) => groups[known].add(symbol, score),
            None => {
                keys.iter().for_each(|&key| by_key.entry(key).or_default().push(groups.len()));
                groups.push(Group { first: function, copies: Vec::new(), least_similarity: 1.0 });
            }
        }
    }
    groups.retain(|group| !group.copies.is_empty());
    Ok(groups)
}

impl<'a> Group<'a> {
    /// A function that is most of the one around it is no copy of that.
    fn add(&mut self, symbol: StoredSymbol<'a>, similarity: f64) {
        let encloses = |outer: &StoredSymbol| outer.file == symbol.file && outer.span.contains(symbol.span.start);
        if !encloses(&self.first.symbol) && !self.copies.iter().any(encloses) {
            self.copies.push(symbol);
            self.least_similarity = self.least_similarity.min(similarity);
        }
    }
}

/// The Jaccard index of two sorted sets, the larger first; 0 if their sizes alone rule a match out.
fn similarity(larger: &[u32], smaller: &[u32]) -> f64 {
    if (smaller.len() as f64) < LEAST_SIMILARITY * larger.len() as f64 {
        return 0.0;
    }
    let (mut left, mut right, mut shared) = (0, 0, 0);
    while left < larger.len() && right < smaller.len() {
        let order = larger[left].cmp(&smaller[right]);
        shared += usize::from(order == Ordering::Equal);
        left += usize::from(order.is_le());
        right += usize::from(order.is_ge());
    }
    shared as f64 / (larger.len() + smaller.len() - shared) as f64
}

fn finding(survey: &Survey, group: &Group) -> Result<Finding> {
    let Group { first: Function { symbol, .. }, copies, least_similarity } = group;
    let text =
        format!("{} lines, {:.0}% like {}", length(symbol), least_similarity * 100.0, counted(copies.len(), "other"));
    let mut finding = Finding::of_symbol(Check::Duplicates, survey.view, symbol, text)?;
    for copy in copies {
        let place = Related::new(survey.view, copy.file, Some(copy.line))?;
        finding.subject += &format!("\n{} {}", place.path, copy.qualified_name());
        finding.related.push(Related { qualified_name: Some(copy.qualified_name()), ..place });
    }
    let finding = finding.with_count("copies", copies.len()).with_count("lines", copies.iter().map(length).sum());
    Ok(finding.with_share("similarity", *least_similarity))
}
