//! Routes by a URL or a pattern, as in `GET /users/42` or `/users/{id}`.

use snapdex_frameworks::urls::{Served, Shape, Url, split_method};
use snapdex_model::wiring::{Pattern, Piece};
use snapdex_snapshot::{StoredRoute, StoredSymbol};

use super::Lookup;
use crate::code::is_product;
use crate::{Error, Result};

const NEAREST_ROUTES: usize = 5;

/// Whether a text can only be meant as a route.
pub(super) fn is_request(written: &str) -> bool {
    let (method, rest) = split_method(written.trim());
    (method.is_some() && rest.starts_with(['/', '{'])) || rest.starts_with("http://") || rest.starts_with("https://")
}

fn served<'a>(route: &StoredRoute<'a>) -> Served<'a> {
    Served { label: route.label, is_whole: route.is_whole, takes_rest: route.takes_rest }
}

/// The path of a URL in the notation of stored patterns. Whoever asks may name any host.
fn path_of(url: &str) -> String {
    let path = url.split_once("://").map_or(url, |(_, rest)| rest.find('/').map_or("/", |at| &rest[at..]));
    let query = path.match_indices(['?', '#']).find(|&(at, _)| !path[..at].ends_with('{'));
    let text = vec![Piece::Literal(path[..query.map_or(path.len(), |(at, _)| at)].into())];
    Shape::all_of(&Pattern { text, is_regex: false }, |_| None).pop().unwrap_or_default().text
}

impl<'a> Lookup<'a> {
    /// The routes that serve a URL best; none if the text is no URL.
    pub fn routes(&self, written: &str) -> Result<Vec<StoredSymbol<'a>>> {
        let written = written.trim().trim_matches('`');
        let (method, rest) = split_method(written);
        if !(is_request(written) || written.starts_with('/')) || rest.contains(' ') {
            return Ok(Vec::new());
        }
        let path = path_of(rest);
        let Some(url) = Url::parse(method, &path) else { return Ok(Vec::new()) };
        let mut fits = Vec::new();
        for route in self.view.routes()? {
            if let Some(fit) = url.fit(served(&route))
                && self.repositories.contains(&self.view.layer(route.symbol.layer)?.repository)
            {
                let is_own = is_product(self.view.traits(self.view.file_of(route.symbol)?)?);
                fits.push(((fit.for_any_method(method.is_none()), is_own), route.symbol));
            }
        }
        let best = fits.iter().map(|&(fit, _)| fit).max();
        let mut symbols: Vec<_> = fits.into_iter().filter(|&(fit, _)| Some(fit) == best).map(|(_, id)| id).collect();
        symbols.dedup();
        Ok(symbols.into_iter().map(|id| self.view.symbol(id)).collect::<Result<_, _>>()?)
    }

    pub(super) fn no_route(&self, written: &str) -> Result<Error> {
        if self.view.lacks_wiring() {
            return Ok(Error::unavailable(
                "the snapshot is from a release that found no routes",
                "Run `snapdex index`",
            ));
        }
        let path = path_of(split_method(written.trim()).1);
        let likeness = |label: &str| strsim::normalized_levenshtein(split_method(label).1, &path);
        let mut labels: Vec<_> = self.view.routes()?.into_iter().map(|it| (likeness(it.label), it.label)).collect();
        labels.sort_by(|left, right| right.0.total_cmp(&left.0).then(left.1.cmp(right.1)));
        labels.dedup();
        Ok(Error::not_found("route", written, labels.iter().take(NEAREST_ROUTES).map(|it| it.1.to_owned()).collect()))
    }
}
