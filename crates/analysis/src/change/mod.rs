//! From two versions of some files to the symbols that changed, and what that does to their users.
//!
//! Both versions are parsed afresh, so the view may hold either one, or neither. It is asked only who uses what.

mod compare;
mod occurrences;
mod parameters;
mod remnants;
mod routes;
mod sources;
mod unseen;
mod users;
mod version;

use rustc_hash::FxHashSet;
use schemars::JsonSchema;
use serde::Serialize;
use snapdex_model::{Symbol, SymbolKey, SymbolKind, Wire};
use snapdex_snapshot::{RepositoryId, StoredSymbol, View};
use snapdex_syntax::Extractor;
use snapdex_syntax::source::is_test_file;

use self::parameters::Parameters;
pub use self::sources::{from_diff, from_git, repository_of_diff};
pub use self::unseen::{Unseen, is_code_path};
use self::users::{Finder, Users};
pub use self::users::{Status, Use};
use self::version::parse;
use crate::usage::{BlindSpot, Entry};
use crate::{Codebase, Result};

/// A symbol that this many others use directly is a hub.
const HUB_USERS: usize = 20;

/// A file before and after a change.
#[derive(Debug)]
pub struct FileChange {
    /// `None` if the file is new.
    pub old_path: Option<String>,
    /// `None` if the file is deleted.
    pub new_path: Option<String>,
    /// Both versions as a snapshot would store them, or why they cannot be seen.
    pub texts: Result<Texts, Unseen>,
}

/// The two versions of a file.
#[derive(Debug)]
pub struct Texts {
    /// Empty for a new file.
    pub old: String,
    /// Empty for a deleted file.
    pub new: String,
}

/// How a symbol or a file changed. The graver kinds come first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    /// The file now has conflict markers.
    Conflict,
    /// The file has more syntax errors than it had.
    SyntaxError,
    /// The symbol is gone.
    Removed,
    /// Its parameters, type, bases or visibility changed, or a decorator was removed or changed.
    Signature,
    /// The file has another path.
    Moved,
    /// The file could not be compared, or is not code that the index understands.
    Unknown,
    /// Its code or value changed.
    Body,
    /// Code outside any symbol changed, or the order of symbols.
    TopLevel,
    /// The symbol is new.
    Added,
    /// The file imports more.
    Imports,
    /// Only comments, doc comments, spacing or the file's mode changed.
    Comments,
    /// The file is prose.
    Docs,
}

/// One change to a symbol, or to a file as a whole.
pub struct Edit<'a> {
    /// The file that it is in.
    pub file: &'a FileChange,
    /// What sort of change it is.
    pub change: Change,
    /// In the new version, or in the old one for what is removed.
    pub line: u32,
    /// From the same version; `None` for the file as a whole.
    pub symbol: Option<Symbol>,
    /// The symbol as the view has it, from whichever version.
    pub stored: Option<StoredSymbol<'a>>,
    /// The new signature, or why the file is unknown.
    pub detail: String,
    /// The places that use it, or may.
    pub uses: Vec<Use<'a>>,
    /// How something may reach it besides those, where that bears on the change.
    pub entries: Vec<Entry<'a>>,
    /// What could hide more uses.
    pub blind_spots: Vec<BlindSpot<'a>>,
    /// The key of the symbol in the old version.
    old_key: u64,
    /// For a changed signature of something that is called: before and after.
    parameters: Option<[Parameters; 2]>,
    /// Whether a signature only gained parameters that may be left out.
    pub is_extension: bool,
    /// Whether a signature lost a decorator, or has another in its place.
    pub is_redecorated: bool,
    /// Whether its file is for tests, in each version.
    is_in_test_file: bool,
    /// Whether a removed symbol's name is still bound in its file.
    is_rebound: bool,
    /// For a route that is gone or lost a name: how clients knew it.
    former: Option<routes::Former>,
}

impl FileChange {
    /// Where the file ends up, or was.
    pub fn path(&self) -> &str {
        self.new_path.as_deref().or(self.old_path.as_deref()).unwrap_or_default()
    }

    fn is_test(&self) -> bool {
        let texts = self.texts.as_ref().map_or(["", ""], |texts| [&*texts.old, &*texts.new]);
        let mut versions = std::iter::zip([&self.old_path, &self.new_path], texts);
        versions.all(|(path, text)| path.as_ref().is_none_or(|path| is_test_file(path, text)))
    }
}

impl Change {
    /// The words that answers use.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Conflict => "conflict",
            Self::SyntaxError => "syntax error",
            Self::Removed => "removed",
            Self::Signature => "signature",
            Self::Moved => "moved",
            Self::Unknown => "unknown",
            Self::Body => "body",
            Self::TopLevel => "top level",
            Self::Added => "added",
            Self::Imports => "imports",
            Self::Comments => "comments",
            Self::Docs => "docs",
        }
    }
}

impl<'a> Edit<'a> {
    fn new(file: &'a FileChange, change: Change, line: u32) -> Self {
        let (symbol, stored, detail, uses, old_key, parameters) = Default::default();
        let [is_extension, is_redecorated, is_in_test_file, is_rebound] = [false; 4];
        Self {
            file,
            change,
            line,
            symbol,
            stored,
            detail,
            uses,
            entries: Vec::new(),
            blind_spots: Vec::new(),
            old_key,
            parameters,
            is_extension,
            is_redecorated,
            is_in_test_file,
            is_rebound,
            former: None,
        }
    }

    /// The symbol's qualified name, or the file's path.
    pub fn title(&self) -> String {
        self.symbol.as_ref().map_or_else(|| self.file.path().to_owned(), Symbol::qualified_name)
    }

    /// How many symbols, or top levels of files, are known to use it outside tests.
    pub fn user_count(&self) -> usize {
        let known = self.uses.iter().filter(|found| found.status != Status::Candidate && !found.is_in_test);
        FxHashSet::from_iter(known.map(|found| (found.site.file, found.site.from))).len()
    }

    /// Whether what changed is a route.
    pub fn is_about_route(&self) -> bool {
        self.symbol.as_ref().is_some_and(|symbol| symbol.kind == SymbolKind::Route)
    }

    /// Whether what changed is a test, or supports one.
    pub fn is_test(&self) -> bool {
        self.is_in_test_file || self.symbol.as_ref().is_some_and(|symbol| symbol.is_test)
    }

    /// Whether what used the old form may not suit the new one.
    pub fn is_reshaped(&self) -> bool {
        matches!(self.change, Change::Removed | Change::Moved)
            || (self.change == Change::Signature && !self.is_extension)
    }

    /// Whether its uses are looked for by name too. Nothing that is old can name what is new.
    fn is_searched(&self) -> bool {
        self.change != Change::Added && (self.is_reshaped() || !self.is_test())
    }

    /// Whether so much uses it that any change to it is a risk.
    pub fn is_hub(&self) -> bool {
        self.user_count() >= HUB_USERS
    }

    /// Whether any of its uses has this status.
    pub fn has_use(&self, status: Status) -> bool {
        self.uses.iter().any(|found| found.status == status)
    }

    fn find_in(&self, view: &'a View, repository: RepositoryId) -> Result<Option<StoredSymbol<'a>>> {
        let Some(symbol) = &self.symbol else { return Ok(None) };
        for path in self.file.new_path.iter().chain(&self.file.old_path) {
            for local in [symbol.local_key, self.old_key] {
                if let Some(id) = view.symbol_with_key(repository, SymbolKey::new(path, local))? {
                    return Ok(Some(view.symbol(id)?));
                }
            }
        }
        Ok(None)
    }
}

/// The edits that these files of one repository hold, each with its uses.
pub fn edits<'a>(codebase: &'a Codebase, repository: RepositoryId, files: &'a [FileChange]) -> Result<Vec<Edit<'a>>> {
    let (mut edits, mut extractor) = (Vec::new(), Extractor::new());
    for file in files {
        codebase.stop.check()?;
        let is_in_test_file = file.is_test();
        let mut of_file = compare::edits_of(file, &mut extractor);
        if of_file.iter().any(|edit| (Change::Removed..=Change::Added).contains(&edit.change)) {
            of_file.extend(routes::edits_of(file, &mut extractor));
        }
        of_file.extend(leaving(file, &of_file));
        edits.extend(of_file.into_iter().map(|edit| Edit { is_in_test_file, ..edit }));
    }
    for edit in &mut edits {
        edit.stored = edit.find_in(&codebase.view, repository)?;
    }
    let (view, mut finder) = (&codebase.view, Finder::new(codebase, repository, files, &edits, extractor)?);
    let found = edits.iter().map(|edit| finder.users_of(edit)).collect::<Result<Vec<_>>>()?;
    let is_unwired =
        |it: &&Use| it.status == Status::Broken && matches!(it.site.via, Some(Wire::Template | Wire::Model));
    let unwired = found.iter().flat_map(|users| &users.uses).filter(is_unwired).map(|it| (it.site.file, it.site.line));
    let (unwired, mut told) = (FxHashSet::from_iter(unwired), FxHashSet::default());
    for (edit, Users { mut uses, entries, blind_spots }) in edits.iter_mut().zip(found) {
        // The name that wiring goes by is also a mention, which says nothing more.
        uses.retain(|it| it.status != Status::Candidate || !unwired.contains(&(it.site.file, it.site.line)));
        // The import of a deleted file is told once, with the symbol that it names.
        uses.retain(|it| {
            it.status != Status::Broken || told.insert((it.site.file, it.site.line)) || edit.symbol.is_some()
        });
        (edit.uses, edit.entries, edit.blind_spots) = (uses, entries, blind_spots);
    }
    let is_news = |edit: &Edit| !(edit.uses.is_empty() && edit.entries.is_empty());
    edits.retain(|edit| edit.change != Change::Removed || edit.symbol.is_some() || is_news(edit));
    edits.into_iter().filter_map(|edit| routes::is_real(view, &edit).map(|it| it.then_some(edit)).transpose()).collect()
}

/// What a file's leaving its path adds to the edits of what it holds.
fn leaving<'a>(file: &'a FileChange, edits: &[Edit]) -> Option<Edit<'a>> {
    let old_path = file.old_path.as_deref().filter(|&old_path| Some(old_path) != file.new_path.as_deref())?;
    match file.new_path {
        _ if edits.iter().any(|edit| matches!(edit.change, Change::Moved | Change::Docs)) => None,
        Some(_) => Some(Edit { detail: format!("from {old_path}"), ..Edit::new(file, Change::Moved, 1) }),
        None => Some(Edit::new(file, Change::Removed, 1)),
    }
}
