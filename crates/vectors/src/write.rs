//! Writing a table.

use std::collections::HashSet;
use std::sync::{Arc, mpsc};

use arrow_array::{RecordBatch, RecordBatchIterator, RecordBatchReader};
use arrow_schema::ArrowError;
use lance::dataset::WriteParams;
use lancedb::index::Index;
use lancedb::index::vector::IvfSqIndexBuilder;
use lancedb::table::{BaseTable, NativeTable, Table};
use snapdex_embed::{BoxedError, VectorBatch, VectorSink};

use crate::runtime::Task;
use crate::{Error, Result, columns};

const BATCHES_IN_FLIGHT: usize = 2;
/// Rounds of k-means, and rows sampled for each partition. More of either costs time and barely changes recall.
const TRAINING_ROUNDS: u32 = 10;
const TRAINING_ROWS_PER_PARTITION: u32 = 64;

type BatchSender = mpsc::SyncSender<Result<RecordBatch, ArrowError>>;

pub(crate) struct LanceSink {
    /// Until the stream of batches has ended.
    running: Option<(BatchSender, Task<Table>)>,
    dimensions: usize,
    rows: usize,
    min_rows_for_ann: usize,
}

impl LanceSink {
    pub fn start(url: String, dimensions: usize, min_rows_for_ann: usize) -> Result<Self> {
        let (sender, receiver) = mpsc::sync_channel(BATCHES_IN_FLIGHT);
        let task = Task::spawn(create(url, Box::new(RecordBatchIterator::new(receiver, columns::schema(dimensions)))))?;
        Ok(Self { running: Some((sender, task)), dimensions, rows: 0, min_rows_for_ann })
    }

    fn end(&mut self) -> Result<Table> {
        let (sender, task) = self.running.take().ok_or(Error::Stopped)?;
        drop(sender);
        task.wait()
    }
}

impl VectorSink for LanceSink {
    fn append(&mut self, batch: VectorBatch) -> Result<(), BoxedError> {
        self.rows += batch.rows.len();
        let batch = columns::to_arrow(batch, self.dimensions)?;
        match &self.running {
            Some((sender, _)) if sender.send(Ok(batch)).is_ok() => Ok(()),
            _ => Err(self.end().err().unwrap_or(Error::Stopped).into()),
        }
    }

    fn finish(mut self: Box<Self>) -> Result<(), BoxedError> {
        let table = self.end()?;
        if self.rows >= self.min_rows_for_ann {
            Task::spawn(add_ann_index(table))?.wait()?;
        }
        Ok(())
    }
}

impl Drop for LanceSink {
    /// A caller that gives up removes the folder next, so nothing may go on writing to it.
    fn drop(&mut self) {
        let _ = self.end();
    }
}

/// Goes without a connection, which would keep a catalogue of its own in the layer's folder.
async fn create(url: String, batches: Box<dyn RecordBatchReader + Send>) -> Result<Table> {
    let parameters = Some(WriteParams { auto_cleanup: None, ..WriteParams::default() });
    let table = NativeTable::create(&url, "vectors", Vec::new(), batches, None, parameters, None, None, HashSet::new());
    let table: Arc<dyn BaseTable> = Arc::new(table.await?);
    Ok(table.into())
}

async fn add_ann_index(table: Table) -> Result<()> {
    let index = IvfSqIndexBuilder::default().max_iterations(TRAINING_ROUNDS).sample_rate(TRAINING_ROWS_PER_PARTITION);
    table.create_index(&[columns::VECTOR], Index::IvfSq(index)).execute().await?;
    Ok(())
}
