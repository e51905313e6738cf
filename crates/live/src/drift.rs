//! Follows how a worktree differs from a snapshot.

use std::path::{Path, PathBuf};

use snapdex_index::settings::{SETTINGS_FILE, Settings};
use snapdex_index::walk::{Census, Walk, WalkOptions, Walker, is_rule_file, outside_rules};
use snapdex_index::{Baseline, Changes, Inventory, Result, StatCache, WorktreeRules};
use snapdex_model::is_within;
use snapdex_snapshot::{Repository, View};

use crate::watcher::Watcher;
use crate::{locate, pool};

/// With more paths than this to look at, one scan of everything is cheaper.
const MAX_PATHS: usize = 1000;
/// Up to this many bytes, reading the files is quicker than loading the store's stat cache. Opening one counts as 4 KiB.
const MAX_BYTES_WITHOUT_CACHE: u64 = 256 << 10;

/// How changes are found after the first look.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tracking {
    /// They need not be, since the process asks once.
    Once,
    /// By a sweep over the files' sizes and times.
    Sweep,
    /// By a file watcher where one can be relied on, and otherwise by a sweep.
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
    /// Whether the store's stat cache is still to be loaded.
    wants_stored_cache: bool,
    watcher: Option<Watcher>,
    /// Stands in for the watcher, once everything has been walked.
    census: Option<Census>,
    inherited: Settings,
    settings: Settings,
    /// Absent until a scan of everything has succeeded, and after any failure.
    walker: Option<Walker>,
    changes: Changes,
}

impl Drift {
    /// Looks at nothing yet. `view` is of one repository, and `skip_folders` are those that `index` stays out of.
    pub fn new(root: &Path, skip_folders: Vec<PathBuf>, view: View, tracking: Tracking) -> Self {
        let root = root.canonicalize().unwrap_or_else(|_| root.to_owned());
        let watcher = (tracking == Tracking::Watch).then(|| Watcher::new(&root)).flatten();
        let (entry, cache, wants_stored_cache, census, inherited, settings, walker, changes) = Default::default();
        Self {
            root,
            skip_folders,
            view,
            entry,
            cache,
            wants_stored_cache,
            watcher,
            census,
            inherited,
            settings,
            walker,
            changes,
        }
    }

    /// The same, for a member of a workspace with these settings.
    pub fn inheriting(self, workspace: &Settings) -> Self {
        Self { inherited: workspace.clone(), ..self }
    }

    /// The same, knowing what the view is. Its files that are off the disk then count while git vouches for them, and
    /// what the store knows of the folder saves work.
    pub fn described_by(self, entry: &Repository) -> Self {
        Self { entry: entry.clone(), wants_stored_cache: true, ..self }
    }

    /// Catches up with everything that was saved before the call. Returns whether the changes are different now.
    pub fn refresh(&mut self) -> Result<bool> {
        let is_first = self.walker.is_none() && self.census.is_none() && self.changes.is_empty();
        let noticed = self.notice().and_then(places_to_walk);
        let (walker, paths) = match (self.walker.take(), noticed) {
            (Some(walker), Some(paths)) => (walker, paths),
            _ => {
                let walker = self.read_settings()?;
                let recalled = (is_first && self.watcher.is_none()).then(|| self.recall(&walker)).flatten();
                (walker, recalled.and_then(places_to_walk).unwrap_or_else(|| vec![String::new()]))
            }
        };
        let is_different = !paths.is_empty() && pool::install(|| self.look_at(&walker, &paths))?;
        self.walker = Some(walker);
        Ok(is_different)
    }

    /// The paths that may have changed since the last look; `None` if anything may have.
    fn notice(&mut self) -> Option<Vec<String>> {
        let Some(watcher) = &mut self.watcher else {
            let census = self.census.as_mut()?;
            return pool::install(|| census.sweep(&self.root));
        };
        let paths = watcher.take_paths();
        self.watcher.take_if(|watcher| watcher.is_incomplete());
        paths
    }

    /// The paths that may differ from the view, by the baseline that the store has for it.
    fn recall(&mut self, walker: &Walker) -> Option<Vec<String>> {
        let file = locate::baseline_file(&self.root).filter(|_| !self.entry.id.is_empty())?;
        let Baseline { doubts, census, .. } = Baseline::load(&file, walker, &self.entry.id)?;
        self.census = Some(census);
        Some([self.notice()?, doubts].concat())
    }

    /// Walks everything, and gives what the store should keep of that: the stat cache, and the baseline.
    pub fn into_records(mut self) -> Result<(StatCache, Baseline)> {
        let walker = self.read_settings()?;
        self.cache = locate::stat_cache(&self.root);
        self.wants_stored_cache = false;
        self.look_at(&walker, &[String::new()])?;
        let (census, doubts) = (self.census.unwrap_or_default(), self.changes.into_keys().collect());
        Ok((self.cache, Baseline::new(&walker, census, &self.entry.id, &self.view, doubts)?))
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
        outside_rules(&self.root, folder).iter().for_each(|file| watcher.watch_rules(file));
    }

    fn read_settings(&mut self) -> Result<Walker> {
        self.watch("");
        self.settings = Settings::load(&self.root)?.inheriting(&self.inherited);
        let options = WalkOptions { skip_folders: self.skip_folders.clone(), ..self.settings.walk_options() };
        Ok(Walker::new(&self.root, &options)?)
    }

    /// Walks these paths so that their next change is noticed.
    fn walk(&mut self, walker: &Walker, paths: &[&str]) -> Result<Walk> {
        if self.watcher.is_none() {
            let mut walk = walker.walk_counting(paths.iter().copied())?;
            self.census.get_or_insert_default().update(paths, std::mem::take(&mut walk.census));
            return Ok(walk);
        }
        let watch = |folder: &str| {
            if !folder.is_empty() {
                self.watch(folder);
            }
        };
        let walk = walker.walk_noticing(paths.iter().copied(), &watch)?;
        self.watcher.iter_mut().for_each(|watcher| watcher.watch_files(&walk.files));
        Ok(walk)
    }

    fn look_at(&mut self, walker: &Walker, paths: &[String]) -> Result<bool> {
        let paths: Vec<&str> = paths.iter().map(String::as_str).collect();
        let walk = self.walk(walker, &paths)?;
        let bytes = || walk.files.iter().map(|file| file.stamp.size + 4096).sum::<u64>();
        if self.wants_stored_cache && bytes() > MAX_BYTES_WITHOUT_CACHE {
            (self.cache, self.wants_stored_cache) = (locate::stat_cache(&self.root), false);
        }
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
