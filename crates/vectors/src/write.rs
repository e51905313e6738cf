//! Writing a table.

use std::collections::HashSet;
use std::sync::mpsc;

use arrow_array::{RecordBatch, RecordBatchIterator, RecordBatchReader};
use arrow_schema::ArrowError;
use lance::dataset::WriteParams;
use lancedb::table::NativeTable;
use snapdex_embed::{BoxedError, VectorBatch, VectorSink};

use crate::ann;
use crate::columns::{self, Precision};
use crate::error::{Error, Result};
use crate::runtime::Task;

const BATCHES_IN_FLIGHT: usize = 2;

type BatchSender = mpsc::SyncSender<Result<RecordBatch, ArrowError>>;

pub(crate) struct LanceSink {
    url: String,
    dimensions: usize,
    min_rows_for_ann: usize,
    rows: usize,
    /// Held back until it is known whether the table is a large one.
    waiting: Vec<VectorBatch>,
    large: Option<Stream>,
}

impl LanceSink {
    pub fn new(url: String, dimensions: usize, min_rows_for_ann: usize) -> Self {
        Self { url, dimensions, min_rows_for_ann, rows: 0, waiting: Vec::new(), large: None }
    }

    fn start(&mut self, precision: Precision) -> Result<Stream> {
        let mut stream = Stream::start(self.url.clone(), self.dimensions, precision)?;
        self.waiting.drain(..).try_for_each(|batch| stream.send(batch))?;
        Ok(stream)
    }
}

impl VectorSink for LanceSink {
    fn append(&mut self, batch: VectorBatch) -> Result<(), BoxedError> {
        self.rows += batch.rows.len();
        if let Some(stream) = &mut self.large {
            return Ok(stream.send(batch)?);
        }
        self.waiting.push(batch);
        if self.rows >= self.min_rows_for_ann && ann::fits(self.dimensions) {
            self.large = Some(self.start(Precision::Byte)?);
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Result<(), BoxedError> {
        let Some(mut stream) = self.large.take() else { return Ok(self.start(Precision::Half)?.end()?) };
        stream.end()?;
        Ok(Task::spawn(ann::create(self.url, self.rows, self.dimensions))?.wait()?)
    }
}

/// A table that Lance is writing.
struct Stream {
    /// Until the batches have ended.
    running: Option<(BatchSender, Task<()>)>,
    dimensions: usize,
    precision: Precision,
}

impl Stream {
    fn start(url: String, dimensions: usize, precision: Precision) -> Result<Self> {
        let (sender, receiver) = mpsc::sync_channel(BATCHES_IN_FLIGHT);
        let batches = RecordBatchIterator::new(receiver, columns::schema(dimensions, precision));
        Ok(Self { running: Some((sender, Task::spawn(create(url, Box::new(batches)))?)), dimensions, precision })
    }

    fn send(&mut self, batch: VectorBatch) -> Result<()> {
        let batch = columns::to_arrow(batch, self.dimensions, self.precision)?;
        match &self.running {
            Some((sender, _)) if sender.send(Ok(batch)).is_ok() => Ok(()),
            _ => Err(self.end().err().unwrap_or(Error::Stopped)),
        }
    }

    fn end(&mut self) -> Result<()> {
        let (sender, task) = self.running.take().ok_or(Error::Stopped)?;
        drop(sender);
        task.wait()
    }
}

impl Drop for Stream {
    /// A caller that gives up removes the folder next, so nothing may go on writing to it.
    fn drop(&mut self) {
        let _ = self.end();
    }
}

/// Goes without a connection, which would keep a catalogue of its own in the layer's folder.
async fn create(url: String, batches: Box<dyn RecordBatchReader + Send>) -> Result<()> {
    let parameters = Some(WriteParams { auto_cleanup: None, ..WriteParams::default() });
    let table = NativeTable::create(&url, "vectors", Vec::new(), batches, None, parameters, None, None, HashSet::new());
    table.await?;
    Ok(())
}
