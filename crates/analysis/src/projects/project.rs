//! One box of an application's picture.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::Serialize;
use snapdex_snapshot::{FileId, RepositoryId};
use snapdex_syntax::packages::Ecosystem;

/// What a project is for. They are listed in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// It is built into an image, or serves requests.
    Service,
    /// It runs by itself.
    Program,
    /// Others use it.
    Library,
    /// A Compose file runs it, and the code is not here, as with a database.
    Container,
    /// Most of its code is tests.
    Tests,
}

/// How one project uses another; the most telling first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Tie {
    /// It calls a remote procedure that the other serves.
    Rpc,
    /// It requests one of the other's routes.
    Http,
    /// Its code imports the other's.
    Import,
    /// Its manifest refers to the other.
    Reference,
    /// A Compose file starts the other first.
    Start,
}

/// A folder with a manifest or a Dockerfile, or a container.
#[derive(Debug, Clone)]
pub struct Project<'a> {
    /// Its repository.
    pub repository: RepositoryId,
    /// `None` for a container.
    pub folder: Option<&'a str>,
    /// The file that makes it a project.
    pub anchor: FileId,
    /// A short name that no other has.
    pub label: String,
    /// Its packages' names, or a container's image.
    pub names: Vec<String>,
    /// Those of its manifests.
    pub ecosystems: Vec<Ecosystem>,
    /// What it is for.
    pub role: Role,
    /// The language of most of its code.
    pub language: &'a str,
    /// Its files of code, without those of projects inside it.
    pub files: Vec<FileId>,
    /// Their lines, without tests and generated code unless it has nothing else.
    pub lines: usize,
    /// How it uses each other project, by that one's position.
    pub ties: BTreeMap<usize, BTreeSet<Tie>>,
}

impl Role {
    /// Its name.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Service => "service",
            Self::Program => "program",
            Self::Library => "library",
            Self::Container => "container",
            Self::Tests => "tests",
        }
    }
}

impl Tie {
    /// Its name for readers.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Rpc => "RPC",
            Self::Http => "HTTP",
            Self::Import => "import",
            Self::Reference => "reference",
            Self::Start => "compose",
        }
    }
}

impl<'a> Project<'a> {
    pub(super) fn new(repository: RepositoryId, folder: Option<&'a str>, anchor: FileId, role: Role) -> Self {
        let (label, names, ecosystems, language, files, lines, ties) = Default::default();
        Self { repository, folder, anchor, label, names, ecosystems, role, language, files, lines, ties }
    }

    /// Whether code of an ecosystem can be its own. Other code only happens to lie in its folder.
    pub(super) fn takes(&self, ecosystem: Option<Ecosystem>) -> bool {
        self.ecosystems.is_empty() || ecosystem.is_none_or(|ecosystem| self.ecosystems.contains(&ecosystem))
    }

    /// The projects that it uses, each with the ways in which it does; the most telling first.
    pub fn uses(&self) -> Vec<(usize, Vec<Tie>)> {
        let mut uses =
            Vec::from_iter(self.ties.iter().map(|(&other, ties)| (other, Vec::from_iter(ties.iter().copied()))));
        uses.sort_by_key(|(_, ties)| ties.first().copied());
        uses
    }
}
