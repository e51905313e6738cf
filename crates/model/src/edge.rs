//! What resolving a file yields.

use serde::{Deserialize, Serialize};

use crate::coded::coded_enum;
use crate::wiring::Route;
use crate::{LookupKey, Name, OutsideUse, SymbolKey, Wire};

coded_enum! {
    /// How far to trust an edge. The values are ordered from most to least trusted.
    Confidence {
        /// From SCIP or a language server.
        Compiler = 0 "compiler",
        /// By scope, import or declared type.
        Resolved = 1 "resolved",
        /// By an inferred type, or a unique plausible name.
        Inferred = 2 "inferred",
        /// Only the name matches.
        Candidate = 3 "candidate",
    }
}

coded_enum! {
    /// How a name is used.
    ReferenceKind {
        /// Called, instantiated, applied as a decorator or used as a JSX element.
        Call = 0 "call",
        /// Read, written or passed as a value.
        Value = 1 "value",
        /// Named as a type.
        Type = 2 "type",
        /// Named by an import or a re-export.
        Import = 3 "import",
        /// The type that the edge comes from extends the target.
        Extends = 4 "extends",
        /// The type that the edge comes from implements the target.
        Implements = 5 "implements",
        /// The method that the edge comes from overrides or implements the target. It stands at that method's name.
        Overrides = 6 "overrides",
        /// The function that is named here is stored in the target, a field or a variable. If the target is a function,
        /// it is stored in that one's parameter or local of this name.
        Stores = 7 "stores",
        /// A call of a member of the target, whose name is put together and starts with this one.
        Composes = 8 "composes",
        /// The edge at this place rests on how a value is used, so the name is still a candidate for its namesakes.
        Presumes = 9 "presumes",
    }
}

impl ReferenceKind {
    /// Whether it only tells walks what else a place may reach, and is no use of its target's name.
    pub fn is_hint(self) -> bool {
        matches!(self, Self::Stores | Self::Composes | Self::Presumes)
    }
}

/// What a name stands for.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Target {
    /// A symbol of the same repository.
    Symbol(SymbolKey),
    /// A symbol of another repository of the workspace, given by that repository's name.
    Linked(Box<(Name, SymbolKey)>),
    /// Known to be outside the index, or a local variable: never a candidate for any symbol.
    External,
    /// Not found out: a candidate for the symbols of that name.
    Unresolved,
}

/// One use of a name.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reference {
    /// The name as written.
    pub name: Name,
    /// Where the name starts.
    pub offset: u32,
    /// The line of the name.
    pub line: u32,
    /// How it is used.
    pub kind: ReferenceKind,
    /// Whether it is written after a receiver or qualifier, as in `a.name`.
    pub is_member: bool,
    /// The position, in the file's symbols, of the one that the edge comes from: as a rule the innermost around it.
    pub from: Option<u32>,
    /// What it stands for.
    pub target: Target,
    /// [`Confidence::Candidate`] exactly when the target is unresolved.
    pub confidence: Confidence,
    /// What it goes by, if the target's name is not what is written there.
    pub via: Option<Wire>,
}

/// One module that a file imports or includes.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Import {
    /// The module as written.
    pub module: Name,
    /// The line of the statement.
    pub line: u32,
    /// The path of the file that it leads to, or of the folder where a package is a folder; `None` if it is outside.
    pub target_path: Option<String>,
    /// The repository of `target_path`, when it is another one of the workspace.
    pub target_repository: Option<Name>,
}

coded_enum! {
    /// What an [`Annotation`] says.
    AnnotationKind {
        /// The text is the docs of the symbol whose name is at the offset, which has none in the source.
        Doc = 0 "doc",
        /// The text is an error that a compiler reported.
        Error = 1 "error",
        /// The text is a warning.
        Warning = 2 "warning",
        /// The text is a hint.
        Hint = 3 "hint",
        /// The key is a hash of the SCIP symbol that is defined at the offset, without its package's version.
        Defines = 4 "defines",
        /// The key is such a hash of another package's symbol, which is used at the offset.
        Uses = 5 "uses",
    }
}

/// Something other than an edge that a compiler said of a place in a file.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Annotation {
    /// What it says.
    pub kind: AnnotationKind,
    /// Where the place starts.
    pub offset: u32,
    /// Its line.
    pub line: u32,
    /// Zero if its kind has none.
    pub key: u64,
    /// Empty if its kind has none.
    pub text: String,
}

/// The edges that leave one file.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct FileEdges {
    /// In order of offset.
    pub references: Vec<Reference>,
    /// In order of line.
    pub imports: Vec<Import>,
    /// What it uses of the outside, in order of line.
    pub outside: Vec<OutsideUse>,
    /// Sorted.
    pub annotations: Vec<Annotation>,
    /// The whole patterns of the routes that it declares, sorted.
    pub routes: Vec<Route>,
    /// All that was asked about other files, misses included, sorted and distinct. While no answer to one of
    /// these changes, the edges stay right.
    pub lookups: Vec<LookupKey>,
    /// The resolver met a bug, so edges are missing.
    pub has_failed: bool,
}

impl FileEdges {
    /// What stands for the edges of a file that could not be resolved.
    pub fn failed() -> Self {
        Self { has_failed: true, ..Self::default() }
    }
}
