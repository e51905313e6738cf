//! What holds before there is any snapshot.

use serde_json::json;

use crate::support::Project;

#[test]
fn an_unknown_command_is_an_error() {
    assert!(Project::new("").error(&["frobnicate"]).contains("frobnicate"));
}

#[test]
fn the_handshake_needs_no_snapshot() {
    let project = Project::new("");
    let mut client = project.serve(&[]);
    assert_eq!(client.initialize("2025-06-18")["serverInfo"]["name"], "snapdex");
    assert_eq!(client.request("ping", json!({}))["result"], json!({}));
    assert!(client.call("frobnicate", json!({})).is_null());
    assert_eq!(client.close(), Some(0));
}
