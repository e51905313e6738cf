//! What a route leads to.

use rustc_hash::FxHashMap;
pub use snapdex_frameworks::urls::split_method;
use snapdex_model::Wire;
use snapdex_snapshot::{StoredFile, StoredRoute, StoredSymbol, View};

use crate::Result;
use crate::code::is_product;

/// The symbol that serves a route, if it is known. That is the route itself if its handler is written in place.
pub fn handler_of<'a>(view: &'a View, route: &StoredRoute) -> Result<Option<StoredSymbol<'a>>> {
    let symbol = view.symbol(route.symbol)?;
    let sites = view.references_between(symbol.file, symbol.name_offset..symbol.name_offset + 1)?;
    match sites.iter().find(|site| site.via == Some(Wire::Route) && site.from == Some(symbol.id)) {
        Some(site) => Ok(view.target_of(site)?.map(|id| view.symbol(id)).transpose()?),
        None => Ok(route.is_inline.then_some(symbol)),
    }
}

/// The routes that the product's files among these declare, each with its file, in the order in which they are written.
pub fn declared_in<'a>(view: &'a View, files: &[StoredFile<'a>]) -> Result<Vec<(StoredFile<'a>, StoredRoute<'a>)>> {
    let (routes, mut found) = (view.routes()?, Vec::new());
    let wanted = files.iter().filter(|file| !routes.is_empty() && is_product(file.traits));
    let wanted = FxHashMap::from_iter(wanted.map(|file| (file.id, file)));
    for route in routes {
        found.extend(wanted.get(&view.file_of(route.symbol)?).map(|&&file| (file, route)));
    }
    found.sort_by_key(|(file, route)| (file.repository, file.path, route.symbol.row));
    Ok(found)
}
