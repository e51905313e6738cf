//! Gives functions, types and sections their vectors.
//!
//! An [`Embedding`] is shared by all threads. [`Embedding::embed`] works on one file, and a [`VectorWriter`] takes
//! the results in the order of a layer's files. A layer in memory needs neither: a query embeds it when it must.

mod writer;

use std::sync::{Arc, Mutex};

use snapdex_embed::{
    BoxedError, EndpointCache, ModelDescription, StaticModel, TABLE_FILE, TokenTable, VectorBatch, VectorRow,
    VectorStore,
};
use snapdex_model::{FileTraits, Symbol, SymbolKey};
use snapdex_snapshot::text::{Gist, Lexicon};
use snapdex_snapshot::{Snapshot, SnapshotWriter};
pub use writer::VectorWriter;

type Result<T, E = EmbeddingError> = std::result::Result<T, E>;

/// Why a snapshot could not get its vectors.
#[derive(Debug, thiserror::Error)]
pub enum EmbeddingError {
    /// The model or its endpoint failed.
    #[error("{0}\n  Try again, or index without vectors by giving `--model none`.")]
    Model(snapdex_embed::Error),
    /// The vector index could not be written.
    #[error("could not write the vectors: {0}\n  Check the free disk space, or give `--model none`.")]
    Store(BoxedError),
}

/// A model, and the place for its vectors.
pub struct Embedding {
    description: ModelDescription,
    model: Model,
    store: Arc<dyn VectorStore>,
}

enum Model {
    Static { table: Box<TokenTable>, file: Arc<Vec<u8>> },
    Endpoint(Box<Mutex<EndpointCache>>),
}

/// One file's share of a layer's vectors. Its rows learn their file's number from the [`VectorWriter`].
#[derive(Debug, Default)]
pub struct FileVectors {
    ready: VectorBatch,
    /// For an endpoint, which is asked about many files at once.
    texts: Vec<(VectorRow, String)>,
}

impl Embedding {
    /// Embeds with a token table, which the snapshot will carry.
    pub fn from_table(model: StaticModel, store: Arc<dyn VectorStore>) -> Result<Self> {
        let table = Box::new(model.table().map_err(EmbeddingError::Model)?);
        Ok(Self { description: model.description, model: Model::Static { table, file: model.bytes }, store })
    }

    /// Embeds through an endpoint.
    pub fn from_endpoint(endpoint: EndpointCache, store: Arc<dyn VectorStore>) -> Self {
        let description = endpoint.client().description();
        Self { description, model: Model::Endpoint(Box::new(Mutex::new(endpoint))), store }
    }

    /// The manifest's `model`. It belongs in the id, and layers can be kept only while it stays the same.
    pub fn manifest_entry(&self) -> serde_json::Value {
        serde_json::json!(self.description)
    }

    /// Adds the token table to a snapshot, as a link to that of `previous` if it has the same one intact.
    pub fn write_model(
        &self,
        snapshot: &mut SnapshotWriter,
        previous: Option<&Snapshot>,
    ) -> snapdex_snapshot::Result<()> {
        let Model::Static { file, .. } = &self.model else { return Ok(()) };
        if let Some(part) = previous.and_then(Snapshot::model)
            && part.get(TABLE_FILE).is_some_and(|blob| blob.all().is_ok_and(|bytes| bytes == file.as_slice()))
        {
            return snapshot.share_model(part);
        }
        let part = snapshot.start_part()?;
        part.write(TABLE_FILE, file)?;
        snapshot.add_model(part)
    }

    /// The vectors of one file's symbols.
    pub fn embed(&self, path: &str, text: &str, symbols: &[Symbol], traits: FileTraits) -> Result<FileVectors> {
        let (mut file, dimensions) = (FileVectors::default(), self.description.index_dimensions());
        Lexicon::with(|lexicon| {
            for symbol in symbols.iter().filter(|symbol| Gist::is_indexed(symbol.kind, traits)) {
                let row =
                    VectorRow { key: SymbolKey::new(path, symbol.local_key).0, file: 0, kind: symbol.kind.code() };
                let gist = Gist::new(path, text, symbol);
                match &self.model {
                    Model::Static { table, .. } => {
                        let vector = table.short_text_vector(gist.words(lexicon), dimensions);
                        if let Some(vector) = vector.map_err(EmbeddingError::Model)? {
                            file.ready.push(row, &vector);
                        }
                    }
                    Model::Endpoint(_) => file.texts.push((row, gist.to_string())),
                }
            }
            Ok(file)
        })
    }
}
