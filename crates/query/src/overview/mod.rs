//! The `overview` tool: a file's outline, or a ranked map of a folder with what the index covers of it.

mod coverage;
mod entry_points;
mod file_graph;
mod key_symbols;
mod map;
mod modules;
mod outline;
mod projects;
mod routes;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use snapdex_analysis::code::{repository_of, signature};
use snapdex_analysis::lookup::{Lookup, Place};
use snapdex_analysis::projects::Role;
use snapdex_model::SymbolKind;
use snapdex_snapshot::{FileId, StoredSymbol, View};

use self::coverage::Coverage;
use self::projects::Used;
use crate::{Answer, Context, Page, Result, Scope, Tool};

pub(crate) struct Overview;

#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct Request {
    /// A file to outline or a folder to map; the default is everything
    path: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Summary {
    /// The file or folder that the answer is about; empty for everything.
    path: String,
    /// What the index holds of it.
    coverage: Coverage,
    #[serde(skip)]
    title: String,
    #[serde(skip)]
    is_outline: bool,
}

/// The part of an overview that a result belongs to.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Section {
    /// A symbol of the file.
    #[default]
    Outline,
    /// A service, a library or a container, with the others that it uses.
    Project,
    /// Where a program starts, or a library is entered.
    EntryPoint,
    /// The routes that start with `name`, at the line of the first.
    Route,
    /// A folder or a file, with what it depends on.
    Module,
    /// A symbol that much of the code uses.
    KeySymbol,
    /// A package that much of the code uses, at the line of its manifest.
    Dependency,
    /// A file that was left out or not parsed whole.
    Gap,
}

/// One line of an outline or a map. The most important come first, whatever their section or line.
#[derive(Clone, Default, Serialize, JsonSchema)]
pub(crate) struct Entry {
    section: Section,
    repo: String,
    /// A folder's path ends with `/`.
    path: String,
    /// The line of a symbol's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u32>,
    /// The last line of a symbol.
    #[serde(skip_serializing_if = "Option::is_none")]
    end_line: Option<u32>,
    /// A symbol's bare name, or the name of a project or a package.
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    /// That name after those of its containers.
    #[serde(skip_serializing_if = "Option::is_none")]
    qualified_name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<SymbolKind>,
    /// A symbol's signature, a module's or a project's size, what an entry point is, a package's versions, or the reason for a gap.
    text: String,
    /// How many other files outside tests use a key symbol or a package.
    #[serde(skip_serializing_if = "Option::is_none")]
    used_by: Option<usize>,
    /// The modules that a module uses, the most used first.
    #[serde(skip_serializing_if = "Option::is_none")]
    depends_on: Option<Vec<String>>,
    /// What a project is for.
    #[serde(skip_serializing_if = "Option::is_none")]
    role: Option<Role>,
    /// The projects that a project uses.
    #[serde(skip_serializing_if = "Option::is_none")]
    uses: Option<Vec<Used>>,
    /// The names that qualify a symbol.
    #[serde(skip)]
    container: String,
}

impl Entry {
    fn of_file(section: Section, view: &View, file: FileId, text: String) -> Result<Self> {
        let (repo, path) = (repository_of(view, file)?.to_owned(), view.path(file)?.to_owned());
        Ok(Self { section, repo, path, text, ..Self::default() })
    }

    fn of_symbol(section: Section, view: &View, symbol: &StoredSymbol) -> Result<Self> {
        Ok(Self {
            line: Some(symbol.line),
            end_line: Some(symbol.end_line),
            name: Some(symbol.name.to_owned()),
            qualified_name: Some(symbol.qualified_name()),
            kind: Some(symbol.kind),
            container: symbol.container.to_owned(),
            ..Self::of_file(section, view, symbol.file, signature(view, symbol)?)?
        })
    }
}

impl Tool for Overview {
    const NAME: &str = "overview";
    const DESCRIPTION: &str = "A file's outline, or a ranked map of a folder or the whole repository. A map gives \
        services, entry points, routes, modules, packages, key symbols and index coverage. Start here in unfamiliar code, and \
        outline a large file before you read it.";
    const POSITIONAL: &[&str] = &["path"];
    const EXAMPLES: &[&str] = &["--max-tokens 1000", "django/db", "src/walk.rs"];

    type Request = Request;
    type Summary = Summary;
    type Item = Entry;

    fn run(context: &Context, request: &Request, scope: &Scope) -> Result<Answer<Self>> {
        let lookup = Lookup::new(context, scope.repo.as_deref())?;
        match lookup.place(request.path.as_deref().unwrap_or_default())? {
            Place::File(file) => outline::answer(&context.view, file, scope),
            Place::Folder { path, files } => map::answer(context, &lookup, path, &files, scope),
        }
    }

    fn text(page: &Page<Self>) -> String {
        if page.summary.is_outline { outline::text(page) } else { map::text(page) }
    }

    fn path(entry: &Entry) -> Option<&str> {
        Some(&entry.path)
    }
}
