//! A query that is a URL finds the route that serves it, and that route's handler, before anything else.

use snapdex_analysis::lookup::Lookup;
use snapdex_analysis::scan::Selection;
use snapdex_analysis::walk::Walker;
use snapdex_model::Wire;

use super::hit::Hit;
use super::{Request, Search};
use crate::{Answer, Context, Result, Scope};

/// Puts them before what `search` finds.
pub(super) fn before(
    context: &Context,
    selection: &Selection,
    request: &Request,
    scope: &Scope,
    search: impl FnOnce(&Scope) -> Result<Answer<Search>>,
) -> Result<Answer<Search>> {
    let (view, mut symbols) = (&context.view, Vec::new());
    for route in Lookup::new(context, scope.repo.as_deref())?.routes(&request.query)? {
        symbols.push(route);
        let links = Walker::new(context).callees(&[route], 1)?.links;
        for handler in links.iter().filter(|link| link.site.via == Some(Wire::Route)).filter_map(|link| link.target) {
            symbols.extend(Some(view.symbol(handler)?).filter(|it| symbols.iter().all(|known| known.id != it.id)));
        }
    }
    let symbols = selection.keep_own(symbols.into_iter().map(Ok))?;
    if symbols.is_empty() {
        return search(scope);
    }
    let mut answer = search(&Scope { offset: 0, limit: scope.end(), ..scope.clone() })?;
    let score = answer.results.first().map_or(0.0, |best| best.score) + 1.0;
    let mut hits = symbols.iter().map(|symbol| Hit::of_symbol(view, symbol, score)).collect::<Result<Vec<_>>>()?;
    let found = answer.results.len();
    answer
        .results
        .retain(|it| !hits.iter().any(|hit| (&hit.path, &hit.qualified_name) == (&it.path, &it.qualified_name)));
    answer.total += hits.len() + answer.results.len();
    answer.total -= found;
    hits.append(&mut answer.results);
    Ok(Answer { results: scope.page(hits).collect(), ..answer })
}
