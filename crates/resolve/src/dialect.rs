//! The switches by which a family of languages sets up the engine.

use snapdex_model::facts::Flags;

/// How much a language leaves unsaid about its values, from the least to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Typing {
    /// Types are declared, and a value that external code hands over has no members but external ones.
    Closed,
    /// Types are declared.
    Declared,
    /// Many are not, so a method that only one type has is taken to be meant where the receiver's type is unknown.
    Inferred,
    /// Besides, any object may answer for members that it does not declare, as with `__getattr__`.
    Forwarding,
}

/// The choices that need no code. An empty name means that the family has no such thing.
pub(crate) struct Dialect {
    /// The name of constructors, where they are not named after their class.
    pub constructor: &'static str,
    /// The member that makes an instance callable.
    pub call_member: &'static str,
    /// The member that lets an instance stand for a class, and whose result is what that class makes.
    pub construct_member: &'static str,
    /// The member, a type or a field, that holds what a wrapper passes unknown members on to.
    pub wrapped_member: &'static str,
    /// The export that stands in for its module.
    pub default_export: &'static str,
    /// The built-in class that gives tuples their members.
    pub tuple_class: &'static str,
    /// The built-in class whose members every instance has.
    pub root_class: &'static str,
    pub typing: Typing,
    /// [`Flags::STATIC`] if instances have their type's static members, and [`Flags::PRIVATE`] if subtypes inherit
    /// the private ones.
    pub passes_on: Flags,
    /// Whether types can have extensions.
    pub has_extensions: bool,
    /// Whether a path leads to a module's private members too. Code that compiles names none that it may not see.
    pub paths_reach_private: bool,
    /// Whether an inherited member that is fewer steps away comes first, whatever the order of the bases.
    pub prefers_shallow_members: bool,
    /// Whether overloads have a body each, add to the inherited ones, and are chosen by best fit. Otherwise they
    /// are signatures of one body, hide what is inherited, and the first that fits is chosen.
    pub has_true_overloads: bool,
    /// Whether a type's name says what it is, so that one that the project declares nowhere has none of its members.
    pub has_nominal_types: bool,
    /// Whether properties are spelled as types are, so that an unbound `Model` may be either.
    pub capitalises_properties: bool,
    /// Whether functions are spelled as types are, so that a call of an outside `Default` need make no `Default`.
    pub capitalises_functions: bool,
}

impl Dialect {
    pub const PLAIN: Self = Self {
        constructor: "",
        call_member: "",
        construct_member: "",
        wrapped_member: "",
        default_export: "",
        tuple_class: "",
        root_class: "",
        typing: Typing::Declared,
        passes_on: Flags::STATIC.with(Flags::PRIVATE),
        has_extensions: false,
        paths_reach_private: false,
        prefers_shallow_members: false,
        has_true_overloads: false,
        has_nominal_types: false,
        capitalises_properties: false,
        capitalises_functions: false,
    };
}
