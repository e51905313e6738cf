//! Joins commits and today's functions, for rankings. A file whose lines can't be followed has none.

use snapdex_analysis::code::is_product;
use snapdex_snapshot::{FileId, RepositoryId, StoredSymbol};

use super::lines::{Alignment, touches};
use crate::{Context, Result};

/// A function that still has lines of a commit.
pub(crate) struct Touched<'a> {
    pub symbol: StoredSymbol<'a>,
    /// Whether the commit wrote all of it.
    pub is_new: bool,
}

/// The innermost functions of the project's own code that the commit of this age changed.
pub(crate) fn functions(context: &Context, repository: RepositoryId, age: u32) -> Result<Vec<Touched<'_>>> {
    let (view, mut found) = (&context.view, Vec::<Touched>::new());
    let Some(history) = context.history(repository) else { return Ok(found) };
    for change in history.changes_in(age)? {
        let path = history.current_path(&change)?;
        let Some(file) = path.map(|path| view.file_at(repository, path)).transpose()?.flatten() else { continue };
        let file = view.file(file)?;
        if !is_product(file.traits) || view.symbols_in(file.id)?.len() == 0 {
            continue;
        }
        let Some(alignment) = Alignment::if_at_hand(context, history, &file)? else { continue };
        for changed in alignment.lines_of(age)? {
            let mut line = changed.start + 1;
            while line <= changed.end.max(changed.start + 1).min(file.lines) {
                let symbol = function_at(context, file.id, line)?;
                line = symbol.map_or(line, |symbol| symbol.end_line.max(line)) + 1;
                let Some(symbol) = symbol.filter(|symbol| !symbol.is_test) else { continue };
                let lines = symbol.start_line.saturating_sub(1)..symbol.end_line;
                if touches(&changed, &lines) && found.iter().all(|known| known.symbol.id != symbol.id) {
                    found
                        .push(Touched { symbol, is_new: changed.start <= lines.start && lines.end <= changed.end + 1 });
                }
            }
        }
    }
    Ok(found)
}

fn function_at(context: &Context, file: FileId, line: u32) -> Result<Option<StoredSymbol<'_>>> {
    let mut next = context.view.symbol_at_line(file, line)?;
    while let Some(id) = next {
        let symbol = context.view.symbol(id)?;
        if symbol.kind.is_callable() {
            return Ok(Some(symbol));
        }
        next = symbol.parent;
    }
    Ok(None)
}
