//! How much each step and each sign says for a test file.
//!
//! The numbers were fitted to what coverage.py measured, and to the tests that real commits changed, and then rounded.

use super::hints::Likeness;
use super::history::Company;

/// How likely a test that runs some code is to run what that leads to by one step.
pub(super) mod step {
    pub const CALL: f32 = 0.97;
    pub const TYPE_AS_VALUE: f32 = 0.9;
    pub const VALUE: f32 = 0.85;
    pub const VARIABLE: f32 = 0.65;
    pub const HEIR: f32 = 0.9;
    pub const ANNOTATION: f32 = 0.15;
    pub const OVERRIDE: f32 = 0.1;
    /// A factor, for a use that names a method which the subject overrides.
    pub const DISPATCH: f32 = 0.7;
    /// An unresolved use of a name that nothing else has.
    pub const NAME: f32 = 0.5;
    pub const CLOSURE: f32 = 0.8;
    /// From a type to its members: one that sets up its tests or its objects, one that the language calls, one that
    /// nothing names, and any other.
    pub const SETUP: f32 = 0.9;
    pub const SPECIAL_MEMBER: f32 = 0.3;
    pub const UNNAMED_MEMBER: f32 = 0.4;
    pub const MEMBER: f32 = 0.02;
    /// From a file to what it registers, or holds for tests.
    pub const REGISTERED: f32 = 0.5;
    pub const IMPORT: f32 = 0.15;
    /// From a test to a file that supports it, or that is the subject as a whole.
    pub const SUPPORT: f32 = 0.5;
}

/// A path of less weight is not followed.
pub(super) const LEAST_PATH: f32 = 0.004;
/// A path of resolved uses with this weight shows that a test runs the subject.
pub(super) const SURE_PATH: f32 = 0.3;

/// How much a test file has of some words: all its tests together, and the one that has the most.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Share {
    pub file: f32,
    pub test: f32,
}

/// Something for each text whose words are looked for.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Texts<T> {
    /// The subject's name.
    pub name: T,
    /// That of its type.
    pub owner: T,
    /// Those of its nearest users.
    pub users: T,
    /// Its definition.
    pub body: T,
    /// The lines that changed.
    pub changed: T,
}

impl<T> Texts<T> {
    /// The most telling first.
    pub fn each(&self) -> [&T; 5] {
        [&self.name, &self.owner, &self.changed, &self.users, &self.body]
    }

    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Texts<U> {
        let [name, owner, changed, users, body] = self.each().map(convert);
        Texts { name, owner, users, body, changed }
    }
}

/// All that speaks for one test file and one subject.
#[derive(Debug, Clone, Copy)]
pub(super) struct Signs {
    /// The weight of its weightiest path.
    pub path: f32,
    /// That of its weightiest path of resolved uses.
    pub firm_path: f32,
    /// The sum of those of all its tests.
    pub all_paths: f32,
    /// The steps of its shortest path of some weight, if it has one.
    pub steps: Option<u32>,
    /// How many symbols of the subject's file it uses, an import counting as one.
    pub neighbours: u32,
    pub likeness: Likeness,
    /// How much it is named like a direct user of the subject in another file.
    pub user_likeness: f32,
    pub words: Texts<Share>,
    pub company: Company,
    /// The greatest share of its users' words that any file has. Where some tests have them, the others seldom run it.
    pub rival_words: f32,
    /// The subject's cyclomatic complexity. Large functions are more often central.
    pub complexity: u16,
}

impl Signs {
    /// How likely the file is to run the subject.
    pub fn chance(&self) -> f32 {
        let Self { words, company, .. } = self;
        let odds = -2.3
            + 2.6 * self.path
            + 0.28 * (self.path + 0.01).ln()
            + 0.22 * (self.all_paths + 0.01).ln()
            + 0.75 * self.likeness.name
            + 1.4 * words.name.file
            + 1.8 * words.owner.file
            + 1.25 * (words.users.file - self.rival_words)
            + 0.45 * f32::from(self.complexity.clamp(1, 30)).ln_1p()
            + 3.0 * company.with_file;
        1.0 / (1.0 + (-odds).exp())
    }

    /// How much the file is about the subject, as a logarithm. Of the many that may run it, these come first.
    pub fn relevance(&self) -> f32 {
        let Self { words, company, likeness, .. } = self;
        -2.8 + 1.3 * (self.path + 0.01).ln() - 0.4 * self.steps.map_or(6, |steps| steps.min(6)) as f32
            + 0.5 * self.firm_path
            + 1.5 * self.user_likeness
            + 0.2 * (self.neighbours as f32).ln_1p()
            + 0.5 * likeness.same
            + 3.0 * likeness.name
            + 2.2 * likeness.path
            + 3.0 * words.name.file
            + 2.4 * words.name.test
            + 0.8 * words.owner.file
            + 0.7 * words.users.file
            + 2.4 * words.body.file
            + 2.0 * words.changed.file
            + 2.7 * words.changed.test
            + 4.4 * company.with_file
            + 3.6 * company.with_lines
            + 0.35 * (company.commits as f32).ln_1p()
    }
}

/// Whether a file is worth running, given how many are `expected` to run the subject. The fewer those are, the more
/// is lost with each, and the less chance it takes.
pub(super) fn is_worth_running(chance: f32, expected: f32) -> bool {
    chance * (1.0 + 8.0 / (expected + 0.5)) >= 0.86
}
