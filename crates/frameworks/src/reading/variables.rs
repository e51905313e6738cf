//! Variables, and what is known of them at the term that is being read.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;
use snapdex_model::wiring::{Cell, Form, Term};

use super::value::{Held, Value};
use super::{Reader, pointer_to};

/// The most items of a list for which a loop's body is read again.
const MAX_ITEMS: usize = 128;
/// How many variables in a row are followed to their terms.
const MAX_FOLLOWED: usize = 8;

#[derive(Clone)]
struct Binding<'a> {
    value: Value<'a>,
    /// The term that it was set to, if that is certain.
    term: Option<&'a Term<'a>>,
    /// Whether it is the empty string unless some condition holds.
    is_optional: bool,
    /// How many functions lie around the place where it was set.
    depth: usize,
}

#[derive(Default)]
pub(super) struct Variables<'a> {
    bindings: FxHashMap<&'a str, Binding<'a>>,
    /// What each binding replaced, to be put back when its function ends.
    replaced: Vec<(&'a str, Option<Binding<'a>>)>,
    depth: usize,
    /// How many conditions lie around the term, within its function.
    pub choices: usize,
    /// How often the file sets each name.
    assignments: OnceCell<FxHashMap<&'a str, usize>>,
}

impl<'a> Variables<'a> {
    pub fn enter(&mut self) -> (usize, usize) {
        self.depth += 1;
        (self.replaced.len(), std::mem::take(&mut self.choices))
    }

    pub fn leave(&mut self, (kept, choices): (usize, usize)) {
        for (name, old) in self.replaced.drain(kept..).rev() {
            match old {
                Some(binding) => self.bindings.insert(name, binding),
                None => self.bindings.remove(name),
            };
        }
        (self.depth, self.choices) = (self.depth - 1, choices);
    }

    pub fn has(&self, name: &str) -> bool {
        self.bindings.contains_key(name)
    }

    pub fn is_optional(&self, name: &str) -> bool {
        self.bindings.get(name).is_some_and(|binding| binding.is_optional)
    }

    pub fn bind(&mut self, target: &'a Term<'a>, value: Value<'a>, term: Option<&'a Term<'a>>) {
        if let Form::Name(name) = target.form {
            let old = self.bindings.insert(name, Binding { value, term, is_optional: false, depth: self.depth });
            self.replaced.push((name, old));
        }
    }
}

fn count_assignments<'a>(terms: &'a [Term<'a>], counts: &mut FxHashMap<&'a str, usize>) {
    for term in terms {
        match &term.form {
            Form::Assign(parts) | Form::Extend(parts) => {
                *counts.entry(parts[0].last_name()).or_default() += 1;
                count_assignments(&parts[1..], counts);
            }
            Form::Block(parts) | Form::Choice(parts) | Form::Call(_, parts) => count_assignments(parts, counts),
            Form::Each(parts) => count_assignments(&parts[2..], counts),
            Form::Definition(definition) => count_assignments(&definition.body, counts),
            _ => {}
        }
    }
}

impl<'a> Reader<'a> {
    /// The term that a variable, or a key of a map in one, was set to; any other term itself.
    pub(super) fn followed(&self, term: &'a Term<'a>) -> &'a Term<'a> {
        std::iter::successors(Some(term), |&term| self.set_to(term)).take(MAX_FOLLOWED).last().unwrap_or(term)
    }

    fn set_to(&self, term: &'a Term<'a>) -> Option<&'a Term<'a>> {
        match &term.form {
            Form::Name(name) => {
                let binding = self.variables.bindings.get(name)?;
                // Another function may have set it since.
                let is_set_once = || {
                    let counts = self.variables.assignments.get_or_init(|| {
                        let mut counts = FxHashMap::default();
                        count_assignments(&self.code.terms, &mut counts);
                        counts
                    });
                    counts.get(name).is_none_or(|&count| count == 1)
                };
                binding.term.filter(|_| binding.depth == self.variables.depth || is_set_once())
            }
            Form::Member(parts) if matches!(parts[0].form, Form::Name(_)) => {
                let Form::List(items) = &self.set_to(&parts[0])?.form else { return None };
                let mut pairs = items.iter().filter_map(Term::pair);
                pairs.find(|(key, _)| key.word() == parts[1].last_name()).map(|(_, value)| value)
            }
            _ => None,
        }
    }

    pub(super) fn name(&mut self, term: &'a Term<'a>, name: &'a str) -> Value<'a> {
        match self.variables.bindings.get(name) {
            Some(binding) => binding.value.clone(),
            None => {
                self.use_bare_name(term, name);
                Value::of(Held::Variable(term))
            }
        }
    }

    pub(super) fn member(&mut self, term: &'a Term<'a>, object: &'a Term<'a>) -> Value<'a> {
        if let Some(entry) = self.set_to(term).filter(|entry| matches!(entry.form, Form::Name(_))) {
            return self.visit(entry);
        }
        // A router's `urls` or `router` stands for the router.
        match self.visit(object) {
            module
                if term.last_name() == "default"
                    && let [Held::Module(specifier, _)] = module.held[..] =>
            {
                Value::of(Held::Module(specifier, "default"))
            }
            router if router.own_routers().next().is_some() => router,
            object if self.is_router_name(term.last_name()) => Value::of(Held::Variable(term)).with(object),
            _ => Value::of(Held::Variable(term)),
        }
    }

    pub(super) fn assign(&mut self, target: &'a Term<'a>, source: &'a Term<'a>) -> Value<'a> {
        let value = self.visit(source);
        self.set(target, value.clone(), source);
        value
    }

    fn set(&mut self, target: &'a Term<'a>, value: Value<'a>, source: &'a Term<'a>) {
        if let Form::List(targets) = &target.form {
            return self.take_apart(targets, source);
        }
        if self.functions.is_empty() {
            self.note_constant(target, source);
            self.note_root_setting(target, source);
        }
        let name = target.last_name();
        let is_shared = self.functions.is_empty() || target.receiver().is_some() || self.is_outer(name);
        if is_shared && (self.holds_router(&value) || (self.is_router_name(name) && !self.functions.is_empty())) {
            self.store(Cell::Variable(pointer_to(target)), &value);
        } else if is_shared && !name.is_empty() {
            self.pending.push((target, value.clone()));
        }
        let earlier = self.variables.bindings.get(name).filter(|_| self.variables.choices > 0);
        match earlier.filter(|earlier| earlier.depth == self.variables.depth) {
            Some(earlier) => {
                let is_optional = earlier.is_optional || earlier.term.and_then(Term::text) == Some("");
                self.variables.bind(target, earlier.value.clone().with(value), None);
                self.variables.bindings.entry(name).and_modify(|binding| binding.is_optional = is_optional);
            }
            None => self.variables.bind(target, value, Some(self.followed(source))),
        }
    }

    /// Whether a function's variable may be one of its file's, or a field.
    fn is_outer(&self, name: &str) -> bool {
        self.variables.bindings.get(name).is_none_or(|binding| binding.depth == 0)
    }

    fn take_apart(&mut self, targets: &'a [Term<'a>], source: &'a Term<'a>) {
        let items = if let Form::List(items) = &self.followed(source).form { &items[..] } else { &[] };
        for (position, target) in targets.iter().enumerate() {
            let mut pairs = items.iter().filter_map(Term::pair);
            let keyed = pairs.find(|(key, _)| key.word() == target.last_name()).map(|(_, value)| value);
            match keyed.or(items.get(position).filter(|item| item.pair().is_none())) {
                Some(item) => {
                    let is_plain = matches!(item.form, Form::Name(_) | Form::Member(_));
                    let value = if is_plain { self.visit(item) } else { Value::default() };
                    self.variables.bind(target, value, Some(item));
                }
                None => self.variables.bind(target, Value::of(Held::Variable(target)), None),
            }
        }
    }

    pub(super) fn extend(&mut self, target: &'a Term<'a>, source: &'a Term<'a>) -> Value<'a> {
        let added = self.visit(source);
        self.add_to(target, added);
        Value::default()
    }

    pub(super) fn add_to(&mut self, target: &'a Term<'a>, added: Value<'a>) {
        if self.holds_router(&added) || (self.is_router_name(target.last_name()) && !self.drafts.is_empty()) {
            self.store(Cell::Variable(pointer_to(target)), &added);
        }
        if let Some(earlier) = self.variables.bindings.get(target.last_name()) {
            self.variables.bind(target, earlier.value.clone().with(added), None);
        }
    }

    /// Reads a loop's body: once for each item where the items are written out and may be patterns, else once.
    pub(super) fn repeat(
        &mut self,
        variable: &'a Term<'a>,
        over: &'a Term<'a>,
        all: Value<'a>,
        mut read: impl FnMut(&mut Self),
    ) {
        let items = if let Form::List(items) = &self.followed(over).form { &items[..] } else { &[] };
        let has_text = |item: &Term| item.items().iter().any(|it| it.pair().map_or(it, |pair| pair.1).text().is_some());
        let is_unrolled =
            !items.is_empty() && items.len() <= MAX_ITEMS.min(self.repeats_left) && items.iter().all(has_text);
        let before = self.routing_count();
        for item in items.iter().filter(|_| is_unrolled) {
            self.repeats_left = self.repeats_left.saturating_sub(1);
            match &variable.form {
                Form::List(targets) => self.take_apart(targets, item),
                _ => self.variables.bind(variable, Value::default(), Some(item)),
            }
            read(self);
            if self.routing_count() == before {
                break;
            }
        }
        if !is_unrolled {
            variable.items().iter().for_each(|name| self.variables.bind(name, all.clone(), None));
            read(self);
        }
    }

    fn routing_count(&self) -> usize {
        self.drafts.len() + self.out.wiring.routing.mounts.len()
    }

    /// Stores the variables whose values turned out to be routers only after they were set.
    pub(super) fn store_pending(&mut self) {
        for (target, value) in std::mem::take(&mut self.pending) {
            if value.held.iter().any(|held| matches!(held, Held::Call(_))) && self.holds_router(&value) {
                self.store(Cell::Variable(pointer_to(target)), &value);
            }
        }
    }
}
