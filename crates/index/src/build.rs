//! A whole snapshot: a shard for each repository, the model, and the manifest.

use std::path::Path;

use snapdex_snapshot::{Manifest, Snapshot, SnapshotWriter};

use crate::inputs::Build;
use crate::monitor::Stage;
use crate::{Checkout, Mode, Result, ShardReport, link, shard};

const DAMAGED: &str = "the earlier snapshot is damaged";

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

    /// Builds the same snapshot without writing anything. It can have no vectors, and the checkouts must not ask for
    /// what needs a folder: the committed files, or a run of SCIP indexers.
    pub fn in_memory(&self, checkouts: &mut [Checkout]) -> Result<Snapshot> {
        let mut writer = SnapshotWriter::in_memory();
        let built = self.fill(self.previous, checkouts, Path::new(""), &mut writer)?;
        Ok(writer.finish_in_memory(built.manifest)?)
    }

    fn write(&self, previous: Option<&Snapshot>, checkouts: &mut [Checkout], folder: &Path) -> Result<Built> {
        let mut writer = SnapshotWriter::new(folder);
        let Built { manifest, reports } = self.fill(previous, checkouts, folder, &mut writer)?;
        Ok(Built { manifest: writer.finish(manifest)?, reports })
    }

    /// Hands every part to `writer`, which then has to complete the manifest.
    fn fill(
        &self,
        previous: Option<&Snapshot>,
        checkouts: &mut [Checkout],
        scratch: &Path,
        writer: &mut SnapshotWriter,
    ) -> Result<Built> {
        let shards = checkouts.iter_mut().map(|checkout| shard::build(self, previous, checkout, scratch, writer));
        let mut shards = shards.collect::<Result<Vec<_>>>()?;
        shards.sort_by(|(left, _), (right, _)| left.0.name.cmp(&right.0.name));
        let (mut shards, reports): (Vec<_>, _) = shards.into_iter().unzip();
        if !self.is_shard {
            link::add_links(&mut shards, writer, self.jobs, self.monitor)?;
        }
        if let Some(embedding) = self.embedding {
            self.monitor.on_all_threads(Stage::Checksums, || embedding.write_model(writer, previous))?;
        }
        Ok(Built { manifest: link::manifest_of(self.model(), shards)?, reports })
    }
}
