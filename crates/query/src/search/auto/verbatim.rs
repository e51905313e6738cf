//! Finds the places of a query that stands letter for letter in only a few: a flag, a key, a field's name or a URL.

use memchr::memmem::Finder;
use regex_syntax::hir::Hir;
use rustc_hash::FxHashSet;
use snapdex_analysis::code::is_product;
use snapdex_analysis::scan::{Plan, holders};
use snapdex_snapshot::View;
use snapdex_snapshot::text::Role;

use super::indexes::{Candidate, Indexes};
use super::question::Question;
use super::ranked::Ranked;
use super::signals::Signal;
use crate::Result;
use crate::search::exact::enclosing;
use crate::text::is_in_name;

/// A trigram is needed to find it.
const MIN_BYTES: usize = 3;
/// What the project's own files have in more definitions than this is common, and is ranked as words.
const MAX_PLACES: usize = 24;
/// No more than this many frames of text are read.
const MAX_FRAMES: usize = 64;
/// A word that the text index has in more passages than this, tests and documents included, is not looked for.
const MAX_FREQUENCY: u64 = 400;

/// Adds the definitions that hold `written`, unless it is plain prose or they are many.
pub(super) fn add_places(
    indexes: &Indexes,
    question: &Question,
    written: &str,
    candidates: &mut Vec<Candidate>,
) -> Result<()> {
    let (view, query) = (indexes.selection.view, unquoted(written));
    let is_meant = question.identifier.is_some() || query.len() < written.len();
    let is_like_code = query.contains(['=', '(', '[', '{', '<', '/', ':', '_']) || query.contains("--");
    let is_common = query.chars().all(is_in_name) && question.least_frequency() > MAX_FREQUENCY;
    if query.len() < MIN_BYTES || query.contains('\n') || is_common || !is_meant && !is_like_code {
        return Ok(());
    }
    let (finder, mut seen, mut places, mut frames) = (Finder::new(query), FxHashSet::default(), Vec::new(), 0);
    let files = holders(indexes.selection, &Plan::of(&Hir::literal(query.as_bytes())))?;
    if files.get(MAX_FRAMES).map_or(Ok(false), |holder| view.traits(holder.file).map(is_product))? {
        return Ok(());
    }
    // The project's own files come first, so tests and generated code get the places that those leave.
    for holder in files {
        frames += holder.frames.len();
        for &row in holder.frames.iter().filter(|_| frames <= MAX_FRAMES) {
            let frame = view.layer(holder.file.layer)?.layer.frame(row, true)?;
            let found = finder.find_iter(frame.text.as_bytes()).filter(|&at| stands_alone(&frame.text, at, query));
            for offset in found.take(8 * MAX_PLACES).map(|at| frame.offset.saturating_add(at as u32)) {
                let symbol = enclosing(view, holder.file, offset)?;
                if indexes.selection.has_kind_of(symbol)? && seen.insert((holder.file, symbol)) {
                    places.push((holder.file, symbol, offset));
                }
            }
        }
        if frames > MAX_FRAMES || places.len() > MAX_PLACES {
            if is_product(view.traits(holder.file)?) {
                return Ok(());
            }
            break;
        }
    }
    for (file, symbol, offset) in places.into_iter().take(MAX_PLACES) {
        let Some(position) = indexes.position_of(file) else { continue };
        let (passages, mut rows) = (&indexes.layers[position].1.passages, indexes.rows_of(file, symbol)?);
        while rows.len() > 1 && passages.start.get(rows.start + 1)? <= offset {
            rows.start += 1;
        }
        // Tests and documents quote a message whole, where the code that makes it has placeholders.
        if rows.is_empty() || !is_meant && passages.role_of(rows.start)? != Role::Code {
            continue;
        }
        if let Some(candidate) = indexes.add_one_of(candidates, file, rows.start..rows.start + 1) {
            candidate.verbatim = Some(offset);
        }
    }
    Ok(())
}

/// Generated code defines the very name that a schema in another language declares, and would win by that name.
pub(super) fn put_sources_first(view: &View, results: &mut [Ranked]) -> Result<()> {
    let is_source = |ranked: &&Ranked| {
        ranked.signals.get(Signal::Exact) > 0.0 && matches!(ranked.passage.role, Role::Code | Role::Prose)
    };
    let sources = results.iter().filter(is_source).map(|ranked| Ok(view.file(ranked.file)?.language));
    let sources = sources.collect::<Result<FxHashSet<_>>>()?;
    for ranked in results.iter_mut().filter(|ranked| ranked.passage.role == Role::Derived) {
        let file = view.file(ranked.file)?;
        if file.traits.is_generated && sources.iter().any(|&language| language != file.language) {
            ranked.signals.set(Signal::Identifier, 0.0);
        }
    }
    Ok(())
}

fn unquoted(query: &str) -> &str {
    let inside = |quote| query.strip_prefix(quote)?.strip_suffix(quote);
    ['"', '\'', '`'].into_iter().find_map(inside).unwrap_or(query)
}

/// Whether the match at `offset` is no part of a longer word.
fn stands_alone(text: &str, offset: usize, query: &str) -> bool {
    let is_letter = |letter: char| letter.is_ascii() && is_in_name(letter);
    let runs_back = query.starts_with(is_letter) && text[..offset].ends_with(is_letter);
    let runs_on = query.ends_with(is_letter) && text[offset + query.len()..].starts_with(is_letter);
    !runs_back && !runs_on
}
