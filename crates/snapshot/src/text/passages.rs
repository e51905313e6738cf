//! What each document of the text index covers.

use std::ops::Range;

use snapdex_model::Span;

use super::{Passage, Role};
use crate::table::{Bytes, partition_point};
use crate::{FileId, Result, SymbolId, View, table};

table! {
    /// What a document of the text index covers. Rows follow the documents of its segments, and so run by file
    /// and then by symbol.
    Passages, PassagesBuilder, "passages.arrow" {
        /// The row in `files`.
        file: u32,
        /// The position of its symbol among the file's, counted from 1; 0 for text outside any symbol.
        symbol: u32,
        /// 0 code, 1 prose or data, 2 test, 3 generated or vendored.
        role: u8,
        /// The start and end of each stretch of its text, as little-endian 32-bit offsets.
        pieces: Bytes,
    }
}

impl PassagesBuilder {
    pub(super) fn push(&mut self, file: u32, passage: &Passage) {
        self.file.push(file);
        self.symbol.push(passage.symbol.map_or(0, |position| position + 1));
        self.role.push(passage.role as u8);
        let offsets = passage.pieces.iter().flat_map(|piece| [piece.start, piece.end]);
        self.pieces.push(offsets.flat_map(u32::to_le_bytes).collect::<Vec<u8>>());
    }
}

impl View {
    /// The symbol of the passage in `row`, which lies in `file`.
    pub fn symbol_of_passage(&self, file: FileId, passages: &Passages, row: u32) -> Result<Option<SymbolId>> {
        passages.symbol.get(row)?.checked_sub(1).map_or(Ok(None), |position| self.nth_symbol(file, position))
    }
}

impl Passages {
    /// The passage in `row`.
    pub fn get(&self, row: u32) -> Result<Passage> {
        let offsets = self.pieces.get(row)?.as_chunks::<4>().0.as_chunks::<2>().0;
        let span =
            |&[start, end]: &[[u8; 4]; 2]| Span { start: u32::from_le_bytes(start), end: u32::from_le_bytes(end) };
        Ok(Passage {
            symbol: self.symbol.get(row)?.checked_sub(1),
            pieces: offsets.iter().map(span).collect(),
            role: self.role_of(row)?,
        })
    }

    /// Its role alone.
    pub fn role_of(&self, row: u32) -> Result<Role> {
        self.role.get(row).map(Role::from_code)
    }

    /// The rows for the symbol at a position in a file's list, or for the text outside any.
    pub fn rows_of(&self, file: u32, symbol: Option<u32>) -> Result<Range<u32>> {
        let wanted = (file, symbol.map_or(0, |position| position.saturating_add(1)));
        let key = |row| -> Result<_> { Ok((self.file.get(row)?, self.symbol.get(row)?)) };
        let start = partition_point(self.rows, |row| Ok(key(row)? < wanted))?;
        Ok(start..partition_point(self.rows, |row| Ok(key(row)? <= wanted))?)
    }
}
