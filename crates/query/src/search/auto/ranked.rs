//! A candidate that has been measured.

use snapdex_snapshot::text::Passage;
use snapdex_snapshot::{FileId, StoredSymbol};

use super::question::TermSet;
use super::signals::Signals;
use crate::search::hit::Share;

/// A definition, a section or a stretch of a file, with its score.
pub(crate) struct Ranked<'a> {
    pub file: FileId,
    pub symbol: Option<StoredSymbol<'a>>,
    pub passage: Passage,
    pub score: f32,
    /// The question's terms in its text and its name.
    pub(super) terms: TermSet,
    /// Where the query stands in it letter for letter, if it was looked for.
    pub(super) verbatim: Option<u32>,
    /// Whether something besides its words proposed it.
    pub(super) is_called_for: bool,
    pub(super) signals: Signals,
    /// What endpoints added to the score.
    pub(super) advice: Vec<Share>,
}
