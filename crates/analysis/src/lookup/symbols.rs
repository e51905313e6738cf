//! Symbols by name or by line, and the choice among namesakes.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use snapdex_model::SymbolKind;
use snapdex_snapshot::{FileId, StoredSymbol};

use super::written::{Qualified, Written};
use super::{Lookup, MOST_CHOICES, Place};
use crate::code::{is_product, place_of, repository_of, shown_path};
use crate::text::{counted, listed};
use crate::walk::{HIERARCHY_DEPTH, Walker};
use crate::{Error, Result};

/// The one thing that a name means.
#[derive(Debug, Clone)]
pub struct Chosen<'a> {
    /// Its definition, or the first of its overloads.
    pub symbol: StoredSymbol<'a>,
    /// That and its other overloads.
    pub overloads: Vec<StoredSymbol<'a>>,
    /// Says which lesser namesakes were passed over, if any were.
    pub note: Option<String>,
}

/// How closely a symbol matches the qualifiers that were written; the closest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Exact,
    EndOfContainer,
    WithModule,
}

/// Which of two namesakes is more likely meant; the likelier first. Within one standing, the request must choose.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Standing {
    is_section: bool,
    is_outside_product: bool,
    is_unsuited: bool,
    /// A field, a module, or a constructor that is named after its class.
    is_minor: bool,
}

impl<'a> Lookup<'a> {
    /// Every definition that `written` may mean, the likeliest first. There is at least one.
    pub fn symbols(&self, written: &str) -> Result<Vec<StoredSymbol<'a>>> {
        Ok(self.ranked(written)?.into_iter().map(|(_, symbol)| symbol).collect())
    }

    /// The definition that `written` means. An error gives the choices if there are several.
    pub fn symbol(&self, written: &str) -> Result<Chosen<'a>> {
        Ok(self.meanings(written, 1)?.swap_remove(0))
    }

    /// The likeliest definitions that `written` may mean, the most used first: at least one, and at most `most`.
    pub(super) fn meanings(&self, written: &str, most: usize) -> Result<Vec<Chosen<'a>>> {
        let walker = Walker::new(self.codebase);
        let mut groups: Vec<(Standing, Vec<StoredSymbol>)> = Vec::new();
        let mut positions = FxHashMap::default();
        for (standing, found) in self.ranked(written)? {
            let symbol = walker.definition_of(found)?;
            let position = *positions.entry((symbol.file, symbol.container, symbol.name)).or_insert(groups.len());
            match groups.get_mut(position) {
                Some((_, group)) if group.iter().any(|known| known.id == symbol.id) => {}
                Some((_, group)) => group.push(symbol),
                None => groups.push((standing, vec![symbol])),
            }
        }
        let firsts: Vec<StoredSymbol> = groups.iter().filter_map(|(_, group)| group.first().copied()).collect();
        let tied = groups.iter().take_while(|(standing, _)| *standing == groups[0].0).count();
        if !(1..=most).contains(&tied) {
            let choices = firsts.iter().take(MOST_CHOICES).map(|symbol| {
                Ok(format!("{}  {} {}", place_of(self.view, symbol)?, symbol.kind, symbol.qualified_name()))
            });
            let choices = choices.collect::<Result<_>>()?;
            return Err(Error::Ambiguous { name: written.to_owned(), count: firsts.len(), choices });
        }
        let mut meanings = Vec::new();
        for ((_, mut overloads), &symbol) in groups.into_iter().zip(&firsts).take(tied) {
            overloads.sort_by_key(|overload| overload.line);
            meanings.push(Chosen { symbol, overloads, note: self.passed_over(&symbol, &firsts[tied..])? });
        }
        meanings.sort_by_cached_key(|it| Reverse(self.view.estimate_references_to(it.symbol.id).unwrap_or_default()));
        Ok(meanings)
    }

    /// The first symbol that is named on a line, or else the innermost around it.
    pub fn symbol_at(&self, file: FileId, line: u32) -> Result<Option<StoredSymbol<'a>>> {
        let Some(innermost) = self.view.symbol_at_line(file, line)? else { return Ok(None) };
        let mut symbol = self.view.symbol(innermost)?;
        while let Some(parent) = symbol.parent.map(|parent| self.view.symbol(parent)).transpose()?
            && parent.line == line
        {
            symbol = parent;
        }
        Ok(Some(symbol))
    }

    pub(super) fn named(&self, name: &str) -> Result<Vec<StoredSymbol<'a>>> {
        let mut symbols = Vec::new();
        for id in self.view.symbols_named(name)? {
            if self.repositories.contains(&self.view.layer(id.layer)?.repository) {
                symbols.push(self.view.symbol(id)?);
            }
        }
        Ok(symbols)
    }

    fn ranked(&self, written: &str) -> Result<Vec<(Standing, StoredSymbol<'a>)>> {
        self.in_order(self.matches(written)?)
    }

    /// As [`symbols`](Self::symbols), but with an empty list in place of an error about the name.
    pub fn symbols_if_any(&self, text: &str) -> Result<Vec<StoredSymbol<'a>>> {
        let found = match Written::parse(text) {
            Written::Name(written) => self.by_name(&written),
            Written::Line { .. } => self.matches(text),
        };
        match found {
            Err(error) if error.is_mistake() => Ok(Vec::new()),
            found => Ok(self.in_order(found?)?.into_iter().map(|(_, symbol)| symbol).collect()),
        }
    }

    /// Whether `text` may mean some symbol.
    pub(super) fn is_known(&self, text: &str) -> Result<bool> {
        Ok(match Written::parse(text) {
            Written::Name(written) if written.path.is_none() => {
                !(self.by_name(&written)?.is_empty() && self.routes(text)?.is_empty())
            }
            _ => true,
        })
    }

    fn in_order(&self, found: Vec<StoredSymbol<'a>>) -> Result<Vec<(Standing, StoredSymbol<'a>)>> {
        let mut ranked = Vec::with_capacity(found.len());
        for &symbol in &found {
            let standing = Standing {
                is_section: symbol.kind == SymbolKind::Section,
                is_outside_product: symbol.is_test
                    || Walker::new(self.codebase).is_copy(&symbol)?
                    || !is_product(self.view.traits(symbol.file)?),
                is_unsuited: !(self.is_preferred)(symbol.kind),
                is_minor: matches!(symbol.kind, SymbolKind::Field | SymbolKind::Module | SymbolKind::Constructor),
            };
            let uses = if found.len() > 1 { self.view.estimate_references_to(symbol.id)? } else { 0 };
            let is_partial = !symbol.container.is_empty();
            let place = (self.view.path(symbol.file)?, symbol.line);
            ranked.push(((standing, is_partial, symbol.is_declaration, Reverse(uses), place), symbol));
        }
        ranked.sort_by_key(|&(order, _)| order);
        Ok(ranked.into_iter().map(|((standing, ..), symbol)| (standing, symbol)).collect())
    }

    fn matches(&self, text: &str) -> Result<Vec<StoredSymbol<'a>>> {
        let routes = self.routes(text)?;
        if !routes.is_empty() {
            return Ok(routes);
        }
        if super::routes::is_request(text) {
            return Err(self.no_route(text)?);
        }
        let written = match Written::parse(text) {
            Written::Name(written) => written,
            Written::Line { path, line } => {
                let file = self.file(path)?;
                let cause = format!("no definition holds line {line} of {}", shown_path(self.view, file)?);
                let outside = Error::unavailable(cause, "Ask `overview` for the file's outline");
                return Ok(vec![self.symbol_at(file, line)?.ok_or(outside)?]);
            }
        };
        let mut found = self.by_name(&written)?;
        if found.is_empty() {
            found = self.used_in_file(&written)?;
        }
        if found.is_empty() {
            written.path.map(|path| self.place(path)).transpose()?;
            return Err(Error::not_found("symbol", text, self.nearest_symbols(&written)?));
        }
        Ok(found)
    }

    fn by_name(&self, written: &Qualified) -> Result<Vec<StoredSymbol<'a>>> {
        let mut found = self.closest(written)?;
        if found.is_empty() {
            found = self.inherited(written)?;
        }
        if found.is_empty() {
            found = self.closest(&Qualified { qualifiers: Vec::new(), name: written.whole, ..*written })?;
        }
        Ok(found)
    }

    /// The symbols that fit best. A bare name with no path fits all its namesakes alike.
    fn closest(&self, written: &Qualified) -> Result<Vec<StoredSymbol<'a>>> {
        let exact_file = match written.path.map(|path| self.exact_place(path)).transpose()? {
            Some(Some(Place::File(file))) => Some(file),
            _ => None,
        };
        let mut fitting = Vec::new();
        for symbol in self.named(written.name)? {
            let is_in_place = match (exact_file, written.path) {
                (Some(file), _) => symbol.file == file,
                (None, Some(path)) => self.covers(path, symbol.file)?,
                (None, None) => true,
            };
            if is_in_place {
                fitting.extend(self.fit(written, &symbol)?.map(|fit| (fit, symbol)));
            }
        }
        let best = fitting.iter().map(|&(fit, _)| fit).min();
        Ok(fitting.into_iter().filter(|&(fit, _)| Some(fit) == best).map(|(_, symbol)| symbol).collect())
    }

    fn fit(&self, written: &Qualified, symbol: &StoredSymbol) -> Result<Option<Fit>> {
        let qualifiers = written.qualifiers.as_slice();
        let container: Vec<&str> = symbol.container.split('.').filter(|part| !part.is_empty()).collect();
        if container == qualifiers || (qualifiers.is_empty() && written.path.is_none()) {
            return Ok(Some(Fit::Exact));
        }
        if container.ends_with(qualifiers) {
            return Ok(Some(Fit::EndOfContainer));
        }
        // Packages re-export from deeper files, so the modules need only appear in the path in their order.
        let Some(modules) = qualifiers.strip_suffix(container.as_slice()) else { return Ok(None) };
        let file = self.view.file(symbol.file)?;
        let repository = repository_of(self.view, symbol.file)?;
        let mut parts = repository.split('/').chain(file.path.split(['/', '.']));
        let is_module = |part: &str, module: &str| part.replace('-', "_") == module;
        Ok(modules.iter().all(|module| parts.any(|part| is_module(part, module))).then_some(Fit::WithModule))
    }

    /// `Type.name`, where `name` belongs to the nearest supertype that has one.
    fn inherited(&self, written: &Qualified) -> Result<Vec<StoredSymbol<'a>>> {
        let Some((&name, qualifiers)) = written.qualifiers.split_last() else { return Ok(Vec::new()) };
        let owners = self.closest(&Qualified { qualifiers: qualifiers.to_vec(), name, ..*written })?;
        let members = self.named(written.name)?;
        let supertypes = Walker::new(self.codebase).supertypes(&owners, HIERARCHY_DEPTH)?;
        for supertype in supertypes.links.iter().filter_map(|link| link.target) {
            let found: Vec<_> = members.iter().filter(|member| member.parent == Some(supertype)).copied().collect();
            if !found.is_empty() {
                return Ok(found);
            }
        }
        Ok(Vec::new())
    }

    /// `path:name`, where the file uses the name and another defines it.
    fn used_in_file(&self, written: &Qualified) -> Result<Vec<StoredSymbol<'a>>> {
        let Some(path) = written.path.filter(|_| written.qualifiers.is_empty()) else { return Ok(Vec::new()) };
        let Place::File(file) = self.place(path)? else { return Ok(Vec::new()) };
        let mut targets = BTreeSet::new();
        for site in self.view.references_in(file)?.iter().filter(|site| site.name == written.name) {
            let Some(target) = self.view.target_of(site)?.map(|id| self.view.symbol(id)).transpose()? else { continue };
            // A call of a class may lead to its constructor, but the name is the class's.
            targets.insert(target.parent.filter(|_| target.kind == SymbolKind::Constructor).unwrap_or(target.id));
        }
        Ok(targets.into_iter().map(|id| self.view.symbol(id)).collect::<Result<_, _>>()?)
    }

    fn passed_over(&self, chosen: &StoredSymbol, others: &[StoredSymbol]) -> Result<Option<String>> {
        let is_namesake = |other: &&StoredSymbol| other.kind != SymbolKind::Section && other.parent != Some(chosen.id);
        let places = others.iter().filter(is_namesake).map(|other| place_of(self.view, other));
        let places = places.collect::<Result<Vec<_>>>()?;
        let count = counted(places.len(), "other definition");
        Ok((!places.is_empty()).then(|| format!("{count} of `{}`: {}", chosen.name, listed(&places, 2))))
    }
}
