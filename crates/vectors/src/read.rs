//! Searching a table.

use std::sync::{Arc, OnceLock};

use arrow_array::types::{Float16Type, Float32Type, UInt64Type};
use arrow_array::{Float32Array, RecordBatch};
use lance::Dataset;
use lance::dataset::builder::DatasetBuilder;
use lance::dataset::scanner::{RowAddrMask, Scanner};
use snapdex_embed::{BoxedError, Neighbour, VectorFilter, VectorIndex, VectorRow};

use crate::columns::{self, ROW, VECTOR};
use crate::runtime::Task;
use crate::{Error, Result};

const CACHE_BYTES: usize = 256 << 20;
/// The partitions of an ANN index that are always searched. A filter that leaves too few rows makes it more.
const MIN_PARTITIONS: usize = 32;
const ROW_ID: &str = "_rowid";
const DISTANCE: &str = "_distance";

pub(crate) struct LanceIndex {
    dataset: Arc<Dataset>,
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
        Ok(Self { dataset: Arc::new(dataset), rows: OnceLock::new() })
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

    fn nearest(&self, query: &[f32], filter: &VectorFilter, mut limit: usize) -> Result<Vec<Neighbour>> {
        let mut scanner = self.dataset.scan();
        if *filter != VectorFilter::default() {
            let allowed: Vec<u64> =
                self.rows()?.iter().filter(|(_, row)| filter.allows(*row)).map(|row| row.0).collect();
            limit = limit.min(allowed.len());
            scanner.with_row_id_prefilter(RowAddrMask::from_allowed(allowed.into_iter().collect())).prefilter(true);
        }
        if limit == 0 {
            return Ok(Vec::new());
        }
        scanner.nearest(VECTOR, &Float32Array::from(query.to_vec()), limit)?.minimum_nprobes(MIN_PARTITIONS).refine(1);
        scanner.disable_scoring_autoprojection().project(&[ROW.as_slice(), &[DISTANCE]].concat())?;
        let batch = run(scanner)?;
        // Lance's default distance is the squared Euclidean one, which for unit vectors is 2 - 2 cos.
        let cosines = columns::values::<Float32Type>(&batch, DISTANCE)?.iter().map(|distance| 1.0 - distance / 2.0);
        Ok(columns::rows(&batch)?.zip(cosines).map(|(row, cosine)| Neighbour { row, cosine }).collect())
    }

    fn find(&self, key: u64) -> Result<Option<Vec<f32>>> {
        let Some(&(id, _)) = self.rows()?.iter().find(|(_, row)| row.key == key) else { return Ok(None) };
        let (dataset, projection) = (self.dataset.clone(), self.dataset.schema().project(&[VECTOR])?);
        let batch = Task::spawn(async move { Ok(dataset.take_rows(&[id], projection).await?) })?.wait()?;
        Ok(Some(columns::values::<Float16Type>(&batch, VECTOR)?.iter().map(|value| value.to_f32()).collect()))
    }
}

fn run(scanner: Scanner) -> Result<RecordBatch> {
    Task::spawn(async move { Ok(scanner.try_into_batch().await?) })?.wait()
}

impl VectorIndex for LanceIndex {
    fn search(&self, query: &[f32], filter: &VectorFilter, limit: usize) -> Result<Vec<Neighbour>, BoxedError> {
        Ok(self.nearest(query, filter, limit)?)
    }

    fn vector(&self, key: u64) -> Result<Option<Vec<f32>>, BoxedError> {
        Ok(self.find(key)?)
    }
}
