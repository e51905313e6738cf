//! The options that a folder remembers, so that a run which lacks them, such as a git hook's, does not undo them.
//!
//! They are kept as words of a command line, and each run parses them again together with its own.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use clap::parser::ValueSource;
use clap::{Args, Command, FromArgMatches};
use snapdex_git::Repository;
use snapdex_model::OneLine;
use snapdex_transfer::{FolderLock, Store};

use crate::output;

const RESET: &str = "reset-options";
const ANOTHER_MODEL: &[&str] = &["model", "embeddings-url"];

/// The flags that decide what a snapshot holds, each with the others that make a folder forget it.
/// `--run-scip` and `--lsp` are not among them, since they run a program.
const LASTING: &[(&str, &[&str])] = &[
    ("workspace", &["name", "scip"]),
    ("name", &["workspace"]),
    ("history", &[]),
    ("history-emails", &[]),
    ("scip", &["workspace", "no-scip", "run-scip"]),
    ("no-scip", &["scip", "run-scip"]),
    ("model", ANOTHER_MODEL),
    ("embeddings-url", ANOTHER_MODEL),
    ("query-prefix", ANOTHER_MODEL),
    ("document-prefix", ANOTHER_MODEL),
    ("embeddings-max-tokens", ANOTHER_MODEL),
    ("embeddings-batch", ANOTHER_MODEL),
];

#[derive(Clone)]
struct Flag {
    name: String,
    value: Option<OsString>,
}

/// This run's command line, and what its folder adds to it.
#[derive(Clone)]
pub(super) struct Options {
    folder: PathBuf,
    given: Vec<Flag>,
    recalled: Vec<Flag>,
    /// Remembered flags whose file is gone.
    lapsed: Vec<Flag>,
}

impl Options {
    /// The flags that this process was given for `folder`. Those that come from variables are not among them.
    pub fn given<A: Args>(folder: PathBuf) -> Result<Self> {
        let mut command = A::augment_args(Command::new("index"));
        let (matches, mut given) = (command.try_get_matches_from_mut(std::env::args_os().skip(1))?, Vec::new());
        for argument in command.get_arguments() {
            let id = argument.get_id().as_str();
            let is_given =
                matches.ids().any(|known| known == id) && matches.value_source(id) == Some(ValueSource::CommandLine);
            let Some(name) = argument.get_long().filter(|_| is_given) else { continue };
            let takes_values = argument.get_action().takes_values();
            let flag = |value: &OsStr| Flag { name: name.to_owned(), value: takes_values.then(|| value.to_owned()) };
            given.extend(matches.get_raw(id).into_iter().flatten().map(flag));
        }
        Ok(Self { folder, given, recalled: Vec::new(), lapsed: Vec::new() })
    }

    /// No flags, except for the file of a workspace.
    pub fn none(folder: PathBuf, workspace: Option<PathBuf>) -> Self {
        let given =
            Vec::from_iter(workspace.map(|file| Flag { name: "workspace".to_owned(), value: Some(file.into()) }));
        Self { folder, given, recalled: Vec::new(), lapsed: Vec::new() }
    }

    /// Reads what the folder remembers now, less what the given flags replace.
    pub fn recall(&mut self, store: &Store) {
        let is_given = |name: &str| self.given.iter().any(|flag| flag.name == name);
        let still_holds = |flag: &Flag| {
            flag.replaced_by()
                .is_some_and(|others| ![&flag.name, RESET].iter().chain(others).any(|name| is_given(name)))
        };
        let remembered = remembered(store, &self.folder).into_iter().filter(still_holds);
        (self.lapsed, self.recalled) = remembered.partition(Flag::has_lapsed);
    }

    /// The arguments that all the flags make together.
    pub fn arguments<A: Args + FromArgMatches>(&self) -> Result<A> {
        let flags = || self.recalled.iter().chain(&self.given);
        let is_workspace = flags().any(|flag| flag.name == "workspace");
        let path = [OsString::from("--"), self.folder.clone().into()].into_iter().filter(|_| !is_workspace);
        let command = A::augment_args(Command::new("index")).no_binary_name(true);
        let matches = command.try_get_matches_from(flags().map(Flag::word).chain(path));
        let remedy = || format!("the options that this folder remembers do not fit these; --{RESET} forgets them");
        Ok(A::from_arg_matches(&matches.map_err(|error| anyhow!("{error}")).with_context(remedy)?)?)
    }

    /// Tells the user what applies though they did not ask for it.
    pub fn announce(&self) {
        for flag in &self.lapsed {
            output::log(format_args!("warning: forgetting {}, as that file is gone", flag.word().one_line()));
        }
        if !self.recalled.is_empty() {
            let words = Vec::from_iter(self.recalled.iter().map(|flag| flag.word().one_line())).join(" ");
            output::log(format_args!("note: this folder remembers {words} (--{RESET} forgets that)"));
        }
    }

    /// Hands the lasting flags over to the folder. A watcher's later runs take them from there, as they are by then.
    pub fn remember(&mut self, store: &Store, lock: &FolderLock) -> Result<()> {
        let lasting = self.given.extract_if(.., |flag| flag.replaced_by().is_some() || flag.name == RESET);
        let (kept, unkept): (Vec<_>, Vec<_>) =
            lasting.filter(|flag| flag.name != RESET).partition(Flag::is_fit_to_keep);
        self.given.extend(unkept);
        let words = self.recalled.iter().cloned().chain(kept.into_iter().map(Flag::anchored));
        Ok(store.set_options(lock, &Vec::from_iter(words.map(|flag| flag.word().to_string_lossy().into_owned())))?)
    }
}

impl Flag {
    fn parse(word: &str) -> Self {
        let word = word.trim_start_matches('-');
        let (name, value) = word.split_once('=').map_or((word, None), |(name, value)| (name, Some(value.into())));
        Self { name: name.to_owned(), value }
    }

    fn word(&self) -> OsString {
        let mut word = OsString::from(format!("--{}", self.name));
        word.extend(self.value.iter().flat_map(|value| [OsStr::new("="), value.as_os_str()]));
        word
    }

    fn text(&self) -> String {
        self.value.as_deref().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// `None` if it is not a lasting flag.
    fn replaced_by(&self) -> Option<&'static [&'static str]> {
        LASTING.iter().find(|(name, _)| *name == self.name).map(|&(_, others)| others)
    }

    fn names_a_file(&self) -> bool {
        matches!(self.name.as_str(), "workspace" | "scip")
    }

    /// A SCIP file may be followed by `=SUBDIR`.
    fn has_lapsed(&self) -> bool {
        let text = self.text();
        let file = text.rsplit_once('=').map_or(text.as_str(), |(file, _)| file);
        self.names_a_file() && !Path::new(&text).is_file() && !Path::new(file).is_file()
    }

    /// An address may hold a password or a key, which is neither stored nor shown.
    fn is_fit_to_keep(&self) -> bool {
        self.name != "embeddings-url" || !self.text().contains(['@', '?'])
    }

    /// The same flag for a run in any folder.
    fn anchored(self) -> Self {
        let text = self.text();
        let is_path = self.names_a_file() || (self.name == "model" && text != "none" && Path::new(&text).is_dir());
        match std::path::absolute(text) {
            Ok(path) if is_path => Self { value: Some(path.into()), ..self },
            _ => self,
        }
    }
}

/// Git runs the same hooks in a new worktree, so that starts with the options of its place in another one.
fn remembered(store: &Store, folder: &Path) -> Vec<Flag> {
    let flags = |folder: &Path| Some(Vec::from_iter(store.options(folder)?.iter().map(|word| Flag::parse(word))));
    let of_sibling = || {
        let (checkout, folder) = (Repository::discover(folder)?, folder.canonicalize().ok()?);
        let below = folder.strip_prefix(checkout.root()).ok()?;
        let is_same_place = |other: &Path| {
            Repository::discover(other)
                .is_some_and(|its| its.shares_history_with(&checkout) && its.root().join(below) == other)
        };
        let mut siblings = store.folders().ok()?.into_iter().filter(|other| is_same_place(&other.folder));
        Some(siblings.find_map(|other| flags(&other.folder))?.into_iter().filter(|flag| !flag.names_a_file()).collect())
    };
    flags(folder).or_else(of_sibling).unwrap_or_default()
}
