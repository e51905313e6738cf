//! A repository's recent commits: read from git beside the other work, or taken over from the previous snapshot.

mod part;

use std::path::Path;
use std::sync::Arc;
use std::thread::JoinHandle;

use serde::{Deserialize, Serialize};
use serde_json::json;
use snapdex_git::{Commit, Subtree};
use snapdex_snapshot::history::History;
use snapdex_snapshot::{Digest, HistoryEnd, HistoryEntry, Loss, Snapshot, SnapshotWriter};
use snapdex_syntax::EXTRACTOR_VERSION;

use crate::inputs::position_of;
use crate::walk::Walker;
use crate::{Error, Monitor, Result};
use part::Tables;

/// Later commits go into a part of their own until they pass this share of the window.
const WINDOW_PER_DELTA: usize = 10;
const COMMITS_ALWAYS_IN_DELTA: usize = 8;

/// What of a repository's history to keep.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct HistoryOptions {
    /// The most commits; 0 for no history.
    pub window: u32,
    /// Whether e-mail addresses are kept.
    pub emails: bool,
}

impl Default for HistoryOptions {
    fn default() -> Self {
        Self { window: 1_000, emails: false }
    }
}

/// What keeps paths out of a history. An earlier history is of no use once these change.
pub(crate) struct Exclusions<'a> {
    pub walker: &'a Walker,
    /// Those of the settings.
    pub patterns: &'a [String],
    /// A digest of the `.snapdexignore` files, if there are any.
    pub ignore_files: Option<Digest>,
}

/// A history that is being read.
pub(crate) struct PendingHistory(JoinHandle<Result<Option<Draft>>>);

/// A history that only has to be written.
struct Draft {
    /// Without its parts.
    entry: HistoryEntry,
    /// An earlier history, and how many of its parts come first.
    kept: Option<(History, usize)>,
    new: Option<Tables>,
}

struct Reader {
    subtree: Subtree,
    head: String,
    options: HistoryOptions,
    earlier: Option<History>,
}

impl PendingHistory {
    /// Starts on the history of the folder `root`, if it has a commit and one is wanted.
    pub fn start(
        root: &Path,
        name: &str,
        head: Option<&str>,
        options: HistoryOptions,
        exclusions: Exclusions,
        previous: Option<&Snapshot>,
    ) -> Result<Option<Self>> {
        let (Some(head), Some(subtree), 1..) = (head, Subtree::at(root), options.window) else { return Ok(None) };
        let earlier = previous.and_then(|previous| earlier(previous, name, options, &exclusions));
        let earlier = earlier.filter(|earlier| earlier.entry().folder == subtree.prefix()).cloned();
        let subtree = subtree.screened(Some(Arc::new(exclusions.walker.clone())));
        let reader = Reader { subtree, head: head.to_owned(), options, earlier };
        Ok(Some(Self(std::thread::Builder::new().spawn(move || reader.read()).map_err(Error::Thread)?)))
    }

    /// Writes its parts. If git failed, the snapshot goes without them, and they count as `lost`.
    pub fn finish(
        self,
        writer: &mut SnapshotWriter,
        monitor: &Monitor,
        lost: &mut Vec<Loss>,
    ) -> Result<Option<HistoryEntry>> {
        monitor.begin("reading history", 0);
        let Draft { mut entry, kept, new } =
            match self.0.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)) {
                Ok(Some(draft)) => draft,
                Ok(None) => return Ok(None),
                Err(Error::Git(error)) => {
                    monitor.warn(format!("the snapshot has no history (--history 0 asks for none): {error}"));
                    lost.push(Loss::History);
                    return Ok(None);
                }
                Err(error) => return Err(error),
            };
        if !entry.has_lines {
            let warning = "this clone lacks old versions of files, so the history can't say who changed a line. \
                Clone without --filter, and index with --full.";
            monitor.warn(warning.to_owned());
        }
        for part in kept.iter().flat_map(|(history, count)| history.parts().take(*count)) {
            entry.parts.push(writer.share_history(part)?);
        }
        if let Some(tables) = new {
            let part = writer.start_part()?;
            tables.write(&part)?;
            entry.parts.push(writer.add_history(part)?);
        }
        Ok(Some(entry))
    }
}

/// The same repository's history in `previous`, if it was made by the same rules.
fn earlier<'a>(
    previous: &'a Snapshot,
    name: &str,
    options: HistoryOptions,
    exclusions: &Exclusions,
) -> Option<&'a History> {
    let manifest = previous.manifest();
    let repository = &manifest.repositories[position_of(manifest, name)?];
    let recorded = HistoryOptions::deserialize(&repository.options["history"]).ok();
    let hides_the_same = repository.options["exclude"] == json!(exclusions.patterns)
        && repository.options["ignore_files"] == json!(exclusions.ignore_files);
    previous.histories().get(&repository.name).filter(|_| {
        // The extractor's version covers the masking of secrets.
        hides_the_same && recorded == Some(options) && manifest.extractor_version == EXTRACTOR_VERSION
    })
}

impl Reader {
    fn read(self) -> Result<Option<Draft>> {
        let (repository, window) = (self.subtree.repository(), self.options.window as usize);
        let shallow = repository.shallow_commits()?;
        if let Some(earlier) = &self.earlier
            && earlier.head() == self.head
            && is_cut_alike(earlier, &shallow)?
        {
            let entry = HistoryEntry { parts: Vec::new(), ..earlier.entry().clone() };
            return Ok(Some(Draft { entry, kept: Some((earlier.clone(), usize::MAX)), new: None }));
        }

        let mut commits = repository.first_parents(&self.head, window + 1)?;
        // A shallow clone's last commit seems to add every file, so it stays outside.
        let inside = commits.iter().take(window).take_while(|commit| !shallow.contains(&commit.id)).count();
        let boundary = commits.drain(inside..).next().map(|commit| commit.id);
        let end = match boundary {
            None => HistoryEnd::Root,
            Some(_) if inside == window => HistoryEnd::Window,
            Some(_) => HistoryEnd::Shallow,
        };
        let mailmap = repository.mailmap(&self.head)?;
        let mut entry = HistoryEntry {
            commits: inside as u32,
            end,
            boundary,
            folder: self.subtree.prefix().to_owned(),
            has_lines: true,
            mailmap: Digest::of(mailmap.text().as_bytes()),
            parts: Vec::new(),
        };
        let mut kept = None;
        let edits = match self.commits_above_base(&commits, &entry)? {
            Some(count) if let Ok(edits) = self.subtree.edits(&commits[..count], true) => {
                kept = self.earlier.clone().map(|earlier| (earlier, 1));
                edits
            }
            _ => self.subtree.edits(&commits, true).or_else(|error| {
                if !repository.is_partial() {
                    return Err(error);
                }
                entry.has_lines = false;
                self.subtree.edits(&commits, false)
            })?,
        };
        if kept.is_some() && edits.is_empty() {
            return Ok(Some(Draft { entry, kept, new: None }));
        }
        let mut tables = Tables::new(&commits, &edits, &mailmap, self.options.emails, !entry.folder.is_empty());
        let changed = kept.is_some().then(|| part::paths_in(&edits));
        let has_files = tables.add_texts(&self.subtree, &self.head, changed.as_ref())?;
        // An ignored folder in somebody's checkout has nothing to do with its commits.
        Ok((has_files || kept.is_some()).then_some(Draft { entry, kept, new: Some(tables) }))
    }

    /// How many of `commits` came after the earlier base, if that base is still of use for the rest.
    fn commits_above_base(&self, commits: &[Commit], entry: &HistoryEntry) -> Result<Option<usize>> {
        let suits = |earlier: &&History| earlier.entry().mailmap == entry.mailmap && earlier.entry().has_lines;
        let base = self.earlier.as_ref().filter(suits).map(History::base).transpose()?.flatten();
        let Some((newest, rows)) = base else { return Ok(None) };
        let most = (self.options.window as usize / WINDOW_PER_DELTA).max(COMMITS_ALWAYS_IN_DELTA);
        let above = commits.iter().take(most + 1).position(|commit| commit.id == newest);
        Ok(above.filter(|above| above + rows as usize >= commits.len()))
    }
}

/// Whether the clone has been neither deepened nor cut since `history` was read.
fn is_cut_alike(history: &History, shallow: &[String]) -> Result<bool> {
    let (entry, is_cut) = (history.entry(), |id: &str| shallow.iter().any(|cut| cut == id));
    for age in history.ages().take_while(|_| !shallow.is_empty()) {
        if is_cut(history.commit(age)?.id) {
            return Ok(false);
        }
    }
    Ok(entry.end != HistoryEnd::Shallow || entry.boundary.as_deref().is_some_and(is_cut))
}
