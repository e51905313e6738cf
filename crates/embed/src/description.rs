//! What a snapshot records about the model that made its vectors.

use serde::{Deserialize, Serialize};

use crate::math;

/// A static table's dimensions are in order of importance, so the first ones are enough to find candidates.
const STATIC_INDEX_DIMENSIONS: usize = 96;

/// Names a model. It holds no path, host or credential.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ModelDescription {
    /// Its name on the hub or at the endpoint, or the name of its folder.
    pub name: String,
    /// The length of its vectors.
    pub dimensions: usize,
    /// How its vectors are computed.
    #[serde(flatten)]
    pub kind: ModelKind,
}

/// How a model's vectors are computed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum ModelKind {
    /// From a token table that the snapshot carries.
    Static {
        /// The SHA-256 of the table's file.
        digest: String,
    },
    /// By a server with the OpenAI embeddings API.
    Endpoint(InputRules),
}

/// How a text is made ready for a model behind an endpoint.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct InputRules {
    /// Goes before each query.
    pub query_prefix: String,
    /// Goes before each symbol's text.
    pub document_prefix: String,
    /// Longer input is cut, by a generous estimate of its tokens.
    pub max_tokens: usize,
}

impl ModelDescription {
    /// How many leading dimensions of a vector the vector index holds.
    pub fn index_dimensions(&self) -> usize {
        match self.kind {
            ModelKind::Static { .. } => self.dimensions.min(STATIC_INDEX_DIMENSIONS),
            ModelKind::Endpoint(_) => self.dimensions,
        }
    }

    /// A vector as the vector index holds it; `None` if nothing is left of it.
    pub fn shorten(&self, mut vector: Vec<f32>) -> Option<Vec<f32>> {
        vector.truncate(self.index_dimensions());
        math::normalise(&mut vector).then_some(vector)
    }
}
