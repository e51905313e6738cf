//! Upgrades a file's edges, site by site. Where the index says nothing, the syntax's edge stays.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use snapdex_model::{
    Annotation, AnnotationKind, Confidence, FileEdges, Reference, ReferenceKind, SymbolKey, SymbolKind, Target,
};

use super::index::Index;
use super::place::{Definition, Placed, Use};
use super::symbol::{SymbolNumber, is_identifier};
use crate::paths;

/// What the placed documents say together.
#[derive(Debug)]
pub struct Graph<'a> {
    index: &'a Index,
    documents: &'a BTreeMap<String, Placed>,
    /// Where each symbol is defined. The list is empty for one that is no symbol of ours, such as a parameter.
    definitions: FxHashMap<SymbolNumber, SmallVec<[(&'a str, &'a Definition); 1]>>,
    /// For each of our symbols in a placed document, the SCIP symbol that is defined at its name, if any.
    symbols: FxHashMap<SymbolKey, Option<SymbolNumber>>,
    own_packages: FxHashSet<u64>,
}

impl<'a> Graph<'a> {
    /// Joins the documents that `index` placed, by path.
    pub fn new(index: &'a Index, documents: &'a BTreeMap<String, Placed>) -> Self {
        let (definitions, symbols, own_packages) = Default::default();
        let mut graph = Self { index, documents, definitions, symbols, own_packages };
        for (path, document) in documents {
            graph.symbols.extend(document.keys.iter().map(|&key| (key, None)));
            for (number, definition) in &document.definitions {
                let places = graph.definitions.entry(*number).or_default();
                places.extend(definition.as_ref().map(|definition| (path.as_str(), definition)));
                if let Some(definition) = definition {
                    graph.symbols.insert(document.keys[definition.position as usize], Some(*number));
                }
                graph.own_packages.extend(index.symbols.get(*number).global.map(|global| global.package));
            }
        }
        graph
    }

    /// Corrects the edges of the file at `path`, and adds those that only the compiler saw.
    pub fn upgrade(&self, path: &str, edges: &mut FileEdges) {
        let Some(document) = self.documents.get(path) else { return };
        edges.annotations.extend(document.annotations.iter().cloned());
        let mut added = Vec::new();
        for uses in document.uses.chunk_by(|left, right| left.offset == right.offset) {
            let first = edges.references.partition_point(|site| site.offset < uses[0].offset);
            let sites = edges.references[first..].iter_mut().take_while(|site| site.offset == uses[0].offset);
            let mut sites = sites.filter(|site| site.kind != ReferenceKind::Overrides).peekable();
            if sites.peek().is_none() {
                added.extend(uses.iter().find_map(|each| self.new_reference(path, each)));
            }
            for site in sites.filter(|site| site.via.is_none()) {
                let verdicts = uses.iter().filter_map(|each| Some((self.verdict(path, each, site)?, each)));
                let best = verdicts.min_by_key(|(target, _)| (*target != site.target, *target == Target::External));
                if let Some((target, chosen)) = best {
                    edges.annotations.extend(self.foreign_use(chosen));
                    (site.target, site.confidence) = (target, Confidence::Compiler);
                }
            }
        }
        edges.references.extend(added);
        self.add_implementations(path, document, &mut edges.references);
        edges.references.sort_by_key(|reference| reference.offset);
        edges.references.dedup();
        edges.annotations.sort();
        edges.annotations.dedup();
    }

    /// What a site leads to by one occurrence at its name, if that settles it.
    fn verdict(&self, path: &str, at: &Use, site: &Reference) -> Option<Target> {
        let current = if let Target::Symbol(key) = site.target { Some(key) } else { None };
        let places = self.definitions.get(&at.symbol);
        // An indexer that tells overloads apart has the last word on them.
        let is_open = |key: &SymbolKey| {
            let other = self.symbols.get(key).copied().flatten();
            other.is_none_or(|other| other == at.symbol || self.name_of(other) != self.name_of(at.symbol))
        };
        let offers = |key: &SymbolKey| places.into_iter().flatten().any(|(_, place)| place.alternatives.contains(key));
        if current.as_ref().is_some_and(|key| offers(key) && is_open(key)) {
            return Some(site.target.clone());
        }
        let is_certain = current.is_some() && site.confidence == Confidence::Resolved;
        let is_same_name = at.name.trim_start_matches("r#") == site.name.trim_start_matches("r#");
        let may_be_renamed = site.target == Target::Unresolved && !site.is_member;
        match (self.nearest(path, at.symbol), places) {
            _ if at.is_doubtful || !(is_same_name || may_be_renamed) => None,
            // The compiler stops at a variable, where the syntax has followed it to the function.
            (Some(place), _) if place.kind.is_value() && site.kind == ReferenceKind::Call && is_certain => None,
            (Some(place), _) => Some(Target::Symbol(place.key)),
            (None, Some(_)) => (!site.is_member && site.confidence != Confidence::Resolved).then_some(Target::External),
            // A package that is foreign to this index may still be in the repository.
            (None, None) if is_certain && current.is_some_and(|key| !self.symbols.contains_key(&key)) => None,
            (None, None) => self.foreign_use(at).map(|_| Target::External),
        }
    }

    fn name_of(&self, symbol: SymbolNumber) -> &str {
        &self.index.symbols.get(symbol).name
    }

    /// Of a symbol that is defined twice, as in a crate's library and its binary, the definition nearest to `path`.
    fn nearest(&self, path: &str, symbol: SymbolNumber) -> Option<&'a Definition> {
        let places = self.definitions.get(&symbol)?.iter();
        let nearest =
            places.min_by_key(|(other, place)| (place.is_declaration, Reverse(paths::shared_depth(path, other))));
        nearest.map(|&(_, place)| place)
    }

    /// The record of a use of another package's symbol, by which repositories are linked.
    fn foreign_use(&self, at: &Use) -> Option<Annotation> {
        let global = self.index.symbols.get(at.symbol).global?;
        let (kind, offset, line) = (AnnotationKind::Uses, at.offset, at.line);
        let annotation = Annotation { kind, offset, line, key: global.symbol, text: String::new() };
        (!self.own_packages.contains(&global.package)).then_some(annotation)
    }

    /// There is no role for a call, so a use that the syntax did not see is never one.
    fn new_reference(&self, path: &str, at: &Use) -> Option<Reference> {
        let place = self.nearest(path, at.symbol).filter(|place| place.name == at.name && is_identifier(&at.name))?;
        let kind = match place.kind {
            _ if at.is_import => ReferenceKind::Import,
            kind if kind.is_type() => ReferenceKind::Type,
            _ => ReferenceKind::Value,
        };
        let (&Use { offset, line, from, is_member, .. }, target) = (at, Target::Symbol(place.key));
        let confidence = Confidence::Compiler;
        Some(Reference { name: at.name.clone(), offset, line, kind, is_member, from, target, confidence, via: None })
    }

    fn add_implementations(&self, path: &str, document: &Placed, references: &mut Vec<Reference>) {
        use ReferenceKind::{Extends, Implements, Overrides};
        let inherited =
            references.iter().enumerate().filter(|(_, site)| matches!(site.kind, Extends | Implements | Overrides));
        let mut known: FxHashMap<_, _> = inherited.map(|(row, site)| ((site.from, site.target.clone()), row)).collect();
        for (number, own) in document.definitions.iter().filter_map(|(number, own)| Some((*number, own.as_ref()?))) {
            let implemented = self.index.symbols.get(number).implements.iter();
            for other in implemented.filter_map(|&other| self.nearest(path, other)).filter(|other| other.key != own.key)
            {
                let kind = match other.kind {
                    SymbolKind::Interface | SymbolKind::Trait if own.kind != other.kind => Implements,
                    kind if kind.is_type() => Extends,
                    _ => Overrides,
                };
                let (from, target, confidence) = (Some(own.position), Target::Symbol(other.key), Confidence::Compiler);
                let row = *known.entry((from, target.clone())).or_insert_with(|| {
                    let (name, offset, line) = (own.name.clone(), own.offset, own.line);
                    references.push(Reference {
                        name,
                        offset,
                        line,
                        kind,
                        is_member: false,
                        from,
                        target,
                        confidence,
                        via: None,
                    });
                    references.len() - 1
                });
                references[row].confidence = confidence;
            }
        }
    }
}
