//! Lays a worktree's changes over a snapshot.

use std::collections::BTreeSet;
use std::sync::Arc;

use snapdex_git::Screen;
use snapdex_index::walk::SkipReason;
use snapdex_index::{Change, Changes, CompilerEdges, LayerJob, Monitor, Result, StatCache, view_of};
use snapdex_snapshot::{Layer, PartWriter, View};
use snapdex_syntax::{EXTRACTOR_VERSION, detect};
use xxhash_rust::xxh3::Xxh3;

use crate::{Drift, pool};

/// The most changed files that are parsed for a query. Past that, answers are stale until `index` is run.
pub const MAX_OVERLAY_FILES: usize = 500;

/// How a snapshot stands to a worktree.
#[derive(Debug, Clone)]
pub enum Standing {
    /// They hold the same files.
    Fresh,
    /// This layer holds what differs.
    Overlaid {
        /// It goes on top of the repository's own layers.
        layer: Arc<Layer>,
        /// The same changes have the same digest in any process.
        digest: u64,
    },
    /// What differs could not be laid over the snapshot.
    Stale {
        /// The paths that differ.
        paths: Arc<BTreeSet<String>>,
        /// Why not.
        reason: String,
    },
}

/// Keeps a layer in step with a worktree.
#[derive(Debug)]
pub struct Overlay {
    drift: Drift,
    extractor_version: u32,
    /// Absent while it is behind the drift.
    standing: Option<Standing>,
    /// The last layer that was built, whose files need no second parse.
    earlier: View,
}

impl Overlay {
    /// `extractor_version` is that of the snapshot which `drift` compares with.
    pub fn new(drift: Drift, extractor_version: u32) -> Self {
        Self { drift, extractor_version, standing: None, earlier: View::default() }
    }

    /// The standing now, with every edit that was saved before the call.
    pub fn current(&mut self) -> Result<Standing> {
        let known = self.standing.take();
        let standing = match (self.drift.refresh()?, known) {
            (false, Some(known)) => known,
            _ => self.assess()?,
        };
        Ok(self.standing.insert(standing).clone())
    }

    pub(crate) fn screen(&self) -> Arc<dyn Screen> {
        Arc::new(self.drift.worktree_rules())
    }

    fn assess(&mut self) -> Result<Standing> {
        let changes = self.drift.changes();
        let mut paths = BTreeSet::new();
        for (path, change) in changes {
            // A binary file that comes or goes changes no answer.
            if matches!(change, Change::File(..)) || self.drift.view().file_at(0, path)?.is_some() {
                paths.insert(path.clone());
            }
        }
        // Code that could not be read may hide a use, so answers have to know of it.
        let is_unseen = |(path, change): (&String, &Change)| match change {
            Change::Skipped(reason) => *reason == SkipReason::AbsentSubmodule || detect(path, "").is_some(),
            _ => false,
        };
        let reason = match paths.len() {
            0 if !changes.iter().any(is_unseen) => return Ok(Standing::Fresh),
            _ if self.extractor_version != EXTRACTOR_VERSION => "another version of snapdex built it".to_owned(),
            count if count > MAX_OVERLAY_FILES => format!("a query reads at most {MAX_OVERLAY_FILES} changed files"),
            _ => {
                let layer = Arc::new(pool::install(|| self.build())?);
                self.earlier = view_of(std::slice::from_ref(&layer));
                return Ok(Standing::Overlaid { layer, digest: digest(changes) });
            }
        };
        Ok(Standing::Stale { paths: Arc::new(paths), reason })
    }

    fn build(&self) -> Result<Layer> {
        let job = LayerJob {
            root: self.drift.root(),
            changes: self.drift.changes(),
            below: self.drift.view(),
            earlier: &self.earlier,
            limits: self.drift.settings().parse_limits(),
            embedding: None,
            compiler_edges: CompilerEdges::Kept,
            jobs: std::thread::available_parallelism().map_or(1, usize::from),
            monitor: &Monitor::default(),
        };
        let part = PartWriter::in_memory();
        job.build(&part, &mut StatCache::default())?;
        Ok(Layer::open(part.into_memory_part())?)
    }
}

fn digest(changes: &Changes) -> u64 {
    let mut hasher = Xxh3::new();
    for (path, change) in changes {
        hasher.update(path.as_bytes());
        hasher.update(&[0]);
        if let Change::File(_, Some(identity)) = change {
            hasher.update(&identity.text_digest);
        }
    }
    hasher.digest()
}
