//! What tools need to know of a language besides the facts of its files.
//!
//! Every row of the table of languages names a [`Profile`]. Its fields have no defaults, so a new language does not
//! compile until each is decided. Other crates ask the profile, and never look at a language's name.

mod command;
pub(crate) mod languages;
mod lexis;
mod modules;
mod names;
mod runners;
mod scoping;
mod testing;
#[cfg(test)]
mod tests;
mod usage;

pub use command::{Command, Project, Test, TestFile};
pub use lexis::{Lexis, Part, Regions};
pub use modules::Modules;
pub use names::Names;
pub use scoping::{BareMembers, Declarations, Inheritance, Namesakes, Scoping, Sharing};
pub(crate) use testing::Marks;
pub use testing::Tests;
pub use usage::{Conventions, Definition, FileUse, OtherSpelling, Reach};

/// The ways of one language. [`Profile::of`] finds it by the language's stored name.
pub struct Profile {
    /// The languages that it can call, and be called by.
    pub group: Group,
    /// Its identifiers and keywords.
    pub names: Names,
    /// Its comments and quotes.
    pub lexis: &'static Lexis,
    /// Which blanks outside strings have a meaning.
    pub spacing: Spacing,
    /// How the comments start that a compiler or the system acts on.
    pub directives: &'static [&'static str],
    /// Where names are seen, and when two definitions are one thing.
    pub scoping: Scoping,
    /// How files make modules and packages.
    pub modules: Modules,
    /// How tests are found and run.
    pub tests: Tests,
    /// How a definition or a file can be used without being named as it stands.
    pub usage: &'static Conventions,
}

/// Languages that can call one another. It can only be compared, so that no caller singles one out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Group(&'static str);

/// Which blanks outside strings have a meaning.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spacing {
    /// None: they only keep words apart.
    Free,
    /// Those at the start of a line.
    Indentation,
    /// All of them.
    Exact,
}
