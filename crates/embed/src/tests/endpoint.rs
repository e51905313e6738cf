use std::fs;
use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

use serde_json::{Value, json};

use super::tiny;
use crate::testing::{MockResponse, MockServer, answer_embeddings};
use crate::{
    EmbeddingClient, Endpoint, EndpointCache, InputRules, ModelCache, ModelDescription, ModelKind, Reranker, Result,
    math,
};

fn rules() -> InputRules {
    InputRules { query_prefix: "q: ".to_owned(), document_prefix: "d: ".to_owned(), max_tokens: 12 }
}

fn endpoint(server: &MockServer) -> Endpoint {
    Endpoint::embeddings(&format!("{}/v1/", server.url()), Some("the-secret".to_owned())).unwrap()
}

/// Gives these answers first, then good ones.
fn server(first: Vec<MockResponse>) -> MockServer {
    let (table, mut first) = (tiny().convert().unwrap().table().unwrap(), first.into_iter());
    MockServer::start(move |request| first.next().unwrap_or_else(|| answer_embeddings(&table, request))).unwrap()
}

fn ok(body: Value) -> MockResponse {
    MockResponse::new(200, body.to_string())
}

fn query(server: &MockServer, text: &str) -> Result<Vec<f32>> {
    let model = ModelDescription { name: "tiny".to_owned(), dimensions: 48, kind: ModelKind::Endpoint(rules()) };
    EmbeddingClient::of(endpoint(server), &model).unwrap().query(text)
}

fn connect(server: &MockServer, folder: &Path) -> Result<EndpointCache> {
    EndpointCache::connect(endpoint(server), "tiny", rules(), 2, &ModelCache::new(folder.to_owned()))
}

#[test]
fn a_query_is_prefixed_cut_and_authorised() {
    let server = server(Vec::new());
    query(&server, "delete\n   user(中, 1) and much more").unwrap();
    let request = &server.take_requests()[0];
    assert_eq!(
        (request.path.as_str(), request.authorization.as_deref()),
        ("/v1/embeddings", Some("Bearer the-secret"))
    );
    assert_eq!(request.body, json!({"model": "tiny", "input": ["q: delete user(中, 1"]}));
}

#[test]
fn documents_go_in_batches_and_each_text_is_asked_for_once() {
    let (folder, server) = (tempfile::tempdir().unwrap(), server(Vec::new()));
    let embed = |texts: &[&str]| {
        let texts: Vec<String> = texts.iter().map(|&text| text.to_owned()).collect();
        let vectors = connect(&server, folder.path()).unwrap().documents(&texts).unwrap();
        (vectors, server.take_requests()[1..].iter().map(|request| request.body["input"].clone()).collect::<Value>())
    };
    let (first, asked) = embed(&["delete", "user", "delete", "remove"]);
    assert_eq!(asked, json!([["d: delete", "d: user"], ["d: remove"]]));
    assert!(math::dot(&first[0], &first[3]) > 0.99 && math::dot(&first[0], &first[1]) < 0.9);

    let (second, asked) = embed(&["cafe", "user"]);
    assert_eq!((&second[1], asked), (&first[1], json!([["d: cafe"]])));

    let records = fs::read_dir(folder.path()).unwrap().next().unwrap().unwrap().path().join("48.bin");
    let mut bytes = fs::read(&records).unwrap();
    bytes[20] ^= 1;
    fs::write(&records, &bytes[..bytes.len() - 3]).unwrap();
    assert_eq!(embed(&["delete", "user", "cafe"]).1, json!([["d: delete", "d: cafe"]]));
    assert_eq!(embed(&["delete", "cafe"]), (vec![first[0].clone(), second[0].clone()], json!([])));
}

#[test]
fn another_model_under_the_same_name_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    connect(&server(Vec::new()), folder.path()).unwrap();
    for (vector, expected) in [(vec![1.0; 3], "3 dimensions, not 48"), (vec![1.0; 48], "another vector")] {
        let error = connect(&server(vec![ok(json!({"data": [{"embedding": vector}]}))]), folder.path()).err().unwrap();
        assert!(error.to_string().contains(expected), "{error}");
    }
}

#[test]
fn retry_after_is_honoured_as_seconds_or_a_date() {
    let busy = |wait: String| {
        server(vec![MockResponse { header: Some(format!("Retry-After: {wait}")), ..MockResponse::new(429, "") }])
    };
    let (server, start) = (busy("1".to_owned()), Instant::now());
    query(&server, "user").unwrap();
    assert!(start.elapsed() >= Duration::from_secs(1));

    let in_an_hour = httpdate::fmt_http_date(SystemTime::now() + Duration::from_secs(3600));
    let error = query(&busy(in_an_hour), "user").unwrap_err().to_string();
    assert!(error.contains("429 Too Many Requests, and asks for a wait of 3"), "{error}");
}

#[test]
fn bad_answers_are_explained_without_the_token() {
    let cases = [
        (vec![MockResponse::new(401, "no such key:\nthe-secret")], "answered 401 Unauthorized (no such key: [token])"),
        (vec![MockResponse::new(503, ""); 2], "answered 503 Service Unavailable"),
        (vec![MockResponse::new(200, "<html>")], "answered in another format"),
        (vec![ok(json!({"data": []}))], "did not answer each of 1 inputs once"),
        (vec![ok(json!({"data": [{"index": 0, "embedding": [1, 2]}]}))], "returned 2 dimensions, not 48"),
        (vec![ok(json!({"data": [{"index": 0, "embedding": [0, 0]}]}))], "empty, zero"),
    ];
    for (answers, expected) in cases {
        let (attempts, server) = (answers.len(), server(answers));
        let error = query(&server, "user").unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
        assert_eq!(server.take_requests().len(), attempts);
    }
    assert!(Endpoint::embeddings("no address", None).err().unwrap().to_string().contains("starts with http://"));
}

#[test]
fn rerank_scores_come_back_in_the_order_of_the_documents() {
    let item = |index: usize, score: f32| json!({"index": index, "relevance_score": score});
    let server = server(vec![
        ok(json!({"results": [item(1, 0.5), item(0, -2.0)]})),
        ok(json!({"results": [item(1, 0.5), item(7, 0.1)]})),
    ]);
    let reranker =
        Reranker { endpoint: Endpoint::rerank(&server.url(), None).unwrap(), model: Some("judge".to_owned()) };
    let documents = ["one".to_owned(), "two".to_owned()];
    assert_eq!(reranker.scores("which", &documents).unwrap(), [-2.0, 0.5]);
    let request = &server.take_requests()[0];
    assert_eq!(
        (request.path.as_str(), &request.body),
        ("/rerank", &json!({"query": "which", "documents": documents, "model": "judge"}))
    );
    assert!(reranker.scores("which", &documents).is_err());
}
