//! The client of the OpenAI embeddings API.

use serde::Deserialize;
use serde_json::json;

use super::{Endpoint, tokens};
use crate::{InputRules, ModelDescription, ModelKind, Result, math};

const DEFAULT_BATCH_SIZE: usize = 32;
const MAX_DIMENSIONS: usize = 16_384;
/// Its vector shows that the endpoint works, how long its vectors are, and whether the model has changed.
const PROBE: &str = "fn add(left, right) returns the sum of two numbers";

/// Embeds text with one model of an endpoint. All vectors have length one.
#[derive(Clone)]
pub struct EmbeddingClient {
    pub(super) endpoint: Endpoint,
    pub(super) name: String,
    pub(super) dimensions: usize,
    pub(super) batch_size: usize,
    rules: InputRules,
}

#[derive(Deserialize)]
struct Response {
    data: Vec<Item>,
}

#[derive(Deserialize)]
struct Item {
    index: Option<usize>,
    embedding: Vec<f32>,
}

impl EmbeddingClient {
    /// The client for the model that made a snapshot's vectors; `None` if that is a static one.
    pub fn of(endpoint: Endpoint, model: &ModelDescription) -> Option<Self> {
        let ModelKind::Endpoint(rules) = model.kind.clone() else { return None };
        Some(Self {
            endpoint,
            name: model.name.clone(),
            dimensions: model.dimensions,
            batch_size: DEFAULT_BATCH_SIZE,
            rules,
        })
    }

    /// Asks the endpoint for a first vector, which gives the model's dimensions. Returns that vector too.
    pub(super) fn probe(
        endpoint: Endpoint,
        name: &str,
        rules: InputRules,
        batch_size: usize,
    ) -> Result<(Self, Vec<f32>)> {
        let mut client = Self { endpoint, name: name.to_owned(), dimensions: 0, batch_size: batch_size.max(1), rules };
        let vector = client.request(&[PROBE.to_owned()])?.concat();
        client.dimensions = vector.len();
        Ok((client, vector))
    }

    /// What a manifest says about the model.
    pub fn description(&self) -> ModelDescription {
        let kind = ModelKind::Endpoint(self.rules.clone());
        ModelDescription { name: self.name.clone(), dimensions: self.dimensions, kind }
    }

    /// The vector of a query.
    pub fn query(&self, text: &str) -> Result<Vec<f32>> {
        Ok(self.embed(&[tokens::fit(&self.rules.query_prefix, text, self.rules.max_tokens)])?.concat())
    }

    /// The vectors of documents, in their order.
    pub fn documents(&self, texts: &[String]) -> Result<Vec<Vec<f32>>> {
        self.embed(&texts.iter().map(|text| self.document_input(text)).collect::<Vec<_>>())
    }

    pub(super) fn document_input(&self, text: &str) -> String {
        tokens::fit(&self.rules.document_prefix, text, self.rules.max_tokens)
    }

    pub(super) fn embed(&self, inputs: &[String]) -> Result<Vec<Vec<f32>>> {
        let mut vectors = Vec::with_capacity(inputs.len());
        for batch in inputs.chunks(self.batch_size) {
            vectors.extend(self.request(batch)?);
        }
        match vectors.iter().map(Vec::len).find(|&length| length != self.dimensions) {
            Some(length) => {
                Err(self.endpoint.error(format_args!("returned {length} dimensions, not {}", self.dimensions)))
            }
            None => Ok(vectors),
        }
    }

    fn request(&self, inputs: &[String]) -> Result<Vec<Vec<f32>>> {
        let response: Response = self.endpoint.post(&json!({"model": self.name, "input": inputs}))?;
        let numbered =
            response.data.into_iter().enumerate().map(|(place, item)| (item.index.unwrap_or(place), item.embedding));
        let mut vectors = self.endpoint.in_order(numbered.collect(), inputs.len())?;
        if !vectors.iter_mut().all(|vector| vector.len() <= MAX_DIMENSIONS && math::normalise(vector)) {
            return Err(self.endpoint.error("returned a vector that is empty, zero, not finite or too long"));
        }
        Ok(vectors)
    }
}
