//! `snapdex eval`.

use expect_test::expect;
use serde_json::json;

use crate::support::{DEPOT, Project};

#[test]
fn a_file_of_queries_gives_figures_misses_and_doubts() {
    let project = Project::indexed(DEPOT);
    let lines = [
        json!({"query": "wait longer after a refusal", "path": "depot/dispatch.py", "symbol": "book_courier"}),
        json!({"query": "too heavy", "path": "README.md", "also": [["depot/parcel.py", "Parcel.validate"]]}),
        json!({"query": "label sheet", "gold": [["scripts/report.py", "x"], ["settings.toml", null]], "lines": [[1, 2], [1, 9]]}),
        json!({"query": "label sheet\nagain", "path": "scripts/report.py", "symbol": "printLableSheet"}),
    ];
    project.write("../queries.jsonl", format!("\u{feff}{}\r\n\r\n", lines.map(|line| line.to_string()).join("\r\n")));
    let text = project.stdout(&["eval", "../queries.jsonl", "--misses", "5"]);
    expect![[r#"
        queries      4
        mrr          0.750
        function@1   0.500
        function@5   0.500
        function@10  0.500
        file@1       0.750
        file@5       0.750
        missed (not found): label sheet
        missed (not found): label sheet
        note: the answer scripts/report.py:printLableSheet is not in the index (1 of the queries)"#]]
    .assert_eq(&Vec::from_iter(text.lines().filter(|line| !line.starts_with("time"))).join("\n"));
    let answer = project.json(&["eval", "../queries.jsonl", "--explain"]);
    let first = &answer["results"][0];
    assert_eq!(
        (&answer["mrr"], &first["rank"], &first["candidates"][0]["answers"]),
        (&json!(0.75), &json!(1), &json!([0]))
    );
    let count = |list: &serde_json::Value| list.as_array().unwrap().len();
    assert_eq!(count(&first["candidates"][0]["values"]), count(&answer["signals"]));
}

#[test]
fn a_commit_is_not_answered_by_its_own_message_or_a_later_one() {
    let project = Project::committed("//- /a.py\ndef first():\n    x = 1\n    y = 1\n\ndef second():\n    return 2\n");
    project.edit("a.py", "x = 1", "x = 3");
    project.commit("Ada", "Stop yen invoices from showing fractions\n\nSigned-off-by: Ada");
    project.edit("a.py", "y = 1", "y = 3");
    project.commit("Ada", "Stop yen invoices from showing fractions again");
    project.edit("a.py", "return 2\n", "return 2\n\ndef third():\n    return 4\n");
    project.commit("Ada", "Add a function that was not there before");
    project.stdout(&["index", "--model", "none"]);
    let drawn = project.stdout(&["eval", "--commits", "9", "--print"]);
    let oldest: serde_json::Value = serde_json::from_str(drawn.lines().last().unwrap()).unwrap();
    assert_eq!(oldest["query"], "Stop yen invoices from showing fractions");
    assert_eq!((&oldest["gold"], &oldest["lines"]), (&json!([["a.py", "first"]]), &json!([[1, 3]])));
    project.write("../drawn.jsonl", drawn);
    for arguments in [&["eval", "--commits", "9"][..], &["eval", "../drawn.jsonl"]] {
        let answer = project.json(arguments);
        let ranks = Vec::from_iter(answer["results"].as_array().unwrap().iter().map(|result| result["rank"].as_u64()));
        assert_eq!(ranks, [Some(1), None], "{answer:#}");
    }
}

#[test]
fn bad_queries_name_their_line_and_the_remedy() {
    let project = Project::indexed(DEPOT);
    let error = |text: &str| {
        project.write("../queries.jsonl", text);
        project.error(&["eval", "../queries.jsonl"])
    };
    let errors = [
        "",
        "\nlabel sheet",
        r#"{"query": "a"}"#,
        r#"{"query": "a", "gold": [["a", "b"]], "lines": [[1, 2], [3, 4]]}"#,
    ];
    expect![[r#"
        error: argument `FILE`: it has no queries. Write each line as {"query": "…", "path": "src/cart.py", "symbol": "total"}
        error: argument `FILE`: line 2: expected value at column 1. Write each line as {"query": "…", "path": "src/cart.py", "symbol": "total"}
        error: argument `FILE`: line 1: it needs either `path` or `gold`. Write each line as {"query": "…", "path": "src/cart.py", "symbol": "total"}
        error: argument `FILE`: line 1: `lines` needs a pair for each entry of `gold`. Write each line as {"query": "…", "path": "src/cart.py", "symbol": "total"}
    "#]]
    .assert_eq(&errors.map(error).concat());
    assert!(project.error(&["eval", "--commits", "5"]).contains("Index a full git clone"));
}
