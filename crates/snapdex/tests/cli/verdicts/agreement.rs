//! The tools agree about a symbol's users.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{APPLICATION, place, places, surely_dead};
use crate::support::{Client, Project, SHOP};

fn ask(client: &mut Client, tool: &str, mut arguments: Value) -> Value {
    (arguments["format"], arguments["max_tokens"]) = (json!("json"), json!(100_000));
    let reply = client.call(tool, arguments);
    serde_json::from_str(reply["content"][0]["text"].as_str().unwrap()).unwrap_or_else(|_| panic!("{reply}"))
}

/// The file without a symbol, or with only its definition renamed. No line moves.
fn edited(text: &str, symbol: &Value, is_removed: bool) -> String {
    let [line, last] = ["line", "end_line"].map(|field| symbol[field].as_u64().unwrap());
    let name = symbol["name"].as_str().unwrap();
    let edit = |(text, number): (&str, u64)| match is_removed {
        true if (line..=last).contains(&number) => "\n".to_owned(),
        false if number == line => text.replacen(name, &format!("{name}Anew"), 1) + "\n",
        _ => format!("{text}\n"),
    };
    text.lines().zip(1..).map(edit).collect()
}

fn check(fixture: &str, seed: u64) -> usize {
    let project = Project::committed(fixture);
    project.stdout(&["index", "--model", "none"]);
    let (mut client, mut random, mut with_users) = (project.connect(&[]), fastrand::Rng::with_seed(seed), 0);
    let dead = surely_dead(&ask(&mut client, "health", json!({"check": "dead"})));
    let symbols = project.export("symbols");
    for symbol in
        symbols.iter().filter(|symbol| !["section", "route", "template"].contains(&symbol["kind"].as_str().unwrap()))
    {
        let (at, path) = (place(symbol), symbol["path"].as_str().unwrap());
        let lines = symbol["line"].as_u64().unwrap()..=symbol["end_line"].as_u64().unwrap();
        let is_outside = |row: &Value| row["path"] != path || !lines.contains(&row["line"].as_u64().unwrap());
        let is_use = |row: &Value| is_outside(row) && (row["role"] == "broken" || row["role"] == "uncertain");

        let graph = ask(&mut client, "graph", json!({"relation": "references", "symbol": at}));
        let users = places(&graph, is_outside);
        let deletion = ask(&mut client, "preflight", json!({"action": "delete", "symbol": at}));
        let missed = places(&deletion, is_use);
        // Those who use a type's members miss the type too.
        let has_members = symbols.iter().any(|other| other != symbol && !is_outside(other));
        assert!(if has_members { users.is_subset(&missed) } else { users == missed }, "{at}: {users:?}, {deletion}");
        assert!(deletion["verdict"] != "ready" || missed.is_empty(), "{at}");
        assert!(deletion["verdict"] == "ready" || !dead.contains(&at), "{at}");

        let new_name = format!("{}Anew", symbol["name"].as_str().unwrap().trim_start_matches('_'));
        let rename = ask(&mut client, "preflight", json!({"action": "rename", "symbol": at, "new_name": new_name}));
        let doubtful = places(&graph, |row| row["confidence"] == "candidate");
        let is_listed = doubtful.is_subset(&places(&rename, |row| row["role"] == "uncertain"));
        assert!(rename["verdict"] == "blocked" || is_listed, "{at}: {doubtful:?}, {rename}");

        let text = project.read(path);
        let is_only_member = symbols.iter().filter(|other| other["path"] == path).count() == 2 && !has_members;
        project.write(path, edited(&text, symbol, random.bool() && !is_only_member));
        let review = ask(&mut client, "review", json!({}));
        project.write(path, text);
        let told: BTreeSet<_> = places(&review, |row| row["role"] == "caller");
        // A use of a base's method names that one, and is as right as it was.
        let direct = places(&graph, |row| is_outside(row) && row["via"].is_null() && row["used_as"] != "overrides");
        assert!(
            direct.is_subset(&told) || review["reasons"][0]["rule"] == "syntax_error",
            "{at}: {direct:?}, {told:?}"
        );
        let is_test = symbol["path"].as_str().unwrap().starts_with("tests/");
        assert!(deletion["verdict"] == "ready" || review["risk"] != "low" || is_test, "{at}: {review}");
        with_users += usize::from(!users.is_empty());
    }
    with_users
}

#[test]
fn graph_preflight_review_and_health_agree_about_each_symbol() {
    assert!(check(APPLICATION, 1) >= 12);
    assert!(check(SHOP, 2) >= 8);
}
