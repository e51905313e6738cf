//! What a relation found, before any text is read, and the counts over all of it.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Serialize;
use snapdex_analysis::code::{is_product, is_test_code, repository_of, shown_path};
use snapdex_analysis::walk::Link;
use snapdex_snapshot::{FileId, StoredImport, StoredSymbol};

use super::Relation;
use super::relations::Question;
use crate::{Result, Step};

const BUSIEST_FILES: usize = 3;
/// This many tests that use the very name come before those that only reach it through other code.
const LEADING_TEST_CANDIDATES: usize = 25;

/// One result.
#[derive(Clone, Copy)]
pub(super) enum Found<'a> {
    Definition(StoredSymbol<'a>),
    Link(Link<'a>),
    Import { import: StoredImport<'a>, depth: u32 },
}

impl Found<'_> {
    pub fn file(&self) -> FileId {
        match self {
            Self::Definition(symbol) => symbol.file,
            Self::Link(link) => link.site.file,
            Self::Import { import, .. } => import.file,
        }
    }

    pub fn line(&self) -> u32 {
        match self {
            Self::Definition(symbol) => symbol.line,
            Self::Link(link) => link.site.line,
            Self::Import { import, .. } => import.line,
        }
    }

    pub fn depth(&self) -> u32 {
        match self {
            Self::Definition(_) => 1,
            Self::Link(Link { depth, .. }) | Self::Import { depth, .. } => *depth,
        }
    }

    fn is_indirect(&self) -> bool {
        matches!(self, Self::Link(link) if link.via.is_some())
    }
}

#[derive(Default)]
pub(super) struct Findings<'a> {
    pub subject: Subject,
    pub certain: Vec<Found<'a>>,
    pub candidates: Vec<Found<'a>>,
    pub notes: Vec<String>,
    pub next: Option<Step>,
}

impl<'a> Findings<'a> {
    /// All results, best first.
    pub fn ranked(&self, relation: Relation) -> impl Iterator<Item = &Found<'a>> {
        let direct = |all: &[Found]| all.iter().take_while(|found| found.depth() == 1).count();
        let leading = if relation == Relation::Tests { LEADING_TEST_CANDIDATES } else { 0 };
        let (near, far) = self.certain.split_at(direct(&self.certain));
        let (likely, rest) = self.candidates.split_at(direct(&self.candidates).min(leading));
        [near, likely, far, rest].into_iter().flatten()
    }
}

/// What the request was taken to mean.
#[derive(Clone, Default, Serialize, JsonSchema)]
pub(crate) struct Subject {
    /// A symbol's qualified name, or a path.
    pub name: String,
    /// The repository of a symbol.
    pub repo: Option<String>,
    /// The file of a symbol.
    pub path: Option<String>,
    /// The line of a symbol's name.
    pub line: Option<u32>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Summary {
    pub(super) relation: Relation,
    pub(super) subject: Subject,
    /// The results on all pages, without the candidates.
    pub(super) found: Tally,
    /// The results on all pages that only share a name.
    pub(super) candidates: Tally,
}

/// Counts of results.
#[derive(Default, Serialize, JsonSchema)]
pub(crate) struct Tally {
    pub total: usize,
    /// How many files they lie in.
    pub files: usize,
    /// How many lie in tests or their support.
    pub in_tests: usize,
    /// How many reach their target through another symbol.
    pub indirect: usize,
    /// How many there are at depth 1, 2 and so on.
    pub by_depth: Vec<usize>,
    /// The files with the most, and how many each has.
    #[serde(skip)]
    pub busiest_files: Vec<(String, usize)>,
}

impl<'a> Question<'a> {
    pub(super) fn subject(&self, symbol: &StoredSymbol) -> Result<Subject> {
        Ok(Subject {
            name: symbol.qualified_name(),
            repo: Some(repository_of(self.view, symbol.file)?.to_owned()),
            path: Some(self.view.path(symbol.file)?.to_owned()),
            line: Some(symbol.line),
        })
    }

    /// Nearest first; then direct before indirect, the product before the rest, and `home` before other files.
    pub(super) fn in_order(&self, found: Vec<Found<'a>>, home: Option<FileId>) -> Result<Vec<Found<'a>>> {
        let mut keyed = Vec::with_capacity(found.len());
        for in_file in found.chunk_by(|left, right| left.file() == right.file()) {
            let file = self.view.file(in_file[0].file())?;
            let place = (!is_product(file.traits), Some(file.id) != home, file.repository, file.path);
            keyed
                .extend(in_file.iter().map(|found| ((found.depth(), found.is_indirect(), place, found.line()), found)));
        }
        keyed.sort_by_key(|&(key, _)| key);
        Ok(keyed.into_iter().map(|(_, found)| *found).collect())
    }

    pub(super) fn is_in_test(&self, found: &Found) -> Result<bool> {
        match found {
            Found::Definition(symbol) => Ok(is_test_code(self.view, symbol)?),
            Found::Link(link) => Ok(self.walker.is_in_test(&link.site)?),
            Found::Import { import, .. } => Ok(self.view.traits(import.file)?.is_test),
        }
    }

    pub(super) fn summary(&self, findings: &Findings) -> Result<Summary> {
        Ok(Summary {
            relation: self.request.relation,
            subject: findings.subject.clone(),
            found: self.tally(&findings.certain)?,
            candidates: self.tally(&findings.candidates)?,
        })
    }

    fn tally(&self, all: &[Found]) -> Result<Tally> {
        let mut files = FxHashMap::<FileId, usize>::default();
        all.iter().for_each(|found| *files.entry(found.file()).or_default() += 1);
        let mut files = Vec::from_iter(files);
        files.sort_unstable_by_key(|&(file, count)| (Reverse(count), file));
        let busiest = files.iter().take(BUSIEST_FILES).map(|&(file, count)| Ok((shown_path(self.view, file)?, count)));
        let mut tally = Tally {
            total: all.len(),
            files: files.len(),
            by_depth: vec![0; all.iter().map(Found::depth).max().unwrap_or(0) as usize],
            busiest_files: busiest.collect::<Result<_>>()?,
            ..Tally::default()
        };
        for found in all {
            tally.in_tests += usize::from(self.is_in_test(found)?);
            tally.indirect += usize::from(found.is_indirect());
            tally.by_depth[found.depth() as usize - 1] += 1;
        }
        Ok(tally)
    }
}
