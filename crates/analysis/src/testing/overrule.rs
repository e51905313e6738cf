//! Lets what was measured overrule what was guessed, as far as it goes.

use std::collections::BTreeMap;

use snapdex_model::Confidence;
use snapdex_snapshot::{FileId, SymbolId};

use super::evidence::{Age, Evidence, Standing, TestFile};
use super::finder::TestFinder;
use super::guess::Guess;
use super::measured::Sightings;
use super::paths::Paths;
use super::subject::Subject;
use super::weights::SURE_PATH;
use crate::Result;

/// What a measurement adds to a file's relevance, and what a file has that nothing else speaks for.
const MEASURED: f32 = 8.0;
const UNGUESSED: f32 = -10.0;
/// How many of a file's paths are checked for code that is newer than the measurement.
const PATHS_CHECKED: usize = 50;

impl<'a> TestFinder<'a> {
    /// Gives the subject's standing, if the measurement decides that.
    pub(super) fn overrule(
        &self,
        subject: &Subject<'a>,
        paths: &Paths<'a>,
        guesses: &mut Vec<Guess<'a>>,
    ) -> Result<Option<Standing>> {
        let mut by_file = BTreeMap::from_iter(guesses.drain(..).map(|it| (it.found.file.id, it)));
        let standing = match self.sightings(subject)? {
            Some(seen) => self.heed(&seen, paths, &mut by_file)?,
            None => self.heed_users(paths, &mut by_file).map(|()| None)?,
        };
        guesses.extend(by_file.into_values());
        Ok(standing)
    }

    fn heed(
        &self,
        seen: &Sightings,
        paths: &Paths<'a>,
        guesses: &mut BTreeMap<FileId, Guess<'a>>,
    ) -> Result<Option<Standing>> {
        // It ran while the tests were loaded, or in tests that the report does not name.
        let is_unnamed = seen.has_run && seen.tests.is_empty();
        let mut has_news = false;
        for (file, guess) in
            guesses.iter_mut().filter(|(file, guess)| guess.is_listed && !seen.tests.contains_key(file))
        {
            let is_new = self.has_newer_path(*file, paths)?;
            has_news |= is_new;
            guess.is_listed = is_new
                || match (seen.watchers.contains(file), seen.is_whole_run) {
                    (true, _) => is_unnamed && guess.is_sure && guess.found.depth == 1,
                    (false, true) if is_unnamed && seen.watchers.is_empty() => true,
                    // A report may leave out what one package's tests run in another.
                    (false, true) => guess.is_sure && guess.found.depth <= if seen.watchers.is_empty() { 2 } else { 1 },
                    (false, false) => guess.is_likely || seen.tests.is_empty(),
                };
        }
        guesses.retain(|file, guess| guess.is_listed || seen.tests.contains_key(file));
        for (&file, tests) in &seen.tests {
            let age = if self.has_changed((file, None))? { Age::Older } else { seen.age };
            let sighted = self.sighted(file, tests, guesses.remove(&file), Evidence::Measured(age))?;
            guesses.insert(file, sighted);
        }
        Ok(match seen.has_run {
            true => Some(Standing::Tested),
            false if has_news || !seen.is_whole_run => None,
            false => Some(if guesses.is_empty() { Standing::Untested } else { Standing::Unknown }),
        })
    }

    /// Whether a test file leads to the subject through code that the measurement does not know.
    fn has_newer_path(&self, file: FileId, paths: &Paths<'a>) -> Result<bool> {
        let weighty = paths.arrivals_in(file).iter().filter(|it| paths.all[it.1].step.weight >= SURE_PATH);
        for reached in weighty.take(PATHS_CHECKED).flat_map(|it| paths.way(it.1)) {
            if reached.step.link.depth > 0 && self.has_changed(reached.step.node())? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// What was not measured itself, such as a new function or a constant, runs in the tests of its users.
    fn heed_users(&self, paths: &Paths<'a>, guesses: &mut BTreeMap<FileId, Guess<'a>>) -> Result<()> {
        if self.codebase.coverages.is_empty() {
            return Ok(());
        }
        let users =
            self.nearest_users(paths)?.into_iter().filter(|(_, way)| way.is_firm() && way.step.weight >= SURE_PATH);
        let mut done = Vec::new();
        for (user, _) in users {
            let Some(seen) = self.sightings(&Subject::new(self.view, user.file, vec![user])?)? else { continue };
            for (&file, tests) in &seen.tests {
                // Another user may run in other tests of the file.
                if let Some(guess) = guesses.get_mut(&file).filter(|_| done.contains(&file)) {
                    guess.found.is_whole = true;
                } else if guesses.get(&file).is_none_or(|it| !(it.is_sure && it.is_listed && it.found.depth <= 1)) {
                    let mut sighted = self.sighted(file, tests, guesses.remove(&file), Evidence::MeasuredUser(user))?;
                    sighted.found.confidence = Confidence::Inferred;
                    guesses.insert(file, sighted);
                    done.push(file);
                }
            }
        }
        Ok(())
    }

    /// A file that was seen to run something. What was guessed of it orders it among the others.
    fn sighted(
        &self,
        id: FileId,
        seen: &[Option<SymbolId>],
        guess: Option<Guess<'a>>,
        evidence: Evidence<'a>,
    ) -> Result<Guess<'a>> {
        let is_whole = seen.contains(&None) || self.has_changed((id, None))?;
        let (relevance, mut tests) =
            guess.map_or((UNGUESSED, Vec::new()), |guess| (guess.relevance, guess.found.tests));
        tests.retain(|it| seen.contains(&it.site.from) || (is_whole && it.confidence != Confidence::Candidate));
        for &test in seen {
            if !tests.iter().any(|it| it.site.from == test || test.is_none()) {
                tests.push(self.link_from((id, test), Confidence::Resolved)?);
            }
        }
        for link in tests.iter_mut().filter(|it| seen.contains(&it.site.from)) {
            link.confidence = link.confidence.min(Confidence::Resolved);
        }
        let (depth, confidence) = (tests.iter().map(|it| it.depth).min().unwrap_or(1), Confidence::Resolved);
        let found =
            TestFile { file: self.view.file(id)?, tests, is_whole, depth, confidence, evidence: vec![evidence] };
        Ok(Guess { found, relevance: relevance + MEASURED, is_sure: true, is_likely: true, is_listed: true })
    }
}
