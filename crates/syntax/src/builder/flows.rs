//! Tells other files, through the outline, what this one passes and stores. See [`flows`].

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Flags, NameId, Space, flows};

use super::{Builder, Exprs};

/// How many of a file's calls of one name, or assignments to one, are a fair sample.
const MAX_SAMPLES: usize = 8;
/// How far a variable is followed to the collection that it was set to.
const MAX_STEPS: u8 = 4;
/// The built-in collections, and whether each has keys.
const COLLECTIONS: [(&str, bool); 12] = [
    ("Array", false),
    ("Hash", true),
    ("Map", true),
    ("OrderedDict", true),
    ("Queue", false),
    ("Set", false),
    ("WeakMap", true),
    ("defaultdict", true),
    ("deque", false),
    ("dict", true),
    ("list", false),
    ("set", false),
];

/// What a walker says that the expressions do not.
#[derive(Default)]
pub(super) struct Notes {
    /// Members, with what is assigned to them.
    assigned: Vec<(ExprId, ExprId)>,
    /// Collections, with what is added to them.
    added: Vec<(ExprId, ExprId)>,
}

impl Builder<'_> {
    /// Notes an assignment to a variable, a member or an element.
    pub fn store(&mut self, target: ExprId, value: ExprId) {
        if let Some(collection) = self.indexed(target) {
            return self.add_element(collection, value);
        }
        self.keep_in(target, value);
        if self.has_flows && self.is_telling(value) {
            self.flows.assigned.push((target, value));
        }
    }

    /// Notes that a value is added to a collection.
    pub fn add_element(&mut self, collection: ExprId, value: ExprId) {
        self.keep_in(collection, value);
        if self.has_flows && self.is_telling(value) {
            self.flows.added.push((collection, value));
        }
    }

    /// Whether a value may be an object of the project's.
    fn is_telling(&self, value: ExprId) -> bool {
        match self.expr(value) {
            Expr::Keyword(_, value) => self.is_telling(value),
            Expr::Def(def) => !matches!(self.defs[def.index()].kind, DefKind::Function | DefKind::Object),
            Expr::Instance(ty) => match self.expr(ty) {
                Expr::Apply(_, arguments) => self.items(arguments).iter().any(|&part| self.is_telling(ExprId(part))),
                other => !matches!(other, Expr::Builtin(_)),
            },
            Expr::TypeOf(value) | Expr::Presumed(value) => self.is_telling(value),
            Expr::Name(..) | Expr::Member(..) | Expr::Call(..) | Expr::New(..) | Expr::This(_) | Expr::Static(_) => {
                true
            }
            Expr::Part(..) | Expr::Unwrap(..) | Expr::Union(_) | Expr::Tuple(_) | Expr::Returning(..) => true,
            _ => false,
        }
    }

    /// The class that `value` is the receiver in.
    fn own_class(&self, value: ExprId) -> Option<DefId> {
        match self.expr(value) {
            Expr::This(class) => Some(class),
            Expr::Static(inner) | Expr::TypeOf(inner) | Expr::Instance(inner) => self.own_class(inner),
            Expr::Def(def) if self.defs[def.index()].flags.has(Flags::RECEIVER) => {
                self.own_class(self.defs[def.index()].ty)
            }
            _ => None,
        }
    }

    /// The name by which a function or a class is reached.
    pub(super) fn last_name(&self, named: ExprId) -> Option<NameId> {
        let name = match (self.own_class(named), self.expr(named)) {
            (Some(def), _) | (_, Expr::Def(def)) => self.defs[def.index()].name,
            (_, Expr::Name(name, ..) | Expr::Member(_, name, _) | Expr::Builtin(name)) => name,
            (_, Expr::Apply(generic, _)) => return self.last_name(generic),
            _ => NameId::EMPTY,
        };
        (name != NameId::EMPTY).then_some(name)
    }

    pub(super) fn finish_flows(&mut self) {
        self.widen_collections();
        let mut all = BTreeMap::<String, Exprs>::new();
        let mut calls = FxHashMap::<NameId, Exprs>::default();
        for index in 0..self.exprs.len() {
            if let Expr::Call(callee, arguments) | Expr::New(callee, arguments) = self.exprs[index]
                && self.items(arguments).iter().any(|&argument| self.is_telling(ExprId(argument)))
                && let Some(name) = self.last_name(callee)
                && let samples = calls.entry(name).or_default()
                && samples.len() < MAX_SAMPLES
            {
                let arguments: Exprs = self.exprs_in(arguments).into_iter().map(|each| self.reduced(each)).collect();
                samples.push(self.join(|list| Expr::Call(callee, list), &arguments));
            }
        }
        all.extend(calls.into_iter().map(|(name, calls)| (format!("{}{}", flows::PASSED, self.spelling(name)), calls)));
        let mut add = |mark: char, name: &str, flow| {
            let samples = all.entry(format!("{mark}{name}")).or_default();
            samples.extend((samples.len() < MAX_SAMPLES).then_some(flow));
        };
        for (target, value) in std::mem::take(&mut self.flows.assigned) {
            if let Expr::Member(object, name, _) = self.expr(target)
                && (self.own_class(object).is_none() || self.spelling(name).ends_with('='))
            {
                let pair = self.join(Expr::Tuple, &[target, value]);
                add(flows::STORED, self.spelling(name).trim_end_matches('='), pair);
            }
        }
        for index in 0..self.defs.len() {
            let def = self.defs[index];
            if def.kind == DefKind::Class && def.is_symbol() {
                let class = self.add(Expr::Def(DefId(index as u32)));
                add(flows::CLASSES, &flows::folded(self.spelling(def.name)), class);
                let bases = self.parts[index].iter().map(|part| self.defs[part.index()]);
                for base in bases.filter(|part| part.kind == DefKind::Base).filter_map(|base| self.last_name(base.ty)) {
                    add(flows::HEIRS, self.spelling(base), class);
                }
            }
        }
        let holder = self.declare_flow(DefId::ROOT, flows::ALL.to_owned());
        for (name, samples) in all {
            let flow = self.declare_flow(holder, name);
            self.def(flow).value = self.join(Expr::Tuple, &samples);
        }
    }

    fn declare_flow(&mut self, owner: DefId, name: String) -> DefId {
        let name = self.intern(name);
        let flow = self.declare_member(owner, DefKind::Flow, name);
        self.def(flow).space = Space::NONE;
        self.def(flow).flags |= Flags::PRIVATE;
        flow
    }

    /// An argument without what tells nothing, so that editing a message or a closure leaves the outline as it is.
    fn reduced(&mut self, argument: ExprId) -> ExprId {
        match self.expr(argument) {
            _ if self.is_telling(argument) => argument,
            Expr::Spread => argument,
            Expr::Keyword(name, _) => self.add(Expr::Keyword(name, ExprId::UNKNOWN)),
            _ => ExprId::UNKNOWN,
        }
    }

    /// Lets each variable that is set to a built-in collection be presumed to hold what is added to it.
    fn widen_collections(&mut self) {
        let mut added = BTreeMap::<DefId, ExprId>::new();
        for (collection, value) in std::mem::take(&mut self.flows.added) {
            if let Some(variable) = self.variable_named(collection, MAX_STEPS) {
                let all = added.entry(variable).or_default();
                *all = self.either(*all, value);
            }
        }
        for (variable, elements) in added {
            let value = self.defs[variable.index()].value;
            let Some((class, has_keys)) = self.collection_in(value, MAX_STEPS) else { continue };
            let widened = self.literal(class, &[ExprId::UNKNOWN, elements][usize::from(!has_keys)..]);
            let widened = self.add(Expr::Presumed(widened));
            self.def(variable).value = self.join(Expr::Union, &[widened, value]);
        }
    }

    /// The variable of this file that an expression reads, by its name or through a method that only gives it.
    fn variable_named(&self, expr: ExprId, steps: u8) -> Option<DefId> {
        let def = match self.expr(expr) {
            Expr::Def(def) => def,
            Expr::Name(name, scope, _) => self.member_named(scope, name)?,
            Expr::Member(object, name, _) => self.member_named(self.own_class(object)?, name)?,
            Expr::Call(getter, _) => return self.variable_named(getter, steps.checked_sub(1)?),
            Expr::Union(parts) => {
                return self.variable_named(ExprId(*self.items(parts).first()?), steps.checked_sub(1)?);
            }
            _ => return None,
        };
        match self.defs[def.index()] {
            found if found.kind == DefKind::Function => self.variable_named(found.value, steps.checked_sub(1)?),
            found => (found.kind == DefKind::Variable).then_some(def),
        }
    }

    fn collection_in(&self, value: ExprId, steps: u8) -> Option<(&'static str, bool)> {
        let steps = steps.checked_sub(1)?;
        match self.expr(value) {
            Expr::Instance(class) | Expr::Call(class, _) | Expr::New(class, _) => {
                let name = self.spelling(self.last_name(class)?);
                COLLECTIONS.into_iter().find(|collection| collection.0 == name)
            }
            Expr::Union(parts) => self.items(parts).iter().find_map(|&part| self.collection_in(ExprId(part), steps)),
            Expr::Part(whole, position) if let Expr::Tuple(parts) = self.expr(whole) => {
                self.collection_in(ExprId(*self.items(parts).get(position as usize)?), steps)
            }
            Expr::Def(earlier) => self.collection_in(self.defs[earlier.index()].value, steps),
            _ => None,
        }
    }
}
