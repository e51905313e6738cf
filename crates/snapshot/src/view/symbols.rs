//! Symbols: by id, key, name and place.

use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;
use snapdex_model::{Span, Symbol, SymbolKey, SymbolKind, Visibility, qualify};

use super::{FileId, RepositoryId, SymbolId, View, ViewLayer};
use crate::layer::flags::unpack_symbol;
use crate::table::partition_point;
use crate::text::Passages;
use crate::{Error, Result};

/// A name whose list of symbols has more bytes than this is worth remembering the declarations of.
const CROWDED_LIST_SIZE: usize = 64;

/// The rows of a layer's declarations, by the rows of their crowded names. Each of the namesakes may ask for them.
#[derive(Default)]
struct Declarations(Mutex<FxHashMap<u32, Vec<u32>>>);

/// A definition. The fields mean what those of [`Symbol`] do.
#[derive(Debug, Clone, Copy)]
pub struct StoredSymbol<'a> {
    /// Its id in the view.
    pub id: SymbolId,
    /// Its file.
    pub file: FileId,
    /// Its stable key.
    pub key: SymbolKey,
    /// The bare name.
    pub name: &'a str,
    /// The names that qualify it, joined by `.`.
    pub container: &'a str,
    /// What it is.
    pub kind: SymbolKind,
    /// Who may use it.
    pub visibility: Visibility,
    /// Whether the text marks it as a test. Its file's traits may do so too.
    pub is_test: bool,
    /// Whether it only declares what is defined elsewhere.
    pub is_declaration: bool,
    /// Whether a decorator, attribute or annotation is applied to it.
    pub is_decorated: bool,
    /// The symbol that encloses it.
    pub parent: Option<SymbolId>,
    /// The whole definition.
    pub span: Span,
    /// Where the name starts.
    pub name_offset: u32,
    /// The header.
    pub signature: Span,
    /// The doc comment, with its markers.
    pub doc: Span,
    /// The line of the name.
    pub line: u32,
    /// The first line.
    pub start_line: u32,
    /// The last line.
    pub end_line: u32,
    /// Cyclomatic complexity.
    pub complexity: u16,
}

impl StoredSymbol<'_> {
    /// The container and the name.
    pub fn qualified_name(&self) -> String {
        qualify(self.container, self.name)
    }
}

impl View {
    /// The symbol with this id. A route is named by its first whole pattern.
    pub fn symbol(&self, id: SymbolId) -> Result<StoredSymbol<'_>> {
        let mut symbol = self.symbol_as_parsed(id)?;
        if symbol.kind == SymbolKind::Route
            && let Some(route) = self.routes_of(id)?.first()
        {
            symbol.name = route.label;
        }
        Ok(symbol)
    }

    fn symbol_as_parsed(&self, id: SymbolId) -> Result<StoredSymbol<'_>> {
        let (layer, row) = (&self.layer(id.layer)?.layer, id.row);
        let table = &layer.symbols;
        let file = self.file_of(id)?;
        let flags = unpack_symbol(table.flags.get(row)?);
        let (visibility, [is_test, is_declaration, is_decorated]) =
            flags.ok_or_else(|| table.flags.malformed("a visibility is unknown"))?;
        let (start, start_line) = (table.start.get(row)?, table.start_line.get(row)?);
        let span = |offset: i32, size: u16| {
            let start = if size == 0 { 0 } else { start.wrapping_add_signed(offset) };
            Span { start, end: start.saturating_add(size.into()) }
        };
        Ok(StoredSymbol {
            id,
            file,
            key: SymbolKey(table.key.get(row)?),
            name: layer.names.text.get(table.name.get(row)?)?,
            container: layer.names.text.get(table.container.get(row)?)?,
            kind: self.symbol_kind(id)?,
            visibility,
            is_test,
            is_declaration,
            is_decorated,
            parent: self.parent(file, id)?,
            span: Span { start, end: start.wrapping_add_signed(table.size.get(row)?) },
            name_offset: start.wrapping_add_signed(table.name_offset.get(row)?),
            signature: span(table.signature_offset.get(row)?, table.signature_size.get(row)?),
            doc: span(table.doc_offset.get(row)?, table.doc_size.get(row)?),
            line: start_line.wrapping_add_signed(table.line.get(row)?),
            start_line,
            end_line: start_line.wrapping_add_signed(table.end_line.get(row)?),
            complexity: table.complexity.get(row)?,
        })
    }

    /// A symbol's kind alone.
    pub fn symbol_kind(&self, id: SymbolId) -> Result<SymbolKind> {
        let kinds = &self.layer(id.layer)?.layer.symbols.kind;
        SymbolKind::from_code(kinds.get(id.row)?).ok_or_else(|| kinds.malformed("a symbol's kind is unknown"))
    }

    /// A symbol's file alone.
    pub fn file_of(&self, id: SymbolId) -> Result<FileId> {
        Ok(FileId { layer: id.layer, row: self.layer(id.layer)?.layer.files.symbols_end.row_holding(id.row)? })
    }

    /// A file's symbols by start, each after its parent.
    pub fn symbols_in(&self, file: FileId) -> Result<impl ExactSizeIterator<Item = SymbolId> + Clone + use<>> {
        Ok(self.layer(file.layer)?.layer.symbols_of(file.row)?.map(move |row| SymbolId { layer: file.layer, row }))
    }

    /// A file's symbols as the parser gave them, to write them to another layer.
    pub fn parsed_symbols(&self, file: FileId) -> Result<Vec<Symbol>> {
        let (path, ids) = (self.path(file)?, self.symbols_in(file)?);
        let first = ids.clone().next().map_or(0, |id| id.row);
        let parsed = |stored: StoredSymbol<'_>| Symbol {
            local_key: stored.key.local_in(path),
            name: stored.name.into(),
            container: stored.container.into(),
            kind: stored.kind,
            visibility: stored.visibility,
            is_test: stored.is_test,
            is_declaration: stored.is_declaration,
            is_decorated: stored.is_decorated,
            parent: stored.parent.and_then(|parent| parent.row.checked_sub(first)),
            span: stored.span,
            name_offset: stored.name_offset,
            signature: stored.signature,
            doc: stored.doc,
            line: stored.line,
            start_line: stored.start_line,
            end_line: stored.end_line,
            complexity: stored.complexity,
        };
        ids.map(|id| self.symbol_as_parsed(id).map(parsed)).collect()
    }

    /// The symbol with `key` in a repository.
    pub fn symbol_with_key(&self, repository: RepositoryId, key: SymbolKey) -> Result<Option<SymbolId>> {
        for place in self.layers_of(repository).rev() {
            if let Some(row) = place.layer.find_symbol(key)? {
                return Ok(place.shows_symbol(row)?.then_some(SymbolId { layer: place.index, row }));
            }
        }
        Ok(None)
    }

    /// The symbols called exactly `name`, in all repositories.
    pub fn symbols_named(&self, name: &str) -> Result<Vec<SymbolId>> {
        self.each_symbol_named(name)?.collect()
    }

    /// The same one at a time, for a caller that may need only the first of thousands.
    pub fn each_symbol_named(&self, name: &str) -> Result<impl Iterator<Item = Result<SymbolId>> + use<'_>> {
        let mut lists = Vec::new();
        for place in self.layers() {
            if let Some(name) = place.layer.find_name(name)? {
                lists.push((place, place.layer.names.symbols.list(name)?));
            }
        }
        Ok(lists.into_iter().flat_map(|(place, rows)| rows.filter_map(|row| place.shown_symbol(row).transpose())))
    }

    /// Those of the symbols called `name` that are declarations.
    pub fn declarations_named(&self, name: &str) -> Result<Vec<SymbolId>> {
        let mut found = Vec::new();
        for place in self.layers() {
            let Some(name) = place.layer.find_name(name)? else { continue };
            let (names, mut rows) = (&place.layer.names, Vec::new());
            let is_crowded = names.symbols.get(name)?.len() > CROWDED_LIST_SIZE;
            let memo =
                is_crowded.then(|| place.layer.cached(|| Ok::<_, Error>(Declarations::default()))).transpose()?;
            let known = || memo.as_ref().map(|memo| memo.0.lock().unwrap_or_else(PoisonError::into_inner));
            if let Some(remembered) = known().and_then(|known| known.get(&name).cloned()) {
                rows = remembered;
            } else {
                for row in names.symbols.list(name)? {
                    rows.extend(self.shape(SymbolId { layer: place.index, row })?.is_declaration.then_some(row));
                }
                known().into_iter().for_each(|mut known| _ = known.insert(name, rows.clone()));
            }
            for row in rows {
                found.extend(place.shown_symbol(row)?);
            }
        }
        Ok(found)
    }

    /// The symbols of a file that have this container.
    pub fn symbols_contained(&self, file: FileId, container: &str) -> Result<Vec<SymbolId>> {
        let layer = &self.layer(file.layer)?.layer;
        let Some(name) = layer.find_name(container)? else { return Ok(Vec::new()) };
        let containers = layer.symbols.container.read(layer.symbols_of(file.row)?)?;
        Ok(self.symbols_in(file)?.zip(containers).filter(|&(_, found)| found == name).map(|(id, _)| id).collect())
    }

    /// The innermost symbol whose span holds the byte at `offset`.
    pub fn symbol_at_offset(&self, file: FileId, offset: u32) -> Result<Option<SymbolId>> {
        let table = &self.layer(file.layer)?.layer.symbols;
        let is_open = |row| Ok(offset < table.start.get(row)?.wrapping_add_signed(table.size.get(row)?));
        self.innermost(file, |row| Ok(table.start.get(row)? <= offset), is_open)
    }

    /// The innermost symbol whose lines include `line`.
    pub fn symbol_at_line(&self, file: FileId, line: u32) -> Result<Option<SymbolId>> {
        let table = &self.layer(file.layer)?.layer.symbols;
        let is_open = |row| Ok(line <= table.start_line.get(row)?.wrapping_add_signed(table.end_line.get(row)?));
        self.innermost(file, |row| Ok(table.start_line.get(row)? <= line), is_open)
    }

    fn innermost(
        &self,
        file: FileId,
        has_started: impl Fn(u32) -> Result<bool>,
        is_open: impl Fn(u32) -> Result<bool>,
    ) -> Result<Option<SymbolId>> {
        let rows = self.layer(file.layer)?.layer.symbols_of(file.row)?;
        let started = partition_point(rows.len() as u32, |index| has_started(rows.start + index))?;
        let mut symbol = started.checked_sub(1).map(|last| SymbolId { layer: file.layer, row: rows.start + last });
        while let Some(id) = symbol
            && (!is_open(id.row)? || self.holds_no_code(id)?)
        {
            symbol = self.parent(file, id)?;
        }
        Ok(symbol)
    }

    /// A route that comes from its file's place has no text, and one that only looks like a route is not there.
    fn holds_no_code(&self, id: SymbolId) -> Result<bool> {
        Ok(self.symbol_kind(id)? == SymbolKind::Route
            && (self.symbol_as_parsed(id)?.span.is_empty() || self.is_idle(id)?))
    }

    /// A parent always comes before its child, so that walking up ends even in a damaged table.
    fn parent(&self, file: FileId, id: SymbolId) -> Result<Option<SymbolId>> {
        let layer = &self.layer(id.layer)?.layer;
        let row = match layer.symbols.parent.get(id.row)? {
            0 => return Ok(None),
            distance => id.row.wrapping_sub(distance),
        };
        Ok((layer.symbols_of(file.row)?.start..id.row).contains(&row).then_some(SymbolId { row, ..id }))
    }

    /// The symbol at `position` in a file's list.
    pub(crate) fn nth_symbol(&self, file: FileId, position: u32) -> Result<Option<SymbolId>> {
        let mut rows = self.layer(file.layer)?.layer.symbols_of(file.row)?;
        Ok(rows.nth(position as usize).map(|row| SymbolId { layer: file.layer, row }))
    }

    /// The symbol of the passage in `row`, which lies in `file`.
    pub fn symbol_of_passage(&self, file: FileId, passages: &Passages, row: u32) -> Result<Option<SymbolId>> {
        match passages.symbol.get(row)?.checked_sub(1).map_or(Ok(None), |position| self.nth_symbol(file, position))? {
            Some(id) if self.is_idle(id)? => self.parent(file, id),
            symbol => Ok(symbol),
        }
    }
}

impl ViewLayer {
    /// Appends the current symbols whose name is in `row` of this layer's `names`.
    pub fn push_symbols_named(&self, row: u32, found: &mut Vec<SymbolId>) -> Result<()> {
        for row in self.layer.names.symbols.list(row)? {
            found.extend(self.shown_symbol(row)?);
        }
        Ok(())
    }

    fn shown_symbol(&self, row: u32) -> Result<Option<SymbolId>> {
        Ok(self.shows_symbol(row)?.then_some(SymbolId { layer: self.index, row }))
    }
}
