//! What tests are looked for.

use rustc_hash::{FxHashMap, FxHashSet};
use snapdex_snapshot::{FileId, RepositoryId, StoredSymbol, View};

use crate::Result;
use crate::change::{Change, Edit, Texts};
use crate::walk::Link;

const MOST_CHANGED_LINES: usize = 60;

/// Some code of one file, or that file as a whole.
#[derive(Debug, Clone, Default)]
pub struct Subject<'a> {
    /// Its repository.
    pub repository: RepositoryId,
    /// Its path, which the view may no longer have.
    pub path: &'a str,
    /// Its definitions, the one that it goes by first.
    pub symbols: Vec<StoredSymbol<'a>>,
    /// Its file, if whatever imports that depends on it.
    pub whole: Option<FileId>,
    /// The uses of what has no symbol in the view: a dependency, or what was removed.
    pub outer_uses: Vec<Link<'a>>,
    /// The lines that a change added to it or took from it.
    pub changed_text: String,
}

/// How far to look.
#[derive(Debug, Clone, Copy)]
pub struct Bounds {
    /// The most steps from a test to the subject.
    pub depth: u32,
    /// The most symbols whose users are followed.
    pub symbols: usize,
    /// Whether to look for the files that only a name, words or history speak for.
    pub takes_hints: bool,
}

impl Bounds {
    /// For a list of the tests to run.
    pub const THOROUGH: Self = Self { depth: 32, symbols: 1_500, takes_hints: true };
    /// For the likeliest files of each of several subjects.
    pub const BRIEF: Self = Self { symbols: 200, ..Self::THOROUGH };
    /// For the nearest few.
    pub const GLANCE: Self = Self { depth: 4, symbols: 40, takes_hints: false };
}

impl<'a> Subject<'a> {
    /// These symbols, which lie in `file`.
    pub fn new(view: &'a View, file: FileId, symbols: Vec<StoredSymbol<'a>>) -> Result<Self> {
        let file = view.file(file)?;
        Ok(Self { repository: file.repository, path: file.path, symbols, ..Self::default() })
    }

    /// One for each of some edits of a repository.
    pub fn of_edits<'e>(
        view: &'a View,
        repository: RepositoryId,
        edits: impl Iterator<Item = &'e Edit<'a>>,
    ) -> Result<Vec<Self>>
    where
        'a: 'e,
    {
        let (mut subjects, mut lines) = (Vec::new(), FxHashMap::default());
        for edit in edits {
            let (path, symbols) = (edit.file.path(), Vec::from_iter(edit.stored));
            let is_gone = symbols.is_empty() && matches!(edit.change, Change::Removed | Change::Moved);
            // A test that is gone leaves its file to run.
            let is_whole = edit.symbol.is_none() || (is_gone && edit.is_test());
            let former = edit.uses.iter().filter(|_| is_gone);
            let mut changed_text = String::new();
            if let Ok(Texts { old, new }) = &edit.file.texts {
                let trimmed = |text: &'a String| FxHashSet::from_iter(text.lines().map(str::trim));
                let [in_old, in_new] = lines.entry(path).or_insert_with(|| [old, new].map(trimmed));
                let (text, other) = if edit.change == Change::Removed { (old, &*in_new) } else { (new, &*in_old) };
                let own = edit.symbol.as_ref().map_or(text.as_str(), |symbol| symbol.span.of(text));
                let differing = own.lines().map(str::trim).filter(|line| !other.contains(line));
                changed_text = Vec::from_iter(differing.take(MOST_CHANGED_LINES)).join("\n");
            }
            subjects.push(Self {
                repository,
                path,
                symbols,
                whole: view.file_at(repository, path)?.filter(|_| is_whole),
                outer_uses: former.map(|it| Link { confidence: it.confidence, ..Link::new(it.site, None) }).collect(),
                changed_text,
            });
        }
        Ok(subjects)
    }
}
