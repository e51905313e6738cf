//! The small values by which the engine names files, declarations and types.

use std::hash::{Hash, Hasher};

use smallvec::SmallVec;
use snapdex_model::facts::{DefId, ListId};

use super::trust::{Trust, Trusted};

/// A file that the engine has met.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct FileId(pub(super) u32);

impl FileId {
    /// The file being resolved.
    pub const HOME: Self = Self(0);
    /// The description of the built-in types.
    pub const PRELUDE: Self = Self(1);

    pub fn root(self) -> DefRef {
        DefRef { file: self, id: DefId::ROOT }
    }
}

/// A declaration in some file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct DefRef {
    pub file: FileId,
    pub id: DefId,
}

impl DefRef {
    /// Another declaration of the same file.
    pub fn with(self, id: DefId) -> Self {
        Self { id, ..self }
    }
}

/// Numbers whose top bits hold a [`Trust`].
macro_rules! trusted_numbers {
    ($($(#[$meta:meta])* $name:ident;)+) => {$(
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, Default, Eq)]
        pub(crate) struct $name(pub(super) u32);

        impl $name {
            pub(super) fn index(self) -> usize {
                (self.0 & !Trust::PRESUMED.0) as usize
            }
        }

        impl PartialEq for $name {
            fn eq(&self, other: &Self) -> bool {
                self.index() == other.index()
            }
        }

        impl Hash for $name {
            fn hash<H: Hasher>(&self, hasher: &mut H) {
                hasher.write_u32(self.index() as u32);
            }
        }

        impl Trusted for $name {
            fn trust(&self) -> Trust {
                Trust(self.0 & Trust::PRESUMED.0)
            }

            fn with_trust(self, trust: Trust) -> Self {
                Self(self.index() as u32 | trust.0)
            }
        }
    )+};
}

trusted_numbers! {
    /// The number of a [`Shape`](super::Shape).
    Type;
    /// The number of a list of types.
    TypeList;
}

impl Type {
    pub const UNKNOWN: Self = Self(0);
    pub const FOREIGN: Self = Self(1);
    pub const NULL: Self = Self(2);

    /// Whether it says anything about members.
    pub fn is_known(self) -> bool {
        self.index() > Self::NULL.index()
    }
}

pub(crate) type Types = SmallVec<[Type; 4]>;

impl TypeList {
    pub const EMPTY: Self = Self(0);
}

/// A declaration, as reached through some receiver.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Hit {
    pub def: DefRef,
    /// Open types, each followed by the type to put in its place.
    pub bindings: TypeList,
    /// Unknown if there is none.
    pub receiver: Type,
}

impl From<DefRef> for Hit {
    fn from(def: DefRef) -> Self {
        Self { def, bindings: TypeList::EMPTY, receiver: Type::UNKNOWN }
    }
}

impl Trusted for Hit {
    fn trust(&self) -> Trust {
        self.bindings.trust() | self.receiver.trust()
    }

    fn with_trust(self, trust: Trust) -> Self {
        Self { bindings: self.bindings.with_trust(trust), receiver: self.receiver.with_trust(trust), ..self }
    }
}

pub(crate) type Hits = SmallVec<[Hit; 1]>;

/// The arguments of a call, as written in some file.
#[derive(Clone, Copy)]
pub(crate) struct Arguments {
    pub file: FileId,
    pub list: ListId,
}

impl Arguments {
    pub const NONE: Self = Self { file: FileId::HOME, list: ListId::EMPTY };
}

/// How something is known to lie outside the project.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Origin {
    /// It is in a part of the standard library whose paths may go on to something in the prelude.
    Described,
    /// It is built in, or in another part of the standard library.
    Known,
    /// It is a package that the project depends on, or is in one.
    Dependency,
    /// It is an object or a class of a dependency, which may pass its members on to the project.
    Forwarding,
    /// It is not known: nothing was found for it, and nothing accounts for it.
    Assumed,
}
