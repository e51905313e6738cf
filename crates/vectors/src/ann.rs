//! The ANN index of a large table, whose vectors are bytes.
//!
//! LanceDB indexes only floats, and Lance's scanner takes a query of bytes that its index then refuses. So this uses
//! the parts below them.

use std::sync::Arc;

use arrow_array::types::{Float32Type, UInt64Type};
use arrow_array::{Float32Array, RecordBatch};
use futures::TryStreamExt;
use lance::Dataset;
use lance::dataset::scanner::RowAddrMask;
use lance::index::DatasetIndexExt;
use lance::index::vector::VectorIndexParams;
use lance::io::exec::{ANNIvfPartitionExec, ANNIvfSubIndexExec, PreFilterSource};
use lance_datafusion::exec::execute_plan;
use lance_index::IndexType;
use lance_index::vector::Query;
use lance_index::vector::ivf::IvfBuildParams;
use lance_index::vector::pq::PQBuildParams;
use lance_linalg::distance::DistanceType;

use crate::columns::{self, BYTE_SCALE, DISTANCE, ROW_ID, VECTOR};
use crate::error::Result;

const ROWS_PER_PARTITION: usize = 8192;
/// Rounds of k-means, and rows sampled for each partition. More of either costs time and barely changes recall.
const TRAINING_ROUNDS: usize = 10;
const TRAINING_ROWS_PER_PARTITION: usize = 64;
/// The partitions that are always searched. A filter that leaves too few rows makes it more.
const MIN_PARTITIONS: usize = 32;

/// The index packs the codes of two pairs of dimensions into a byte.
pub(crate) fn fits(dimensions: usize) -> bool {
    dimensions.is_multiple_of(4)
}

pub(crate) async fn create(url: String, rows: usize, dimensions: usize) -> Result<()> {
    let partitions = IvfBuildParams {
        max_iters: TRAINING_ROUNDS,
        sample_rate: TRAINING_ROWS_PER_PARTITION,
        ..IvfBuildParams::new(rows.div_ceil(ROWS_PER_PARTITION))
    };
    let codes = PQBuildParams { max_iters: TRAINING_ROUNDS, ..PQBuildParams::new(dimensions / 2, 4) };
    let parameters = VectorIndexParams::with_ivf_pq_params(DistanceType::L2, partitions, codes);
    Dataset::open(&url).await?.create_index(&[VECTOR], IndexType::Vector, None, &parameters, true).await?;
    Ok(())
}

/// The ids of the `count` allowed rows that are roughly nearest to `vector`, in ascending order.
pub(crate) async fn propose(
    dataset: Arc<Dataset>,
    vector: Vec<f32>,
    allowed: Option<RowAddrMask>,
    count: usize,
) -> Result<Vec<u64>> {
    let query = Query {
        column: VECTOR.to_owned(),
        key: Arc::new(Float32Array::from_iter_values(vector.iter().map(|value| value * BYTE_SCALE))),
        k: count,
        lower_bound: None,
        upper_bound: None,
        minimum_nprobes: MIN_PARTITIONS,
        maximum_nprobes: None,
        search_effort: 0.5,
        ef: None,
        refine_factor: None,
        metric_type: Some(DistanceType::L2),
        use_index: true,
        query_parallelism: lance_index::vector::DEFAULT_QUERY_PARALLELISM,
        dist_q_c: 0.0,
        approx_mode: Default::default(),
    };
    let indices = dataset.load_indices().await?.to_vec();
    let ids = indices.iter().map(|index| index.uuid).collect();
    let partitions = Arc::new(ANNIvfPartitionExec::try_new(dataset.clone(), ids, query.clone())?);
    let plan = ANNIvfSubIndexExec::try_new(partitions, dataset, indices, query, PreFilterSource::None)?;
    let stream = execute_plan(Arc::new(plan.with_external_mask(allowed.map(Arc::new))), Default::default())?;
    let batches: Vec<RecordBatch> = stream.try_collect().await.map_err(lance::Error::from)?;
    let mut found = Vec::new();
    for batch in &batches {
        let distances = columns::values::<Float32Type>(batch, DISTANCE)?;
        found.extend(distances.iter().zip(columns::values::<UInt64Type>(batch, ROW_ID)?));
    }
    found.sort_unstable_by(|left, right| left.0.total_cmp(right.0).then(left.1.cmp(right.1)));
    let mut ids: Vec<u64> = found.into_iter().take(count).map(|(_, &id)| id).collect();
    ids.sort_unstable();
    Ok(ids)
}
