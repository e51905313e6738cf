//! How facts are stored.

use serde::{Deserialize, Serialize};

use super::def::Def;
use super::expr::Expr;
use super::ids::DefId;

/// The storage of an [`Outline`](super::Outline) or a [`Body`](super::Body).
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Tables {
    /// The declarations.
    pub defs: Vec<Def>,
    /// The expressions.
    pub exprs: Vec<Expr>,
    /// The lists, each a length and then that many numbers.
    pub lists: Vec<u32>,
    /// The strings, end to end.
    pub text: String,
    /// Where each string ends in `text`.
    pub name_ends: Vec<u32>,
    /// The declarations of kind [`DefKind::Extension`](super::DefKind::Extension).
    pub extensions: Vec<DefId>,
}

impl Tables {
    /// Gives back the memory that was set aside for growth.
    pub fn shrink_to_fit(&mut self) {
        self.defs.shrink_to_fit();
        self.exprs.shrink_to_fit();
        self.lists.shrink_to_fit();
        self.text.shrink_to_fit();
        self.name_ends.shrink_to_fit();
    }

    /// The string at this position among the table's own.
    #[inline]
    pub fn name(&self, index: usize) -> Option<&str> {
        let end = *self.name_ends.get(index)?;
        let start = index.checked_sub(1).map_or(0, |previous| self.name_ends[previous]);
        self.text.get(start as usize..end as usize)
    }

    #[inline]
    pub(super) fn list(&self, index: usize) -> Option<&[u32]> {
        let (&length, items) = self.lists.get(index..)?.split_first()?;
        items.get(..length as usize)
    }
}
