//! A request to `graph`, as its parts see it.

use rustc_hash::FxHashSet;
use snapdex_analysis::Codebase;
use snapdex_analysis::lookup::{Chosen, Lookup};
use snapdex_analysis::usage::Usages;
use snapdex_analysis::walk::Walker;
use snapdex_snapshot::{FileId, StoredSymbol, View};

use super::Request;

/// One request, and the means to answer it.
pub(super) struct Question<'a> {
    pub codebase: &'a Codebase,
    pub view: &'a View,
    pub walker: Walker<'a>,
    pub usages: Usages<'a>,
    pub lookup: Lookup<'a>,
    pub request: &'a Request,
    /// The definition that is being answered for, when the name has several.
    pub meant: Option<Chosen<'a>>,
    pub depth: u32,
}

/// The symbols that a walk starts from.
pub(super) struct Start<'a> {
    /// The one that was named; `None` for a file or folder.
    pub named: Option<StoredSymbol<'a>>,
    /// That with its overloads, or all in the files.
    pub symbols: Vec<StoredSymbol<'a>>,
    /// The files that were named, whose uses of one another are not of interest.
    pub files: FxHashSet<FileId>,
}
