//! A few columns of many symbols, for work on a whole tree that can't afford a [`StoredSymbol`] for each.
//!
//! [`StoredSymbol`]: super::StoredSymbol

use std::iter::zip;
use std::ops::Range;

use snapdex_model::{Span, SymbolKind, Visibility};

use super::{FileId, SymbolId, View};
use crate::layer::flags::unpack_symbol;
use crate::tables::Symbols;
use crate::{Error, Result};

/// What sort of thing a symbol is. The fields mean what those of [`StoredSymbol`](super::StoredSymbol) do.
#[derive(Debug, Clone, Copy)]
pub struct Shape {
    /// What it is.
    pub kind: SymbolKind,
    /// Who may use it.
    pub visibility: Visibility,
    /// Whether the text marks it as a test.
    pub is_test: bool,
    /// Whether it only declares what is defined elsewhere.
    pub is_declaration: bool,
}

/// Numbers the symbols of a view from 0, the hidden ones too, so that an array can hold something for each.
#[derive(Debug, Clone)]
pub struct Numbering {
    /// The first number of each layer.
    starts: Vec<u32>,
    /// One more than the last number.
    pub count: u32,
}

impl Numbering {
    /// A symbol's number.
    #[inline]
    pub fn of(&self, symbol: SymbolId) -> u32 {
        self.starts[symbol.layer as usize] + symbol.row
    }

    /// The symbol with a number.
    pub fn symbol(&self, number: u32) -> SymbolId {
        let layer = self.starts.partition_point(|&start| start <= number) - 1;
        SymbolId { layer: layer as u32, row: number - self.starts[layer] }
    }
}

impl View {
    /// Numbers its symbols.
    pub fn numbering(&self) -> Result<Numbering> {
        let (mut starts, mut count) = (Vec::new(), 0_u32);
        for place in self.layers() {
            starts.push(count);
            // The upper half stays free for what a caller numbers besides.
            let sum = count.checked_add(place.layer.symbols.rows).filter(|&sum| sum <= u32::MAX / 2);
            count = sum.ok_or(Error::TooLarge("symbols"))?;
        }
        Ok(Numbering { starts, count })
    }

    /// One symbol's shape.
    pub fn shape(&self, id: SymbolId) -> Result<Shape> {
        let table = &self.layer(id.layer)?.layer.symbols;
        shape(table.kind.get(id.row)?, table.flags.get(id.row)?).ok_or_else(|| unknown_shape(table))
    }

    /// The shape of each of a file's [symbols](Self::symbols_in).
    pub fn shapes_in(&self, file: FileId) -> Result<Vec<Shape>> {
        let (table, rows) = self.symbol_rows(file)?;
        let mut shapes = Vec::with_capacity(rows.len());
        for (kind, flags) in zip(table.kind.read(rows.clone())?, table.flags.read(rows)?) {
            shapes.push(shape(kind, flags).ok_or_else(|| unknown_shape(table))?);
        }
        Ok(shapes)
    }

    /// The span of each.
    pub fn spans_in(&self, file: FileId) -> Result<Vec<Span>> {
        let (table, rows) = self.symbol_rows(file)?;
        let columns = zip(table.start.read(rows.clone())?, table.size.read(rows)?);
        Ok(columns.map(|(start, size)| Span { start, end: start.wrapping_add_signed(size) }).collect())
    }

    /// Where the name of each starts.
    pub fn name_offsets_in(&self, file: FileId) -> Result<Vec<u32>> {
        let (table, rows) = self.symbol_rows(file)?;
        let columns = zip(table.start.read(rows.clone())?, table.name_offset.read(rows)?);
        Ok(columns.map(|(start, offset)| start.wrapping_add_signed(offset)).collect())
    }

    /// The position among a file's symbols of each that has a parent, and that of the parent.
    pub fn parents_in(&self, file: FileId) -> Result<impl Iterator<Item = (usize, usize)> + use<>> {
        let (table, rows) = self.symbol_rows(file)?;
        let distances = table.parent.read(rows)?.into_iter().enumerate().filter(|&(_, distance)| distance > 0);
        Ok(distances.filter_map(|(child, distance)| Some((child, child.checked_sub(distance as usize)?))))
    }

    fn symbol_rows(&self, file: FileId) -> Result<(&Symbols, Range<u32>)> {
        let layer = &self.layer(file.layer)?.layer;
        Ok((&layer.symbols, layer.symbols_of(file.row)?))
    }
}

#[inline]
fn shape(kind: u8, flags: u8) -> Option<Shape> {
    let (visibility, [is_test, is_declaration, _]) = unpack_symbol(flags)?;
    Some(Shape { kind: SymbolKind::from_code(kind)?, visibility, is_test, is_declaration })
}

fn unknown_shape(table: &Symbols) -> Error {
    table.kind.malformed("a symbol's kind is unknown")
}
