//! Writing one layer's vectors.

use std::sync::PoisonError;

use snapdex_embed::{VectorRow, VectorSink};
use snapdex_snapshot::PartWriter;

use super::{Embedding, EmbeddingError, FileVectors, Model, Result};

/// Vectors go to the store once there are this many numbers, which take 2 MiB.
const BATCH_VALUES: usize = 1 << 20;
/// Texts go to the endpoint once there are this many, so that few of its batches are short.
const BATCH_TEXTS: usize = 512;

/// Streams vectors into a layer's part. A layer with no vector gets no index, and neither does one in memory.
pub struct VectorWriter<'a> {
    embedding: &'a Embedding,
    part: PartWriter,
    waiting: FileVectors,
    sink: Option<Box<dyn VectorSink>>,
}

impl<'a> VectorWriter<'a> {
    /// Starts the vectors of the layer in `part`.
    pub fn new(embedding: &'a Embedding, part: PartWriter) -> Self {
        Self { embedding, part, waiting: FileVectors::default(), sink: None }
    }

    /// Adds the vectors of the file in `row` of the layer.
    pub fn add(&mut self, row: u32, file: FileVectors) -> Result<()> {
        let placed = |vector: VectorRow| VectorRow { file: row, ..vector };
        self.waiting.ready.rows.extend(file.ready.rows.into_iter().map(placed));
        self.waiting.ready.values.extend(file.ready.values);
        self.waiting.texts.extend(file.texts.into_iter().map(|(vector, text)| (placed(vector), text)));
        let is_full = self.waiting.ready.values.len() >= BATCH_VALUES || self.waiting.texts.len() >= BATCH_TEXTS;
        if is_full { self.flush() } else { Ok(()) }
    }

    /// Writes what is left, and an ANN index if the layer is large enough to need one.
    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        self.sink.map_or(Ok(()), |sink| sink.finish().map_err(EmbeddingError::Store))
    }

    fn flush(&mut self) -> Result<()> {
        let FileVectors { mut ready, texts } = std::mem::take(&mut self.waiting);
        let Some(folder) = self.part.folder() else { return Ok(()) };
        if let Model::Endpoint(endpoint) = &self.embedding.model {
            let (rows, texts): (Vec<_>, Vec<_>) = texts.into_iter().unzip();
            let vectors = endpoint.lock().unwrap_or_else(PoisonError::into_inner).documents(&texts);
            for (row, vector) in rows.into_iter().zip(vectors.map_err(EmbeddingError::Model)?) {
                ready.push(row, &vector);
            }
        }
        if ready.rows.is_empty() {
            return Ok(());
        }
        let create = || self.embedding.store.create(folder, self.embedding.description.index_dimensions());
        let sink = self.sink.take().map_or_else(create, Ok).map_err(EmbeddingError::Store)?;
        self.sink.insert(sink).append(ready).map_err(EmbeddingError::Store)
    }
}
