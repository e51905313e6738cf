//! Reads the embedding matrix from a safetensors file.

use half::{bf16, f16};
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};

use super::problem::Problem;
use crate::table::layout::ROW_MASK;

/// What model2vec, sentence-transformers' static models and BERT call the matrix.
const MATRIX_NAMES: [&str; 3] = ["embeddings", "embedding.weight", "embeddings.word_embeddings.weight"];
/// The cost of finding the principal axes grows with the cube of this.
const MAX_COLUMNS: usize = 1024;

/// Finite numbers, row after row; at least one row and one column.
pub(super) struct Matrix {
    pub values: Vec<f32>,
    pub columns: usize,
}

/// A token's vector is `weight` times a row of the matrix. Tokens can share a row.
pub(super) struct Token {
    pub row: usize,
    pub weight: f32,
}

pub(super) struct Embeddings {
    pub matrix: Matrix,
    pub tokens: Vec<Token>,
}

impl Embeddings {
    pub fn parse(bytes: &[u8]) -> Result<Self, Problem> {
        let file = SafeTensors::deserialize(bytes).map_err(|error| format!("its tensors do not load ({error})"))?;
        let tensor = MATRIX_NAMES.iter().find_map(|name| file.tensor(name).ok());
        let tensor = tensor.ok_or("it has no tensor named `embeddings`")?;
        let &[rows @ 1..=usize::MAX, columns @ 1..=MAX_COLUMNS] = tensor.shape() else {
            return Err(format!("its shape is {:?}, not tokens by at most {MAX_COLUMNS}", tensor.shape()));
        };
        let optional = |name| file.tensor(name).ok().map(|tensor| numbers(&tensor)).transpose();
        let mapping = optional("mapping")?.unwrap_or_else(|| (0..rows).map(|row| row as f32).collect());
        let weights = optional("weights")?.unwrap_or_else(|| vec![1.0; mapping.len()]);
        if rows.max(mapping.len()) as u64 >= ROW_MASK {
            return Err("it has too many tokens".to_owned());
        }
        if weights.len() != mapping.len() || mapping.iter().any(|row| !(0.0..rows as f32).contains(row)) {
            return Err("its `weights` or `mapping` do not fit its embeddings".to_owned());
        }
        let tokens =
            mapping.into_iter().zip(weights).map(|(row, weight)| Token { row: row as usize, weight }).collect();
        Ok(Self { matrix: Matrix { values: numbers(&tensor)?, columns }, tokens })
    }
}

fn numbers(tensor: &TensorView<'_>) -> Result<Vec<f32>, Problem> {
    fn each<const N: usize>(data: &[u8], read: impl Fn([u8; N]) -> f32) -> Vec<f32> {
        data.as_chunks().0.iter().map(|&bytes| read(bytes)).collect()
    }
    let data = tensor.data();
    let values = match tensor.dtype() {
        Dtype::F64 => each(data, |bytes| f64::from_le_bytes(bytes) as f32),
        Dtype::F32 => each(data, f32::from_le_bytes),
        Dtype::F16 => each(data, |bytes| f16::from_le_bytes(bytes).to_f32()),
        Dtype::BF16 => each(data, |bytes| bf16::from_le_bytes(bytes).to_f32()),
        Dtype::I64 => each(data, |bytes| i64::from_le_bytes(bytes) as f32),
        Dtype::I32 => each(data, |bytes| i32::from_le_bytes(bytes) as f32),
        Dtype::I8 => each(data, |bytes| i8::from_le_bytes(bytes).into()),
        other => return Err(format!("it has numbers of type {other:?}")),
    };
    if values.iter().all(|value| value.is_finite()) {
        Ok(values)
    } else {
        Err("it has numbers that are not finite".into())
    }
}
