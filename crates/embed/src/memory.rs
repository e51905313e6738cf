//! A vector index in memory.

use crate::{BoxedError, Neighbour, VectorFilter, VectorIndex, VectorRow, math};

/// Compares a query with every row, which suits the few vectors of uncommitted edits.
#[derive(Debug, Default)]
pub struct MemoryIndex(Vec<(VectorRow, Vec<f32>)>);

impl MemoryIndex {
    /// Adds a row. Its vector must have length one.
    pub fn push(&mut self, row: VectorRow, vector: Vec<f32>) {
        self.0.push((row, vector));
    }
}

impl VectorIndex for MemoryIndex {
    fn search(&self, query: &[f32], filter: &VectorFilter, limit: usize) -> Result<Vec<Neighbour>, BoxedError> {
        let allowed = self.0.iter().filter(|(row, _)| filter.allows(*row));
        let mut found: Vec<_> =
            allowed.map(|(row, vector)| Neighbour { row: *row, cosine: math::dot(query, vector) }).collect();
        found.sort_by(|left, right| right.cosine.total_cmp(&left.cosine));
        found.truncate(limit);
        Ok(found)
    }

    fn vector(&self, key: u64) -> Result<Option<Vec<f32>>, BoxedError> {
        Ok(self.0.iter().find(|(row, _)| row.key == key).map(|(_, vector)| vector.clone()))
    }
}
