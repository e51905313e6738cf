//! The test files that paths and hints speak for.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use snapdex_model::{Confidence, Span};
use snapdex_snapshot::FileId;

use super::evidence::{Evidence, TestFile};
use super::finder::TestFinder;
use super::hints::Names;
use super::history::Company;
use super::paths::Paths;
use super::subject::Subject;
use super::weights::{SURE_PATH, Signs, Texts, is_worth_running};
use super::words::SharedWords;
use crate::Result;
use crate::code::stem;

/// How many bytes of a definition lend their words.
const MOST_TEXT: u32 = 4_000;
/// A smaller share of a text's words, or of a file's commits, is no reason to name a test.
const TELLING_WORDS: f32 = 0.15;
const TELLING_HISTORY: f32 = 0.05;
/// A test file with a path of resolved uses of this weight is always listed.
const PLAIN_PATH: f32 = 0.8;
/// This many of the most relevant files are listed if they are plainly about the subject, or have changed with it.
const MOST_RELEVANT: usize = 5;
const PLAIN_RELEVANCE: f32 = -3.0;
/// This many are listed unless next to nothing speaks for them, and one more if no test is known to run the subject.
const FEWEST_FILES: usize = 2;
const LEAST_CHANCE: f32 = 0.05;
const LEAST_RELEVANCE: f32 = -6.0;

/// A test file, as it stands to one subject.
pub(super) struct Guess<'a> {
    pub found: TestFile<'a>,
    pub relevance: f32,
    /// Whether it is known to run the subject.
    pub is_sure: bool,
    /// Whether it is likely enough to be listed, whatever else is.
    pub is_likely: bool,
    pub is_listed: bool,
}

/// What is known of the test files apart from their paths to a subject.
#[derive(Default)]
struct Hints {
    neighbours: FxHashMap<FileId, u32>,
    company: FxHashMap<FileId, Company>,
    words: Texts<FxHashMap<FileId, SharedWords>>,
    named: Vec<FileId>,
}

impl<'a> TestFinder<'a> {
    /// Every file that something speaks for, the most relevant first.
    pub(super) fn guesses(
        &self,
        subject: &Subject<'a>,
        paths: &Paths<'a>,
        takes_hints: bool,
    ) -> Result<Vec<Guess<'a>>> {
        let (names, mut user_names) = (Names::of(subject.path, subject.symbols.first()), Vec::new());
        for (user, _) in self.nearest_users(paths)?.iter().filter(|(_, way)| way.step.link.depth == 1) {
            let path = self.view.path(user.file)?;
            user_names.extend((path != subject.path).then(|| Names::of(path, Some(user))));
        }
        let hints = if takes_hints { self.hints(subject, &names, paths)? } else { Hints::default() };
        let wordy = hints.words.each().into_iter().flatten().filter(|(_, it)| it.share.file >= TELLING_WORDS);
        let mut files = BTreeSet::from_iter(paths.arrivals.keys().copied());
        for &file in hints.neighbours.keys().chain(hints.company.keys()).chain(&hints.named).chain(wordy.map(|it| it.0))
        {
            files.extend((!files.contains(&file) && self.is_runnable(file)?).then_some(file));
        }
        let rival_words = hints.words.users.values().map(|it| it.share.file).fold(0.0, f32::max);
        let mut guesses = Vec::new();
        for id in files {
            let ways = || paths.arrivals_in(id).iter().map(|&(_, position)| &paths.all[position]);
            let own_names = Names::of(self.view.path(id)?, None);
            let signs = Signs {
                path: ways().next().map_or(0.0, |way| way.step.weight),
                firm_path: ways().find(|way| way.is_firm()).map_or(0.0, |way| way.step.weight),
                all_paths: ways().map(|way| way.step.weight).sum(),
                neighbours: hints.neighbours.get(&id).copied().unwrap_or_default(),
                likeness: names.likeness(&own_names),
                user_likeness: user_names.iter().map(|user| user.likeness(&own_names).name).fold(0.0, f32::max),
                steps: ways().filter(|way| way.step.weight >= SURE_PATH / 3.0).map(|way| way.step.link.depth).min(),
                words: hints.words.map(|all| all.get(&id).map(|it| it.share).unwrap_or_default()),
                company: hints.company.get(&id).copied().unwrap_or_default(),
                rival_words,
                complexity: subject.symbols.first().map_or(0, |symbol| symbol.complexity),
            };
            let is_telling = |it: &&SharedWords| it.share.file >= TELLING_WORDS && !it.rare.is_empty();
            let shared = hints.words.each().into_iter().filter_map(|all| all.get(&id)).find(is_telling);
            guesses.extend(self.guess(id, &signs, shared, paths)?.map(|guess| (signs, guess)));
        }
        guesses.sort_by(|(_, left), (_, right)| right.relevance.total_cmp(&left.relevance));
        let expected = guesses.iter().map(|(signs, _)| signs.chance()).sum();
        let fewest = FEWEST_FILES + usize::from(!guesses.iter().any(|(_, guess)| guess.is_sure));
        for (rank, (signs, guess)) in guesses.iter_mut().enumerate() {
            guess.is_likely |= is_worth_running(signs.chance(), expected);
            let is_possible = guess.is_sure || signs.chance() >= LEAST_CHANCE || guess.relevance >= LEAST_RELEVANCE;
            let is_relevant = guess.relevance >= PLAIN_RELEVANCE || (is_possible && signs.company.commits > 0);
            guess.is_listed =
                guess.is_likely || (rank < fewest && is_possible) || (rank < MOST_RELEVANT && is_relevant);
        }
        Ok(guesses.into_iter().map(|(_, guess)| guess).collect())
    }

    /// `None` if there is no reason to give for the file.
    fn guess(
        &self,
        id: FileId,
        signs: &Signs,
        shared: Option<&SharedWords>,
        paths: &Paths<'a>,
    ) -> Result<Option<Guess<'a>>> {
        let (arrivals, is_sure) = (paths.arrivals_in(id), signs.firm_path >= SURE_PATH);
        let wordy = shared.and_then(|it| it.best).map(|test| self.case_around(test)).transpose()?.flatten();
        let mut tests = paths.tests_in(id, wordy);
        let first = tests.first().map(|link| (link.site.from, link.confidence != Confidence::Candidate));
        let shown = arrivals.iter().find(|&&((_, test), at)| Some((test, paths.all[at].is_firm())) == first);
        let reason = shown.map(|&(_, position)| self.reason(paths, position)).transpose()?;
        // A test has the name of what it uses, which says nothing more.
        let through = if let Some(Evidence::Through(symbol)) = &reason { symbol.name } else { "" };
        let used = Vec::from_iter(tests.iter().map(|link| link.site.name).chain([through]).map(str::to_lowercase));
        let is_news = |word: &&String| !used.iter().any(|name| name.contains(&word.to_lowercase()));
        let words = Vec::from_iter(shared.into_iter().flat_map(|it| &it.rare).filter(is_news).take(2).cloned());
        let evidence = [
            reason,
            (signs.likeness.same > 0.0 || signs.likeness.name > 0.5).then_some(Evidence::Named),
            (signs.company.with_file >= TELLING_HISTORY).then_some(Evidence::History(signs.company.commits)),
            (!words.is_empty()).then_some(Evidence::Words(words)),
            (shown.is_none() && signs.neighbours > 0).then_some(Evidence::UsesFile),
        ];
        let is_whole = !is_sure || tests.iter().any(|link| link.site.from.is_none());
        if tests.is_empty() {
            tests.push(self.link_from((id, wordy), Confidence::Candidate)?);
        }
        let confidence = tests.iter().map(|it| it.confidence).min().unwrap_or(Confidence::Candidate);
        let depth =
            tests.iter().filter(|it| (it.confidence == Confidence::Candidate) == (confidence == Confidence::Candidate));
        let (depth, evidence) =
            (depth.map(|it| it.depth).min().unwrap_or(1), Vec::from_iter(evidence.into_iter().flatten()));
        let found = TestFile { file: self.view.file(id)?, tests, is_whole, depth, confidence, evidence };
        let (relevance, is_likely) = (signs.relevance(), signs.firm_path >= PLAIN_PATH);
        Ok((!found.evidence.is_empty()).then_some(Guess { found, relevance, is_sure, is_likely, is_listed: false }))
    }

    fn hints(&self, subject: &Subject<'a>, names: &Names<'a>, paths: &Paths<'a>) -> Result<Hints> {
        let first = subject.symbols.first().filter(|_| subject.whole.is_none());
        let owner = first.map(|symbol| self.walker.owner(symbol)).transpose()?.flatten();
        let users = Vec::from_iter(self.nearest_users(paths)?.iter().map(|(user, _)| user.name));
        let start = |span: Span| Span { end: span.end.min(span.start.saturating_add(MOST_TEXT)), ..span };
        let body = first.map(|symbol| self.view.span_text(symbol.file, start(symbol.span))).transpose()?;
        let words = Texts {
            name: self.sharing_words(first.map_or(stem(subject.path), |symbol| symbol.name))?,
            owner: self.sharing_words(owner.map_or("", |owner| owner.name))?,
            users: self.sharing_words(&users.join(" "))?,
            body: self.sharing_words(&body.unwrap_or_default())?,
            changed: self.sharing_words(&subject.changed_text)?,
        };
        let (neighbours, company) = (self.users_of_file(subject)?, self.company_of(subject)?);
        Ok(Hints { neighbours, company, words, named: self.named_like(names)? })
    }
}
