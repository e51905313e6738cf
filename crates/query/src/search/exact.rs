//! The modes `text` and `regex`: every matching line.

use snapdex_analysis::scan::Selection;
use snapdex_analysis::scan::{Holder, Pattern, holders};
use snapdex_snapshot::{FileId, SymbolId, View};

use super::hit::{Line, shorten};
use super::{Hit, Mode, Request, Search, Summary};
use crate::{Answer, Context, Error, Result, Scope};

/// Lines after the page are counted until there are this many.
const MOST_COUNTED_BEYOND_PAGE: usize = 10_000;
const MOST_FRAMES_KEPT: usize = 256;
const FILES_PER_BATCH: usize = 256;
/// Fewer files than this are read sooner than another thread wakes.
const FILES_PER_THREAD: usize = 8;

struct Match {
    file: FileId,
    symbol: Option<SymbolId>,
    line: Line,
}

pub(super) fn search(
    context: &Context,
    selection: &Selection,
    request: &Request,
    scope: &Scope,
) -> Result<Answer<Search>> {
    let expression = if request.mode == Mode::Text { regex::escape(&request.query) } else { request.query.clone() };
    find(context, selection, &compile(&expression, request.ignore_case)?, request.mode, scope)
}

/// The lines that hold `text`.
pub(super) fn search_text(
    context: &Context,
    selection: &Selection,
    text: &str,
    scope: &Scope,
) -> Result<Answer<Search>> {
    find(context, selection, &compile(&regex::escape(text), false)?, Mode::Text, scope)
}

fn compile(expression: &str, ignore_case: bool) -> Result<Pattern> {
    Pattern::new(expression, ignore_case).map_err(|error| Error::argument("query", error.to_string()))
}

fn find(
    context: &Context,
    selection: &Selection,
    pattern: &Pattern,
    mode: Mode,
    scope: &Scope,
) -> Result<Answer<Search>> {
    let mut answer = Answer::<Search>::new(Summary::of(mode), Vec::new(), 0);
    let files = holders(selection, &pattern.plan)?;
    // An agent refines a pattern over the same few files. A wide scan would only empty the cache.
    let keep = files.iter().map(|holder| holder.frames.len()).sum::<usize>() <= MOST_FRAMES_KEPT;
    for batch in files.chunks(FILES_PER_BATCH) {
        if answer.total >= scope.end().saturating_add(MOST_COUNTED_BEYOND_PAGE) {
            answer.summary.uncounted = true;
            answer.notes.push("counting stopped early: page on, or narrow the pattern or the path".to_owned());
            break;
        }
        let wanted = scope.end().saturating_sub(answer.total);
        let scan = |holder: &Holder| {
            context.stop.check()?;
            scan(selection, pattern, holder, keep, wanted)
        };
        let scanned: Result<Vec<_>> = if batch.len() < 2 * FILES_PER_THREAD {
            batch.iter().map(scan).collect()
        } else {
            snapdex_analysis::parallel::map(batch, scan)
        };
        for (matches, count) in scanned? {
            let on_page = matches.into_iter().skip(scope.offset.saturating_sub(answer.total));
            for found in on_page.take(scope.limit - answer.results.len()) {
                let symbol = found.symbol.map(|symbol| selection.view.symbol(symbol)).transpose()?;
                answer.results.push(Hit::of_line(selection.view, found.file, symbol.as_ref(), found.line)?);
            }
            answer.total += count;
        }
    }
    Ok(answer)
}

/// The first `wanted` matching lines of a file, and the number of all.
fn scan(
    selection: &Selection,
    pattern: &Pattern,
    &Holder { file, ref frames }: &Holder,
    keep: bool,
    wanted: usize,
) -> Result<(Vec<Match>, usize)> {
    let (mut matches, mut count) = (Vec::new(), 0);
    for &row in frames {
        let frame = selection.view.layer(file.layer)?.layer.frame(row, keep)?;
        for line in pattern.lines(&frame.text) {
            if count >= wanted && selection.filter.kinds().is_empty() {
                count += 1;
                continue;
            }
            let source = &frame.text[line.range.clone()];
            // A match in a definition's indentation belongs to that definition.
            let offset = line.offset.max(line.range.end - source.trim_start().len());
            let symbol = enclosing(selection.view, file, frame.offset.saturating_add(offset as u32))?;
            if selection.has_kind_of(symbol)? {
                count += 1;
                if count <= wanted {
                    let text = shorten(source, line.offset - line.range.start);
                    let line = Line { line: frame.line.saturating_add(line.number - 1), text };
                    matches.push(Match { file, symbol, line });
                }
            }
        }
    }
    Ok((matches, count))
}

/// The innermost definition, though `self.name = name` is a line of its method more than of the field.
pub(super) fn enclosing(view: &View, file: FileId, offset: u32) -> Result<Option<SymbolId>> {
    let Some(id) = view.symbol_at_offset(file, offset)? else { return Ok(None) };
    let parent = if view.symbol_kind(id)?.is_value() { view.symbol(id)?.parent } else { None };
    Ok(Some(match parent {
        Some(parent) if view.symbol_kind(parent)?.is_callable() => parent,
        _ => id,
    }))
}
