//! Puts all that is known of some subjects together, into one list of test files.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use snapdex_snapshot::FileId;
use snapdex_syntax::source::is_test_path;

use super::evidence::{Evidence, Ranking, Standing, TestFile};
use super::finder::TestFinder;
use super::guess::Guess;
use super::subject::{Bounds, Subject};
use crate::Result;

/// Many subjects share this many times the bounds of one, and each gets at least this part of them.
const SHARES: (usize, usize) = (3, 75);
/// Past this many subjects, only paths and measurements count.
const MOST_HINTED: usize = 50;

impl<'a> TestFinder<'a> {
    /// The test files that run any of some subjects, or are likely to.
    pub fn rank(&self, subjects: &[Subject<'a>], bounds: Bounds) -> Result<Ranking<'a>> {
        let symbols = (bounds.symbols * SHARES.0 / subjects.len().max(SHARES.0)).max(bounds.symbols / SHARES.1);
        let (mut ranking, mut all, mut unreached) = (Ranking::default(), Vec::new(), Vec::new());
        for (position, subject) in subjects.iter().enumerate() {
            let paths = self.paths_to(subject, Bounds { symbols, ..bounds })?;
            let is_thorough = bounds.takes_hints && !self.is_test(subject)?;
            let mut guesses = self.guesses(subject, &paths, is_thorough && position < MOST_HINTED)?;
            let standing = self.overrule(subject, &paths, &mut guesses)?;
            let standing = standing.or(guesses.iter().any(|it| it.is_sure).then_some(Standing::Tested));
            unreached.extend((standing.is_none() && is_thorough && subject.whole.is_none()).then_some(position));
            ranking.standings.push(standing.unwrap_or(Standing::Unknown));
            ranking.goes_deeper |= paths.goes_deeper;
            all.push(guesses);
        }
        unreached.retain(|&position| !subjects[position].symbols.is_empty());
        let groups = Vec::from_iter(unreached.iter().map(|&position| subjects[position].symbols.clone()));
        for (position, _) in unreached.into_iter().zip(self.are_out_of_reach(&groups)?).filter(|(_, is_out)| *is_out) {
            (ranking.standings[position], all[position]) = (Standing::Untested, Vec::new());
        }
        ranking.files = merged(all);
        Ok(ranking)
    }

    fn is_test(&self, subject: &Subject) -> Result<bool> {
        let first = subject.symbols.first().map(|symbol| (symbol.file, Some(symbol.id)));
        match subject.whole.map(|file| (file, None)).or(first) {
            Some(node) => self.is_test_code(node),
            None => Ok(is_test_path(subject.path)),
        }
    }
}

/// Each subject shares one vote among its files, so a file that is about several comes first, and a subject that every
/// test runs does not drown the others.
fn merged<'a>(subjects: Vec<Vec<Guess<'a>>>) -> Vec<TestFile<'a>> {
    let mut files = BTreeMap::<FileId, (f32, Vec<Guess>)>::new();
    for guesses in subjects {
        let total = 1.0 + guesses.iter().map(|it| it.relevance.exp()).sum::<f32>();
        for it in guesses {
            let (votes, all) = files.entry(it.found.file.id).or_default();
            *votes += it.relevance.exp() / total;
            all.extend(it.is_listed.then_some(it));
        }
    }
    let join = |(votes, mut all): (f32, Vec<Guess<'a>>)| {
        let standing = |it: &Guess| (it.found.depth > 0, it.found.measured().is_none());
        all.sort_by(|left, right| {
            standing(left).cmp(&standing(right)).then(right.relevance.total_cmp(&left.relevance))
        });
        let mut all = all.into_iter().map(|it| it.found);
        let mut first = all.next()?;
        let mut seen = FxHashSet::from_iter(first.tests.iter().map(|it| it.site.from));
        for other in all {
            (first.depth, first.confidence) = (first.depth.min(other.depth), first.confidence.min(other.confidence));
            first.is_whole |= other.is_whole;
            first.evidence.extend(other.measured().filter(|&age| Some(age) > first.measured()).map(Evidence::Measured));
            first.tests.extend(other.tests.into_iter().filter(|it| seen.insert(it.site.from)));
        }
        Some((votes, first))
    };
    let mut files = Vec::from_iter(files.into_values().filter_map(join));
    files.sort_by(|(left_votes, left), (right_votes, right)| {
        (left.depth > 0)
            .cmp(&(right.depth > 0))
            .then(right_votes.total_cmp(left_votes))
            .then(left.file.path.cmp(right.file.path))
    });
    files.into_iter().map(|(_, file)| file).collect()
}
