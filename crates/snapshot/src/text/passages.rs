//! What each document of the text index covers.

use std::ops::Range;

use snapdex_model::Span;

use super::{Passage, Role};
use crate::rows::RowsBuilder;
use crate::table::{Bits, Strings, partition_point};
use crate::{Result, table};

table! {
    /// What a document of the text index covers. Rows follow the documents of its segments, and so run by file
    /// and then by symbol.
    Passages, PassagesBuilder, "passages.arrow" {
        /// The row in `files`.
        file: Bits<u32>,
        /// The position of its symbol among the file's, counted from 1; 0 for text outside any symbol.
        symbol: Bits<u32>,
        /// 0 code, 1 prose or data, 2 test, 3 generated or vendored.
        role: Bits<u8>,
        /// Where its text starts.
        start: Bits<u32>,
        /// The bytes from there to where it ends.
        size: Bits<u32>,
        /// A list of offsets from `start`: where each stretch that belongs to other passages starts and ends.
        gaps: Strings,
    }
}

impl PassagesBuilder {
    pub(super) fn push(&mut self, file: u32, passage: &Passage) {
        self.file.push(file);
        self.symbol.push(passage.symbol.map_or(0, |position| position + 1));
        self.role.push(passage.role as u8);
        let start = passage.pieces.first().map_or(0, |piece| piece.start);
        self.start.push(start);
        self.size.push(passage.pieces.last().map_or(0, |piece| piece.end - start));
        let mut gaps = RowsBuilder::default();
        for [before, after] in passage.pieces.array_windows() {
            gaps.push_repeating(before.end - start);
            gaps.push_repeating(after.start - start);
        }
        self.gaps.push(gaps.bytes());
    }
}

impl Passages {
    /// The passage in `row`.
    pub fn get(&self, row: u32) -> Result<Passage> {
        let (start, size) = (self.start.get(row)?, self.size.get(row)?);
        let bounds = [0].into_iter().chain(self.gaps.list(row)?).chain([size]);
        let offsets: Vec<u32> = bounds.map(|bound| start.saturating_add(bound)).collect();
        let pieces = offsets.as_chunks().0.iter().map(|&[start, end]| Span { start, end });
        Ok(Passage {
            symbol: self.symbol.get(row)?.checked_sub(1),
            pieces: pieces.filter(|piece| !piece.is_empty()).collect(),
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
