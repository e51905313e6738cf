//! A folder, with the rules that hold inside it.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use snapdex_git::{Repository, TrackedFiles};
use snapdex_syntax::source::decode;

use super::attributes::Attributes;
use super::{Marks, WalkError};

const GIT: &str = ".git";
const GITIGNORE: &str = ".gitignore";
const GITATTRIBUTES: &str = ".gitattributes";
const SNAPDEXIGNORE: &str = ".snapdexignore";
/// What only a snapshot has all of.
const SNAPSHOT_ENTRIES: [&str; 3] = ["SHA256SUMS", "manifest.json", "layers"];

/// The entries of a folder that decide what is included beside and below them.
pub const RULE_FILES: [&str; 4] = [GIT, GITIGNORE, GITATTRIBUTES, SNAPDEXIGNORE];

/// Whether a change to this path can change what is included beside and below it.
pub fn is_rule_file(path: &str) -> bool {
    path.rsplit('/').next().is_some_and(|name| RULE_FILES.contains(&name))
}

/// Turns a path relative to the root into one relative to another folder, above the root or below it.
#[derive(Clone, Default)]
struct Base {
    added: String,
    dropped: usize,
}

impl Base {
    fn with<T>(&self, path: &str, act: impl FnOnce(&str) -> T) -> T {
        if self.added.is_empty() { act(&path[self.dropped..]) } else { act(&format!("{}{path}", self.added)) }
    }
}

/// Files of rules, outermost first.
type Stack<T> = Vec<Arc<(Base, T)>>;

struct Checkout {
    repository: Repository,
    base: Base,
    /// Read only once a `.gitignore` matches something.
    tracked: OnceLock<TrackedFiles>,
}

impl Checkout {
    fn tracks(&self, path: &str, is_folder: bool) -> Result<bool, WalkError> {
        let tracked = match self.tracked.get() {
            Some(tracked) => tracked,
            None => self.repository.tracked_files().map(|tracked| self.tracked.get_or_init(|| tracked))?,
        };
        Ok(self.base.with(path, |path| tracked.contains(path) || (is_folder && tracked.has_any_in(path))))
    }
}

#[derive(Clone, Default)]
struct Rules {
    checkout: Option<Arc<Checkout>>,
    gitignores: Stack<Gitignore>,
    attributes: Stack<Attributes>,
    excludes: Stack<Gitignore>,
}

#[derive(Clone)]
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
    LinkedWorktree,
    Snapshot,
}

impl Entered {
    pub(super) fn folder(self) -> Option<Folder> {
        match self {
            Self::Folder(folder) | Self::Checkout(folder, _) => Some(folder),
            Self::LinkedWorktree | Self::Snapshot => None,
        }
    }
}

impl Folder {
    /// The root of a walk, with the git rules of the folders above it.
    pub(super) fn top(root: &Path, exclude: &[String]) -> Result<Self, WalkError> {
        let inherited = match Repository::discover(root) {
            Some(repository) => Self::inherit(root, repository)?,
            None => None,
        };
        let (mut rules, is_ignored) = inherited.unwrap_or_default();
        if !exclude.is_empty() {
            rules.excludes.push(Arc::new((Base::default(), compile(&exclude.join("\n"), Some("exclude"))?)));
        }
        Ok(Self { path: String::new(), location: root.to_owned(), rules: Arc::new(rules), is_ignored })
    }

    /// Goes down from the top of the checkout to `root`. Gives `None` if the checkout leaves `root` out.
    fn inherit(root: &Path, repository: Repository) -> Result<Option<(Rules, bool)>, WalkError> {
        let location = repository.root().to_owned();
        let below = root.strip_prefix(&location).unwrap_or(Path::new("")).to_owned();
        let checkout =
            |base| Some(Arc::new(Checkout { repository: repository.clone(), base, tracked: OnceLock::new() }));
        let rules = Rules { checkout: checkout(Base::default()), ..Rules::default() };
        let mut folder = Self { path: String::new(), location, rules: Arc::new(rules), is_ignored: false };
        for name in &below {
            folder.read_git_rules(|_| true)?;
            let Some(name) = name.to_str() else { return Ok(None) };
            let Some(subfolder) = folder.subfolder(name)? else { return Ok(None) };
            folder = subfolder;
        }
        let prefix = folder.path_of("");
        let rebase = |base: &Base| Base { added: prefix[base.dropped..].to_owned(), dropped: 0 };
        let mut rules = Arc::unwrap_or_clone(folder.rules);
        rules.checkout = checkout(rebase(&Base::default()));
        let gitignore_bases = rules.gitignores.iter_mut().filter_map(|file| Some(&mut Arc::get_mut(file)?.0));
        let attribute_bases = rules.attributes.iter_mut().filter_map(|file| Some(&mut Arc::get_mut(file)?.0));
        gitignore_bases.chain(attribute_bases).for_each(|base| *base = rebase(base));
        Ok(Some((rules, folder.is_ignored)))
    }

    pub(super) fn path(&self) -> &str {
        &self.path
    }

    pub(super) fn location(&self) -> &Path {
        &self.location
    }

    pub(super) fn repository(&self) -> Option<&Repository> {
        self.rules.checkout.as_ref().map(|checkout| &checkout.repository)
    }

    pub(super) fn path_of(&self, name: &str) -> String {
        if self.path.is_empty() { name.to_owned() } else { [&self.path, "/", name].concat() }
    }

    /// Reads the folder's own rules. `has` says whether it has an entry of some name.
    pub(super) fn enter(mut self, has: impl Fn(&str) -> bool) -> Result<Entered, WalkError> {
        let is_nested = !self.path.is_empty();
        if is_nested && SNAPSHOT_ENTRIES.into_iter().all(&has) {
            return Ok(Entered::Snapshot);
        }
        let nested = if is_nested && has(GIT) { Repository::open(&self.location) } else { None };
        if let Some(repository) = nested.clone() {
            if self.repository().is_some_and(|outer| outer.shares_history_with(&repository)) {
                return Ok(Entered::LinkedWorktree);
            }
            let checkout = Some(Arc::new(Checkout { repository, base: self.base(), tracked: OnceLock::new() }));
            self.rules = Arc::new(Rules { checkout, gitignores: Vec::new(), ..Rules::clone(&self.rules) });
            self.is_ignored = false;
        }
        self.read_git_rules(&has)?;
        if let Some(text) = self.read_rules(SNAPDEXIGNORE, &has)? {
            let file = Arc::new((self.base(), compile(&text, Some(&self.path_of(SNAPDEXIGNORE)))?));
            Arc::make_mut(&mut self.rules).excludes.push(file);
        }
        Ok(match nested {
            Some(repository) => Entered::Checkout(self, repository),
            None => Entered::Folder(self),
        })
    }

    /// Like [`Self::enter`], without listing the folder.
    pub(super) fn enter_by_probing(self) -> Result<Entered, WalkError> {
        let location = self.location.clone();
        self.enter(|name| location.join(name).symlink_metadata().is_ok())
    }

    fn read_git_rules(&mut self, has: impl Fn(&str) -> bool) -> Result<(), WalkError> {
        if self.rules.checkout.is_some()
            && let Some(text) = self.read_rules(GITIGNORE, &has)?
        {
            let file = Arc::new((self.base(), compile(&text, None)?));
            Arc::make_mut(&mut self.rules).gitignores.push(file);
        }
        if let Some(attributes) = self.read_rules(GITATTRIBUTES, &has)?.as_deref().and_then(Attributes::parse) {
            let file = Arc::new((self.base(), attributes));
            Arc::make_mut(&mut self.rules).attributes.push(file);
        }
        Ok(())
    }

    /// Like git, this follows no link to a file of rules.
    fn read_rules(&self, name: &str, has: impl Fn(&str) -> bool) -> Result<Option<String>, WalkError> {
        if !has(name) {
            return Ok(None);
        }
        let path = self.location.join(name);
        if !path.symlink_metadata().is_ok_and(|metadata| metadata.is_file()) {
            return Ok(None);
        }
        let text = fs::read(&path).and_then(|bytes| decode(bytes).map_err(std::io::Error::other));
        text.map(|(text, _)| Some(text)).map_err(|cause| WalkError::Rules { path, cause })
    }

    fn base(&self) -> Base {
        Base { added: String::new(), dropped: self.path_of("").len() }
    }

    /// The subfolder of this name, unless the rules leave it out.
    pub(super) fn subfolder(&self, name: &str) -> Result<Option<Self>, WalkError> {
        let path = self.path_of(name);
        Ok(self.judge(&path, true)?.map(|is_ignored| Self {
            path,
            location: self.location.join(name),
            rules: Arc::clone(&self.rules),
            is_ignored,
        }))
    }

    /// Whether the rules let in this entry of the folder.
    pub(super) fn wants(&self, path: &str, is_folder: bool) -> Result<bool, WalkError> {
        Ok(self.judge(path, is_folder)?.is_some())
    }

    /// `None` if the entry is left out, else whether it is let in only because it is tracked.
    fn judge(&self, path: &str, is_folder: bool) -> Result<Option<bool>, WalkError> {
        let is_git = path.strip_suffix(GIT).is_some_and(|parent| parent.is_empty() || parent.ends_with('/'));
        if is_git || ignores(&self.rules.excludes, path, is_folder) {
            return Ok(None);
        }
        match &self.rules.checkout {
            Some(checkout) if self.is_ignored || ignores(&self.rules.gitignores, path, is_folder) => {
                Ok(checkout.tracks(path, is_folder)?.then_some(true))
            }
            _ => Ok(Some(false)),
        }
    }

    pub(super) fn marks(&self, path: &str) -> Marks {
        let mut marks = Marks::default();
        for (base, attributes) in self.rules.attributes.iter().map(Arc::as_ref) {
            base.with(path, |path| attributes.mark(path, &mut marks));
        }
        marks
    }
}

/// The innermost file with a matching pattern decides.
fn ignores(files: &Stack<Gitignore>, path: &str, is_folder: bool) -> bool {
    let mut verdicts = files.iter().rev().map(|file| file.0.with(path, |path| file.1.matched(path, is_folder)));
    verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
}

/// Our own patterns have an `origin`: they may use `\` as a separator, and a malformed one is an error.
/// In a `.gitignore` it matches nothing, as in git.
fn compile(text: &str, origin: Option<&str>) -> Result<Gitignore, WalkError> {
    let mut builder = GitignoreBuilder::new(".");
    builder.allow_unclosed_class(origin.is_none());
    for line in text.lines() {
        match origin {
            Some(origin) => {
                let added = builder.add_line(None, &with_forward_slashes(line));
                added.map_err(|cause| WalkError::Pattern { origin: origin.to_owned(), cause })?;
            }
            // Git has no alternatives in braces.
            None => drop(builder.add_line(None, &line.replace('{', "[{]").replace('}', "[}]"))),
        }
    }
    builder.build().map_err(|cause| WalkError::Pattern { origin: origin.unwrap_or(GITIGNORE).to_owned(), cause })
}

/// Reads `.\build\*.js` as `/build/*.js`, and keeps the escapes that people use, such as `\#` and `\[`.
fn with_forward_slashes(pattern: &str) -> String {
    let is_escape = |position: usize| pattern[position + 1..].starts_with(['#', '!', '[', ']', '{', '}', ' ']);
    let characters = pattern.char_indices().map(|(at, c)| if c == '\\' && !is_escape(at) { '/' } else { c });
    let pattern: String = characters.collect();
    pattern.strip_prefix("./").map(|rest| format!("/{rest}")).unwrap_or(pattern)
}
