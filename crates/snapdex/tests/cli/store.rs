//! `list`, `pin` and `gc`.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::Project;

const SHARED: &str = "//- /cart.py\ndef total(items):\n    return sum(items)\n";

/// Indexes a version of the project that `number` tells from the others, and returns its id.
fn index(project: &Project, number: u32) -> String {
    project.write("version.py", format!("VERSION = {number}\n"));
    project.json(&["index", "--model", "none"])["id"].as_str().unwrap().to_owned()
}

fn ids(report: &Value) -> Vec<&str> {
    report["snapshots"].as_array().unwrap().iter().map(|snapshot| snapshot["id"].as_str().unwrap()).collect()
}

#[test]
fn an_absent_store_is_empty_and_stays_absent() {
    let project = Project::new("");
    assert!(project.stdout(&["list"]).starts_with("0 snapshots in "));
    assert_eq!(project.stdout(&["gc"]), "removed 0 snapshots (0 B); kept 0\n");
    assert!(!project.beside("store").exists());
}

#[test]
fn list_is_newest_first_and_marks_the_current_snapshot() {
    let project = Project::new(SHARED);
    let [old, new] = [1, 2].map(|number| index(&project, number));
    let listing = project.json(&["list"]);
    assert_eq!(ids(&listing), [&new, &old]);
    let [current, earlier] = [0, 1].map(|position| &listing["snapshots"][position]);
    assert_eq!(current["current_for"], json!([project.root().canonicalize().unwrap()]));
    assert_eq!(earlier["current_for"], json!([]));
    assert_eq!(current["repositories"], json!([{"name": "repo", "commit": null}]));
    assert!(project.stdout(&["list"]).contains("repo: 2 files, 2 symbols"));
}

#[test]
fn a_damaged_snapshot_is_listed_with_the_others_and_can_be_collected() {
    let project = Project::new(SHARED);
    let [old, _] = [1, 2].map(|number| index(&project, number));
    let folder = &project.json(&["list"])["snapshots"][1]["path"];
    fs::write(Path::new(folder.as_str().unwrap()).join("manifest.json"), "{").unwrap();
    let listing = project.json(&["list"]);
    assert_eq!(listing["snapshots"][0]["files"], 2);
    assert!(listing["snapshots"][1]["error"].as_str().unwrap().contains("manifest.json"));
    assert_eq!(ids(&project.json(&["gc", "--keep", "0"])), [&old]);
}

#[test]
fn gc_keeps_recent_snapshots_whole_and_a_dry_run_keeps_all() {
    let project = Project::new(SHARED);
    let [first, second, third, fourth] = [1, 2, 3, 4].map(|number| index(&project, number));
    let planned = project.json(&["gc", "--dry-run"]);
    assert_eq!(planned["snapshots"], json!([{"id": first, "reason": "superseded"}]));
    assert_eq!(ids(&project.json(&["list"])).len(), 4);
    assert_eq!(project.json(&["gc"])["bytes"], planned["bytes"]);
    assert_eq!(ids(&project.json(&["gc", "--max-age", "0"])), [&third, &second]);
    assert_eq!(ids(&project.json(&["list"])), [&fourth]);
    project.stdout(&["verify", &fourth]);
}

#[test]
fn the_snapshots_of_a_folder_go_with_it() {
    let project = Project::new("//- /other/main.py\nprint(1)\n");
    let id = &project.json(&["index", "other", "--model", "none"])["id"];
    fs::remove_dir_all(project.root().join("other")).unwrap();
    assert_eq!(project.json(&["gc"])["snapshots"], json!([{"id": id, "reason": "folder_gone"}]));
}

#[test]
fn a_pin_keeps_a_snapshot_until_it_is_removed() {
    let project = Project::new(SHARED);
    let [old, _] = [1, 2].map(|number| index(&project, number));
    assert_eq!(project.json(&["pin", &old[..12]]), json!({"id": old, "pinned": true}));
    assert_eq!(project.json(&["list"])["snapshots"][1]["pinned"], true);
    assert_eq!(project.json(&["gc", "--keep", "0"])["kept"], 2);
    project.stdout(&["pin", &old, "--remove"]);
    assert_eq!(ids(&project.json(&["gc", "--keep", "0"])), [&old]);
    assert!(project.error(&["pin", &old]).contains("snapdex list"));
}

#[test]
fn gc_spares_the_snapshot_of_a_running_server() {
    let project = Project::new(SHARED);
    let [old, _] = [1, 2].map(|number| index(&project, number));
    let mut client = project.connect(&["--snapshot", &old]);
    assert_eq!(project.json(&["gc", "--keep", "0"])["kept"], 2);
    assert!(client.call("read", json!({"target": "version.py"})).to_string().contains("VERSION = 1"));
    assert_eq!(project.json(&["gc", "--keep", "0"])["kept"], 2);
    assert_eq!(client.close(), Some(0));
    assert_eq!(ids(&project.json(&["gc", "--keep", "0"])), [&old]);
}
