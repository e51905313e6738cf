//! Converts a published model into a token table, with the same bytes on every machine.

mod problem;
mod projection;
mod tensor;
mod vocabulary;

use self::projection::Projection;
use self::tensor::Embeddings;
use self::vocabulary::Vocabulary;
use crate::math;
use crate::table::layout::Header;
use problem::Problem;

/// The token table for the contents of a `tokenizer.json` and a `model.safetensors`.
pub(crate) fn convert(tokenizer: &[u8], tensors: &[u8]) -> Result<Vec<u8>, Problem> {
    let embeddings = Embeddings::parse(tensors)?;
    let vocabulary = Vocabulary::parse(tokenizer, embeddings.tokens.len())?;
    let projection = Projection::fit(&embeddings.matrix);
    let header = Header {
        tokenizer: vocabulary.kind,
        tokenizer_bytes: u32::try_from(vocabulary.bytes.len()).map_err(|_| "its tokenizer is too large")?,
        rows: embeddings.tokens.len() as u32,
        dimensions: projection.dimensions() as u32,
        unknown: vocabulary.unknown.unwrap_or(u32::MAX),
    };

    let (mut factors, mut values) = (Vec::new(), Vec::new());
    projection.apply(&embeddings.matrix, |vector| factors.push(math::quantise(vector, &mut values)));
    let mut table = [header.to_bytes(), vocabulary.bytes].concat();
    for token in &embeddings.tokens {
        table.extend((factors[token.row] * token.weight).to_le_bytes());
        table.extend(&values[token.row * projection.dimensions()..][..projection.dimensions()]);
    }
    Ok(table)
}
