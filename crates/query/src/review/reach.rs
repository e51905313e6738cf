//! The code and the tests that a change reaches.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};
use schemars::JsonSchema;
use serde::Serialize;
use snapdex_analysis::change::{Change, Edit};
use snapdex_analysis::walk::{Link, Walker};
use snapdex_model::Confidence;
use snapdex_snapshot::{FileId, RepositoryId, StoredFile, StoredSymbol, SymbolId, View};

use crate::{Context, Result};

pub(super) const DEPTH: u32 = 3;
/// Beyond this many symbols, tests are found for all together, which does not say whose they are.
const MOST_WALKS: usize = 50;

/// What depends on the changed symbols within three steps, outside tests.
#[derive(Clone, Copy, Default, Serialize, JsonSchema)]
pub(crate) struct Impact {
    pub symbols: usize,
    pub files: usize,
    /// Whether there is more than was counted.
    pub is_cut: bool,
}

pub(super) struct Reach<'a> {
    pub impact: Impact,
    /// The nearest first.
    pub tests: Vec<TestFile<'a>>,
    /// For each edit, whether it may be tested.
    pub is_tested: Vec<bool>,
}

/// The tests of one file that reach the change.
pub(super) struct TestFile<'a> {
    pub file: StoredFile<'a>,
    /// The nearest first. There are none if only its top level is known to.
    pub tests: Vec<StoredSymbol<'a>>,
    /// The fewest steps from one of them to the change; 0 if it changed itself.
    pub depth: u32,
    /// The most trusted way from one of them to the change.
    pub confidence: Confidence,
}

/// Whether it is a candidate, its depth and its confidence: the nearest first.
type Distance = (bool, u32, Confidence);

#[derive(Default)]
struct Found(FxHashMap<(FileId, Option<SymbolId>), Distance>);

impl<'a> Reach<'a> {
    pub fn of(
        context: &'a Context,
        repository: RepositoryId,
        edits: &[Edit<'a>],
        notes: &mut Vec<String>,
    ) -> Result<Self> {
        let (view, walker) = (&context.view, Walker::new(context));
        let (mut found, mut is_tested, mut walks) = (Found::default(), Vec::new(), 0);
        let (mut changed, mut others) = (Vec::new(), Vec::new());
        for edit in edits {
            let file = view.file_at(repository, edit.file.path())?.filter(|_| edit.change < Change::Imports);
            let mut start = Vec::from_iter(edit.stored);
            if edit.change == Change::Removed && start.is_empty() {
                for found_use in edit.uses.iter().filter(|it| it.confidence != Confidence::Candidate) {
                    if found_use.is_in_test {
                        found.add(found_use.site.file, found_use.site.from, 1, found_use.confidence);
                    } else {
                        start.extend(found_use.site.from.map(|from| view.symbol(from)).transpose()?);
                    }
                }
            }
            if let Some(file) = file.filter(|_| edit.is_test() && edit.change != Change::Unknown) {
                let test = edit.stored.filter(|symbol| edit.change != Change::Removed && symbol.kind.is_callable());
                found.add(file, test.map(|symbol| symbol.id), 0, Confidence::Resolved);
            } else if file.is_some() && edit.change == Change::TopLevel {
                for import in view.importers_of(repository, edit.file.path())? {
                    if view.traits(import.file)?.is_test {
                        found.add(import.file, None, 1, Confidence::Resolved);
                    }
                }
            }
            let needs_test =
                !start.is_empty() && !edit.is_test() && (edit.change != Change::Added || !edit.uses.is_empty());
            walks += usize::from(needs_test);
            if needs_test && walks <= MOST_WALKS {
                is_tested.push(found.add_links(&walker.tests(&start, DEPTH)?.links));
            } else {
                is_tested.push(!edit.uses.is_empty());
                others.extend(&start);
            }
            changed.extend(start);
        }
        found.add_links(&walker.tests(&others, DEPTH)?.links);
        if walks > MOST_WALKS {
            notes.push(format!("Only the first {MOST_WALKS} changed symbols were each checked for a test."));
        }
        Ok(Self {
            impact: impact(&walker, &changed)?,
            tests: found.by_file(view, &neighbours(view, edits)?)?,
            is_tested,
        })
    }
}

fn impact<'a>(walker: &Walker<'a>, changed: &[StoredSymbol<'a>]) -> Result<Impact> {
    let (walk, mut files, mut symbols) = (walker.impact(changed, &[], DEPTH)?, FxHashSet::default(), 0);
    for link in &walk.links {
        if !walker.is_in_test(&link.site)? {
            files.insert(link.site.file);
            symbols += 1;
        }
    }
    Ok(Impact { symbols, files: files.len(), is_cut: walk.is_cut })
}

/// The files that import a changed symbol's file, or that of a direct user. Tests among them are likely about it.
fn neighbours(view: &View, edits: &[Edit]) -> Result<FxHashSet<FileId>> {
    let uses =
        edits.iter().flat_map(|edit| &edit.uses).filter(|it| !it.is_in_test && it.confidence != Confidence::Candidate);
    let homes = edits.iter().filter_map(|edit| edit.stored).map(|symbol| symbol.file);
    let mut importers = FxHashSet::default();
    for file in FxHashSet::from_iter(homes.chain(uses.map(|found| found.site.file))) {
        let file = view.file(file)?;
        importers.extend(view.importers_of(file.repository, file.path)?.iter().map(|import| import.file));
    }
    Ok(importers)
}

impl Found {
    fn add(&mut self, file: FileId, test: Option<SymbolId>, depth: u32, confidence: Confidence) {
        let distance = (confidence == Confidence::Candidate, depth, confidence);
        self.0.entry((file, test)).and_modify(|known| *known = distance.min(*known)).or_insert(distance);
    }

    /// Says whether any of them is more than a candidate.
    fn add_links(&mut self, links: &[Link]) -> bool {
        links.iter().for_each(|link| self.add(link.site.file, link.site.from, link.depth, link.confidence));
        links.iter().any(|link| link.confidence != Confidence::Candidate)
    }

    fn by_file<'a>(self, view: &'a View, neighbours: &FxHashSet<FileId>) -> Result<Vec<TestFile<'a>>> {
        let mut all = Vec::from_iter(self.0);
        all.sort_unstable_by_key(|&((file, test), distance)| (file, distance, test));
        let mut files = Vec::new();
        for in_file in all.chunk_by(|left, right| left.0.0 == right.0.0) {
            let ((file, _), (_, depth, confidence)) = in_file[0];
            let tests = in_file.iter().filter_map(|&((_, test), _)| test).map(|test| view.symbol(test));
            files.push(TestFile { file: view.file(file)?, tests: tests.collect::<Result<_, _>>()?, depth, confidence });
        }
        files.sort_by_key(|it| {
            (
                it.confidence == Confidence::Candidate,
                it.depth,
                !neighbours.contains(&it.file.id),
                Reverse(it.tests.len()),
                it.file.path,
            )
        });
        Ok(files)
    }
}
