//! What each format version wrote, kept under `snapshots/`. Every later release has to read all of it.
//!
//! The files of a released version are never made again: if a change breaks this test, the change needs a migration.
//! While a version is unreleased, delete its folder and run these tests with `KEEP_SAMPLE=1` to make it anew.

mod sample;

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::support::{Project, copy_folder, manifest};

const VERSIONS: [u64; 2] = [1, 2];

fn kept(version: u64) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../snapshots/v{version}"))
}

/// The snapshot is a workspace of `shop` and `billing`, with a delta, a link layer, SCIP, vectors and history.
fn assert_answers(project: &Project, sample: &Path, snapshot: &str) {
    let signers = sample.join("allowed_signers");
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
fn a_new_sample_answers_and_its_version_is_kept() {
    let project = Project::new("");
    let (sample, snapshot) = (project.beside("sample"), project.beside("sample/snapshot"));
    sample::write(&sample);
    assert_answers(&project, &sample, snapshot.to_str().unwrap());
    let manifest = manifest(&snapshot);
    assert!(["delta", "link", "scip", "history"].iter().all(|part| !manifest["repositories"][1][part].is_null()));
    let newest = VERSIONS[VERSIONS.len() - 1];
    assert_eq!(manifest["format_version"], newest);
    if std::env::var_os("KEEP_SAMPLE").is_some() && !kept(newest).exists() {
        copy_folder(&sample, &kept(newest));
    }
}

#[test]
fn a_snapshot_of_each_version_answers() {
    for sample in VERSIONS.map(kept) {
        assert_answers(&Project::new(""), &sample, sample.join("snapshot").to_str().unwrap());
    }
}

#[test]
fn a_bundle_and_a_registry_of_each_version_give_it_whole() {
    for sample in VERSIONS.map(kept) {
        let (project, place) = (Project::new(""), |name| sample.join(name).to_str().unwrap().to_owned());
        project.stdout(&["import", &place("bundle.tar.zst"), "--out", "../imported"]);
        assert_answers(&project, &sample, "../imported");
        project.stdout(&["fetch", "--from", &place("registry"), "--tag", "acme", "--out", "../fetched"]);
        assert_answers(&project, &sample, "../fetched");
    }
}

#[test]
fn a_store_of_each_version_finds_it_by_id() {
    for sample in VERSIONS.map(kept) {
        let (project, snapshot) = (Project::new(""), sample.join("snapshot"));
        let id = project.json(&["verify", snapshot.to_str().unwrap()])["id"].as_str().unwrap().to_owned();
        copy_folder(&snapshot, &project.beside(&format!("store/snapshots/{id}.0123456789abcdef")));
        assert_answers(&project, &sample, &id[..8]);
    }
}
