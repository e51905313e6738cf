//! How far an answer can be trusted. It is a part of each type and hit, and so goes wherever they go.

use std::ops::{BitOr, BitOrAssign};

/// What an answer rests on. Joining two with `|` gives the weaker.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Trust(pub(super) u32);

impl Trust {
    /// Scopes, imports and declared types.
    pub const DECLARED: Self = Self(0);
    /// The type of what a variable is set to, or the likeliest of several readings.
    pub const INFERRED: Self = Self(1 << 31);
    /// How the project uses a value. That is only a sample, so it never rules another type out.
    pub const PRESUMED: Self = Self(3 << 30);

    /// Itself if `condition` holds, else full trust.
    pub fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::DECLARED }
    }
}

impl BitOr for Trust {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Trust {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// An answer that carries its trust. Answers that differ in nothing else are equal.
pub(crate) trait Trusted: Sized {
    fn trust(&self) -> Trust;

    /// The same answer with exactly this trust.
    fn with_trust(self, trust: Trust) -> Self;

    /// The same answer, trusted no further than `trust`.
    fn weakened(self, trust: Trust) -> Self {
        if trust == Trust::DECLARED {
            return self;
        }
        let trust = trust | self.trust();
        self.with_trust(trust)
    }

    fn inferred(self) -> Self {
        self.weakened(Trust::INFERRED)
    }

    fn inferred_if(self, condition: bool) -> Self {
        self.weakened(Trust::INFERRED.when(condition))
    }
}
