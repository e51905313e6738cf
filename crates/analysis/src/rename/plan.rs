//! What a rename comes to.

use rustc_hash::FxHashSet;
use snapdex_model::{Span, SymbolKind};
use snapdex_snapshot::{FileId, StoredSymbol};

use crate::Spot;

/// The edits that rename a symbol, and what speaks against them.
#[derive(Default)]
pub struct Plan<'a> {
    /// The definitions that have to keep one name, the symbol first.
    pub kin: Vec<StoredSymbol<'a>>,
    /// By file, in the symbol's own repository.
    pub files: Vec<Vec<Replacement>>,
    /// The places that deserve a look, edited or not.
    pub remarks: Vec<(Spot, Remark)>,
    /// Why the rename must not be made, if there is any reason.
    pub obstacles: Vec<Obstacle<'a>>,
    /// Where the old name is known to mean the symbol.
    pub(super) meant: FxHashSet<(FileId, u32)>,
}

/// One edit to a file's stored text.
pub struct Replacement {
    /// Where the name stands.
    pub spot: Spot,
    /// What is replaced.
    pub span: Span,
    /// What replaces it.
    pub text: String,
}

/// Why a place deserves a look.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Remark {
    /// It is edited, on the strength of an inferred type or a guess.
    Inferred,
    /// It is a shorthand, and is written out.
    Shorthand,
    /// It is edited in a spelling of another language's, which may stand for more than the symbol.
    Respelled,
    /// It is a use that has to change, and lies in another repository.
    Elsewhere,
    /// It may be the symbol in another spelling, and is not edited.
    OtherSpelling,
    /// It is a definition whose name goes with the symbol's, as a reader's does with its writer's, or a
    /// handler's with a type's.
    Counterpart,
    /// A framework leads from it to the symbol by a name that is not written there, and it is not edited.
    Wired,
    /// It spells the name in a way that the new name has no form for.
    Unspellable,
    /// Once edited, it no longer parses as a use or a definition.
    Misread,
    /// It is a definition that has the new name, in a scope that the rename touches.
    Taken(SymbolKind),
    /// It imports the new name.
    Imported,
    /// It has the new name far away, in a language whose files all share their names.
    MayBeTaken,
    /// It has the new name, and may come to mean the symbol.
    MayBeHidden,
    /// It has the new name, and may take an edited use for itself.
    MayHide,
}

/// Why the edits would not give working code.
pub enum Obstacle<'a> {
    /// Its name is not written where it is defined.
    Unwritten,
    /// This definition overrides or implements something outside the index.
    Dictated(StoredSymbol<'a>),
    /// The new name is a keyword in this file, which would see it.
    Reserved(FileId),
    /// This file uses the symbol, and the new name would hide it from there.
    Hidden(FileId),
    /// The edits add a syntax error at this line.
    SyntaxError(FileId, u32),
}

impl Plan<'_> {
    /// Whether the old name at this place is accounted for.
    pub fn covers(&self, spot: Spot) -> bool {
        self.meant.contains(&(spot.file, spot.offset))
    }
}
