//! What each released format version wrote, kept under `snapshots/`. Every later release has to read all of it.
//!
//! These files are never made again. If a change breaks this test, the change needs a migration.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::support::{Project, copy_folder};

fn kept(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../snapshots/v1").join(path)
}

/// The snapshot is a workspace of `shop` and `billing`, with a delta, a link layer, SCIP, vectors and history.
fn assert_answers(project: &Project, snapshot: &str) {
    let signers = kept("allowed_signers");
    assert_eq!(project.json(&["verify", snapshot, "--allowed-signers", signers.to_str().unwrap()])["ok"], true);
    let ask = |arguments: &[&str]| project.json(&[arguments, &["--snapshot", snapshot]].concat());
    let first = |arguments: &[&str], fields: &[&str]| {
        let answer = ask(arguments);
        Value::from_iter(fields.iter().map(|field| answer["results"][0][field].clone()))
    };
    let place = ["repo", "path", "line"];
    assert_eq!(first(&["search", "remove_account", "--mode", "symbol"], &place), json!(["shop", "accounts.py", 4]));
    assert_eq!(first(&["search", "rounded to whole cents"], &["name"]), json!(["total"]));
    assert_eq!(first(&["search", r"charge\(\w+\.tot", "--mode", "regex"], &place), json!(["shop", "checkout.py", 5]));
    assert_eq!(first(&["search", "erase person", "--mode", "semantic"], &["name"]), json!(["remove_account"]));
    assert_eq!(first(&["graph", "callers", "charge"], &["repo", "confidence"]), json!(["shop", "resolved"]));
    assert_eq!(first(&["graph", "callers", "Cart.total"], &["line", "confidence"]), json!([5, "compiler"]));
    assert_eq!(first(&["graph", "references", "RATE_141"], &place), json!(["shop", "zones/zone15.py", 8]));
    assert_eq!(ask(&["search", "obsolete_helper", "--mode", "text"])["results"], json!([]));
    assert!(ask(&["read", "Cart.total"]).to_string().contains("return round(sum(self.prices), 2)"));
    assert!(ask(&["git", "blame", "remove_account"]).to_string().contains("Let people leave"));
    assert!(ask(&["git", "log", "cart.py"]).to_string().contains("Open the shop"));
}

#[test]
fn a_version_1_snapshot_answers() {
    assert_answers(&Project::new(""), kept("snapshot").to_str().unwrap());
}

#[test]
fn a_version_1_bundle_and_registry_give_it_whole() {
    let project = Project::new("");
    project.stdout(&["import", kept("bundle.tar.zst").to_str().unwrap(), "--out", "../imported"]);
    assert_answers(&project, "../imported");
    project.stdout(&["fetch", "--from", kept("registry").to_str().unwrap(), "--tag", "acme", "--out", "../fetched"]);
    assert_answers(&project, "../fetched");
}

#[test]
fn a_version_1_store_finds_it_by_id() {
    let project = Project::new("");
    let id = project.json(&["verify", kept("snapshot").to_str().unwrap()])["id"].as_str().unwrap().to_owned();
    copy_folder(&kept("snapshot"), &project.beside(&format!("store/snapshots/{id}.0123456789abcdef")));
    assert_answers(&project, &id[..8]);
}
