//! A folder, with the rules that hold inside it.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::gitignore::Gitignore;
use snapdex_git::{EntryKind, Repository, names_cipher};
use snapdex_snapshot::View;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::attributes::{Attributes, Marks};
use super::error::WalkError;
use super::rules::{self, Base, Checkout, Stack, ignores};

pub(super) const GIT: &str = ".git";
const GITIGNORE: &str = ".gitignore";
const GITATTRIBUTES: &str = ".gitattributes";
/// The name of our own files of patterns.
pub const SNAPDEXIGNORE: &str = ".snapdexignore";
/// What only a snapshot has all of.
pub(super) const SNAPSHOT_ENTRIES: [&str; 3] = ["SHA256SUMS", "manifest.json", "layers"];

/// The entries of a folder that decide what is included beside and below them.
pub const RULE_FILES: [&str; 4] = [GIT, GITIGNORE, GITATTRIBUTES, SNAPDEXIGNORE];

/// Whether a change to this path can change what is included beside and below it.
pub fn is_rule_file(path: &str) -> bool {
    path.rsplit('/').next().is_some_and(|name| RULE_FILES.contains(&name))
}

#[derive(Clone, Default)]
struct Rules {
    checkout: Option<Arc<(Base, Checkout)>>,
    gitignores: Stack<Gitignore>,
    attributes: Stack<Attributes>,
    /// The clone's own attributes, which override all others.
    last_attributes: Stack<Attributes>,
    excludes: Stack<Gitignore>,
    /// Of the places and texts of the `.snapdexignore` files among those, in folders that git tracks; 0 with none.
    excludes_digest: u64,
    /// Holds the files of rules when there is no worktree.
    stored: Option<View>,
}

#[derive(Clone, Default)]
pub(super) struct Folder {
    path: String,
    location: PathBuf,
    rules: Arc<Rules>,
    /// Git ignores this folder, so only its tracked files count.
    is_ignored: bool,
}

/// What a folder turned out to be, once its entries were known.
pub(super) enum Entered {
    Folder(Folder),
    Checkout(Folder, Repository),
    Snapshot,
}

impl Entered {
    pub(super) fn folder(self) -> Option<Folder> {
        match self {
            Self::Folder(folder) | Self::Checkout(folder, _) => Some(folder),
            Self::Snapshot => None,
        }
    }
}

impl Folder {
    /// The root of a walk, with the rules of the folders above it in its checkout.
    pub(super) fn top(root: &Path, exclude: &[String]) -> Result<Self, WalkError> {
        let inherited = Repository::discover(root).map(|repository| Self::inherit(root, repository)).transpose()?;
        let top = inherited.flatten().unwrap_or_default();
        Self { path: String::new(), location: root.to_owned(), ..top }.excluding(exclude)
    }

    /// The root of the first repository of `view`, whose rules are those that it stores.
    pub(super) fn stored(view: View, exclude: &[String]) -> Result<Self, WalkError> {
        Self { rules: Arc::new(Rules { stored: Some(view), ..Rules::default() }), ..Self::default() }.excluding(exclude)
    }

    fn excluding(mut self, patterns: &[String]) -> Result<Self, WalkError> {
        if !patterns.is_empty() {
            let file = Arc::new((Base::default(), rules::own_patterns(&patterns.join("\n"), "exclude")?));
            Arc::make_mut(&mut self.rules).excludes.push(file);
        }
        Ok(self)
    }

    /// Goes down from the top of the checkout to `root`. Gives `None` if git leaves `root` out.
    fn inherit(root: &Path, repository: Repository) -> Result<Option<Self>, WalkError> {
        let location = repository.root().to_owned();
        let below = root.strip_prefix(&location).unwrap_or(Path::new("")).to_owned();
        let mut folder = Self { location, ..Self::default() };
        folder.start_checkout(repository)?;
        for name in &below {
            let location = folder.location.clone();
            folder.read_rules(&|name| location.join(name).symlink_metadata().is_ok())?;
            let Some(name) = name.to_str() else { return Ok(None) };
            // The user named this folder, so our own rules apply only to what is in it.
            let Some(is_ignored) = folder.judge_by_git(&folder.path_of(name), true)? else { return Ok(None) };
            folder = Self { is_ignored, ..folder.child(name) };
        }
        let prefix = folder.path_of("");
        let rules = Arc::make_mut(&mut folder.rules);
        let patterns = rules.gitignores.iter_mut().chain(&mut rules.excludes).filter_map(base_of);
        let attributes = rules.attributes.iter_mut().chain(&mut rules.last_attributes).filter_map(base_of);
        for base in patterns.chain(attributes).chain(rules.checkout.iter_mut().filter_map(base_of)) {
            *base = Base { added: prefix[base.dropped..].to_owned(), dropped: 0 };
        }
        Ok(Some(folder))
    }

    pub(super) fn path(&self) -> &str {
        &self.path
    }

    pub(super) fn location(&self) -> &Path {
        &self.location
    }

    pub(super) fn repository(&self) -> Option<&Repository> {
        self.rules.checkout.as_deref().map(|(_, checkout)| &checkout.repository)
    }

    pub(super) fn excludes_digest(&self) -> u64 {
        self.rules.excludes_digest
    }

    pub(super) fn path_of(&self, name: &str) -> String {
        if self.path.is_empty() { name.to_owned() } else { [&self.path, "/", name].concat() }
    }

    /// Reads the folder's own rules. `has` says whether it has an entry of some name.
    pub(super) fn enter(mut self, has: &dyn Fn(&str) -> bool) -> Result<Entered, WalkError> {
        let is_nested = !self.path.is_empty();
        if is_nested && SNAPSHOT_ENTRIES.into_iter().all(has) {
            return Ok(Entered::Snapshot);
        }
        let nested = if is_nested && has(GIT) { Repository::open(&self.location) } else { None };
        if let Some(repository) = nested.clone() {
            self.start_checkout(repository)?;
        }
        self.read_rules(has)?;
        Ok(match nested {
            Some(repository) => Entered::Checkout(self, repository),
            None => Entered::Folder(self),
        })
    }

    /// Like [`Self::enter`], without listing the folder, which need not exist.
    pub(super) fn enter_by_probing(self) -> Result<Entered, WalkError> {
        let location = self.rules.stored.is_none().then(|| self.location.clone());
        self.enter(&|name| location.as_ref().is_some_and(|location| location.join(name).symlink_metadata().is_ok()))
    }

    /// Makes this the top of a checkout, with the rules that git takes from outside the worktree.
    fn start_checkout(&mut self, repository: Repository) -> Result<(), WalkError> {
        let (base, [patterns, attributes]) = (self.base(), repository.local_rules()?);
        let (checkout, rules) = (Checkout::new(repository), Arc::make_mut(&mut self.rules));
        rules.gitignores.clear();
        for file in [patterns.user.as_deref(), Some(&*patterns.clone)] {
            if let Some(text) = rules::read_local(file)? {
                rules.gitignores.push(Arc::new((base.clone(), rules::git_patterns(&text, checkout.ignores_case)?)));
            }
        }
        let stacks = [
            (attributes.user.as_deref(), &mut rules.attributes),
            (Some(&*attributes.clone), &mut rules.last_attributes),
        ];
        for (file, stack) in stacks {
            let filters = rules::read_local(file)?.as_deref().and_then(Attributes::parse_filters);
            stack.extend(filters.map(|filters| Arc::new((base.clone(), filters))));
        }
        (rules.checkout, self.is_ignored) = (Some(Arc::new((base, checkout))), false);
        Ok(())
    }

    fn read_rules(&mut self, has: &dyn Fn(&str) -> bool) -> Result<(), WalkError> {
        if let Some(text) = self.text_of(GITIGNORE, has)? {
            let ignores_case = self.rules.checkout.as_deref().is_some_and(|(_, checkout)| checkout.ignores_case);
            let is_bare_top = self.path.is_empty() && self.rules.checkout.is_none() && self.rules.stored.is_none();
            let patterns = if is_bare_top {
                rules::archive_patterns(&text, &self.location)
            } else {
                rules::git_patterns(&text, ignores_case)
            };
            let file = Arc::new((self.base(), patterns?));
            Arc::make_mut(&mut self.rules).gitignores.push(file);
        }
        if let Some(attributes) = self.text_of(GITATTRIBUTES, has)?.as_deref().and_then(Attributes::parse) {
            let file = Arc::new((self.base(), attributes));
            Arc::make_mut(&mut self.rules).attributes.push(file);
        }
        if let Some(text) = self.text_of(SNAPDEXIGNORE, has)? {
            let path = self.path_of(SNAPDEXIGNORE);
            let file = Arc::new((self.base(), rules::own_patterns(&text, &path)?));
            let is_top = self.repository().is_some_and(|it| self.path.is_empty() || it.root() == self.location);
            let has_history = is_top || self.tracks(&self.path, true)?;
            let rules = Arc::make_mut(&mut self.rules);
            rules.excludes.push(file);
            if has_history {
                rules.excludes_digest = xxh3_64_with_seed([path, text].concat().as_bytes(), rules.excludes_digest);
            }
        }
        Ok(())
    }

    /// The text of the folder's file of rules with this name, if it has one.
    fn text_of(&self, name: &str, has: &dyn Fn(&str) -> bool) -> Result<Option<String>, WalkError> {
        if let Some(view) = &self.rules.stored {
            let path = self.path_of(name);
            let text = view.file_at(0, &path).and_then(|file| file.map(|file| view.text(file)).transpose());
            return text.map_err(|cause| WalkError::Rules { path: path.into(), cause: io::Error::other(cause) });
        }
        let (checkout, is_own) = (self.rules.checkout.as_deref(), name == SNAPDEXIGNORE);
        if has(name) {
            // Git follows no link to its rules, and passes over what is no file. We must not do so with ours.
            let path = self.location.join(name);
            let is_file = || if checkout.is_some() { path.is_file() && !path.is_symlink() } else { path.is_file() };
            return (is_own || is_file()).then(|| rules::read(&path)).transpose();
        }
        let Some((base, checkout)) = checkout else { return Ok(None) };
        let sparse = checkout.sparse()?;
        if sparse.is_empty() {
            return Ok(None);
        }
        let path = base.with(&self.path_of(name), str::to_owned);
        if sparse.binary_search(&path).is_err() {
            return Ok(None);
        }
        let has_files = self.location.is_dir();
        if !is_own && (!has_files || checkout.tracks_as(&path, EntryKind::Link)?) {
            return Ok(None);
        }
        match checkout.staged_rules(&path)? {
            None if is_own && has_files => Err(snapdex_git::Error::SparseRules(path).into()),
            text => Ok(text),
        }
    }

    fn base(&self) -> Base {
        Base { added: String::new(), dropped: self.path_of("").len() }
    }

    /// The subfolder of this name, unless the rules leave it out.
    pub(super) fn subfolder(&self, name: &str) -> Result<Option<Self>, WalkError> {
        Ok(self.judge(&self.path_of(name), true)?.map(|is_ignored| Self { is_ignored, ..self.child(name) }))
    }

    /// The subfolder of this name, whatever the rules say of it.
    pub(super) fn child(&self, name: &str) -> Self {
        let (path, location) = (self.path_of(name), self.location.join(name));
        Self { path, location, rules: Arc::clone(&self.rules), is_ignored: self.is_ignored }
    }

    /// Whether the rules let in this entry of the folder.
    pub(super) fn wants(&self, path: &str, is_folder: bool) -> Result<bool, WalkError> {
        Ok(self.judge(path, is_folder)?.is_some())
    }

    /// Whether `exclude` or a `.snapdexignore` matches this entry of the folder.
    pub(super) fn excludes(&self, path: &str, is_folder: bool) -> bool {
        ignores(&self.rules.excludes, path, is_folder)
    }

    /// `None` if the entry is left out, else whether it is let in only because it is tracked.
    fn judge(&self, path: &str, is_folder: bool) -> Result<Option<bool>, WalkError> {
        let is_git = path.strip_suffix(GIT).is_some_and(|parent| parent.is_empty() || parent.ends_with('/'));
        if is_git || self.excludes(path, is_folder) { Ok(None) } else { self.judge_by_git(path, is_folder) }
    }

    fn judge_by_git(&self, path: &str, is_folder: bool) -> Result<Option<bool>, WalkError> {
        let is_ignored = self.is_ignored || ignores(&self.rules.gitignores, path, is_folder);
        Ok((!is_ignored || self.tracks(path, is_folder)?).then_some(is_ignored))
    }

    pub(super) fn tracks(&self, path: &str, is_folder: bool) -> Result<bool, WalkError> {
        let Some((base, checkout)) = self.rules.checkout.as_deref() else { return Ok(false) };
        base.with(path, |path| checkout.tracks(path, is_folder))
    }

    pub(super) fn is_submodule(&self, path: &str) -> Result<bool, WalkError> {
        let Some((base, checkout)) = self.rules.checkout.as_deref() else { return Ok(false) };
        base.with(path, |path| checkout.tracks_as(path, EntryKind::Submodule))
    }

    /// The paths below this folder that its checkout tracks and does not expect on disk. A submodule's ends in `/`.
    pub(super) fn sparse_paths(&self) -> Result<Vec<String>, WalkError> {
        let Some((base, checkout)) = self.rules.checkout.as_deref() else { return Ok(Vec::new()) };
        let prefix = base.with(&self.path_of(""), str::to_owned);
        let paths = checkout.sparse()?.iter().filter_map(|path| Some(self.path_of(path.strip_prefix(&prefix)?)));
        paths.map(|path| Ok(if self.is_submodule(&path)? { path + "/" } else { path })).collect()
    }

    pub(super) fn marks(&self, path: &str) -> Marks {
        let mut marks = Marks::default();
        for (base, attributes) in self.rules.attributes.iter().chain(&self.rules.last_attributes).map(Arc::as_ref) {
            base.with(path, |path| attributes.mark(path, &mut marks));
        }
        marks
    }

    /// Whether git stores a file with these marks encrypted.
    pub(super) fn encrypts(&self, marks: &Marks) -> bool {
        let runs_cipher =
            |filter| self.rules.checkout.as_deref().is_some_and(|(_, checkout)| checkout.runs_cipher(filter));
        marks.filter.as_ref().is_some_and(|filter| names_cipher(filter) || runs_cipher(filter))
    }
}

fn base_of<T>(file: &mut Arc<(Base, T)>) -> Option<&mut Base> {
    Some(&mut Arc::get_mut(file)?.0)
}
