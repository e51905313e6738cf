//! The modes `semantic` and `similar`, which rank by vectors alone.

mod embedder;
mod index;
mod nearest;

use snapdex_analysis::code::place_of;
use snapdex_analysis::scan::Selection;
use snapdex_snapshot::{StoredSymbol, View};

pub(super) use self::nearest::{Nearest, Target};
use super::{Hit, Mode, Request, Search, Summary, auto};
use crate::text::clip;
use crate::{Answer, Context, Error, Models, Result, Scope};

/// This much of a symbol's text makes the query when `similar` has to rank by words.
const MAX_FALLBACK_CHARACTERS: usize = 400;

pub(super) fn search(
    context: &Context,
    selection: &Selection,
    request: &Request,
    scope: &Scope,
) -> Result<Answer<Search>> {
    let query = request.query.trim();
    let (target, mut notes) = match request.mode {
        Mode::Similar => example(selection, query)?,
        _ => (Target::Question(query), Vec::new()),
    };
    let mut answer = match Nearest::find(context, selection, target, |_| true) {
        Ok(nearest) => {
            let hits =
                scope.page(&nearest.symbols).map(|(symbol, score)| Hit::of_symbol(selection.view, symbol, *score));
            notes.extend(nearest.notes);
            Answer::new(Summary::of(request.mode), hits.collect::<Result<_>>()?, nearest.symbols.len())
        }
        Err(error) => {
            notes.push(fallback_note(error)?);
            by_words(context, selection, target, scope)?
        }
    };
    answer.notes.extend(notes);
    Ok(answer)
}

/// What to say when vectors can't be had. Any other error, such as damage to the snapshot, stays an error.
pub(super) fn fallback_note(error: Error) -> Result<String> {
    match error {
        Error::Analysis(snapdex_analysis::Error::Unavailable { cause, remedy }) => {
            Ok(format!("ranked by words alone: {cause}. {remedy}"))
        }
        Error::Model(cause @ snapdex_embed::Error::Endpoint { .. }) => Ok(format!("ranked by words alone: {cause}")),
        error => Err(error),
    }
}

/// The symbol that the query names. Text with spaces that names none is a piece of code.
fn example<'a>(selection: &Selection<'a>, query: &'a str) -> Result<(Target<'a>, Vec<String>)> {
    match selection.lookup.symbol(query) {
        Ok(chosen) => {
            let name = chosen.symbol.qualified_name();
            let note = format!("compared with {name} at {}", place_of(selection.view, &chosen.symbol)?);
            Ok((Target::Symbol(chosen.symbol), std::iter::once(note).chain(chosen.note).collect()))
        }
        Err(snapdex_analysis::Error::NotFound { .. } | snapdex_analysis::Error::Argument { .. })
            if query.contains(char::is_whitespace) =>
        {
            Ok((Target::Code(query), Vec::new()))
        }
        Err(error) => Err(error.into()),
    }
}

fn by_words(context: &Context, selection: &Selection, target: Target, scope: &Scope) -> Result<Answer<Search>> {
    let query = match target {
        Target::Question(text) | Target::Code(text) => text.to_owned(),
        Target::Symbol(symbol) => clip(&gist_text(selection.view, &symbol)?, MAX_FALLBACK_CHARACTERS).into_owned(),
    };
    let without_models = Context { models: Models::default(), ..context.clone() };
    auto::rank(&without_models, selection, &query, |mut ranking| {
        let mut results = std::mem::take(&mut ranking.results);
        results.retain(|ranked| ranked.symbol.is_none_or(|symbol| !target.is(&symbol)));
        let hits = scope.page(&results).map(|ranked| ranking.place(ranked)).collect::<Result<_>>()?;
        Ok(Answer::new(Summary::of(Mode::Auto), hits, results.len()))
    })
}

/// What a neural model is shown of a symbol.
pub(super) fn gist_text(view: &View, symbol: &StoredSymbol) -> Result<String> {
    Ok(view.with_gist(symbol, |gist| gist.to_string())?)
}
