//! Walks over the graph, for every tool that needs to know what uses or reaches a symbol.
//!
//! A [`Walker`] gives [`Link`]s: places where one symbol names another. Those that only share a name with their
//! target come from [`Walker::candidates`], and only a path goes on from them.

mod candidates;
mod dispatch;
mod hierarchy;
mod imports;
mod indirect;
mod path;
mod reach;
mod uses;

use rustc_hash::FxHashSet;
use snapdex_model::Confidence;
use snapdex_snapshot::{FileId, StoredReference, StoredSymbol, SymbolId, View};

pub(crate) use self::indirect::MOST_PLACES;
pub use self::uses::Following;
use crate::{Codebase, Result, Stop};

/// How many levels of a hierarchy are searched for what a type inherits.
pub const HIERARCHY_DEPTH: u32 = 16;
/// Bounds the work of a walk beyond its first level.
const MOST_LINKS: usize = 20_000;

/// Walks one view for one request.
#[derive(Clone, Copy)]
pub struct Walker<'a> {
    view: &'a View,
    stop: &'a Stop,
}

/// A place where one symbol names another.
#[derive(Debug, Clone, Copy)]
pub struct Link<'a> {
    /// The place, and the symbol around it.
    pub site: StoredReference<'a>,
    /// The symbol that it leads to; `None` if that is outside the index or unknown.
    pub target: Option<SymbolId>,
    /// What the site names, when it reaches the target indirectly: a method that the target overrides, the
    /// class that the target initialises or is picked from, or what holds it as a value.
    pub via: Option<SymbolId>,
    /// 1 for a link of the walk's start, 2 for a link of one of those, and so on.
    pub depth: u32,
    /// The least trusted step between the walk's start and here.
    pub confidence: Confidence,
}

/// What a walk found, the nearest first.
#[derive(Debug, Default)]
pub struct Walk<'a> {
    /// In order of depth.
    pub links: Vec<Link<'a>>,
    /// Whether it stopped at its bound on size.
    pub is_cut: bool,
    /// Whether it stopped at its depth with symbols left to follow.
    pub goes_deeper: bool,
}

impl<'a> Link<'a> {
    /// What tells it from the other links of an answer. A name is one use, but wiring may make several at one place.
    pub fn identity(&self) -> (FileId, u32, Option<[Option<SymbolId>; 2]>) {
        (self.site.file, self.site.offset, self.site.via.map(|_| [self.site.from, self.target]))
    }

    /// A direct link, as trusted as its site.
    pub fn new(site: StoredReference<'a>, target: Option<SymbolId>) -> Self {
        Self { site, target, via: None, depth: 1, confidence: site.confidence }
    }
}

impl<'a> Walker<'a> {
    /// A walker that stops when the request does.
    pub fn new(codebase: &'a Codebase) -> Self {
        Self { view: &codebase.view, stop: &codebase.stop }
    }

    /// Fails if the request should end now.
    pub fn check_stop(&self) -> Result<()> {
        self.stop.check()
    }

    /// Whether a place lies in a test or in what supports one.
    pub fn is_in_test(&self, site: &StoredReference) -> Result<bool> {
        if self.view.traits(site.file)?.is_test {
            return Ok(true);
        }
        Ok(site.from.map(|from| self.view.shape(from)).transpose()?.is_some_and(|from| from.is_test))
    }

    /// Visits each symbol once, so cycles end. `links_of` gives a symbol's links, and `onward` the symbol, if any,
    /// at which the walk goes on from one.
    fn breadth_first(
        &self,
        start: &[StoredSymbol<'a>],
        most_depth: u32,
        mut links_of: impl FnMut(&StoredSymbol<'a>, u32) -> Result<Vec<Link<'a>>>,
        mut onward: impl FnMut(&Link<'a>) -> Result<Option<SymbolId>>,
    ) -> Result<Walk<'a>> {
        let mut walk = Walk::default();
        let mut seen: FxHashSet<SymbolId> = start.iter().map(|symbol| symbol.id).collect();
        let mut level: Vec<_> = start.iter().map(|symbol| (symbol.id, Confidence::Compiler)).collect();
        for depth in 1..=most_depth {
            let first = walk.links.len();
            for &(symbol, trust) in &level {
                self.stop.check()?;
                if depth > 1 && walk.links.len() >= MOST_LINKS {
                    return Ok(Walk { is_cut: true, ..walk });
                }
                let links = links_of(&self.view.symbol(symbol)?, depth)?.into_iter();
                walk.links.extend(links.map(|link| Link { depth, confidence: link.confidence.max(trust), ..link }));
            }
            // A symbol that is reached in several ways gets the most trusted of them.
            walk.links[first..].sort_by_key(|link| (link.via.is_some(), link.confidence));
            level.clear();
            for link in &walk.links[first..] {
                level.extend(onward(link)?.filter(|&next| seen.insert(next)).map(|next| (next, link.confidence)));
            }
            if level.is_empty() {
                break;
            }
        }
        Ok(Walk { goes_deeper: !level.is_empty(), ..walk })
    }
}
