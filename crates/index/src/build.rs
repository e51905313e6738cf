//! A whole snapshot: a shard for each repository, the model, and the manifest.

use std::path::{Path, PathBuf};

use snapdex_snapshot::{Manifest, Snapshot, SnapshotWriter};

use crate::embedding::Embedding;
use crate::monitor::Stage;
use crate::{Checkout, Mode, Monitor, Result, ShardReport, link, shard};

const DAMAGED: &str = "the earlier snapshot is damaged";

/// How to build a snapshot.
pub struct Build<'a> {
    /// A snapshot whose layers and facts may be used again.
    pub previous: Option<&'a Snapshot>,
    /// What gives symbols their vectors.
    pub embedding: Option<&'a Embedding>,
    /// Whether vectors were asked for, and their model could not be had.
    pub has_lost_vectors: bool,
    /// Whether the snapshot is meant to leave the machine, so that a base which must not is replaced at once.
    pub is_outgoing: bool,
    /// Folders that are never indexed, such as the store.
    pub skip_folders: &'a [PathBuf],
    /// Whether edges between the repositories are left to [`link`](crate::link()).
    pub is_shard: bool,
    /// The number of threads.
    pub jobs: usize,
    /// Takes progress, timings and warnings.
    pub monitor: &'a Monitor<'a>,
}

/// A snapshot that has been written.
#[derive(Debug)]
pub struct Built {
    /// Its manifest.
    pub manifest: Manifest,
    /// What was done for each of the manifest's repositories.
    pub reports: Vec<ShardReport>,
}

impl Built {
    /// Whether every layer was taken over from the previous snapshot.
    pub fn keeps_all_layers(&self) -> bool {
        self.reports.iter().all(|report| report.mode == Mode::Unchanged)
    }
}

impl Build<'_> {
    /// Writes a snapshot of `checkouts` into the empty `folder`. Syncing it and moving it is the caller's job.
    pub fn run(&self, checkouts: &mut [Checkout], folder: &Path) -> Result<Built> {
        match self.write(self.previous, checkouts, folder) {
            Err(error) if error.is_damage() && self.previous.is_some() => {
                let cleared = std::fs::remove_dir_all(folder).and_then(|()| std::fs::create_dir(folder));
                cleared.map_err(snapdex_snapshot::Error::io("clear", folder))?;
                let mut built = self.write(None, checkouts, folder)?;
                built.reports.iter_mut().for_each(|report| report.reason = Some(DAMAGED.to_owned()));
                Ok(built)
            }
            built => built,
        }
    }

    fn write(&self, previous: Option<&Snapshot>, checkouts: &mut [Checkout], folder: &Path) -> Result<Built> {
        let mut writer = SnapshotWriter::new(folder);
        let shards = checkouts.iter_mut().map(|checkout| shard::build(self, previous, checkout, folder, &mut writer));
        let mut shards = shards.collect::<Result<Vec<_>>>()?;
        shards.sort_by(|(left, _), (right, _)| left.0.name.cmp(&right.0.name));
        let (mut shards, reports): (Vec<_>, _) = shards.into_iter().unzip();
        if !self.is_shard {
            link::add_links(&mut shards, &mut writer, self.jobs, self.monitor)?;
        }
        if let Some(embedding) = self.embedding {
            self.monitor.on_all_threads(Stage::Checksums, || embedding.write_model(&mut writer, previous))?;
        }
        Ok(Built { manifest: link::finish(writer, self.model(), shards)?, reports })
    }

    /// The model as the manifest describes it.
    pub(crate) fn model(&self) -> Option<serde_json::Value> {
        self.embedding.map(Embedding::manifest_entry)
    }
}

/// Where an earlier snapshot has the repository `name`. Parts hold no name, so a lone one serves under any.
pub(crate) fn position_of(manifest: &Manifest, name: &str) -> Option<usize> {
    match manifest.repositories.as_slice() {
        [_] => Some(0),
        several => several.iter().position(|repository| repository.is_named(name)),
    }
}
