//! The chain of calls from one symbol to another.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};
use snapdex_model::{Confidence, ReferenceKind, SymbolKind};
use snapdex_snapshot::{StoredSymbol, SymbolId};

use super::{Following, Link, MOST_LINKS, Walk, Walker};
use crate::Result;
use crate::code::{is_test_code, profile_of};

/// With more unresolved steps than this, nearly anything leads to anything.
const MOST_GUESSES: u32 = 2;
/// An unresolved call is taken as a step only if its name has at most this many other definitions.
const MOST_NAMESAKES: usize = 8;
/// A name with more unresolved uses than this is too common to guess by.
const MOST_UNRESOLVED_USES: usize = 200;

/// What it takes to get from a symbol to the end; the cheapest first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    guesses: u32,
    steps: u32,
}

impl<'a> Walker<'a> {
    /// A shortest chain by which running one of `from` can run one of `to`, in that order; no links if there is none.
    /// Only where no chain is resolved throughout may a step or two be candidates. Each link has its own confidence.
    pub fn path(&self, from: &[StoredSymbol<'a>], to: &[StoredSymbol<'a>], depth: u32) -> Result<Walk<'a>> {
        let starts: FxHashSet<SymbolId> = from.iter().map(|symbol| symbol.id).collect();
        let mut starts_in_tests = false;
        for symbol in from {
            starts_in_tests |= is_test_code(self.view, symbol)?;
        }
        // The search runs backwards, as dispatch is known from the method that it reaches.
        let mut queue = BinaryHeap::from_iter(to.iter().map(|symbol| Reverse((Cost::default(), symbol.id, None))));
        let (mut links, mut onward) = (Vec::<Link>::new(), FxHashMap::<SymbolId, Option<usize>>::default());
        let mut walk = Walk::default();
        while let Some(Reverse((cost, symbol, step))) = queue.pop() {
            self.stop.check()?;
            if step.is_some() && starts.contains(&symbol) {
                let chain = std::iter::successors(step, |&step: &usize| *onward.get(&links[step].target?)?);
                walk.links = chain.zip(1..).map(|(step, depth)| Link { depth, ..links[step] }).collect();
                break;
            }
            if onward.contains_key(&symbol) {
                continue;
            }
            onward.insert(symbol, step);
            walk.goes_deeper |= cost.steps == depth && cost.guesses == 0;
            walk.is_cut |= links.len() >= MOST_LINKS;
            if cost.steps == depth || walk.is_cut {
                continue;
            }
            for link in self.steps_to(&self.view.symbol(symbol)?, cost.guesses < MOST_GUESSES)? {
                if let Some(user) = self.affected(&link)?
                    && (starts_in_tests || !self.is_in_test(&link.site)?)
                {
                    let guesses = cost.guesses + u32::from(link.confidence == Confidence::Candidate);
                    queue.push(Reverse((Cost { guesses, steps: cost.steps + 1 }, user, Some(links.len()))));
                    links.push(link);
                }
            }
        }
        Ok(walk)
    }

    /// To name a type runs nothing, so only its calls count. A function may be passed on and run.
    fn steps_to(&self, symbol: &StoredSymbol<'a>, may_guess: bool) -> Result<Vec<Link<'a>>> {
        let following = if symbol.kind.is_type() { Following::Calls } else { Following::Execution };
        let mut links = self.uses(symbol, following)?;
        if may_guess && symbol.kind.is_callable() && self.is_telling(symbol)? {
            let group = profile_of(self.view, symbol.file)?.group;
            let sites = self.view.unresolved_named(symbol.name, MOST_UNRESOLVED_USES + 1)?;
            for &site in sites.iter().filter(|_| sites.len() <= MOST_UNRESOLVED_USES) {
                let fits = site.kind == ReferenceKind::Call && site.is_member == (symbol.kind == SymbolKind::Method);
                if fits && profile_of(self.view, site.file)?.group == group {
                    links.push(Link::new(site, Some(symbol.id)));
                }
            }
        }
        Ok(links)
    }

    /// Whether a symbol's name is uncommon in the index, and not known to be a library's too.
    fn is_telling(&self, symbol: &StoredSymbol<'a>) -> Result<bool> {
        Ok(self.view.external_named(symbol.name, 1)?.is_empty() && self.namesakes(symbol)? <= MOST_NAMESAKES)
    }
}
