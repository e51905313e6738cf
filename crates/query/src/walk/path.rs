//! The chain of calls from one symbol to another.

use std::cell::Cell;

use rustc_hash::FxHashSet;
use snapdex_model::{ReferenceKind, SymbolKind};
use snapdex_snapshot::StoredSymbol;

use super::{Following, Link, Walk, Walker};
use crate::Result;
use crate::code::{family, is_test_code};

/// An unresolved call is taken as a step only if its name has this few definitions,
const MOST_NAMESAKES: usize = 8;
/// and only this many such calls of each name.
const MOST_GUESSES: usize = 2_000;

/// Which calls a chain may be made of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Steps {
    /// Those whose targets are known.
    Resolved,
    /// Those, and unresolved calls of uncommon names.
    WithCandidates,
}

impl<'a> Walker<'a> {
    /// A shortest chain by which running one of `from` can run one of `to`, in that order; no links if there is none.
    /// Each link has the confidence of its own step.
    pub fn path(
        &self,
        from: &[StoredSymbol<'a>],
        to: &[StoredSymbol<'a>],
        depth: u32,
        steps: Steps,
    ) -> Result<Walk<'a>> {
        let starts: FxHashSet<_> = from.iter().map(|symbol| symbol.id).collect();
        let starts_it = |link: &Link| link.site.from.is_some_and(|from| starts.contains(&from));
        let mut starts_in_tests = false;
        for symbol in from {
            starts_in_tests |= is_test_code(self.view, symbol)?;
        }
        let has_arrived = Cell::new(false);
        let links_of = |symbol: &StoredSymbol<'a>, _| {
            let mut links = Vec::new();
            if !has_arrived.get() {
                for link in self.steps_to(symbol, steps)? {
                    links.extend((starts_in_tests || !self.is_in_test(&link.site)?).then_some(link));
                }
                has_arrived.set(links.iter().any(starts_it));
            }
            Ok(links)
        };
        let walk = self.breadth_first(to, depth, links_of, |link| self.affected(link))?;
        let next = |link: &&Link<'a>| {
            walk.links.iter().find(|next| next.depth + 1 == link.depth && next.site.from == link.target)
        };
        let chain = std::iter::successors(walk.links.iter().find(|link| starts_it(link)), next);
        let links =
            chain.zip(1..).map(|(link, depth)| Link { depth, confidence: link.site.confidence, ..*link }).collect();
        Ok(Walk { links, ..walk })
    }

    /// To name a type runs nothing, so only its calls count. A function may be passed on and run.
    fn steps_to(&self, symbol: &StoredSymbol<'a>, steps: Steps) -> Result<Vec<Link<'a>>> {
        let following = if symbol.kind.is_type() { Following::Calls } else { Following::Execution };
        let mut links = self.uses(symbol, following)?;
        if steps == Steps::WithCandidates && symbol.kind.is_callable() && self.namesakes(symbol)? <= MOST_NAMESAKES {
            let language = family(self.view.file(symbol.file)?.language);
            for site in self.view.unresolved_named(symbol.name, MOST_GUESSES)? {
                let fits = site.kind == ReferenceKind::Call && site.is_member == (symbol.kind == SymbolKind::Method);
                if fits && family(self.view.file(site.file)?.language) == language {
                    links.push(Link::new(site, Some(symbol.id)));
                }
            }
        }
        Ok(links)
    }
}
