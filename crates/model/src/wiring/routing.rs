//! Routes, and the routers that give them their prefixes.
//!
//! A file says only what it can see: which routers it makes, what it declares on them, what it mounts where, and into
//! which variables, results and parameters they flow. Whole patterns come from joining that for all files.

use serde::{Deserialize, Serialize};

use super::{Place, Pointer};
use crate::Name;

/// A string that may be known only in part.
pub type Text = Vec<Piece>;

/// A part of a [`Text`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Piece {
    /// Known.
    Literal(Name),
    /// Known if this leads to a constant.
    Constant(Pointer),
    /// Computed.
    Unknown,
    /// Empty unless some condition holds, as a prefix is that only some sites set.
    Optional,
}

pub(super) fn for_constants(text: &mut Text, visit: &mut dyn FnMut(&mut Pointer)) {
    for piece in text {
        if let Piece::Constant(pointer) = piece {
            visit(pointer);
        }
    }
}

/// A pattern or a prefix, as its framework writes it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pattern {
    /// Its text.
    pub text: Text,
    /// Whether that is a regular expression.
    pub is_regex: bool,
}

/// What one file says of routes.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Routing {
    /// The routers that it makes.
    pub routers: Vec<Router>,
    /// The routes that it declares.
    pub routes: Vec<RouteDeclaration>,
    /// The routers that it puts into others.
    pub mounts: Vec<Mount>,
    /// What it stores where.
    pub flows: Vec<(Cell, Source)>,
}

impl Routing {
    /// Whether it says nothing.
    pub fn is_empty(&self) -> bool {
        self.routers.is_empty() && self.routes.is_empty() && self.mounts.is_empty() && self.flows.is_empty()
    }

    pub(super) fn for_pointers(&mut self, visit: &mut dyn FnMut(&mut Pointer)) {
        for router in &mut self.routers {
            for_constants(&mut router.prefix.text, visit);
            router.made_by.iter_mut().for_each(&mut *visit);
        }
        for route in &mut self.routes {
            for_constants(&mut route.pattern.text, visit);
            route.routers.iter_mut().for_each(|source| source.for_pointer(visit));
            route.handler.candidates.iter_mut().chain(&mut route.handler.before).for_each(&mut *visit);
        }
        for mount in &mut self.mounts {
            for_constants(&mut mount.prefix.text, visit);
            mount.parents.iter_mut().chain(&mut mount.children).for_each(|source| source.for_pointer(visit));
        }
        for (cell, source) in &mut self.flows {
            cell.for_pointer(visit);
            source.for_pointer(visit);
        }
    }
}

/// Something that holds routes.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Router {
    /// What it puts before the patterns of its routes.
    pub prefix: Pattern,
    /// What it puts before their names.
    pub name: Name,
    /// Whether it serves requests by itself, so that its patterns are whole unless something mounts it.
    pub is_root: bool,
    /// The function or class that is called to get it. Only what that leads to tells whether it is a router.
    pub made_by: Option<Pointer>,
    /// The names of the classes from outside that make the heir in `made_by` a router.
    pub bases: Vec<Name>,
    /// The prefix that its framework gives it if nothing mounts it.
    pub usual_prefix: Name,
}

/// Where routers may be kept.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cell {
    /// A variable or a field; or a function or a class that carries routes of its own.
    Variable(Pointer),
    /// The result of a function.
    Result(Pointer),
    /// The parameter of a function at a position.
    Parameter(Pointer, u32),
    /// A name that files agree on. What is read is what the nearest of them stores.
    Shared(Name),
}

impl Cell {
    fn for_pointer(&mut self, visit: &mut dyn FnMut(&mut Pointer)) {
        match self {
            Self::Variable(pointer) | Self::Result(pointer) | Self::Parameter(pointer, _) => visit(pointer),
            Self::Shared(_) => {}
        }
    }
}

/// Where routers may come from.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    /// The router at this position among the file's own.
    Router(u32),
    /// Whatever is stored there.
    Cell(Cell),
}

impl Source {
    fn for_pointer(&mut self, visit: &mut dyn FnMut(&mut Pointer)) {
        if let Self::Cell(cell) = self {
            cell.for_pointer(visit);
        }
    }
}

/// Puts the routes of some routers into others.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mount {
    /// Those that gain routes.
    pub parents: Vec<Source>,
    /// Those whose routes they gain.
    pub children: Vec<Source>,
    /// What it puts before their patterns.
    pub prefix: Pattern,
    /// Whether that takes the place of the children's own prefixes.
    pub replaces_prefix: bool,
    /// What it puts before their names.
    pub name: Name,
}

/// What looks like a route. It is one if it is declared on a router.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RouteDeclaration {
    /// Where its pattern is. `from` is its own symbol.
    pub place: Place,
    /// The local key of that symbol.
    pub symbol: u64,
    /// The position of the symbol around that one.
    pub outer: Option<u32>,
    /// The framework of which the project must show a sign.
    pub framework: Name,
    /// For a route that comes from its file's place: how many folders above the file that sign must lie.
    pub sign_height: Option<u8>,
    /// What it is declared on.
    pub routers: Vec<Source>,
    /// Whether that is a router even if no router is seen to flow there.
    pub is_assured: bool,
    /// In upper case; empty for any.
    pub method: Name,
    /// Without the prefixes of its routers.
    pub pattern: Pattern,
    /// The pattern that it is likely to have if that and its prefixes are all empty.
    pub usual_pattern: Name,
    /// Texts that stand for others in its whole pattern, such as `[controller]`.
    pub tokens: Vec<(Name, Name)>,
    /// Its names, without those of its routers.
    pub names: Vec<Name>,
    /// What serves it.
    pub handler: Handler,
}

/// What serves a route.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Handler {
    /// The first of these that leads to a symbol does.
    pub candidates: Vec<Pointer>,
    /// Whether a function that is written in the declaration does, if none of those.
    pub is_inline: bool,
    /// A function with so many parameters handles errors, and not the route.
    pub error_parameters: Option<u8>,
    /// The candidates if the first ones lead to such a function.
    pub before: Vec<Pointer>,
    /// The members of a class that the framework then calls.
    pub members: Vec<Name>,
    /// Whether the route exists only if the candidate does.
    pub is_needed: bool,
    /// The outside bases that give the candidate's class its member.
    pub bases: Vec<Name>,
}

/// One whole pattern of a route.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Route {
    /// The position of its symbol among the file's.
    pub symbol: u32,
    /// The method and a space, unless any will do, and the pattern. Parameters are written `{name}`, and a part that
    /// is computed `{?}`.
    pub label: String,
    /// Whether nothing unknown stands before the pattern or in it.
    pub is_whole: bool,
    /// Whether its last parameter may take several segments.
    pub takes_rest: bool,
    /// Whether its handler is written in its declaration.
    pub is_inline: bool,
}
