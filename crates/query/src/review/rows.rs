//! The results of a review, and their order.

use std::cmp::Reverse;

use schemars::JsonSchema;
use serde::Serialize;
use snapdex_analysis::change::{Change, Edit, Status, Use};
use snapdex_analysis::code::{repository_of, snippet};
use snapdex_analysis::testing::{Age, TestFile};
use snapdex_analysis::usage::Why;
use snapdex_model::{Confidence, SymbolKind};
use snapdex_snapshot::View;

use super::history::Companion;
use super::reach::Reach;
use super::risk::{Level, Rule};
use crate::{Result, Scope, test_wording, wording};

const TESTS_NAMED: usize = 3;
/// The test files past this many come after all other results.
const LEADING_TEST_FILES: usize = 10;
/// A first page has one test file for this many tokens of its budget.
const TOKENS_PER_TEST_FILE: usize = 250;

#[derive(Clone, Serialize, JsonSchema)]
pub(crate) struct Row {
    pub repo: String,
    pub path: String,
    #[serde(flatten)]
    pub role: Role,
}

#[derive(Clone, Serialize, JsonSchema)]
#[serde(tag = "role", rename_all = "snake_case")]
pub(crate) enum Role {
    /// A symbol that changed, or a file as a whole.
    Change {
        /// In the new version; in the old one for what is removed.
        line: u32,
        /// The qualified name; null for a file.
        name: Option<String>,
        kind: Option<SymbolKind>,
        change: Change,
        risk: Level,
        rules: Vec<Rule>,
        /// How many symbols outside tests use it directly.
        users: usize,
        /// How something may reach it without naming it, where that bears on the risk.
        #[serde(skip_serializing_if = "Option::is_none")]
        reached: Option<String>,
        /// The new signature, the old path, or why the file is unknown; else empty.
        text: String,
    },
    /// A use of what changed. Uses in tests are listed only if they may need an edit.
    Caller {
        /// In the indexed text.
        line: u32,
        /// The symbol around the use; null at a file's top level.
        name: Option<String>,
        /// The symbol or file that changed.
        target: String,
        status: Status,
        confidence: Confidence,
        /// For a mention: what stands there, such as `string` or `text`.
        #[serde(skip_serializing_if = "Option::is_none")]
        why: Option<&'static str>,
        text: String,
    },
    /// A file with tests that run the change, or are likely to.
    Test {
        /// How many of its tests do; 0 if it is not known which.
        count: usize,
        /// The likeliest of them.
        names: Vec<String>,
        /// The fewest steps to the change; 0 if the test itself changed.
        depth: u32,
        confidence: Confidence,
        /// Why it is listed.
        why: String,
        /// Present if it was seen to run what changed.
        #[serde(skip_serializing_if = "Option::is_none")]
        measured: Option<Age>,
    },
    /// An unchanged file that usually changes with a changed one.
    Cochange {
        /// The changed file.
        with: String,
        /// The commits that changed both.
        commits: u32,
        /// The commits that changed `with`.
        out_of: u32,
    },
}

/// The parts of a review, in the order in which they are written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Section {
    Changes,
    Fixes,
    Callers,
    Candidates,
    Tests,
    Companions,
    /// Additions, tests, comments and docs.
    Minor,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Counts {
    /// The changed files.
    pub files: usize,
    /// The changed symbols.
    pub symbols: usize,
    /// The uses that are broken or were not updated.
    pub to_check: usize,
    /// The other known uses outside tests.
    pub callers: usize,
    /// The unresolved uses and the mentions of a changed name.
    pub candidates: usize,
    /// The tests that reach the change, candidates included.
    pub tests: usize,
    /// The files that hold them.
    pub test_files: usize,
}

enum Entry<'a> {
    Change(&'a Edit<'a>, &'a [Rule]),
    Caller(&'a Edit<'a>, &'a Use<'a>),
    Test(&'a TestFile<'a>),
    Companion(&'a Companion<'a>),
}

/// All results, which are read only when a page shows them.
pub(super) struct Rows<'a> {
    view: &'a View,
    repo: &'a str,
    entries: Vec<(Section, Entry<'a>)>,
}

impl Section {
    fn of_change(rules: &[Rule]) -> Self {
        if rules.first().is_none_or(|&rule| rule >= Rule::Added) { Self::Minor } else { Self::Changes }
    }

    fn of_use(status: Status) -> Self {
        match status {
            Status::Broken | Status::NotUpdated => Self::Fixes,
            Status::Affected | Status::Updated => Self::Callers,
            Status::Candidate => Self::Candidates,
        }
    }

    /// The sections take turns, each with this many results, so that any budget shows the best of each.
    fn share(self) -> usize {
        match self {
            Self::Changes | Self::Fixes => 8,
            Self::Callers | Self::Tests => 4,
            Self::Candidates | Self::Companions | Self::Minor => 2,
        }
    }
}

impl Row {
    pub(super) fn section(&self) -> Section {
        match &self.role {
            Role::Change { rules, .. } => Section::of_change(rules),
            Role::Caller { status, .. } => Section::of_use(*status),
            Role::Test { .. } => Section::Tests,
            Role::Cochange { .. } => Section::Companions,
        }
    }
}

impl<'a> Rows<'a> {
    pub fn new(
        view: &'a View,
        repo: &'a str,
        edits: &'a [Edit<'a>],
        rules: &'a [Vec<Rule>],
        reach: &'a Reach<'a>,
        companions: &'a [Companion<'a>],
    ) -> Result<Self> {
        let mut changes = Vec::from_iter(edits.iter().zip(rules));
        changes.sort_by_key(|(edit, rules)| (Reverse(level(rules)), Reverse(edit.user_count())));
        let mut uses = Vec::new();
        for (rank, &(edit, _)) in changes.iter().enumerate() {
            for found in edit.uses.iter().filter(|found| {
                !found.is_in_test
                    || found.status <= Status::NotUpdated
                    || (edit.is_reshaped() && found.status == Status::Candidate)
            }) {
                let place = (view.path(found.site.file)?, found.site.line);
                // Candidates keep their order of plausibility.
                let place = (found.status != Status::Candidate).then_some(place);
                uses.push(((found.status, found.is_in_test, rank, place), edit, found));
            }
        }
        uses.sort_by_key(|&(order, ..)| order);
        let changes = changes.into_iter().map(|(edit, rules)| (Section::of_change(rules), Entry::Change(edit, rules)));
        let uses = uses.into_iter().map(|(_, edit, found)| (Section::of_use(found.status), Entry::Caller(edit, found)));
        let tests = reach.tests.iter().map(|test| (Section::Tests, Entry::Test(test)));
        let companions = companions.iter().map(|companion| (Section::Companions, Entry::Companion(companion)));
        let entries = changes.chain(uses).chain(tests).chain(companions);
        let mut taken = [0; Section::Minor as usize + 1];
        let mut turn = |section: Section| {
            taken[section as usize] += 1;
            let is_late = section == Section::Tests && taken[section as usize] > LEADING_TEST_FILES;
            if is_late { usize::MAX } else { (taken[section as usize] - 1) / section.share() }
        };
        let mut entries = Vec::from_iter(entries.map(|entry| (turn(entry.0), entry)));
        entries.sort_by_key(|(turn, (section, _))| (*turn, *section));
        Ok(Self { view, repo, entries: entries.into_iter().map(|(_, entry)| entry).collect() })
    }

    pub fn total(&self) -> usize {
        self.entries.len()
    }

    pub fn counts(&self, files: usize) -> Counts {
        let count = |wanted| self.entries.iter().filter(|(section, _)| *section == wanted).count();
        let (mut symbols, mut tests) = (0, 0);
        for (_, entry) in &self.entries {
            match entry {
                Entry::Change(edit, _) => symbols += usize::from(edit.symbol.is_some()),
                Entry::Test(test) => tests += test.tests.iter().filter(|link| link.site.from.is_some()).count(),
                _ => {}
            }
        }
        let [to_check, callers, candidates, test_files] =
            [Section::Fixes, Section::Callers, Section::Candidates, Section::Tests].map(count);
        Counts { files, symbols, to_check, callers, candidates, tests, test_files }
    }

    pub fn page(&self, scope: &Scope) -> Result<Vec<Row>> {
        let budget = scope.max_tokens.filter(|_| scope.offset == 0);
        let shown = budget.map_or(usize::MAX, |tokens| (tokens / TOKENS_PER_TEST_FILE).max(LEADING_TEST_FILES));
        let left = self.entries.iter().filter(|(section, _)| *section == Section::Tests).skip(shown).count();
        scope.page(&self.entries[..self.entries.len() - left]).map(|(_, entry)| self.row(entry)).collect()
    }

    fn row(&self, entry: &Entry) -> Result<Row> {
        let view = self.view;
        let (repo, path, role) = match *entry {
            Entry::Change(edit, rules) => {
                let role = Role::Change {
                    line: edit.line,
                    name: edit.symbol.as_ref().map(|symbol| symbol.qualified_name()),
                    kind: edit.symbol.as_ref().map(|symbol| symbol.kind),
                    change: edit.change,
                    risk: level(rules),
                    rules: rules.to_vec(),
                    users: edit.user_count(),
                    reached: edit.entries.first().map(|entry| wording::entry(view, entry)).transpose()?,
                    text: edit.detail.clone(),
                };
                (self.repo, edit.file.path(), role)
            }
            Entry::Caller(edit, &Use { site, status, confidence, why, .. }) => {
                let name = site.from.map(|from| view.symbol(from)).transpose()?.map(|from| from.qualified_name());
                let text = snippet(view, site.file, site.line, site.offset)?;
                let role = Role::Caller {
                    line: site.line,
                    name,
                    target: edit.title(),
                    status,
                    confidence,
                    why: why.map(Why::as_str),
                    text,
                };
                (repository_of(view, site.file)?, view.path(site.file)?, role)
            }
            Entry::Test(found @ &TestFile { file, depth, confidence, .. }) => {
                let tests = Vec::from_iter(found.tests.iter().filter_map(|link| link.site.from));
                let names = tests.iter().take(TESTS_NAMED).map(|&test| Ok(view.symbol(test)?.name.to_owned()));
                let (names, why, measured) =
                    (names.collect::<Result<_>>()?, test_wording::why(found), found.measured());
                let role = Role::Test { count: tests.len(), names, depth, confidence, why, measured };
                (repository_of(view, file.id)?, file.path, role)
            }
            Entry::Companion(&Companion { path, with, commits, out_of }) => {
                (self.repo, path, Role::Cochange { with: with.to_owned(), commits, out_of })
            }
        };
        Ok(Row { repo: repo.to_owned(), path: path.to_owned(), role })
    }
}

fn level(rules: &[Rule]) -> Level {
    rules.first().map_or(Level::Low, |rule| rule.meaning().0)
}
