//! Uses of what lies outside the project, under the names that it has there.

use crate::coded::coded_enum;
use crate::{Confidence, Name, ReferenceKind};

coded_enum! {
    /// What accounts for a name from outside the project.
    Supplier {
        /// The language or its platform.
        Standard = 0 "standard",
        /// Another project's package.
        Package = 1 "package",
        /// Nothing that the resolver saw, so it may also be generated, or a bundler's alias.
        Unknown = 2 "unknown",
    }
}

/// One use of a name from outside the project, whatever alias or re-export it is written through.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct OutsideUse {
    /// The module as an import writes it. Empty where no import names one, as with a constant in Ruby.
    pub module: Name,
    /// The names that lead on from the module, joined by `.`; empty for the module itself. A name that ends in `()`
    /// stands for what calling it gives.
    pub member: Name,
    /// What accounts for it.
    pub supplier: Supplier,
    /// Where the name starts; 0 for the import of a module.
    pub offset: u32,
    /// The line of the name.
    pub line: u32,
    /// How it is used.
    pub kind: ReferenceKind,
    /// The position, in the file's symbols, of the one that uses it.
    pub from: Option<u32>,
    /// `Resolved` through imports alone, `Inferred` through a variable or a declared type, and `Candidate` for a
    /// member of a function's result or of a base class, which the package need not have.
    pub confidence: Confidence,
}
