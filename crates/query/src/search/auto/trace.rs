//! Finds the frames of a stack trace in the index.

use snapdex_analysis::scan::Selection;
use snapdex_snapshot::{FileId, SymbolId, View};
use snapdex_syntax::trace::{Frame, MAX_FRAMES};

use crate::Result;

/// The frames that lie in the selection. Each is in the file whose path ends most like its own.
pub(super) fn locate(selection: &Selection, frames: &[Frame]) -> Result<Vec<(FileId, Option<SymbolId>)>> {
    let mut files: Vec<(usize, Vec<FileId>)> = vec![(1, Vec::new()); frames.len()];
    for place in selection.layers().filter(|_| !frames.is_empty()) {
        for file in (0..place.layer.files.rows).map(|row| FileId { layer: place.index, row }) {
            let path = selection.view.path(file)?;
            let name = path.rsplit('/').next().unwrap_or(path);
            for (frame, (most, best)) in frames.iter().zip(&mut files).filter(|(frame, _)| frame.path.ends_with(name)) {
                let shared =
                    path.rsplit('/').zip(frame.path.rsplit('/')).take_while(|(own, other)| own == other).count();
                if shared >= *most && selection.has_file(file)? {
                    best.retain(|_| shared == *most);
                    best.push(file);
                    *most = shared;
                }
            }
        }
    }
    let mut places = Vec::new();
    for (frame, (shared, files)) in frames.iter().zip(files) {
        for file in files.into_iter().take(MAX_FRAMES) {
            let path = selection.view.path(file)?;
            // A file's name alone is weak evidence: a library that is not indexed may have one like it.
            let is_sure = shared > 1 || !path.contains('/') || !frame.path.contains('/');
            let named = named_function(selection.view, file, frame)?;
            let symbol = named.or(selection.view.symbol_at_line(file, frame.line)?);
            if (is_sure || named.is_some()) && selection.has_kind_of(symbol)? && !places.contains(&(file, symbol)) {
                places.push((file, symbol));
            }
        }
    }
    places.truncate(MAX_FRAMES);
    Ok(places)
}

/// The name counts for more than the line, since a trace may come from another version of the code.
fn named_function(view: &View, file: FileId, frame: &Frame) -> Result<Option<SymbolId>> {
    let Some(name) = &frame.function else { return Ok(None) };
    let mut nearest = None;
    for id in view.symbols_named(name)?.into_iter().filter(|id| id.layer == file.layer) {
        let symbol = view.symbol(id)?;
        let distance = symbol.start_line.saturating_sub(frame.line) + frame.line.saturating_sub(symbol.end_line);
        if symbol.file == file && nearest.is_none_or(|(least, _)| distance < least) {
            nearest = Some((distance, id));
        }
    }
    Ok(nearest.map(|(_, id)| id))
}
