//! The client of the rerank API of Cohere and Jina.

use serde::Deserialize;
use serde_json::json;

use super::{Endpoint, tokens};
use crate::Result;

/// A query and a document together fit the 512 tokens of small cross-encoders.
const MAX_QUERY_TOKENS: usize = 112;
const MAX_DOCUMENT_TOKENS: usize = 400;

/// Asks a model how well each of some documents answers a query.
#[derive(Clone)]
pub struct Reranker {
    /// The server.
    pub endpoint: Endpoint,
    /// The model's name there. A server with one model needs none.
    pub model: Option<String>,
}

#[derive(Deserialize)]
struct Response {
    #[serde(alias = "data")]
    results: Vec<Item>,
}

#[derive(Deserialize)]
struct Item {
    index: usize,
    relevance_score: f32,
}

impl Reranker {
    /// A score for each document, in their order. Higher is better, and the scale is the model's own.
    pub fn scores(&self, query: &str, documents: &[String]) -> Result<Vec<f32>> {
        let documents: Vec<_> = documents.iter().map(|text| tokens::fit("", text, MAX_DOCUMENT_TOKENS)).collect();
        let mut body = json!({"query": tokens::fit("", query, MAX_QUERY_TOKENS), "documents": documents});
        if let Some(model) = &self.model {
            body["model"] = json!(model);
        }
        let response: Response = self.endpoint.post(&body)?;
        if !response.results.iter().all(|item| item.relevance_score.is_finite()) {
            return Err(self.endpoint.error("returned a score that is not finite"));
        }
        let numbered = response.results.into_iter().map(|item| (item.index, item.relevance_score));
        self.endpoint.in_order(numbered.collect(), documents.len())
    }
}
