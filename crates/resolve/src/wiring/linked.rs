//! One file's routing with its pointers followed, so that it can be joined with that of other files.

use snapdex_frameworks::project_sign;
use snapdex_frameworks::urls::Shape;
use snapdex_model::facts::{DefKind, Expr, ExprId};
use snapdex_model::wiring::{Cell, Pattern, Pointer, RouteDeclaration, Routing, Source, Topic};
use snapdex_model::{Name, SymbolKey};
use snapdex_syntax::source::is_test_path;

use crate::engine::{DefRef, Engine, FileId};
use crate::keys::Question;
use crate::paths;

/// How many variables and functions in a row may pass a router on without any routing of their own.
const MAX_FORWARDS: usize = 4;

/// A router, or a place where routers are kept. Each names its file by a hash.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) enum Slot {
    Router(usize),
    Variable(SymbolKey),
    Result(SymbolKey),
    Parameter(SymbolKey, u32),
    Shared(Name),
}

pub(super) struct Router {
    pub file: usize,
    pub prefixes: Vec<Shape>,
    pub name: Name,
    pub is_root: bool,
    pub usual_prefix: Name,
    /// For one that a call gives: what the call may give. `None` if it is known to be a router.
    pub result_of: Option<Vec<Slot>>,
}

pub(super) struct Mount {
    pub file: usize,
    pub parents: Vec<Slot>,
    pub children: Vec<Slot>,
    pub prefixes: Vec<Shape>,
    pub replaces_prefix: bool,
    pub name: Name,
}

pub(super) struct Route {
    pub file: usize,
    pub symbol: u64,
    pub routers: Vec<Slot>,
    pub is_assured: bool,
    pub method: Name,
    pub patterns: Vec<Shape>,
    pub usual_pattern: Name,
    pub tokens: Vec<(Name, Name)>,
    pub names: Vec<Name>,
}

/// The routing of any number of files.
#[derive(Default)]
pub(super) struct Linked {
    /// The path of each file, and whether it is a test's.
    pub files: Vec<(String, bool)>,
    pub routers: Vec<Router>,
    pub mounts: Vec<Mount>,
    pub routes: Vec<Route>,
    /// A file, a place, and what the file stores there.
    pub flows: Vec<(usize, Slot, Slot)>,
    /// What a variable or a result is by the facts alone. It counts where nothing is stored.
    pub forwards: Vec<(Slot, Slot)>,
}

struct Linker<'l, 'e, 'a> {
    engine: &'e mut Engine<'a>,
    linked: &'l mut Linked,
    first_router: usize,
    is_test: bool,
}

impl Linked {
    /// Adds the routing of the engine's own file.
    pub fn add<'a>(&mut self, engine: &mut Engine<'a>, routing: &'a Routing) {
        let (file, path) = (self.files.len(), engine.path(FileId::HOME));
        let is_test = is_test_path(path);
        self.files.push((path.to_owned(), is_test));
        let mut linker = Linker { first_router: self.routers.len(), engine, linked: self, is_test };
        for router in &routing.routers {
            let result_of = router.made_by.as_ref().and_then(|maker| linker.result_of(maker, &router.bases));
            let (name, usual_prefix, is_root) = (router.name.clone(), router.usual_prefix.clone(), router.is_root);
            let prefixes = linker.shapes(&router.prefix);
            linker.linked.routers.push(Router { file, prefixes, name, is_root, usual_prefix, result_of });
        }
        for mount in &routing.mounts {
            let (parents, children) = (linker.sources(&mount.parents), linker.sources(&mount.children));
            let children = [children, linker.inherited(&mount.children)].concat();
            let (prefixes, name, replaces_prefix) =
                (linker.shapes(&mount.prefix), mount.name.clone(), mount.replaces_prefix);
            linker.linked.mounts.push(Mount { file, parents, children, prefixes, replaces_prefix, name });
        }
        for (cell, source) in &routing.flows {
            let sources = linker.sources(std::slice::from_ref(source));
            for place in linker.slots(cell, true) {
                linker.linked.flows.extend(sources.iter().map(|source| (file, place.clone(), source.clone())));
            }
        }
        for route in &routing.routes {
            if linker.is_signed(route) && linker.engine.has_handler(&route.handler) {
                let (routers, patterns) = (linker.sources(&route.routers), linker.shapes(&route.pattern));
                let RouteDeclaration { symbol, is_assured, .. } = *route;
                let (method, tokens, names) = (route.method.clone(), route.tokens.clone(), route.names.clone());
                linker.linked.routes.push(Route {
                    file,
                    symbol,
                    routers,
                    is_assured,
                    method,
                    patterns,
                    usual_pattern: route.usual_pattern.clone(),
                    tokens,
                    names,
                });
            }
        }
    }
}

impl<'a> Linker<'_, '_, 'a> {
    fn shapes(&mut self, pattern: &Pattern) -> Vec<Shape> {
        Shape::all_of(pattern, |pointer| self.engine.constant(pointer))
    }

    /// A router is evidence enough of its framework. A route that needs none needs a sign.
    fn is_signed(&mut self, route: &RouteDeclaration) -> bool {
        let Some(height) = route.sign_height else {
            return !route.is_assured || self.engine.is_in_use(&route.framework);
        };
        let project = paths::outwards(paths::folder(self.engine.path(FileId::HOME))).nth(height.into());
        let signs = self.engine.ask(Question::Provided(Topic::Framework, &project_sign(&route.framework)));
        signs.into_iter().any(|sign| Some(paths::folder(self.engine.path(sign))) == project)
    }

    fn result_of(&mut self, maker: &'a Pointer, bases: &[Name]) -> Option<Vec<Slot>> {
        let found = self.engine.pointed_at(maker);
        if !bases.is_empty() && self.engine.has_outside_base(&found, bases) {
            return None;
        }
        Some(found.hits().iter().map(|hit| self.kept_in(hit.def, Slot::Result, MAX_FORWARDS)).collect())
    }

    fn sources(&mut self, sources: &'a [Source]) -> Vec<Slot> {
        let slots = |source: &'a Source| match source {
            Source::Router(index) => vec![Slot::Router(self.first_router + *index as usize)],
            Source::Cell(cell) => self.slots(cell, false),
        };
        sources.iter().flat_map(slots).collect()
    }

    /// A class that is mounted brings the routes of its bases.
    fn inherited(&mut self, sources: &'a [Source]) -> Vec<Slot> {
        let mut slots = Vec::new();
        for source in sources {
            if let Source::Cell(Cell::Variable(pointer)) = source
                && let Some(class) = self.engine.pointed_at(pointer).hits().first().map(|hit| hit.def)
            {
                slots.extend(self.bases(class).into_iter().map(|base| Slot::Variable(self.identity(base))));
            }
        }
        slots
    }

    /// The nearest first; none for what is no class.
    fn bases(&mut self, class: DefRef) -> Vec<DefRef> {
        if self.engine.def(class).kind != DefKind::Class {
            return Vec::new();
        }
        let ty = self.engine.instance(class, &[]);
        self.engine.ancestry(ty).holders.iter().skip(1).map(|holder| holder.def).collect()
    }

    /// What a test passes to the product's code is no part of the product.
    fn slots(&mut self, cell: &'a Cell, is_written: bool) -> Vec<Slot> {
        let pointer = match cell {
            Cell::Variable(pointer) | Cell::Result(pointer) | Cell::Parameter(pointer, _) => pointer,
            Cell::Shared(name) => return vec![Slot::Shared(name.clone())],
        };
        let mut defs: Vec<_> = self.engine.pointed_at(pointer).hits().iter().map(|hit| hit.def).collect();
        defs.retain(|def| !(is_written && self.is_test) || is_test_path(self.engine.path(def.file)));
        let forwards = if is_written { 0 } else { MAX_FORWARDS };
        let slot = |def| match cell {
            Cell::Parameter(_, position) => Slot::Parameter(self.identity(def), *position),
            Cell::Result(_) => self.kept_in(def, Slot::Result, forwards),
            Cell::Variable(_) | Cell::Shared(_) => self.kept_in(def, Slot::Variable, forwards),
        };
        defs.into_iter().map(slot).collect()
    }

    fn identity(&self, def: DefRef) -> SymbolKey {
        let key = self.engine.def(def).key;
        SymbolKey::new(self.engine.path(def.file), if key == 0 { def.id.0.into() } else { key })
    }

    /// The slot of a variable or of a function's result. What its facts say that it holds is noted too.
    fn kept_in(&mut self, def: DefRef, kind: fn(SymbolKey) -> Slot, forwards: usize) -> Slot {
        let (slot, declared) = (kind(self.identity(def)), self.engine.def(def));
        let holds_value = matches!(
            (&slot, declared.kind),
            (Slot::Variable(_), DefKind::Variable) | (Slot::Result(_), DefKind::Function)
        );
        if holds_value && forwards > 0 {
            self.forward(&slot, def.file, declared.value, forwards - 1);
        }
        if let (Slot::Variable(_), 1..) = (&slot, forwards)
            && let Some(&base) = self.bases(def).first()
        {
            let inherited = self.kept_in(base, kind, forwards - 1);
            self.linked.forwards.push((slot.clone(), inherited));
        }
        slot
    }

    fn forward(&mut self, slot: &Slot, file: FileId, value: ExprId, forwards: usize) {
        let facts = self.engine.facts(file);
        let (named, kind): (_, fn(_) -> _) = match facts.expr(value) {
            Expr::Union(parts) | Expr::Tuple(parts) if forwards > 0 => {
                return facts.exprs(parts).for_each(|part| self.forward(slot, file, part, forwards - 1));
            }
            Expr::Call(callee, _) => (callee, Slot::Result),
            Expr::Name(..) | Expr::Def(_) | Expr::Member(..) | Expr::Unwrap(..) => (value, Slot::Variable),
            _ => return,
        };
        self.engine.start_site();
        if let Some(def) = self.engine.found(file, named).hits().first().map(|hit| hit.def) {
            let source = self.kept_in(def, kind, forwards);
            self.linked.forwards.push((slot.clone(), source));
        }
    }
}
