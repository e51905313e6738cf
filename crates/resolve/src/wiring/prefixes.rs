//! Which routers each place may hold, and so which prefixes each router has.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use snapdex_frameworks::urls::Shape;
use snapdex_model::Name;

use super::linked::{Linked, Slot};
use crate::paths;

/// The most ways to one router.
const MAX_PREFIXES: usize = 16;
/// How deep routers may nest.
const MAX_DEPTH: usize = 48;

/// What stands before the routes of a router, on one way to it.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Prefix {
    pub shape: Shape,
    /// Whether the way starts at something that serves requests.
    pub is_rooted: bool,
    /// What qualifies the names of the routes.
    pub names: Vec<Name>,
    /// The router's own prefix does not count.
    is_replacing: bool,
}

impl Prefix {
    fn then(&self, shape: &Shape, name: &Name) -> Self {
        let names = self.names.iter().chain(Some(name).filter(|name| !name.is_empty())).cloned().collect();
        Self { shape: self.shape.then(shape), is_rooted: self.is_rooted, names, is_replacing: false }
    }
}

pub(super) struct Prefixes<'l> {
    linked: &'l Linked,
    stored: FxHashMap<&'l Slot, Vec<&'l Slot>>,
    forwarded: FxHashMap<&'l Slot, Vec<&'l Slot>>,
    /// For each router that a call gives, the routers that it is made from. Each call has one of its own, since a
    /// factory makes a new router each time.
    inner: Vec<Vec<usize>>,
    /// The reverse.
    calls: Vec<Vec<usize>>,
    is_real: Vec<bool>,
    /// The mounts of each router.
    mounts: Vec<Vec<usize>>,
    /// One that is being worked out has none, which ends a cycle.
    inside: Vec<Option<Rc<[Prefix]>>>,
    /// The routers that are being worked out, each with whether it was met again on the way.
    open: Vec<(usize, bool)>,
}

fn grouped<'l>(pairs: impl Iterator<Item = (&'l Slot, &'l Slot)>) -> FxHashMap<&'l Slot, Vec<&'l Slot>> {
    let mut groups = FxHashMap::<_, Vec<_>>::default();
    pairs.for_each(|(place, source)| groups.entry(place).or_default().push(source));
    groups
}

impl<'l> Prefixes<'l> {
    pub fn new(linked: &'l Linked) -> Self {
        let count = linked.routers.len();
        let own_flows = linked.flows.iter().filter(|(_, place, _)| !matches!(place, Slot::Shared(_)));
        let mut prefixes = Self {
            linked,
            stored: grouped(own_flows.map(|(_, place, source)| (place, source))),
            forwarded: grouped(linked.forwards.iter().map(|(place, source)| (place, source))),
            inner: Vec::new(),
            calls: vec![Vec::new(); count],
            is_real: linked.routers.iter().map(|router| router.result_of.is_none()).collect(),
            mounts: vec![Vec::new(); count],
            inside: vec![None; count],
            open: Vec::new(),
        };
        prefixes.inner =
            linked.routers.iter().map(|it| prefixes.held_by(it.result_of.as_deref().unwrap_or_default())).collect();
        for (call, inner) in prefixes.inner.iter().enumerate() {
            inner.iter().for_each(|&router| prefixes.calls[router].push(call));
        }
        let mut real: Vec<_> = (0..count).filter(|&router| prefixes.is_real[router]).collect();
        while let Some(router) = real.pop() {
            real.extend(
                prefixes.calls[router].iter().filter(|&&call| !std::mem::replace(&mut prefixes.is_real[call], true)),
            );
        }
        for (index, mount) in linked.mounts.iter().enumerate() {
            prefixes.held_by(&mount.children).into_iter().for_each(|child| prefixes.add_mount(child, index));
        }
        prefixes.add_shared_mounts();
        prefixes
    }

    /// Where a test mounts the product's router, that is not where the product serves it.
    fn add_mount(&mut self, child: usize, mount: usize) {
        let is_test = |file: usize| self.linked.files[file].1;
        if !is_test(self.linked.mounts[mount].file) || is_test(self.linked.routers[child].file) {
            self.mounts[child].push(mount);
        }
    }

    /// A router that is stored under a shared name goes to the nearest of the mounts that ask for an end of that name.
    fn add_shared_mounts(&mut self) {
        let linked = self.linked;
        let mounts = linked.mounts.iter().enumerate();
        let asked = mounts.flat_map(|(index, mount)| mount.children.iter().map(move |child| (index, child)));
        let asked: Vec<_> = asked
            .filter_map(|(index, it)| if let Slot::Shared(name) = it { Some((index, name)) } else { None })
            .collect();
        for (file, place, source) in &linked.flows {
            let (Slot::Shared(name), &Slot::Router(router)) = (place, source) else { continue };
            let ends_in =
                |end: &str| name.strip_suffix(end).is_some_and(|start| start.is_empty() || start.ends_with('/'));
            let askers = asked.iter().filter(|(_, end)| ends_in(end)).map(|&(index, _)| index);
            let nearness = |index: usize| {
                let (path, is_test) = &linked.files[linked.mounts[index].file];
                (!is_test, paths::shared_depth(paths::folder(&linked.files[*file].0), paths::folder(path)))
            };
            let best = askers.clone().map(nearness).max();
            askers.filter(|&index| Some(nearness(index)) == best).for_each(|index| self.add_mount(router, index));
        }
    }

    /// The routers that these places may hold, whether or not they are real.
    fn held_by(&self, slots: &[Slot]) -> Vec<usize> {
        let (mut routers, mut seen, mut open) = (Vec::new(), FxHashSet::default(), Vec::from_iter(slots));
        while let Some(slot) = open.pop() {
            match slot {
                _ if !seen.insert(slot) => {}
                Slot::Router(router) => routers.push(*router),
                _ => open.extend(self.stored.get(slot).or(self.forwarded.get(slot)).into_iter().flatten()),
            }
        }
        routers.sort_unstable();
        routers
    }

    /// The prefixes of what is declared on these places; `None` if they hold no router.
    pub fn of(&mut self, slots: &[Slot]) -> Option<Vec<Prefix>> {
        let mut routers = self.held_by(slots);
        routers.retain(|&router| self.is_real[router]);
        (!routers.is_empty())
            .then(|| tidied(routers.into_iter().flat_map(|router| self.inside(router).to_vec()).collect()))
    }

    fn inside(&mut self, router: usize) -> Rc<[Prefix]> {
        self.open.iter_mut().for_each(|(open, is_circular)| *is_circular |= *open == router);
        if let Some(known) = self.inside[router].clone().or((self.open.len() > MAX_DEPTH).then(Rc::default)) {
            return known;
        }
        self.inside[router] = Some(Rc::default());
        self.open.push((router, false));
        let mut around = self.mounted(router, MAX_DEPTH / 8);
        let makers = self.makers(router);
        let own = &self.linked.routers[makers.last().copied().unwrap_or(router)];
        for &maker in &makers {
            if around.is_empty() {
                around = self.mounted(maker, 0);
            }
        }
        if around.is_empty() {
            let shape = Shape { text: own.usual_prefix.to_string(), ..Shape::default() };
            around.push(Prefix {
                shape,
                is_rooted: own.is_root && self.mounts[router].is_empty(),
                ..Prefix::default()
            });
        }
        let none = [Shape::default()];
        let extended = around.iter().flat_map(|outer| {
            let shapes = if outer.is_replacing { &none[..] } else { &own.prefixes };
            shapes.iter().map(move |shape| outer.then(shape, &own.name))
        });
        let mut found = tidied(extended.collect());
        // A circle has more ways than can be listed.
        if self.open.pop().is_some_and(|(_, is_circular)| is_circular) {
            found.iter_mut().for_each(|prefix| prefix.shape.is_partial = true);
        }
        self.inside[router].insert(found.into()).clone()
    }

    /// For a router that a call gives, the router that the function gives, and so on to the one that is made.
    fn makers(&self, router: usize) -> Vec<usize> {
        let first_real = |&router: &usize| self.inner[router].iter().copied().find(|&inner| self.is_real[inner]);
        std::iter::successors(first_real(&router), first_real).take(MAX_DEPTH).collect()
    }

    /// What stands before a router's own prefix: where it is mounted, or a call that gives it is.
    fn mounted(&mut self, router: usize, calls: usize) -> Vec<Prefix> {
        let (linked, mut found) = (self.linked, Vec::new());
        for mount in self.mounts[router].clone().into_iter().map(|index| &linked.mounts[index]) {
            let stranger = || {
                vec![Prefix {
                    is_rooted: linked.routers[router].is_root && mount.prefixes == [Shape::default()],
                    ..Prefix::default()
                }]
            };
            for outer in self.of(&mount.parents).unwrap_or_else(stranger) {
                let inner = mount.prefixes.iter().map(|shape| outer.then(shape, &mount.name));
                found.extend(inner.map(|prefix| Prefix { is_replacing: mount.replaces_prefix, ..prefix }));
            }
        }
        let is_test = |router: usize| linked.files[linked.routers[router].file].1;
        for call in
            self.calls[router].clone().into_iter().filter(|&call| calls > 0 && (is_test(router) || !is_test(call)))
        {
            found.extend(self.mounted(call, calls - 1));
        }
        tidied(found)
    }
}

fn tidied(mut prefixes: Vec<Prefix>) -> Vec<Prefix> {
    prefixes.sort_by(|left, right| (!left.is_rooted, left).cmp(&(!right.is_rooted, right)));
    prefixes.dedup_by(|later, earlier| later.shape == earlier.shape && later.names == earlier.names);
    prefixes.truncate(MAX_PREFIXES);
    prefixes
}
