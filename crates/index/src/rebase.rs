//! Gives a shard a new base with only what its layers show, from the kept facts. It needs no checkout.

use std::path::Path;
use std::sync::Arc;

use snapdex_snapshot::{Layer, Manifest, Repository, Snapshot, SnapshotWriter, View};
use snapdex_syntax::{EXTRACTOR_VERSION, Limits};

use crate::embedding::Embedding;
use crate::walk::{SkipReason, WalkedFile};
use crate::{Change, Changes, CompilerEdges, Error, Identity, LayerJob, Monitor, Result, StatCache, link, view_of};

/// How to write new bases.
pub struct Rebase<'a> {
    /// The model that made the shards' vectors.
    pub embedding: Option<&'a Embedding>,
    /// The number of threads.
    pub jobs: usize,
    /// Takes progress, timings and warnings.
    pub monitor: &'a Monitor<'a>,
}

impl Rebase<'_> {
    /// Copies `snapshot` into the empty `folder`, with a new base for each shard that needs one. The id stays.
    pub fn run(&self, snapshot: &Snapshot, folder: &Path) -> Result<Manifest> {
        let (mut writer, mut manifest) = (SnapshotWriter::new(folder), snapshot.manifest().clone());
        if manifest.extractor_version != EXTRACTOR_VERSION
            || manifest.model != self.embedding.map(Embedding::manifest_entry)
        {
            return Err(Error::Rebase(snapshot.folder().to_owned()));
        }
        for (position, repository) in manifest.repositories.iter_mut().enumerate() {
            link::share_parts(snapshot, position, &mut writer)?;
            if repository.needs_new_base().is_some() {
                self.replace_layers(repository, &snapshot.own_layers(position), &mut writer)?;
            }
        }
        snapshot.model().map(|model| writer.share_model(model)).transpose()?;
        Ok(writer.finish(manifest)?)
    }

    /// Writes the one layer that takes the place of `layers`, and enters it in `repository`.
    pub(crate) fn replace_layers(
        &self,
        repository: &mut Repository,
        layers: &[Arc<Layer>],
        writer: &mut SnapshotWriter,
    ) -> Result<Arc<Layer>> {
        let (view, mut changes) = (view_of(layers), Changes::new());
        for (path, id) in view.files_with_prefix(0, "")? {
            let file = WalkedFile { path: path.to_owned(), stamp: Default::default(), marks: Default::default() };
            changes.insert(path.to_owned(), Change::File(file, Some(Identity::stored(&view, id)?)));
        }
        for (path, reason) in view.skipped(0)? {
            changes.extend(SkipReason::from_name(reason).map(|reason| (path.to_owned(), Change::Skipped(reason))));
        }
        // Every file is in `earlier`, so nothing is read or parsed.
        let job = LayerJob {
            root: Path::new(""),
            changes: &changes,
            below: &View::default(),
            earlier: &view,
            limits: Limits::default(),
            embedding: self.embedding,
            compiler_edges: CompilerEdges::Copied,
            jobs: self.jobs,
            monitor: self.monitor,
        };
        let part = writer.start_part()?;
        job.build(&part, &mut StatCache::default())?;
        let (name, layer) = writer.add_layer(part)?;
        (repository.base, repository.delta) = (name, None);
        if let Some(provenance) = &mut repository.provenance {
            provenance.base_commit = repository.commit.clone().filter(|_| provenance.is_clean());
            provenance.needs_new_base = None;
        }
        Ok(Arc::new(layer))
    }
}
