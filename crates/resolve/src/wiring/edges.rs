//! Turns a file's wiring into edges.

use rustc_hash::{FxHashMap, FxHashSet};
use snapdex_frameworks::urls::{Url, label, spelled};
use snapdex_model::facts::Expr;
use snapdex_model::wiring::{Place, Route, RouteDeclaration, Start, Use, Wanted, page};
use snapdex_model::{Body, Confidence, FileEdges, Name, Reference, ReferenceKind, SymbolKey, Target, Wire};

use super::RouteTable;
use super::rpc::{RpcEdge, services_lookup};
use crate::engine::{DefRef, Engine, FileId};
use crate::{FileNumber, Resolver};

/// A key with more providers that are equally near leads to none.
const MAX_PROVIDERS: usize = 8;

pub(super) struct Wirer<'r, 'a> {
    resolver: &'r Resolver<'r>,
    pub engine: Engine<'a>,
    edges: &'r mut FileEdges,
    /// How many of the references are those of names.
    written: usize,
}

pub(crate) fn add_edges(resolver: &Resolver, file: FileNumber, body: &Body, edges: &mut FileEdges) {
    let has_services =
        *resolver.has_services.get_or_init(|| !resolver.definitions.providers(services_lookup()).is_empty());
    if let Err(position) = edges.lookups.binary_search(&services_lookup()) {
        edges.lookups.insert(position, services_lookup());
    }
    let Some(engine) = (has_services || !body.wiring.is_empty()).then(|| resolver.engine(file, body)).flatten() else {
        return;
    };
    let mut wirer = Wirer { resolver, engine, written: edges.references.len(), edges };
    let routes = if body.wiring.routing.is_empty() {
        FxHashSet::default()
    } else {
        wirer.add_routes(&body.wiring.routing.routes)
    };
    let idle =
        body.wiring.routing.routes.iter().filter(|route| route.place.from.is_some_and(|it| !routes.contains(&it)));
    let outer: FxHashMap<_, _> = idle.map(|route| (route.place.from, route.outer)).collect();
    for used in &body.wiring.uses {
        // What looks like both a route and a request is the route, if it is one.
        let is_route = matches!(used.wanted, Wanted::Url(..))
            && used.place.from.is_some_and(|from| routes.contains(&from))
            && body
                .wiring
                .routing
                .routes
                .iter()
                .any(|it| it.place.from == used.place.from && it.place.line == used.place.line);
        if !is_route && wirer.engine.is_in_use(&used.framework) {
            wirer.add_use(used);
        }
    }
    for RpcEdge { place, kind, name, target, confidence } in
        if has_services { wirer.engine.rpc_edges(body) } else { Vec::new() }
    {
        wirer.add(place, kind, Wire::Rpc, name, Target::Symbol(target), confidence);
    }
    let lookups = wirer.engine.into_lookups();
    edges.lookups.extend(lookups);
    super::chains::add_members(resolver, file, &body.wiring.uses, edges);
    for reference in &mut edges.references {
        while let Some(&around) = outer.get(&reference.from) {
            reference.from = around;
        }
    }
    edges.references.sort_by_key(|reference| reference.offset);
    // A name that a wire has led somewhere is no candidate for its namesakes.
    edges.references.dedup_by(|wired, plain| {
        let is_settled =
            (wired.offset, &wired.name) == (plain.offset, &plain.name) && plain.target == Target::Unresolved;
        if is_settled {
            std::mem::swap(wired, plain);
        }
        is_settled
    });
    edges.lookups.sort_unstable();
    edges.lookups.dedup();
}

impl<'r, 'a> Wirer<'r, 'a> {
    fn table(&mut self) -> &'r RouteTable {
        self.edges.lookups.push(RouteTable::lookup());
        self.resolver.routes()
    }

    pub(super) fn add(
        &mut self,
        place: Place,
        kind: ReferenceKind,
        via: Wire,
        name: &str,
        target: Target,
        confidence: Confidence,
    ) {
        let Place { offset, line, from } = place;
        let (name, via) = (name.into(), Some(via));
        self.edges.references.push(Reference {
            name,
            offset,
            line,
            kind,
            is_member: false,
            from,
            target,
            confidence,
            via,
        });
    }

    /// Notes what was looked for in vain, which a change may have removed. It is no use, and no symbol has its name.
    pub(super) fn add_miss(&mut self, used: &Use, via: Wire, name: &str) {
        let name = format!("{via} {name}");
        self.add(used.place, ReferenceKind::Presumes, via, &name, Target::Unresolved, Confidence::Candidate);
    }

    fn add_definition(&mut self, place: Place, kind: ReferenceKind, via: Wire, def: DefRef) {
        if let target @ Target::Symbol(_) = self.engine.target(def) {
            self.add(place, kind, via, self.engine.name_of(def), target, Confidence::Resolved);
        }
    }

    /// Gives the positions of the symbols that are routes.
    fn add_routes(&mut self, declared: &'a [RouteDeclaration]) -> FxHashSet<u32> {
        let (entries, lookups) = self.table().of_file(self.engine.path(FileId::HOME));
        self.edges.lookups.extend(lookups);
        let by_symbol: FxHashMap<_, _> = declared.iter().map(|route| (route.symbol, route)).collect();
        let mut positions = FxHashSet::default();
        for patterns in entries.chunk_by(|left, right| left.symbol == right.symbol) {
            let Some((route, symbol)) = by_symbol.get(&patterns[0].symbol).and_then(|&it| Some((it, it.place.from?)))
            else {
                continue;
            };
            let serving = self.engine.serving(&route.handler);
            serving
                .handler
                .into_iter()
                .for_each(|def| self.add_definition(route.place, ReferenceKind::Call, Wire::Route, def));
            serving
                .others
                .into_iter()
                .for_each(|def| self.add_definition(route.place, ReferenceKind::Call, Wire::Hook, def));
            let is_inline = route.handler.is_inline && serving.handler.is_none();
            self.edges.routes.extend(patterns.iter().map(|entry| Route {
                symbol,
                label: entry.label.clone(),
                is_whole: entry.is_whole,
                takes_rest: entry.takes_rest,
                is_inline,
            }));
            positions.insert(symbol);
        }
        self.edges.routes.sort_by(|a, b| {
            (a.symbol, !a.is_whole, a.label.len(), &a.label).cmp(&(b.symbol, !b.is_whole, b.label.len(), &b.label))
        });
        self.edges.routes.dedup_by(|later, earlier| (later.symbol, &later.label) == (earlier.symbol, &earlier.label));
        positions
    }

    fn add_use(&mut self, used: &'a Use) {
        let home = self.engine.path(FileId::HOME);
        let (via, name, (targets, confidence)): (_, Name, _) = match &used.wanted {
            Wanted::Key(Wire::Rpc, key) => (Wire::Rpc, key.clone(), (self.engine.rpc_named(key), Confidence::Resolved)),
            Wanted::Key(wire, key) => {
                let providers = self.engine.providers_of(*wire, key);
                let confidence = if providers.len() == 1 { Confidence::Resolved } else { Confidence::Inferred };
                let keys = providers.iter().map(|&(file, symbol)| SymbolKey::new(self.engine.path(file), symbol));
                (*wire, key.clone(), (keys.filter(|_| providers.len() <= MAX_PROVIDERS).collect(), confidence))
            }
            Wanted::Keys(keys) => return self.add_keys(used, keys),
            Wanted::Part(templates, name) => return self.add_part(used, templates, name),
            Wanted::ComputedTemplate => (Wire::Template, page::COMPUTED.into(), (Vec::new(), Confidence::Candidate)),
            // These are among the classes of another language, and so need an engine of their own.
            Wanted::Member(..) => return,
            Wanted::Url(method, text) => {
                let text = spelled(text, |pointer| self.engine.constant(pointer));
                let Some(url) = Url::parse(Some(method.as_str()).filter(|it| !it.is_empty()), &text) else { return };
                (Wire::Request, label(method, &text).into(), self.table().serving(home, &url))
            }
            Wanted::RouteName(name) => (Wire::RouteName, name.clone(), self.table().named(home, name)),
            Wanted::Definition(wire, pointer) => {
                match self.engine.pointed_at(pointer).hits().first() {
                    Some(hit) => self.add_definition(used.place, used.kind, *wire, hit.def),
                    None if pointer.member.is_empty() => {
                        let facts = self.engine.facts(FileId::HOME);
                        if let (Wire::Model, &Start::Expr(expr)) = (*wire, &pointer.start)
                            && let Expr::Name(name, ..) | Expr::Member(_, name, _) = facts.expr(expr)
                        {
                            self.add_miss(used, *wire, facts.name(name));
                        }
                    }
                    None => self.add(
                        used.place,
                        used.kind,
                        *wire,
                        &pointer.member,
                        Target::Unresolved,
                        Confidence::Candidate,
                    ),
                }
                return;
            }
        };
        // Most names that end like a route's helper are not one, and they have edges of their own.
        let is_name =
            || self.edges.references[..self.written].binary_search_by_key(&used.place.offset, |it| it.offset).is_ok();
        if targets.is_empty() && !(via == Wire::RouteName && is_name()) {
            self.add(used.place, used.kind, via, &name, Target::Unresolved, Confidence::Candidate);
        }
        targets
            .into_iter()
            .for_each(|key| self.add(used.place, used.kind, via, &name, Target::Symbol(key), confidence));
    }
}
