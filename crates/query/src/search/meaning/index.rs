//! One layer's vectors: those that it stores, or for a layer in memory, ones that are made when first needed.

use std::ops::Range;
use std::sync::Arc;

use snapdex_analysis::scan::Selection;
use snapdex_embed::{BoxedError, MemoryIndex, VECTOR_FOLDER, VectorFilter, VectorIndex, VectorRow};
use snapdex_model::SymbolKey;
use snapdex_snapshot::text::Gist;
use snapdex_snapshot::{FileId, StoredSymbol, SymbolId, ViewLayer};

use super::embedder::Embedder;
use crate::{Error, Result};

/// Someone waits for a query, so it sends no more than this to an endpoint.
const MAX_SYMBOLS_FOR_ENDPOINT: usize = 512;
const SYMBOLS_BETWEEN_CHECKS: usize = 64;

pub(super) struct LayerIndex {
    vectors: Box<dyn VectorIndex>,
    /// How many symbols should have a vector and have none.
    pub left_out: usize,
}

impl LayerIndex {
    /// The layer keeps it for later requests. Stored files are verified before the store sees them.
    pub fn of(place: &ViewLayer, embedder: &Embedder) -> Result<Arc<Self>> {
        place.layer.cached(|| {
            let part = place.layer.part();
            match (&embedder.context.services.vectors, part.folder()) {
                (Some(store), Some(folder)) if part.verified_folder(VECTOR_FOLDER)?.is_some() => {
                    Ok(Self { vectors: store.open(folder).map_err(unreadable(place))?, left_out: 0 })
                }
                _ => Self::build(place, embedder),
            }
        })
    }

    fn build(place: &ViewLayer, embedder: &Embedder) -> Result<Self> {
        let (view, mut symbols) = (&embedder.context.view, Vec::new());
        for row in 0..place.layer.symbols.rows {
            let symbol = view.symbol(SymbolId { layer: place.index, row })?;
            if Gist::is_indexed(symbol.kind, view.traits(symbol.file)?) {
                symbols.push(symbol);
            }
        }
        let most = if embedder.model.is_static() { usize::MAX } else { MAX_SYMBOLS_FOR_ENDPOINT };
        let left_out = symbols.len().saturating_sub(most);
        symbols.truncate(most);

        let mut index = MemoryIndex::default();
        for symbols in symbols.chunks(SYMBOLS_BETWEEN_CHECKS) {
            embedder.context.stop.check()?;
            for (symbol, vector) in symbols.iter().zip(embedder.symbols(symbols)?) {
                let row = VectorRow { key: symbol.key.0, file: symbol.file.row, kind: symbol.kind.code() };
                if let Some(vector) = vector.and_then(|vector| embedder.model.description.shorten(vector)) {
                    index.push(row, vector);
                }
            }
        }
        Ok(Self { vectors: Box::new(index), left_out })
    }

    /// The selection's symbols in this layer that are nearest to `query`, with their cosines.
    pub fn search<'a>(
        &self,
        place: &ViewLayer,
        selection: &Selection<'a>,
        query: &[f32],
        limit: usize,
    ) -> Result<Vec<(StoredSymbol<'a>, f32)>> {
        let kinds = Some(selection.filter.kinds()).filter(|kinds| !kinds.is_empty());
        let kinds = kinds.map(|kinds| kinds.iter().map(|kind| kind.code()).collect());
        let filter = VectorFilter { files: selected_files(place, selection)?, kinds };
        let mut symbols = Vec::new();
        for found in self.vectors.search(query, &filter, limit).map_err(unreadable(place))? {
            let row = place.layer.find_symbol(SymbolKey(found.row.key))?;
            let row = row.ok_or_else(|| unreadable(place)("a vector belongs to no symbol".into()))?;
            symbols.push((selection.view.symbol(SymbolId { layer: place.index, row })?, found.cosine));
        }
        Ok(symbols)
    }

    pub fn vector(&self, place: &ViewLayer, key: SymbolKey) -> Result<Option<Vec<f32>>> {
        self.vectors.vector(key.0).map_err(unreadable(place))
    }
}

/// The rows of the files that are selected and not hidden; `None` if that is all of them.
fn selected_files(place: &ViewLayer, selection: &Selection) -> Result<Option<Vec<Range<u32>>>> {
    if !place.is_covered() && !selection.filter.narrows_files() {
        return Ok(None);
    }
    let mut ranges: Vec<Range<u32>> = Vec::new();
    for row in 0..place.layer.files.rows {
        if selection.has_file(FileId { layer: place.index, row })? {
            match ranges.last_mut() {
                Some(last) if last.end == row => last.end += 1,
                _ => ranges.push(row..row + 1),
            }
        }
    }
    Ok(Some(ranges))
}

fn unreadable(place: &ViewLayer) -> impl Fn(BoxedError) -> Error {
    |cause| {
        let folder = place.layer.part().folder().unwrap_or("".as_ref());
        snapdex_snapshot::Error::malformed(&folder.join(VECTOR_FOLDER), cause).into()
    }
}
