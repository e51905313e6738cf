//! What the paths to a subject say: which tests they start from, and what they go through.

use rustc_hash::FxHashSet;
use snapdex_model::Confidence;
use snapdex_snapshot::{FileId, StoredReference, StoredSymbol, SymbolId};

use super::evidence::Evidence;
use super::finder::{Node, TestFinder, Way};
use super::paths::{Paths, Reached};
use crate::Result;
use crate::walk::Link;

/// How many of a subject's nearest users lend their names, or their measurements.
const NEAREST_USERS: usize = 6;
/// Beside the tests that are known to reach a subject, a candidate needs a path of this weight, or the very name.
const TELLING_PATH: f32 = 0.1;

impl<'a> Paths<'a> {
    /// Each test of a file once, by its most trusted way. Among equals, `favoured` comes first.
    pub fn tests_in(&self, file: FileId, favoured: Option<SymbolId>) -> Vec<Link<'a>> {
        let is_candidate = |link: &Link| link.confidence == Confidence::Candidate;
        let has_firm = self.arrivals_in(file).iter().any(|&(_, position)| self.all[position].is_firm());
        let link = |&((_, from), position): &(Node, usize)| {
            let (link, weight) = (self.all[position].step.link, self.all[position].step.weight);
            let is_telling = !has_firm
                || !is_candidate(&link)
                || weight >= TELLING_PATH
                || !link.site.name.is_empty() && link.depth == 1;
            is_telling.then_some(Link { site: StoredReference { from, ..link.site }, ..link })
        };
        let (mut links, mut seen) =
            (Vec::from_iter(self.arrivals_in(file).iter().filter_map(link)), FxHashSet::default());
        links.sort_by_key(|it| (is_candidate(it), it.depth.min(2), it.site.from.is_none(), it.site.from != favoured));
        links.retain(|it| seen.insert(it.site.from));
        links
    }
}

impl<'a> TestFinder<'a> {
    /// The product's symbols that are one or two steps from the subject, the weightiest first.
    pub(super) fn nearest_users<'p>(&self, paths: &'p Paths<'a>) -> Result<Vec<(StoredSymbol<'a>, &'p Reached<'a>)>> {
        let mut users = Vec::new();
        for reached in paths.followed.iter().map(|&position| &paths.all[position]) {
            let is_near = (1..=2).contains(&reached.step.link.depth) && reached.step.way != Way::Owner;
            if let Some(user) = reached.step.link.site.from.filter(|_| is_near && users.len() < NEAREST_USERS)
                && !self.is_test_code(reached.step.node())?
            {
                users.push((self.view.symbol(user)?, reached));
            }
        }
        Ok(users)
    }

    /// What is most telling of the way from a position to the subject.
    pub(super) fn reason(&self, paths: &Paths<'a>, position: usize) -> Result<Evidence<'a>> {
        let symbol = |reached: &Reached| reached.step.link.site.from.map(|id| self.view.symbol(id)).transpose();
        let way = Vec::from_iter(paths.way(position));
        let (first, rest) = (way[0], &way[1..]);
        if first.step.link.depth == 0 {
            return Ok(Evidence::Itself);
        }
        if let Some(owner) =
            way.iter().rfind(|it| it.step.way == Way::Owner).map(|it| symbol(it)).transpose()?.flatten()
        {
            return Ok(Evidence::UsesType(owner));
        }
        // The first of the product's symbols on the way says more than a test's own helper.
        let mut through = None;
        for reached in rest.iter().filter(|it| it.step.link.depth > 0) {
            through = symbol(reached)?.or(through);
            if through.is_some() && !self.is_test_code(reached.step.node())? {
                break;
            }
        }
        Ok(match (through, first.step.way, rest.first()) {
            (Some(through), ..) => Evidence::Through(through),
            (_, _, Some(next)) if next.step.link.depth > 0 => Evidence::Setup(self.view.path(next.step.node().0)?),
            (_, Way::Name, _) => Evidence::UsesName,
            (_, Way::File, _) => Evidence::UsesFile,
            _ => Evidence::Uses,
        })
    }
}
