//! Files of rules, and the checkout that they belong to.

use std::fs;
use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use rustc_hash::FxHashMap;
use snapdex_git::{EntryKind, Repository, TrackedFiles};
use snapdex_model::Name;
use snapdex_syntax::source::decode;

use super::error::WalkError;

/// Turns a path relative to the root into one relative to another folder, above the root or below it.
#[derive(Clone, Default)]
pub(super) struct Base {
    pub added: String,
    pub dropped: usize,
}

impl Base {
    pub fn with<T>(&self, path: &str, act: impl FnOnce(&str) -> T) -> T {
        if self.added.is_empty() { act(&path[self.dropped..]) } else { act(&format!("{}{path}", self.added)) }
    }
}

/// Files of rules, outermost first.
pub(super) type Stack<T> = Vec<Arc<(Base, T)>>;

/// A git checkout. Its paths are relative to its top folder.
pub(super) struct Checkout {
    pub repository: Repository,
    pub ignores_case: bool,
    may_be_sparse: bool,
    /// Read only once it is needed.
    tracked: OnceLock<TrackedFiles>,
    /// For each filter that was met, whether its command encrypts.
    ciphers: Mutex<FxHashMap<Name, bool>>,
}

impl Checkout {
    pub fn new(repository: Repository) -> Self {
        let (ignores_case, may_be_sparse) = (repository.ignores_case(), repository.may_be_sparse());
        Self { repository, ignores_case, may_be_sparse, tracked: OnceLock::new(), ciphers: Mutex::default() }
    }

    pub fn tracks(&self, path: &str, is_folder: bool) -> Result<bool, WalkError> {
        let tracked = self.tracked()?;
        Ok(tracked.contains(path) || (is_folder && tracked.has_any_in(path)))
    }

    pub fn tracks_as(&self, path: &str, kind: EntryKind) -> Result<bool, WalkError> {
        Ok(self.tracked()?.is(path, kind))
    }

    /// The tracked paths that git does not expect on disk, in order.
    pub fn sparse(&self) -> Result<&[String], WalkError> {
        Ok(if self.may_be_sparse { self.tracked()?.sparse() } else { &[] })
    }

    /// The rules in a file that only git's index has, unless a partial clone lacks them.
    pub fn staged_rules(&self, path: &str) -> Result<Option<String>, WalkError> {
        self.repository.sparse_file(self.tracked()?, path)?.map(|bytes| text_of(Ok(bytes), Path::new(path))).transpose()
    }

    pub fn runs_cipher(&self, filter: &Name) -> bool {
        let mut ciphers = self.ciphers.lock().unwrap_or_else(PoisonError::into_inner);
        *ciphers.entry(filter.clone()).or_insert_with(|| self.repository.runs_cipher(filter))
    }

    fn tracked(&self) -> Result<&TrackedFiles, WalkError> {
        Ok(match self.tracked.get() {
            Some(tracked) => tracked,
            None => self.repository.tracked_files().map(|tracked| self.tracked.get_or_init(|| tracked))?,
        })
    }
}

/// The text of the file that `path` is or leads to. Nothing else is opened, since a FIFO would never end.
pub(super) fn read(path: &Path) -> Result<String, WalkError> {
    let is_file = |metadata: fs::Metadata| {
        metadata.is_file().then_some(()).ok_or_else(|| io::Error::other("it is not a regular file"))
    };
    text_of(fs::metadata(path).and_then(is_file).and_then(|()| fs::read(path)), path)
}

/// The text of one of git's files outside the worktree, which need not exist.
pub(super) fn read_local(path: Option<&Path>) -> Result<Option<String>, WalkError> {
    path.filter(|path| path.is_file()).map(read).transpose()
}

fn text_of(bytes: io::Result<Vec<u8>>, path: &Path) -> Result<String, WalkError> {
    let text = bytes.and_then(|bytes| decode(bytes).map_err(io::Error::other));
    text.map(|(text, _)| text).map_err(|cause| WalkError::Rules { path: path.to_owned(), cause })
}

/// The innermost file with a matching pattern decides.
pub(super) fn ignores(files: &Stack<Gitignore>, path: &str, is_folder: bool) -> bool {
    let mut verdicts = files.iter().rev().map(|file| file.0.with(path, |path| file.1.matched(path, is_folder)));
    verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
}

/// Git's patterns. A malformed one matches nothing, and braces hold no alternatives.
pub(super) fn git_patterns(text: &str, ignores_case: bool) -> Result<Gitignore, WalkError> {
    let mut builder = GitignoreBuilder::new(".");
    let malformed = |cause| WalkError::Pattern { origin: ".gitignore".to_owned(), cause };
    builder.case_insensitive(ignores_case).map_err(malformed)?;
    text.lines().for_each(|line| drop(builder.add_line(None, &line.replace('{', "[{]").replace('}', "[}]"))));
    builder.build().map_err(malformed)
}

/// Git's patterns for the top of a tree that has no git. A `/*` that would leave nothing of it was written for a
/// checkout whose files are tracked, as in some of Debian's sources, and is passed over.
pub(super) fn archive_patterns(text: &str, folder: &Path) -> Result<Gitignore, WalkError> {
    let patterns = git_patterns(text, false)?;
    let is_ignored = |entry: fs::DirEntry| patterns.matched(entry.file_name(), entry.path().is_dir()).is_ignore();
    if !fs::read_dir(folder).is_ok_and(|entries| entries.flatten().all(is_ignored)) {
        return Ok(patterns);
    }
    git_patterns(&text.lines().filter(|line| line.trim_end() != "/*").collect::<Vec<_>>().join("\n"), false)
}

/// Our own patterns. They may use `\` as a separator, and a malformed one is an error.
pub(super) fn own_patterns(text: &str, origin: &str) -> Result<Gitignore, WalkError> {
    let mut builder = GitignoreBuilder::new(".");
    builder.allow_unclosed_class(false);
    let malformed = |cause| WalkError::Pattern { origin: origin.to_owned(), cause };
    for line in text.lines() {
        builder.add_line(None, &with_forward_slashes(line)).map_err(malformed)?;
    }
    builder.build().map_err(malformed)
}

/// Reads `.\build\*.js` as `/build/*.js`, and keeps the escapes that people use, such as `\#` and `\[`.
fn with_forward_slashes(pattern: &str) -> String {
    let is_escape = |position: usize| pattern[position + 1..].starts_with(['#', '!', '[', ']', '{', '}', ' ']);
    let characters = pattern.char_indices().map(|(at, c)| if c == '\\' && !is_escape(at) { '/' } else { c });
    let pattern: String = characters.collect();
    pattern.strip_prefix("./").map(|rest| format!("/{rest}")).unwrap_or(pattern)
}
