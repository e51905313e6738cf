//! Declarations.

use std::ops::{BitOr, BitOrAssign};

use serde::{Deserialize, Serialize};

use super::ids::{DefId, ExprId, ListId, NameId, Renumber};

/// What a [`Def`] declares, and so what its `ty` and `value` mean.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum DefKind {
    /// A file or a namespace. With a `value`, its members are those of the module that `value` gives.
    Module,
    /// A named type with members: a class, struct, interface, trait or enum.
    Class,
    /// An object literal or a type with members and no name.
    Object,
    /// Members that are attached from outside to the type `ty`, whose bare name it has; `*` for any type.
    Extension,
    /// A function, closure or function type. `ty` is the declared result, and `value` is what it returns.
    Function,
    /// A variable or field of the declared type `ty`, set to `value`.
    #[default]
    Variable,
    /// Another name for the type `ty`.
    Alias,
    /// Another name for whatever `value` names.
    Import,
    /// A type parameter with the bound `ty`. With a `value`, it stands for the type parameter that `value` names.
    Generic,
    /// A parameter of the declared type `ty`, whose default is `value`.
    Parameter,
    /// The type `ty`, whose members its parent inherits or embeds.
    Base,
    /// The module or type `value`, all of whose members its parent imports.
    Glob,
    /// What the file passes to the functions of one name, or stores in the fields of one. See [`flows`](super::flows).
    Flow,
}

macro_rules! bit_set {
    ($(#[$meta:meta])* $name:ident($bits:ty) { $($(#[$flag_meta:meta])* $flag:ident = $bit:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub struct $name($bits);

        impl $name {
            /// The empty set.
            pub const NONE: Self = Self(0);
            /// The full set.
            pub const ALL: Self = Self($(1 << $bit)|+);
            $($(#[$flag_meta])* pub const $flag: Self = Self(1 << $bit);)+

            /// Whether it shares an element with `other`.
            #[inline]
            pub const fn has(self, other: Self) -> bool {
                self.0 & other.0 != 0
            }

            /// Itself if `condition` holds, else the empty set.
            pub const fn when(self, condition: bool) -> Self {
                if condition { self } else { Self::NONE }
            }

            /// Its elements and those of `other`, for use in constants.
            pub const fn with(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }

            /// What is left after taking `other` away.
            pub const fn without(self, other: Self) -> Self {
                Self(self.0 & !other.0)
            }
        }

        impl BitOr for $name {
            type Output = Self;

            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl BitOrAssign for $name {
            fn bitor_assign(&mut self, other: Self) {
                self.0 |= other.0;
            }
        }
    };
}

bit_set! {
    /// Namespaces. A use finds a declaration only if they share one.
    Space(u16) {
        /// Variables, and functions in most languages.
        VALUE = 0,
        /// Types and modules.
        TYPE = 1,
        /// Methods, where a field may have the same name.
        METHOD = 2,
        /// Macros.
        MACRO = 3,
        /// The names after `struct`, `union` and `enum` in C.
        TAG = 4,
        /// Constructors, where the name that they have cannot be used to call them.
        CONSTRUCTOR = 5,
        /// Types with type parameters, where one without may have the same name.
        GENERIC = 6,
        /// The names by which parameters ask a framework for their values.
        INJECTED = 7,
        /// The methods of a class itself, where its instances have other methods of the same names.
        SINGLETON = 8,
    }
}

bit_set! {
    /// Properties of a [`Def`].
    Flags(u32) {
        /// It is among its parent's members; otherwise it is a local, or a part of the header.
        MEMBER = 0,
        /// It cannot be seen from outside its module.
        PRIVATE = 1,
        /// It cannot be seen from inside its module, as with a re-export.
        EXPORT_ONLY = 2,
        /// It belongs to the type, not to its instances.
        STATIC = 3,
        /// A function that is read like a field.
        PROPERTY = 4,
        /// A signature whose body is elsewhere.
        DECLARATION = 5,
        /// An interface or trait; on a base, one that is implemented and not extended.
        INTERFACE = 6,
        /// Its members can be named without a qualifier by the code inside it.
        OPEN = 7,
        /// The code inside it does not see the scopes around it.
        ISOLATED = 8,
        /// A field that is only assigned to, so that a declaration in a base type comes first.
        ASSIGNED = 9,
        /// A parameter that may be left out.
        OPTIONAL = 10,
        /// A parameter that takes the remaining arguments; `ty` is the type of their collection.
        VARIADIC = 11,
        /// A parameter that is only passed by name.
        KEYWORD = 12,
        /// The parameter that receives the object of a method call.
        RECEIVER = 13,
        /// It initialises a new instance.
        CONSTRUCTOR = 14,
        /// The text marks it as a test, or it lies inside one.
        TEST = 15,
        /// It is left out of the usual build, so that a namesake that is not comes first.
        FALLBACK = 16,
        /// A framework passes its result to the parameters of its name, as with a test fixture.
        INJECTED = 24,
        /// A framework declares it. If it has a symbol, that is another declaration's, of another name.
        IMPLIED = 30,
    }
}

impl Space {
    /// That of a name which no scope binds: it means the project's nearest class that is called so.
    pub const ANYWHERE: Self = Self::NONE;
}

/// Anything declared, whether or not it is a [`Symbol`](crate::Symbol).
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Def {
    /// The local key of its symbol; 0 if it has none.
    pub key: u64,
    /// Its name, which may be empty.
    pub name: NameId,
    /// What it is declared in. The root is its own parent.
    pub parent: DefId,
    /// What it declares.
    pub kind: DefKind,
    /// The namespaces that its name is in.
    pub space: Space,
    /// Its properties.
    pub flags: Flags,
    /// A type; see [`DefKind`].
    pub ty: ExprId,
    /// A value; see [`DefKind`].
    pub value: ExprId,
    /// Its type parameters, parameters, bases and globs, in the order written.
    pub header: ListId,
    /// Its members, sorted by name and then in the order written.
    pub members: ListId,
}

impl Def {
    /// Whether answers can name it.
    pub fn is_symbol(&self) -> bool {
        self.key != 0
    }

    /// A copy with every number replaced.
    pub fn renumbered(self, numbers: &mut impl Renumber) -> Self {
        Self {
            name: numbers.name(self.name),
            parent: numbers.def(self.parent),
            ty: numbers.expr(self.ty),
            value: numbers.expr(self.value),
            header: numbers.defs(self.header),
            members: numbers.defs(self.members),
            ..self
        }
    }
}
