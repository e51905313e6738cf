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

#[test]
fn help_lists_each_command_once_in_groups_with_the_queries_first() {
    let project = Project::new("");
    let script = project.stdout(&["completions", "fish"]);
    let offered = regex::Regex::new(r#"needs_command" -f -a "([a-z-]+)""#).unwrap();
    let mut commands = Vec::from_iter(offered.captures_iter(&script).map(|found| found[1].to_owned()));
    commands.sort();
    assert!(commands.len() > 30, "{commands:?}");
    let row = regex::Regex::new(r"(?m)^  ([a-z][a-z-]*)  +\S").unwrap();
    for help in [project.stdout(&["--help"]), project.stdout(&["-h"]), project.stdout(&["help"]), project.error(&[])] {
        let mut listed = Vec::from_iter(row.captures_iter(&help).map(|found| found[1].to_owned()));
        assert!(help.contains("\n\nAsk about the code:\n  search ") && listed[0] == "search", "{help}");
        listed.sort();
        assert_eq!(listed, commands, "{help}");
    }
}
