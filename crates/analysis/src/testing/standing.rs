//! Whether any test runs some code, by the graph and its usage.

use rustc_hash::FxHashSet;
use snapdex_model::SymbolKind;
use snapdex_snapshot::text::Role;
use snapdex_snapshot::{StoredSymbol, SymbolId};

use super::evidence::Standing;
use super::finder::{TestFinder, Way};
use crate::census::{Census, Runner};
use crate::code::is_special_name;
use crate::usage::{Effort, Entry, Usages, Weight};
use crate::walk::Following;
use crate::{Result, parallel};

/// Of more code than this it can't be shown that no test has a way in.
const MOST_USERS: usize = 32;

impl<'a> TestFinder<'a> {
    /// The standing of each of many functions, leaving coverage aside.
    pub fn standings(&self, census: &Census<'a>, symbols: &[SymbolId]) -> Result<Vec<Standing>> {
        let runners = census.runners(symbols)?;
        let is_settled = runners.iter().all(|&runner| runner == Runner::Test) || !self.has_tests()?;
        let (usages, mut standings, mut open) = (Usages::new(self.codebase), Vec::new(), Vec::new());
        for (&id, runner) in symbols.iter().zip(runners) {
            let is_in_sight = || usages.is_in_sight(self.view.file_of(id)?, self.view.shape(id)?.visibility);
            if !is_settled && runner == Runner::Unknown && is_in_sight()? {
                open.push((standings.len(), vec![self.view.symbol(id)?]));
            }
            standings.push(match runner {
                Runner::Test => Standing::Tested,
                _ if is_settled => Standing::Untested,
                _ => Standing::Unknown,
            });
        }
        let (positions, groups): (Vec<_>, Vec<_>) = open.into_iter().unzip();
        for (position, _) in positions.into_iter().zip(self.are_out_of_reach(&groups)?).filter(|(_, is_out)| *is_out) {
            standings[position] = Standing::Untested;
        }
        Ok(standings)
    }

    /// For each group of symbols, whether the evidence shows that no test can run one.
    pub(super) fn are_out_of_reach(&self, groups: &[Vec<StoredSymbol<'a>>]) -> Result<Vec<bool>> {
        if groups.is_empty() || !self.has_tests()? {
            return Ok(vec![true; groups.len()]);
        }
        let mut usages = Usages::new(self.codebase);
        let users = parallel::map(groups, |group| self.all_users(group, &usages))?;
        let mut all = Vec::from_iter(users.iter().flatten().flatten().copied());
        all.sort_by_key(|symbol| symbol.id);
        all.dedup_by_key(|symbol| symbol.id);
        let all = usages.prepare(&all)?;
        let closed =
            parallel::map(&all, |symbol| Ok::<_, crate::Error>(self.is_closed(symbol, &usages)?.then_some(symbol.id)))?;
        let closed = FxHashSet::from_iter(closed.into_iter().flatten());
        let is_out = |users: &Vec<StoredSymbol>| !users.is_empty() && users.iter().all(|it| closed.contains(&it.id));
        Ok(users.iter().map(|users| users.as_ref().is_some_and(is_out)).collect())
    }

    /// Some symbols and all that may use them, unless that is much, or includes a test or a way in from outside.
    fn all_users(&self, start: &[StoredSymbol<'a>], usages: &Usages<'a>) -> Result<Option<Vec<StoredSymbol<'a>>>> {
        let (mut all, mut next) = (start.to_vec(), 0);
        while let Some(&symbol) = all.get(next) {
            self.codebase.stop.check()?;
            let node = (symbol.file, Some(symbol.id));
            if all.len() > MOST_USERS.max(start.len())
                || self.is_test_code(node)?
                || usages.own_entries(&symbol)?.iter().any(is_way_in)
            {
                return Ok(None);
            }
            // A test may put the address of a route together in any way.
            if symbol.kind == SymbolKind::Route || self.measure(&symbol)?.is_some_and(|measure| measure.ran > 0) {
                return Ok(None);
            }
            for step in self.steps_from(node)?.iter() {
                let runs_with_owner = step.way == Way::Owner && is_special_name(symbol.name);
                if runs_with_owner || matches!(step.way, Way::Use | Way::Name) {
                    // A file's top level runs whenever something loads it.
                    let Some(user) = step.link.site.from else { return Ok(None) };
                    if !all.iter().any(|known| known.id == user) {
                        all.push(self.view.symbol(user)?);
                    }
                }
            }
            next += 1;
        }
        Ok(Some(all))
    }

    /// Whether nothing but its edges and candidates may use a symbol.
    fn is_closed(&self, symbol: &StoredSymbol<'a>, usages: &Usages<'a>) -> Result<bool> {
        let usage = usages.of_symbol(&[*symbol], Following::Everything, Effort::Thorough)?;
        for mention in usage.doubts() {
            if mention.weight == Weight::Likely || self.walker.is_in_test(&mention.site)? {
                return Ok(false);
            }
        }
        Ok(usage.blind_spots.is_empty() && !usage.entries.iter().any(is_way_in))
    }

    fn has_tests(&self) -> Result<bool> {
        if !self.test_files()?.is_empty() {
            return Ok(true);
        }
        for place in self.view.layers() {
            let passages = &place.layer.text_index()?.passages;
            for row in 0..passages.rows {
                if passages.role_of(row)? == Role::Test {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

/// Calls of what a method overrides are among its uses.
fn is_way_in(entry: &Entry) -> bool {
    !matches!(entry, Entry::Overrides(Some(_)))
}
