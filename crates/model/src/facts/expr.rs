//! Expressions and types, reduced to what decides the type of a receiver.

use serde::{Deserialize, Serialize};

use super::def::Space;
use super::ids::{DefId, ExprId, ListId, NameId, Renumber};

/// A value or a type; where it stands decides which.
///
/// Operators and statements have no forms of their own. They are written as members and calls, such as
/// `__getitem__`, that each language's description of its built-in types declares.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Expr {
    /// Nothing is known, or nothing was written.
    #[default]
    Unknown,
    /// The null value, or its type.
    Null,
    /// A name that no local binds, to be looked up outwards from a scope.
    Name(NameId, DefId, Space),
    /// A declaration of this file: a local, a closure, an object literal.
    Def(DefId),
    /// The built-in of this name, whatever shadows it.
    Builtin(NameId),
    /// The module that the language's rules find for this specifier.
    Module(NameId),
    /// A member of a value, type or module.
    Member(ExprId, NameId, Space),
    /// A member of a value that has one, else the value itself, as with `await`.
    Unwrap(ExprId, NameId),
    /// The part of a tuple at a position, or an element of another sequence.
    Part(ExprId, u32),
    /// A call, with its arguments.
    Call(ExprId, ListId),
    /// An instantiation, with its arguments.
    New(ExprId, ListId),
    /// An argument that is passed by name. With the empty name, a lambda that goes to the last parameter left.
    Keyword(NameId, ExprId),
    /// An argument that stands for any number of them.
    Spread,
    /// A generic type or function, with its type arguments.
    Apply(ExprId, ListId),
    /// A tuple, or its type.
    Tuple(ListId),
    /// One of several values or types.
    Union(ListId),
    /// All of several types at once.
    Intersection(ListId),
    /// The receiver inside a class or extension, or its type.
    This(DefId),
    /// The receiver, with only the members that this class inherits.
    Super(DefId),
    /// Some value of a type: a literal, a cast.
    Instance(ExprId),
    /// The type of a value.
    TypeOf(ExprId),
    /// The type of a class itself, as opposed to that of its instances.
    Static(ExprId),
    /// The type that a call expects of the argument at a position.
    Expected(ExprId, u32),
    /// The type of a function type's parameter at a position, which may be [`Expr::RECEIVER`].
    ParameterOf(ExprId, u32),
    /// A call or an instantiation, and the type that its result is expected to have.
    Returning(ExprId, ExprId),
    /// A call or a member whose name the text does not have, as with an operator. Only a site holds one.
    Implied(ExprId),
    /// One of the values that may come here, such as what is added to a list. It counts only where all else fails.
    Presumed(ExprId),
}

impl Expr {
    /// The position of the parameter that receives the object of a call.
    pub const RECEIVER: u32 = u32::MAX;

    /// A copy with every number replaced.
    pub fn renumbered(self, numbers: &mut impl Renumber) -> Self {
        match self {
            Self::Unknown | Self::Null | Self::Spread => self,
            Self::Name(name, scope, space) => Self::Name(numbers.name(name), numbers.def(scope), space),
            Self::Def(def) => Self::Def(numbers.def(def)),
            Self::Builtin(name) => Self::Builtin(numbers.name(name)),
            Self::Module(specifier) => Self::Module(numbers.name(specifier)),
            Self::Member(object, name, space) => Self::Member(numbers.expr(object), numbers.name(name), space),
            Self::Unwrap(value, name) => Self::Unwrap(numbers.expr(value), numbers.name(name)),
            Self::Part(tuple, position) => Self::Part(numbers.expr(tuple), position),
            Self::Call(callee, arguments) => Self::Call(numbers.expr(callee), numbers.exprs(arguments)),
            Self::New(class, arguments) => Self::New(numbers.expr(class), numbers.exprs(arguments)),
            Self::Keyword(name, value) => Self::Keyword(numbers.name(name), numbers.expr(value)),
            Self::Apply(generic, arguments) => Self::Apply(numbers.expr(generic), numbers.exprs(arguments)),
            Self::Tuple(parts) => Self::Tuple(numbers.exprs(parts)),
            Self::Union(parts) => Self::Union(numbers.exprs(parts)),
            Self::Intersection(parts) => Self::Intersection(numbers.exprs(parts)),
            Self::This(class) => Self::This(numbers.def(class)),
            Self::Super(class) => Self::Super(numbers.def(class)),
            Self::Instance(ty) => Self::Instance(numbers.expr(ty)),
            Self::TypeOf(value) => Self::TypeOf(numbers.expr(value)),
            Self::Implied(call) => Self::Implied(numbers.expr(call)),
            Self::Presumed(value) => Self::Presumed(numbers.expr(value)),
            Self::Static(ty) => Self::Static(numbers.expr(ty)),
            Self::Expected(call, position) => Self::Expected(numbers.expr(call), position),
            Self::Returning(call, ty) => Self::Returning(numbers.expr(call), numbers.expr(ty)),
            Self::ParameterOf(function, position) => Self::ParameterOf(numbers.expr(function), position),
        }
    }
}
