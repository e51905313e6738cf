//! The order of the results over all pages. It does not depend on the budget, so that a cursor holds.

use rustc_hash::FxHashSet;
use snapdex_analysis::code::is_product;
use snapdex_analysis::usage::Weight;

use super::Relation;
use super::findings::{Findings, Found};
use super::question::Question;
use crate::Result;

/// This many of the likeliest candidates come before the lesser of the certain results.
const LEADING_CANDIDATES: usize = 25;

/// A result, and which of a name's meanings it is about.
pub(super) struct Ranked<'a> {
    pub found: Found<'a>,
    /// `None` if the name has one, and for a candidate, which may mean any.
    pub meaning: Option<usize>,
    /// Whether it is a user in tests, or in generated or vendored code.
    pub is_aside: bool,
}

pub(super) struct Order<'a> {
    pub all: Vec<Ranked<'a>>,
    /// How many come before the last run of candidates.
    pub leading: usize,
}

impl<'a> Question<'a> {
    /// The product's users come first, certain or not.
    pub(super) fn order(&self, meanings: &[Findings<'a>], candidates: &[Found<'a>]) -> Result<Order<'a>> {
        let relation = self.request.relation;
        let is_about_users = !(relation.is_outgoing() || relation == Relation::Definition);
        let rank = |found: &Found<'a>, meaning| -> Result<Ranked<'a>> {
            let is_aside =
                is_about_users && (!is_product(self.view.traits(found.file())?) || self.is_in_test(found)?);
            Ok(Ranked { found: *found, meaning, is_aside })
        };
        let is_lesser = |it: &Ranked| it.is_aside;
        let mut certain = Vec::new();
        for (position, findings) in meanings.iter().enumerate() {
            for found in &findings.certain {
                certain.push(rank(found, (meanings.len() > 1).then_some(position))?);
            }
        }
        let (lesser, mut all): (Vec<_>, Vec<_>) = certain.into_iter().partition(is_lesser);
        let mut candidates = candidates.iter().map(|found| rank(found, None)).collect::<Result<Vec<_>>>()?;
        let is_faint = |it: &Ranked| matches!(it.found, Found::Mention(mention) if mention.weight != Weight::Likely);
        candidates.sort_by_key(|it| (it.is_aside, is_faint(it)));
        let likely =
            candidates.iter().take_while(|it| !(is_lesser(it) || is_faint(it) || relation.is_outgoing())).count();
        all.extend(candidates.drain(..likely.min(LEADING_CANDIDATES)).chain(lesser));
        let leading = all.len();
        all.extend(candidates);
        Ok(Order { all, leading })
    }
}

/// The candidates of all of a name's meanings, each place once.
pub(super) fn pooled<'a>(meanings: &[Findings<'a>]) -> Vec<Found<'a>> {
    if let [only] = meanings {
        return only.candidates.clone();
    }
    let mut seen = FxHashSet::from_iter(meanings.iter().flat_map(|it| &it.certain).map(|it| (it.file(), it.line())));
    meanings.iter().flat_map(|it| &it.candidates).filter(|it| seen.insert((it.file(), it.line()))).copied().collect()
}
