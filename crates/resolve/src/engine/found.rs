//! What looking up a name gives.

use smallvec::{SmallVec, smallvec};

use super::{DefRef, Type, TypeList};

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

pub(crate) type Hits = SmallVec<[Hit; 1]>;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) enum Found {
    /// It is not there, so the search may go on elsewhere.
    #[default]
    Missing,
    /// It cannot be told.
    Unknown,
    /// A value of this type that has no declaration here: a module, a package, something external.
    Undeclared(Type),
    /// One or more namesakes, the preferred first. Imports have been followed.
    Declared(Hits),
}

impl Found {
    pub fn of(def: DefRef) -> Self {
        Self::Declared(smallvec![def.into()])
    }

    /// These declarations; missing if there are none.
    pub fn among(hits: Hits) -> Self {
        if hits.is_empty() { Self::Missing } else { Self::Declared(hits) }
    }

    /// All the declarations of several answers; if they have none, the answer that says most.
    pub fn merged(answers: impl IntoIterator<Item = Self>) -> Self {
        let (mut hits, mut other) = (Hits::new(), Self::Missing);
        for answer in answers {
            match answer {
                Self::Declared(more) => hits.extend(more),
                _ => other = other.or_better(answer),
            }
        }
        other.or_better(Self::among(hits))
    }

    pub fn or_else(self, next: impl FnOnce() -> Self) -> Self {
        if matches!(self, Self::Missing) { next() } else { self }
    }

    pub fn hits(&self) -> &[Hit] {
        match self {
            Self::Declared(hits) => hits,
            _ => &[],
        }
    }

    /// Whichever says more; `self` if they say as much.
    pub fn or_better(self, other: Self) -> Self {
        let rank = |found: &Self| match found {
            Self::Missing => 0,
            Self::Unknown => 1,
            Self::Undeclared(_) => 2,
            Self::Declared(_) => 3,
        };
        if rank(&other) > rank(&self) { other } else { self }
    }
}
