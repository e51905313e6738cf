//! The models behind a view, and the services that a query may call on.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use snapdex_embed::{
    BoxedError, ByteSource, Endpoint, ModelDescription, Reranker, TABLE_FILE, TokenTable, VectorStore,
};
use snapdex_snapshot::{Blob, MANIFEST, Snapshot};

use crate::Result;

/// What lies outside the snapshot. It comes from the user, and the default is nothing.
#[derive(Clone, Default)]
pub struct Services {
    /// Opens layers' vector indexes. Without it, symbols are embedded as they are searched.
    pub vectors: Option<Arc<dyn VectorStore>>,
    /// Embeds queries for a snapshot whose vectors came from an endpoint.
    pub embeddings: Option<Endpoint>,
    /// Judges the best results of a ranking again.
    pub reranker: Option<Reranker>,
}

/// The model of each repository that has one. Clones share what has been opened.
#[derive(Clone, Default)]
pub struct Models(Arc<BTreeMap<String, Arc<Model>>>);

/// The model that made one snapshot's vectors.
pub(crate) struct Model {
    pub description: ModelDescription,
    file: Option<Blob>,
    table: OnceLock<TokenTable>,
}

struct VerifiedBytes(Blob);

impl ByteSource for VerifiedBytes {
    fn slice(&self, range: Range<usize>) -> Result<&[u8], BoxedError> {
        Ok(self.0.slice(range)?)
    }
}

impl Models {
    /// The models of snapshots that are read as one. This reads their manifests alone.
    pub fn of<'a>(snapshots: impl IntoIterator<Item = &'a Snapshot>) -> Result<Self> {
        let mut models = BTreeMap::<String, Arc<Model>>::new();
        for snapshot in snapshots {
            let Some(model) = Model::of(snapshot)? else { continue };
            let same = models.values().find(|known| ***known == model).cloned();
            let model = same.unwrap_or_else(|| Arc::new(model));
            models.extend(snapshot.manifest().repositories.iter().map(|each| (each.name.clone(), model.clone())));
        }
        Ok(Self(Arc::new(models)))
    }

    /// A table to compare words with: that of the first repository that has one.
    pub fn token_table(&self) -> Result<Option<&TokenTable>> {
        self.0.values().find_map(|model| model.table().transpose()).transpose()
    }

    pub(crate) fn has_endpoint_model(&self) -> bool {
        self.0.values().any(|model| !model.is_static())
    }

    pub(crate) fn of_repository(&self, name: &str) -> Option<&Model> {
        self.0.get(name).map(Arc::as_ref)
    }
}

impl PartialEq for Model {
    fn eq(&self, other: &Self) -> bool {
        self.description == other.description
    }
}

impl Model {
    fn of(snapshot: &Snapshot) -> Result<Option<Self>> {
        let Some(entry) = snapshot.manifest().model.clone() else { return Ok(None) };
        let malformed = |cause| {
            let problem = format!("its model is not one that this release knows ({cause})");
            snapdex_snapshot::Error::malformed(&snapshot.folder().join(MANIFEST), problem)
        };
        let description = serde_json::from_value(entry).map_err(malformed)?;
        let file = snapshot.model().map(|part| part.blob(TABLE_FILE)).transpose()?.cloned();
        Ok(Some(Self { description, file, table: OnceLock::new() }))
    }

    pub fn is_static(&self) -> bool {
        self.file.is_some()
    }

    /// Its token table, if it is a static model.
    pub fn table(&self) -> Result<Option<&TokenTable>> {
        let (None, Some(file)) = (self.table.get(), &self.file) else { return Ok(self.table.get()) };
        let table = TokenTable::open(Arc::new(VerifiedBytes(file.clone())))?;
        Ok(Some(self.table.get_or_init(|| table)))
    }
}
