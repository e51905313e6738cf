//! The code that the checks look at, and what several of them need to know of it.

use std::sync::OnceLock;

use snapdex_analysis::census::Census;
use snapdex_analysis::lookup::{Lookup, Place};
use snapdex_analysis::memo::remembered;
use snapdex_analysis::walk::Walker;
use snapdex_model::{ParseStatus, SymbolKind, is_within};
use snapdex_snapshot::{RepositoryId, Shape, StoredFile, StoredSymbol, SymbolId, View};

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
    pub census: Census<'a>,
    /// How many of a check's findings anyone will read. A check that may find hundreds of thousands words only those.
    pub most_shown: usize,
    /// Whether `fitness` will sum the findings up, and so needs all that count towards a measure.
    pub is_measured: bool,
    everything: OnceLock<Vec<StoredFile<'a>>>,
    /// The files that may get findings: selected, written by the project and not ignored.
    pub files: Vec<StoredFile<'a>>,
    rules: Vec<Option<&'a Rules>>,
    pub dependencies: OnceLock<Dependencies>,
    pub outcomes: [OnceLock<Outcome>; CHECKS],
}

impl<'a> Survey<'a> {
    /// One for `check`, of which the first `most_shown` findings are wanted.
    pub fn new(context: &'a Context, selection: &'a Selection, check: Check, most_shown: usize) -> Result<Self> {
        let view = &context.view;
        let mut rules = vec![None; view.repositories().len()];
        for (name, own) in &selection.repositories {
            if let Some(repository) = selection.counterpart(view, name) {
                rules[repository] = Some(own);
            }
        }
        let is_selected = |file: &StoredFile| {
            is_within(file.path, &selection.path)
                && !(file.traits.is_generated || file.traits.is_vendored)
                && rules[file.repository].is_some_and(|rules| !rules.ignored.hold(file.path))
        };
        let mut files = files_with_prefix(view, &selection.path)?;
        files.retain(is_selected);
        let (everything, dependencies, outcomes) = Default::default();
        let (walker, census, is_measured) = (Walker::new(context), Census::new(context), check == Check::Fitness);
        Ok(Self {
            context,
            view,
            walker,
            selection,
            census,
            most_shown,
            is_measured,
            everything,
            files,
            rules,
            dependencies,
            outcomes,
        })
    }

    /// Every file of the view, since a use may come from anywhere.
    pub fn everything(&self) -> Result<&[StoredFile<'a>]> {
        Ok(remembered(&self.everything, || files_with_prefix(self.view, ""))?)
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

    /// The symbols of that code that have a wanted shape and are no tests, by file and start.
    pub fn symbols(&self, is_wanted: impl Fn(Shape) -> bool + Sync) -> Result<Vec<SymbolId>> {
        self.gather(&Vec::from_iter(self.code()), |file| self.symbols_in(file, &is_wanted))
    }

    /// What `each` gives for those symbols of each file that has some. They are too many to hold all at once.
    pub fn gather_by_file<Found: Send>(
        &self,
        is_wanted: impl Fn(Shape) -> bool + Sync,
        each: impl Fn(&StoredFile<'a>, Vec<StoredSymbol<'a>>) -> Result<Vec<Found>> + Sync,
    ) -> Result<Vec<Found>> {
        self.gather(&Vec::from_iter(self.code()), |file| {
            let symbols = self.symbols_in(file, &is_wanted)?.into_iter().map(|id| self.view.symbol(id));
            let symbols = symbols.collect::<Result<Vec<_>, _>>()?;
            if symbols.is_empty() { Ok(Vec::new()) } else { each(file, symbols) }
        })
    }

    /// The symbols of one file that have a wanted shape and are no tests.
    pub fn symbols_in(&self, file: &StoredFile, is_wanted: impl Fn(Shape) -> bool) -> Result<Vec<SymbolId>> {
        let symbols = self.view.symbols_in(file.id)?.zip(self.view.shapes_in(file.id)?);
        Ok(symbols.filter(|&(_, shape)| !shape.is_test && is_wanted(shape)).map(|(id, _)| id).collect())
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
        let found = Vec::from_iter(found.into_iter().map(IntoIterator::into_iter));
        let mut all = Vec::with_capacity(found.iter().map(|some| some.size_hint().0).sum());
        found.into_iter().for_each(|some| all.extend(some));
        Ok(all)
    }
}

fn files_with_prefix<'a>(view: &'a View, prefix: &str) -> Result<Vec<StoredFile<'a>>> {
    let mut files = Vec::new();
    for repository in 0..view.repositories().len() {
        for (_, id) in view.files_with_prefix(repository, prefix)? {
            files.push(view.file(id)?);
        }
    }
    Ok(files)
}

/// Documents and data may be parsed too, but their symbols are sections.
pub(super) fn is_code(view: &View, file: &StoredFile) -> bool {
    let first = view.symbols_in(file.id).ok().and_then(|mut symbols| symbols.next());
    let is_document = first.is_some_and(|id| matches!(view.symbol_kind(id), Ok(SymbolKind::Section)));
    file.status != ParseStatus::Text && !is_document
}

/// Whether it has a body to run.
pub(super) fn is_function(shape: Shape) -> bool {
    shape.kind.is_callable() && shape.kind != SymbolKind::Macro && !shape.is_declaration
}
