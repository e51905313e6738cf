//! Which symbols a chain of resolved uses leads to from a test.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};
use snapdex_model::{Confidence, ReferenceKind, SymbolKind};
use snapdex_snapshot::{Edge, Shape, StoredReference, Sweep, SweptFile, SymbolId};

use super::{Adjacency, Census};
use crate::code::is_special_name;
use crate::walk::Following;
use crate::{Result, parallel};

/// What is known to run a symbol.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Runner {
    Test,
    /// No test is known to, but the top level of a file may. Only a sweep finds this.
    TopLevel,
    Unknown,
}

/// A field, a variable or a parameter that functions are stored in: a layer, a spelling and whether it is a member.
type Slot = (u32, u32, bool);

/// What a sweep finds in some files. Symbols go by their numbers.
#[derive(Default)]
struct Found<'s, 'a> {
    /// A symbol, and one that it may run.
    links: Vec<[u32; 2]>,
    used_by_tests: Vec<u32>,
    used_at_top_level: Vec<u32>,
    /// The symbols that may have uses which name something else.
    special: Vec<u32>,
    methods: Vec<u32>,
    composes_names: bool,
    declarations: Vec<u32>,
    types: Vec<u32>,
    /// Each has a slot, what is stored in it, and the file and position of the hint that says so.
    stores: Vec<(Slot, u32, &'s SweptFile<'a>, u32)>,
}

impl<'a> Census<'a> {
    /// What runs each of some symbols, at any depth.
    pub(crate) fn runners(&self, symbols: &[SymbolId]) -> Result<Vec<Runner>> {
        let Some(sweep) = self.sweep_for(symbols.len())? else {
            let (mut known, runner) =
                (FxHashMap::default(), |is_reached| if is_reached { Runner::Test } else { Runner::Unknown });
            return symbols.iter().map(|&symbol| self.is_reached(symbol, &mut known).map(runner)).collect();
        };
        let count = sweep.numbering.count as usize;
        let mut found = self.read(sweep, |found, file| self.add_links_in(sweep, file, found))?;
        let graph = Adjacency::new(count, found.iter().flat_map(|found| found.links.iter().copied()));
        found.iter_mut().for_each(|found| found.links = Vec::new());
        let all = |list: for<'f> fn(&'f Found) -> &'f [u32]| found.iter().flat_map(move |it| list(it).iter().copied());
        let mut reached = vec![false; count];
        spread(&mut reached, all(|it| &it.used_by_tests).collect(), |node| graph.of(node).iter());
        self.reach_indirectly(sweep, &found, &graph, &mut reached)?;
        // A type's body that mentions a symbol does not run it.
        let (mut loaded, mut is_type) = (vec![false; count], vec![false; count]);
        all(|it| &it.types).for_each(|number| is_type[number as usize] = true);
        let runs =
            |node: u32| if is_type[node as usize] || reached[node as usize] { &[] } else { graph.of(node) }.iter();
        spread(&mut loaded, all(|it| &it.used_at_top_level).collect(), runs);
        let runner = |number: usize| match (reached[number], loaded[number]) {
            (true, _) => Runner::Test,
            (false, true) => Runner::TopLevel,
            (false, false) => Runner::Unknown,
        };
        Ok(symbols.iter().map(|&symbol| runner(sweep.numbering.of(symbol) as usize)).collect())
    }

    fn add_links_in<'s>(&self, sweep: &Sweep<'a>, file: &'s SweptFile<'a>, found: &mut Found<'s, 'a>) -> Result<()> {
        let (shapes, first) = (self.view.shapes_in(file.id)?, file.numbers.start);
        for (number, shape) in file.numbers.clone().zip(&shapes) {
            match shape.kind {
                SymbolKind::Constructor => found.special.push(number),
                SymbolKind::Method => found.methods.push(number),
                kind if kind.is_type() => found.types.push(number),
                _ => {}
            }
            found.declarations.extend(shape.is_declaration.then_some(number));
        }
        for (child, parent) in self.view.parents_in(file.id)? {
            // A closure runs with the function around it.
            if shapes[parent].kind.is_callable() {
                found.links.push([first + parent as u32, first + child as u32]);
            } else if shapes[child].kind == SymbolKind::Constructor {
                found.special.push(first + parent as u32);
            }
        }
        let mut edges = sweep.edges(file)?;
        edges.retain(|edge| edge.target < sweep.numbering.count);
        let (origin_of, is_test_file) = (file.origins()?, self.view.traits(file.id)?.is_test);
        // A function repeats itself a lot, and this drops most of the repeats for next to nothing.
        let mut recent = [[u32::MAX; 2]; 64];
        for edge in &edges {
            let origin = origin_of(edge);
            found.composes_names |= edge.kind == ReferenceKind::Composes;
            if Following::Inheritance.includes(edge.kind) {
                found.special.extend(origin.map(|origin| first + origin as u32));
            } else if Following::Execution.includes(edge.kind) && edge.confidence != Confidence::Candidate {
                let link = [origin.map_or(u32::MAX, |origin| first + origin as u32), edge.target];
                match origin {
                    _ if std::mem::replace(&mut recent[edge.target as usize % 64], link) == link => {}
                    _ if is_test_file || origin.is_some_and(|it| shapes[it].is_test) => {
                        found.used_by_tests.push(edge.target)
                    }
                    Some(_) => found.links.push(link),
                    None => found.used_at_top_level.push(edge.target),
                }
            }
        }
        self.add_stores_in(file, &edges, &shapes, found)
    }

    /// A hint stands where the function that is stored is mentioned, or where it is defined.
    fn add_stores_in<'s>(
        &self,
        file: &'s SweptFile<'a>,
        edges: &[Edge],
        shapes: &[Shape],
        found: &mut Found<'s, 'a>,
    ) -> Result<()> {
        let is_store = |edge: &&Edge| edge.kind == ReferenceKind::Stores;
        if !edges.iter().any(|edge| is_store(&edge)) {
            return Ok(());
        }
        let (offsets, names) = (file.offsets()?, self.view.name_offsets_in(file.id)?);
        let symbols = names.into_iter().zip(file.numbers.clone()).zip(shapes);
        let mut defined = Vec::from_iter(symbols.filter(|(_, shape)| shape.kind.is_callable()).map(|(it, _)| it));
        defined.sort_unstable();
        let offset_of = |edge: &Edge| offsets[edge.position as usize];
        for together in edges.chunk_by(|left, right| offset_of(left) == offset_of(right)) {
            for store in together.iter().filter(is_store) {
                let later = defined[defined.partition_point(|it| it.0 < offset_of(store))..].iter();
                let named_here = later.take_while(|it| it.0 == offset_of(store)).map(|it| it.1);
                let mentioned = together.iter().filter(|it| it.kind == ReferenceKind::Value).map(|it| it.target);
                let slot = (file.layer(), store.spelling, store.is_member);
                found.stores.extend(mentioned.chain(named_here).map(|stored| (slot, stored, file, store.position)));
            }
        }
        Ok(())
    }

    /// Adds what is reached through a slot, and asks the walker about the special symbols that are not reached yet.
    fn reach_indirectly(
        &self,
        sweep: &Sweep<'a>,
        found: &[Found<'_, 'a>],
        graph: &Adjacency,
        reached: &mut Vec<bool>,
    ) -> Result<()> {
        let numbering = &sweep.numbering;
        let mut special = self.special_symbols(sweep, found)?;
        special.retain(|&number| !reached[number as usize]);
        let mut stores = Vec::from_iter(found.iter().flat_map(|it| &it.stores).filter(|it| !reached[it.1 as usize]));
        stores.sort_unstable_by_key(|store| (store.0, store.1));
        let slots = Vec::from_iter(stores.chunk_by(|left, right| left.0 == right.0));
        let of_special = parallel::map(&special, |&number| self.users_unless_tested(numbering.symbol(number)))?;
        let of_slots = parallel::map(&slots, |stores| {
            self.codebase.stop.check()?;
            let calls = self.walker.calls_through(vec![sweep.reference(stores[0].2, stores[0].3)?])?;
            self.origins_unless_tested(
                calls.iter().map(|(call, _)| call).filter(|it| it.confidence != Confidence::Candidate),
            )
        })?;
        // Each slot is a node after the symbols, which spares a link from each of its callers to each of its functions.
        let (mut starts, mut further) = (Vec::new(), FxHashMap::<u32, Vec<u32>>::default());
        for (slot, stores) in (numbering.count..).zip(&slots) {
            for store in *stores {
                if self.view.symbol_kind(numbering.symbol(store.1))?.is_callable() {
                    further.entry(slot).or_default().push(store.1);
                }
            }
        }
        reached.resize(reached.len() + slots.len(), false);
        for (node, users) in special.into_iter().zip(of_special).chain((numbering.count..).zip(of_slots)) {
            match users.filter(|users| !users.iter().any(|&user| reached[numbering.of(user) as usize])) {
                Some(users) => users.iter().for_each(|&user| further.entry(numbering.of(user)).or_default().push(node)),
                None => starts.push(node),
            }
        }
        spread(reached, starts, |node| graph.of(node).iter().chain(further.get(&node).into_iter().flatten()));
        Ok(())
    }

    /// The symbols that may be run by more than the uses of their own names, their slots and the functions around them.
    fn special_symbols(&self, sweep: &Sweep, found: &[Found]) -> Result<Vec<u32>> {
        let (numbering, composes_names) = (&sweep.numbering, found.iter().any(|it| it.composes_names));
        let twins = parallel::map(found, |found| {
            self.codebase.stop.check()?;
            let mut twins = Vec::new();
            for id in found.declarations.iter().map(|&number| numbering.symbol(number)) {
                if self.view.estimate_references_to(id)? > 0 {
                    twins.extend(self.walker.twins(&self.view.symbol(id)?)?.iter().map(|twin| twin.id));
                }
            }
            Ok::<_, crate::Error>(twins)
        })?;
        let mut symbols = twins.concat();
        for place in self.view.layers() {
            let rows = place.layer.names_with_prefix("__")?;
            place.layer.names.text.scan(rows.start, |row, name| -> Result<bool> {
                if rows.contains(&row) && str::from_utf8(name).is_ok_and(is_special_name) {
                    place.push_symbols_named(row, &mut symbols)?;
                }
                Ok(rows.contains(&row))
            })?;
        }
        let mut special = Vec::from_iter(symbols.into_iter().map(|id| numbering.of(id)));
        special
            .extend(found.iter().flat_map(|it| it.special.iter().chain(it.methods.iter().filter(|_| composes_names))));
        special.sort_unstable();
        special.dedup();
        Ok(special)
    }

    /// Searches from one symbol towards the tests. `known` holds what earlier searches showed.
    fn is_reached(&self, start: SymbolId, known: &mut FxHashMap<SymbolId, bool>) -> Result<bool> {
        let (mut seen, mut leads_to) = (FxHashSet::from_iter([start]), FxHashMap::default());
        let mut queue = VecDeque::from([start]);
        while let Some(id) = queue.pop_front() {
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

    /// What runs a symbol; `None` if a test does.
    fn users_unless_tested(&self, id: SymbolId) -> Result<Option<Vec<SymbolId>>> {
        self.codebase.stop.check()?;
        let symbol = self.view.symbol(id)?;
        let links = self.walker.uses(&symbol, Following::Execution)?;
        let sites = links.iter().filter(|link| link.confidence != Confidence::Candidate).map(|link| &link.site);
        let Some(mut users) = self.origins_unless_tested(sites)? else { return Ok(None) };
        // A closure runs with the function around it, and a special method with its class.
        if let Some(parent) = symbol.parent {
            let runs_with_it = is_special_name(symbol.name) || self.view.symbol_kind(parent)?.is_callable();
            users.extend(runs_with_it.then_some(parent));
        }
        Ok(Some(users))
    }

    fn origins_unless_tested<'s>(
        &self,
        sites: impl Iterator<Item = &'s StoredReference<'s>>,
    ) -> Result<Option<Vec<SymbolId>>> {
        let mut origins = Vec::new();
        for site in sites {
            if self.walker.is_in_test(site)? {
                return Ok(None);
            }
            origins.extend(site.from);
        }
        Ok(Some(origins))
    }
}

/// Marks some nodes, and all that they lead to through nodes that were not marked before.
fn spread<'g, Next: Iterator<Item = &'g u32>>(marks: &mut [bool], mut pending: Vec<u32>, next: impl Fn(u32) -> Next) {
    let mut is_new = |node: &u32| !std::mem::replace(&mut marks[*node as usize], true);
    pending.retain(&mut is_new);
    while let Some(node) = pending.pop() {
        pending.extend(next(node).copied().filter(&mut is_new));
    }
}
