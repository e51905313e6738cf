//! `serve` on standard input and output.

use std::fs;

use expect_test::expect;
use serde_json::{Value, json};

use crate::support::{Project, SHOP, stateless_meta, without_ids};

fn text(result: &Value) -> &str {
    result["content"][0]["text"].as_str().unwrap()
}

#[test]
fn a_moved_snapshot_answers_without_its_source() {
    let project = Project::new(SHOP);
    let (built, moved) = (project.beside("built"), project.beside("moved"));
    project.stdout(&["index", "--model", "none", "--out", built.to_str().unwrap()]);
    fs::rename(built, &moved).unwrap();
    fs::remove_dir_all(project.root().join("shop")).unwrap();
    let mut client = project.serve(&["--snapshot", moved.to_str().unwrap()]);
    client.initialize("2025-03-26");
    let result = client.call("graph", json!({"relation": "callers", "symbol": "Cart::total", "limit": "1"}));
    assert!(result["structuredContent"].is_null());
    expect![[r#"
        Cart.total  shop/cart.py:8
        2 callers in 2 files, 1 in tests
        shop/cart.py
          12  Cart.checkout  return gateway.charge(self.total())
        1 more: cursor=… · next: graph relation=tests symbol=Cart::total
    "#]]
    .assert_eq(&without_ids(text(&result)));
    let result = client.call("read", json!({"target": "rounded", "format": "json"}));
    assert_eq!(result["structuredContent"]["freshness"], "snapshot");
    assert_eq!(result["structuredContent"], serde_json::from_str::<Value>(text(&result)).unwrap());
}

#[test]
fn input_schemas_are_flat_and_tools_can_be_left_out() {
    let project = Project::new("");
    let list = |arguments: &[&str]| {
        let mut client = project.serve(arguments);
        client.initialize("2025-11-25");
        client.request("tools/list", json!({}))["result"]["tools"].as_array().unwrap().clone()
    };
    let all = list(&[]);
    assert_eq!(all.len(), snapdex_query::tools().len());
    for tool in all {
        assert_eq!(tool["annotations"]["readOnlyHint"], true);
        for property in tool["inputSchema"]["properties"].as_object().unwrap().values() {
            let is_plain = |key: &String| ["type", "description", "enum", "items"].contains(&key.as_str());
            assert!(property["type"].is_string() && property.as_object().unwrap().keys().all(is_plain), "{tool}");
        }
    }
    let offered = list(&["--tools", "graph,read"]);
    assert_eq!(Vec::from_iter(offered.iter().map(|tool| &tool["name"])), ["read", "graph"]);
}

#[test]
fn the_stateless_revision_needs_no_handshake() {
    let project = Project::indexed(SHOP);
    let mut client = project.serve(&[]);
    let meta = stateless_meta();
    let found = client.request("server/discover", json!({"_meta": meta}));
    assert!(found["result"]["supportedVersions"].as_array().unwrap().contains(&json!("2026-07-28")), "{found}");
    let call = json!({"name": "read", "arguments": {"target": ["rounded"]}, "_meta": meta});
    assert!(text(&client.request("tools/call", call)["result"]).contains("def rounded"));
}

#[test]
fn failures_are_results_and_the_server_goes_on_to_a_new_snapshot() {
    let project = Project::new(SHOP);
    let mut client = project.connect(&[]);
    let early = client.call("read", json!({"target": "rounded"}));
    assert!(early["isError"] == false && text(&early).contains("indexed in memory"), "{early}");
    project.stdout(&["index", "--model", "none"]);
    let mistaken = client.call("graph", json!({"relation": "friends", "symbol": "rounded"}));
    assert!(mistaken["isError"] == true && text(&mistaken).contains("callers"), "{mistaken}");
    assert!(text(&client.call("read", json!({"target": "rounded"}))).contains("def rounded"));
    project.write("shop/tax.py", "def vat(): pass\n");
    project.stdout(&["index", "--model", "none"]);
    assert!(text(&client.call("read", json!({"target": "vat"}))).contains("def vat"));
}

#[test]
fn each_revision_gets_its_handshake_and_little_to_read() {
    let project = Project::new("");
    for revision in ["2025-03-26", "2025-06-18", "2025-11-25"] {
        let mut client = project.serve(&[]);
        let hello = client.initialize(revision);
        assert_eq!(hello["protocolVersion"], revision);
        let instructions = hello["instructions"].as_str().unwrap().len();
        let list = client.request("tools/list", json!({})).to_string().len();
        assert!(instructions < 1000 && list < 9000, "{instructions} bytes of instructions, {list} of tools");
        assert_eq!(client.request("ping", json!({}))["result"], json!({}));
        assert_eq!(client.close(), Some(0));
    }
}

#[test]
fn a_bad_line_gets_the_protocols_error_and_the_server_carries_on() {
    let project = Project::new("");
    let mut client = project.serve(&[]);
    let cases = [
        (r#"{"jsonrpc": "2.0", "id": 7"#, -32700, None),
        (r#"[{"jsonrpc": "2.0", "id": 7, "method": "ping"}]"#, -32600, None),
        (r#"{"jsonrpc": "1.0", "id": 7, "method": "ping"}"#, -32600, Some(7)),
        (r#"{"jsonrpc": "2.0", "id": {}, "method": "ping"}"#, -32600, None),
        (&"x".repeat(17 << 20), -32600, None),
    ];
    for (line, code, id) in cases {
        client.send(line);
        let response = client.receive();
        assert_eq!((&response["error"]["code"], response["id"].as_u64()), (&json!(code), id), "{response}");
    }
    for unanswered in ["", r#"{"jsonrpc": "2.0", "id": 7, "result": {}}"#, r#"{"jsonrpc": "2.0", "method": "news"}"#] {
        client.send(unanswered);
    }
    client.initialize("2025-11-25");
    client.send("{");
    assert_eq!(client.receive()["error"]["code"], -32700);
    assert_eq!(client.request("tools/call", json!({"name": "fly"}))["error"]["code"], -32602);
    assert_eq!(client.request("tools/fly", json!({}))["error"]["code"], -32601);
}

#[test]
fn the_manifest_and_the_schemas_of_answers_are_resources() {
    let project = Project::new(SHOP);
    let mut client = project.serve(&["--tools", "read"]);
    client.initialize("2025-11-25");
    let listed = client.request("resources/list", json!({}))["result"]["resources"].take();
    let uris = Vec::from_iter(listed.as_array().unwrap().iter().map(|resource| resource["uri"].as_str().unwrap()));
    assert_eq!(uris, ["snapdex://manifest", "snapdex://schemas/read.answer.schema.json"]);
    let early = client.request("resources/read", json!({"uri": uris[0]}));
    assert!(early["result"]["contents"][0]["text"].as_str().unwrap().contains(r#""files": []"#), "{early}");
    let indexed = project.json(&["index", "--model", "none"]);
    let mut read = |uri| {
        let response = client.request("resources/read", json!({"uri": uri}));
        serde_json::from_str::<Value>(response["result"]["contents"][0]["text"].as_str().unwrap()).unwrap()
    };
    assert_eq!(read(uris[0])["id"], indexed["id"]);
    assert!(read(uris[1])["properties"]["results"].is_object());
}

#[test]
fn prompts_use_only_the_tools_on_offer() {
    let project = Project::new("");
    let mut client = project.serve(&["--tools", "read,graph,review"]);
    assert!(client.initialize("2025-06-18")["capabilities"]["prompts"].is_object());
    let listed = client.request("prompts/list", json!({}))["result"]["prompts"].as_array().unwrap().clone();
    assert_eq!(Vec::from_iter(listed.iter().map(|prompt| &prompt["name"])), ["debug_symbol", "review_branch"]);
    let filled = client.request("prompts/get", json!({"name": "debug_symbol", "arguments": {"symbol": "Cart.total"}}));
    expect![[r#"
        Find out why "Cart.total" misbehaves. Ask me for the symptom if I have not given it.

        1. Call `read` with target="Cart.total", and heed any team note.
        2. Call `graph` with symbol="Cart.total" and relation=callers, then callees, then tests. Check candidates yourself.

        Give the likeliest cause with its evidence as path:line, the fix, and the tests that prove it."#]].assert_eq(filled["result"]["messages"][0]["content"]["text"].as_str().unwrap());
    for (name, problem) in [("debug_symbol", "`symbol` is required"), ("onboard", "no prompt `onboard`")] {
        let response = client.request("prompts/get", json!({"name": name}));
        assert!(response["error"]["message"].as_str().unwrap().contains(problem), "{response}");
    }
}
