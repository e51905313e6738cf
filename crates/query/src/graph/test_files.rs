//! The relation `tests`, whose results go by file, the likeliest first.

use snapdex_analysis::testing::{Bounds, Standing, Subject, TestFile, TestFinder};
use snapdex_analysis::walk::Link;
use snapdex_model::Confidence;
use snapdex_snapshot::{StoredReference, StoredSymbol};

use super::findings::{Findings, Found};
use super::order::{Order, Ranked};
use super::question::{Question, Start};
use super::row::Row;
use crate::{Result, test_wording};

/// This many tests of each file come before the rest of any, so that a small budget shows many files.
const LEADING_TESTS: usize = 2;

impl<'a> Question<'a> {
    pub(super) fn tests(&self, start: &Start<'a>, findings: &mut Findings<'a>) -> Result<()> {
        let mut symbols = self.with_members(start)?;
        symbols.retain(|symbol| start.named.is_some() || !symbol.is_test);
        let (mut files, mut subjects) = (Vec::from_iter(start.files.iter().copied()), Vec::new());
        files.extend(start.named.map(|named| named.file));
        files.sort();
        symbols.sort_by_key(|symbol| start.named.is_none().then_some(symbol.file));
        let mut rest = symbols.as_slice();
        for file in files {
            let is_own = |symbol: &StoredSymbol| start.named.is_some() || symbol.file == file;
            let own = rest.split_off(..rest.partition_point(is_own)).unwrap_or_default();
            let whole = start.named.is_none().then_some(file);
            subjects.push(Subject { whole, ..Subject::new(self.view, file, own.to_vec())? });
        }
        self.take_tests(&subjects, Bounds::THOROUGH, findings)
    }

    /// The tests of what the project uses at these places, and does not define.
    pub(super) fn tests_of_uses(
        &self,
        sites: impl Iterator<Item = StoredReference<'a>>,
        findings: &mut Findings<'a>,
    ) -> Result<()> {
        let outer_uses = Vec::from_iter(sites.map(|site| Link::new(site, None)));
        let first = outer_uses.first().map(|link| self.view.file(link.site.file)).transpose()?;
        let subject = Subject { repository: first.map_or(0, |file| file.repository), outer_uses, ..Subject::default() };
        self.take_tests(&[subject], Bounds { takes_hints: false, ..Bounds::THOROUGH }, findings)
    }

    fn take_tests(&self, subjects: &[Subject<'a>], bounds: Bounds, findings: &mut Findings<'a>) -> Result<()> {
        let ranking = TestFinder::new(self.codebase).rank(subjects, Bounds { depth: self.depth, ..bounds })?;
        if ranking.goes_deeper && self.request.depth.is_some() {
            findings.notes.push(format!("Stopped at depth {}; a greater depth may find more.", self.depth));
        }
        let is_all = |wanted| ranking.standings.iter().all(|&standing| standing == wanted);
        findings.standing = Some(match ranking.standings.contains(&Standing::Tested) {
            true => Standing::Tested,
            false if is_all(Standing::Untested) => Standing::Untested,
            false => Standing::Unknown,
        });
        (findings.candidates, findings.certain) = ranking
            .files
            .iter()
            .flat_map(results)
            .partition(|found| matches!(found, Found::Link(link) if link.confidence == Confidence::Candidate));
        if let Some(subject) = subjects.first() {
            findings.test_commands = test_wording::commands(self.view, subject.repository, &ranking.files)?;
        }
        findings.test_files = ranking.files;
        Ok(())
    }
}

fn results<'a>(file: &TestFile<'a>) -> impl Iterator<Item = Found<'a>> {
    file.tests.iter().map(|&link| Found::Link(Link { depth: link.depth.max(1), ..link }))
}

pub(super) fn order<'a>(meanings: &[Findings<'a>]) -> Order<'a> {
    let mut all = Vec::new();
    for (position, findings) in meanings.iter().enumerate() {
        let meaning = (meanings.len() > 1).then_some(position);
        for (rank, found) in findings.test_files.iter().flat_map(|file| results(file).enumerate()) {
            all.push((rank >= LEADING_TESTS, Ranked { found, meaning, is_aside: false }));
        }
    }
    all.sort_by_key(|(is_later, _)| *is_later);
    Order { leading: all.len(), all: all.into_iter().map(|(_, ranked)| ranked).collect() }
}

/// Adds to a test's row why its file is listed.
pub(super) fn explained(row: Row, ranked: &Ranked, meanings: &[Findings]) -> Row {
    let mut files = meanings.get(ranked.meaning.unwrap_or(0)).into_iter().flat_map(|findings| &findings.test_files);
    let Some(file) = files.find(|it| it.file.id == ranked.found.file()) else { return row };
    // A test that was measured, or is only hinted at, has no place at which it uses something.
    let is_a_use = matches!(ranked.found, Found::Link(link) if !link.site.name.is_empty());
    let row = Row { why: Some(test_wording::why(file).into()), measured: file.measured(), ..row };
    if is_a_use { row } else { Row { used_as: None, ..row } }
}
