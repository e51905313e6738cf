//! The stored form of a syntax node, which both a tree and a prepared text hold.

use snapdex_model::Span;

use crate::grammar::{Field, Kind};

/// How many levels the nodes behind one stand-in may have.
pub(crate) const MAX_GRAFT_DEPTH: usize = 8;

/// A node as a [`Tree`] holds it.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub kind: Kind,
    pub field: Field,
    pub is_token: bool,
    pub span: Span,
    /// How many of the entries that follow it are its descendants.
    pub descendants: u32,
}

impl Entry {
    pub fn new(kind: Kind, field: Field, span: Span, descendants: u32) -> Self {
        Self { kind, field, is_token: false, span, descendants }
    }
}
