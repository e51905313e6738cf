//! Takes what frameworks add to a file, and ties it to the file's own declarations.

use rustc_hash::FxHashMap;
use snapdex_model::facts::script::{DEFAULT_EXPORT, WHOLE_EXPORT};
use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Family, Flags, NameId};
use snapdex_model::wiring::{AddedSymbol, Additions, Code, Pointer, Provided, Start, Term, Topic, Wiring};
use snapdex_model::{Name, ReferenceKind, Span, Symbol, SymbolKind};

use super::{Builder, implied, symbols};
use crate::lines::Lines;

/// What may follow a value in the statement that defines it, such as `);`.
const MAX_CLOSING_BYTES: u32 = 2;

/// Additions whose pointers are expressions, and which wait for the symbols' keys and positions.
#[derive(Default)]
pub(super) struct Tied {
    provided: Vec<(Topic, Name, Option<DefId>)>,
    wiring: Wiring,
    routes: Vec<DefId>,
}

/// What is written or defined where.
pub(super) struct Places {
    sites: FxHashMap<u32, ExprId>,
    pub names: FxHashMap<u32, DefId>,
    /// By end, and the inner first.
    spans: Vec<(Span, DefId)>,
}

impl<'t> Builder<'t> {
    /// The file as rules see it.
    pub fn code<'b>(&'b self, family: Family, terms: Vec<Term<'b>>) -> Code<'b> {
        let imports = self.defs.iter().filter(|def| def.kind == DefKind::Import);
        Code {
            family,
            text: self.source,
            modules: self.imports.iter().map(|&(module, ..)| self.spelling(module)).collect(),
            imports: imports.filter_map(|def| Some((self.spelling(def.name), self.path_of(def.value)?))).collect(),
            terms,
            fields: if family == Family::Java { self.fields() } else { Vec::new() },
            markup: self.markup.clone(),
        }
    }

    fn path_of(&self, mut expr: ExprId) -> Option<String> {
        let mut names = Vec::new();
        loop {
            expr = match self.expr(expr) {
                Expr::Member(object, name, _) => {
                    names.push(self.spelling(name));
                    object
                }
                Expr::Unwrap(inner, _) => inner,
                Expr::Module(name) | Expr::Name(name, ..) => {
                    names.push(self.spelling(name));
                    break;
                }
                _ => return None,
            };
        }
        names.retain(|&name| name != DEFAULT_EXPORT);
        names.reverse();
        Some(names.join("."))
    }

    /// Adds to the file's facts. Its symbols must have been declared.
    pub fn add_wiring(&mut self, additions: Additions) {
        let Additions { provided, wiring, route_symbols, symbols, implied } = additions;
        self.additions.implied.extend(implied);
        self.additions.symbols.extend(symbols);
        self.additions.provided.extend(provided);
        self.additions.wiring.uses.extend(wiring.uses);
        if !wiring.routing.is_empty() {
            (self.additions.wiring.routing, self.additions.route_symbols) = (wiring.routing, route_symbols);
        }
    }

    pub(super) fn tie_additions(&mut self, family: Family) -> Tied {
        let Additions { provided, mut wiring, route_symbols, symbols, .. } = std::mem::take(&mut self.additions);
        let mut places = None;
        let mut tie = |builder: &mut Self, pointer: &mut Pointer| {
            let expr = match &pointer.start {
                Start::Provider(..) | Start::Expr(_) => return,
                Start::Written(name) => builder.written(places.get_or_insert_with(|| builder.places()), *name),
                Start::Defined(value) => {
                    let def = places.get_or_insert_with(|| builder.places()).defined(*value);
                    def.map_or(ExprId::UNKNOWN, |def| builder.add(Expr::Def(def)))
                }
                Start::Module(specifier) if specifier.is_empty() => builder.add(Expr::Def(DefId::ROOT)),
                Start::Module(specifier) => {
                    let module = builder.module(specifier.to_string());
                    if family == Family::Script { builder.unwrapped(module, WHOLE_EXPORT) } else { module }
                }
            };
            pointer.start = Start::Expr(expr);
        };
        wiring.for_pointers(&mut |pointer| tie(self, pointer));
        let mut tied = Tied { wiring, ..Tied::default() };
        for (topic, key, pointer) in provided {
            let Some(mut pointer) = pointer else {
                tied.provided.push((topic, key, None));
                continue;
            };
            tie(self, &mut pointer);
            tied.provided.extend(self.own_definition(&pointer).map(|def| (topic, key, Some(def))));
        }
        if !tied.wiring.routing.is_empty() {
            tied.provided.push((Topic::Routing, Name::default(), None));
        }
        for ((name, span), route) in route_symbols.into_iter().zip(&tied.wiring.routing.routes) {
            let (name, offset) = (self.intern(name.to_string()), route.place.offset);
            let def = self.create(DefKind::Variable, name);
            self.def(def).flags |= Flags::DECLARATION.when(!route.handler.is_inline);
            self.symbol(def, SymbolKind::Route, span, Span { start: offset, end: offset });
            tied.routes.push(def);
        }
        for AddedSymbol { name, kind, span } in symbols {
            let name = self.intern(name.to_string());
            let def = self.create(DefKind::Function, name);
            self.symbol(def, kind, span, span);
        }
        tied
    }

    pub(super) fn places(&self) -> Places {
        let uses = self.sites.iter().filter(|site| site.kind != ReferenceKind::Overrides);
        let mut spans: Vec<_> = self.symbols.iter().map(|draft| (draft.span, draft.def)).collect();
        spans.sort_by_key(|(span, _)| (span.end, std::cmp::Reverse(span.start)));
        Places {
            sites: uses.map(|site| (site.offset, site.expr)).collect(),
            names: self.symbols.iter().map(|draft| (draft.name_offset, draft.def)).collect(),
            spans,
        }
    }

    pub(super) fn written(&mut self, places: &Places, name: Span) -> ExprId {
        let def = places.names.get(&name.start).copied();
        if let (None, Some(&(mut expr))) = (def, places.sites.get(&name.start)) {
            while let Expr::Call(callee, _) | Expr::New(callee, _) | Expr::Apply(callee, _) = self.expr(expr) {
                expr = callee;
            }
            return expr;
        }
        // The target of an assignment may have no site.
        let name = self.name_of(name);
        let def = def.or_else(|| self.member_named(DefId::ROOT, name).filter(|_| name != NameId::EMPTY));
        def.map_or(ExprId::UNKNOWN, |def| self.add(Expr::Def(def)))
    }

    fn own_definition(&mut self, pointer: &Pointer) -> Option<DefId> {
        let Start::Expr(expr) = pointer.start else { return None };
        let Expr::Def(def) = self.expr(expr) else { return None };
        let member = self.intern(pointer.member.to_string());
        if member == NameId::EMPTY { Some(def) } else { self.member_named(def, member) }
    }

    pub(super) fn finish_wiring(&self, tied: Tied, symbols: &[Symbol], lines: &Lines) -> (Vec<Provided>, Wiring) {
        let Tied { provided, mut wiring, routes } = tied;
        let key_of = |def: DefId| self.defs[def.index()].key;
        let provided = provided.into_iter().filter(|(.., def)| def.is_none_or(|def| key_of(def) != 0));
        let provided = provided.map(|(topic, key, def)| Provided { topic, key, symbol: def.map_or(0, key_of) });
        for used in &mut wiring.uses {
            let innermost = symbols::innermost(symbols, used.place.offset);
            (used.place.line, used.place.from) =
                (lines.at(used.place.offset), implied::origin(symbols, innermost, used));
        }
        let positions = std::cell::LazyCell::new(|| {
            symbols.iter().map(|symbol| symbol.local_key).zip(0..).collect::<FxHashMap<_, u32>>()
        });
        for (route, def) in wiring.routing.routes.iter_mut().zip(routes) {
            route.symbol = key_of(def);
            (route.place.line, route.place.from) =
                (lines.at(route.place.offset), positions.get(&route.symbol).copied());
            route.outer = route.place.from.and_then(|position| symbols[position as usize].parent);
        }
        (provided.collect(), wiring)
    }
}

impl Places {
    fn defined(&self, value: Span) -> Option<DefId> {
        let after = &self.spans[self.spans.partition_point(|(span, _)| span.end < value.end)..];
        let mut near = after.iter().take_while(|(span, _)| span.end <= value.end + MAX_CLOSING_BYTES);
        near.find(|(span, _)| span.start <= value.start).map(|&(_, def)| def)
    }
}
