//! What a term may be, as far as routers go.

use std::ops::Range;

use smallvec::SmallVec;
use snapdex_model::Span;
use snapdex_model::wiring::{Cell, Pointer, Router, Source, Start, Term};

use super::{Reader, pointer_to};

/// The most things that a value is taken to be. A longer list of strangers is no list of routers.
const MAX_HELD: usize = 4096;

/// Something that may be a router. Nearly all are not, so it becomes a fact only when it is used as one.
#[derive(Clone, Copy)]
pub(super) enum Held<'a> {
    /// One of the file's own.
    Router(u32),
    /// A name or a member that is no local.
    Variable(&'a Term<'a>),
    /// What a call gives.
    Call(&'a Term<'a>),
    /// What the module with this specifier is, or one of its members.
    Module(&'a str, &'a str),
    /// A function's parameter at a position, with its name.
    Parameter(Span, u32, &'a str),
}

#[derive(Clone, Default)]
pub(super) struct Value<'a> {
    pub held: SmallVec<[Held<'a>; 1]>,
    /// Its declared type is a router's.
    pub is_typed: bool,
    /// It stands for one pattern.
    pub is_endpoint: bool,
    /// The drafts that the last call on it declared.
    pub routes: Range<usize>,
    /// The class whose members the routes of this group name.
    pub controller: Option<&'a Term<'a>>,
}

impl<'a> Value<'a> {
    pub fn of(held: Held<'a>) -> Self {
        Self { held: SmallVec::from_buf([held]), ..Self::default() }
    }

    pub fn with(mut self, other: Self) -> Self {
        if self.held.is_empty() {
            return other;
        }
        if self.held.len() < MAX_HELD {
            self.held.extend(other.held);
        }
        Self { is_typed: self.is_typed || other.is_typed, ..self }
    }

    pub fn own_routers(&self) -> impl Iterator<Item = usize> {
        self.held.iter().filter_map(|held| if let Held::Router(index) = held { Some(*index as usize) } else { None })
    }

    /// Whether this file alone shows it to be a router.
    pub fn is_router(&self) -> bool {
        self.is_typed || self.own_routers().next().is_some()
    }
}

impl<'a> Reader<'a> {
    pub(super) fn is_router_type(&self, written: &str) -> bool {
        let name = written.trim_start_matches([':', ' ', '*', '&']).trim_start_matches("mut ");
        let name = name.split(['<', '[']).next().unwrap_or_default().rsplit("::").next().unwrap_or_default();
        let is_known = |framework: &&&crate::rules::Framework| self.shows(framework) || framework.is_implicit();
        !name.is_empty() && self.catalogue.frameworks.iter().filter(is_known).any(|it| it.routing.types.hold(name))
    }

    pub(super) fn is_router_name(&self, name: &str) -> bool {
        self.catalogue.names_router(name)
    }

    /// Whether it is a router, has been used as one, or is called like one.
    pub(super) fn holds_router(&self, value: &Value<'a>) -> bool {
        value.is_typed
            || value.held.iter().any(|held| match *held {
                Held::Router(_) => true,
                Held::Call(call) => self.call_routers.contains_key(&call.span.end),
                Held::Variable(term) => self.is_router_name(term.last_name()),
                Held::Parameter(.., name) => self.is_router_name(name),
                Held::Module(..) => false,
            })
    }

    pub(super) fn sources(&mut self, value: &Value<'a>) -> Vec<Source> {
        let source = |held: &Held<'a>| match *held {
            Held::Router(index) => Source::Router(index),
            Held::Variable(term) => Source::Cell(Cell::Variable(pointer_to(term))),
            Held::Module(specifier, member) => {
                Source::Cell(Cell::Variable(Pointer::from(Start::Module(specifier.into())).member(member)))
            }
            Held::Parameter(function, position, _) => {
                Source::Cell(Cell::Parameter(Start::Defined(function).into(), position))
            }
            Held::Call(call) => Source::Router(*self.call_routers.entry(call.span.end).or_insert_with(|| {
                let routers = &mut self.out.wiring.routing.routers;
                routers.push(Router { made_by: Some(super::calls::callee_of(call)), ..Router::default() });
                routers.len() as u32 - 1
            })),
        };
        value.held.iter().map(source).collect()
    }

    pub(super) fn store(&mut self, cell: Cell, value: &Value<'a>) {
        let flows = self.sources(value).into_iter().map(|source| (cell.clone(), source));
        self.out.wiring.routing.flows.extend(flows);
    }
}
