//! The routes that a change adds, removes or moves, and the clients that it leaves behind.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use snapdex_frameworks::FileWirer;
use snapdex_frameworks::urls::{Served, Shape, UNKNOWN, Url, split_method};
use snapdex_model::wiring::{Pattern, Topic};
use snapdex_model::{Confidence, Name, Symbol, SymbolKind, Wire};
use snapdex_snapshot::{StoredReference, View};
use snapdex_syntax::{Extraction, Extractor, Limits, detect};

use super::users::{Finder, Found, Status};
use super::{Change, Edit, FileChange};
use crate::Result;

/// Bounds the requests to one URL, and the uses of one name, that are looked at.
const MOST_CLIENTS: usize = 1_000;

/// How clients knew a route that is gone.
#[derive(Debug, Default)]
pub(super) struct Former {
    names: Vec<Name>,
    /// It is a prefix under which other files' routes were mounted.
    is_prefix: bool,
    /// Whether its file alone showed it to be a route.
    is_sure: bool,
}

fn wired(extractor: &mut Extractor, path: &str, text: &str) -> Option<Extraction> {
    Some(extractor.extract_wired(detect(path, text)?, text, &Limits::default(), Some(&FileWirer(path))))
}

fn routes(facts: &Extraction) -> impl Iterator<Item = &Symbol> {
    facts.symbols.iter().filter(|symbol| symbol.kind == SymbolKind::Route)
}

/// The known prefixes under which a file may serve the routes of others.
fn prefixes(facts: &Extraction) -> Vec<String> {
    let routing = &facts.body.wiring.routing;
    let patterns = routing.mounts.iter().map(|mount| &mount.prefix).chain(routing.routers.iter().map(|it| &it.prefix));
    let shapes = patterns.flat_map(|pattern: &Pattern| Shape::all_of(pattern, |_| None));
    shapes
        .map(|shape| shape.text.trim_end_matches('/').to_owned())
        .filter(|it| !it.is_empty() && !it.contains(UNKNOWN))
        .collect()
}

/// What looks like a change to a route. [`is_real`] tells later whether it is one.
pub(super) fn edits_of<'a>(file: &'a FileChange, extractor: &mut Extractor) -> Vec<Edit<'a>> {
    let Ok(texts) = &file.texts else { return Vec::new() };
    let old = wired(extractor, file.old_path.as_deref().unwrap_or(file.path()), &texts.old);
    let Some((old, new)) = old.zip(wired(extractor, file.path(), &texts.new)) else { return Vec::new() };
    let edit = |change, symbol: &Symbol| Edit { symbol: Some(symbol.clone()), ..Edit::new(file, change, symbol.line) };
    let [before, after] = [&old, &new].map(|facts| FxHashMap::from_iter(routes(facts).map(|it| (it.local_key, it))));
    let kept_names = FxHashSet::from_iter(new.body.wiring.routing.routes.iter().flat_map(|route| &route.names));
    let mut edits = Vec::new();
    for (route, declared) in old.body.wiring.routing.routes.iter().filter_map(|it| Some((*before.get(&it.symbol)?, it)))
    {
        let names: Vec<_> = declared.names.iter().filter(|name| !kept_names.contains(name)).cloned().collect();
        let former = |names| {
            Some(Former { names, is_prefix: false, is_sure: declared.is_assured || declared.framework.is_empty() })
        };
        match after.get(&route.local_key) {
            None => edits.push(Edit { former: former(names), ..edit(Change::Removed, route) }),
            Some(after) if !names.is_empty() => {
                let detail = format!("no longer named {}", names.join(", "));
                edits.push(Edit { former: former(names), detail, ..edit(Change::Signature, after) });
            }
            Some(after)
                if !route.span.of(&texts.old).split_whitespace().eq(after.span.of(&texts.new).split_whitespace()) =>
            {
                edits.push(edit(Change::Body, after));
            }
            Some(_) => {}
        }
    }
    edits.extend(routes(&new).filter(|route| !before.contains_key(&route.local_key)).map(|it| edit(Change::Added, it)));
    edits.extend(lost_prefixes(&old, &new).into_iter().map(|(prefix, is_sure)| {
        let line = texts.old.lines().position(|line| line.contains(prefix.trim_start_matches('/')));
        let symbol =
            Symbol::named(format!("{prefix}/…").into(), SymbolKind::Route, line.unwrap_or_default() as u32 + 1);
        Edit {
            former: Some(Former { is_prefix: true, is_sure, ..Former::default() }),
            ..edit(Change::Removed, &symbol)
        }
    }));
    edits
}

/// The prefixes that other files' routes may have lost, each with whether that is sure. It is not if the file still
/// mounts something there, or if the prefix was only a constant's text.
fn lost_prefixes(old: &Extraction, new: &Extraction) -> BTreeMap<String, bool> {
    let constants = |facts: &Extraction| {
        let texts = facts.outline.provided.iter().filter(|it| it.topic == Topic::Text && it.key.starts_with('/'));
        Vec::from_iter(texts.map(|text| text.key.trim_end_matches('/').to_owned()).filter(|text| !text.is_empty()))
    };
    let mut lost = BTreeMap::new();
    for (before, after, are_mounted) in [(constants(old), constants(new), false), (prefixes(old), prefixes(new), true)]
    {
        let count = |all: &[String], prefix: &str| all.iter().filter(|other| *other == prefix).count();
        for prefix in before.iter().filter(|prefix| count(&before, prefix) > count(&after, prefix)) {
            lost.insert(prefix.clone(), are_mounted && !after.contains(prefix));
        }
    }
    lost.retain(|prefix, _| !routes(old).any(|route| route.name.contains(prefix.as_str())));
    lost
}

/// Whether an edit is about no route, or about one that a framework serves or served.
pub(super) fn is_real(view: &View, edit: &Edit) -> Result<bool> {
    Ok(match (edit.is_about_route(), edit.stored) {
        (false, _) => true,
        (true, Some(stored)) => !view.is_idle(stored.id)?,
        (true, None) if !edit.uses.is_empty() => true,
        (true, None) if let Some(former) = edit.former.as_ref().filter(|it| it.is_sure || it.is_prefix) => {
            former.is_sure
        }
        (true, None) => {
            let paths = view.routes()?.into_iter().map(|route| view.path(view.file_of(route.symbol)?));
            paths.collect::<Result<Vec<_>, _>>()?.contains(&edit.file.path())
        }
    })
}

impl<'a> Finder<'a> {
    /// The clients of a route that is gone, or that lost a name.
    pub(super) fn stranded(&mut self, edit: &Edit<'a>, former: &Former) -> Result<Found<'a>> {
        let Some(route) = &edit.symbol else { return Ok(Vec::new()) };
        let is_gone = edit.change == Change::Removed;
        let prefix = route.name.strip_suffix("…").filter(|_| former.is_prefix);
        let mut sites = Vec::new();
        // The view may hold the old version, where they are edges, or the new one, where they lead nowhere.
        let mut old_routes = Vec::from_iter(edit.stored.map(|stored| stored.id));
        let stored = self.view.file_at(self.repository, edit.file.path())?.map(|id| self.view.text(id)).transpose()?;
        let has_old_version = edit.file.texts.as_ref().is_ok_and(|texts| stored.as_ref() == Some(&texts.old));
        if let Some(prefix) = prefix.filter(|_| former.is_sure && has_old_version) {
            old_routes.extend(self.view.routes()?.iter().filter(|it| it.label.contains(prefix)).map(|it| it.symbol));
        }
        for id in old_routes {
            let uses = self.view.references_to(id)?.into_iter();
            sites.extend(uses.filter(|site| match site.via {
                Some(Wire::RouteName) => former.names.iter().any(|name| is_named(site, name)),
                _ => is_gone && prefix.is_none_or(|prefix| site.name.contains(prefix)),
            }));
        }
        if is_gone {
            let served = Served { label: &route.name, is_whole: false, takes_rest: false };
            let asks_for_it = |site: &StoredReference| {
                let (method, url) = split_method(site.name);
                prefix.map_or_else(
                    || Url::parse(method, url).and_then(|it| it.fit(served)).is_some(),
                    |it| url.contains(it),
                )
            };
            sites.extend(self.view.unserved_requests(MOST_CLIENTS)?.into_iter().filter(asks_for_it));
        }
        for name in &former.names {
            for written in [name.to_string(), format!("{name}_path"), format!("{name}_url")] {
                sites.extend(
                    self.view
                        .unresolved_named(&written, MOST_CLIENTS)?
                        .into_iter()
                        .filter(|it| it.via.is_some() || it.name != name),
                );
            }
        }
        let mut found = Vec::new();
        for site in sites {
            let status = if self.survives(&site)? { Status::Broken } else { Status::Updated };
            found.push((site, status, if site.target.is_some() { site.confidence } else { Confidence::Inferred }));
        }
        Ok(found)
    }
}

fn is_named(site: &StoredReference, name: &str) -> bool {
    site.name.ends_with(name.rsplit(':').next().unwrap_or(name))
}
