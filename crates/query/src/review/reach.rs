//! The code and the tests that a change reaches.

use rustc_hash::FxHashSet;
use schemars::JsonSchema;
use serde::Serialize;
use snapdex_analysis::change::{Change, Edit};
use snapdex_analysis::testing::{Bounds, Standing, Subject, TestFile, TestFinder};
use snapdex_analysis::walk::Walker;
use snapdex_model::Confidence;
use snapdex_snapshot::{RepositoryId, StoredSymbol};

use crate::{Context, Result};

pub(super) const DEPTH: u32 = 3;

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
    /// The likeliest first.
    pub tests: Vec<TestFile<'a>>,
    /// For each edit, whether a test runs it.
    pub standings: Vec<Standing>,
}

impl<'a> Reach<'a> {
    pub fn of(context: &'a Context, repository: RepositoryId, edits: &[Edit<'a>]) -> Result<Self> {
        let is_code = |edit: &&Edit| edit.change < Change::Imports;
        let subjects = Subject::of_edits(&context.view, repository, edits.iter().filter(is_code))?;
        let ranking = TestFinder::new(context).rank(&subjects, Bounds::THOROUGH)?;
        let mut standings = ranking.standings.into_iter();
        let standing = |edit| if is_code(&edit) { standings.next() } else { None }.unwrap_or(Standing::Unknown);
        let mut changed = Vec::from_iter(edits.iter().filter_map(|edit| edit.stored));
        for link in subjects.iter().flat_map(|subject| &subject.outer_uses) {
            if link.confidence != Confidence::Candidate && !Walker::new(context).is_in_test(&link.site)? {
                changed.extend(link.site.from.map(|from| context.view.symbol(from)).transpose()?);
            }
        }
        let impact = impact(&Walker::new(context), &changed)?;
        Ok(Self { impact, tests: ranking.files, standings: edits.iter().map(standing).collect() })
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
