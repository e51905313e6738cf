//! The part of a view that a request is about.

use snapdex_snapshot::{FileId, StoredSymbol, SymbolId, View, ViewLayer};

use crate::lookup::Lookup;
use crate::{Codebase, Filter, Result, Stop};

/// A view, narrowed by repository and filter. Hidden files are never part of it.
pub struct Selection<'a> {
    /// The whole view.
    pub view: &'a View,
    /// Finds names in its repositories.
    pub lookup: Lookup<'a>,
    /// What it lets through of those.
    pub filter: Filter,
    /// Ends its request early.
    pub stop: &'a Stop,
}

impl<'a> Selection<'a> {
    /// With no `repo`, it covers every repository.
    pub fn new(codebase: &'a Codebase, repo: Option<&str>, filter: Filter) -> Result<Self> {
        Ok(Self { view: &codebase.view, lookup: Lookup::new(codebase, repo)?, filter, stop: &codebase.stop })
    }

    /// The layers of its repositories.
    pub fn layers(&self) -> impl Iterator<Item = &'a ViewLayer> {
        self.view.layers().iter().filter(|place| self.lookup.repositories().contains(&place.repository))
    }

    /// Whether a file of one of its [layers](Self::layers) is part of it.
    pub fn has_file(&self, file: FileId) -> Result<bool> {
        let place = self.view.layer(file.layer)?;
        let files = &place.layer.files;
        Ok(place.shows_file(file.row)?
            && (!self.filter.narrows_files()
                || self.filter.allows_file(files.path.get(file.row)?, files.language.get(file.row)?)))
    }

    /// Whether any file of the view is part of it.
    pub fn covers(&self, file: FileId) -> Result<bool> {
        Ok(self.lookup.repositories().contains(&self.view.layer(file.layer)?.repository) && self.has_file(file)?)
    }

    /// Whether a symbol's kind is wanted. Text outside any symbol has no kind.
    pub fn has_kind_of(&self, symbol: Option<SymbolId>) -> Result<bool> {
        if self.filter.kinds().is_empty() {
            return Ok(true);
        }
        let kind = symbol.map(|symbol| self.view.symbol_kind(symbol)).transpose()?;
        Ok(kind.is_some_and(|kind| self.filter.allows_kind(kind)))
    }

    /// Its symbols that are written so, the likeliest first.
    pub fn symbols(&self, written: &str) -> Result<Vec<StoredSymbol<'a>>> {
        self.keep_own(self.lookup.symbols_if_any(written)?.into_iter().map(Ok))
    }

    /// Its symbols whose name is in `row` of a layer's names.
    pub fn symbols_with_name(&self, place: &ViewLayer, row: u32) -> Result<Vec<StoredSymbol<'a>>> {
        let mut ids = Vec::new();
        place.push_symbols_named(row, &mut ids)?;
        self.keep_own(ids.into_iter().map(|id| Ok(self.view.symbol(id)?)))
    }

    /// Those of some symbols that it lets through.
    pub fn keep_own(&self, symbols: impl Iterator<Item = Result<StoredSymbol<'a>>>) -> Result<Vec<StoredSymbol<'a>>> {
        let mut own = Vec::new();
        for symbol in symbols {
            let symbol = symbol?;
            if self.filter.allows_kind(symbol.kind) && self.has_file(symbol.file)? && !self.view.is_idle(symbol.id)? {
                own.push(symbol);
            }
        }
        Ok(own)
    }

    /// Whether it lets any file through.
    pub fn has_files(&self) -> Result<bool> {
        for place in self.layers() {
            for row in 0..place.layer.files.rows {
                if self.has_file(FileId { layer: place.index, row })? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
