//! What a language is.

use std::borrow::Cow;
use std::sync::OnceLock;

use snapdex_model::facts::Family;

use crate::builder::Builder;
use crate::grammar::{Grammar, Vocabulary};
use crate::manifest::{Settings, Unreadable};
use crate::marks::{Marks, Queries};
use crate::prepared::Prepared;
use crate::profile::Profile;
use crate::tree::{Node, Tree};

/// A row of the table of languages.
pub struct Language {
    /// Its name in answers and filters, such as `python`. The rows for package manifests share their format's.
    pub name: &'static str,
    /// Whose rules resolve its names.
    pub family: Family,
    /// Its ways, for the tools. Rows of one name have one profile.
    pub profile: &'static Profile,
    pub(crate) files: Files,
    pub(crate) method: Method,
}

/// Which files are in a language.
pub(crate) struct Files {
    /// Whole file names, which come before extensions. One that ends in `.*` takes any extension that is not known.
    pub names: &'static [&'static str],
    /// Whether a path is that of such a file, where the extension alone does not tell. This comes before extensions.
    pub path: Option<fn(&str) -> bool>,
    /// In lower case, without the dot.
    pub extensions: &'static [&'static str],
    /// The programs that a shebang may name, without a version.
    pub interpreters: &'static [&'static str],
    /// What the text must satisfy as well.
    pub content: fn(&str) -> bool,
}

impl Files {
    pub const NONE: Self = Self { names: &[], path: None, extensions: &[], interpreters: &[], content: |_| true };
}

/// How a language's facts are extracted.
pub(crate) enum Method {
    /// By code that walks the syntax tree.
    Walker(Walker),
    /// By a query, on the text or on the code that the function finds in it.
    Queries(&'static Queries, Option<fn(&str) -> Prepared>),
    /// By code that marks the text itself, where no grammar reads real files well.
    Scanner(fn(&str, &mut Marks)),
    /// Not at all: a document or a settings file has no names to resolve.
    Text,
    /// By a reader of a package manifest, which gives the outline's settings.
    Manifest(fn(&str) -> Result<Settings, Unreadable>),
}

pub(crate) struct Walker {
    language: tree_sitter_language::LanguageFn,
    pub vocabulary: &'static Vocabulary,
    pub walk: for<'t> fn(&mut Builder<'t>, Node<'t>),
    pub input: Input,
    grammar: OnceLock<Grammar>,
}

/// How the text to parse is made from that of a file.
pub(crate) enum Input {
    /// It has the same length, with blanks for what the grammar cannot read.
    Repaired(fn(&str) -> Cow<'_, str>),
    /// It is written anew.
    Prepared(fn(&str) -> Prepared),
    /// The same, and if it is told that it may, it leaves out what needs no parser, to save time.
    Abridged(fn(&str, bool) -> Prepared),
    /// To save time, a parser of our own makes the tree. If that gives up, the grammar parses the file as it is.
    Direct(fn(&str, &Grammar) -> Option<Tree>),
    /// It is the code that a file of another kind holds.
    Embedded(fn(&str) -> Prepared),
}

impl Method {
    pub const fn walker(
        language: tree_sitter_language::LanguageFn,
        vocabulary: &'static Vocabulary,
        walk: for<'t> fn(&mut Builder<'t>, Node<'t>),
    ) -> Self {
        Self::walker_of(Input::Repaired(|text| Cow::Borrowed(text)), language, vocabulary, walk)
    }

    pub const fn walker_of(
        input: Input,
        language: tree_sitter_language::LanguageFn,
        vocabulary: &'static Vocabulary,
        walk: for<'t> fn(&mut Builder<'t>, Node<'t>),
    ) -> Self {
        Self::Walker(Walker { language, vocabulary, walk, input, grammar: OnceLock::new() })
    }
}

impl Walker {
    /// Made on first use, so that a language costs nothing where it is absent.
    pub fn grammar(&self) -> &Grammar {
        self.grammar.get_or_init(|| Grammar::new(self.language.into(), self.vocabulary))
    }
}

impl Language {
    /// Whether it has names to resolve, or is a manifest that says how.
    pub fn has_names(&self) -> bool {
        self.family != Family::None
    }

    /// Whether it is a package manifest, which gives settings and no symbols.
    pub fn is_manifest(&self) -> bool {
        matches!(self.method, Method::Manifest(_))
    }

    /// Whether its files are of another kind, such as pages or notebooks, and only hold the code.
    pub(crate) fn is_embedded(&self) -> bool {
        matches!(self.method, Method::Walker(Walker { input: Input::Embedded(_), .. }) | Method::Queries(_, Some(_)))
    }

    /// Whether its files may be of any format around their code, as `database.yml.erb` is.
    pub(crate) fn wraps_any_text(&self) -> bool {
        matches!(self.name, "erb" | "jinja")
    }

    /// The extensions, each with its dot, and the file names that it is known by.
    pub fn patterns(&self) -> impl Iterator<Item = String> {
        let extensions = self.files.extensions.iter().map(|extension| format!(".{extension}"));
        extensions.chain(self.files.names.iter().map(|&name| name.to_owned()))
    }

    /// Its tree-sitter grammar, if it has one.
    pub fn grammar(&self) -> Option<&tree_sitter::Language> {
        match &self.method {
            Method::Walker(walker) => Some(&walker.grammar().language),
            Method::Queries(queries, _) => Some(queries.language()),
            Method::Scanner(_) | Method::Text | Method::Manifest(_) => None,
        }
    }
}

impl std::fmt::Debug for Language {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(self.name)
    }
}
