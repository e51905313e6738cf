//! Answers follow the worktree and the store.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{CART, Client, Project, contents};

fn ask(client: &mut Client, tool: &str, mut arguments: Value) -> Value {
    arguments["format"] = json!("json");
    let result = client.call(tool, arguments);
    serde_json::from_str(result["content"][0]["text"].as_str().unwrap()).unwrap_or(result)
}

/// The freshness, and the places that call `Cart.total`.
fn callers(client: &mut Client) -> String {
    let answer = ask(client, "graph", json!({"relation": "callers", "symbol": "Cart.total"}));
    let place = |result: &Value| format!(" {}:{}", result["path"].as_str().unwrap(), result["line"]);
    let mut places: Vec<_> =
        answer["results"].as_array().unwrap_or_else(|| panic!("{answer}")).iter().map(place).collect();
    places.sort();
    format!("{}{}", answer["freshness"].as_str().unwrap(), places.concat())
}

const REFUND: &str = "from shop.cart import Cart\ndef refund():\n    Cart().total()\n";

#[test]
fn each_edit_shows_in_the_next_answer_and_nothing_is_written() {
    follow_edits(&[]);
}

#[test]
fn the_same_holds_with_no_watcher() {
    follow_edits(&["--no-watch"]);
}

fn follow_edits(flags: &[&str]) {
    let project = Project::committed(CART);
    project.stdout(&["index"]);
    let store = contents(&project.beside("store"));
    let mut client = project.connect(flags);
    assert_eq!(callers(&mut client), "fresh shop/checkout.py:4");

    project.git(&["switch", "-c", "refunds"]);
    project.write("shop/new/refund.py", REFUND);
    assert_eq!(callers(&mut client), "overlay shop/checkout.py:4 shop/new/refund.py:3");
    for blank_lines in 1..30 {
        project.write("shop/new/refund.py", "\n".repeat(blank_lines) + REFUND);
        assert_eq!(callers(&mut client), format!("overlay shop/checkout.py:4 shop/new/refund.py:{}", 3 + blank_lines));
    }
    fs::rename(project.root().join("shop/checkout.py"), project.root().join("pay.py")).unwrap();
    fs::remove_dir_all(project.root().join("shop/new")).unwrap();
    assert_eq!(callers(&mut client), "overlay pay.py:4");
    project.write("half.py", format!("{REFUND}\ndef unfinished(:\n"));
    assert_eq!(callers(&mut client), "overlay half.py:3 pay.py:4");
    assert_eq!(project.json(&["search", "refund", "--mode", "symbol"])["results"][0]["path"], "half.py");

    project.git(&["add", "-A"]);
    project.git(&["commit", "-m", "Refund"]);
    project.git(&["switch", "main"]);
    assert_eq!(callers(&mut client), "fresh shop/checkout.py:4");
    assert_eq!(contents(&project.beside("store")), store);
}

#[test]
fn a_query_sees_what_changed_since_the_baseline_that_index_left() {
    let project = Project::committed(CART);
    project.write("refund.py", REFUND);
    // Only stamps that are a tick old are taken on trust.
    std::thread::sleep(std::time::Duration::from_millis(50));
    project.stdout(&["index"]);
    let seen = || {
        let answer = project.json(&["graph", "callers", "Cart.total"]);
        format!("{} {}", answer["freshness"].as_str().unwrap(), answer["results"].as_array().unwrap().len())
    };
    assert_eq!(seen(), "fresh 2");
    project.write("refund.py", REFUND.replace("total", "tally"));
    assert_eq!(seen(), "overlay 1");
    project.write("refund.py", REFUND);
    assert_eq!(seen(), "fresh 2");
    project.write("shop/new/more.py", REFUND);
    assert_eq!(seen(), "overlay 3");

    project.write(".git/info/exclude", "more.py\n");
    assert_eq!(seen(), "fresh 2");
    fs::remove_dir_all(project.root().join("shop/new")).unwrap();
    project.stdout(&["index"]);
    project.stdout(&["index", "--committed"]);
    assert_eq!(seen(), "overlay 2");
}

#[test]
fn a_linked_worktree_uses_the_snapshot_of_the_main_one() {
    let project = Project::committed(CART);
    project.stdout(&["index"]);
    project.git(&["worktree", "add", "trees/second"]);
    project.write("trees/second/refund.py", REFUND);
    let found = |worktree| project.json(&["graph", "callers", "Cart.total", "--worktree", worktree])["results"].clone();
    assert_eq!(found(".").as_array().unwrap().len(), 1);
    assert!(found("trees/second").as_array().unwrap().iter().any(|result| result["path"] == "refund.py"));
    assert_eq!(project.json(&["index", "trees/second"])["parsed"], 1);
}

#[test]
fn too_many_changes_are_stale_until_the_server_finds_a_newer_snapshot() {
    let project = Project::new(CART);
    project.stdout(&["index"]);
    let mut client = project.connect(&[]);
    let first_page = json!({"query": "cart", "mode": "text", "limit": 1});
    let mut next_page = first_page.clone();
    next_page["cursor"] = ask(&mut client, "search", first_page)["cursor"].clone();

    (0..500).for_each(|number| project.write(format!("notes/{number}.txt"), "text"));
    project.write("shop/checkout.py", REFUND);
    let answer = ask(&mut client, "graph", json!({"relation": "callers", "symbol": "Cart.total"}));
    assert_eq!((&answer["freshness"], &answer["results"][0]["stale"]), (&json!("stale"), &json!(true)), "{answer}");
    assert!(answer["notes"].to_string().contains("Run `snapdex index`"), "{answer}");

    project.stdout(&["index"]);
    assert_eq!(callers(&mut client), "fresh shop/checkout.py:3");
    let refusal = client.call("search", next_page);
    assert!(refusal["isError"] == true && refusal.to_string().contains("cursor"), "{refusal}");
}

#[test]
fn watch_indexes_again_after_a_change() {
    let project = Project::new(CART);
    let mut watcher =
        project.command(&["index", "--watch", "--json"]).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(watcher.stdout.take().unwrap()).lines();
    let mut parsed = || serde_json::from_str::<Value>(&lines.next().unwrap().unwrap()).unwrap()["parsed"].clone();
    let first = parsed();
    fs::write(project.beside("refund.py"), REFUND).unwrap();
    fs::rename(project.beside("refund.py"), project.root().join("refund.py")).unwrap();
    let second = parsed();
    watcher.kill().unwrap();
    watcher.wait().unwrap();
    assert_eq!((first, second), (json!(3), json!(1)));
    assert_eq!(project.json(&["search", "refund"])["freshness"], "fresh");
}
