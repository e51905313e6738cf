//! From what a request writes to the files and symbols that it means.

mod letters;
mod nearest;
mod paths;
mod routes;
mod symbols;
mod written;

use std::ops::Range;

pub use letters::{Letters, names_like};
pub use nearest::Mistaken;
pub use paths::Place;
use snapdex_model::SymbolKind;
use snapdex_snapshot::{RepositoryId, View};
pub use symbols::Chosen;
pub use written::{Qualified, Written, line_range};

use crate::{Codebase, Error, Result};

/// A tool that only reads answers for each of this many definitions of a name, and asks only beyond that.
const FEW_MEANINGS: usize = 5;
/// How many of the things that a name may mean an error lists.
const MOST_CHOICES: usize = 10;

/// Finds files and symbols in the repositories that a request is about.
pub struct Lookup<'a> {
    codebase: &'a Codebase,
    view: &'a View,
    repositories: Range<RepositoryId>,
    is_preferred: fn(SymbolKind) -> bool,
}

/// What an argument that takes either a symbol or a path means.
#[derive(Debug, Clone)]
pub enum Subject<'a> {
    /// A definition.
    Symbol(Chosen<'a>),
    /// A file or a folder.
    Place(Place),
}

impl<'a> Lookup<'a> {
    /// Fails if `repo` names a repository that the snapshot lacks.
    pub fn new(codebase: &'a Codebase, repo: Option<&str>) -> Result<Self> {
        let view = &codebase.view;
        let repositories = match repo.map(|name| (name, view.repository_named(name))) {
            None => 0..view.repositories().len(),
            Some((_, Some(repository))) => repository..repository + 1,
            Some((name, None)) => {
                let known = view.repositories().join(", ");
                return Err(Error::argument("repo", format!("the snapshot has no `{name}`. It has {known}.")));
            }
        };
        Ok(Self { codebase, view, repositories, is_preferred: |_| true })
    }

    /// Makes the namesakes of these kinds win over the others.
    pub fn preferring(self, is_preferred: fn(SymbolKind) -> bool) -> Self {
        Self { is_preferred, ..self }
    }

    /// A file at exactly this path, else a symbol, else a folder or a file that the text is the end of.
    pub fn symbol_or_place(&self, written: &str) -> Result<Subject<'a>> {
        if let Some(place @ Place::File(_)) = self.exact_place(written)? {
            return Ok(Subject::Place(place));
        }
        if self.is_path(written)? {
            return self.place(written).map(Subject::Place);
        }
        match self.symbol(written) {
            Err(unknown @ Error::NotFound { what: "route", .. }) => Err(unknown),
            Err(unknown @ Error::NotFound { .. }) => match self.place(written) {
                Err(Error::NotFound { nearest, .. }) if nearest.is_empty() || !written.contains('.') => Err(unknown),
                Err(Error::NotFound { .. }) if written.contains(':') => Err(unknown),
                place => place.map(Subject::Place),
            },
            chosen => chosen.map(Subject::Symbol),
        }
    }

    fn is_path(&self, written: &str) -> Result<bool> {
        let has_folder = written.contains(['/', '\\']) && !written.contains(':');
        Ok(has_folder && !routes::is_request(written) && self.routes(written)?.is_empty())
    }

    /// The few definitions that a name may equally well mean, the most used first. There are none unless that is
    /// why [`symbol_or_place`](Self::symbol_or_place) fails.
    pub fn few_meanings(&self, written: &str) -> Vec<Chosen<'a>> {
        let is_file = || matches!(self.exact_place(written), Ok(Some(Place::File(_))));
        let is_path = self.is_path(written).unwrap_or(true);
        // The error for an unknown name takes a search for the nearest, which would be thrown away here.
        let is_known = || self.is_known(written).unwrap_or(false);
        let meanings = (!is_path && is_known()).then(|| self.meanings(written, FEW_MEANINGS).ok()).flatten();
        meanings.filter(|meanings| meanings.len() > 1 && !is_file()).unwrap_or_default()
    }

    /// As [`symbol_or_place`](Self::symbol_or_place), but a folder at exactly this path comes before a symbol.
    pub fn place_or_symbol(&self, written: &str) -> Result<Subject<'a>> {
        self.exact_place(written)?.map_or_else(|| self.symbol_or_place(written), |place| Ok(Subject::Place(place)))
    }

    /// The repositories that the request is about.
    pub fn repositories(&self) -> Range<RepositoryId> {
        self.repositories.clone()
    }
}
