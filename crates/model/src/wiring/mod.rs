//! How frameworks join code that no name joins.
//!
//! Some code **provides** a key, such as a template's name, and other code **uses** it. A [`Wirer`] reads a file's
//! [`Term`]s and gives [`Additions`] to its facts. What is provided goes into the outline, and the rest into the body.

mod implied;
mod markup;
mod routing;
mod terms;

use serde::{Deserialize, Serialize};

pub use implied::{Implied, ImpliedMember, MemberForm, Origin, Value, page};
pub use markup::{Markup, MarkupName, MarkupRole};
pub use routing::{Cell, Handler, Mount, Pattern, Piece, Route, RouteDeclaration, Router, Routing, Source, Text};
pub use terms::{Code, Definition, Field, Form, Parameter, Term};

use crate::coded::coded_enum;
use crate::facts::{ExprId, Family};
use crate::{Name, ReferenceKind, Span, SymbolKind};

coded_enum! {
    /// What an edge goes by, where the target's name is not what is written. Each is also a namespace of keys.
    Wire {
        /// A route leads to its handler.
        Route = 1 "route",
        /// An HTTP request leads to the route that serves its URL.
        Request = 2 "request",
        /// A route's name leads to the route.
        RouteName = 3 "route_name",
        /// A template's name leads to the template, or a template to the helpers, tags and members that it uses.
        Template = 4 "template",
        /// A setting's name leads to its definition, or a setting to the code that it names.
        Setting = 5 "setting",
        /// A job that is queued leads to the code that runs it.
        Task = 6 "task",
        /// A member that a framework adds to a model leads to what declares it.
        Model = 7 "model",
        /// A remote call leads to its definition, and that to its servers.
        Rpc = 8 "rpc",
        /// A framework calls the target on behalf of the source.
        Hook = 9 "hook",
    }
}

/// Says what frameworks make of one file.
pub trait Wirer: Sync {
    /// Whether it has rules for these languages.
    fn reads(&self, family: Family) -> bool;
    /// What to add to the facts of this code.
    fn wire(&self, code: &Code) -> Additions;
}

/// What is added to a file's facts. Of each [`Place`], only the offset is filled in.
#[derive(Debug, Default)]
pub struct Additions {
    /// Each key, and the symbol that provides it. With no pointer, the file as a whole does.
    pub provided: Vec<(Topic, Name, Option<Pointer>)>,
    /// What goes into the body.
    pub wiring: Wiring,
    /// The name and the span of the symbol for each of the wiring's routes.
    pub route_symbols: Vec<(Name, Span)>,
    /// What is declared or used as if the file said so, in order.
    pub implied: Vec<Implied>,
    /// Further symbols, to which no name leads.
    pub symbols: Vec<AddedSymbol>,
}

/// A symbol for some text that a framework gives a meaning of its own.
#[derive(Debug)]
pub struct AddedSymbol {
    /// What answers call it.
    pub name: Name,
    /// What it is.
    pub kind: SymbolKind,
    /// Its text.
    pub span: Span,
}

/// What kind of thing a key is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Topic {
    /// A key that edges go by.
    Key(Wire),
    /// The name of a framework, of which the file shows a sign.
    Framework,
    /// The value of a constant that may be a part of a URL.
    Text,
    /// The empty key, of a file whose body has [`Routing`].
    Routing,
}

/// A key that a file provides.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Provided {
    /// What kind of key it is.
    pub topic: Topic,
    /// The key.
    pub key: Name,
    /// The local key of the symbol that provides it; 0 for the file as a whole.
    pub symbol: u64,
}

/// The part of a file's wiring that only resolving reads.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wiring {
    /// What it uses.
    pub uses: Vec<Use>,
    /// What it says of routes.
    pub routing: Routing,
}

impl Wiring {
    /// Whether it says nothing.
    pub fn is_empty(&self) -> bool {
        self.uses.is_empty() && self.routing.is_empty()
    }

    /// Visits every pointer.
    pub fn for_pointers(&mut self, visit: &mut dyn FnMut(&mut Pointer)) {
        for used in &mut self.uses {
            match &mut used.wanted {
                Wanted::Key(..) | Wanted::RouteName(_) => {}
                Wanted::Keys(_) | Wanted::Part(..) | Wanted::Member(..) | Wanted::ComputedTemplate => {}
                Wanted::Url(_, url) => routing::for_constants(url, visit),
                Wanted::Definition(_, pointer) => visit(pointer),
            }
        }
        self.routing.for_pointers(visit);
    }
}

/// Where an edge stands.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// Its first byte.
    pub offset: u32,
    /// Its line.
    pub line: u32,
    /// The position of the symbol that it comes from.
    pub from: Option<u32>,
}

impl Place {
    /// A place whose line and symbol are still to be found.
    pub fn at(offset: u32) -> Self {
        Self { offset, ..Self::default() }
    }
}

/// A place that may become an edge.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Use {
    /// Where it is.
    pub place: Place,
    /// The framework of which the project must show a sign; empty if the use holds anywhere.
    pub framework: Name,
    /// The kind of its edge.
    pub kind: ReferenceKind,
    /// What it leads to.
    pub wanted: Wanted,
}

/// What a [`Use`] leads to.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wanted {
    /// The symbol that provides a key.
    Key(Wire, Name),
    /// The route that serves a method, which is empty if it is not known, and a URL.
    Url(Name, Text),
    /// The route of this name.
    RouteName(Name),
    /// A definition that the language's own rules find.
    Definition(Wire, Pointer),
    /// The symbols that provide one of several keys.
    Keys(Keys),
    /// The block, macro or fragment of this name, in the first template with one of these keys, or else in its own.
    Part(Vec<Name>, Name),
    /// The last of a template's [chain of members](MarkupRole::Member), among the classes of these languages.
    Member(Family, Name),
    /// A template whose name is computed.
    ComputedTemplate,
}

/// Keys, of which the first that anything provides counts. If none is provided, there is no edge.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Keys {
    /// Their namespace.
    pub wire: Wire,
    /// In order.
    pub keys: Vec<Name>,
    /// Whether every provider is reached, as by a signal, and not only the nearest.
    pub reaches_all: bool,
}

/// Leads to a definition, which may be in another file.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pointer {
    /// Where it starts.
    pub start: Start,
    /// The member of that class, module or value that is meant; empty for the thing itself.
    pub member: Name,
}

impl From<Start> for Pointer {
    fn from(start: Start) -> Self {
        Self { start, member: Name::default() }
    }
}

impl Pointer {
    /// The same start, with this member.
    pub fn member(self, member: &str) -> Self {
        Self { member: member.into(), ..self }
    }
}

/// Where a [`Pointer`] starts. Stored facts have only the last two forms.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Start {
    /// What the name that is written here means.
    Written(Span),
    /// The symbol that is defined as the function, class or value that is written here.
    Defined(Span),
    /// The module with this specifier; with the empty one, the file itself.
    Module(Name),
    /// The symbol that provides a key.
    Provider(Wire, Name),
    /// What an expression of the file's facts names.
    Expr(ExprId),
}
