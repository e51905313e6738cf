//! The modes `text` and `regex`: every matching line.

use std::collections::BTreeSet;

use snapdex_model::Span;
use snapdex_snapshot::{FileId, Layer, SymbolId, View, trigram};

use super::hit::{Line, shorten};
use super::pattern::Pattern;
use super::trigrams::Plan;
use super::{Hit, Mode, Request, Search, Selection, Summary};
use crate::{Answer, Context, Error, Result, Scope};

/// Lines after the page are counted until there are this many.
const MOST_COUNTED_BEYOND_PAGE: usize = 10_000;
const FILES_PER_BATCH: usize = 256;
/// Fewer files than this are read sooner than another thread wakes.
const FILES_PER_THREAD: usize = 8;
/// Reading a file costs more than reading this many bytes of postings.
const POSTING_BYTES_PER_FILE: usize = 4_000;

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

/// The files that may hold `text`, those of the product first.
pub(crate) fn files_holding(selection: &Selection, text: &str) -> Result<Vec<FileId>> {
    candidates(selection, &compile(&regex::escape(text), false)?.plan)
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
    let files = candidates(selection, &pattern.plan)?;
    // An agent refines a pattern over the same few files. A wide scan would only empty the cache.
    let read = |file| match files.len() {
        ..=FILES_PER_BATCH => selection.view.span_text(file, Span { start: 0, end: u32::MAX }),
        _ => selection.view.text(file),
    };
    for batch in files.chunks(FILES_PER_BATCH) {
        if answer.total >= scope.end().saturating_add(MOST_COUNTED_BEYOND_PAGE) {
            answer.summary.uncounted = true;
            answer.notes.push("counting stopped early: page on, or narrow the pattern or the path".to_owned());
            break;
        }
        let wanted = scope.end().saturating_sub(answer.total);
        let scan =
            |&file: &FileId| context.stop.check().and_then(|()| scan(selection, pattern, file, &read(file)?, wanted));
        let scanned: Result<Vec<_>> = if batch.len() < 2 * FILES_PER_THREAD {
            batch.iter().map(scan).collect()
        } else {
            crate::parallel::map(batch, scan)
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
    file: FileId,
    text: &str,
    wanted: usize,
) -> Result<(Vec<Match>, usize)> {
    let (mut matches, mut count) = (Vec::new(), 0);
    for line in pattern.lines(text) {
        if count >= wanted && selection.filter.kinds().is_empty() {
            count += 1;
            continue;
        }
        let source = &text[line.range.clone()];
        // A match in a definition's indentation belongs to that definition.
        let offset = line.offset.max(line.range.end - source.trim_start().len());
        let symbol = enclosing(selection.view, file, offset as u32)?;
        if selection.has_kind_of(symbol)? {
            count += 1;
            if count <= wanted {
                let line = Line { line: line.number, text: shorten(source, line.offset - line.range.start) };
                matches.push(Match { file, symbol, line });
            }
        }
    }
    Ok((matches, count))
}

/// The innermost definition, though `self.name = name` is a line of its method more than of the field.
fn enclosing(view: &View, file: FileId, offset: u32) -> Result<Option<SymbolId>> {
    let Some(id) = view.symbol_at_offset(file, offset)? else { return Ok(None) };
    let parent = if view.symbol_kind(id)?.is_value() { view.symbol(id)?.parent } else { None };
    Ok(Some(match parent {
        Some(parent) if view.symbol_kind(parent)?.is_callable() => parent,
        _ => id,
    }))
}

/// The files that could match: a project's own first, then its tests, then what it generates or copies.
fn candidates(selection: &Selection, plan: &Plan) -> Result<Vec<FileId>> {
    let mut files = Vec::new();
    for place in selection.layers() {
        let rows = rows_meeting(&place.layer, plan, None)?.unwrap_or_else(|| (0..place.layer.files.rows).collect());
        for id in rows.into_iter().map(|row| FileId { layer: place.index, row }) {
            if selection.has_file(id)? {
                let (traits, path) = (selection.view.traits(id)?, selection.view.path(id)?);
                files.push((traits.is_generated || traits.is_vendored, traits.is_test, place.repository, path, id));
            }
        }
    }
    files.sort_unstable();
    Ok(files.into_iter().map(|(.., id)| id).collect())
}

/// Narrows `rows`, where `None` stands for every file. Some that do not meet the plan may stay.
fn rows_meeting(layer: &Layer, plan: &Plan, mut rows: Option<Vec<u32>>) -> Result<Option<Vec<u32>>> {
    match plan {
        Plan::Trigram(bytes) => Ok(Some(layer.files_with_trigram(trigram(*bytes), |listed| match rows {
            None => listed.collect(),
            Some(rows) if listed.byte_len() > rows.len() * POSTING_BYTES_PER_FILE => rows,
            Some(mut rows) => {
                let mut listed = listed.peekable();
                rows.retain(|row| {
                    while listed.next_if(|other| other < row).is_some() {}
                    listed.peek() == Some(row)
                });
                rows
            }
        })?)),
        Plan::All(members) => {
            let cost = |member: &Plan| match member {
                Plan::Trigram(bytes) => layer.files_with_trigram(trigram(*bytes), |listed| listed.byte_len()),
                _ => Ok(usize::MAX),
            };
            let mut members = members.iter().map(|member| Ok((cost(member)?, member))).collect::<Result<Vec<_>>>()?;
            members.sort_by_key(|&(cost, _)| cost);
            for (_, member) in members {
                rows = rows_meeting(layer, member, rows)?;
            }
            Ok(rows)
        }
        Plan::Any(members) => {
            let mut union = BTreeSet::new();
            for member in members {
                let Some(found) = rows_meeting(layer, member, rows.clone())? else { return Ok(None) };
                union.extend(found);
            }
            Ok(Some(union.into_iter().collect()))
        }
    }
}
