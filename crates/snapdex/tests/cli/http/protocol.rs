//! MCP itself, and what a remote caller can reach with it.

use serde_json::json;

use super::{Served, call, message};
use crate::support::{Project, SHOP, stateless_meta};

#[test]
fn every_revision_is_served_with_no_session() {
    let project = Project::indexed(SHOP);
    let server = Served::start(&project, &[]);
    for revision in ["2025-03-26", "2025-06-18", "2025-11-25"] {
        let hello =
            json!({"protocolVersion": revision, "capabilities": {}, "clientInfo": {"name": "t", "version": "1"}});
        let response = server.post(&[], &message("initialize", hello));
        assert_eq!(response.json()["result"]["protocolVersion"], revision);
        assert_eq!(response.header("mcp-session-id"), None);
        let version = format!("MCP-Protocol-Version: {revision}");
        assert_eq!(server.post(&[&version], r#"{"jsonrpc":"2.0","method":"notifications/initialized"}"#).status, 202);
        assert!(server.post(&[&version], &call("read", json!({"target": "rounded"}))).body.contains("def rounded"));
    }
    let version = "MCP-Protocol-Version: 2026-07-28";
    let discover = message("server/discover", json!({"_meta": stateless_meta()}));
    let found = server.post(&[version, "Mcp-Method: server/discover"], &discover).json();
    assert!(found["result"]["supportedVersions"].as_array().unwrap().contains(&json!("2026-07-28")), "{found}");
    let read =
        message("tools/call", json!({"name": "read", "arguments": {"target": "rounded"}, "_meta": stateless_meta()}));
    assert!(server.post(&[version, "Mcp-Method: tools/call", "Mcp-Name: read"], &read).body.contains("def rounded"));
}

#[test]
fn bad_input_gets_the_protocols_error_and_the_server_carries_on() {
    let project = Project::indexed(SHOP);
    let server = Served::start(&project, &[]);
    let cases = [
        ("{".to_owned(), 400, -32700),
        (format!("[{}]", message("ping", json!({}))), 400, -32600),
        (message("tools/fly", json!({})), 200, -32601),
        (call("fly", json!({})), 200, -32602),
        (call("read", json!("rounded")), 200, -32602),
    ];
    for (body, status, code) in cases {
        let response = server.post(&[], &body);
        assert_eq!((response.status, &response.json()["error"]["code"]), (status, &json!(code)), "{body}");
    }
    assert_eq!(server.post(&[], &call("read", json!({"targit": "rounded"}))).json()["result"]["isError"], true);
    assert_eq!(server.ping(&["MCP-Protocol-Version: 1999-01-01"]).status, 400);
    assert_eq!(server.ping(&["Content-Type: text/plain"]).status, 415);
    let stream = server.get("/mcp", &[]);
    assert_eq!((stream.status, stream.header("allow")), (405, Some("POST")));
    assert_eq!(server.get("/", &[]).summary(), "404 nothing is here. MCP is at /mcp.\n");
    assert_eq!(server.ping(&[]).status, 200);
}

#[test]
fn a_caller_reaches_nothing_that_the_server_was_not_started_with() {
    let project = Project::indexed(SHOP);
    let (other, secret) = (project.beside("other"), project.beside("other/private.py"));
    std::fs::create_dir(&other).unwrap();
    std::fs::write(&secret, "def hidden(): return 'not for callers'\n").unwrap();
    let indexed = project.json(&["index", other.to_str().unwrap(), "--model", "none"]);
    #[cfg(unix)]
    std::os::unix::fs::symlink(&secret, project.root().join("link.py")).unwrap();
    let server = Served::start(&project, &[]);
    let places = [secret.to_str().unwrap(), "../other/private.py", "link.py", "other", indexed["id"].as_str().unwrap()];
    for tool in snapdex_query::tools() {
        let required = tool.parameters().iter().filter(|parameter| parameter.is_required);
        let schema = tool.input_schema();
        let usual = required.map(|parameter| {
            let choice = schema["properties"][&parameter.name]["enum"].get(0);
            (parameter.name.clone(), choice.cloned().unwrap_or(json!("hidden")))
        });
        let usual = serde_json::Map::from_iter(usual);
        let names = tool.parameters().iter().map(|parameter| parameter.name.as_str()).chain(["snapshot", "worktree"]);
        for (name, place) in names.flat_map(|name| places.map(|place| (name, place))) {
            let mut arguments = usual.clone();
            arguments.insert(name.to_owned(), place.into());
            let response = server.post(&[], &call(tool.name, arguments.into()));
            assert!(response.status == 200 && !response.body.contains("not for callers"), "{name}: {response:?}");
        }
    }
    let file = message("resources/read", json!({"uri": format!("file://{}", secret.display())}));
    assert_eq!(server.post(&[], &file).json()["error"]["code"], -32002);
}
