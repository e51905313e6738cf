//! What a framework declares or uses on a file's behalf, though the language knows nothing of it.

use serde::Deserialize;

use super::Wire;
use crate::{Name, ReferenceKind, Span, SymbolKind};

/// The keys of the settings in the outlines of templates, and of the code that they call.
pub mod page {
    /// Present, and empty, in a template whose code is in a host language.
    pub const PAGE: &str = "page";
    /// Present, and empty, if templates can call every method of the file.
    pub const HELPERS: &str = "helpers";
    /// The name of a method that templates can call.
    pub const HELPER: &str = "helper";
    /// The name of the candidate that stands where a template's name is computed.
    pub const COMPUTED: &str = "(computed)";
    /// A key of the template that this one extends.
    pub const PARENT: &str = "parent template";
}

/// One addition to a file's declarations. A class or a field is given by where its name starts.
#[derive(Debug)]
pub enum Implied {
    /// The file is a template of this name, and one symbol spans it.
    Template(Name),
    /// A table, which is a class of its columns.
    Table {
        /// Its name.
        name: Span,
        /// Its whole definition.
        whole: Span,
    },
    /// A class inherits the members of a value. With no class, the file's own code does.
    Base(Option<u32>, Value),
    /// A class has a member.
    Member(Box<ImpliedMember>),
    /// A field or variable holds a value.
    Holds(u32, Value),
    /// A string names something.
    Use {
        /// The class in which it stands.
        class: Option<u32>,
        /// Where it is.
        place: Span,
        /// What it names.
        target: Value,
        /// The kind of its edge.
        kind: ReferenceKind,
        /// With none, the target's own name is written there.
        via: Option<Wire>,
        /// The framework of which the project must show a sign, if it goes by a wire.
        framework: Name,
    },
    /// The definition with the name that is written here provides a key. With no name, the template does.
    Provides(Wire, Name, Option<Span>),
    /// A setting of the outline.
    Setting(&'static str, Name),
}

/// A member that is generated.
#[derive(Debug)]
pub struct ImpliedMember {
    /// Its class.
    pub class: u32,
    /// If not empty, it belongs to a hidden class of this name within that one.
    pub holder: Name,
    /// Its name.
    pub name: Name,
    /// How it is used.
    pub form: MemberForm,
    /// What it holds or returns.
    pub value: Value,
    /// What its uses lead to.
    pub origin: Origin,
}

/// How an [`ImpliedMember`] is used.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MemberForm {
    /// It is read.
    Field,
    /// It is called on an instance.
    #[default]
    Method,
    /// The same, with one argument.
    Setter,
    /// It is called on the class.
    ClassMethod,
}

/// What the uses of an [`ImpliedMember`] lead to.
#[derive(Debug, Clone, Copy)]
pub enum Origin {
    /// Nothing. A member that is declared in the ordinary way comes before it.
    None,
    /// It is a symbol of its own, with this name and this whole definition.
    Own(SymbolKind, Span, Span),
    /// The symbol whose name starts here.
    Symbol(u32),
}

/// A value, as far as it decides a type. `W` says where a name is written.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Value<W = Span> {
    /// Nothing is known.
    #[default]
    Unknown,
    /// An instance of the class at hand, or of an heir.
    Own,
    /// What the field at hand holds by the language's own rules.
    Field,
    /// What the name that is written there means.
    Written(W),
    /// The class that this path names, seen from the class at hand.
    Constant(Name),
    /// The nearest class of this name in the project. `shop.Order` is one in a folder `shop`.
    Anywhere(Name),
    /// The module with this specifier.
    Module(Name),
    /// An instance of the hidden class of this name.
    Holder(Name),
    /// An instance of a class that the resolver's prelude describes, with these as its type arguments.
    Described(Name, Vec<Self>),
    /// A member of a value.
    Member(Box<Self>, Name),
    /// A method of a value, where methods have names of their own.
    Method(Box<Self>, Name),
    /// What calling a value gives.
    Result(Box<Self>),
    /// An instance of a class.
    Instance(Box<Self>),
    /// The class of a value.
    Class(Box<Self>),
    /// Something that has the members of all of these, the first's first.
    All(Vec<Self>),
    /// The first of these that is not unknown.
    First(Vec<Self>),
}
