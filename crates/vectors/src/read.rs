//! Searching a table.

use std::sync::{Arc, OnceLock};

use arrow_array::types::{Float32Type, UInt64Type};
use arrow_array::{Float32Array, RecordBatch};
use lance::Dataset;
use lance::dataset::builder::DatasetBuilder;
use lance::dataset::scanner::{RowAddrMask, Scanner};
use snapdex_embed::{BoxedError, MemoryIndex, Neighbour, VectorFilter, VectorIndex, VectorRow};

use crate::ann;
use crate::columns::{self, DISTANCE, Precision, ROW, ROW_ID, VECTOR};
use crate::error::{Error, Result};
use crate::runtime::Task;

const CACHE_BYTES: usize = 64 << 20;
/// The index's distances are rough, so it proposes more rows than are wanted, and those are measured again.
const PROPOSALS_PER_RESULT: usize = 2;

pub(crate) struct LanceIndex {
    dataset: Arc<Dataset>,
    precision: Precision,
    /// Each row with its id, read at the first filter or look-up. A filter over thousands of files then becomes
    /// a bitmap, where SQL would take long to plan.
    rows: OnceLock<Vec<(u64, VectorRow)>>,
}

impl LanceIndex {
    pub fn open(url: String) -> Result<Self> {
        let builder = DatasetBuilder::from_uri(url).with_index_cache_size_bytes(CACHE_BYTES);
        let dataset = Task::spawn(async move { Ok(builder.load().await?) })?.wait()?;
        // Lance would fetch these, wherever they are, and no checksum covers them.
        if !dataset.manifest().base_paths.is_empty() {
            return Err(Error::Elsewhere);
        }
        let precision = Precision::of(&dataset.schema().field(VECTOR).ok_or(Error::Column(VECTOR))?.data_type())?;
        Ok(Self { dataset: Arc::new(dataset), precision, rows: OnceLock::new() })
    }

    fn rows(&self) -> Result<&[(u64, VectorRow)]> {
        if let Some(rows) = self.rows.get() {
            return Ok(rows);
        }
        let mut scanner = self.dataset.scan();
        scanner.project(&ROW)?.with_row_id();
        let batch = run(scanner)?;
        let ids = columns::values::<UInt64Type>(&batch, ROW_ID)?;
        let rows = ids.iter().copied().zip(columns::rows(&batch)?).collect();
        Ok(self.rows.get_or_init(|| rows))
    }

    fn nearest(&self, query: &[f32], filter: &VectorFilter, mut limit: usize) -> Result<Vec<Neighbour>, BoxedError> {
        let mut mask = None;
        if *filter != VectorFilter::default() {
            let allowed: Vec<u64> =
                self.rows()?.iter().filter(|(_, row)| filter.allows(*row)).map(|row| row.0).collect();
            limit = limit.min(allowed.len());
            mask = Some(RowAddrMask::from_allowed(allowed.into_iter().collect()));
        }
        match self.precision {
            _ if limit == 0 => Ok(Vec::new()),
            Precision::Half => Ok(self.scan(query, mask, limit)?),
            Precision::Byte => self.probe(query, mask, limit),
        }
    }

    fn scan(&self, query: &[f32], mask: Option<RowAddrMask>, limit: usize) -> Result<Vec<Neighbour>> {
        let mut scanner = self.dataset.scan();
        if let Some(mask) = mask {
            scanner.with_row_id_prefilter(mask).prefilter(true);
        }
        scanner.nearest(VECTOR, &Float32Array::from(query.to_vec()), limit)?;
        scanner.disable_scoring_autoprojection().project(&[ROW.as_slice(), &[DISTANCE]].concat())?;
        let batch = run(scanner)?;
        // Lance's default distance is the squared Euclidean one, which for unit vectors is 2 - 2 cos.
        let cosines = columns::values::<Float32Type>(&batch, DISTANCE)?.iter().map(|distance| 1.0 - distance / 2.0);
        Ok(columns::rows(&batch)?.zip(cosines).map(|(row, cosine)| Neighbour { row, cosine }).collect())
    }

    fn probe(&self, query: &[f32], mask: Option<RowAddrMask>, limit: usize) -> Result<Vec<Neighbour>, BoxedError> {
        let count = limit.saturating_mul(PROPOSALS_PER_RESULT);
        let batch = self.take(Task::spawn(ann::propose(self.dataset.clone(), query.to_vec(), mask, count))?.wait()?)?;
        let vectors = self.precision.vectors(&batch)?;
        let mut proposed = MemoryIndex::default();
        for (row, vector) in columns::rows(&batch)?.zip(vectors.chunks(query.len().max(1))) {
            proposed.push(row, vector.to_vec());
        }
        proposed.search(query, &VectorFilter::default(), limit)
    }

    fn take(&self, ids: Vec<u64>) -> Result<RecordBatch> {
        let dataset = self.dataset.clone();
        Task::spawn(async move { Ok(dataset.take_rows(&ids, dataset.schema().clone()).await?) })?.wait()
    }

    fn find(&self, key: u64) -> Result<Option<Vec<f32>>> {
        let Some(&(id, _)) = self.rows()?.iter().find(|(_, row)| row.key == key) else { return Ok(None) };
        self.precision.vectors(&self.take(vec![id])?).map(Some)
    }
}

fn run(scanner: Scanner) -> Result<RecordBatch> {
    Task::spawn(async move { Ok(scanner.try_into_batch().await?) })?.wait()
}

impl VectorIndex for LanceIndex {
    fn search(&self, query: &[f32], filter: &VectorFilter, limit: usize) -> Result<Vec<Neighbour>, BoxedError> {
        self.nearest(query, filter, limit)
    }

    fn vector(&self, key: u64) -> Result<Option<Vec<f32>>, BoxedError> {
        Ok(self.find(key)?)
    }
}
