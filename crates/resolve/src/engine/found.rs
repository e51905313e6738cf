//! What looking up a name gives.

use smallvec::smallvec;

use super::handles::{DefRef, Hit, Hits, Type};
use super::trust::{Trust, Trusted};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) enum Found {
    /// It is not there, so the search may go on elsewhere.
    #[default]
    Missing,
    /// It cannot be told.
    Unknown,
    /// A value of this type that has no declaration here: a module, a package, something external.
    Undeclared(Type),
    /// A member that is taken to be of this type. Nothing in sight declares it, so it may be any namesake.
    Assumed(Type),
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
            Self::Assumed(_) => 3,
            Self::Declared(_) => 4,
        };
        if rank(&other) > rank(&self) { other } else { self }
    }
}

impl Trusted for Found {
    fn trust(&self) -> Trust {
        match self {
            Self::Missing | Self::Unknown => Trust::DECLARED,
            Self::Undeclared(ty) | Self::Assumed(ty) => ty.trust(),
            Self::Declared(hits) => hits.first().map_or(Trust::DECLARED, Hit::trust),
        }
    }

    fn with_trust(mut self, trust: Trust) -> Self {
        match &mut self {
            Self::Missing | Self::Unknown => {}
            Self::Undeclared(ty) | Self::Assumed(ty) => *ty = ty.with_trust(trust),
            Self::Declared(hits) => hits.iter_mut().for_each(|hit| *hit = hit.with_trust(trust)),
        }
        self
    }
}
