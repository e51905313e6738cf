//! Every route of a project, with its whole patterns.

use rustc_hash::FxHashMap;
use snapdex_frameworks::urls::{Served, Shape, Url, label};
use snapdex_model::wiring::Topic;
use snapdex_model::{Confidence, LookupKey, Name, SymbolKey};

use super::linked::Linked;
use super::pointers::nearest;
use super::prefixes::{Prefix, Prefixes};
use crate::Resolver;
use crate::keys::Question;

/// A request that fits more routes equally well leads to none.
const MAX_TARGETS: usize = 4;

/// Every route of a project. It holds no position, so it stays the same when lines move.
#[derive(Debug, Default)]
pub struct RouteTable {
    paths: Vec<String>,
    /// By file.
    entries: Vec<Entry>,
    by_word: FxHashMap<String, Vec<usize>>,
    by_name: FxHashMap<Name, Vec<usize>>,
    /// What reading each file's routing asked.
    lookups: Vec<Vec<LookupKey>>,
}

#[derive(Debug, PartialEq)]
pub(super) struct Entry {
    file: usize,
    /// The local key of its symbol.
    pub symbol: u64,
    pub label: String,
    pub is_whole: bool,
    pub takes_rest: bool,
    /// The parts of each of its names.
    names: Vec<Vec<Name>>,
}

impl Entry {
    fn served(&self) -> Served<'_> {
        Served { label: &self.label, is_whole: self.is_whole, takes_rest: self.takes_rest }
    }
}

fn parts_of(name: &str) -> impl Iterator<Item = Name> {
    name.split([':', '.']).filter(|part| !part.is_empty()).map(Name::from)
}

impl PartialEq for RouteTable {
    fn eq(&self, other: &Self) -> bool {
        (&self.paths, &self.entries) == (&other.paths, &other.entries)
    }
}

impl RouteTable {
    /// The lookup that every file records whose edges come from the table.
    pub fn lookup() -> LookupKey {
        Question::Provided(Topic::Routing, "table").key(Default::default())
    }

    pub(crate) fn new(resolver: &Resolver) -> Self {
        let (mut table, mut linked) = (Self::default(), Linked::default());
        for file in resolver.definitions.providers(Question::Provided(Topic::Routing, "").key(Default::default())) {
            if let Some(body) = resolver.definitions.body(file)
                && let Some(mut engine) = resolver.engine(file, &body)
            {
                linked.add(&mut engine, &body.wiring.routing);
                table.lookups.push(engine.into_lookups());
            }
        }
        let mut prefixes = Prefixes::new(&linked);
        for route in &linked.routes {
            let Some(mut found) = prefixes.of(&route.routers).or(route.is_assured.then(Vec::new)) else { continue };
            if found.is_empty() {
                found.push(Prefix::default());
            }
            for (prefix, pattern) in found.iter().flat_map(|prefix| route.patterns.iter().map(move |it| (prefix, it))) {
                let mut shape = prefix.shape.then(pattern);
                if shape.text.is_empty() && !route.usual_pattern.is_empty() {
                    shape = Shape { text: route.usual_pattern.to_string(), is_partial: true, ..shape };
                }
                let shape = shape.with_tokens(&route.tokens);
                let name = |own: &Name| prefix.names.iter().chain([own]).flat_map(|name| parts_of(name)).collect();
                table.add(Entry {
                    file: route.file,
                    symbol: route.symbol,
                    label: label(&route.method, &shape.text),
                    is_whole: prefix.is_rooted && !shape.is_partial,
                    takes_rest: shape.takes_rest,
                    names: route.names.iter().map(name).collect(),
                });
            }
        }
        table.paths = linked.files.into_iter().map(|(path, _)| path).collect();
        table
    }

    fn add(&mut self, entry: Entry) {
        self.by_word.entry(entry.served().word()).or_default().push(self.entries.len());
        for name in entry.names.iter().filter_map(|parts| parts.last()) {
            self.by_name.entry(name.clone()).or_default().push(self.entries.len());
        }
        self.entries.push(entry);
    }

    /// The patterns of a file's routes, and what working them out asked about other files.
    pub(super) fn of_file(&self, path: &str) -> (&[Entry], &[LookupKey]) {
        let Ok(file) = self.paths.binary_search_by(|other| other.as_str().cmp(path)) else { return (&[], &[]) };
        let first_from = |file: usize| self.entries.partition_point(|entry| entry.file < file);
        (&self.entries[first_from(file)..first_from(file + 1)], &self.lookups[file])
    }

    /// The routes that serve a request from the file at `home`.
    pub(super) fn serving(&self, home: &str, url: &Url) -> (Vec<SymbolKey>, Confidence) {
        let candidates = url.words().filter_map(|word| self.by_word.get(&word)).flatten();
        let fits = candidates.filter_map(|&at| Some((url.fit(self.entries[at].served())?, &self.entries[at])));
        let (targets, fit) = self.best(home, fits.collect());
        let is_sure = targets.len() == 1 && !url.has_base && fit.is_some_and(|fit| fit.is_aligned);
        (targets, if is_sure { Confidence::Resolved } else { Confidence::Inferred })
    }

    /// The routes that have a name. Its qualifiers may be fewer than theirs, as when it is written relative to a file.
    pub(super) fn named(&self, home: &str, name: &str) -> (Vec<SymbolKey>, Confidence) {
        let wanted: Vec<_> = parts_of(name).collect();
        let is_relative = name.starts_with('.');
        let fit = |parts: &Vec<Name>| {
            let is_possible = parts.last() == wanted.last() && wanted.iter().all(|part| parts.contains(part));
            let is_same = parts.iter().all(|part| wanted.contains(part));
            (is_possible && (is_same || is_relative || wanted.len() > 1)).then_some(is_same && !is_relative)
        };
        let candidates =
            wanted.last().and_then(|last| self.by_name.get(last)).into_iter().flatten().map(|&at| &self.entries[at]);
        let fits = candidates.filter_map(|entry| Some((entry.names.iter().filter_map(fit).max()?, entry)));
        let (targets, is_same) = self.best(home, fits.collect());
        let is_sure = targets.len() == 1 && is_same == Some(true);
        (targets, if is_sure { Confidence::Resolved } else { Confidence::Inferred })
    }

    fn best<F: Ord + Copy>(&self, home: &str, mut fits: Vec<(F, &Entry)>) -> (Vec<SymbolKey>, Option<F>) {
        let path = |(_, entry): &(F, &Entry)| self.paths[entry.file].as_str();
        fits.retain(|fit| !nearest(home, vec![fit], |fit| path(fit)).is_empty());
        let best = fits.iter().map(|&(fit, _)| fit).max();
        fits.retain(|&(fit, _)| Some(fit) == best);
        let mut keys: Vec<_> =
            nearest(home, fits, path).iter().map(|fit| SymbolKey::new(path(fit), fit.1.symbol)).collect();
        keys.dedup();
        (if keys.len() > MAX_TARGETS { Vec::new() } else { keys }, best)
    }
}
