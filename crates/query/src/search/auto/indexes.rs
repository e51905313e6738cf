//! The text indexes of a selection, and their passages as candidates.

use std::ops::Range;
use std::sync::Arc;

use snapdex_analysis::scan::Selection;
use snapdex_snapshot::text::{Field, TextIndex};
use snapdex_snapshot::{FileId, SymbolId, ViewLayer};

use super::signals::Signals;
use crate::Result;

/// A passage that is worth reading.
pub(super) struct Candidate {
    pub index: Arc<TextIndex>,
    pub layer: u32,
    /// The row in the index's passages.
    pub row: u32,
    /// What is known of it from why it was proposed.
    pub signals: Signals,
    /// Its place among the definitions of a name that the query writes out.
    pub named: Option<usize>,
    /// The offset at which its file has the query letter for letter.
    pub verbatim: Option<u32>,
    /// Whether something besides its words proposed it.
    pub is_called_for: bool,
}

/// Their statistics are pooled, hidden documents included.
pub(super) struct Indexes<'a> {
    pub selection: &'a Selection<'a>,
    pub layers: Vec<(&'a ViewLayer, Arc<TextIndex>)>,
}

impl<'a> Indexes<'a> {
    pub fn open(selection: &'a Selection<'a>) -> Result<Self> {
        let layers = selection.layers().map(|place| Ok((place, place.layer.text_index()?)));
        Ok(Self { selection, layers: layers.collect::<Result<_>>()? })
    }

    pub fn documents(&self) -> u64 {
        self.layers.iter().map(|(_, index)| u64::from(index.passages.rows)).sum()
    }

    pub fn average_length(&self) -> f32 {
        let tokens: f32 = self.layers.iter().map(|(_, index)| index.tokens(Field::Text) as f32).sum();
        tokens / self.documents().max(1) as f32
    }

    pub fn frequency(&self, term: &str) -> Result<u64> {
        self.layers.iter().map(|(_, index)| Ok(index.frequency(Field::Text, term)?)).sum()
    }

    /// The position of a file's layer among these.
    pub fn position_of(&self, file: FileId) -> Option<usize> {
        self.layers.iter().position(|(place, _)| place.index == file.layer)
    }

    /// The passages of a symbol, or of the text outside any.
    pub fn rows_of(&self, file: FileId, symbol: Option<SymbolId>) -> Result<Range<u32>> {
        let Some((place, index)) = self.position_of(file).map(|position| &self.layers[position]) else {
            return Ok(0..0);
        };
        let first = if symbol.is_some() { place.layer.symbols_of(file.row)?.start } else { 0 };
        Ok(index.passages.rows_of(file.row, symbol.map(|symbol| symbol.row.saturating_sub(first)))?)
    }

    /// All the passages of a file.
    pub fn rows_in(&self, file: FileId) -> Result<Range<u32>> {
        Ok(self.rows_of(file, None)?.start..self.rows_of(FileId { row: file.row + 1, ..file }, None)?.start)
    }

    /// The passage in `row` of the layer at `position`.
    pub fn candidate(&self, position: usize, row: u32) -> Candidate {
        let (place, index) = &self.layers[position];
        let signals = Signals::default();
        Candidate {
            index: index.clone(),
            layer: place.index,
            row,
            signals,
            named: None,
            verbatim: None,
            is_called_for: false,
        }
    }

    /// The candidate for a symbol, or for the text outside any. It is added if it is new, and the selection has it.
    pub fn add<'c>(
        &self,
        candidates: &'c mut Vec<Candidate>,
        file: FileId,
        symbol: Option<SymbolId>,
    ) -> Result<Option<&'c mut Candidate>> {
        if !self.selection.covers(file)? || !self.selection.has_kind_of(symbol)? {
            return Ok(None);
        }
        Ok(self.add_one_of(candidates, file, self.rows_of(file, symbol)?))
    }

    /// The candidate among some rows of a file, or else a new one for the first.
    pub fn add_one_of<'c>(
        &self,
        candidates: &'c mut Vec<Candidate>,
        file: FileId,
        rows: Range<u32>,
    ) -> Option<&'c mut Candidate> {
        let known = candidates.iter().position(|known| known.layer == file.layer && rows.contains(&known.row));
        let position = known.unwrap_or(candidates.len());
        if known.is_none() && !rows.is_empty() {
            candidates.push(self.candidate(self.position_of(file)?, rows.start));
        }
        let candidate = candidates.get_mut(position)?;
        candidate.is_called_for = true;
        Some(candidate)
    }
}
