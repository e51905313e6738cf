//! Functions as values: the places that they are kept in, and the calls that go through those places.
//!
//! Locals are followed here. A field, a variable or a parameter is a *slot*, which other files may fill or call. Both
//! get a site, and walks over the graph join the two.

use rustc_hash::{FxHashMap, FxHashSet};
use snapdex_model::ReferenceKind;
use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Flags, NameId, Site};

use super::{Builder, Exprs};

/// How many expressions are looked at for one value, which bounds a table of handlers too.
const MAX_STEPS: usize = 512;
/// How many names may lie between a function and the call or the slot that it is given to.
const MAX_SITES_BACK: usize = 32;
/// The members that give what a collection holds.
const GETTERS: [&str; 14] = [
    "(item)",
    "[]",
    "__element",
    "__getitem__",
    "__iter__",
    "__next__",
    "__second",
    "fetch",
    "get",
    "index",
    "items",
    "pop",
    "shift",
    "values",
];
/// The members by which a value is called, or which stand for an element that is.
const CALLERS: [&str; 4] = ["[]", "apply", "call", "Invoke"];

#[derive(Clone, Copy)]
enum Slot {
    Declared(DefId),
    /// A name or a member; or a parameter, as an [`Expr::ParameterOf`] or an [`Expr::Keyword`] of a callee.
    Named(ExprId),
}

#[derive(Default)]
pub(super) struct Handlers {
    stores: Vec<(Slot, ExprId)>,
    /// The items of literal collections.
    items: FxHashMap<ExprId, Exprs>,
    /// What is called, and where if that has no site.
    callees: Vec<(ExprId, Option<u32>)>,
}

/// What the locals of a file are set to.
type Locals = FxHashMap<DefId, Exprs>;

impl Builder<'_> {
    /// Notes that a value, which may be a function or a collection of them, is kept in what `slot` names.
    pub fn keep_in(&mut self, slot: ExprId, value: ExprId) {
        if slot != ExprId::UNKNOWN && self.may_hold_function(value) {
            self.handlers.stores.push((Slot::Named(slot), value));
        }
    }

    /// Like [`Self::keep_in`], for a variable that is at hand.
    pub fn keep_in_variable(&mut self, variable: DefId, value: ExprId) {
        if self.may_hold_function(value) {
            self.handlers.stores.push((Slot::Declared(variable), value));
        }
    }

    /// Notes the items of a literal collection, and gives that collection.
    pub fn holding(&mut self, collection: ExprId, items: &[ExprId]) -> ExprId {
        let items: Exprs = items.iter().copied().filter(|&item| self.may_hold_function(item)).collect();
        if !items.is_empty() && collection != ExprId::UNKNOWN {
            self.handlers.items.entry(collection).or_default().extend(items);
        }
        collection
    }

    /// Notes a call of a value. `offset` is needed only if no name on the way to that value has a site.
    pub fn calls_value(&mut self, callee: ExprId, offset: Option<u32>) {
        if !matches!(self.expr(callee), Expr::Member(_, name, _) if !CALLERS.contains(&self.spelling(name))) {
            self.handlers.callees.push((callee, offset));
        }
    }

    /// Notes an argument that is passed at a position, or by its keyword.
    pub fn pass(&mut self, callee: ExprId, position: u32, argument: ExprId) {
        let (slot, value) = match self.expr(argument) {
            Expr::Keyword(name, value) if name != NameId::EMPTY => (Expr::Keyword(name, callee), value),
            _ => (Expr::ParameterOf(callee, position), argument),
        };
        // An object's methods are called by their names.
        if self.may_hold_function(value) && !self.holds_literal(value) {
            let slot = self.add(slot);
            self.handlers.stores.push((Slot::Named(slot), value));
        }
    }

    fn may_hold_function(&self, value: ExprId) -> bool {
        match self.expr(value) {
            Expr::Name(name, ..) | Expr::Member(_, name, _) => {
                let name = self.spelling(name);
                name.contains(char::is_lowercase) || GETTERS.contains(&name)
            }
            Expr::Def(_) | Expr::Union(_) | Expr::Tuple(_) | Expr::Part(..) | Expr::Unwrap(..) => true,
            Expr::Call(callee, _) => self.collection_behind(callee).is_some(),
            _ => self.handlers.items.contains_key(&value),
        }
    }

    fn collection_behind(&self, getter: ExprId) -> Option<ExprId> {
        match self.expr(getter) {
            Expr::Member(collection, name, _) if GETTERS.contains(&self.spelling(name)) => Some(collection),
            _ => None,
        }
    }

    /// The collection that an element such as `table[key]` is taken from.
    pub(super) fn indexed(&self, element: ExprId) -> Option<ExprId> {
        match self.expr(element) {
            Expr::Part(whole, _) | Expr::Unwrap(whole, _) | Expr::Presumed(whole) => Some(whole),
            Expr::Call(getter, _) => self.collection_behind(getter),
            _ => self.collection_behind(element).filter(|_| self.site_of[element.index()].is_none()),
        }
    }

    /// The name or member, among the last few, that is written just before `end`.
    pub fn written_before(&self, end: u32) -> Option<ExprId> {
        let mut sites = self.sites.iter().rev().take(MAX_SITES_BACK).filter(|site| site.offset < end);
        let site = sites.next()?;
        let name = self.spelling(self.last_name(site.expr)?);
        (site.offset + name.len() as u32 == end).then_some(site.expr)
    }

    fn offset_of(&self, expr: ExprId) -> Option<u32> {
        Some(self.sites[self.site_of[expr.index()]? as usize].offset)
    }

    pub(super) fn finish_handlers(&mut self) {
        let (mut locals, mut stores) = (Locals::default(), Vec::new());
        for (slot, value) in std::mem::take(&mut self.handlers.stores) {
            let variable = match slot {
                Slot::Declared(def) => Some(def),
                Slot::Named(named) => {
                    if let Expr::Def(def) = self.expr(named) {
                        Some(def)
                    } else {
                        None
                    }
                }
            };
            match variable {
                Some(local) if !self.defs[local.index()].is_symbol() => locals.entry(local).or_default().push(value),
                _ => stores.push((slot, value)),
            }
        }
        let called = self.add_indirect_calls(&locals);
        let mut defined = None;
        for (slot, value) in stores {
            let slot_name = match slot {
                Slot::Declared(def) => Some(self.defs[def.index()].name),
                Slot::Named(named) => self.last_name(named),
            };
            for (source, first_offset) in self.sources(value, &locals, false) {
                let offset = match (self.expr(source), self.site_of[source.index()]) {
                    // Most parameters are no functions, so one is passed on only where something of its name is called.
                    (Expr::Def(def), _) if self.defs[def.index()].kind == DefKind::Parameter => {
                        let mut names = slot_name.into_iter().chain([self.defs[def.index()].name]);
                        self.offset_of(source).or(first_offset).filter(|_| names.any(|name| called.contains(&name)))
                    }
                    (Expr::Def(def), _) if self.defs[def.index()].kind == DefKind::Variable => None,
                    (Expr::Def(def), None) => defined.get_or_insert_with(|| self.name_offsets()).get(&def).copied(),
                    (_, site) => self
                        .offset_of(source)
                        .filter(|_| site.is_some_and(|site| self.sites[site as usize].kind == ReferenceKind::Value)),
                };
                let Some(offset) = offset else { continue };
                let slot = match slot {
                    Slot::Declared(def) => self.add(Expr::Def(def)),
                    Slot::Named(named) => named,
                };
                let expr = self.join(Expr::Tuple, &[slot, source]);
                self.sites.push(Site { expr, kind: ReferenceKind::Stores, offset, line: 0, from: None });
            }
        }
    }

    /// Gives the names of the slots that this file calls.
    fn add_indirect_calls(&mut self, locals: &Locals) -> FxHashSet<NameId> {
        let called = self.sites.iter().filter(|site| site.kind == ReferenceKind::Call).map(|site| site.expr);
        let callee = |call| if let Expr::Call(callee, _) = self.expr(call) { callee } else { call };
        let mut names: FxHashSet<_> = called.filter_map(|call| self.last_name(callee(call))).collect();
        for (callee, offset) in std::mem::take(&mut self.handlers.callees) {
            let value = match self.expr(callee) {
                Expr::Name(..) => continue,
                Expr::Member(value, ..) => value,
                _ => callee,
            };
            for (source, first_offset) in self.sources(value, locals, true) {
                if let Some(offset) = offset.or(first_offset).filter(|_| source != callee) {
                    names.extend(self.last_name(source));
                    let element = self.add(Expr::Part(source, 0));
                    self.runs(element, offset);
                }
            }
        }
        names
    }

    /// The names that a value may come from, each with the first site on the way to it.
    fn sources(&mut self, value: ExprId, locals: &Locals, is_called: bool) -> Vec<(ExprId, Option<u32>)> {
        let (mut sources, mut seen) = (Vec::new(), FxHashSet::default());
        let mut pending = smallvec::SmallVec::<[_; 4]>::from_slice(&[(value, None)]);
        for _ in 0..MAX_STEPS {
            let Some((next, offset)) = pending.pop() else { break };
            let offset = offset.or(self.offset_of(next));
            let inner = match self.expr(next) {
                Expr::Union(parts) | Expr::Tuple(parts) => self.exprs_in(parts),
                _ if let Some(collection) = self.indexed(next) => Exprs::from_slice(&[collection]),
                Expr::Member(..) if self.site_of[next.index()].is_none() => continue,
                Expr::Def(def) if !self.defs[def.index()].is_symbol() && self.is_followed(def) => {
                    if self.defs[def.index()].kind == DefKind::Parameter && self.iterated(def).is_none() {
                        sources.push((next, offset));
                    }
                    let is_new = (is_called || self.defs[def.index()].kind != DefKind::Parameter) && seen.insert(def);
                    if is_new { self.held_by(def, locals) } else { Exprs::new() }
                }
                Expr::Name(..) | Expr::Member(..) | Expr::Def(_) => {
                    sources.push((next, offset));
                    continue;
                }
                _ => self.handlers.items.get(&next).cloned().unwrap_or_default(),
            };
            pending.extend(inner.into_iter().rev().map(|inner| (inner, offset)));
        }
        sources
    }

    fn is_followed(&self, local: DefId) -> bool {
        self.defs[local.index()].kind != DefKind::Import
    }

    /// The collection whose elements a closure's parameter is given, as in `handlers.forEach(handler => …)`.
    fn iterated(&self, parameter: DefId) -> Option<ExprId> {
        let Expr::ParameterOf(closure, 0) = self.expr(self.defs[parameter.index()].ty) else { return None };
        let Expr::Expected(call, _) = self.expr(closure) else { return None };
        let Expr::Call(callee, _) = self.expr(call) else { return None };
        let Expr::Member(collection, name, _) = self.expr(callee) else { return None };
        matches!(self.spelling(name), "forEach" | "map").then_some(collection)
    }

    fn held_by(&mut self, local: DefId, locals: &Locals) -> Exprs {
        let mut held = locals.get(&local).cloned().unwrap_or_default();
        held.extend(self.iterated(local));
        if self.defs[local.index()].kind == DefKind::Object {
            let mut members = self.parts[local.index()].clone();
            members.retain(|member| self.defs[member.index()].flags.has(Flags::MEMBER));
            for member in members {
                let def = self.defs[member.index()];
                held.push(if def.kind == DefKind::Function { self.add(Expr::Def(member)) } else { def.value });
            }
        }
        held
    }
}
