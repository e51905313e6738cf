//! The code that the checks look at, and what several of them need to know of it.

use std::sync::OnceLock;

use snapdex_analysis::lookup::{Lookup, Place};
use snapdex_analysis::memo::remembered;
use snapdex_analysis::walk::{Following, Walker};
use snapdex_model::{ParseStatus, SymbolKind, is_within};
use snapdex_snapshot::{FileId, RepositoryId, StoredFile, StoredReference, StoredSymbol, View};

use super::Check;
use super::dependency::Dependencies;
use super::finding::Outcome;
use super::rules::Rules;
use crate::{Context, Result, Scope};

const CHECKS: usize = Check::Diagnostics as usize + 1;

/// What a request is about, by name, so that it can be found in an earlier snapshot too.
pub(super) struct Selection {
    /// A file or a folder; empty for everything.
    pub path: String,
    pub repositories: Vec<(String, Rules)>,
}

impl Selection {
    pub fn new(context: &Context, scope: &Scope, path: Option<&str>) -> Result<Self> {
        let (view, lookup) = (&context.view, Lookup::new(context, scope.repo.as_deref())?);
        let place = lookup.place(path.unwrap_or_default())?;
        let holders = place.files().iter().map(|file| Ok(view.layer(file.layer)?.repository));
        let mut holders = holders.collect::<Result<Vec<RepositoryId>>>()?;
        holders.dedup();
        let with_rules =
            |holder: RepositoryId| Ok((view.repositories()[holder].clone(), Rules::load(context, holder)?));
        let repositories = holders.into_iter().map(with_rules).collect::<Result<_>>()?;
        let path = match place {
            Place::File(file) => view.path(file)?.to_owned(),
            Place::Folder { path, .. } => path,
        };
        Ok(Self { path, repositories })
    }

    /// A lone repository stands for a lone one of another name, since a name may come from a checkout's folder.
    pub fn counterpart(&self, view: &View, name: &str) -> Option<RepositoryId> {
        let are_alone = self.repositories.len() == 1 && view.repositories().len() == 1;
        view.repository_named(name).or(are_alone.then_some(0))
    }
}

/// One selection of one view. Each check runs at most once on it.
pub(super) struct Survey<'a> {
    pub context: &'a Context,
    pub view: &'a View,
    pub walker: Walker<'a>,
    pub selection: &'a Selection,
    /// Every file of the view, since a use may come from anywhere.
    pub everything: Vec<StoredFile<'a>>,
    /// The files that may get findings: selected, written by the project and not ignored.
    pub files: Vec<StoredFile<'a>>,
    rules: Vec<Option<&'a Rules>>,
    symbols: OnceLock<Vec<StoredSymbol<'a>>>,
    pub dependencies: OnceLock<Dependencies>,
    pub outcomes: [OnceLock<Outcome>; CHECKS],
}

impl<'a> Survey<'a> {
    pub fn new(context: &'a Context, selection: &'a Selection) -> Result<Self> {
        let view = &context.view;
        let mut rules = vec![None; view.repositories().len()];
        for (name, own) in &selection.repositories {
            if let Some(repository) = selection.counterpart(view, name) {
                rules[repository] = Some(own);
            }
        }
        let mut everything = Vec::new();
        for repository in 0..rules.len() {
            for (_, id) in view.files_with_prefix(repository, "")? {
                everything.push(view.file(id)?);
            }
        }
        let is_selected = |file: &&StoredFile| {
            is_within(file.path, &selection.path)
                && !(file.traits.is_generated || file.traits.is_vendored)
                && rules[file.repository].is_some_and(|rules| !rules.ignored.hold(file.path))
        };
        let files = everything.iter().filter(is_selected).copied().collect();
        let (symbols, dependencies, outcomes) = Default::default();
        let walker = Walker::new(context);
        Ok(Self { context, view, walker, selection, everything, files, rules, symbols, dependencies, outcomes })
    }

    /// The rules of a repository, if it is selected.
    pub fn rules(&self, repository: RepositoryId) -> Option<&'a Rules> {
        self.rules.get(repository).copied().flatten()
    }

    /// Whether it was measured what the tests of a selected repository run.
    pub fn has_coverage(&self) -> bool {
        (0..self.rules.len()).any(|it| self.rules(it).is_some() && self.context.coverage(it).is_some())
    }

    /// The selected files that are code, and no tests.
    pub fn code(&self) -> impl Iterator<Item = &StoredFile<'a>> {
        self.files.iter().filter(|file| is_code(self.view, file) && !file.traits.is_test)
    }

    /// The symbols of that code but for its tests, by file and start.
    pub fn symbols(&self) -> Result<&[StoredSymbol<'a>]> {
        let symbols = remembered(&self.symbols, || {
            self.gather(&Vec::from_iter(self.code()), |file| {
                let symbols = self.view.symbols_in(file.id)?.map(|id| self.view.symbol(id));
                Ok(symbols
                    .filter(|symbol| !matches!(symbol, Ok(symbol) if symbol.is_test))
                    .collect::<Result<Vec<_>, _>>()?)
            })
        });
        Ok(symbols?)
    }

    /// Those of the symbols that have a body to run.
    pub fn functions(&self) -> Result<Vec<&StoredSymbol<'a>>> {
        Ok(self.symbols()?.iter().filter(|symbol| is_function(symbol)).collect())
    }

    /// What `each` gives for every item, worked out in parallel and kept in order.
    pub fn gather<Item: Sync, Found: Send, Many: IntoIterator<Item = Found> + Send>(
        &self,
        items: &[Item],
        each: impl Fn(&Item) -> Result<Many> + Sync,
    ) -> Result<Vec<Found>> {
        let found = snapdex_analysis::parallel::map(items, |item| {
            self.context.stop.check()?;
            each(item)
        })?;
        Ok(found.into_iter().flatten().collect())
    }

    /// The references to a symbol that lie outside it. A call of a constructor names its type.
    pub fn references_from_outside<'s>(&'s self, symbol: &StoredSymbol<'s>) -> Result<Vec<StoredReference<'s>>> {
        let mut sites = if symbol.kind.is_type() {
            self.walker.uses(symbol, Following::Everything)?.iter().map(|link| link.site).collect()
        } else {
            self.view.references_to(symbol.id)?
        };
        sites.retain(|site| site.file != symbol.file || !symbol.span.contains(site.offset));
        Ok(sites)
    }

    pub fn language(&self, file: FileId) -> Result<&'a str> {
        Ok(self.view.file(file)?.language)
    }
}

/// Documents and data may be parsed too, but their symbols are sections.
pub(super) fn is_code(view: &View, file: &StoredFile) -> bool {
    let first = view.symbols_in(file.id).ok().and_then(|mut symbols| symbols.next());
    let is_document = first.is_some_and(|id| matches!(view.symbol_kind(id), Ok(SymbolKind::Section)));
    file.status != ParseStatus::Text && !is_document
}

pub(super) fn is_function(symbol: &StoredSymbol) -> bool {
    symbol.kind.is_callable() && symbol.kind != SymbolKind::Macro && !symbol.is_declaration
}
