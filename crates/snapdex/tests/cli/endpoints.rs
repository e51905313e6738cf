//! Embeddings and rerank endpoints, played by servers on the loopback interface.

use std::fs;

use serde_json::{Value, json};
use snapdex_embed::testing::{MockResponse, MockServer, answer_embeddings};

use crate::models::{SOURCE, names, tiny};
use crate::support::{Project, Run};

/// Embeds for as many requests as `allowance` holds, and then answers with `failure`.
fn embeddings(allowance: usize, failure: MockResponse) -> MockServer {
    let (table, mut turns) = (tiny().convert().unwrap().table().unwrap(), 0..allowance);
    MockServer::start(move |request| {
        turns.next().map_or_else(|| failure.clone(), |_| answer_embeddings(&table, request))
    })
    .unwrap()
}

fn working() -> MockServer {
    embeddings(usize::MAX, MockResponse::new(500, ""))
}

fn wrong_dimensions() -> MockResponse {
    MockResponse::new(200, json!({"data": [{"embedding": [1, 2, 3]}]}).to_string())
}

fn index(project: &Project, server: &MockServer, more: &[&str]) -> Run {
    let url = server.url();
    let arguments = [&["index", "--json", "--model", "tiny", "--embeddings-url", &url], more].concat();
    Run::of(project.command(&arguments).env("SNAPDEX_EMBEDDINGS_TOKEN", "the-token"))
}

fn inputs(server: &MockServer) -> Vec<Vec<String>> {
    let requests = server.take_requests().into_iter();
    requests.map(|mut request| serde_json::from_value(request.body["input"].take()).unwrap()).collect()
}

#[test]
fn the_snapshot_records_the_model_but_not_its_address_or_token() {
    let (project, server) = (Project::new(SOURCE), working());
    let run = index(&project, &server, &["--out", "../out", "--query-prefix", "q: ", "--document-prefix", "d: "]);
    assert_eq!(run.code, 0, "{run:#?}");
    let requests = server.take_requests();
    assert!(requests.iter().all(|request| request.authorization.as_deref() == Some("Bearer the-token")));
    assert_eq!(
        requests[1].body["input"][0],
        "d: remove_account in accounts.py def remove_account(account) : account.remove()"
    );

    let manifest = fs::read_to_string(project.beside("out/manifest.json")).unwrap();
    assert!(!manifest.contains("127.0.0.1") && !manifest.contains("the-token"));
    assert_eq!(
        serde_json::from_str::<Value>(&manifest).unwrap()["model"],
        json!({"name": "tiny", "dimensions": 48, "kind": "endpoint", "query_prefix": "q: ", "document_prefix": "d: ", "max_tokens": 512})
    );
    for mode in ["semantic", "auto"] {
        let answer = project.json(&[
            "search",
            "post mail",
            "--mode",
            mode,
            "--snapshot",
            "../out",
            "--embeddings-url",
            &server.url(),
        ]);
        assert_eq!(names(&answer)[0], "send_letter", "{answer}");
        assert_eq!(inputs(&server), [["q: post mail"]]);
    }
    let answer = project.json(&["search", "remove_account", "--mode", "similar", "--snapshot", "../out"]);
    assert_eq!((names(&answer)[0], &answer["mode"]), ("erase_person", &json!("similar")));
}

#[test]
fn texts_go_in_batches_and_only_once() {
    let (project, server) = (Project::new(SOURCE), working());
    let batch_sizes = |more: &[&str]| {
        assert_eq!(index(&project, &server, more).code, 0);
        inputs(&server)[1..].iter().map(Vec::len).collect::<Vec<_>>()
    };
    assert_eq!(batch_sizes(&["--embeddings-batch", "2"]), [2, 2, 1]);
    project.write("more.py", "def post(): ...\n");
    assert_eq!(batch_sizes(&["--full"]), [1]);
}

#[test]
fn a_query_falls_back_to_words_and_says_why() {
    let project = Project::new(SOURCE);
    assert_eq!(index(&project, &working(), &[]).code, 0);
    let (down, wrong) = (embeddings(0, MockResponse::new(503, "")), embeddings(0, wrong_dimensions()));
    for (url, reason) in [(String::new(), "none was given"), (down.url(), "503"), (wrong.url(), "3 dimensions, not 48")]
    {
        for mode in ["auto", "semantic"] {
            let answer = project.json(&["search", "send a letter", "--mode", mode, "--embeddings-url", &url]);
            let notes = answer["notes"].to_string();
            assert_eq!(names(&answer)[0], "send_letter");
            assert!(notes.matches("ranked by words alone").count() == 1 && notes.contains(reason), "{notes}");
        }
    }
}

#[test]
fn a_failing_endpoint_fails_the_index_run_and_leaves_the_last_snapshot() {
    let project = Project::new(SOURCE);
    assert_eq!(index(&project, &working(), &["--out", "../out"]).code, 0);
    let before = fs::read(project.beside("out/SHA256SUMS")).unwrap();
    project.write("more.py", "def post(): ...\n");
    for (failure, reason) in [(MockResponse::new(401, "no"), "401"), (wrong_dimensions(), "3 dimensions, not 48")] {
        for allowance in [0, 1] {
            let run = index(&project, &embeddings(allowance, failure.clone()), &["--out", "../out"]);
            assert!(run.code == 2 && run.stderr.contains(reason), "{run:#?}");
        }
    }
    assert_eq!(fs::read(project.beside("out/SHA256SUMS")).unwrap(), before);
    project.stdout(&["verify", "../out"]);
}

#[test]
fn a_repository_cannot_name_an_endpoint() {
    let (project, server) = (Project::new(SOURCE), working());
    project.write("snapdex.toml", format!("embeddings_url = \"{}\"\n", server.url()));
    assert!(project.error(&["index"]).contains("embeddings_url"));
    assert!(server.take_requests().is_empty());
}

#[test]
fn an_endpoint_on_this_machine_is_not_reached_through_a_proxy() {
    let (project, server, proxy) = (Project::new(SOURCE), working(), working());
    let mut command = project.command(&["index", "--model", "tiny", "--embeddings-url", &server.url()]);
    assert_eq!(Run::of(command.env("HTTP_PROXY", proxy.url())).code, 0);
    assert!(proxy.take_requests().is_empty() && !server.take_requests().is_empty());
}

#[test]
fn a_reranker_adds_to_the_score_and_its_failure_is_a_note() {
    let project = Project::new("//- /a.py\ndef close_file(): ...\n//- /b.py\ndef close_file(): ...\n");
    project.stdout(&["index", "--model", "none"]);
    let likes_b = MockServer::start(|request| {
        let documents = request.body["documents"].as_array().unwrap().iter().enumerate();
        let score = |text: &Value| if text.as_str().unwrap().contains("b.py") { 7.5 } else { -3.0 };
        let results: Vec<_> =
            documents.map(|(index, text)| json!({"index": index, "relevance_score": score(text)})).collect();
        MockResponse::new(200, json!({"results": results}).to_string())
    })
    .unwrap();
    let search =
        |server: &MockServer| project.json(&["search", "close the file", "--explain", "--rerank-url", &server.url()]);

    let best = search(&likes_b)["results"][0].take();
    assert!(best["path"] == "b.py" && best["signals"].to_string().contains("rerank"), "{best}");
    let answer = search(&MockServer::start(|_| MockResponse::new(404, "")).unwrap());
    assert!(answer["results"][0]["path"] == "a.py" && answer["notes"].to_string().contains("not reranked"), "{answer}");
}
