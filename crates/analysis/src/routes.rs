//! What a route leads to.

pub use snapdex_frameworks::urls::split_method;
use snapdex_model::Wire;
use snapdex_snapshot::{StoredRoute, StoredSymbol, View};

use crate::Result;

/// The symbol that serves a route, if it is known. That is the route itself if its handler is written in place.
pub fn handler_of<'a>(view: &'a View, route: &StoredRoute) -> Result<Option<StoredSymbol<'a>>> {
    let symbol = view.symbol(route.symbol)?;
    let sites = view.references_between(symbol.file, symbol.name_offset..symbol.name_offset + 1)?;
    match sites.iter().find(|site| site.via == Some(Wire::Route) && site.from == Some(symbol.id)) {
        Some(site) => Ok(view.target_of(site)?.map(|id| view.symbol(id)).transpose()?),
        None => Ok(route.is_inline.then_some(symbol)),
    }
}
