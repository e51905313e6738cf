//! Whether any test runs some code, by the graph and its usage.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};
use snapdex_model::{Confidence, SymbolKind};
use snapdex_snapshot::text::Role;
use snapdex_snapshot::{StoredSymbol, SymbolId};

use super::evidence::Standing;
use super::finder::{TestFinder, Way};
use crate::code::is_special_name;
use crate::usage::{Effort, Entry, Usages, Weight};
use crate::walk::Following;
use crate::{Result, parallel};

/// Of more code than this it can't be shown that no test has a way in.
const MOST_USERS: usize = 32;

impl<'a> TestFinder<'a> {
    /// The standing of each of many functions, leaving coverage aside.
    pub fn standings(&self, symbols: &[StoredSymbol<'a>]) -> Result<Vec<Standing>> {
        let mut known = FxHashMap::default();
        let are_reached = symbols.iter().map(|it| self.is_reached(it.id, &mut known)).collect::<Result<Vec<_>>>()?;
        let open = Vec::from_iter(
            symbols.iter().zip(&are_reached).filter(|(_, is_reached)| !**is_reached).map(|(it, _)| vec![*it]),
        );
        let mut verdicts = self.are_out_of_reach(&open)?.into_iter();
        let standing = |is_reached| match is_reached {
            true => Standing::Tested,
            false if verdicts.next() == Some(true) => Standing::Untested,
            false => Standing::Unknown,
        };
        Ok(are_reached.into_iter().map(standing).collect())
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

    /// Whether resolved uses lead to a symbol from a test, at any depth. `known` holds what earlier searches showed.
    fn is_reached(&self, start: SymbolId, known: &mut FxHashMap<SymbolId, bool>) -> Result<bool> {
        let (mut seen, mut leads_to) = (FxHashSet::from_iter([start]), FxHashMap::default());
        let mut queue = VecDeque::from([start]);
        while let Some(id) = queue.pop_front() {
            self.codebase.stop.check()?;
            let users = match known.get(&id) {
                Some(false) => continue,
                Some(true) => None,
                None => self.users_unless_tested(id)?,
            };
            let Some(users) = users else {
                known.extend(std::iter::successors(Some(id), |id| leads_to.get(id).copied()).map(|id| (id, true)));
                return Ok(true);
            };
            for user in users.into_iter().filter(|&user| seen.insert(user)) {
                leads_to.insert(user, id);
                queue.push_back(user);
            }
        }
        known.extend(seen.into_iter().map(|id| (id, false)));
        Ok(false)
    }

    /// What runs a symbol; `None` if a test does. This is asked of all the code, so it weighs and keeps no steps.
    fn users_unless_tested(&self, id: SymbolId) -> Result<Option<Vec<SymbolId>>> {
        let (symbol, mut users) = (self.view.symbol(id)?, Vec::new());
        for link in self.walker.uses(&symbol, Following::Execution)? {
            if link.confidence != Confidence::Candidate {
                if self.walker.is_in_test(&link.site)? {
                    return Ok(None);
                }
                users.extend(link.site.from);
            }
        }
        // A closure runs with the function around it, and a special method with its class.
        if let Some(parent) = symbol.parent {
            let runs_with_it = is_special_name(symbol.name) || self.view.symbol_kind(parent)?.is_callable();
            users.extend(runs_with_it.then_some(parent));
        }
        Ok(Some(users))
    }
}

/// Calls of what a method overrides are among its uses.
fn is_way_in(entry: &Entry) -> bool {
    !matches!(entry, Entry::Overrides(Some(_)))
}
