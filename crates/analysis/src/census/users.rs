//! How many places in the product name each of many symbols.

use std::sync::atomic::{AtomicU32, Ordering};

use rustc_hash::FxHashSet;
use snapdex_model::{ReferenceKind, SymbolKind};
use snapdex_snapshot::{Numbering, Sweep, SweptFile, SymbolId};

use super::Census;
use crate::code::is_product;
use crate::{Result, parallel};

/// What a reference counts as, in the lowest bits of what is sorted.
const AS_USER: u64 = 1;
const AS_USE: u64 = 2;

/// The figures of one symbol.
#[derive(Debug, Clone, Copy, Default)]
pub struct Tally {
    /// The symbols and top levels of the product that name it from outside it, other than to import or override it.
    pub users: u32,
    /// The files that hold those.
    pub files: u32,
    /// The other symbols that it names, other than as values.
    pub uses: u32,
}

/// The users of some symbols, which are known by their positions in the list that was asked about.
pub struct Users {
    /// The users, files and uses of each.
    tallies: Vec<[AtomicU32; 3]>,
    numbering: Numbering,
    /// For each of the view's symbols, one more than its position; 0 if it has none.
    positions: Vec<u32>,
    /// Each holds the position of a symbol and that of one of its users. A constructor stands for its type.
    pub links: Vec<Vec<[u32; 2]>>,
}

/// What a sweep finds in some files.
#[derive(Default)]
struct Found {
    links: Vec<[u32; 2]>,
    /// The symbols for which other symbols' uses may count.
    with_stand_ins: Vec<SymbolId>,
}

impl Users {
    /// The figures of the symbol at a position.
    pub fn tally(&self, position: usize) -> Tally {
        let [users, files, uses] = self.tallies[position].each_ref().map(|count| count.load(Ordering::Relaxed));
        Tally { users, files, uses }
    }

    fn position(&self, number: u32) -> Option<u32> {
        self.positions.get(number as usize)?.checked_sub(1)
    }

    fn add(&self, position: u32, Tally { users, files, uses }: Tally) {
        for (count, more) in self.tallies[position as usize].iter().zip([users, files, uses]) {
            if more > 0 {
                count.fetch_add(more, Ordering::Relaxed);
            }
        }
    }
}

impl<'a> Census<'a> {
    /// The users of each of some symbols.
    pub fn users(&self, symbols: &[SymbolId]) -> Result<Users> {
        let numbering = self.view.numbering()?;
        let mut positions = vec![0; numbering.count as usize];
        (1..).zip(symbols).for_each(|(position, &symbol)| positions[numbering.of(symbol) as usize] = position);
        let tallies = std::iter::repeat_with(Default::default).take(symbols.len()).collect();
        let mut users = Users { tallies, numbering, positions, links: Vec::new() };
        let looked_up = match self.sweep_for(symbols.len())? {
            Some(sweep) => {
                let found = self.read(sweep, |found, file| self.add_users_in(sweep, file, &users, found))?;
                let special = found.iter().flat_map(|found| &found.with_stand_ins);
                let special = FxHashSet::from_iter(special.filter_map(|&id| users.position(users.numbering.of(id))));
                users.links.extend(found.into_iter().map(|found| found.links));
                // What the sweep found of these is only a part of what the walker will.
                special.iter().for_each(|&position| users.tallies[position as usize] = Default::default());
                Vec::from_iter(special)
            }
            None => Vec::from_iter(0..symbols.len() as u32),
        };
        let links = parallel::map(&looked_up, |&position| self.look_up(symbols[position as usize], position, &users))?;
        users.links.extend(links.into_iter().filter(|links| !links.is_empty()));
        Ok(users)
    }

    /// Counts for one symbol, and gives its links.
    fn look_up(&self, id: SymbolId, position: u32, users: &Users) -> Result<Vec<[u32; 2]>> {
        self.codebase.stop.check()?;
        let symbol = self.view.symbol(id)?;
        let mut sites = self.walker.references_from_outside(&symbol)?;
        sites.retain(|site| makes_a_user(site.kind));
        sites.sort_unstable_by_key(|site| (site.file, site.from));
        sites.dedup_by_key(|site| (site.file, site.from));
        let (mut tally, mut links, mut last_file) = (Tally::default(), Vec::new(), None);
        for site in sites {
            if is_product(self.view.traits(site.file)?) && !self.walker.is_in_test(&site)? {
                tally.users += 1;
                tally.files += u32::from(last_file.replace(site.file) != Some(site.file));
                let user = site.from.map(|from| self.position_of_user(from, users)).transpose()?.flatten();
                links.extend(user.map(|user| [position, user]));
            }
        }
        let inside = self.view.references_between(symbol.file, symbol.span.start..symbol.span.end)?;
        let own = inside.iter().filter(|site| site.from == Some(id) && site.kind != ReferenceKind::Value);
        let itself = (self.view.layer(id.layer)?.repository, symbol.key);
        let used = FxHashSet::from_iter(own.filter_map(|site| site.target).filter(|&target| target != itself));
        users.add(position, Tally { uses: used.len() as u32, ..tally });
        Ok(links)
    }

    fn position_of_user(&self, user: SymbolId, users: &Users) -> Result<Option<u32>> {
        let is_constructor = self.view.symbol_kind(user)? == SymbolKind::Constructor;
        let user = if is_constructor { self.view.symbol(user)?.parent } else { Some(user) };
        Ok(user.and_then(|user| users.position(users.numbering.of(user))))
    }

    fn add_users_in(&self, sweep: &Sweep, file: &SweptFile, users: &Users, found: &mut Found) -> Result<()> {
        let (shapes, first) = (self.view.shapes_in(file.id)?, file.numbers.start);
        let mut as_users = Vec::from_iter(file.numbers.clone().map(|number| users.position(number)));
        for (id, shape) in self.view.symbols_in(file.id)?.zip(&shapes) {
            if shape.kind == SymbolKind::Constructor {
                found.with_stand_ins.extend(self.view.symbol(id)?.parent);
                as_users[(sweep.numbering.of(id) - first) as usize] = self.position_of_user(id, users)?;
            } else if shape.is_declaration && shape.kind.is_type() && self.view.estimate_references_to(id)? > 0 {
                found.with_stand_ins.extend(self.walker.twins(&self.view.symbol(id)?)?.iter().map(|twin| twin.id));
            }
        }
        let edges = if is_product(self.view.traits(file.id)?) { sweep.edges(file)? } else { Vec::new() };
        if edges.is_empty() {
            return Ok(());
        }
        let (origin_of, offsets, spans) = (file.origins()?, file.offsets()?, self.view.spans_in(file.id)?);
        // Each has its target, then one more than its origin, and then what it counts as.
        let mut named = Vec::with_capacity(edges.len());
        for edge in edges.iter().filter(|edge| !edge.kind.is_hint()) {
            let (origin, target) = (origin_of(edge), edge.target.wrapping_sub(first) as usize);
            let lies_in =
                |symbol: usize| spans.get(symbol).is_some_and(|it| it.contains(offsets[edge.position as usize]));
            let is_user = makes_a_user(edge.kind) && !lies_in(target) && users.position(edge.target).is_some();
            let is_use = edge.kind != ReferenceKind::Value && origin.is_some_and(|it| it != target && lies_in(it));
            if (is_user || is_use) && !origin.is_some_and(|origin| shapes[origin].is_test) {
                let roles = (u64::from(is_user) * AS_USER) | (u64::from(is_use) * AS_USE);
                named.push(u64::from(edge.target) << 32 | origin.map_or(0, |origin| origin as u64 + 1) << 2 | roles);
            }
        }
        named.sort_unstable();
        let mut uses = vec![0; shapes.len()];
        for of_target in named.chunk_by(|left, right| left >> 32 == right >> 32) {
            let (target, mut count) = (users.position((of_target[0] >> 32) as u32), 0);
            for alike in of_target.chunk_by(|left, right| left >> 2 == right >> 2) {
                let (roles, origin) = (alike.iter().fold(0, |all, it| all | it), alike[0] as u32 >> 2);
                count += u32::from(roles & AS_USER != 0);
                let Some(origin) = (origin as usize).checked_sub(1) else { continue };
                uses[origin] += u32::from(roles & AS_USE != 0);
                if let (true, Some(target), Some(user)) = (roles & AS_USER != 0, target, as_users[origin]) {
                    found.links.push([target, user]);
                }
            }
            if let Some(target) = target.filter(|_| count > 0) {
                users.add(target, Tally { users: count, files: 1, uses: 0 });
            }
        }
        for (number, uses) in file.numbers.clone().zip(uses).filter(|&(_, uses)| uses > 0) {
            users.position(number).into_iter().for_each(|user| users.add(user, Tally { uses, ..Tally::default() }));
        }
        Ok(())
    }
}

fn makes_a_user(kind: ReferenceKind) -> bool {
    !matches!(kind, ReferenceKind::Import | ReferenceKind::Overrides)
}
