//! What a relation found, before any text is read, and the counts over all of it.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Serialize;
use snapdex_analysis::code::{is_product, is_test_code, repository_of, shown_path};
use snapdex_analysis::testing::{Standing, TestFile};
use snapdex_analysis::usage::Mention;
use snapdex_analysis::walk::Link;
use snapdex_model::Confidence;
use snapdex_snapshot::{FileId, StoredImport, StoredReference, StoredSymbol};

use super::Relation;
use super::packages::PackageRow;
use super::question::Question;
use crate::{Result, Step};

const BUSIEST_FILES: usize = 3;

/// One result.
#[derive(Clone, Copy)]
pub(super) enum Found<'a> {
    Definition(StoredSymbol<'a>),
    Link(Link<'a>),
    Mention(Mention<'a>),
    Import {
        import: StoredImport<'a>,
        depth: u32,
    },
    /// A place that has to do with a dependency or an environment variable, and a word for what stands there.
    Outside {
        site: StoredReference<'a>,
        why: Option<&'static str>,
        depth: u32,
    },
}

impl Found<'_> {
    pub fn file(&self) -> FileId {
        match self {
            Self::Definition(symbol) => symbol.file,
            Self::Link(Link { site, .. }) | Self::Mention(Mention { site, .. }) | Self::Outside { site, .. } => {
                site.file
            }
            Self::Import { import, .. } => import.file,
        }
    }

    pub fn line(&self) -> u32 {
        match self {
            Self::Definition(symbol) => symbol.line,
            Self::Link(Link { site, .. }) | Self::Mention(Mention { site, .. }) | Self::Outside { site, .. } => {
                site.line
            }
            Self::Import { import, .. } => import.line,
        }
    }

    pub fn depth(&self) -> u32 {
        match self {
            Self::Definition(_) | Self::Mention(_) => 1,
            Self::Link(Link { depth, .. }) | Self::Import { depth, .. } | Self::Outside { depth, .. } => *depth,
        }
    }

    fn is_mere_text(&self) -> bool {
        matches!(self, Self::Outside { site, why: Some(_), .. } if site.confidence == Confidence::Candidate)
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
    /// Whether a note gives a reason to think that there are users besides those listed.
    pub is_in_doubt: bool,
    /// For `tests`: the results by file, whether any test runs the subject, and how to run the first.
    pub test_files: Vec<TestFile<'a>>,
    pub standing: Option<Standing>,
    pub test_commands: Vec<String>,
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
    /// For a dependency: its package, as each project has it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub packages: Vec<PackageRow>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Summary {
    pub(super) relation: Relation,
    pub(super) subject: Subject,
    /// The results on all pages, without the candidates.
    pub(super) found: Tally,
    /// The results on all pages that only share a name: unresolved uses, and mentions.
    pub(super) candidates: Tally,
    /// If the name has a few definitions: each, the most used first. The other counts are then for all together.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) meanings: Vec<Meaning>,
    /// For tests: whether any runs the subject.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) standing: Option<Standing>,
    /// For tests: shell commands that run the likeliest, from the repository's root.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) test_commands: Vec<String>,
    #[serde(skip)]
    pub(super) is_in_doubt: bool,
}

/// One of the definitions of a name.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Meaning {
    pub subject: Subject,
    /// Its results on all pages, without the candidates.
    pub found: Tally,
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
    /// How many are mentions: the name in a string, a template or another language, or spelled otherwise.
    pub mentions: usize,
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
            packages: Vec::new(),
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
            Found::Link(Link { site, .. }) | Found::Mention(Mention { site, .. }) | Found::Outside { site, .. } => {
                Ok(self.walker.is_in_test(site)?)
            }
            Found::Import { import, .. } => Ok(self.view.traits(import.file)?.is_test),
        }
    }

    pub(super) fn summary(&self, all: &[Findings], candidates: &[Found]) -> Result<Summary> {
        let subject = match all {
            [only] => only.subject.clone(),
            _ => Subject { name: self.request.symbol.trim().to_owned(), ..Subject::default() },
        };
        let mut meanings = Vec::new();
        for findings in all.iter().filter(|_| all.len() > 1) {
            meanings.push(Meaning { subject: findings.subject.clone(), found: self.tally(&findings.certain)? });
        }
        Ok(Summary {
            relation: self.request.relation,
            subject,
            found: self.tally(&Vec::from_iter(all.iter().flat_map(|findings| &findings.certain).copied()))?,
            candidates: self.tally(candidates)?,
            meanings,
            standing: all.iter().filter_map(|findings| findings.standing).min(),
            test_commands: all.iter().flat_map(|findings| findings.test_commands.clone()).collect(),
            is_in_doubt: all.iter().any(|findings| findings.is_in_doubt),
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
            tally.mentions += usize::from(matches!(found, Found::Mention(_)) || found.is_mere_text());
            tally.indirect += usize::from(found.is_indirect());
            tally.by_depth[found.depth() as usize - 1] += 1;
        }
        Ok(tally)
    }
}
