//! Opening a snapshot for reading.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::coverage::Coverage;
use crate::history::History;
use crate::part::INDEX;
use crate::{Error, Layer, MANIFEST, Manifest, Part, RepositoryId, Result, View};

pub(crate) const LAYERS: &str = "layers";
pub(crate) const HISTORY: &str = "history";
pub(crate) const COVERAGE: &str = "coverage";
pub(crate) const MODEL: &str = "model";

/// An open snapshot. Opening checks the manifest and every file's size; each block is checked on first use.
#[derive(Debug)]
pub struct Snapshot {
    folder: PathBuf,
    manifest: Manifest,
    manifest_bytes: Vec<u8>,
    view: View,
    histories: BTreeMap<String, History>,
    coverages: BTreeMap<String, Coverage>,
    model: Option<Part>,
}

impl Snapshot {
    /// Maps the snapshot in `folder`.
    pub fn open(folder: &Path) -> Result<Self> {
        let (manifest, manifest_bytes) = Manifest::read_with_bytes(folder)?;
        Self::of_parts(folder, manifest, manifest_bytes, |manifest, name| {
            let index = manifest.file(&format!("{name}/{INDEX}"));
            index.map(|index| Part::open(&folder.join(name), index.sha256)).transpose()
        })
    }

    /// `part_at` gives the part with a path such as `layers/NAME`, if there is one.
    pub(crate) fn of_parts(
        folder: &Path,
        manifest: Manifest,
        manifest_bytes: Vec<u8>,
        part_at: impl Fn(&Manifest, &str) -> Result<Option<Part>>,
    ) -> Result<Self> {
        let open_part = |name: &str| part_at(&manifest, name);
        let open_listed = |kind: &str, name: &str| {
            let unlisted = || Error::malformed(&folder.join(MANIFEST), format!("it lists no files for {kind}/{name}"));
            open_part(&format!("{kind}/{name}"))?.ok_or_else(unlisted)
        };
        let open_layer = |name: &str| Ok(Arc::new(Layer::open(open_listed(LAYERS, name)?)?));
        let (mut stacks, mut histories, mut coverages) = (Vec::new(), BTreeMap::new(), BTreeMap::new());
        for repository in &manifest.repositories {
            stacks.push((repository.name.clone(), repository.layers().map(open_layer).collect::<Result<_>>()?));
            if let (Some(entry), Some(head)) = (&repository.history, &repository.commit) {
                let parts = entry.parts.iter().map(|name| open_listed(HISTORY, name)).collect::<Result<_>>()?;
                histories.insert(repository.name.clone(), History::open(entry, head, parts)?);
            }
            if let Some(entry) = &repository.coverage {
                coverages.insert(repository.name.clone(), Coverage::open(open_listed(COVERAGE, &entry.part)?)?);
            }
        }
        let (view, model) = (View::new(stacks), open_part(MODEL)?);
        Ok(Self { folder: folder.to_owned(), view, histories, coverages, model, manifest, manifest_bytes })
    }

    /// The folder that it was opened from. The path is empty for a snapshot in memory.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// What it holds.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// The bytes that the manifest was read from, which are what a signature covers.
    pub fn manifest_bytes(&self) -> &[u8] {
        &self.manifest_bytes
    }

    /// Its layers as one.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// The history of each repository that has one, by the repository's name.
    pub fn histories(&self) -> &BTreeMap<String, History> {
        &self.histories
    }

    /// The coverage of each repository that has some, by the repository's name.
    pub fn coverages(&self) -> &BTreeMap<String, Coverage> {
        &self.coverages
    }

    /// A repository's base and delta: the layers that do not depend on other repositories.
    pub fn own_layers(&self, repository: RepositoryId) -> Vec<Arc<Layer>> {
        let has_delta = self.manifest.repositories.get(repository).is_some_and(|entry| entry.delta.is_some());
        self.view.layers_of(repository).take(1 + usize::from(has_delta)).map(|place| place.layer.clone()).collect()
    }

    /// The files of the token table, if it has one.
    pub fn model(&self) -> Option<&Part> {
        self.model.as_ref()
    }
}
