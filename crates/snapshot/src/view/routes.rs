//! The whole patterns of routes.

use std::collections::BTreeSet;
use std::ops::Range;

use snapdex_model::wiring::Route;
use snapdex_model::{SymbolKind, Wire};

use super::{FileId, StoredReference, StoredSymbol, SymbolId, View};
use crate::Result;
use crate::layer::flags::unpack_route;
use crate::table::partition_point;
use crate::tables::Routes;

/// One whole pattern of a route. The other fields mean what those of [`Route`] do.
#[derive(Debug, Clone, Copy)]
pub struct StoredRoute<'a> {
    /// Its symbol. Its edge that goes by `route` leads to its handler.
    pub symbol: SymbolId,
    /// The method and a space, unless any will do, and the pattern.
    pub label: &'a str,
    /// Whether nothing unknown stands before the pattern or in it.
    pub is_whole: bool,
    /// Whether its last parameter may take several segments.
    pub takes_rest: bool,
    /// Whether its handler is written in its declaration.
    pub is_inline: bool,
}

impl StoredRoute<'_> {
    pub(super) fn resolved(self, first_symbol: u32) -> Route {
        let Self { symbol, label, is_whole, takes_rest, is_inline } = self;
        Route { symbol: symbol.row - first_symbol, label: label.to_owned(), is_whole, takes_rest, is_inline }
    }
}

impl View {
    /// Whether a layer is from a release that knew no wiring.
    pub fn lacks_wiring(&self) -> bool {
        self.layers().iter().any(|place| place.layer.references.via.is_none())
    }

    /// The requests that no route serves, up to `limit` for each URL. Their names are their methods and URLs.
    pub fn unserved_requests(&self, limit: usize) -> Result<Vec<StoredReference<'_>>> {
        let mut names = BTreeSet::new();
        for layer in self.layers().iter().map(|place| &place.layer) {
            for start in ["/", "{?}", "GET ", "POST ", "PUT ", "PATCH ", "DELETE ", "HEAD ", "OPTIONS "] {
                for row in layer.names_with_prefix(start)? {
                    names.insert(layer.names.text.get(row)?);
                }
            }
        }
        let mut found = Vec::new();
        for name in names {
            found
                .extend(self.unresolved_named(name, limit)?.into_iter().filter(|site| site.via == Some(Wire::Request)));
        }
        Ok(found)
    }

    /// Every pattern of every route, in all repositories.
    pub fn routes(&self) -> Result<Vec<StoredRoute<'_>>> {
        let mut found = Vec::new();
        for place in self.layers() {
            let Some(table) = &place.layer.routes else { continue };
            let mut row = 0;
            while row < table.rows {
                let edge_file = table.edge_file.get(row)?;
                let end = partition_point(table.rows, |row| Ok(table.edge_file.get(row)? <= edge_file))?.max(row + 1);
                if let Some(file) = self.current_file(place, edge_file)? {
                    self.push_routes(table, file, row..end, &mut found)?;
                }
                row = end;
            }
        }
        Ok(found)
    }

    /// The patterns of the routes that a file declares.
    pub fn routes_in(&self, file: FileId) -> Result<Vec<StoredRoute<'_>>> {
        self.routes_between(file, 0..u32::MAX)
    }

    /// The patterns of one route; none for another symbol.
    pub fn routes_of(&self, symbol: SymbolId) -> Result<Vec<StoredRoute<'_>>> {
        let file = self.file_of(symbol)?;
        let position = symbol.row - self.symbols_in(file)?.next().map_or(0, |first| first.row);
        self.routes_between(file, position..position + 1)
    }

    /// Whether a symbol is a declaration that looks like a route and turned out to be on no router. Answers omit it.
    pub fn is_idle(&self, symbol: SymbolId) -> Result<bool> {
        Ok(self.symbol_kind(symbol)? == SymbolKind::Route && self.routes_of(symbol)?.is_empty())
    }

    /// A file's symbols by start, without the idle ones.
    pub fn shown_symbols(&self, file: FileId) -> Result<Vec<StoredSymbol<'_>>> {
        let mut symbols = Vec::new();
        for id in self.symbols_in(file)? {
            if !self.is_idle(id)? {
                symbols.push(self.symbol(id)?);
            }
        }
        Ok(symbols)
    }

    fn routes_between(&self, file: FileId, positions: Range<u32>) -> Result<Vec<StoredRoute<'_>>> {
        let mut found = Vec::new();
        if let Some((place, edge_file)) = self.edges_of(file)?
            && let Some(table) = &place.layer.routes
        {
            let first_from = |position: u32| {
                partition_point(table.rows, |row| {
                    Ok((table.edge_file.get(row)?, table.symbol.get(row)?) < (edge_file, position))
                })
            };
            self.push_routes(table, file, first_from(positions.start)?..first_from(positions.end)?, &mut found)?;
        }
        Ok(found)
    }

    fn push_routes<'a>(
        &self,
        table: &'a Routes,
        file: FileId,
        rows: Range<u32>,
        found: &mut Vec<StoredRoute<'a>>,
    ) -> Result<()> {
        for row in rows {
            if let Some(symbol) = self.nth_symbol(file, table.symbol.get(row)?)? {
                let [is_whole, takes_rest, is_inline] = unpack_route(table.flags.get(row)?);
                found.push(StoredRoute { symbol, label: table.label.get(row)?, is_whole, takes_rest, is_inline });
            }
        }
        Ok(())
    }
}
