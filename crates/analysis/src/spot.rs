//! Places in the indexed text.

use snapdex_snapshot::{FileId, StoredReference, StoredSymbol, View};

use crate::Result;
use crate::text::is_in_name;

/// A place in the view.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    /// Its file.
    pub file: FileId,
    /// Its byte.
    pub offset: u32,
    /// Its line.
    pub line: u32,
}

impl Spot {
    /// The place as an unresolved use of `name`, by the symbol around it.
    pub fn as_site<'a>(self, view: &View, name: &'a str) -> Result<StoredReference<'a>> {
        let from = view.symbol_at_offset(self.file, self.offset)?;
        Ok(StoredReference { from, ..StoredReference::unresolved(self.file, name, self.offset, self.line) })
    }
}

impl From<&StoredReference<'_>> for Spot {
    fn from(site: &StoredReference) -> Self {
        Self { file: site.file, offset: site.offset, line: site.line }
    }
}

impl From<&StoredSymbol<'_>> for Spot {
    fn from(symbol: &StoredSymbol) -> Self {
        Self { file: symbol.file, offset: symbol.name_offset, line: symbol.line }
    }
}

/// Where `word` stands on its own in a file's text.
pub fn spots(file: FileId, text: &str, word: &str) -> Vec<Spot> {
    let (mut spots, mut line, mut counted) = (Vec::new(), 1, 0);
    for (start, _) in text.match_indices(word) {
        if !text[..start].ends_with(is_in_name) && !text[start + word.len()..].starts_with(is_in_name) {
            line += memchr::memchr_iter(b'\n', &text.as_bytes()[counted..start]).count() as u32;
            counted = start;
            spots.push(Spot { file, offset: start as u32, line });
        }
    }
    spots
}
