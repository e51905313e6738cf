//! Edges between the repositories of a workspace.
//!
//! They live in a layer on top of each repository's own, made from kept facts alone. So a shard does not depend on
//! its neighbours, and building shards apart and linking them gives what one run gives.

mod error;
mod merge;
mod monorepo;

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use snapdex_model::FileEdges;
use snapdex_resolve::{FileNumber, Resolver};
use snapdex_snapshot::text::TextWriter;
use snapdex_snapshot::{
    Layer, LayerWriter, Manifest, Postings, Repository, RepositoryId, Snapshot, SnapshotWriter, View, name_key,
};
use snapdex_syntax::EXTRACTOR_VERSION;

use crate::monitor::Stage;
use crate::ordered::map_in_order;
use crate::{Monitor, Result, facts, id};
pub use error::LinkError;
use merge::Merger;
use monorepo::Monorepo;

/// A repository's entry, with its own layers from the bottom up.
pub(crate) type Shard = (Repository, Vec<Arc<Layer>>);

/// Joins snapshots into one in the empty `folder`. Their layers are shared, and nothing is parsed.
pub fn link(snapshots: &[Snapshot], folder: &Path, jobs: usize, monitor: &Monitor) -> Result<Manifest> {
    let (mut writer, mut shards) = (SnapshotWriter::new(folder), Vec::new());
    let shown = |snapshot: &Snapshot| snapshot.folder().display().to_string();
    for snapshot in snapshots {
        let manifest = snapshot.manifest();
        if manifest.extractor_version != EXTRACTOR_VERSION {
            return Err(LinkError::Extractor(shown(snapshot), manifest.extractor_version).into());
        }
        if manifest.model != snapshots[0].manifest().model {
            return Err(LinkError::Model(shown(&snapshots[0]), shown(snapshot)).into());
        }
        for (position, repository) in manifest.repositories.iter().enumerate() {
            let layers = snapshot.own_layers(position);
            share_parts(snapshot, position, &mut writer)?;
            let counts = crate::view_of(&layers).count(0)?;
            shards.push((Repository { link: None, counts, ..repository.clone() }, layers));
        }
    }
    snapshots.iter().find_map(Snapshot::model).map(|model| writer.share_model(model)).transpose()?;
    shards.sort_by(|left, right| left.0.name.cmp(&right.0.name));
    add_links(&mut shards, &mut writer, jobs, monitor)?;
    let model = snapshots.first().and_then(|snapshot| snapshot.manifest().model.clone());
    finish(writer, model, shards)
}

/// Takes over a repository's layers, history and coverage byte for byte.
pub(crate) fn share_parts(snapshot: &Snapshot, repository: RepositoryId, writer: &mut SnapshotWriter) -> Result<()> {
    let view = snapshot.view();
    view.layers_of(repository).try_for_each(|place| writer.share_layer(&place.layer).map(drop))?;
    let coverage = snapshot.coverages().get(&view.repositories()[repository]);
    coverage.map(|coverage| writer.share_coverage(coverage.part())).transpose()?;
    let history = snapshot.histories().get(&view.repositories()[repository]);
    Ok(history
        .into_iter()
        .flat_map(|history| history.parts())
        .try_for_each(|part| writer.share_history(part).map(drop))?)
}

/// Writes the manifest for shards that are sorted by name.
pub(crate) fn finish(writer: SnapshotWriter, model: Option<serde_json::Value>, shards: Vec<Shard>) -> Result<Manifest> {
    Ok(writer.finish(manifest_of(model, shards)?)?)
}

/// That manifest, but for what its writer fills in.
pub(crate) fn manifest_of(model: Option<serde_json::Value>, shards: Vec<Shard>) -> Result<Manifest> {
    let mut names = BTreeSet::new();
    if let Some((repository, _)) = shards.iter().find(|(repository, _)| !names.insert(name_key(&repository.name))) {
        return Err(LinkError::SameName(repository.name.clone()).into());
    }
    let repositories = shards.into_iter().map(|(repository, _)| repository).collect();
    let mut manifest = Manifest { extractor_version: EXTRACTOR_VERSION, repositories, model, ..Manifest::default() };
    manifest.id = id::of_snapshot(&manifest);
    Ok(manifest)
}

/// Gives each repository that uses another its link layer.
pub(crate) fn add_links(
    shards: &mut [Shard],
    writer: &mut SnapshotWriter,
    jobs: usize,
    monitor: &Monitor,
) -> Result<()> {
    if shards.len() < 2 {
        return Ok(());
    }
    let view = View::new(shards.iter().map(|(repository, layers)| (repository.name.clone(), layers.clone())).collect());
    let monorepo = monitor.on_all_threads(Stage::Link, || Monorepo::new(&view, jobs))?;
    monitor.begin("linking", monorepo.files.len());
    for (own, (repository, layers)) in shards.iter_mut().enumerate() {
        let merger = Merger { monorepo: &monorepo, names: view.repositories(), own };
        let linked = monitor.on_all_threads(Stage::Link, || linked_files(&view, &merger, jobs, monitor))?;
        if linked.is_empty() {
            continue;
        }
        let part = writer.start_part()?;
        let mut layer = LayerWriter::new(part.clone())?;
        linked.iter().try_for_each(|(path, edges)| layer.add_edges(path, None, edges))?;
        layer.finish(Postings::default())?;
        TextWriter::new(part.clone()).finish()?;
        let (name, layer) = writer.add_layer(part)?;
        layers.push(Arc::new(layer));
        (repository.link, repository.counts) = (Some(name), crate::view_of(layers).count(0)?);
    }
    Ok(())
}

/// The files of one repository whose edges gain from the others, by path, each with all of its edges.
fn linked_files<'a>(
    view: &'a View,
    merger: &Merger,
    jobs: usize,
    monitor: &Monitor,
) -> Result<Vec<(&'a str, FileEdges)>> {
    let (files, resolver) = (&merger.monorepo.files, Resolver::new(merger.monorepo));
    let first_of = |repository| files.partition_point(|file| file.repository < repository) as FileNumber;
    let numbers: Vec<_> = (first_of(merger.own)..first_of(merger.own + 1)).collect();
    let resolve = |(): &mut (), &number: &FileNumber| {
        let id = files[number as usize].id;
        let path = view.path(id)?;
        let body = facts::unpack(path, &view.layer(id.layer)?.layer.body(id.row)?)?;
        let across =
            monitor.contain(path, "linking", || resolver.resolve(number, &body)).unwrap_or_else(FileEdges::failed);
        Ok((id, FileEdges { lookups: Vec::new(), ..across }))
    };
    let (mut resolved, mut dependencies) = (Vec::new(), BTreeSet::new());
    map_in_order(&numbers, jobs, resolve, |_, (id, across)| {
        monitor.advance();
        dependencies.extend(merger.dependencies(&across));
        resolved.push((id, across));
        Ok(())
    })?;
    let mut linked = Vec::new();
    for (id, across) in resolved {
        let mut edges = view.resolved_edges(id)?;
        if merger.merge(&mut edges, across, &dependencies) {
            linked.push((view.path(id)?, edges));
        }
    }
    Ok(linked)
}
