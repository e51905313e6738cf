//! The `context` tool, and the budgets of it and `search`.

use std::collections::BTreeSet;

use expect_test::expect;
use serde_json::json;

use crate::support::{DEPOT, Project, without_ids};

#[test]
fn a_definition_comes_with_its_source_neighbours_and_tests() {
    let answer = Project::indexed(DEPOT).stdout(&["context", "wait longer after a refusal"]);
    expect![[r#"
        1 definition, best first

        depot/dispatch.py:6-12  book_courier  (2 references)
        6 def book_courier(parcel: Parcel, courier):
        7     parcel.validate()
        8     for attempt in range(3):
        9         if courier.accepts(parcel):
        10             return attempt
        11         # Wait longer after each refusal.
        12         time.sleep(2**attempt)
          used by main  depot/dispatch.py:19  def main()
          calls Parcel.validate  depot/parcel.py:11  def validate(self)
          type Parcel  depot/parcel.py:4  class Parcel
          test test_waits_longer_after_each_refusal  tests/test_dispatch.py:4
    "#]]
    .assert_eq(&without_ids(&answer));
}

#[test]
fn no_line_is_shown_twice() {
    let answer = Project::indexed(DEPOT).json(&["context", "parcel weight address"]);
    let (mut seen, results) = (BTreeSet::new(), answer["results"].as_array().unwrap());
    for item in results {
        let lines = item["source"].as_array().map_or(vec![item], |source| source.iter().collect());
        assert!(lines.iter().all(|line| seen.insert((item["path"].as_str(), line["line"].as_u64()))), "{answer:#}");
    }
    assert!(results.iter().filter(|item| item["role"] == "definition").count() > 1, "{answer:#}");
}

#[test]
fn a_long_body_keeps_its_header_and_the_lines_that_match() {
    let filler = "    count += 1\n".repeat(300);
    let project = Project::indexed(&format!("//- /a.py\ndef run(count):\n{filler}    flush_journal()\n{filler}"));
    let answer = project.stdout(&["context", "flush the journal", "--max-tokens", "300"]);
    assert!(answer.contains("1 def run(count):\n") && answer.contains("302     flush_journal()\n"), "{answer}");
    assert_eq!(answer.matches("…\n").count(), 2, "{answer}");
}

#[test]
fn no_answer_exceeds_its_budget_in_cl100k_tokens() {
    let project = Project::new(DEPOT);
    let dense =
        |number| format!("def parcel_{number}():\n    return 'parcel {}'\n", "龘🦀\u{202e}q9Zx ".repeat(number));
    project.write("depot/dense.py", (0..60).map(dense).collect::<String>());
    project.stdout(&["index", "--model", "none"]);
    let (mut client, encoding) = (project.serve(&[]), tiktoken_rs::cl100k_base().unwrap());
    client.initialize("2025-06-18");
    for (tool, mut arguments) in [
        ("search", json!({"query": "parcel q9Zx", "explain": true})),
        ("search", json!({"query": "parcel*", "mode": "symbol"})),
        ("search", json!({"query": "parcel", "mode": "text"})),
        ("context", json!({"task": "parcel q9Zx"})),
        ("read", json!({"target": ["depot/dense.py"]})),
        ("overview", json!({"path": "depot/dense.py"})),
        ("graph", json!({"relation": "references", "symbol": "Parcel"})),
    ] {
        for (format, budget) in
            ["text", "json"].into_iter().flat_map(|format| [100, 150, 400, 1_000, 3_000].map(|budget| (format, budget)))
        {
            (arguments["format"], arguments["max_tokens"]) = (json!(format), json!(budget));
            let result = client.call(tool, arguments.clone());
            let text = result["content"][0]["text"].as_str().unwrap();
            assert!(encoding.encode_ordinary(text).len() <= budget, "{arguments}: {text}");
            assert!(result["isError"] != true || budget < 1_000 && text.contains("too small"), "{arguments}: {text}");
        }
    }
}
