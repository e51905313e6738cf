//! What a profile says of unnamed uses.

use snapdex_model::{SymbolKind, Visibility};

/// How a language's definitions and files can be used, besides through the edges that the resolver finds.
pub struct Conventions {
    /// Whether these are known well enough to be sure that nothing else uses a definition.
    pub are_complete: bool,
    /// Whether what is private really can't be reached from outside.
    pub privacy_holds: bool,
    /// Whether other projects can use a definition, given its path and whether its visibility is open.
    pub is_published: fn(&str, bool) -> bool,
    /// Whether a method can override another without saying so.
    pub overrides_silently: bool,
    /// Whether a class with no constructor of its own is made by those of its base, with the same arguments.
    pub inherits_constructors: bool,
    /// Whether a running program can list the types that have some base.
    pub finds_heirs: bool,
    /// Whether a type is found by the name of its file, given that file's path and stem, and the type's name.
    pub names_file: fn(&str, &str, &str) -> bool,
    /// Whether a build may put the second definition, a namesake, in the place of the first.
    pub is_alternative: fn(&Definition, &Definition, Texts) -> bool,
    /// How its files come to be used.
    pub files: FileUse,
    /// What uses a definition, going by how it is written.
    pub reach: fn(&Definition) -> Option<Reach>,
    /// The other words that may stand for a definition.
    pub spellings: fn(&Definition) -> Vec<OtherSpelling>,
    /// The bases that call none of the methods that their heirs add.
    pub inert_bases: &'static [&'static str],
    /// Regular expressions for code that puts a name together. `START` and `END` stand for its fixed parts.
    pub joins: &'static [&'static str],
    /// A file can look up a name that it has put together only if it has one of these. With none, any can.
    pub lookups: &'static [&'static str],
    /// Text on a line that loads files whose names it computes.
    pub loaders: &'static [&'static str],
    /// Text in a package's own file that lists the package's modules, to load them all.
    pub listers: &'static [&'static str],
}

/// Gives the text of the repository's file at a path.
pub type Texts<'a> = &'a dyn Fn(&str) -> Option<String>;

/// How the files of a language come to be used.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileUse {
    /// Other code imports them, or names what they define.
    Module,
    /// As a module, but the file is one thing with markup, which a change to any part of it alters.
    Component,
    /// Programs and people run or fetch them by their paths.
    ByPath,
    /// They are no code. Anything may read them, and any word in them may be a name.
    Data,
}

/// A definition as it is written.
#[derive(Debug, Clone, Copy)]
pub struct Definition<'a> {
    /// Its file.
    pub path: &'a str,
    /// Its bare name.
    pub name: &'a str,
    /// The names that qualify it.
    pub container: &'a str,
    /// What it is.
    pub kind: SymbolKind,
    /// Who may use it.
    pub visibility: Visibility,
    /// Whether it has a decorator, attribute or annotation that the walker does not know to be inert.
    pub is_decorated: bool,
    /// Whether it is a member of a named type.
    pub has_owner: bool,
    /// Its text up to its name. [`Conventions::spellings`] is given none.
    pub head: &'a str,
    /// A few lines of the text before that.
    pub lead: &'a str,
    /// The same as `head`, for the outermost definition around it.
    pub outer_head: &'a str,
}

/// What uses a definition though no code names it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// The language, or its standard library, looks for this name.
    Language,
    /// A decorator may hand it to a framework.
    Decorator,
    /// It says that it overrides or implements something.
    Override,
    /// It is shared by its name with code that is not in this language or this project.
    Foreign,
    /// It is passed on where it stands, so its users need not know its name.
    Value,
    /// It has the name of a method of a well-known interface, which types satisfy without saying so.
    KnownInterface,
    /// It may satisfy such an interface. Callers make that unlikely.
    AnyInterface,
    /// It is part of some data, which may be read, filled or listed as a whole. Users make that unlikely.
    Data,
}

/// Another word for a definition.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct OtherSpelling {
    /// The word.
    pub word: String,
    /// Whether the language's own code may write it. Otherwise only strings, templates and other languages do.
    pub is_in_code: bool,
}

impl Definition<'_> {
    /// Whether one of these words comes before its name.
    pub(super) fn has_modifier(&self, wanted: &[&str]) -> bool {
        self.head.split_whitespace().any(|word| wanted.contains(&word))
    }

    /// Whether its name is one of these, which have white space between them.
    pub(super) fn is_among(&self, names: &str) -> bool {
        names.split_whitespace().any(|name| name == self.name)
    }

    pub(super) fn is_open(&self) -> bool {
        self.visibility != Visibility::Private
    }
}
