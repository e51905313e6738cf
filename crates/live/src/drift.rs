//! Follows how a worktree differs from a snapshot.

use std::path::{Path, PathBuf};

use snapdex_index::settings::{SETTINGS_FILE, Settings};
use snapdex_index::walk::{WalkOptions, Walker, is_rule_file};
use snapdex_index::{Changes, Inventory, Result, StatCache, WorktreeRules};
use snapdex_model::is_within;
use snapdex_snapshot::{Repository, View};

use crate::rules;
use crate::watcher::Watcher;

/// With more paths than this to look at, one scan of everything is cheaper.
const MAX_PATHS: usize = 1000;

/// How changes are found after the first look.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tracking {
    /// By a scan each time, which suits a process that asks once.
    Scan,
    /// By a file watcher where one can be relied on, and otherwise by a scan.
    Watch,
}

/// The difference between a worktree and one repository's layers.
#[derive(Debug)]
pub struct Drift {
    root: PathBuf,
    skip_folders: Vec<PathBuf>,
    view: View,
    /// What the manifest says of the view.
    entry: Repository,
    cache: StatCache,
    watcher: Option<Watcher>,
    inherited: Settings,
    settings: Settings,
    /// Absent until a scan of everything has succeeded, and after any failure.
    walker: Option<Walker>,
    changes: Changes,
}

impl Drift {
    /// Looks at nothing yet. `view` is of one repository, and `skip_folders` are those that `index` stays out of.
    pub fn new(root: &Path, skip_folders: Vec<PathBuf>, view: View, cache: StatCache, tracking: Tracking) -> Self {
        let root = root.canonicalize().unwrap_or_else(|_| root.to_owned());
        let watcher = (tracking == Tracking::Watch).then(|| Watcher::new(&root)).flatten();
        let (entry, inherited, settings, changes) = Default::default();
        Self { root, skip_folders, view, entry, cache, watcher, inherited, settings, walker: None, changes }
    }

    /// The same, for a member of a workspace with these settings.
    pub fn inheriting(self, workspace: &Settings) -> Self {
        Self { inherited: workspace.clone(), ..self }
    }

    /// The same, knowing the view's commit. Its files that are off the disk then count while git vouches for them.
    pub fn described_by(self, entry: &Repository) -> Self {
        Self { entry: entry.clone(), ..self }
    }

    /// Catches up with everything that was saved before the call. Returns whether the changes are different now.
    pub fn refresh(&mut self) -> Result<bool> {
        let noticed = self.watcher.as_mut().and_then(Watcher::take_paths).and_then(places_to_walk);
        let (walker, paths) = match (self.walker.take(), noticed) {
            (Some(walker), Some(paths)) => (walker, paths),
            _ => (self.read_settings()?, vec![String::new()]),
        };
        let is_different = !paths.is_empty() && self.look_at(&walker, &paths)?;
        self.walker = Some(walker);
        Ok(is_different)
    }

    /// What differed at the last [`refresh`](Self::refresh).
    pub fn changes(&self) -> &Changes {
        &self.changes
    }

    /// Whether a refresh costs next to nothing while no file changes.
    pub fn is_watching(&self) -> bool {
        self.watcher.is_some()
    }

    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    pub(crate) fn view(&self) -> &View {
        &self.view
    }

    pub(crate) fn worktree_rules(&self) -> WorktreeRules {
        WorktreeRules { root: self.root.clone(), inherited: self.inherited.clone() }
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Watches a folder and the rules that come with it. Do it before either is read.
    fn watch(&self, folder: &str) {
        let Some(watcher) = &self.watcher else { return };
        watcher.watch(folder);
        let files =
            if folder.is_empty() { rules::above(&self.root) } else { rules::of_nested(&self.root.join(folder)) };
        files.iter().chain(&rules::linked_from(&self.root.join(folder))).for_each(|file| watcher.watch_rules(file));
    }

    fn read_settings(&mut self) -> Result<Walker> {
        self.watch("");
        self.settings = Settings::load(&self.root)?.inheriting(&self.inherited);
        let options = WalkOptions { skip_folders: self.skip_folders.clone(), ..self.settings.walk_options() };
        Ok(Walker::new(&self.root, &options)?)
    }

    fn look_at(&mut self, walker: &Walker, paths: &[String]) -> Result<bool> {
        let paths: Vec<&str> = paths.iter().map(String::as_str).collect();
        let watch = |folder: &str| {
            if !folder.is_empty() {
                self.watch(folder);
            }
        };
        let walk = walker.walk_noticing(paths.iter().copied(), &watch)?;
        self.watcher.iter_mut().for_each(|watcher| watcher.watch_files(&walk.files));
        let inventory =
            Inventory::take(&self.root, &walk, &mut self.cache).trusting(walker, &self.view, &self.entry)?;
        let found = inventory.compare(&self.view, &paths)?;
        let before: Changes =
            self.changes.extract_if(.., |path, _| paths.iter().any(|walked| is_within(path, walked))).collect();
        let is_different = before != found;
        self.changes.extend(found);
        Ok(is_different)
    }
}

/// The places that events at `paths` can have changed; `None` if that is everywhere.
fn places_to_walk(mut paths: Vec<String>) -> Option<Vec<String>> {
    for path in paths.iter_mut().filter(|path| is_rule_file(path)) {
        path.truncate(path.rfind('/').unwrap_or(0));
    }
    paths.sort_unstable();
    paths.dedup();
    (paths.len() <= MAX_PATHS && !paths.iter().any(|path| path.is_empty() || path == SETTINGS_FILE)).then_some(paths)
}
